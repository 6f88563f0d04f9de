"""From the texts that were chosen as posts to their posters, dates, addresses and nesting."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from urllib.parse import urldefrag

from zhengwen.content.records.dates import find_dates, in_one_order, read_date
from zhengwen.content.records.margins import margins_of, meeting
from zhengwen.content.records.posters import find_posters
from zhengwen.content.selection import Selection
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.ranking import Ranking, best_of
from zhengwen.methods.learned.records.candidates import BOX, Candidate
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.urls import absolute_url
from zhengwen.vocabulary.records import TOOLS

_FLOOR = re.compile(r"#\d*|\d+ ?[#楼樓F]|沙发|板凳|地板|permalink|link", re.IGNORECASE)
_NUMBER = re.compile(r"\d{2}")


@dataclass(frozen=True, slots=True)
class FoundPost:
    blocks: tuple[int, ...]  # its own text and pictures, in order
    author: str | None
    published: datetime | date | None
    url: str | None
    parent: int | None


def posts_of(
    shown: Selection, texts: Sequence[Candidate], ranking: Ranking, reader: DateReader
) -> tuple[FoundPost, ...]:
    page = shown.page
    names, dates, lines = signatures(page, texts, ranking, reader)
    frames = [_frame(page, texts, number, line) for number, line in enumerate(lines)]
    urls = [_own_url(page, *three) for three in zip(frames, texts, lines, strict=True)]
    shared = Counter(urls)
    return tuple(
        FoundPost(_blocks(shown, text), name, day, url if shared[url] == 1 else None, parent)
        for text, name, day, url, parent in zip(
            texts, names, dates, urls, _parents(page, texts), strict=True
        )
    )


def signatures(
    page: Page, texts: Sequence[Candidate], ranking: Ranking, reader: DateReader
) -> tuple[list[str | None], list[date | None], list[Block | None]]:
    """Each post's author, its date, and the line that shows the date."""
    margins = margins_of(page, texts)
    names = [best_of(found, ranking, "poster") for found in find_posters(margins)]
    lines = [best_of(found, ranking, "posted") for found in find_dates(page, margins)]
    return names, in_one_order([read_date(page, line, reader) for line in lines]), lines


def _blocks(shown: Selection, text: Candidate) -> tuple[int, ...]:
    """Where the body has the post, it also tells the poster's words from what the forum adds."""
    page, box = shown.page, text.box
    lines = page.lines[text.first : text.last]
    first, last = lines[0].index, lines[-1].index + 1
    if text.form == BOX and box.is_block:
        first, last = box.first, box.last
    while last < box.last and not page.blocks[last].text:  # pictures under its last paragraph
        last += 1
    blocks = page.blocks[first:last]
    if any(shown.kept[block.index] for block in lines):
        return tuple(block.index for block in blocks if shown.kept[block.index] or not block.text)
    unseen = (context.HIDDEN | context.CONTROL) & ~box.context
    return tuple(block.index for block in blocks if not block.context & unseen)


def _frame(page: Page, texts: Sequence[Candidate], number: int, dateline: Block | None) -> Box:
    """The widest box that opens with this post, or that which holds a lone post and its date."""
    text = texts[number]
    box = text.box
    if len(texts) == 1:
        return (meeting(box, dateline) if dateline else box).up()
    start = texts[number - 1].last if number else 0
    end = texts[-1].last if not number else len(page.lines) + 1
    while box.parent and box.parent.first_line >= start and box.parent.last_line < end:
        box = box.parent
    return box


def _own_url(page: Page, frame: Box, text: Candidate, dateline: Block | None) -> str | None:
    """A link that is the post's date or floor, or names an anchor in it; else that anchor."""
    end = page.lines[min(text.last + 3, len(page.lines) - 1)].box.end
    boxes = page.boxes[frame.index : min(frame.end, end)] if frame.first_line <= text.first else []
    boxes = [box for box in boxes if box.names or box.tag == "a"]
    names = [box.element.attr("id") or box.element.attr("name") or "" for box in boxes]
    anchors = [name for name in names if _NUMBER.search(name)]
    for box in boxes:
        href = box.element.attr("href") or "" if box.tag == "a" else ""
        if _NUMBER.search(href) and (url := absolute_url(href, page.base_url)):
            is_date = dateline is not None and box.first_line == dateline.line
            is_anchor = urldefrag(url).fragment in anchors and not box.cues & TOOLS
            if is_date or is_anchor or _FLOOR.fullmatch(box.element.text.strip()):
                return url
    return absolute_url(f"#{anchors[0]}", page.url or page.base_url) if anchors else None


def _parents(page: Page, texts: Sequence[Candidate]) -> Iterator[int | None]:
    """A reply lies deeper than what it answers, in a box that opens with that post."""

    def is_under(text: Candidate, number: int) -> bool:
        above = texts[number]
        around = meeting(above.box, page.lines[text.first])
        if text.box.depth <= above.box.depth:
            return False
        if number:
            return around.first_line >= texts[number - 1].last
        # All replies may stand in a list below the opening post, and answer no one by that.
        return around.last_line < texts[-1].last or (
            text.box.look == above.box.look != 0 and (text.box.depth > above.box.depth + 1)
        )

    open_posts: list[int] = []
    for number, text in enumerate(texts):
        while open_posts and not is_under(text, open_posts[-1]):
            open_posts.pop()
        yield open_posts[-1] if open_posts else None
        open_posts.append(number)
