"""Follows a list from page to page, and plans its entries."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from zhengwen import pipeline
from zhengwen.batch.errors import WALLS, BatchError, PageError, lost_page, page_error
from zhengwen.batch.job import BatchJob, MarkCounts
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.remarks import selector_marks
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.model import Kind, Loaded, Piece
from zhengwen.errors import MissingExtraError, ZhengwenError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.page.addresses import is_web, page_key
from zhengwen.parts import Entry
from zhengwen.workers.child import time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import WorkerLost

if TYPE_CHECKING:
    from zhengwen.fetching.client import Fetched

_NO_ENTRIES = (
    "no entries were found on the page: name them with entries_selector, "
    "or add --render if a script writes them"
)


class _ListPage(NamedTuple):
    entries: tuple[Entry, ...]
    next_url: str | None
    is_article: bool
    marks: list[tuple[str, ...]]


class ListFollower:
    """Pages are fetched here, and read in a worker like any other."""

    def __init__(
        self,
        job: BatchJob,
        plan: Plan,
        visitor: Visitor,
        workers: WorkerPool,
        remark: Callable[[str], None],
    ) -> None:
        self._job = job
        self._plan = plan
        self._visitor = visitor
        self._workers = workers
        self._remark = remark
        self.marks = MarkCounts()

    def follow(self, root: str, first: Fetched) -> None:
        """`first` is the list's first page, as the server sent it."""
        plan, limit = self._plan, self._job.monitoring.max_pages
        # Where a later page failed, or the limit was lower, new entries may lie behind known ones.
        has_gap = plan.reopen_later_pages(root) or 0 < plan.cut(root) < limit
        url, places, met = root, count(1), set[str]()
        for number in range(1, limit + 1):
            try:
                page = self._read(
                    url, root, first if number == 1 and not self._job.render else None
                )
                if number == 1 and not page.entries:
                    self._take_as_page(root, page)
                    return
            except (BatchError, MissingExtraError):
                raise
            except ZhengwenError as error:
                self._add_problem(root, number, url, page_error(error, url))
                return
            if not page.entries:
                self._remark(f"{url} has no entries, so its list ends there")
            has_news = False
            for entry in page.entries:
                key = page_key(entry.url, scripted=self._job.render)
                if key not in met and is_web(entry.url):
                    met.add(key)
                    piece = _piece(root, next(places), entry)
                    has_news |= has_gap or not plan.knew(piece)
                    plan.add(piece)
            if not (has_news and page.next_url):
                if has_gap:
                    plan.note_cut(root, 0)
                return
            url = page.next_url
        plan.note_cut(root, limit)
        self._remark(f"{root} goes on after page {limit}: to collect more, raise --max-pages")

    def _read(self, url: str, root: str, fetched: Fetched | None) -> _ListPage:
        job = self._job
        loaded = self._visitor.page(fetched or self._visitor.get(url, root))
        with self._workers.lease() as worker:
            try:
                page = worker.call(_read_list_page, loaded, job.options, job.page_timeout)
            except WorkerLost as loss:
                raise lost_page(loss, job.page_timeout) from None
        self.marks.update(page.marks)
        return page

    def _take_as_page(self, url: str, page: _ListPage) -> None:
        # A list that has broken must not pass for an article.
        if not page.is_article or self._plan.has_listed(url):
            raise PageError(_NO_ENTRIES)
        self._plan.add(Piece(Kind.URL, None, url=url))
        self._remark(f"{url} has no entries, and is taken as an article")

    def _add_problem(self, root: str, number: int, url: str, error: PageError) -> None:
        file, place = (root, number) if number > 1 else (None, 0)
        self._plan.add(Piece(Kind.PROBLEM, file, place, 0, url, str(error), error.cause))


def _piece(root: str, place: int, entry: Entry) -> Piece:
    published = entry.published.isoformat() if entry.published else None
    return Piece(
        Kind.URL, root, place, url=entry.url, title=entry.title, published=published, home=root
    )


def _read_list_page(page: Loaded, options: Options, seconds: float) -> _ListPage:
    load_model(options.model)  # not within the page's time
    dated = replace(options, fetched_at=page.fetched_at)
    with time_limit(seconds):
        extraction = pipeline.run(page.html, page.url, dated, page.charset)
        article = extraction.article
        if article.access in WALLS and not article.entries:
            raise PageError(WALLS[article.access], article.access)
        marks = list(selector_marks(options, extraction, is_list=True))
        is_pinned = "entries_selector" in extraction.unmatched
        is_article = article.kind == "article" and bool(article.text) and not is_pinned
        records = extraction.content.records.of_known_list()
        return _ListPage(records.entries, records.next_url, is_article, marks)
