"""The worker processes of a batch or a service."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Self, TypeVar, cast

from zhengwen.workers.child import WorkerError, within
from zhengwen.workers.process import Worker

_Result = TypeVar("_Result")


class WorkerPool:
    """Runs `size` calls at a time. Each process starts when it is needed, with `prepare`."""

    def __init__(self, size: int = 1, prepare: Callable[[], object] | None = None) -> None:
        self.size = size
        self._prepare = prepare
        self._threads = ThreadPoolExecutor(size, "zhengwen")
        self._places = asyncio.Semaphore(size)
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        """Start every process now, side by side, so that no call waits for one."""
        with ExitStack() as stack:
            workers = [stack.enter_context(self.lease()) for _ in range(self.size)]
            list(self._threads.map(Worker.start, workers))

    def close(self) -> None:
        """End every process at once, whatever it is doing."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            worker.close()
        self._threads.shutdown(cancel_futures=True)

    @contextmanager
    def lease(self) -> Iterator[Worker]:
        """A worker for the caller's own thread. If none is idle, the pool grows."""
        with self._lock:
            if self._closed:
                raise WorkerError("the workers were stopped")
            worker = self._idle.pop() if self._idle else Worker(self._prepare)
            self._all.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                if not worker.closed:
                    self._idle.append(worker)
                elif not self._closed:
                    self._all.remove(worker)

    def submit(self, routine: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        """Run `routine(worker, *arguments)` in a thread of this process, once a worker is free."""

        def run() -> _Result:
            with self.lease() as worker:
                return routine(worker, *arguments)

        return self._threads.submit(run)

    async def call(
        self, function: Callable[..., _Result], *arguments: object, timeout: float
    ) -> _Result:
        """Run `function(*arguments)` in a worker, which a timeout or a cancellation kills.

        The wait for a free worker does not count. The errors are those of `Worker.call`.
        """
        async with self._places:
            with self.lease() as worker:
                running = self._threads.submit(worker.call, within, timeout, function, *arguments)
                try:
                    return cast(_Result, await asyncio.wrap_future(running))
                except asyncio.CancelledError:
                    worker.close()
                    raise
