"""A page's posts, entries and next page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from zhengwen.content.records.entries import entry_of, find_cards
from zhengwen.content.selection import Draft
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.pagers import next_links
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
    """What the body did not need is found on first use."""

    page: Page
    options: Options
    kind: str
    metadata: Metadata  # a thread's is its starter's
    posts: tuple[FoundPost, ...] = ()
    is_thread: bool = False  # the posts are the body, and not comments on it

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        if self.kind != "index" and not self.options.entries_selector:
            return ()
        reader = DateReader(self.metadata.language, self.options.fetched_at)
        cards = find_cards(self.page, self.options.entries_selector)
        return tuple(entry_of(self.page, card, reader) for card in cards)

    @cached_property
    def next_url(self) -> str | None:
        links = next_links(self.page, self.page.url or self.page.base_url or "", 1)
        return next((link.url for link in links if link.is_likely), None)


def settle_records(
    draft: Draft, metadata: Metadata, kind: str, chances: Mapping[str, float], options: Options
) -> Records:
    """Make the body of a thread its posts, and that of an index its entries."""
    return Records(draft.page, options, kind, metadata)
