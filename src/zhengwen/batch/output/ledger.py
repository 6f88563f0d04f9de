"""What a folder holds and what it still owes, as a database that a run can ask.

The plans, receipts and sightings in `_state` are the truth. The ledger takes in each of them once,
so that a run costs the same however many came before it. It is made again if it is missing.
"""

from __future__ import annotations

import json
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Counts, Task
from zhengwen.batch.output import history, migration, review, site
from zhengwen.batch.output.shards import INDEX, results_name
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import (
    RANGES,
    SINGLE_PAGES,
    STREAMS,
    Archive,
    History,
    Kind,
    Piece,
)
from zhengwen.batch.sources.scope import url_key

# A change to the tables or to `page_key` needs a new name.
LEDGER_FILE = "_state/ledger-1.cache"
_TABLES = f"""
CREATE TABLE IF NOT EXISTS plans (number INTEGER PRIMARY KEY, output TEXT);
CREATE TABLE IF NOT EXISTS tasks (number INTEGER PRIMARY KEY, lane INTEGER, pieces TEXT);
CREATE TABLE IF NOT EXISTS unfinished (number INTEGER PRIMARY KEY, lane INTEGER);
CREATE TABLE IF NOT EXISTS receipts (number INTEGER PRIMARY KEY, {", ".join(Counts._fields)});
-- Each page as its latest task left it. `owed` is 'failed' or 'paywalled', or null.
CREATE TABLE IF NOT EXISTS pages (key TEXT PRIMARY KEY, task, part, piece, owed, first_seen);
CREATE INDEX IF NOT EXISTS by_debt ON pages (owed) WHERE owed IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_age ON pages (first_seen) WHERE first_seen IS NOT NULL;
-- The inputs that could not be read, and the list that each is a later page of.
CREATE TABLE IF NOT EXISTS unread (address, list, task, part, offset, UNIQUE (task, part));
CREATE INDEX IF NOT EXISTS by_address ON unread (address);
CREATE INDEX IF NOT EXISTS by_list ON unread (list);
-- The entries that each list gave. One is settled once all that came before it were read too.
CREATE TABLE IF NOT EXISTS entries (list, settled, key, PRIMARY KEY (list, settled, key));
CREATE TABLE IF NOT EXISTS lists (list TEXT PRIMARY KEY, depth INTEGER);
CREATE TABLE IF NOT EXISTS archives (file TEXT PRIMARY KEY, row TEXT);
CREATE TABLE IF NOT EXISTS readers (file, task, PRIMARY KEY (file, task));
-- Items whose errors a later plan took over.
CREATE TABLE IF NOT EXISTS handed_on (task, part, offset, withdrawn);
CREATE INDEX IF NOT EXISTS by_task ON handed_on (task);
CREATE INDEX IF NOT EXISTS to_withdraw ON handed_on (task) WHERE NOT withdrawn;
{review.TABLES}{site.TABLES}"""
_HAS_RESULTS = "done + empty + paywalled + revised"


class Page(NamedTuple):
    """A page whose task is finished."""

    task: int
    part: int
    piece: Piece
    owed: str | None


@contextmanager
def open_ledger(job: BatchJob) -> Iterator[Ledger]:
    state = State(job.output)
    with tempfile.TemporaryDirectory() as nearby:
        path = stored = state.path(LEDGER_FILE)
        if storage.is_remote(stored):
            with open(path := os.path.join(nearby, "ledger"), "wb") as copy:
                copy.write(storage.read(stored) or b"")
        if not _is_current(path, state):
            storage.remove(path)
        try:
            with closing(sqlite3.connect(path)) as db:
                db.executescript(f"PRAGMA cache_size = -65536; BEGIN; {_TABLES} COMMIT;")
                yield Ledger(job, db)
                db.commit()
        except sqlite3.DatabaseError as error:
            raise BatchError(f"cannot write {stored}: {error}. It is safe to delete") from None
        if path != stored:
            with open(path, "rb") as file:
                state.write(LEDGER_FILE, file)


def _is_current(path: str, state: State) -> bool:
    """Not if it is damaged, or the folder has been moved or put back from an older copy."""
    with closing(sqlite3.connect(path)) as db, suppress(sqlite3.DatabaseError):
        for number, output in db.execute("SELECT * FROM plans ORDER BY number DESC LIMIT 1"):
            return json.loads(output) == state.output and state.has_plan(number)
    return False


