"""One run's plan: what the ledger does not know yet, or still owes, grouped into tasks.

The pieces wait in a temporary table on disk, so that memory does not grow with the input.
"""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice
from time import time as now
from typing import Any

from zhengwen.batch import storage
from zhengwen.batch.errors import WALLS
from zhengwen.batch.job import BatchJob
from zhengwen.batch.output.history import failures
from zhengwen.batch.output.ledger import Ledger, Page
from zhengwen.batch.output.state import STATE_VERSION
from zhengwen.batch.running import growth
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import RANGES, STREAMS, Archive, History, Kind, Piece
from zhengwen.batch.sources.splitting import archive_kind, checksum, packed, split
from zhengwen.batch.sources.streams import FileStream
from zhengwen.page.addresses import host_of

# Many tasks keep every worker busy to the end; large ones keep the shards few.
AIMED_TASKS = 64
MIN_TASK_BYTES = 256 * 1024
MAX_TASK_BYTES = 32 * 1024 * 1024
FILE_WEIGHT = 8 * 1024  # what opening a file costs, in bytes of input
URLS_PER_TASK = 25
LANES = 1024
# A page that was retried for this long is then retried only this often. Otherwise a monitor would
# ask for every dead link that it has ever met, on every run.
PATIENCE_SECONDS = 7 * 24 * 3600
# The bytes of an archived page stay the same, so its other causes would only come again.
_PASSING_CAUSES = ("timeout", "crash", "render", "internal", *WALLS)


