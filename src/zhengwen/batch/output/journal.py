"""A task's records so far, in a file that outlives a worker's crash.

Each item has one line: a byte for its fate, then its notes and its records, parted by tabs.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json

_BUFFER_BYTES = 1 << 20


class Fate(Enum):
    """Named as in `Counts`, but for the last, which is not counted."""

    DONE = b"d"
    EMPTY = b"e"
    SKIPPED = b"s"
    FAILED = b"f"
    WALLED = b"w"
    PAYWALLED = b"p"
    REVISED = b"r"
    UNCHANGED = b"u"
    HANDED_ON = b"h"


RESULTS = (Fate.DONE, Fate.EMPTY, Fate.PAYWALLED, Fate.REVISED)


class Line(NamedTuple):
    """What became of an item. `notes` are for the job itself; `records` are lines of JSON."""

    fate: Fate
    notes: dict[str, Any]
    records: list[bytes]


class Journal:
    def __init__(self, path: str) -> None:
        self.path = path

    def clear(self) -> None:
        open(self.path, "wb").close()

    def add(self, line: Line) -> None:
        parts = b"\t".join(part[:-1] for part in (json_line(line.notes), *line.records))
        with open(self.path, "ab") as file:
            file.write(line.fate.value + parts + b"\n")

    def repair(self) -> int:
        """Drop a line that was cut off, and count the others."""
        sizes = [len(line) for line in self._lines() if line.endswith(b"\n")]
        os.truncate(self.path, sum(sizes))
        return len(sizes)

    def lines(self) -> Iterator[Line]:
        for line in self._lines():
            notes, *records = line[1:-1].split(b"\t")
            yield Line(Fate(line[:1]), parse_json(notes), [record + b"\n" for record in records])

    def _lines(self) -> Iterator[bytes]:
        with storage.open_file(self.path, _BUFFER_BYTES) as file:
            yield from file
