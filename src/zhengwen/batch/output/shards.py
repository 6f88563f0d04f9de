"""Publishes a finished task's journal as files that appear whole."""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.job import BatchJob, Counts
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import RESULTS, Fate, Journal, Line
from zhengwen.batch.output.state import State

ERRORS = "_errors"
SKIPPED = "_skipped"
INDEX = "_index"
SIGHTINGS = "_state/sightings"
_SIGHTED = ("part", "history", "text")
_Writer = Callable[[Iterable[bytes], BinaryIO], None]


def shard_name(folder: str, task: int) -> str:
    return f"{folder}/part-{task:06}.jsonl"


def results_name(format: str, task: int) -> str:
    return shard_name(INDEX, task) if format == "markdown" else f"part-{task:06}.{format}"


def publish(job: BatchJob, task: int, lines: Iterable[Line]) -> Counts:
    state = State(job.output)
    # On a cluster, a task of a stopped run may go on beside its rerun. The first to end counts.
    if (earlier := state.receipt(task)) is not None:
        return earlier
    found = Counter[str]()
    others: dict[str, list[bytes]] = {ERRORS: [], SKIPPED: [], SIGHTINGS: []}

    def sorted_out() -> Iterator[bytes]:
        for fate, notes, rows in lines:
            found[fate.name.lower()] += 1
            found["duplicates"] += "is_duplicate" in notes
            if "history" in notes or "text" in notes:
                sighting = {name: notes[name] for name in _SIGHTED if name in notes}
                others[SIGHTINGS].append(json_line(sighting))
            if fate in RESULTS:
                yield from rows
            else:
                others[SKIPPED if fate is Fate.SKIPPED else ERRORS] += rows

    results = sorted_out()
    if job.format == "markdown":
        results = (_write_document(state, line) for line in results)
    write: _Writer | None = None
    if job.format == "parquet":
        from zhengwen.batch.output.parquet import write_parquet

        def write(rows: Iterable[bytes], file: BinaryIO) -> None:
            write_parquet(rows, file, records.columns(job.records))

    write_lines(state, results_name(job.format, task), results, write)
    for folder, rows in others.items():
        write_lines(state, shard_name(folder, task), rows)
    state.add_receipt(task, counts := Counts(*(found[name] for name in Counts._fields)))
    return counts


def hand_in(job: BatchJob, task: int, journal: Journal) -> None:
    """Leave a journal to the command, which alone knows the texts of all tasks."""
    with (
        State(job.output).writing(_handed_in(job, task), durable=False) as copy,
        open(journal.path, "rb") as original,
    ):
        shutil.copyfileobj(original, copy)


@contextmanager
def handed_in(job: BatchJob, task: int) -> Iterator[Journal]:
    path = State(job.output).path(_handed_in(job, task))
    with storage.reporting("read", path):
        yield Journal(path)
    storage.remove(path)


def write_lines(
    state: State,
    name: str,
    lines: Iterable[bytes],
    write: _Writer | None = None,
) -> None:
    if (first := next(rest := iter(lines), None)) is None:
        storage.remove(state.path(name))  # a try that was cut off may have had such records
        return
    with state.writing(name) as file:
        if write is None:
            file.writelines(chain([first], rest))
        else:
            write(chain([first], rest), file)


def _handed_in(job: BatchJob, task: int) -> str:
    return f"_state/drafts/{job.run}-{task}.journal"


def _write_document(state: State, line: bytes) -> bytes:
    record = parse_json(line)
    with state.writing(record["path"], durable=False) as file:
        file.write(record.pop("document").encode())
    return json_line(record)
