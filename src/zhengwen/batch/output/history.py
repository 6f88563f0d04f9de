"""Reads what a folder holds already: the pages that failed, and those that were seen."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json
from zhengwen.batch.errors import WALLS, BatchError
from zhengwen.batch.job import BatchJob, Counts, Spot, Task
from zhengwen.batch.output.records import digest, text_note
from zhengwen.batch.output.shards import ERRORS, SIGHTINGS, results_name, shard_name, write_lines
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import RANGES, History, Kind, Piece
from zhengwen.content.fingerprint import fingerprint


class ErrorRecord(NamedTuple):
    task: int
    spot: Spot
    piece: Piece
    cause: str
    message: str
    url: str | None

    @property
    def offset(self) -> int:
        return self.spot[1]


def failures(state: State, task: Task) -> Iterator[ErrorRecord]:
    """The errors of a finished task that no later one has taken over."""
    for row, spot in _errors(state, task):
        if spot is not None and spot not in task.handed_on:
            piece = task.pieces[spot[0]]
            yield ErrorRecord(task.number, spot, piece, row["cause"], row["message"], row["url"])


def withdraw(state: State, task: Task, receipt: Counts) -> Counts:
    """Take the errors of the items that were handed on out of the task's shard and receipt."""
    stored = list(_errors(state, task))
    kept = [row for row, spot in stored if spot not in task.handed_on]
    if len(kept) < len(stored):
        write_lines(state, shard_name(ERRORS, task.number), map(json_line, kept), len(kept))
    walled = sum(row["cause"] in WALLS for row in kept)
    counts = receipt._replace(failed=len(kept) - walled, walled=walled)
    if counts != receipt:
        state.add_receipt(task.number, counts)
    return counts


def _errors(state: State, task: Task) -> Iterator[tuple[dict[str, Any], Spot | None]]:
    """Each error record, with its item if only one fits."""
    by_name = defaultdict(list)
    for index, piece in enumerate(task.pieces):
        by_name[os.path.basename(piece.file or "")].append((index, piece))
    for row in _rows(state.path(shard_name(ERRORS, task.number))):
        file, offset = row["origin"]["file"] or "", row["origin"]["offset"]
        url = row.get("requested_url") or row["url"]
        # The inputs may have been moved since, so only the ends of their paths must agree.
        fitting = defaultdict(list)
        for index, piece in by_name[os.path.basename(file)]:
            if _may_hold(piece, offset):
                ending = _shared_ending(file, piece.file or "")
                fitting[ending, piece.url == url, piece.start].append(index)
        best = fitting[max(fitting)] if fitting else []
        yield row, (best[0], offset) if len(best) == 1 else None


def _may_hold(piece: Piece, offset: int) -> bool:
    if piece.kind == Kind.WARC_MEMBERS:
        return piece.start <= offset  # damage just past its end is also its own
    return piece.start <= offset < piece.end if piece.kind in RANGES else piece.start == offset


def _shared_ending(first: str, second: str) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def sightings(job: BatchJob, task: int) -> Iterator[dict[str, Any]]:
    """For each result: the `piece` that would fetch it again, and its `text_note`, where known."""
    state, name = State(job.output), shard_name(SIGHTINGS, task)
    if not storage.exists(state.path(name)):
        # Version 1 has none, and a job of files writes none until it needs them.
        found = [json_line(_sighting(job, record)) for record in _results(job, task)]
        write_lines(state, name, found, len(found))
    return _rows(state.path(name))


def _results(job: BatchJob, task: int) -> Iterator[dict[str, Any]]:
    path = State(job.output).path(results_name(job.format, task))
    if job.format != "parquet":
        yield from _rows(path)
        return
    from zhengwen.batch.output.parquet import read_parquet

    with storage.reporting("read", path), suppress(FileNotFoundError):
        yield from read_parquet(path)


def _sighting(job: BatchJob, record: dict[str, Any]) -> dict[str, Any]:
    requested, origin = record["requested_url"], record["origin"]
    texts = [record.get("title"), None if job.records.chunks else record.get("text")]
    if job.format == "markdown" and "fingerprint" not in record:
        document = storage.read(storage.join(job.output, record["path"])) or b""
        texts = [document.decode(errors="replace")]
    sighting: dict[str, Any] = {}
    if sketch := record.get("fingerprint") or fingerprint(texts[-1] or ""):
        sighting["text"] = text_note(record, sketch)
    if requested:
        first_seen = datetime.fromisoformat(str(record["fetched_at"])).timestamp()
        history = History(first_seen=first_seen, revision=1, digest=digest(*texts))
        page = Piece(Kind.URL, origin["file"], origin["offset"], url=requested, history=history)
        sighting["piece"] = list(page)
    return sighting


def _rows(path: str) -> Iterator[dict[str, Any]]:
    with (
        storage.reporting("read", path),
        suppress(FileNotFoundError),
        storage.open_file(path) as file,
    ):
        for line in filter(bytes.strip, file):
            try:
                yield parse_json(line)
            except ValueError:
                raise BatchError(f"{path} is damaged: delete it, and run the job again") from None
