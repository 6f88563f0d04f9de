"""A page's posts, entries and next page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from zhengwen.content.records.entries import (
    Card,
    entry_of,
    find_listings,
    pinned_cards,
    records_of,
    summary_of,
)
from zhengwen.content.records.messages import MOSTLY, find_comments, find_thread
from zhengwen.content.records.posts import FoundPost, posts_of
from zhengwen.content.records.speech import Speech
from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft, Selection
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.pagers import next_links
from zhengwen.page.runs import Record, blocks_of
from zhengwen.parts import Entry

__all__ = ["FoundPost", "Records", "settle_records"]

FAINT_CHANCE, FAIR_CHANCE = 0.02, 0.25  # that a page is a forum's
NOTICE_LENGTH = 300  # more prose above the first post is an article


@dataclass(frozen=True)
class Records:
    """What the body did not need is found on first use."""

    page: Page
    options: Options
    kind: str
    metadata: Metadata  # a thread's is its starter's
    shown: Selection | None = None  # the body that comments follow
    thread: tuple[FoundPost, ...] = ()
    cards: Sequence[tuple[Card, Record]] = ()

    @property
    def is_thread(self) -> bool:
        """Whether the posts are the body, and not comments on it."""
        return bool(self.thread)

    @cached_property
    def posts(self) -> tuple[FoundPost, ...]:
        if self.thread or self.shown is None or self.kind == "index":
            return self.thread
        speech = Speech(self.shown, trust=0.0)
        return posts_of(speech, find_comments(speech, self.shown.kept), None, self.reader)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry_of(self.page, card, record, self.reader) for card, record in self.cards)

    @cached_property
    def next_url(self) -> str | None:
        links = next_links(self.page, self.page.url or self.page.base_url or "", 1)
        return next((link.url for link in links if link.is_likely), None)

    @property
    def reader(self) -> DateReader:
        return DateReader(self.metadata.language, self.options.fetched_at)


def settle_records(
    draft: Draft, metadata: Metadata, kind: str, chances: Mapping[str, float], options: Options
) -> Records:
    """Make the body of a thread its posts, and that of an index its entries."""
    records = Records(draft.page, options, kind, metadata, draft.freeze())
    page, is_pinned = draft.page, options.body_selector is not None
    if options.entries_selector and (cards := pinned_cards(page, options.entries_selector)):
        kind = "index"
    else:
        posts, is_sure = _thread(records, draft, chances["forum"])
        cards = [] if is_sure else _listed(draft, kind, chances["index"] + chances["forum"])
        if posts and not cards:
            if not is_pinned:
                _keep_posts(draft, posts)
            metadata = _starters(metadata, posts[0], options)
            return replace(records, kind="forum", metadata=metadata, thread=posts)
    if not cards:
        return records
    records = replace(records, kind="index", cards=records_of(page, cards))
    if not is_pinned:
        _keep_entries(draft, records.cards)
    return records


def _listed(draft: Draft, kind: str, chance: float) -> list[Card]:
    """A page that the model takes for no index is one if its body is a list, or next to nothing."""
    prose = sum(block.prose for block in draft.kept_blocks())
    if kind != "index" and prose > NOTICE_LENGTH and chance < FAIR_CHANCE:
        return []
    listings = find_listings(draft.freeze())
    if not listings:
        return []
    main = listings[0]
    if kind != "index":
        start = min(listing.records[0].first for listing in listings)
        end = max(listing.records[-1].last for listing in listings)
        scores = draft.scoring.scores
        rest = sum(
            block.prose
            for block in draft.kept_blocks()
            if block.index < start or (block.index >= end and scores[block.index] > 0.7)
        )
        is_list = len(main.cards) >= 5 and not main.is_apart and main.length > 0.6
        is_shown = main.believed > 0.3 or (main.dated > MOSTLY and not rest)
        if not (is_list and is_shown and rest < NOTICE_LENGTH):
            return []
    return [card for listing in listings for card in listing.cards]


def _keep_entries(draft: Draft, cards: Sequence[tuple[Card, Record]]) -> None:
    for card, record in cards:
        for block in (*blocks_of(draft.page, card.label), summary_of(draft.page, card, record)):
            if block and block.text and not draft.kept[block.index]:
                draft.keep(block.index, "an entry of the list")


def _thread(records: Records, draft: Draft, chance: float) -> tuple[tuple[FoundPost, ...], bool]:
    """The model knows a forum by its words. One that it doubts must show it by its shape."""
    if chance < FAINT_CHANCE and records.kind != "forum":
        return (), False
    speech = Speech(draft.freeze(), trust=0.5)
    runs, opening = find_thread(speech)
    if chance < (FAIR_CHANCE if records.kind == "forum" else 1 - FAIR_CHANCE):
        if opening or not runs or min(runs[0].stamped, runs[0].named) < MOSTLY:
            return (), False
        start = runs[0].records[0].first
        if sum(block.prose for block in draft.kept_blocks() if block.index < start) > NOTICE_LENGTH:
            return (), False
    is_sure = any(
        run.stamped + run.named > 1 and run.titled < MOSTLY for run in (*runs[:1], opening) if run
    )
    return posts_of(speech, runs, opening, records.reader), is_sure


def _keep_posts(draft: Draft, posts: tuple[FoundPost, ...]) -> None:
    said = {index for post in posts for index in post.blocks}
    for block in draft.page.lines:
        if block.index in said and not draft.kept[block.index]:
            draft.keep(block.index, "part of a post")
        elif block.index not in said and draft.kept[block.index]:
            draft.drop(block.index, Role.FURNITURE, "no part of a post")


def _starters(metadata: Metadata, post: FoundPost, options: Options) -> Metadata:
    origins = dict(metadata.provenance)
    authors, published = metadata.authors, metadata.published
    if post.author and not options.author_selector:
        authors, origins["authors"] = (post.author,), "first post"
    # The page's own data may give the same day with its time and zone.
    is_other_day = post.published and not (published and day_of(published) == post.published)
    if is_other_day and not options.date_selector:
        published, origins["published"] = post.published, "first post"
    return replace(metadata, authors=authors, published=published, provenance=origins)
