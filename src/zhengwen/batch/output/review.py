"""What can be told only by comparing a page with all of its folder: reprints and error pages.

The cost for each page stays the same as the folder grows.
"""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterator

from zhengwen.batch.accelerators import json_line
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import Journal, Line
from zhengwen.content.fingerprint import bands, differ_in_particulars, similarity, slots

MIN_SIMILARITY = 0.65
MIN_CLAIMS_OF_AN_ERROR_PAGE = 3

# A band keeps only its first text. So no lookup grows, however many texts share a template.
TABLES = """
CREATE TABLE IF NOT EXISTS reviewed (number INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, names TEXT, slots BLOB);
CREATE TABLE IF NOT EXISTS bands (key INTEGER PRIMARY KEY, text INTEGER);
CREATE TABLE IF NOT EXISTS claims (text, claim, PRIMARY KEY (text, claim)) WITHOUT ROWID;
"""


class Review:
    """Its tables are in the ledger's database."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def lines(self, task: int, journal: Journal) -> Iterator[Line]:
        """The task's lines, with reprints marked and with error records for error pages."""
        doubts = (line.notes["doubt"] for line in journal.lines() if "doubt" in line.notes)
        self._db.executemany("INSERT OR IGNORE INTO claims VALUES (?, ?)", (d[:2] for d in doubts))
        for line in journal.lines():
            if (doubt := line.notes.get("doubt")) and self._is_error_page(doubt[0]):
                yield Line("failed", {}, [json_line(doubt[2])])
            elif "text" in line.notes and (first := self.first_copy(*line.notes["text"])):
                marked = [records.as_duplicate(record, first) for record in line.records]
                yield Line(line.fate, line.notes | {"is_duplicate": True}, marked)
            else:
                yield line
        self.note(task)

    def note(self, task: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO reviewed VALUES (?)", (task,))

    def _is_error_page(self, text: str) -> bool:
        query = "SELECT 1 FROM claims WHERE text = ? LIMIT 1 OFFSET ?"
        return bool(self._db.execute(query, (text, MIN_CLAIMS_OF_AN_ERROR_PAGE - 1)).fetchone())

    def first_copy(self, page: str, address: str, fingerprint: str, particulars: str) -> str | None:
        """The address of another page that had this text first. A new text is remembered."""
        if not (keys := bands(sketch := slots(fingerprint))):
            return None
        # Of many notices on one form, the later ones may have no band to themselves.
        keys.append(-1 - zlib.crc32(particulars.encode()))
        query = (
            "SELECT names, slots FROM texts WHERE id IN "
            f"(SELECT text FROM bands WHERE key IN ({','.join('?' * len(keys))})) ORDER BY id"
        )
        for names, other in self._db.execute(query, keys).fetchall():
            if similarity(sketch, other) >= MIN_SIMILARITY:
                first_page, first_address, theirs = json.loads(names)
                if not differ_in_particulars(particulars, theirs):
                    return None if first_page == page else str(first_address)
        row = (json.dumps([page, address, particulars]), sketch)
        text = self._db.execute("INSERT INTO texts VALUES (NULL, ?, ?)", row).lastrowid
        self._db.executemany("INSERT OR IGNORE INTO bands VALUES (?, ?)", [(k, text) for k in keys])
        return None
