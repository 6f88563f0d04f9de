"""A page's posts, entries and next page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from zhengwen.content.records.entries import (
    Card,
    entry_of,
    pinned_cards,
    records_of,
    summary_of,
)
from zhengwen.content.records.kinds import FAIR, NOTICE_LENGTH, as_known_list, as_list, as_thread
from zhengwen.content.records.messages import Run, find_comments
from zhengwen.content.records.posts import Discussion, FoundPost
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


@dataclass(frozen=True)
class Records:
    """What the body did not need is found on first use."""

    page: Page
    options: Options
    kind: str
    metadata: Metadata  # a thread's is its starter's
    shown: Selection | None = None  # the body that comments follow
    discussion: Discussion | None = None
    starter: FoundPost | None = None  # the thread's first post, but for its address
    cards: Sequence[tuple[Card, Record]] = ()

    @property
    def is_thread(self) -> bool:
        """Whether the posts are the body, and not comments on it."""
        return self.discussion is not None

    @property
    def thread(self) -> tuple[FoundPost, ...]:
        return self.posts if self.is_thread else ()

    @cached_property
    def posts(self) -> tuple[FoundPost, ...]:
        if self.discussion and self.starter:
            first, *replies = self.discussion.posts()
            return replace(self.starter, url=first.url), *replies
        if self.shown is None or self.kind == "index":
            return ()
        speech = Speech(self.shown, is_thread=False)
        return Discussion(speech, find_comments(speech, self.shown.kept), None, self.reader).posts()

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry_of(self.page, card, record, self.reader) for card, record in self.cards)

    @cached_property
    def next_url(self) -> str | None:
        url = self.page.url or self.page.base_url or ""
        links = next_links(self.page, url, 1, is_list=bool(self.cards))
        return next((link.url for link in links if link.is_likely or self.cards), None)

    def of_known_list(self) -> Records:
        """With the entries that the page has if it is a list."""
        if self.cards or self.shown is None:
            return self
        cards = [card for found in as_known_list(self.shown, self.kind) for card in found.cards]
        return replace(self, cards=records_of(self.page, cards))

    @property
    def reader(self) -> DateReader:
        return DateReader(self.metadata.language, self.options.fetched_at)


def settle_records(
    draft: Draft,
    metadata: Metadata,
    kind: str,
    chances: Mapping[str, float],
    options: Options,
    shapes_body: bool,
) -> Records:
    """With `shapes_body`, a thread's body becomes its posts, and that of an index its entries."""
    page, shown = draft.page, draft.freeze()
    # Unless its posts are found, a page that hardly reads like a thread is none.
    unfound = "article" if kind == "forum" and chances["forum"] < FAIR else kind
    records = Records(page, options, unfound, metadata, shown)
    cards = pinned_cards(page, options.entries_selector) if options.entries_selector else []
    if cards and _is_beside_prose(shown, kind, pinned := records_of(page, cards)):
        return replace(records, cards=pinned)  # a host's rule for its lists also meets its articles
    thread = None if cards else as_thread(shown, kind, chances)
    if not cards and not (thread and thread.is_sure):
        cards = [card for listing in as_list(shown, chances) for card in listing.cards]
    if cards:
        records = replace(records, kind="index", cards=records_of(page, cards))
        if shapes_body:
            _keep_entries(draft, records.cards)
    elif thread and thread.is_comments:
        if shapes_body:
            _drop_comments(draft, thread.runs[0])
        records = replace(records, kind=kind.replace("forum", "article"), shown=draft.freeze())
    elif thread and (
        posts := Discussion(thread.speech, thread.runs, thread.opening, records.reader)
    ):
        starter = posts.first_post()
        if len(posts) == 1 and not (starter.author or metadata.authors):
            return records  # one text that nobody signs is no thread
        if thread.opening or len(posts) == 1:  # its byline may be the page's own, apart from it
            author = starter.author or next(iter(metadata.authors), None)
            starter = replace(
                starter, author=author, published=starter.published or metadata.published
            )
        metadata = _starters(metadata, starter, options)
        records = replace(
            records, kind="forum", metadata=metadata, discussion=posts, starter=starter
        )
        if shapes_body:
            _keep_posts(draft, posts.blocks())
    return records


def _is_beside_prose(shown: Selection, kind: str, cards: Sequence[tuple[Card, Record]]) -> bool:
    inside = {index for _, record in cards for index in range(record.first, record.last)}
    if len(cards) == 1:  # with no neighbour to end it, its record spans the page
        inside = {block.index for block in blocks_of(shown.page, cards[0][0].label)}
    prose = sum(block.prose for block in shown.kept_blocks() if block.index not in inside)
    listed = sum(shown.page.blocks[index].length for index in inside)
    return kind == "article" and prose > min(listed, NOTICE_LENGTH)


def _keep_entries(draft: Draft, cards: Sequence[tuple[Card, Record]]) -> None:
    for card, record in cards:
        for block in (*blocks_of(draft.page, card.label), summary_of(draft.page, card, record)):
            if block and block.text and not draft.kept[block.index]:
                draft.keep(block.index, "an entry of the list")


def _keep_posts(draft: Draft, said: set[int]) -> None:
    for block in draft.page.lines:
        if block.index in said and not draft.kept[block.index]:
            draft.keep(block.index, "part of a post")
        elif block.index not in said and draft.kept[block.index]:
            draft.drop(block.index, Role.FURNITURE, "no part of a post")


def _drop_comments(draft: Draft, comments: Run) -> None:
    for index in range(comments.messages[0].first, comments.messages[-1].last):
        if draft.kept[index]:
            draft.drop(index, Role.COMMENT, "a reader's comment")


def _starters(metadata: Metadata, post: FoundPost, options: Options) -> Metadata:
    published = metadata.published
    if post.author and not options.author_selector:
        metadata = metadata.replaced("first post", authors=(post.author,))
    # The page's own data may give the same day with its time and zone.
    is_other_day = post.published and not (published and day_of(published) == post.published)
    if is_other_day and not options.date_selector:
        metadata = metadata.replaced("first post", published=post.published)
    return metadata
