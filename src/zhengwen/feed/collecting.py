"""Reads a list, then the article of each of its entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from itertools import islice

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.batch.errors import PageError
from zhengwen.batch.politeness import PoliteFetcher
from zhengwen.batch.sources.discovery import fetched_source
from zhengwen.batch.sources.feeds import read_feed
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.url_lists import Listed
from zhengwen.content.records.model import Records
from zhengwen.errors import FetchError, InputError
from zhengwen.feed.atom import Story, atom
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


@dataclass(frozen=True, slots=True)
class FeedMaker:
    url: str
    fetcher: PoliteFetcher
    options: Options
    warn: Callable[[str], None]

    def make(self, max_entries: int, max_pages: int) -> str:
        with naming_walls():
            fetched = self.fetcher.get_bytes(self.url)
        title, entries = self._list(fetched, max_pages)
        chosen = list(islice(_distinct(entries), max_entries))
        stories = [Story(entry, self._article(entry.url)) for entry in chosen]
        return atom(fetched.url, title, stories, self.options.fetched_at or datetime.now(UTC))

    def _list(self, fetched: Fetched, max_pages: int) -> tuple[str | None, Iterator[Entry]]:
        source, text = fetched_source(fetched)
        if source is Source.FEED:
            items = self._feed_items(read_feed(text, fetched.url, fetched.charset))
            return items[0].feed_title if items else None, map(_as_entry, items)
        fetched = replace(fetched, content=as_page(fetched.content, MAX_BYTES))
        page = _extracted(fetched, self.options)
        records = page.content.records.of_known_list()
        if not records.entries:
            raise InputError(f"{self.url}: {_why_no_entries(page)}")
        return page.article.title, self._page_entries(records, max_pages)

    def _feed_items(self, items: Iterator[Listed]) -> list[Listed]:
        usable: list[Listed] = []
        try:
            for item in items:
                if item.is_sitemap:
                    raise InputError(f"{self.url} is an index of sitemaps: give one, as {item.url}")
                if item.url is None:
                    self.warn(f"item {item.place} is left out: {item.problem}")
                else:
                    usable.append(item)
        except PageError as error:
            if not usable:
                raise
            self.warn(str(error))
        return usable

    def _page_entries(self, records: Records, max_pages: int) -> Iterator[Entry]:
        yield from records.entries
        read = {records.page.url}
        for _ in range(max_pages - 1):
            if records.next_url is None or records.next_url in read:
                return
            read.add(records.next_url)
            try:
                records = _extracted(self._get(records.next_url), self.options).content.records
            except _LOST_PAGE as error:
                self.warn(f"the list ends early: {error}")
                return
            records = records.of_known_list()
            yield from records.entries

    def _article(self, url: str) -> Article | None:
        try:
            fetched = self._get(url)
            # On an article, what names a list's entries would name a sidebar's.
            options = replace(
                for_page(self.options, fetched.url), rules=None, entries_selector=None
            )
            extraction = _extracted(fetched, options)
        except _LOST_PAGE as error:
            self.warn(f"an entry has no full text: {error}")
            return None
        article = extraction.article
        for name, selector in extraction.unmatched.items():
            self.warn(f"{name} {selector!r} matches nothing on {url}")
        if problem := WALLS.get(article.access, None if article.html else "no article was found"):
            self.warn(f"an entry has no full text: {url}: {problem}")
        return article if article.html else None

    def _get(self, url: str) -> Fetched:
        with naming_walls():
            return self.fetcher.get(url, home=self.url)


def _extracted(fetched: Fetched, options: Options) -> Extraction:
    options = replace(options, fetched_at=options.fetched_at or fetched.fetched_at)
    return pipeline.run(fetched.content, fetched.url, options, fetched.charset)


def _why_no_entries(page: Extraction) -> str:
    if selector := page.unmatched.get("entries_selector"):
        return f"entries_selector {selector!r} matches nothing"
    advice = "this is no feed, and no list was found on it; --entries-selector can name one"
    return WALLS.get(page.article.access, advice)


def _as_entry(item: Listed) -> Entry:
    when = item.published
    read = datetime.fromisoformat if when and "T" in when else date.fromisoformat
    return Entry(
        url=item.url or "",
        title=item.title or "",
        published=read(when) if when else None,
        summary=item.summary,
    )


def _distinct(entries: Iterator[Entry]) -> Iterator[Entry]:
    seen = set()
    for entry in entries:
        if (key := page_key(entry.url)) not in seen:
            seen.add(key)
            yield entry
