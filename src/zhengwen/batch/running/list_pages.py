"""Follows a list from page to page, and plans its entries.

A list is owed until it is read down to entries that it gave before, with no gap above them. The
ledger calls those settled. Each run starts at the first page, so nothing rests on page numbers,
which shift as entries are added.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from zhengwen.batch.errors import WALLS, PageError, page_error
from zhengwen.batch.job import MarkCounts
from zhengwen.batch.many import in_worker
from zhengwen.batch.output.ledger import Ledger
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.remarks import NO_ENTRIES, selector_marks
from zhengwen.batch.running.soft_errors import agrees
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.model import Kind, Piece
from zhengwen.errors import ZhengwenError
from zhengwen.options import Options
from zhengwen.page.urls import absolute_url, is_web
from zhengwen.parts import Entry
from zhengwen.pipeline import Extraction
from zhengwen.workers.pool import WorkerPool

if TYPE_CHECKING:
    from zhengwen.fetching.client import Fetched

_ADVERTISED = (
    'link[rel~="alternate" i]:is([type*="rss" i], [type*="atom" i], [type*="feed+json" i])',
    'link[rel~="sitemap" i]',
)
_NO_ENTRIES = (
    "no entries were found on the page: give the address of a list, feed or sitemap, name the "
    "entries with --entries-selector, or use --render in a new folder if a script writes them"
)


class _ListPage(NamedTuple):
    url: str
    title: str
    entries: list[Entry]
    next_url: str | None
    feed: str | None
    marks: list[tuple[str, ...]]


class _Reading:
    """How far one run has come in a list."""

    def __init__(self, ledger: Ledger, root: str) -> None:
        self._ledger = ledger
        self._name = ledger.url_key(root)
        row = ledger.db.execute("SELECT depth FROM lists WHERE list = ?", (self._name,)).fetchone()
        self.is_first = row is None
        self.known_depth: int = row[0] if row else 0
        self.depth = 0  # the pages read from the settled entries on
        self.met: set[str] = set()
        self.news: list[str] = []
        self.met_unsettled = False
        self._settled = 0

    def take(self, entries: list[Entry]) -> list[Entry]:
        """Note a page's entries, and return those that this run has not met before."""
        ledger, unmet = self._ledger, []
        given = "entries WHERE list = ? AND settled = ? AND key = ?"
        for entry in entries:
            if (key := ledger.url_key(entry.url)) not in self.met:
                self.met.add(key)
                unmet.append(entry)
                if ledger.count(given, self._name, 1, key):
                    self._settled += 1
                elif ledger.count(given, self._name, 0, key):
                    self.met_unsettled = True
                else:
                    self.news.append(entry.url)
        # A few settled entries may be pinned above new ones, so it takes a page's worth.
        all_settled = "(SELECT 1 FROM entries WHERE list = ? AND settled = 1 LIMIT ?)"
        if unmet and (
            self.depth or self._settled >= ledger.count(all_settled, self._name, len(entries))
        ):
            self.depth += 1
        return unmet


@dataclass
class ListFollower:
    """Pages are fetched here, and read in a worker like any other."""

    ledger: Ledger
    plan: Plan
    visitor: Visitor
    workers: WorkerPool
    remark: Callable[[str], None]
    marks: MarkCounts

    def follow(self, root: str, fetched: Fetched) -> str | None:
        """Return the feed or sitemap to read instead, if the page has no entries of its own."""
        reading = _Reading(self.ledger, root)
        first = self._read(root, root, 1, (), None if self.ledger.job.render else fetched)
        if first is None:
            return None
        if not first.entries:
            # A list that has broken must not be replaced by the feed of its whole site.
            if first.feed and reading.is_first:
                return first.feed
            self._add_problem(root, 1, root, PageError(_NO_ENTRIES))
            self.marks[NO_ENTRIES] += 1
            return None
        self._read_down(root, first, reading)
        depth = max(reading.depth, reading.known_depth) if reading.depth else None
        if reading.news or (depth and (reading.met_unsettled or depth > reading.known_depth)):
            self.plan.note_reading(root, reading.news, depth)
        return None

    def _read_down(self, root: str, first: _ListPage, reading: _Reading) -> None:
        limit, page, places = self.ledger.job.max_pages, first, count(1)
        via: tuple[str, ...] = ()
        for number in count(1):
            via = _with_host(via, page.url)
            unmet = reading.take(page.entries)
            for entry in unmet:
                piece = Piece(Kind.URL, root, next(places), url=entry.url, home=root, via=via)
                published = entry.published.isoformat() if entry.published else None
                self.plan.add(piece._replace(title=entry.title, published=published))
            if not (unmet and page.next_url):
                # An error page or a repeated one also has no next page, but leaves the rest owed.
                is_of_list = page.title == first.title or agrees(first.title, page.title)
                is_familiar = reading.is_first or len(reading.met) > len(reading.news)
                if unmet and is_of_list and is_familiar:
                    reading.depth = max(reading.depth, limit)
                elif not (unmet or is_of_list):
                    self._add_problem(root, number, page.url, PageError("the page has no entries"))
                return
            if reading.depth and limit <= max(reading.depth, reading.known_depth):
                if limit > reading.known_depth:
                    self.remark(f"{root} has older entries: to collect them, raise --max-pages")
                return
            if not reading.depth and len(reading.news) >= limit * len(unmet):
                told = "the list has more new entries than --max-pages allows; the next run goes on"
                self._add_problem(root, number + 1, page.next_url, PageError(told, "limit"))
                return
            if (following := self._read(page.next_url, root, number + 1, via)) is None:
                return
            page = following

    def _read(
        self, url: str, root: str, number: int, via: tuple[str, ...], fetched: Fetched | None = None
    ) -> _ListPage | None:
        job = self.ledger.job
        try:
            loaded = self.visitor.page(fetched or self.visitor.get(url, root, via))
            take = partial(_list_page, job.options)
            with self.workers.lease() as worker:
                page = in_worker(worker, job.page_timeout, take, loaded, job.options)
        except ZhengwenError as error:
            self._add_problem(root, number, url, page_error(error, url))
            return None
        self.marks.update(page.marks)
        return page

    def _add_problem(self, root: str, number: int, url: str, error: PageError) -> None:
        file, place = (root, number) if number > 1 else (None, 0)
        self.plan.add(Piece(Kind.PROBLEM, file, place, 0, url, str(error), error.cause))


def _with_host(via: tuple[str, ...], url: str) -> tuple[str, ...]:
    """Only the hosts on the way to a page count, so each is kept once."""
    return tuple(dict.fromkeys((*via, absolute_url("/", url) or url)))


def _list_page(options: Options, extraction: Extraction) -> _ListPage:
    article, parsed = extraction.article, extraction.content.shown.page
    if article.access in WALLS and not article.entries:
        raise PageError(WALLS[article.access], article.access)
    records = extraction.content.records.of_known_list()
    links = (link for css in _ADVERTISED for link in parsed.document.select(css))
    feeds = (absolute_url(link.attr("href") or "", parsed.base_url) for link in links)
    return _ListPage(
        article.url or "",
        parsed.head.title or "",
        [entry for entry in records.entries if is_web(entry.url)],
        records.next_url,
        next(filter(None, feeds), None),
        list(selector_marks(options, extraction, is_list=True)),
    )
