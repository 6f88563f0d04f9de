"""The parts of an article that callers see."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Image:
    """A picture in the body. `alt` and `caption` are empty when the page gives none."""

    url: str
    alt: str = ""
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that the page offers with its article."""

    url: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """A post of a thread, or a reader's comment. `parent` is the index of the post above it."""

    author: str | None
    published: datetime | date | None
    text: str
    html: str
    markdown: str
    url: str | None
    parent: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """An item of a list page."""

    url: str
    title: str
    published: datetime | date | None = None
    summary: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Chunk:
    """A passage of the body, with the path of headings that leads to it."""

    text: str
    markdown: str
    headings: tuple[str, ...]
