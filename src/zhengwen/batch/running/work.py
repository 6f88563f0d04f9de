"""What a worker process does with a task: read, extract, note in the journal, publish."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from zhengwen import pipeline
from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError, PageError, Skipped, page_error
from zhengwen.batch.job import BatchJob, Counts, Task
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import Journal, Outcome
from zhengwen.batch.output.shards import publish
from zhengwen.batch.sources.model import Item, Loaded
from zhengwen.batch.sources.reading import Reader
from zhengwen.errors import MissingExtraError, RenderError
from zhengwen.methods.learned.model import load_model
from zhengwen.page.parsing import as_text
from zhengwen.workers.child import time_limit

if TYPE_CHECKING:
    from zhengwen.batch.politeness import PoliteFetcher
    from zhengwen.browser.chromium import Browser


def work(job: BatchJob, task: Task, journal: Journal, lost: Mapping[int, PageError]) -> Counts:
    """Go on where the journal ends. The items in `lost` have ended earlier workers."""
    tools = _tools(job)
    if task.lane is not None:
        tools.fetcher.take_over()
    items = chain.from_iterable(map(tools.reader.items, task.pieces))
    try:
        with storage.reporting("write", journal.path):
            for index, item in islice(enumerate(items), sum(journal.repair()), None):
                name = ""
                if job.format == "markdown":
                    name = records.markdown_name(item, task.number, index)
                outcome, record = tools.record(item, name, lost.get(index))
                journal.add(outcome, record)
                if name and item.load is None and outcome is Outcome.FAILED:
                    # A try that was cut off may have fetched it.
                    storage.remove(storage.join(job.output, name))
            return publish(job, task, journal)
    except BaseException:
        tools.reader.forget()
        raise


class _Tools:
    """What a worker keeps from one task of a job to the next."""

    def __init__(self, job: BatchJob) -> None:
        load_model(job.options.model)  # a failure here is no page's fault
        self._job = job
        self.reader = Reader()

    @cached_property
    def fetcher(self) -> PoliteFetcher:
        from zhengwen.batch.politeness import PoliteFetcher

        return PoliteFetcher(self._job.fetch, self._job.delay)

    @cached_property
    def _browser(self) -> Browser:
        from zhengwen.browser.chromium import Browser

        try:
            return Browser(timeout=self._job.fetch.timeout)
        except RenderError as error:
            raise BatchError(str(error)) from None

    def close(self) -> None:
        self.reader.forget()
        for name in ("fetcher", "_browser"):
            if name in self.__dict__:
                self.__dict__[name].close()

    def record(
        self, item: Item, name: str, lost: PageError | None
    ) -> tuple[Outcome, dict[str, Any]]:
        try:
            if lost is not None:
                raise lost
            return self._extract(item, name)
        except (BatchError, MissingExtraError):
            raise
        except Skipped as reason:
            return Outcome.SKIPPED, records.skip(item, str(reason))
        except Exception as error:
            return Outcome.FAILED, records.failure(item, page_error(error, item.url))

    def _extract(self, item: Item, name: str) -> tuple[Outcome, dict[str, Any]]:
        job = self._job
        # Fetching has time limits of its own, and its pauses are no fault of the page.
        page = self._fetch(item.url or "") if item.load is None else None
        with time_limit(job.page_timeout + (job.fetch.timeout if job.render else 0)):
            page = page or self._load(item)
            fetched_at = page.fetched_at or job.options.fetched_at
            try:
                options = replace(job.options, fetched_at=fetched_at)
                article = pipeline.run(page.html, page.url, options).article
                if name:
                    record = records.markdown_result(item, article, fetched_at, name)
                else:
                    record = records.result(item, article, fetched_at)
            except MissingExtraError:
                raise
            except Exception as error:
                raise page_error(error, page.url) from None
            return Outcome.DONE if article.text or article.html else Outcome.EMPTY, record

    def _load(self, item: Item) -> Loaded:
        assert item.load is not None
        try:
            page = item.load()
        except OSError as error:
            raise BatchError(f"cannot read {item.file}: {error}") from error
        if not self._job.render:
            return page
        markup = as_text(page.html, self._job.options.encoding)
        return page._replace(html=self._browser.render_html(markup, page.url).html)

    def _fetch(self, url: str) -> Loaded:
        if not self._job.render:
            fetched = self.fetcher.get(url)
            return Loaded(fetched.content, fetched.url, fetched.fetched_at)
        settings, browser = self._job.fetch, self._browser
        self.fetcher.wait_for_turn(url)
        try:
            rendered = browser.render_url(
                url, headers=dict(settings.headers), cookies=dict(settings.cookies)
            )
        finally:
            self.fetcher.note_request(url)
        return Loaded(rendered.html, rendered.url, datetime.now(UTC))


_current: dict[BatchJob, _Tools] = {}


def _tools(job: BatchJob) -> _Tools:
    # On a cluster, a worker outlives its job.
    if job not in _current:
        while _current:
            _current.popitem()[1].close()
        _current[job] = _Tools(job)
    return _current[job]
