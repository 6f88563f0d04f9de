"""A page's posts, entries and next page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from zhengwen.content.selection import Draft
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.parts import Entry


@dataclass(frozen=True, slots=True)
class FoundPost:
    blocks: tuple[int, ...]  # its own text and pictures, in order
    author: str | None
    published: datetime | date | None
    url: str | None
    parent: int | None


@dataclass(frozen=True)
class Records:
    kind: str
    metadata: Metadata  # a thread's is its starter's
    posts: tuple[FoundPost, ...] = ()
    entries: tuple[Entry, ...] = ()
    next_url: str | None = None
    is_thread: bool = False  # the posts are the body, and not comments on it


def settle_records(
    draft: Draft, metadata: Metadata, kind: str, chances: Mapping[str, float], options: Options
) -> Records:
    """Make the body of a thread its posts, and that of an index its entries."""
    return Records(kind, metadata)
