"""From the messages on a page to its posts: their words, dates, addresses and nesting."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import takewhile
from urllib.parse import urldefrag

from zhengwen.content.records.messages import MOSTLY, Message, Run
from zhengwen.content.records.posters import Byline, name_posters
from zhengwen.content.records.speech import SUBJECT, Speech, is_button
from zhengwen.content.records.stamps import MOMENTS, best_date, in_one_order
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.runs import Record, ancestors, style_of
from zhengwen.page.urls import absolute_url
from zhengwen.vocabulary.records import EDITED, QUOTED, SIGNATURE, TOOLS

# Notes of an edit, the buttons of quotations and listings, and rules drawn with dashes.
_NOTE = re.compile(
    r"\W*(?:(?:本[帖贴]最[后後]由|此[帖贴]由|(?:last |this post has been )?edited\b|zuletzt "
    r"|geändert von|dernière (?:modification|édition)).{,60}\d|[-_=\s]{5,}$"
    r"|(?:(?:click to )?expand|(?:点击)?展[开開](?:全[部文])?|复制代码|複製代碼)\W*$)",
    re.IGNORECASE,
)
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
class _Read:
    run: Run
    message: Message
    top: Box
    family: Record  # what it holds when only its own run parts the page
    blocks: list[Block]
    author: str | None
    published: date | None
    url: str | None


def posts_of(
    speech: Speech, runs: Sequence[Run], opening: Run | None, reader: DateReader
) -> tuple[FoundPost, ...]:
    every = [*runs, opening] if opening else runs
    marks = [message.box for run in every for message in run.messages]
    posts: list[_Read] = []
    for run in every:
        # A chosen answer is often shown a second time, in a style of its own.
        known = {key for post in posts for key in _keys(post)}
        names = {post.author for post in posts}
        read = _read(speech, run, Run(speech, run.messages, marks), reader, names)
        posts += (post for post in read if post.blocks and known.isdisjoint(_keys(post)))
    posts.sort(key=lambda post: post.message.first)
    if len(posts) > 1 and posts[0].run is opening and opening.believed < 0.5:
        first, second = posts[:2]
        if first.author in (None, second.author) and first.published in (None, second.published):
            del posts[0]  # a notice under the thread's own byline
    return tuple(
        FoundPost(tuple(b.index for b in post.blocks), post.author, post.published, post.url, above)
        for post, above in zip(posts, _parents(posts, speech.is_thread), strict=True)
    )


def _keys(post: _Read) -> Iterator[tuple[str | None, str | datetime]]:
    yield post.author, "".join(block.text for block in post.blocks)[:100]
    if isinstance(post.published, datetime):
        yield post.author, post.published


def _read(
    speech: Speech, run: Run, cut: Run, reader: DateReader, known: Container[str | None]
) -> Iterator[_Read]:
    page = speech.page
    said = _said(speech, run.messages)
    bylines, readings, urls = [], [], []
    for (message, record), blocks in zip(cut, said, strict=True):
        (first, _), (_, last) = message.margins(record.first, record.last)
        own = (
            range(blocks[0].index + message.opens_with_name, blocks[-1].index + 1)
            if blocks
            else range(0)
        )
        lines = [b for b in page.blocks[first:last] if b.text and b.index not in own]
        boxes = [
            box
            for box in page.boxes[record.start : record.end]
            if first <= box.first <= last
            and (box.first not in own or box.index <= message.box.index)
        ]
        bylines.append(Byline(lines, boxes, message.first))
        readings.append(best_date(lines, boxes, message.first, reader))
        urls.append(_own_url(page, boxes))
    shared = Counter(urls)
    names, moments = name_posters(bylines, known), in_one_order(readings)
    for at, (message, record) in enumerate(cut):
        margins = message.margins(record.first, record.last)
        is_signed = speech.stamps.over(*margins) or speech.names.over(*margins)
        if is_signed or message.worth > 1 or len(said) == 1:
            url = urls[at] if shared[urls[at]] == 1 else None
            yield _Read(
                run, message, record.top, run.families[at], said[at], names[at], moments[at], url
            )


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
            or (block.context & context.HEADING and SUBJECT.match(block.text))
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


def _parents(posts: Sequence[_Read], is_thread: bool) -> Iterator[int | None]:
    def is_under(post: _Read, above: _Read) -> bool:
        ours, theirs = post.message.box, above.message.box
        if post.run is not above.run:
            is_inside = above.family.holds(ours) and post.top.depth > above.family.top.depth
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
