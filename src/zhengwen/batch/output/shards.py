"""Publishes a finished task's journal as files that appear whole."""

from __future__ import annotations

from collections.abc import Iterable

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.job import BatchJob, Counts, Task
from zhengwen.batch.output.journal import Journal, Outcome
from zhengwen.batch.output.state import State

ERRORS = "_errors"
SKIPPED = "_skipped"
INDEX = "_index"


def publish(job: BatchJob, task: Task, journal: Journal) -> Counts:
    state, counts = State(job.output), journal.repair()
    # On a cluster, a task of a stopped run may go on beside its rerun. The first to end counts.
    if (earlier := state.receipt(task.number)) is not None:
        return earlier
    part = f"part-{task.number:06}"
    results = journal.lines(Outcome.DONE, Outcome.EMPTY)
    if job.format == "markdown":
        name = f"{INDEX}/{part}.jsonl"
        results = (_write_document(state, line) for line in results)
    else:
        name = f"{part}.{job.format}"
    _write(state, f"{ERRORS}/{part}.jsonl", journal.lines(Outcome.FAILED), counts.failed)
    _write(state, f"{SKIPPED}/{part}.jsonl", journal.lines(Outcome.SKIPPED), counts.skipped)
    _write(state, name, results, counts.done + counts.empty)
    state.add_receipt(task.number, counts)
    return counts


def _write(state: State, name: str, lines: Iterable[bytes], count: int) -> None:
    if not count:
        storage.remove(state.path(name))  # a try that was cut off may have had such records
        return
    with state.writing(name) as file:
        if name.endswith(".parquet"):
            from zhengwen.batch.output.parquet import write_parquet

            write_parquet(lines, file)
        else:
            file.writelines(lines)


def _write_document(state: State, line: bytes) -> bytes:
    record = parse_json(line)
    with state.writing(record["path"], durable=False) as file:
        file.write(record.pop("document").encode())
    return json_line(record)
