"""Runs a job from its inputs to its closing count."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Counts, Task
from zhengwen.batch.output.locking import in_use, locked
from zhengwen.batch.output.state import State
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.supervision import supervise
from zhengwen.batch.sources.discovery import Discovery, check_inputs
from zhengwen.batch.sources.feeds import MAX_FEED_BYTES
from zhengwen.errors import MissingExtraError
from zhengwen.methods.learned.model import load_model
from zhengwen.workers.pool import WorkerPool

if TYPE_CHECKING:
    from zhengwen.batch.politeness import PoliteFetcher

_TASKS_PER_WORKER = 2  # one running, and one ready for the moment that it ends
_POLL_SECONDS = 1.0


class Pool(NamedTuple):
    """Where tasks run."""

    submit: Callable[[Task], Future[Counts]]
    size: Callable[[], int]


@dataclass(slots=True)
class Progress:
    """The state of the whole folder, earlier runs included."""

    tasks: int = 0
    finished_tasks: int = 0
    counts: Counts = Counts()  # noqa: RUF009  (a tuple)
    earlier: Counts = Counts()  # noqa: RUF009
    workers: int = 0


@contextmanager
def local_pool(job: BatchJob, size: int) -> Iterator[Pool]:
    with WorkerPool(size) as workers:
        yield Pool(lambda task: workers.submit(supervise, job, task), lambda: size)


def run(
    job: BatchJob,
    inputs: Sequence[str],
    pool: AbstractContextManager[Pool],
    report: Callable[[Progress], None],
) -> None:
    """Do whatever of the job is left, and `report` as it goes."""
    state = State(job.output)
    _check_needs(job)
    check_inputs(inputs, job.output)
    state.check(job)  # before the lock, which leaves a file
    try:
        with pool as started, locked(state) as lock_lost, closing(Plan(state)) as plan:
            _make_plan(job, inputs, state, plan)
            finished, counts = plan.drop_finished()
            progress = Progress(plan.size, finished, counts, counts)
            for _ in _dispatch(plan, started, progress):
                if lock_lost.is_set():
                    raise in_use(state)
                report(progress)
    except sqlite3.OperationalError as error:
        raise BatchError(f"cannot keep the plan in the temporary folder: {error}") from None


def _check_needs(job: BatchJob) -> None:
    """Fail now on what would fail every page."""
    if job.format == "parquet" and find_spec("pyarrow") is None:
        raise MissingExtraError.naming("Parquet output", "parquet")
    if job.render or job.options.method == "visual":
        from zhengwen.browser.chromium import Browser

        Browser().close()
    if job.options.model is not None:
        load_model(job.options.model)


def _make_plan(job: BatchJob, inputs: Sequence[str], state: State, plan: Plan) -> None:
    resumed = state.check(job)
    state.clear_drafts()
    plan.load()
    with ExitStack() as stack:

        @cache
        def fetcher() -> PoliteFetcher:
            from zhengwen.batch.politeness import PoliteFetcher

            settings = replace(job.fetch, max_bytes=MAX_FEED_BYTES)
            return stack.enter_context(closing(PoliteFetcher(settings, job.delay)))

        Discovery(plan, inputs, job.output, fetcher).add_inputs()
    if not resumed:
        state.begin(job)
    plan.store()


def _dispatch(plan: Plan, pool: Pool, progress: Progress) -> Iterator[None]:
    """Keep the pool busy; yield whenever `progress` may have changed."""
    running: dict[Future[Counts], int | None] = {}  # each task's lane
    while True:
        progress.workers = pool.size()
        room = _TASKS_PER_WORKER * max(progress.workers, 1)
        while len(running) < room and (task := plan.take(set(running.values()))):
            running[pool.submit(task)] = task.lane
        yield
        if not running:
            return
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            del running[future]
            progress.counts = progress.counts.plus(future.result())
            progress.finished_tasks += 1
