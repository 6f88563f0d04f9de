"""The inputs that earlier runs could not read, such as a list whose server was down."""

from __future__ import annotations

from collections import defaultdict
from typing import TypeAlias

from zhengwen.batch.job import Spot, Task
from zhengwen.batch.sources.model import Kind, Piece

_Place: TypeAlias = tuple[int, Spot]  # a task, and its item


class UnreadInputs:
    def __init__(self) -> None:
        self._problems: dict[_Place, Piece] = {}
        self._by_address: dict[str | None, list[_Place]] = defaultdict(list)
        self._by_list: dict[str | None, list[_Place]] = defaultdict(list)

    def note(self, task: Task) -> None:
        for part, piece in enumerate(task.pieces):
            # A bad line of a list is no input, and is reported only once.
            if piece.kind == Kind.PROBLEM and (piece.url or not piece.start):
                place = task.number, (part, piece.start)
                self._problems[place] = piece
                self._by_address[piece.url or piece.file].append(place)
                if piece.url:
                    self._by_list[piece.file].append(place)

    def forget(self, task: int, spot: Spot) -> Piece | None:
        return self._problems.pop((task, spot), None)

    def at(self, address: str) -> list[_Place]:
        return [place for place in self._by_address.pop(address, ()) if place in self._problems]

    def behind(self, first_page: str) -> list[_Place]:
        return [place for place in self._by_list.pop(first_page, ()) if place in self._problems]
