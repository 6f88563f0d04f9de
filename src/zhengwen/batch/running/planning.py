"""Everything that a run does before its first task: it finds out what is to be done."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from zhengwen.batch.job import BatchJob, Counts, MarkCounts
from zhengwen.batch.output import history, records
from zhengwen.batch.output.inventory import take_inventory
from zhengwen.batch.output.shards import results_name
from zhengwen.batch.output.state import STATE_VERSION, State
from zhengwen.batch.running.list_pages import ListFollower
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.revisits import Revisits
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.discovery import Discovery
from zhengwen.batch.sources.feeds import MAX_FEED_BYTES
from zhengwen.workers.pool import WorkerPool

if TYPE_CHECKING:
    from zhengwen.batch.politeness import PoliteFetcher


def make_plan(
    job: BatchJob,
    inputs: Sequence[str],
    plan: Plan,
    workers: WorkerPool,
    remark: Callable[[str], None],
    marks: MarkCounts,
) -> dict[int, Counts]:
    """Leave the tasks to run in `plan`, and return the receipts of the others."""
    state = State(job.output)
    version = state.check(job)
    state.clear_drafts()
    plan.load()
    receipts = take_inventory(job, remark)
    marks.update(_add_inputs(job, inputs, plan, workers, remark))
    if job.monitoring.retry_failed or job.monitoring.refresh:
        Revisits(job, plan, receipts).add(remark)
    plan.make_tasks()
    has_work = plan.size > len(receipts)
    if not version or (version < STATE_VERSION and (has_work or plan.has_news)):
        state.begin(job)
    plan.store()
    # Only now that the plan is stored may the errors that it takes over be forgotten.
    for task in plan.tasks_that_handed_on():
        if task.number in receipts and receipts[task.number].errors:
            receipts[task.number] = history.withdraw(state, task, receipts[task.number])
    if has_work and job.format == "parquet":
        _widen_shards(job, receipts, remark)
    plan.drop(receipts)
    return receipts


def _add_inputs(
    job: BatchJob,
    inputs: Sequence[str],
    plan: Plan,
    workers: WorkerPool,
    remark: Callable[[str], None],
) -> MarkCounts:
    with closing(Visitor(job, MAX_FEED_BYTES)) as visitor:

        def fetcher() -> PoliteFetcher:
            visitor.fetcher.on_ask = plan.reopen
            return visitor.fetcher

        lists = ListFollower(job, plan, visitor, workers, remark)
        follow = lists.follow if job.monitoring.discover else None
        Discovery(plan, inputs, job.output, fetcher, follow).add_inputs()
        return lists.marks


def _widen_shards(
    job: BatchJob, receipts: Mapping[int, Counts], remark: Callable[[str], None]
) -> None:
    from zhengwen.batch.output.parquet import widen

    shards = [results_name(job.format, n) for n, counts in receipts.items() if counts.results]
    if widened := widen(State(job.output), shards, records.columns(job.records)):
        remark(f"{widened} earlier shards were given the new columns, to read as one table")
