"""Publishes a finished task's journal as files that appear whole."""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Callable, Iterable

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.job import BatchJob, Counts
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import RESULTS, Fate, Journal
from zhengwen.batch.output.state import State

ERRORS = "_errors"
SKIPPED = "_skipped"
INDEX = "_index"
SIGHTINGS = "_state/sightings"


def shard_name(folder: str, task: int) -> str:
    return f"{folder}/part-{task:06}.jsonl"


def results_name(format: str, task: int) -> str:
    return shard_name(INDEX, task) if format == "markdown" else f"part-{task:06}.{format}"


def publish(
    job: BatchJob,
    task: int,
    journal: Journal,
    first_copy: Callable[[str, str, str], str | None] | None = None,
) -> Counts:
    """`first_copy` is asked about each text, and names the page of which it is a reprint."""
    state = State(job.output)
    # On a cluster, a task of a stopped run may go on beside its rerun. The first to end counts.
    if (earlier := state.receipt(task)) is not None:
        return earlier
    found, sightings, duplicates = Counter[str](), [], {}
    for index, (fate, notes) in enumerate(journal.notes()):
        found[fate.name.lower()] += 1
        if first_copy and "text" in notes and (address := first_copy(*notes["text"])):
            duplicates[index] = address
            del notes["text"]
        if sighting := {name: note for name, note in notes.items() if name in ("piece", "text")}:
            sightings.append(json_line(sighting))
    found["duplicates"] = len(duplicates)
    counts = Counts(*(found[name] for name in Counts._fields))

    results: Iterable[bytes] = (
        records.as_duplicate(record, duplicates[index]) if index in duplicates else record
        for index, record in journal.records(*RESULTS)
    )
    if job.format == "markdown":
        results = (_write_document(state, line) for line in results)
    errors = (record for _, record in journal.records(Fate.FAILED, Fate.WALLED))
    skips = (record for _, record in journal.records(Fate.SKIPPED))
    write_lines(state, shard_name(ERRORS, task), errors, counts.errors)
    write_lines(state, shard_name(SKIPPED, task), skips, counts.skipped)
    write_lines(state, shard_name(SIGHTINGS, task), sightings, len(sightings))
    if job.format == "parquet" and counts.results:
        from zhengwen.batch.output.parquet import write_parquet

        with state.writing(results_name(job.format, task)) as file:
            write_parquet(results, file, records.columns(job.records))
    else:
        write_lines(state, results_name(job.format, task), results, counts.results)
    state.add_receipt(task, counts)
    return counts


def hand_in(job: BatchJob, task: int, journal: Journal) -> None:
    """Leave a journal to the command, which alone knows the texts of all tasks."""
    with (
        State(job.output).writing(_handed_in(job, task), durable=False) as copy,
        open(journal.path, "rb") as original,
    ):
        shutil.copyfileobj(original, copy)


def publish_handed_in(
    job: BatchJob, task: int, first_copy: Callable[[str, str, str], str | None]
) -> Counts:
    path = State(job.output).path(_handed_in(job, task))
    with storage.reporting("read", path):
        counts = publish(job, task, Journal(path), first_copy)
    storage.remove(path)
    return counts


def write_lines(state: State, name: str, lines: Iterable[bytes], count: int) -> None:
    if not count:
        storage.remove(state.path(name))  # a try that was cut off may have had such records
        return
    with state.writing(name) as file:
        file.writelines(lines)


def _handed_in(job: BatchJob, task: int) -> str:
    return f"_state/drafts/{job.run}-{task}.journal"


def _write_document(state: State, line: bytes) -> bytes:
    record = parse_json(line)
    with state.writing(record["path"], durable=False) as file:
        file.write(record.pop("document").encode())
    return json_line(record)
