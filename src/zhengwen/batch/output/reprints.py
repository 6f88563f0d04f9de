"""Finds the first copy of a text among all that a folder holds, at a steady cost for each.

The index is a cache of the folder's sightings. It is made again if it is missing or damaged, and
for remote storage by every run.
"""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterable
from functools import cached_property

from zhengwen.batch import storage
from zhengwen.batch.job import BatchJob, Counts
from zhengwen.batch.output.history import sightings
from zhengwen.batch.output.shards import publish_handed_in
from zhengwen.content.fingerprint import bands, similarity, slots

MIN_SIMILARITY = 0.65
_FILE = "_state/reprints-1.cache"
_SECONDS_BETWEEN_COMMITS = 300  # each rewrites pages all over the file

# A band keeps only its first text. So no lookup grows, however many texts share a template.
_TABLES = """
PRAGMA cache_size = -262144;
CREATE TABLE IF NOT EXISTS tasks (number INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, names TEXT, slots BLOB);
CREATE TABLE IF NOT EXISTS bands (key INTEGER PRIMARY KEY, text INTEGER);
"""


class Reprints:
    def __init__(self, job: BatchJob) -> None:
        self._job = job
        self._path = "" if storage.is_remote(job.output) else storage.join(job.output, _FILE)
        self._committed = time.monotonic()

    @cached_property
    def _db(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path)
        try:
            db.executescript(_TABLES)
        except sqlite3.DatabaseError:
            db.close()
            storage.remove(self._path)
            db = sqlite3.connect(self._path)
            db.executescript(_TABLES)
        return db

    def close(self) -> None:
        """What was not saved is forgotten, and the next run takes it from the sightings."""
        if "_db" in self.__dict__:
            self._db.close()

    def save(self) -> None:
        if "_db" in self.__dict__:
            self._db.commit()
        self._committed = time.monotonic()

    def publish(self, task: int) -> Counts:
        """Publish a task that was handed in, with its reprints marked."""
        counts = publish_handed_in(self._job, task, self.first_copy)
        self._note_published(task)
        return counts

    def catch_up(self, finished: Iterable[int]) -> None:
        for task in finished:
            if not self._db.execute("SELECT 1 FROM tasks WHERE number = ?", (task,)).fetchone():
                for sighting in sightings(self._job, task):
                    if "text" in sighting:
                        self.first_copy(*sighting["text"])
                self._note_published(task)

    def _note_published(self, task: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO tasks VALUES (?)", (task,))
        if time.monotonic() - self._committed > _SECONDS_BETWEEN_COMMITS:
            self.save()

    def first_copy(self, page: str, address: str, fingerprint: str) -> str | None:
        """The address of another page that had this text first. A new text is remembered."""
        if not (keys := bands(sketch := slots(fingerprint))):
            return None
        marks = ",".join("?" * len(keys))
        query = (
            "SELECT names, slots FROM texts "
            f"WHERE id IN (SELECT text FROM bands WHERE key IN ({marks})) ORDER BY id"
        )
        for names, other in self._db.execute(query, keys).fetchall():
            if similarity(sketch, other) >= MIN_SIMILARITY:
                first_page, first_address = json.loads(names)
                return None if first_page == page else str(first_address)
        row = (json.dumps([page, address]), sketch)
        text = self._db.execute("INSERT INTO texts VALUES (NULL, ?, ?)", row).lastrowid
        self._db.executemany("INSERT OR IGNORE INTO bands VALUES (?, ?)", [(k, text) for k in keys])
        return None
