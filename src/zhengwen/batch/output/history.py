"""Reads what a folder holds already: the pages that failed, and those that were seen."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import takewhile
from typing import Any, NamedTuple

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line
from zhengwen.batch.errors import WALLS
from zhengwen.batch.job import BatchJob, Counts, Spot, Task
from zhengwen.batch.output.records import digest, text_note
from zhengwen.batch.output.shards import (
    ERRORS,
    SIGHTINGS,
    SKIPPED,
    results_name,
    shard_name,
    write_lines,
)
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import RANGES, SINGLE_PAGES, History, Kind, Piece
from zhengwen.content.fingerprint import fingerprint
from zhengwen.page.urls import without_login
from zhengwen.render.words import count_words


class ErrorRecord(NamedTuple):
    task: int
    part: int
    offset: int
    piece: Piece
    cause: str
    message: str
    url: str | None


def failures(state: State, task: Task) -> Iterator[ErrorRecord]:
    """The errors of a finished task that no later one has taken over."""
    for row, spot in _placed(state, task, shard_name(ERRORS, task.number)):
        if spot is not None and spot not in task.handed_on:
            piece = task.pieces[spot[0]]
            yield ErrorRecord(task.number, *spot, piece, row["cause"], row["message"], row["url"])


def withdraw(state: State, task: Task, receipt: Counts) -> Counts:
    """Take the errors of the items that were handed on out of the task's shard and receipt."""
    stored = list(_placed(state, task, shard_name(ERRORS, task.number)))
    kept = [row for row, spot in stored if spot not in task.handed_on]
    if len(kept) < len(stored):
        write_lines(state, shard_name(ERRORS, task.number), map(json_line, kept))
    walled = sum(row["cause"] in WALLS for row in kept)
    counts = receipt._replace(failed=len(kept) - walled, walled=walled)
    if counts != receipt:
        state.add_receipt(task.number, counts)
    return counts


def _placed(state: State, task: Task, name: str) -> Iterator[tuple[dict[str, Any], Spot | None]]:
    """Each record in a shard of the task, with its item if only one fits."""
    by_name = defaultdict(list)
    for index, piece in enumerate(task.pieces):
        for file in {piece.file or "", os.path.basename(piece.file or "")}:
            by_name[file].append((index, piece))
    if name.endswith(".parquet"):
        from zhengwen.batch.output.parquet import read_parquet

        rows = read_parquet(state.path(name))
    else:
        rows = state.rows(name)
    for row in rows:
        file, offset = without_login(row["origin"]["file"] or ""), row["origin"]["offset"]
        url = without_login(row.get("requested_url") or row["url"] or "") or None
        # The inputs may have been moved since, so only the ends of their paths must agree.
        fitting = defaultdict(list)
        for index, piece in by_name[file] or by_name[os.path.basename(file)]:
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


def sightings(job: BatchJob, task: Task) -> list[dict[str, Any]]:
    """For each result: its `part` of the task, and its `history` and `text_note` where known."""
    state, name = State(job.output), shard_name(SIGHTINGS, task.number)
    found = list(state.rows(name))
    # Archives have none until they are needed, nor has version 1. Version 2 kept less.
    if not (found and "part" in found[0]):
        found = list(_from_records(job, task, found))
        write_lines(state, name, map(json_line, found))
    return found


def _from_records(job: BatchJob, task: Task, old: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    state = State(job.output)
    pieces = (Piece(*row["piece"]) for row in old if "piece" in row)
    histories = {piece.url: piece.history or History() for piece in pieces}
    sketches = {row["text"][0]: row["text"][2] for row in old if "text" in row}
    found: dict[Spot, dict[str, Any]] = {}
    for record, spot in _placed(state, task, results_name(job.format, task.number)):
        if spot is not None and spot not in found:
            found[spot] = _sighting(job, record, task.pieces[spot[0]], sketches)
    for _, spot in _placed(state, task, shard_name(SKIPPED, task.number)):
        if spot is not None:
            found[spot] = {"history": task.pieces[spot[0]].history or {}}
    for part, piece in enumerate(task.pieces):
        if piece.kind == Kind.URL and piece.url in histories:
            sighting = found.setdefault((part, piece.start), {})
            sighting["history"] = sighting.get("history", {}) | histories[piece.url]
    return ({"part": part} | sighting for (part, _), sighting in found.items())


def _sighting(
    job: BatchJob, record: dict[str, Any], piece: Piece, sketches: dict[str, str]
) -> dict[str, Any]:
    texts = [record.get("title"), None if job.records.chunks else record.get("text")]
    if job.format == "markdown":
        document = storage.read(storage.join(job.output, record["path"])) or b""
        texts = [document.decode(errors="replace")]
    text = texts[-1] or ""
    note = text_note(record, record.get("fingerprint") or fingerprint(text), text)
    note[2] = sketches.get(note[0], note[2])
    sighting: dict[str, Any] = {"text": note} if note[2] else {}
    if piece.kind in SINGLE_PAGES:
        sighting["history"] = history = History(revision=1, digest=digest(*texts))
        if piece.kind == Kind.URL:
            history["first_seen"] = datetime.fromisoformat(str(record["fetched_at"])).timestamp()
            history["fingerprint"] = note[2]
            if text:
                history["words"] = count_words(text)
    return sighting
