"""Reads a list, then the article of each of its entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import islice

from zhengwen.article import Article
from zhengwen.batch.errors import PageError
from zhengwen.batch.politeness import PoliteFetcher
from zhengwen.batch.sources.discovery import links_in
from zhengwen.errors import FetchError, InputError
from zhengwen.feed.atom import Story, atom, entry_id
from zhengwen.fetching.articles import extraction_of
from zhengwen.fetching.client import Fetched
from zhengwen.fetching.responses import as_page
from zhengwen.fetching.walls import WALLS, naming_walls
from zhengwen.options import Options
from zhengwen.page.addresses import page_key
from zhengwen.page.limits import MAX_BYTES
from zhengwen.parts import Entry
from zhengwen.pipeline import Extraction
from zhengwen.rules import for_page

_LOST_PAGE = (FetchError, InputError, PageError)
_MAX_LISTS = 100  # of an index of sitemaps, or of a feed in pages


@dataclass(frozen=True, slots=True)
class FeedMaker:
    url: str
    fetcher: PoliteFetcher
    options: Options
    warn: Callable[[str], None]
    _lists_read: set[str] = field(default_factory=set)

    def make(self, max_entries: int, max_pages: int) -> str:
        with naming_walls():
            fetched = self.fetcher.get_bytes(self.url)
        if links_in(fetched.url, fetched):
            found = self._feed_entries(fetched, ())
        else:
            found = self._page_entries(fetched, max_pages)
        chosen = list(islice(self._distinct(found), max_entries))
        articles: dict[str, Article | None] = {}
        stories = []
        for story in chosen:
            if (key := page_key(story.entry.url)) not in articles:
                articles[key] = self._article(story.entry.url, story.via)
            stories.append(replace(story, article=articles[key]))
        return atom(fetched.url, stories[0].list_title if stories else None, stories)

    def _distinct(self, found: Iterator[Story]) -> Iterator[Story]:
        """Each entry once. A list that breaks off is a failure only if it gave none."""
        seen = set()
        try:
            for story in found:
                url = entry_id(story.entry.url)
                if (key := (page_key(url), url.partition("#")[2])) not in seen:
                    seen.add(key)
                    yield story
        except _LOST_PAGE as error:
            if not seen:
                raise
            self.warn(f"the list ends early: {error}")

    def _feed_entries(self, fetched: Fetched, via: tuple[str, ...]) -> Iterator[Story]:
        if (items := links_in(fetched.url, fetched)) is None:
            raise InputError(f"{fetched.url} is not a feed or a sitemap")
        via = (*via, fetched.url)
        for item in items:
            if item.url is None:
                self.warn(f"item {item.place} is left out: {item.problem}")
            elif not item.is_sitemap:
                title, published = item.title or "", _moment(item.published)
                entry = Entry(url=item.url, title=title, published=published, summary=item.summary)
                yield Story(entry, None, _moment(item.modified), item.feed_title, via)
            elif item.url not in self._lists_read and len(self._lists_read) < _MAX_LISTS:
                self._lists_read.add(item.url)
                further = self.fetcher.get_bytes(item.url, self.url, via=via)
                yield from self._feed_entries(further, via)

    def _page_entries(self, fetched: Fetched, max_pages: int) -> Iterator[Story]:
        fetched = replace(fetched, content=as_page(fetched.content, MAX_BYTES))
        page = extraction_of(fetched, self.options)
        records = page.content.records.of_known_list()
        if not records.entries:
            raise InputError(f"{fetched.url}: {_why_no_entries(page)}")
        via: tuple[str, ...] = (fetched.url,)
        while True:
            for entry in records.entries:
                yield Story(entry, None, list_title=page.article.title, via=via)
            if len(via) == max_pages or records.next_url is None or records.next_url in via:
                return
            fetched = self._get(records.next_url, via)
            records = extraction_of(fetched, self.options).content.records.of_known_list()
            via = (*via, fetched.url)

    def _article(self, url: str, via: tuple[str, ...]) -> Article | None:
        try:
            fetched = self._get(url, via)
            # On an article, what names a list's entries would name a sidebar's.
            options = replace(
                for_page(self.options, fetched.url), rules=None, entries_selector=None
            )
            extraction = extraction_of(fetched, options)
        except _LOST_PAGE as error:
            self.warn(f"an entry has no full text: {error}")
            return None
        article = extraction.article
        for name, selector in extraction.unmatched.items():
            self.warn(f"{name} {selector!r} matches nothing on {url}")
        if problem := WALLS.get(article.access, None if article.html else "no article was found"):
            self.warn(f"an entry has no full text: {url}: {problem}")
        return article if article.html else None

    def _get(self, url: str, via: tuple[str, ...]) -> Fetched:
        with naming_walls():
            return self.fetcher.get(url, self.url, via=via)


def _why_no_entries(page: Extraction) -> str:
    if selector := page.unmatched.get("entries_selector"):
        return f"entries_selector {selector!r} matches nothing"
    advice = "no list was found on this page: name its entries with --entries-selector"
    return WALLS.get(page.article.access, advice)


def _moment(iso: str | None) -> date | None:
    return (datetime if "T" in iso else date).fromisoformat(iso) if iso else None
