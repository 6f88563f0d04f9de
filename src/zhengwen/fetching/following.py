"""Follows an article from page to page, and stops before the next article."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from zhengwen.article import Article
from zhengwen.content.records.pagers import NextLink, pager_blocks, same_site
from zhengwen.errors import FetchError, InputError, RenderError
from zhengwen.fetching.titles import title_key
from zhengwen.metadata.dates.grammar import day_of
from zhengwen.page.addresses import page_key
from zhengwen.page.page_numbers import Step, step
from zhengwen.pipeline import Extraction

_MAX_TRIED_LINKS = 3


def later_pages(
    first: Extraction,
    load: Callable[[str], Extraction],
    warn: Callable[[str], None],
    max_pages: int,
) -> Iterator[Extraction]:
    """The pages after `first`, in order. One that cannot be had ends them, with a warning."""
    current, came_by = first, None
    addresses, bodies = {page_key(first.article.url or "")}, {_content(first)}
    for number in count(2):
        url = current.article.url or ""
        links = [link for link in _links(current, came_by) if page_key(link.url) not in addresses]
        if number > max_pages:
            if any(link.is_likely for link in links):
                warn(f"stopped at the limit of {max_pages} pages; the article goes on")
            return
        for link in links[:_MAX_TRIED_LINKS]:
            try:
                page = load(link.url)
            except (FetchError, InputError, RenderError) as error:
                if link.is_likely:
                    warn(f"page {number} is missing, so the article is incomplete: {error}")
                    return
                continue
            reached = page.article.url or link.url
            is_new = page_key(reached) not in addresses and _content(page) not in bodies
            addresses |= {page_key(link.url), page_key(reached)}
            if page_key(reached) != page_key(link.url):
                link = replace(link, url=reached, step=step(url, reached))
            if is_new and same_site(url, reached) and _continues(first.article, page.article, link):
                break
        else:
            return
        current, came_by = page, link
        bodies.add(_content(page))
        yield page


def _links(page: Extraction, came_by: NextLink | None) -> list[NextLink]:
    links = page.content.records.next_links(page.article.url or "")
    links = [link for link in links if link.is_likely or link.says_page or not link.step]
    if not (came_by and came_by.step):
        return links
    # On the last of numbered pages, "next page" often leads to another article.
    # A link that counts on has the standing of the one that began the count.
    return [replace(link, step=max(link.step, came_by.step)) for link in links if link.step]


def _content(page: Extraction) -> int:
    """A hash of the body but for its pager: some servers give the last page for any number."""
    pager = pager_blocks(page.content.shown.page, page.article.url or "")
    texts = (block.text for block in page.content.shown.kept_blocks() if block.index not in pager)
    return hash((*texts, *page.article.images))


def _continues(first: Article, page: Article, link: NextLink) -> bool:
    """The less that the link and its address prove, the more the pages must agree."""
    same_day = len({day_of(each.published) for each in (first, page) if each.published}) < 2
    key, other_key = title_key(first.title), title_key(page.title)
    if link.step == Step.NAMED or (link.step == Step.ADDED and link.says_page):
        return same_day or key == other_key  # each page may have a heading of its own
    if link.step:
        return same_day and other_key in (key, "")
    if link.says_page:
        return same_day and bool(key) and key == other_key
    # "Diary (2)" behind a bare rel=next is the next post of a series.
    return same_day and bool(key) and first.title == page.title
