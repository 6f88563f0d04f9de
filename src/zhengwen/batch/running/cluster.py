"""Runs a job's tasks on Dask. Only descriptions of tasks and their counts cross the network."""

from __future__ import annotations

import atexit
from asyncio import CancelledError
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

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
    tasks = client.get_executor(pure=False, retries=RETRIES)

    def submit(job: BatchJob, task: Task) -> Future[TaskResult | None]:
        # A partial hides the task from Dask, which would search its lists for futures.
        return cast("Future[TaskResult | None]", tasks.submit(partial(run_task, job, task)))

    try:
        with client, WorkerPool() as nearby:
            yield Executor(submit, lambda: sum(client.nthreads().values()), nearby)
    except ZhengwenError:
        raise
    except (Exception, CancelledError) as error:
        raise BatchError(f"the cluster failed: {type(error).__name__}: {error}") from error


def run_task(job: BatchJob, task: Task) -> TaskResult | None:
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