class Ledger:
    """Text goes into the database as JSON, since a path need not be valid Unicode."""

    def __init__(self, job: BatchJob, db: sqlite3.Connection) -> None:
        self.job = job
        self.state = State(job.output)
        self.db = db
        self.review = review.Review(db)
        self.site = site.Site(db)

    def key(self, piece: Piece) -> str:
        """What makes two pieces the same. A place in a list does not, since lists change."""
        if piece.kind == Kind.URL:
            return self.url_key(piece.url or "")
        if piece.kind == Kind.PROBLEM:
            return json.dumps([piece.kind, piece.file, piece.url or piece.note])
        return json.dumps([piece.kind, piece.file])

    def url_key(self, url: str) -> str:
        return url_key(url, self.job.render)

    def count(self, rows: str, *values: object) -> int:
        return int(self.db.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0])

    def next_number(self, table: str) -> int:
        return int(self.db.execute(f"SELECT ifnull(max(number) + 1, 0) FROM {table}").fetchone()[0])

    def totals(self) -> Counts:
        sums = ", ".join(f"total({name})" for name in Counts._fields)
        return Counts(*map(int, self.db.execute(f"SELECT {sums} FROM receipts").fetchone()))

    def with_results(self) -> list[int]:
        return [n for (n,) in self.db.execute(f"SELECT number FROM receipts WHERE {_HAS_RESULTS}")]

    def tasks(self, condition: str, *values: object) -> Iterator[Task]:
        query = f"SELECT * FROM tasks WHERE number IN ({condition}) ORDER BY number"
        for number, lane, pieces in self.db.execute(query, values):
            spots = self.db.execute("SELECT part, offset FROM handed_on WHERE task = ?", (number,))
            yield Task(number, [Piece(*p) for p in json.loads(pieces)], lane, frozenset(spots))

    def pages(self, condition: str, *values: object) -> Iterator[Page]:
        query = f"SELECT task, part, piece, owed FROM pages WHERE piece NOT NULL AND {condition}"
        for task, part, piece, owed in self.db.execute(query, values):
            yield Page(task, part, Piece(*json.loads(piece)), owed)

    def archive(self, file: str) -> Archive | None:
        row = self.db.execute("SELECT row FROM archives WHERE file = ?", (json.dumps(file),))
        return next((Archive(*json.loads(found)) for (found,) in row), None)

    def readers(self, file: str) -> list[Task]:
        return list(self.tasks("SELECT task FROM readers WHERE file = ?", json.dumps(file)))

    def catch_up(self) -> None:
        """Take in the plans and receipts that were written since the last call."""
        while self.state.has_plan(number := self.next_number("plans")):
            self._take_plan(self.state.plan(number))
            output = json.dumps(self.state.output)
            self.db.execute("INSERT INTO plans VALUES (?, ?)", (number, output))
        for (number,) in self.db.execute("SELECT number FROM unfinished ORDER BY 1").fetchall():
            if (counts := self.state.receipt(number)) is not None:
                self._take_receipt(next(self.tasks("?", number)), counts)
        # Only once a stored plan has taken them over may errors be forgotten.
        for task in self.tasks("SELECT task FROM handed_on WHERE NOT withdrawn"):
            if (counts := self.state.receipt(task.number)) is not None:
                self._put_receipt(task.number, history.withdraw(self.state, task, counts))
        self.db.execute("UPDATE handed_on SET withdrawn = 1 WHERE NOT withdrawn")
        self.db.commit()

    def check_shards(self, remark: Callable[[str], None]) -> None:
        """A task whose results are gone is finished no longer."""
        format = self.job.format
        folder = self.state.path(INDEX) if format == "markdown" else self.state.output
        present = {os.path.basename(path) for path, size in storage.listing(folder) if size}
        names = {number: results_name(format, number) for number in self.with_results()}
        lost = [n for n, name in names.items() if os.path.basename(name) not in present]
        for number in lost:
            storage.remove(self.state.receipt_path(number))
            self.db.execute("DELETE FROM receipts WHERE number = ?", (number,))
            self.db.execute("UPDATE pages SET piece = NULL WHERE task = ?", (number,))
            self.db.execute(
                "INSERT INTO unfinished SELECT number, lane FROM tasks WHERE number = ?", (number,)
            )
        if lost:
            others = f" and {len(lost) - 1} more" if len(lost) > 1 else ""
            remark(f"missing from the folder, and so done again: {names[lost[0]]}{others}")
        # A crawl writes its missing files again by itself.
        if format == "markdown" and not self.job.crawl and (expected := self.totals().results):
            found = sum(path.endswith(".md") for path, _ in storage.listing(self.state.output))
            if found < expected:
                remark(
                    f"{expected - found} of {expected} Markdown files are missing: "
                    f"to write one again, delete the file in {INDEX} that names it"
                )

    def _take_plan(self, rows: Iterator[dict[str, Any]]) -> None:
        head = next(rows)
        for row in rows if "version" in head else migration.plan_rows(rows, self._has_listed):
            if "task" in row:
                pieces = [Piece(*piece) for piece in row["pieces"]]
                if head["output"] != self.state.output:
                    pieces = [p._replace(file=p.file and self._moved(p.file, head)) for p in pieces]
                self._take_task(Task(row["task"], pieces, row["lane"]))
            elif "archive" in row:
                archive = Archive(*row["archive"])
                self._take_archive(archive._replace(file=self._moved(archive.file, head)))
            elif "list" in row:
                self._take_reading(row["list"], row["gave"], row["depth"])
            elif "handed_on" in row:
                self.db.execute("INSERT INTO handed_on VALUES (?, ?, ?, 0)", row["handed_on"])
                query = "DELETE FROM unread WHERE (task, part, offset) = (?, ?, ?)"
                self.db.execute(query, row["handed_on"])

    def _moved(self, file: str, head: dict[str, Any]) -> str:
        """Where an input is now, if it was moved along with the output."""
        before, now = head["output"], self.state.output
        if before == now or any(map(storage.is_remote, (file, before, now))):
            return file
        moved = os.path.normpath(os.path.join(now, os.path.relpath(file, before)))
        return moved if os.path.exists(moved) else file

    def _take_task(self, task: Task) -> None:
        self._put_task(task)
        self.db.execute("INSERT INTO unfinished VALUES (?, ?)", (task.number, task.lane))
        for part, piece in enumerate(task.pieces):
            row: tuple[object, ...]
            if piece.kind in RANGES:
                row = (json.dumps(piece.file), task.number)
                self.db.execute("INSERT OR IGNORE INTO readers VALUES (?, ?)", row)
            elif piece.is_unread_input:
                names = map(json.dumps, (piece.url or piece.file, piece.file))
                row = (*names, task.number, part, piece.start)
                self.db.execute("REPLACE INTO unread VALUES (?, ?, ?, ?, ?)", row)
            else:
                row = (self.key(piece), task.number, part)
                self.db.execute("REPLACE INTO pages (key, task, part) VALUES (?, ?, ?)", row)

    def _take_archive(self, archive: Archive) -> None:
        row = (json.dumps(archive.file), json.dumps(archive))
        self.db.execute("REPLACE INTO archives VALUES (?, ?)", row)
        if archive.kind in STREAMS and archive.start:
            # The last piece of a stream is open, and must not read on into the new tasks' part.
            for task in self.readers(archive.file):
                pieces = [
                    p._replace(end=min(p.end, archive.start + 1)) if p.file == archive.file else p
                    for p in task.pieces
                ]
                self._put_task(task._replace(pieces=pieces))

    def _has_listed(self, address: str) -> bool:
        return bool(self.count("lists WHERE list = ?", self.url_key(address)))

    def _take_reading(self, address: str, gave: list[str], depth: int | None) -> None:
        """A reading that met the list's settled entries has a `depth`."""
        name = self.url_key(address)
        rows = ((name, self.url_key(url)) for url in gave)
        self.db.executemany("INSERT OR IGNORE INTO entries VALUES (?, 0, ?)", rows)
        if depth is not None:
            self.db.execute("REPLACE INTO lists VALUES (?, ?)", (name, depth))
            query = "UPDATE OR REPLACE entries SET settled = 1 WHERE list = ? AND settled = 0"
            self.db.execute(query, (name,))

    def _take_receipt(self, task: Task, counts: Counts) -> None:
        self._put_receipt(task.number, counts)
        self.db.execute("DELETE FROM unfinished WHERE number = ?", (task.number,))
        pages = {n: piece for n, piece in enumerate(task.pieces) if piece.kind in SINGLE_PAGES}
        sightings = history.sightings(self.job, task) if pages else ()
        for row in sightings if self.job.crawl else ():
            self.site.take(task, row)
        histories = {row["part"]: row["history"] for row in sightings if "history" in row}
        for part, piece in pages.items():
            known = histories.get(part, piece.history) or History()
            owed = "paywalled" if known.get("paywalled") else None
            if counts.errors and part not in histories:
                owed = "failed"
            latest = (json.dumps(piece._replace(history=known)), owed, known.get("first_seen"))
            self.db.execute(
                "UPDATE pages SET piece = ?, owed = ?, first_seen = ? WHERE key = ? AND task = ?",
                (*latest, self.key(piece), task.number),
            )
        if not (counts.results or counts.errors or task.lane is None):
            self._put_task(task._replace(pieces=[]))  # most refreshes: nothing is left to redo

    def _put_receipt(self, number: int, counts: Counts) -> None:
        self.db.execute(f"REPLACE INTO receipts VALUES (?{', ?' * len(counts)})", (number, *counts))

    def _put_task(self, task: Task) -> None:
        row = (task.number, task.lane, json.dumps(task.pieces))
        self.db.execute("REPLACE INTO tasks VALUES (?, ?, ?)", row)
