"""Processes that extract, so that no page can hold up the event loop or the other requests."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress

from zhengwen.service import jobs
from zhengwen.service.jobs import Job
from zhengwen.service.refusals import RefusalError
from zhengwen.service.settings import Settings


class Workers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._all = [_Worker(settings.model) for _ in range(settings.workers)]
        self._idle: asyncio.Queue[_Worker] = asyncio.Queue()
        self.requests = 0

    async def start(self) -> None:
        await asyncio.gather(*(worker.start() for worker in self._all))
        for worker in self._all:
            self._idle.put_nowait(worker)

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()

    @contextmanager
    def place(self) -> Iterator[None]:
        """Held from before a body is read, which bounds the memory that bodies take."""
        if self.requests >= self._settings.workers + self._settings.queue:
            raise RefusalError(
                "overloaded",
                f"the service is overloaded: its {self._settings.workers} workers are busy "
                f"and its queue of {self._settings.queue} is full",
            )
        self.requests += 1
        try:
            yield
        finally:
            self.requests -= 1

    async def run(self, task: Callable[[Job], bytes], job: Job) -> bytes:
        worker = await self._idle.get()
        try:
            return await worker.run(task, job, self._settings.timeout)
        finally:
            self._idle.put_nowait(worker)


class _Worker:
    """A pool of one: when a pool loses a process, all of its work in hand fails."""

    def __init__(self, model: str | None) -> None:
        self._model = model
        self._pool: ProcessPoolExecutor | None = None
        self._process: int | None = None

    async def start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._process = await asyncio.wrap_future(self._pool.submit(jobs.prepare, self._model))

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
        self._pool = self._process = None

    async def run(self, task: Callable[[Job], bytes], job: Job, timeout: float) -> bytes:
        try:
            return await asyncio.wait_for(await self._submit(task, job), timeout)
        except TimeoutError:
            self._kill()
            raise RefusalError("timed_out", f"the page took more than {timeout:g} s") from None
        except asyncio.CancelledError:
            self._kill()
            raise
        except BrokenExecutor:
            self.stop()
            raise RefusalError("failed", "the worker process died on this page") from None

    async def _submit(self, task: Callable[[Job], bytes], job: Job) -> asyncio.Future[bytes]:
        if self._pool is not None:
            with suppress(BrokenExecutor):  # it died while idle
                return asyncio.wrap_future(self._pool.submit(task, job))
        self.stop()
        await self.start()
        assert self._pool is not None
        return asyncio.wrap_future(self._pool.submit(task, job))

    def _kill(self) -> None:
        if self._process is not None:
            with suppress(OSError):
                os.kill(self._process, signal.SIGTERM)
        self.stop()
