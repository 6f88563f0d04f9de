"""Reads the state of versions 1 and 2. `history.sightings` renews their sightings."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from zhengwen.batch import storage
from zhengwen.batch.output.state import State
from zhengwen.batch.sources import kinds
from zhengwen.batch.sources.model import Kind, Piece
from zhengwen.page.urls import is_web

_LOGIN = re.compile(rb'(?<=://)[^\s"/?#]*@')
_FEED_EXTENSIONS = ("xml", "rss", "atom", "rdf", "json")


def scrub(state: State) -> None:
    """Remove the passwords that earlier releases stored along with addresses."""
    storage.remove(state.path("_state/reprints-1.cache"))
    for folder in ("_state/plans", "_state/sightings"):
        for path, _ in list(storage.listing(state.path(folder))):
            if _LOGIN.search(data := storage.read(path) or b""):
                state.write(f"{folder}/{os.path.basename(path)}", [_LOGIN.sub(b"", data)])


def plan_rows(
    rows: Iterator[dict[str, Any]], has_listed: Callable[[str], bool]
) -> Iterator[dict[str, Any]]:
    """An old plan's rows as they would be written today.

    Any old run may have left a gap, so only the entries of a list's first reading are settled.
    """
    gave = defaultdict(list)
    for row in rows:
        if "task" in row:
            pieces = [Piece(*piece) for piece in row["pieces"]]
            for piece in pieces:
                if piece.kind == Kind.URL and piece.home and piece.home == piece.file:
                    gave[piece.home].append(piece.url)
            row["pieces"] = list(map(_with_home, pieces))
        yield row
    for address, urls in gave.items():
        yield {"list": address, "gave": urls, "depth": None if has_listed(address) else 0}


def _with_home(piece: Piece) -> Piece:
    """A link that a feed chose was taken for the user's own word."""
    if piece.kind == Kind.URL and piece.file is not None:
        if is_web(piece.file):
            return piece._replace(home=piece.home or "", via=(piece.file,))
        if kinds.extension(piece.file) in _FEED_EXTENSIONS:
            return piece._replace(home="")
    return piece
