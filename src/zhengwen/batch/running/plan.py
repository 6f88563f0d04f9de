"""Groups pieces into tasks, leaving out what earlier runs planned.

Everything is kept in a temporary database on disk, so that memory does not grow with the input.
"""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import Counts, Task
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import Kind, Piece
from zhengwen.batch.sources.splitting import fingerprint, layout, split
from zhengwen.batch.sources.streams import FileStream

# Many tasks keep every worker busy to the end; large ones keep the shards few.
AIMED_TASKS = 64
MIN_TASK_BYTES = 256 * 1024
MAX_TASK_BYTES = 32 * 1024 * 1024
FILE_WEIGHT = 8 * 1024  # what opening a file costs, in bytes of input
URLS_PER_TASK = 25
LANES = 1024
_GROWABLE = (Kind.WARC, Kind.WARC_MEMBERS, Kind.JSONL)

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE known (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE archives (file TEXT PRIMARY KEY, row TEXT, is_new INTEGER);
CREATE TABLE files (key TEXT PRIMARY KEY, piece TEXT, weight INTEGER) WITHOUT ROWID;
CREATE TABLE urls (lane INTEGER, host TEXT, piece TEXT);
CREATE TABLE tasks (number INTEGER PRIMARY KEY, lane INTEGER, pieces TEXT);
CREATE INDEX by_lane ON tasks (lane, number);
"""


class Archive(NamedTuple):
    """A WARC or JSON Lines file, and which part of it a plan covers."""

    file: str
    kind: str
    start: int
    size: int
    fingerprint: str


class Plan:
    def __init__(self, state: State) -> None:
        self._state = state
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        self._lanes: list[int] = []  # those with tasks left
        self.size = 0  # the tasks of all runs

    def close(self) -> None:
        self._db.close()

    def load(self) -> None:
        """Take in the plans of earlier runs."""
        for rows in self._state.plans():
            old_output = next(rows)["output"]
            for row in rows:
                if "archive" in row:
                    archive = Archive(*row["archive"])
                    moved = archive._replace(file=self._located(archive.file, old_output))
                    self._put_archive(moved, is_new=False)
                    continue
                pieces = [Piece(*piece) for piece in row["pieces"]]
                if old_output != self._state.output:
                    pieces = [
                        p._replace(file=p.file and self._located(p.file, old_output))
                        for p in pieces
                    ]
                keys = ((_key(piece),) for piece in pieces)
                self._db.executemany("INSERT OR IGNORE INTO known VALUES (?)", keys)
                self._put_task(Task(row["task"], pieces, row["lane"]))

    def _located(self, file: str, old_output: str) -> str:
        """Where an input is now, if it was moved along with the output."""
        output = self._state.output
        if old_output == output or any(map(storage.is_remote, (file, old_output, output))):
            return file
        moved = os.path.normpath(os.path.join(output, os.path.relpath(file, old_output)))
        return moved if os.path.exists(moved) else file

    def knows(self, piece: Piece) -> bool:
        found = self._db.execute("SELECT 1 FROM known WHERE key = ?", (_key(piece),))
        return found.fetchone() is not None

    def add(self, piece: Piece, size: int = 0) -> None:
        """Plan a single page, unless it is planned already."""
        key = _key(piece)
        if not self._db.execute("INSERT OR IGNORE INTO known VALUES (?)", (key,)).rowcount:
            return
        if piece.kind == Kind.URL:
            host = _host(piece.url or "")
            lane = zlib.crc32(host.encode()) % LANES
            self._db.execute("INSERT INTO urls VALUES (?, ?, ?)", (lane, host, json.dumps(piece)))
        else:
            row = (key, json.dumps(piece), size + FILE_WEIGHT)
            self._db.execute("INSERT INTO files VALUES (?, ?, ?)", row)

    def add_archive(self, path: str, source: Source, raw: FileStream) -> None:
        if (planned := self._archive(path)) is None:
            kind: str = layout(source, raw)
            start = 0
        else:
            old, is_new = planned
            same_start = raw.size >= old.size and fingerprint(raw, old.size) == old.fingerprint
            if is_new or (same_start and raw.size == old.size):
                return
            if not same_start or old.kind not in _GROWABLE:
                raise BatchError(
                    f"{path} has changed since {self._state.output} was started on it, so its "
                    "pages could be lost or doubled. Put the old file back, or use another folder"
                )
            kind, start = old.kind, old.size
        if raw.size:
            self._put_archive(
                Archive(path, kind, start, raw.size, fingerprint(raw, raw.size)), is_new=True
            )

    def _archive(self, file: str) -> tuple[Archive, bool] | None:
        """The planned part of a file, and whether this run planned it."""
        query = "SELECT row, is_new FROM archives WHERE file = ?"
        found = self._db.execute(query, (json.dumps(file),)).fetchone()
        return (Archive(*json.loads(found[0])), bool(found[1])) if found else None

    def store(self) -> None:
        """Make tasks of all that was added, and store them before any runs."""
        first = self.size
        for pieces in _packed(*self._weighed_pieces()):
            self._put_task(Task(self.size, pieces))
        self._add_url_tasks()
        if self.size > first:
            self._state.add_plan(self._rows(first))

    def _weighed_pieces(self) -> tuple[Iterable[tuple[Piece, int]], int]:
        total = self._db.execute("SELECT total(weight) FROM files").fetchone()[0]
        total += sum(archive.size - archive.start for archive in self._new_archives())
        step = min(max(int(total) // AIMED_TASKS, MIN_TASK_BYTES), MAX_TASK_BYTES)
        ranges = (split(a.file, a.kind, a.start, a.size, step) for a in self._new_archives())
        files = self._db.execute("SELECT piece, weight FROM files ORDER BY key")
        singles = ((Piece(*json.loads(piece)), weight) for piece, weight in files)
        return chain(chain.from_iterable(ranges), singles), step

    def _add_url_tasks(self) -> None:
        # A lane's hosts take turns, so that one's pause is spent on another.
        rows = self._db.execute(
            "SELECT lane, piece FROM urls "
            "ORDER BY lane, row_number() OVER (PARTITION BY host ORDER BY rowid), rowid"
        )
        for lane, group in groupby(rows, key=lambda row: row[0]):
            pieces = (Piece(*json.loads(piece)) for _, piece in group)
            while some := list(islice(pieces, URLS_PER_TASK)):
                self._put_task(Task(self.size, some, lane))

    def _rows(self, first: int) -> Iterator[dict[str, Any]]:
        yield {"output": self._state.output}
        for archive in self._new_archives():
            yield {"archive": archive}
        for number, lane, pieces in self._db.execute(
            "SELECT * FROM tasks WHERE number >= ? ORDER BY number", (first,)
        ):
            yield {"task": number, "lane": lane, "pieces": json.loads(pieces)}

    def drop_finished(self) -> tuple[int, Counts]:
        """Leave only the tasks that are still to run; return how many others gave what."""
        tasks, counts = 0, Counts()
        for number in self._state.finished():
            tasks += self._db.execute("DELETE FROM tasks WHERE number = ?", (number,)).rowcount
            counts = counts.plus(self._state.receipt(number) or Counts())
        query = "SELECT lane FROM tasks WHERE lane IS NOT NULL GROUP BY lane ORDER BY count(*) DESC"
        self._lanes = [lane for (lane,) in self._db.execute(query)]
        return tasks, counts

    def take(self, busy_lanes: Collection[int | None]) -> Task | None:
        """The next task that may run now. URLs go first, since their pauses take longest."""
        lane = next((lane for lane in self._lanes if lane not in busy_lanes), None)
        query = "SELECT number, pieces FROM tasks WHERE lane IS ? ORDER BY number LIMIT 2"
        rows = self._db.execute(query, (lane,)).fetchall()
        if not rows:
            return None
        if lane is not None and len(rows) == 1:
            self._lanes.remove(lane)
        number, pieces = rows[0]
        self._db.execute("DELETE FROM tasks WHERE number = ?", (number,))
        return Task(number, [Piece(*piece) for piece in json.loads(pieces)], lane)

    def _new_archives(self) -> Iterator[Archive]:
        for (row,) in self._db.execute("SELECT row FROM archives WHERE is_new ORDER BY file"):
            yield Archive(*json.loads(row))

    def _put_archive(self, archive: Archive, *, is_new: bool) -> None:
        row = (json.dumps(archive.file), json.dumps(archive), is_new)
        self._db.execute("INSERT OR REPLACE INTO archives VALUES (?, ?, ?)", row)

    def _put_task(self, task: Task) -> None:
        row = (task.number, task.lane, json.dumps(task.pieces))
        self._db.execute("INSERT INTO tasks VALUES (?, ?, ?)", row)
        self.size = max(self.size, task.number + 1)


def _packed(weighed: Iterable[tuple[Piece, int]], step: int) -> Iterator[list[Piece]]:
    pieces, total = [], 0
    for piece, weight in weighed:
        pieces.append(piece)
        total += weight
        if total >= step:
            yield pieces
            pieces, total = [], 0
    if pieces:
        yield pieces


def _key(piece: Piece) -> str:
    """What makes two pieces the same. A place in a list does not, since lists change."""
    if piece.kind == Kind.URL:
        return json.dumps([piece.kind, (piece.url or "").partition("#")[0]])
    if piece.kind == Kind.PROBLEM:
        return json.dumps([piece.kind, piece.file, piece.url or piece.note])
    return json.dumps([piece.kind, piece.file])


def _host(url: str) -> str:
    try:
        host = (urlsplit(url).hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    return host.removeprefix("www.")
