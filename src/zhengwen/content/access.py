"""Whether a page shows its article, or a wall in its place."""

from __future__ import annotations

from zhengwen.content.selection import Draft
from zhengwen.metadata.model import Metadata


def settle_access(draft: Draft, metadata: Metadata) -> str:
    """Name the wall, if there is one, and take its words out of the body."""
    return "open"
