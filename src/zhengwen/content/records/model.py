"""A page's posts, entries and next page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from zhengwen.content.records.entries import entry_of, find_cards
from zhengwen.content.records.messages import Speech, discussion
from zhengwen.content.records.posts import FoundPost, posts_of
from zhengwen.content.selection import Draft
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.pagers import next_links
from zhengwen.parts import Entry


@dataclass(frozen=True)
class Records:
    """What the body did not need is found on first use."""

    page: Page
    options: Options
    kind: str
    metadata: Metadata  # a thread's is its starter's
    draft: Draft | None = None
    thread: tuple[FoundPost, ...] = ()

    @property
    def is_thread(self) -> bool:
        """Whether the posts are the body, and not comments on it."""
        return bool(self.thread)

    @cached_property
    def posts(self) -> tuple[FoundPost, ...]:
        if self.thread or self.draft is None or self.kind == "index":
            return self.thread
        return _posts(self.draft, self.metadata, self.options, False)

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
    posts = _posts(draft, metadata, options, True) if kind == "forum" else ()
    if posts:
        said = {index for post in posts for index in post.blocks}
        for block in draft.page.lines if options.body_selector is None else ():
            draft.kept[block.index] = block.index in said
        if posts[0].author and not options.author_selector:
            metadata = replace(metadata, authors=(posts[0].author,))
        if posts[0].published and not options.date_selector:
            metadata = replace(metadata, published=posts[0].published)
    return Records(draft.page, options, kind, metadata, draft, posts)


def _posts(
    draft: Draft, metadata: Metadata, options: Options, is_thread: bool
) -> tuple[FoundPost, ...]:
    speech = Speech(draft.page, draft.scoring.scores, 0.5 if is_thread else 0.0)
    runs = discussion(draft, speech, is_thread)
    return tuple(posts_of(speech, runs, DateReader(metadata.language, options.fetched_at)))
