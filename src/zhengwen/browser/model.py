"""What the browser is asked for, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zhengwen.network.trust import Trust

# In a measured snapshot, this attribute holds an element's index in `Snapshot.elements`.
STAMP = "data-zw"


@dataclass(frozen=True, slots=True)
class Rendered:
    """A page after its scripts ran. `url` is where it ended up, or the one that was given."""

    html: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Visit:
    url: str | None
    markup: str | None = None  # None loads the URL
    trust: Trust | None = None  # None leaves the page without a network
    folder: Path | None = None
    wait_for: str | None = None
    measure: bool = False
    remove: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Snapshot:
    rendered: Rendered
    # For each element: its own measure, then one for each run of text directly inside it.
    # A measure is left, top, right, bottom and font size in pixels; None if it is not seen.
    elements: Sequence[Sequence[Sequence[float] | None]] = ()
