"""Runs a job's tasks on Dask. Only descriptions of tasks and their counts cross the network."""

from __future__ import annotations

import atexit
import time
from asyncio import CancelledError
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, MarkCounts, Task, TaskResult
from zhengwen.batch.output.state import State
from zhengwen.batch.running.runner import Executor
from zhengwen.batch.running.work import supervise
from zhengwen.errors import MissingExtraError, ZhengwenError
from zhengwen.workers.pool import WorkerPool

CONNECT_SECONDS = 10
RETRIES = 2
_SIZE_KEPT_SECONDS = 2.0

# On a Dask worker, each thread hands its pages to a process of its own, as a local job does.
_workers = WorkerPool()
atexit.register(_workers.close)


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError.naming("--scheduler", "cluster") from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BatchError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client, WorkerPool() as nearby:
        cluster = _Cluster(client)
        yield Executor(cluster.submit, cluster.size, nearby)


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._size = 0
        self._size_expires = 0.0
        self._held: dict[int, Any] = {}  # Dask drops a task that nobody refers to

    def size(self) -> int:
        if time.monotonic() > self._size_expires:
            with _reporting():
                self._size = sum(self._client.nthreads().values())
            self._size_expires = time.monotonic() + _SIZE_KEPT_SECONDS
        return self._size

    def submit(self, job: BatchJob, task: Task) -> Future[TaskResult]:
        answer: Future[TaskResult] = Future()

        def settle(remote: Any) -> None:
            try:
                with _reporting():
                    answer.set_result(remote.result())
            except ZhengwenError as error:
                answer.set_exception(error)
            del self._held[task.number]

        key = f"zhengwen-{job.run}-{task.number}"
        with _reporting():
            # A partial hides the task from Dask, which would search its lists for futures.
            remote = self._client.submit(partial(run_task, job, task), key=key, retries=RETRIES)
        self._held[task.number] = remote
        remote.add_done_callback(settle)
        return answer


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except ZhengwenError:
        raise
    except (Exception, CancelledError) as error:
        raise BatchError(f"the cluster failed: {type(error).__name__}: {error}") from error


def run_task(job: BatchJob, task: Task) -> TaskResult:
    state = State(job.output)
    # Dask runs a task again when it loses the worker that holds its result.
    if (counts := state.receipt(task.number)) is not None:
        return TaskResult(counts, MarkCounts())
    if storage.read(state.path(storage.JOB_FILE)) is None:
        raise BatchError(
            f"a worker cannot see {job.output}: use storage that every machine shares, such as S3"
        )
    with _workers.lease() as worker:
        return supervise(worker, job, task)
