"""A task's records so far, in a file that outlives a worker's crash.

Each item has one line: its fate, its notes and its records, parted by tabs.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, cast

from zhengwen.batch import storage
from zhengwen.batch.accelerators import json_line, parse_json

_BUFFER_BYTES = 1 << 20

# Named as in `Counts`, but for the last, which is not counted.
Fate = Literal[
    "done", "empty", "paywalled", "revised", "unchanged", "skipped", "failed", "walled", "handed_on"
]
RESULTS = ("done", "empty", "paywalled", "revised")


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
            file.write(b"%s\t%s\n" % (line.fate.encode(), parts))

    def repair(self) -> int:
        """Drop a line that was cut off, and count the others."""
        sizes = [len(line) for line in self._lines() if line.endswith(b"\n")]
        os.truncate(self.path, sum(sizes))
        return len(sizes)

    def lines(self) -> Iterator[Line]:
        for line in self._lines():
            fate, notes, *rest = line[:-1].split(b"\t")
            yield Line(cast(Fate, fate.decode()), parse_json(notes), [row + b"\n" for row in rest])

    def _lines(self) -> Iterator[bytes]:
        with storage.open_file(self.path, _BUFFER_BYTES) as file:
            yield from file
