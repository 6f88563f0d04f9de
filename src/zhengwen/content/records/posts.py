"""From the messages on a page to its posts: their words, dates, addresses and nesting."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import takewhile
from urllib.parse import urldefrag

from zhengwen.content.records.messages import MOSTLY, Message, Run
from zhengwen.content.records.posters import Byline, name_posters
from zhengwen.content.records.speech import Speech, is_button
from zhengwen.content.records.stamps import MOMENTS, best_date, in_one_order
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.runs import Record, ancestors, style_of
from zhengwen.page.urls import absolute_url
from zhengwen.vocabulary.records import EDITED, QUOTED, SIGNATURE, TOOLS

SAMPLE = 5  # posts that show where a run keeps its names, and how it writes dates
# Notes of an edit, the buttons of quotations and listings, and rules drawn with dashes.
_NOTE = re.compile(
    r"\W*(?:(?:本[帖贴]最[后後]由|此[帖贴]由|(?:last |this post has been )?edited\b|zuletzt "
    r"|geändert von|dernière (?:modification|édition)).{,60}\d|[-_=\s]{5,}$"
    r"|(?:(?:click to )?expand|(?:点击)?展[开開](?:全[部文])?|复制代码|複製代碼)\W*$)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"(?:re|aw|antw|回[复覆]|答复) ?[:：]", re.IGNORECASE)
_FLOOR = re.compile(r"#\d*|\d+ ?[#楼樓F]|沙发|板凳|地板|permalink|link", re.IGNORECASE)
_NUMBER = re.compile(r"\d{2}")


@dataclass(frozen=True, slots=True)
class FoundPost:
    blocks: tuple[int, ...]  # its own text and pictures, in order
    author: str | None
    published: datetime | date | None
    url: str | None
    parent: int | None


@dataclass(slots=True)
class _Said:
    run: Run
    message: Message
    record: Record
    family: Record  # what it holds when only its own run parts the page
    blocks: list[Block]


class Discussion:
    """A body needs only the words and the first post. The rest is read on request."""

    def __init__(
        self, speech: Speech, runs: Sequence[Run], opening: Run | None, reader: DateReader
    ) -> None:
        self._speech, self._reader = speech, reader
        self._runs = [*runs, opening] if opening else runs
        self._said = sorted(self._gather(), key=lambda said: said.message.first)
        if len(self._said) > 1 and self._said[0].run is opening and opening.believed < 0.5:
            first, second = self._read(self._said[:SAMPLE])[:2]
            if {first.author, first.published} <= {None, second.author, second.published}:
                del self._said[0]  # a notice under the thread's own byline

    def __len__(self) -> int:
        return len(self._said)

    def blocks(self) -> set[int]:
        return {block.index for said in self._said for block in said.blocks}

    def first_post(self) -> FoundPost:
        return self._read(self._said[:SAMPLE])[0]

    def posts(self) -> tuple[FoundPost, ...]:
        urls = [_own_url(self._speech.page, self._byline(said).boxes) for said in self._said]
        shared, parents = Counter(urls), _parents(self._said, self._speech.is_thread)
        return tuple(
            replace(post, url=url if shared[url] == 1 else None, parent=parent)
            for post, url, parent in zip(self._read(self._said), urls, parents, strict=True)
        )

    def _gather(self) -> Iterator[_Said]:
        speech = self._speech
        marks = [message.box for run in self._runs for message in run.messages]
        known: set[str] = set()  # a chosen answer is often shown again, in a style of its own
        for run in self._runs:
            cut = Run(speech, run.messages, marks) if len(self._runs) > 1 else run
            own = _said(speech, run.messages)
            texts = ["".join(block.text for block in blocks)[:100] for blocks in own]
            for at, (message, record) in enumerate(cut):
                if own[at] and texts[at] not in known:
                    yield _Said(run, message, record, run.families[at], own[at])
            known.update(text for text in texts if len(text) >= 30)

    def _read(self, posts: Sequence[_Said]) -> list[FoundPost]:
        found: dict[int, FoundPost] = {}
        for run in self._runs:
            own = [said for said in posts if said.run is run]
            bylines = [self._byline(said) for said in own]
            names = name_posters(bylines, {post.author for post in found.values()})
            dates = in_one_order(
                [best_date(b.lines, b.boxes, b.place, self._reader) for b in bylines]
            )
            for said, name, moment in zip(own, names, dates, strict=True):
                blocks = tuple(block.index for block in said.blocks)
                found[said.message.first] = FoundPost(blocks, name, moment, None, None)
        return [found[said.message.first] for said in posts]

    def _byline(self, said: _Said) -> Byline:
        page, message, record = self._speech.page, said.message, said.record
        (first, _), (_, last) = message.margins(record.first, record.last)
        own = range(said.blocks[0].index + message.opens_with_name, said.blocks[-1].index + 1)
        lines = [
            block
            for block in page.blocks[first:last]
            if block.text and block.index not in own
            if block.index != self._speech.headline and not block.context & context.NAV
        ]
        near = (box for box in page.boxes[record.start : record.end] if first <= box.first <= last)
        boxes = [box for box in near if box.first not in own or box.index <= message.box.index]
        return Byline(lines, boxes, message.first)


def _said(speech: Speech, messages: Sequence[Message]) -> list[list[Block]]:
    """The blocks of each message, without what the forum adds to them."""
    own = [list(_unmarked(speech, message)) for message in messages]
    # A named part that most messages have, and that is no speech or never varies, is the forum's.
    parts: dict[str, list[tuple[int, Block]]] = defaultdict(list)
    for number, blocks in enumerate(own):
        for block, part in blocks:
            if part and block.text:
                parts[part].append((number, block))
    fixtures = {
        part
        for part, found in parts.items()
        if len({number for number, _ in found}) >= max(MOSTLY * len(messages), 2)
        and sum(speech.weights.each[block.index] < 0 for _, block in found) > 0.8 * len(found)
    }
    return [[block for block, part in blocks if part not in fixtures] for blocks in own]


def _unmarked(speech: Speech, message: Message) -> Iterator[tuple[Block, str]]:
    """The blocks that nothing marks as a signature or a button, and the part that each lies in."""
    for block in speech.page.blocks[message.first : message.last]:
        inner = block.inner if block.text else block.owners[0]
        inside = list(takewhile(lambda box: box.index > message.box.index, ancestors(inner)))
        cues = 0
        for box in inside:
            cues |= box.cues
        is_speech = speech.weights.each[block.index] > 0
        if (
            block.context & ~message.box.context & context.HIDDEN
            or is_button(block)
            or block.index == speech.headline
            or cues & SIGNATURE
            or (cues & (TOOLS | EDITED) and not is_speech)
            or (block.length < 160 and _NOTE.match(block.text))
            or (block.context & context.HEADING and _SUBJECT.match(block.text))
        ):
            continue
        named = [box for box in inside if box.classes and box.is_block]
        yield block, style_of(named[0]) if named and not cues & QUOTED else ""


def _own_url(page: Page, boxes: Sequence[Box]) -> str | None:
    """A link that names an anchor in the record, or is its date or floor; else that anchor."""
    names = (box.element.attr("id") or box.element.attr("name") or "" for box in boxes)
    anchors = [name for name in names if _NUMBER.search(name)]
    found: list[tuple[int, str]] = []
    for box in boxes:
        href = box.element.attr("href") or "" if box.tag == "a" else ""
        if _NUMBER.search(href) and box.length < 80 and (url := absolute_url(href, page.base_url)):
            text = "".join(box.element.stripped_strings)
            inner = page.boxes[box.index : box.end]
            is_date = any(b.tag == "time" for b in inner) or MOMENTS.search(text) is not None
            is_floor = _FLOOR.fullmatch(text) is not None
            is_anchor = urldefrag(url).fragment in anchors and not box.cues & TOOLS
            if is_floor or is_anchor or is_date:
                found.append((2 * is_floor + is_date + is_anchor - ("reply" in href), url))
    if found:
        return max(found, key=lambda pair: pair[0])[1]
    return absolute_url(f"#{anchors[0]}", page.url or page.base_url) if anchors else None


def _parents(posts: Sequence[_Said], is_thread: bool) -> Iterator[int | None]:
    def is_under(post: _Said, above: _Said) -> bool:
        ours, theirs = post.message.box, above.message.box
        if post.run is not above.run:
            is_inside = above.family.holds(ours) and post.record.top.depth > above.family.top.depth
            holds_all = (
                is_thread and above is posts[0] and above.family.holds(posts[-1].message.box)
            )
            return is_inside and not holds_all
        # Replies stand in a list of their own below the opening post, and answer no one by that.
        is_opening = is_thread and above is posts[0] and depths[theirs.depth] == 1
        return ours.depth > theirs.depth and not is_opening

    depths = Counter(post.message.box.depth for post in posts)
    open_posts: list[int] = []
    for number, post in enumerate(posts):
        while open_posts and not is_under(post, posts[open_posts[-1]]):
            open_posts.pop()
        yield open_posts[-1] if open_posts else None
        open_posts.append(number)
