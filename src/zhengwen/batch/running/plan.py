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

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Spot, Task
from zhengwen.batch.output.history import failures
from zhengwen.batch.output.state import State
from zhengwen.batch.running import growth
from zhengwen.batch.running.unread import UnreadInputs
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import RANGES, STREAMS, Kind, Piece
from zhengwen.batch.sources.splitting import archive_kind, checksum, split
from zhengwen.batch.sources.streams import FileStream
from zhengwen.page.addresses import host_of, page_key

# Many tasks keep every worker busy to the end; large ones keep the shards few.
AIMED_TASKS = 64
MIN_TASK_BYTES = 256 * 1024
MAX_TASK_BYTES = 32 * 1024 * 1024
FILE_WEIGHT = 8 * 1024  # what opening a file costs, in bytes of input
URLS_PER_TASK = 25
LANES = 1024

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE known (key TEXT PRIMARY KEY, is_new INTEGER) WITHOUT ROWID;
CREATE TABLE archives (file TEXT PRIMARY KEY, row TEXT, is_new INTEGER);
CREATE TABLE files (key TEXT, start INTEGER, piece TEXT, weight INTEGER);
CREATE TABLE urls (lane INTEGER, host TEXT, piece TEXT);
CREATE TABLE tasks (number INTEGER PRIMARY KEY, lane INTEGER, pieces TEXT);
CREATE INDEX by_lane ON tasks (lane, number);
-- The tasks that read each archive, and the lists that have given a page.
CREATE TABLE readers (file TEXT, task INTEGER, PRIMARY KEY (file, task)) WITHOUT ROWID;
CREATE TABLE lists (name TEXT PRIMARY KEY) WITHOUT ROWID;
-- Items whose errors a later plan took over.
CREATE TABLE handed_on (task INTEGER, part INTEGER, offset INTEGER, is_new INTEGER);
CREATE INDEX by_task ON handed_on (task);
CREATE TABLE last_words (url TEXT PRIMARY KEY) WITHOUT ROWID;
"""


class Archive(NamedTuple):
    """A WARC or JSON Lines file, and which part of it a plan covers."""

    file: str
    kind: str
    start: int
    size: int
    checksum: str


class Plan:
    def __init__(self, job: BatchJob) -> None:
        self._state = State(job.output)
        self._scripted = job.render
        self._db = sqlite3.connect("")
        self._db.executescript(_TABLES)
        self._lanes: list[int] = []  # those with tasks left
        self._unread = UnreadInputs()
        self._cuts: dict[str, int] = {}
        self._new_cuts: dict[str, int] = {}
        self._stored = 0  # the tasks of earlier runs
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
                elif "cut" in row:
                    self._cuts.update([row["cut"]])
                elif "handed_on" in row:
                    task, part, offset = row["handed_on"]
                    self.hand_on(task, (part, offset), is_new=False)
                else:
                    pieces = [Piece(*piece) for piece in row["pieces"]]
                    if old_output != self._state.output:
                        pieces = [
                            p._replace(file=p.file and self._located(p.file, old_output))
                            for p in pieces
                        ]
                    self._load_task(Task(row["task"], pieces, row["lane"]))
        self._stored = self.size

    def _load_task(self, task: Task) -> None:
        self._put_task(task)
        keys = ((self._key(piece),) for piece in task.pieces if piece.history is None)
        self._db.executemany("INSERT OR IGNORE INTO known VALUES (?, 0)", keys)
        for kind, file in {piece[:2] for piece in task.pieces}:
            if kind in RANGES:
                row = (json.dumps(file), task.number)
                self._db.execute("INSERT OR IGNORE INTO readers VALUES (?, ?)", row)
            elif kind == Kind.URL:
                self._db.execute("INSERT OR IGNORE INTO lists VALUES (?)", (json.dumps(file),))
        self._unread.note(task)

    def _located(self, file: str, old_output: str) -> str:
        """Where an input is now, if it was moved along with the output."""
        output = self._state.output
        if old_output == output or any(map(storage.is_remote, (file, old_output, output))):
            return file
        moved = os.path.normpath(os.path.join(output, os.path.relpath(file, old_output)))
        return moved if os.path.exists(moved) else file

    def knows(self, piece: Piece) -> bool:
        return self._has("known WHERE key = ?", self._key(piece))

    def knew(self, piece: Piece) -> bool:
        """Whether an earlier run planned it."""
        return self._has("known WHERE key = ? AND NOT is_new", self._key(piece))

    def has_listed(self, name: str) -> bool:
        """Whether an earlier run found a page in this list."""
        return self._has("lists WHERE name = ?", json.dumps(name))

    def cut(self, root: str) -> int:
        """The page at which the limit left off a list that had more to give, or 0."""
        return self._cuts.get(root, 0)

    def note_cut(self, root: str, page: int) -> None:
        if page != self.cut(root):
            self._new_cuts[root] = page

    def add(self, piece: Piece, size: int = 0) -> None:
        """Plan a single page, unless it is planned already."""
        if self._db.execute(
            "INSERT OR IGNORE INTO known VALUES (?, 1)", (self._key(piece),)
        ).rowcount:
            if piece.kind in (Kind.PAGE, Kind.SKIPPED):
                self.reopen(str(piece.file))
            self.add_again(piece, size)

    def add_again(self, piece: Piece, size: int = 0) -> None:
        if piece.kind == Kind.URL:
            host = host_of(piece.url or "")
            lane = zlib.crc32(host.encode()) % LANES
            self._db.execute("INSERT INTO urls VALUES (?, ?, ?)", (lane, host, json.dumps(piece)))
        else:
            row = (self._key(piece), piece.start, json.dumps(piece), size + FILE_WEIGHT)
            self._db.execute("INSERT INTO files VALUES (?, ?, ?, ?)", row)

    def is_last_word(self, piece: Piece) -> bool:
        """True the first time that it is asked about a URL."""
        query = "INSERT OR IGNORE INTO last_words VALUES (?)"
        return bool(self._db.execute(query, (json.dumps(piece.url),)).rowcount)

    def hand_on(self, task: int, spot: Spot, *, is_new: bool = True) -> None:
        """Take an item from its task, so that its error is withdrawn and never written again."""
        self._db.execute("INSERT INTO handed_on VALUES (?, ?, ?, ?)", (task, *spot, is_new))
        if problem := self._unread.forget(task, spot):
            self._db.execute("DELETE FROM known WHERE key = ?", (self._key(problem),))

    def reopen(self, address: str) -> None:
        """An input is being read anew: it will fail again in this run, or its error is stale."""
        for task, spot in self._unread.at(address):
            self.hand_on(task, spot)

    def reopen_later_pages(self, root: str) -> bool:
        """The same for the pages that follow a list's first; return whether any had failed."""
        for task, spot in (found := self._unread.behind(root)):
            self.hand_on(task, spot)
        return bool(found)

    def add_archive(self, path: str, source: Source, raw: FileStream) -> None:
        if (planned := self._archive(path)) is None:
            self.reopen(path)
            kind: str = archive_kind(source, raw)
            start = 0
        else:
            old, is_new = planned
            same_start = raw.size >= old.size and checksum(raw, old.size) == old.checksum
            if is_new or (same_start and raw.size == old.size):
                return
            if not same_start or (found := self._start_of_growth(old, raw)) is None:
                raise BatchError(
                    f"{path} has changed since {self._state.output} was started on it, so its "
                    "pages could be lost or doubled. Put the old file back, or use another folder"
                )
            kind, start = old.kind, found
        # Too little of a new record to know it by waits for the next run.
        if start < raw.size or (kind in STREAMS and start):
            self._put_archive(
                Archive(path, kind, start, raw.size, checksum(raw, raw.size)), is_new=True
            )

    def _start_of_growth(self, old: Archive, raw: FileStream) -> int | None:
        tasks = list(self._readers(old.file))
        finished = (task for task in tasks if self._state.receipt(task.number))
        failed = chain.from_iterable(failures(self._state, task) for task in finished)
        if cut := growth.cut_record(old.file, old.size, failed):
            self.hand_on(cut.task, cut.spot)
            return cut.offset
        if old.kind in STREAMS:
            return None  # nothing tells how far it was read
        pieces = (piece for task in tasks for piece in task.pieces if piece.file == old.file)
        return growth.first_new_offset(max(pieces, key=lambda piece: piece.start), raw, old.size)

    def _archive(self, file: str) -> tuple[Archive, bool] | None:
        """The planned part of a file, and whether this run planned it."""
        query = "SELECT row, is_new FROM archives WHERE file = ?"
        found = self._db.execute(query, (json.dumps(file),)).fetchone()
        return (Archive(*json.loads(found[0])), bool(found[1])) if found else None

    def make_tasks(self) -> None:
        """Group all that was added."""
        for pieces in _packed(*self._weighed_pieces()):
            self._put_task(Task(self.size, pieces))
        self._add_url_tasks()

    @property
    def has_news(self) -> bool:
        return (
            self.size > self._stored or bool(self._new_cuts) or self._has("handed_on WHERE is_new")
        )

    def store(self) -> None:
        if self.has_news:
            self._state.add_plan(self._rows())

    def _weighed_pieces(self) -> tuple[Iterable[tuple[Piece, int]], int]:
        total = self._db.execute("SELECT total(weight) FROM files").fetchone()[0]
        total += sum(max(archive.size - archive.start, 0) for archive in self._new_archives())
        step = min(max(int(total) // AIMED_TASKS, MIN_TASK_BYTES), MAX_TASK_BYTES)
        ranges = (_ranges(archive, step) for archive in self._new_archives())
        files = self._db.execute("SELECT piece, weight FROM files ORDER BY key, start")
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

    def _rows(self) -> Iterator[dict[str, Any]]:
        yield {"output": self._state.output}
        for row in self._db.execute("SELECT task, part, offset FROM handed_on WHERE is_new"):
            yield {"handed_on": row}
        for cut in self._new_cuts.items():
            yield {"cut": cut}
        for archive in self._new_archives():
            yield {"archive": archive}
        for task in self._tasks("number >= ? ORDER BY number", self._stored):
            yield {"task": task.number, "lane": task.lane, "pieces": task.pieces}

    def stored_tasks(self) -> Iterator[Task]:
        """The tasks of earlier runs, the newest first."""
        return self._tasks("number < ? ORDER BY number DESC", self._stored)

    def tasks_that_handed_on(self) -> Iterator[Task]:
        return self._tasks("number IN (SELECT task FROM handed_on)")

    def drop(self, finished: Iterable[int]) -> None:
        """Leave only the tasks that are still to run."""
        self._db.executemany("DELETE FROM tasks WHERE number = ?", zip(finished))
        query = "SELECT lane FROM tasks WHERE lane IS NOT NULL GROUP BY lane ORDER BY count(*) DESC"
        self._lanes = [lane for (lane,) in self._db.execute(query)]

    def take(self, busy_lanes: Collection[int | None]) -> Task | None:
        """The next task that may run now. URLs go first, since their pauses take longest."""
        lane = next((lane for lane in self._lanes if lane not in busy_lanes), None)
        tasks = list(self._tasks("lane IS ? ORDER BY number LIMIT 2", lane))
        if not tasks:
            return None
        if lane is not None and len(tasks) == 1:
            self._lanes.remove(lane)
        self._db.execute("DELETE FROM tasks WHERE number = ?", (tasks[0].number,))
        return tasks[0]

    def _tasks(self, condition: str, *values: object) -> Iterator[Task]:
        for number, lane, pieces in self._db.execute(
            f"SELECT * FROM tasks WHERE {condition}", values
        ):
            spots = self._db.execute("SELECT part, offset FROM handed_on WHERE task = ?", (number,))
            yield Task(number, [Piece(*p) for p in json.loads(pieces)], lane, frozenset(spots))

    def _readers(self, file: str) -> Iterator[Task]:
        return self._tasks("number IN (SELECT task FROM readers WHERE file = ?)", json.dumps(file))

    def _has(self, rows: str, *values: object) -> bool:
        return self._db.execute(f"SELECT 1 FROM {rows}", values).fetchone() is not None

    def _key(self, piece: Piece) -> str:
        """What makes two pieces the same. A place in a list does not, since lists change."""
        if piece.kind == Kind.URL:
            return json.dumps([piece.kind, page_key(piece.url or "", scripted=self._scripted)])
        if piece.kind == Kind.PROBLEM:
            return json.dumps([piece.kind, piece.file, piece.url or piece.note])
        return json.dumps([piece.kind, piece.file])

    def _new_archives(self) -> Iterator[Archive]:
        for (row,) in self._db.execute("SELECT row FROM archives WHERE is_new ORDER BY file"):
            yield Archive(*json.loads(row))

    def _put_archive(self, archive: Archive, *, is_new: bool) -> None:
        row = (json.dumps(archive.file), json.dumps(archive), is_new)
        self._db.execute("INSERT OR REPLACE INTO archives VALUES (?, ?, ?)", row)
        if archive.kind in STREAMS and archive.start:
            for task in list(self._readers(archive.file)):
                self._put_task(growth.ended_at(task, archive.file, archive.start))

    def _put_task(self, task: Task) -> None:
        row = (task.number, task.lane, json.dumps(task.pieces))
        self._db.execute("INSERT OR REPLACE INTO tasks VALUES (?, ?, ?)", row)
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


def _ranges(archive: Archive, step: int) -> Iterator[tuple[Piece, int]]:
    # A stream's start counts unpacked bytes, so it is cut as a whole and then trimmed.
    start = 0 if archive.kind in STREAMS else archive.start
    for piece, weight in split(archive.file, archive.kind, start, archive.size, step):
        if piece.end > archive.start:
            yield piece._replace(start=max(piece.start, archive.start)), weight
