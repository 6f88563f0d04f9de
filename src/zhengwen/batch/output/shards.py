"""Publishes a finished task's journal as files that appear whole."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.job import PICKLES, BatchJob, Counts, MarkCounts, TaskResult
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import RESULTS, Line
from zhengwen.batch.output.mirror import unmarked
from zhengwen.batch.output.state import State

ERRORS = "_errors"
SKIPPED = "_skipped"
INDEX = "_index"
SIGHTINGS = "_state/sightings"
_SIGHTED = ("part", "history", "text")
_CRAWLED = ("links", "gist", "names", "copy_of", "file")


def shard_name(folder: str, task: int) -> str:
    return f"{folder}/part-{task:06}.jsonl"


def results_name(format: str, task: int) -> str:
    return shard_name(INDEX, task) if format == "markdown" else f"part-{task:06}.{format}"


def journal_name(job: BatchJob, task: int) -> str:
    """Where a journal is left to the command, which alone knows the texts of all tasks."""
    return f"_state/drafts/{job.run}-{task}.journal"


def publish(job: BatchJob, task: int, lines: Iterable[Line]) -> TaskResult:
    state, found, marks = State(job.output), Counter[str](), MarkCounts()
    # On a cluster, a task of a stopped run may go on beside its rerun. The first to end counts.
    if (earlier := state.receipt(task)) is not None:
        return TaskResult(earlier, marks)
    others: dict[str, list[bytes]] = {ERRORS: [], SKIPPED: [], SIGHTINGS: []}
    shown = job.crawl.shown if job.crawl else bytes
    sighted = _SIGHTED + _CRAWLED * bool(job.crawl)

    def results() -> Iterator[bytes]:
        for fate, notes, rows in lines:
            found[fate] += 1
            found["duplicates"] += "is_duplicate" in notes
            marks.update(map(tuple, notes.get("marks", ())))
            if "history" in notes or "text" in notes:
                others[SIGHTINGS].append(json_line({n: notes[n] for n in sighted if n in notes}))
            if file := notes.get("file"):
                text = unmarked(file["document"]) if job.crawl else file["document"]
                state.write(file["path"], [shown(text.encode())], durable=False)
            if fate in RESULTS:
                yield from map(shown, rows)
            else:
                others[SKIPPED if fate == "skipped" else ERRORS] += map(shown, rows)

    columns = records.columns(job.records) if job.format == "parquet" else None
    write_lines(state, results_name(job.format, task), results(), columns)
    if job.discover or (job.crawl and job.format != PICKLES):
        for row in map(parse_json, others[ERRORS]):
            marks["failure", row["origin"]["file"] or "", row["url"] or "", row["message"]] += 1
    for folder, rows in others.items():
        write_lines(state, shard_name(folder, task), rows)
    state.add_receipt(task, counts := Counts(*(found[name] for name in Counts._fields)))
    return TaskResult(counts, marks)


def write_lines(
    state: State, name: str, lines: Iterable[bytes], columns: list[str] | None = None
) -> None:
    """With `columns`, as Parquet."""
    if (first := next(rest := iter(lines), None)) is None:
        storage.remove(state.path(name))  # a try that was cut off may have had such records
    elif columns is None:
        state.write(name, chain([first], rest))
    else:
        from zhengwen.batch.output.parquet import write_parquet

        with state.writing(name) as file:
            write_parquet(chain([first], rest), file, columns)
