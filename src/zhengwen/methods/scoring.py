"""What a method says of a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Scoring:
    """A score from 0 to 1 for each block of the page; one half or more means body."""

    scores: Sequence[float]
    kind: str = "article"
    # Rule-based methods choose a region and leave its menus and credits to the selection.
    is_region: bool = True
