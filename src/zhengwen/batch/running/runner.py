"""Runs a job from its inputs to its closing count."""

from __future__ import annotations

import sqlite3
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Counts, MarkCounts, Task, TaskResult
from zhengwen.batch.output import migration, records
from zhengwen.batch.output.history import sightings
from zhengwen.batch.output.ledger import LEDGER_FILE, Ledger, open_ledger
from zhengwen.batch.output.locking import in_use, locked
from zhengwen.batch.output.review import Review
from zhengwen.batch.output.shards import handed_in, publish, results_name
from zhengwen.batch.output.state import STATE_VERSION, State
from zhengwen.batch.running.list_pages import ListFollower
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.remarks import closing_remarks
from zhengwen.batch.running.supervision import supervise
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.discovery import Discovery, check_inputs
from zhengwen.batch.sources.feeds import MAX_FEED_BYTES
from zhengwen.errors import MissingExtraError
from zhengwen.methods.learned.model import load_model
from zhengwen.page.addresses import is_web
from zhengwen.rules import load_rules
from zhengwen.workers.pool import WorkerPool

_TASKS_PER_WORKER = 2  # one running, and one ready for the moment that it ends
_POLL_SECONDS = 1.0


class Executor(NamedTuple):
    """Where tasks run: in this machine's `WorkerPool`, or in those of a cluster."""

    submit: Callable[[BatchJob, Task], Future[TaskResult]]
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
def local_executor(size: int) -> Iterator[Executor]:
    with WorkerPool(size) as workers:
        yield Executor(partial(workers.submit, supervise), lambda: size, workers)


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
    job = replace(job, fetch=job.fetch.naming(filter(is_web, inputs)))
    try:
        with executor as started, locked(state) as lock_lost, open_ledger(job) as ledger:
            state.clear_drafts()
            if 0 < state.check(job) < STATE_VERSION:
                migration.scrub(state)
                state.begin(job)
            ledger.catch_up()
            ledger.check_shards(remark)
            job = _plan(job, inputs, ledger, started.nearby, remark, progress.marks)
            ledger.catch_up()
            progress.tasks, progress.earlier = ledger.next_number("tasks"), ledger.totals()
            progress.finished_tasks = progress.tasks - ledger.count("unfinished")
            review = Review(ledger.db)
            if progress.finished_tasks < progress.tasks:
                _prepare(job, ledger, review, remark)
            for _ in _dispatch(job, ledger, started, review, progress):
                if lock_lost.is_set():
                    raise in_use(state)
                report(progress)
    except sqlite3.DatabaseError as error:
        raise BatchError(
            f"cannot write {state.path(LEDGER_FILE)}: {error}. It is safe to delete"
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


def _plan(
    job: BatchJob,
    inputs: Sequence[str],
    ledger: Ledger,
    workers: WorkerPool,
    remark: Callable[[str], None],
    marks: MarkCounts,
) -> BatchJob:
    """Store what this run adds. Return the job with the logins that its inputs hold."""
    plan, state = Plan(job, ledger), State(job.output)
    with closing(Visitor(job, MAX_FEED_BYTES)) as visitor:
        lists = ListFollower(job, ledger, plan, visitor, workers, remark)
        follow = lists.follow if job.monitoring.discover else None
        Discovery(plan, inputs, job.output, visitor, follow).add_inputs()
    marks.update(lists.marks)
    plan.add_revisits(remark)
    if not state.check(job):
        state.begin(job)
    plan.store()
    return visitor.job


def _prepare(job: BatchJob, ledger: Ledger, review: Review, remark: Callable[[str], None]) -> None:
    """Make the earlier results ready for those to come."""
    if job.format == "parquet":
        from zhengwen.batch.output.parquet import widen

        shards = [results_name(job.format, number) for number in ledger.with_results()]
        if widened := widen(State(job.output), shards, records.columns(job.records)):
            remark(f"{widened} earlier shards were given the new columns, to read as one table")
    if job.monitoring.duplicates:
        for task in ledger.tasks("SELECT number FROM receipts EXCEPT SELECT number FROM reviewed"):
            for sighting in sightings(job, task):
                if "text" in sighting:
                    review.first_copy(*sighting["text"])
            review.note(task.number)
        ledger.db.commit()


def _dispatch(
    job: BatchJob, ledger: Ledger, executor: Executor, review: Review, progress: Progress
) -> Iterator[None]:
    """Keep the workers busy; yield whenever `progress` may have changed."""
    waiting: dict[int | None, deque[int]] = defaultdict(deque)
    for number, lane in ledger.db.execute("SELECT number, lane FROM unfinished ORDER BY number"):
        waiting[lane].append(number)
    # URLs go first, since their pauses take longest.
    lanes = sorted(waiting, key=lambda lane: (lane is None, -len(waiting[lane])))
    running: dict[Future[TaskResult], Task] = {}
    to_review: dict[int, int | None] = {}  # each task's lane
    while True:
        progress.workers = executor.size()
        room = _TASKS_PER_WORKER * max(progress.workers, 1)
        busy = {task.lane for task in running.values()} - {None}
        for lane in (lane for lane in lanes if lane not in busy):
            while waiting[lane] and len(running) < room:
                task = next(ledger.tasks("?", waiting[lane].popleft()))
                running[executor.submit(job, task)] = task
                if lane is not None:
                    break
        # Files are published in order, so that the first copy is the same with any workers.
        oldest = min((t.number for t in running.values() if t.lane is None), default=progress.tasks)
        for number in sorted(to_review):
            if to_review[number] is not None or number < oldest:
                del to_review[number]
                with handed_in(job, number) as journal:
                    progress.finish_task(publish(job, number, review.lines(number, journal)))
        yield
        if not running:
            return
        for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
            task, result = running.pop(future), future.result()
            progress.marks.update(result.marks)
            if result.counts is None:
                to_review[task.number] = task.lane
            else:
                progress.finish_task(result.counts)
