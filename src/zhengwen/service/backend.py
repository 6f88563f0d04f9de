"""Fetches behind the guard and extracts in worker processes, for the routes and for MCP."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from zhengwen.errors import OptionError
from zhengwen.fetching.client import Fetcher
from zhengwen.fetching.settings import FetchSettings
from zhengwen.page.urls import is_web
from zhengwen.service import tasks
from zhengwen.service.refusals import RefusalError
from zhengwen.service.settings import Settings
from zhengwen.service.tasks import Submission
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import WorkerLost

_Result = TypeVar("_Result")


class Backend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        fetching = FetchSettings(
            timeout=settings.timeout,
            retries=0,
            max_bytes=settings.max_bytes,
            allow_hosts=settings.allow_hosts,
            for_strangers=True,
        )
        self._fetcher = Fetcher(fetching)
        self._fetch_threads = ThreadPoolExecutor(settings.workers + settings.queue)
        self._pool = WorkerPool(settings.workers, partial(tasks.warm_up, settings.options()))
        self.requests = 0

    @asynccontextmanager
    async def running(self, _server: object = None) -> AsyncIterator[None]:
        with self._fetcher, self._fetch_threads, self._pool:
            await asyncio.to_thread(self._pool.start)
            yield

    @contextmanager
    def place(self) -> Iterator[None]:
        """Held from before a body is read, which bounds the memory that bodies take."""
        workers, queue = self._settings.workers, self._settings.queue
        if self.requests >= workers + queue:
            raise RefusalError(
                "overloaded",
                f"the service is overloaded: its {workers} workers are busy "
                f"and its queue of {queue} is full",
            )
        self.requests += 1
        try:
            yield
        finally:
            self.requests -= 1

    async def run(self, task: Callable[[Submission], _Result], submission: Submission) -> _Result:
        """The task's result. A submission with no page is fetched first."""
        if submission.html is None:
            submission = await self._fetched(submission)
        timeout = self._settings.timeout
        try:
            return await self._pool.call(task, submission, timeout=timeout)
        except WorkerLost as lost:
            if lost.timed_out:
                raise RefusalError("timed_out", f"the page took more than {timeout:g} s") from None
            raise RefusalError("failed", "the worker process died on this page") from None

    async def _fetched(self, submission: Submission) -> Submission:
        if not self._settings.allow_fetch:
            message = "this service fetches no URLs unless it is started with --allow-fetch"
            raise RefusalError("fetch_refused", message)
        url = (submission.choices.url or "").strip()
        if not is_web(url):
            raise OptionError("url: only http and https URLs can be fetched")
        page = await asyncio.wrap_future(self._fetch_threads.submit(self._fetcher.get, url))
        options = submission.options
        options = replace(options, fetched_at=options.fetched_at or page.fetched_at)
        choices = submission.choices.model_copy(update={"url": page.url})
        return Submission(page.content, choices, options, page.charset, was_fetched=True)