class Plan:
    def __init__(self, job: BatchJob, ledger: Ledger) -> None:
        self._job = job
        self._state = ledger.state
        self._ledger = ledger
        self._db = ledger.db
        self._db.execute(
            "CREATE TEMP TABLE IF NOT EXISTS wanted (key UNIQUE, lane, host, piece, weight)"
        )
        self._db.execute("DELETE FROM wanted")
        self._archives: dict[str, Archive] = {}
        self._handed_on: set[tuple[int, int, int]] = set()  # a task, a piece of it, an offset
        self._readings: list[dict[str, Any]] = []

    def knows(self, piece: Piece) -> bool:
        key = self._ledger.key(piece)
        return any(self._ledger.count(f"{rows} WHERE key = ?", key) for rows in ("pages", "wanted"))

    def add(self, piece: Piece, size: int = 0) -> None:
        """Plan a single page, unless it is planned already and is not a file that was edited."""
        key = self._ledger.key(piece)
        if piece.kind == Kind.PAGE:
            piece = piece._replace(note=_stamp(str(piece.file), size))
        if not self._ledger.count("pages WHERE key = ?", key):
            if piece.kind in (Kind.PAGE, Kind.SKIPPED):
                self.reopen(str(piece.file))
            self._want(key, piece, size)
        elif piece.kind == Kind.PAGE:
            for page in self._ledger.pages("key = ?", key):
                if self._is_edited(page, piece):
                    self._again(page, piece._replace(history=page.piece.history), size)

    def _is_edited(self, page: Page, piece: Piece) -> bool:
        if page.piece.note:
            return page.piece.note != piece.note
        # Earlier releases kept no stamp.
        paths = (str(piece.file), self._state.receipt_path(page.task))
        if not all(map(os.path.exists, paths)):
            return False
        return os.path.getmtime(paths[0]) > os.path.getmtime(paths[1])

    def reopen(self, address: str) -> None:
        """Take over the errors of an input and its later pages, which are about to be read anew."""
        query = "SELECT task, part, offset FROM unread WHERE address = :it OR list = :it"
        self._handed_on.update(self._db.execute(query, {"it": json.dumps(address)}))

    def note_reading(self, address: str, gave: list[str], depth: int | None) -> None:
        self._readings.append({"list": address, "gave": gave, "depth": depth})

    def add_archive(self, path: str, source: Source, raw: FileStream) -> None:
        if path in self._archives:
            return
        if (old := self._ledger.archive(path)) is None:
            self.reopen(path)
            kind, start = str(archive_kind(source, raw)), 0
        elif (raw.size, checksum(raw, raw.size)) == (old.size, old.checksum):
            return
        else:
            start, cut = growth.resume_at(old, raw, self._ledger.readers(path), self._state)
            if cut:
                self._handed_on.add((cut.task, cut.part, cut.offset))
            kind = old.kind
        # Too little of a new record to know it by waits for the next run.
        if start < raw.size or (kind in STREAMS and start):
            self._archives[path] = Archive(path, kind, start, raw.size, checksum(raw, raw.size))

    def add_revisits(self, remark: Callable[[str], None], tasks: int) -> None:
        """Plan the pages to refresh and those that are owed, of the first so many `tasks`."""
        job, moment, resting = self._job, now(), 0
        if job.refresh:
            since = moment - job.refresh
            for page in self._ledger.pages("first_seen >= ? AND task < ?", since, tasks):
                self._again(page, page.piece)
        for page in self._ledger.pages("owed IS NOT NULL AND task < ?", tasks):
            is_entry = (job.discover or job.crawl) and page.piece.kind == Kind.URL
            if not (job.retry_failed or (is_entry and page.owed == "failed")):
                continue
            if page.piece.kind == Kind.PAGE:
                if page.owed == "failed":
                    self._again(page, page.piece)
                continue
            history = page.piece.history or History()
            first, last = history.get("retried", (moment, moment))
            if last - first > PATIENCE_SECONDS > moment - last:
                resting += 1
            else:
                history["retried"] = first, moment
                self._again(page, page.piece._replace(history=history))
        if resting:
            remark(f"{resting} pages have failed for over a week, and are retried weekly")
        if job.retry_failed:
            self._retry_archived_pages()

    def _retry_archived_pages(self) -> None:
        for task in self._ledger.tasks("SELECT number FROM receipts WHERE failed + walled"):
            for failure in failures(self._state, task):
                kind, file, offset = failure.piece.kind, failure.piece.file, failure.offset
                if kind in RANGES and failure.cause in _PASSING_CAUSES:
                    # The records of one gzip member share an offset; their URLs tell them apart.
                    url = failure.url if kind == Kind.WARC_MEMBERS else None
                    self._handed_on.add((task.number, failure.part, offset))
                    key = json.dumps([kind, file, f"{offset:020}", url])
                    self._want(key, Piece(kind, file, offset, offset + 1, url))

    def _again(self, page: Page, piece: Piece, size: int = 0) -> None:
        if page.owed == "failed":
            self._handed_on.add((page.task, page.part, page.piece.start))
        self._want(self._ledger.key(piece), piece, size)

    def _want(self, key: str, piece: Piece, size: int = 0) -> None:
        host = host_of(piece.url or "") if piece.kind == Kind.URL else None
        if (scope := self._job.crawl) and not scope.has_pauses and host == host_of(scope.root):
            host = None  # any number of workers may ask it
        lane = None if host is None else zlib.crc32(host.encode()) % LANES
        row = (key, lane, host, json.dumps(piece), size + FILE_WEIGHT)
        self._db.execute("INSERT OR IGNORE INTO wanted VALUES (?, ?, ?, ?, ?)", row)

    def store(self) -> None:
        if not self._state.check(self._job):
            self._state.begin(self._job)
        if self._archives or self._handed_on or self._readings or self._ledger.count("wanted"):
            self._state.add_plan(self._ledger.next_number("plans"), self._rows())

    def _rows(self) -> Iterator[dict[str, Any]]:
        yield {"version": STATE_VERSION, "output": self._state.output}
        yield from ({"handed_on": spot} for spot in sorted(self._handed_on))
        yield from self._readings
        yield from ({"archive": archive} for archive in self._archives.values())
        tasks = chain(self._file_tasks(), self._url_tasks())
        for number, (lane, pieces) in enumerate(tasks, self._ledger.next_number("tasks")):
            yield {"task": number, "lane": lane, "pieces": pieces}

    def _file_tasks(self) -> Iterator[tuple[int | None, list[Piece]]]:
        archives = sorted(self._archives.values())
        (total,) = self._db.execute(
            "SELECT total(weight) FROM wanted WHERE lane IS NULL"
        ).fetchone()
        total += sum(max(archive.size - archive.start, 0) for archive in archives)
        step = min(max(int(total) // AIMED_TASKS, MIN_TASK_BYTES), MAX_TASK_BYTES)
        files = self._db.execute("SELECT piece, weight FROM wanted WHERE lane IS NULL ORDER BY key")
        singles = ((Piece(*json.loads(piece)), weight) for piece, weight in files)
        ranges = chain.from_iterable(split(a.file, a.kind, a.start, a.size, step) for a in archives)
        return ((None, pieces) for pieces in packed(chain(ranges, singles), step))

    def _url_tasks(self) -> Iterator[tuple[int | None, list[Piece]]]:
        # A lane's hosts take turns, so that one's pause is spent on another.
        rows = self._db.execute(
            "SELECT lane, piece FROM wanted WHERE lane NOT NULL "
            "ORDER BY lane, row_number() OVER (PARTITION BY host ORDER BY rowid), rowid"
        )
        for lane, group in groupby(rows, key=lambda row: row[0]):
            pieces = (Piece(*json.loads(piece)) for _, piece in group)
            while some := list(islice(pieces, URLS_PER_TASK)):
                yield lane, some


def _stamp(file: str, size: int) -> str:
    """Changes when the file is edited. A remote listing tells only the size."""
    is_local = not storage.is_remote(file) and os.path.exists(file)
    return f"{size} {os.stat(file).st_mtime_ns if is_local else 0}"
