"""A task's records so far, in a local file that outlives a worker's crash."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import Any

from zhengwen.batch.accelerators import json_line
from zhengwen.batch.job import Counts


class Outcome(Enum):
    """The byte that starts a record's line, in the order of `Counts`."""

    DONE = b"d"
    EMPTY = b"e"
    SKIPPED = b"s"
    FAILED = b"f"


class Journal:
    def __init__(self, path: str) -> None:
        self.path = path

    def clear(self) -> None:
        open(self.path, "wb").close()

    def add(self, outcome: Outcome, record: dict[str, Any]) -> None:
        with open(self.path, "ab") as file:
            file.write(outcome.value + json_line(record))

    def repair(self) -> Counts:
        """Drop a line that was cut off, and count the others."""
        size, found = 0, Counter[bytes]()
        for line in self._lines():
            if line.endswith(b"\n"):
                size += len(line)
                found[line[:1]] += 1
        os.truncate(self.path, size)
        return Counts(*(found[outcome.value] for outcome in Outcome))

    def lines(self, *outcomes: Outcome) -> Iterator[bytes]:
        marks = tuple(outcome.value for outcome in outcomes)
        return (line[1:] for line in self._lines() if line.startswith(marks))

    def _lines(self) -> Iterator[bytes]:
        with open(self.path, "rb", buffering=1 << 20) as file:
            yield from file
