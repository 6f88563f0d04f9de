"""Runs a job from its inputs to its closing count."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field
from functools import reduce
from importlib.util import find_spec
from typing import NamedTuple

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Counts, MarkCounts, Task, TaskResult
from zhengwen.batch.output.locking import in_use, locked
from zhengwen.batch.output.reprints import Reprints
from zhengwen.batch.output.state import State
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.planning import make_plan
from zhengwen.batch.running.remarks import closing_remarks
from zhengwen.batch.running.supervision import supervise
from zhengwen.batch.sources.discovery import check_inputs
from zhengwen.errors import MissingExtraError
from zhengwen.methods.learned.model import load_model
from zhengwen.rules import load_rules
from zhengwen.workers.pool import WorkerPool

_TASKS_PER_WORKER = 2  # one running, and one ready for the moment that it ends
_POLL_SECONDS = 1.0


class Executor(NamedTuple):
    """Where tasks run: in this machine's `WorkerPool`, or in those of a cluster."""

    submit: Callable[[Task], Future[TaskResult]]
    size: Callable[[], int]
    nearby: WorkerPool  # on this machine, to read list pages while planning


@dataclass(slots=True)
class Progress:
    """`tasks` are those of the whole folder, earlier runs included."""

    tasks: int = 0
    finished_tasks: int = 0
    added: Counts = Counts()  # noqa: RUF009  (a tuple)
    earlier: Counts = Counts()  # noqa: RUF009
    workers: int = 0
    marks: MarkCounts = field(default_factory=MarkCounts)

    def finish_task(self, counts: Counts) -> None:
        self.added = self.added.plus(counts)
        self.finished_tasks += 1


@contextmanager
def local_executor(job: BatchJob, size: int) -> Iterator[Executor]:
    with WorkerPool(size) as workers:
        yield Executor(lambda task: workers.submit(supervise, job, task), lambda: size, workers)


def run(
    job: BatchJob,
    inputs: Sequence[str],
    executor: AbstractContextManager[Executor],
    report: Callable[[Progress], None],
    remark: Callable[[str], None],
) -> None:
    """Do whatever of the job is left, and `report` as it goes."""
    state, progress = State(job.output), Progress()
    _check_needs(job)
    check_inputs(inputs, job.output)
    state.check(job)  # before the lock, which leaves a file
    try:
        with (
            executor as started,
            locked(state) as lock_lost,
            closing(Plan(job)) as plan,
            closing(Reprints(job)) as reprints,
        ):
            receipts = make_plan(job, inputs, plan, started.nearby, remark, progress.marks)
            progress.tasks, progress.finished_tasks = plan.size, len(receipts)
            progress.earlier = reduce(Counts.plus, receipts.values(), Counts())
            if job.monitoring.duplicates and plan.size > len(receipts):
                reprints.catch_up(number for number, counts in receipts.items() if counts.results)
            for _ in _dispatch(plan, started, reprints, progress):
                if lock_lost.is_set():
                    raise in_use(state)
                report(progress)
            reprints.save()
    except sqlite3.OperationalError as error:
        raise BatchError(
            f"cannot keep the plan or the index of reprints on disk: {error}"
        ) from None
    for line in closing_remarks(job, progress.marks):
        remark(line)


def _check_needs(job: BatchJob) -> None:
    """Fail now on what would fail every page."""
    if job.format == "parquet" and find_spec("pyarrow") is None:
        raise MissingExtraError.naming("Parquet output", "parquet")
    if job.render or job.options.method == "visual":
        from zhengwen.browser.chromium import Browser

        Browser().close()
    if job.options.model is not None:
        load_model(job.options.model)
    if job.options.rules is not None:
        load_rules(job.options.rules)


def _dispatch(
    plan: Plan, executor: Executor, reprints: Reprints, progress: Progress
) -> Iterator[None]:
    """Keep the workers busy; yield whenever `progress` may have changed."""
    running: dict[Future[TaskResult], Task] = {}
    handed_in: dict[int, int | None] = {}  # each task's lane
    while True:
        progress.workers = executor.size()
        room = _TASKS_PER_WORKER * max(progress.workers, 1)
        while len(running) < room and (task := plan.take({t.lane for t in running.values()})):
            running[executor.submit(task)] = task
        # Files are published in order, so that the first copy is the same with any workers.
        oldest = min((t.number for t in running.values() if t.lane is None), default=plan.size)
        for number in sorted(handed_in):
            if handed_in[number] is not None or number < oldest:
                del handed_in[number]
                progress.finish_task(reprints.publish(number))
        yield
        if not running:
            return
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            task, result = running.pop(future), future.result()
            progress.marks.update(result.marks)
            if result.counts is None:
                handed_in[task.number] = task.lane
            else:
                progress.finish_task(result.counts)
