"""Finds the lines that head the sections of a Chinese article, which seldom has heading tags."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from zhengwen.content.media.model import Media
from zhengwen.content.selection import Selection
from zhengwen.page.context import HEADING, STRONG
from zhengwen.page.model import TEXT, Block, Box
from zhengwen.vocabulary.parts import BYLINE, CAPTION, CREDIT, SHARE, SIGN_UP

MAX_NUMBERED_LENGTH = 45  # characters, as are the next two
MAX_BOLD_LENGTH = 32
MIN_SECTION_LENGTH = 30
MAX_BOLD_RUN = 2  # lines: a kicker and its heading

_HAN = re.compile("[\u4e00-\u9fff]")
_NUMERAL = "[一二三四五六七八九十百零〇]{1,5}"
# The ways to number a section, outermost first. A bold line with no number has the rank `_BOLD`.
_NUMBERING = re.compile(
    rf"(第(?:{_NUMERAL}|\d+)(?:部分|[章篇编編])(?![\u4e00-\u9fff]*[，。]))"
    rf"|(第(?:{_NUMERAL}|\d+)[节節](?![\u4e00-\u9fff]))"
    rf"|({_NUMERAL} ?[、．.](?!{_NUMERAL}[\u4e00-\u9fff]{{0,2}}[、，]))|(?!)()"
    rf"|([（(] ?{_NUMERAL} ?[）)])|(\d\d? ?[、．.](?!\d))|(\d\d?\.\d\d? )|([（(]\d\d?[）)])"
)
_TAGGED, _BOLD, _LAST_IN_WORDS = 0, 4, 5
_WEIGHT = re.compile(r"font-weight ?: ?(?:(bold|[6-9]00)|normal|[1-4]00)", re.IGNORECASE)
_SPEAKER = re.compile(r"[^：:]{1,8}(?=[：:])")
_NOTICE = BYLINE | CAPTION | CREDIT | SHARE | SIGN_UP


class _Line(NamedTuple):
    block: Block
    rank: int
    is_bold: bool


def implied_headings(selection: Selection, pictures: Collection[Media]) -> dict[int, int]:
    """The level of each block that is a heading by its looks alone."""
    captions = {block.index for media in pictures for block in media.captions}
    blocks = [block for block in selection.kept_blocks() if block.index not in captions]
    lines = {b.index: line for b in blocks if b.wide and (line := _as_line(b))}
    if not lines:
        return {}
    heading = _with_sections(blocks, lines)
    strays = _strays(blocks, lines, {media.block.index + 1 for media in pictures})
    heading = [line for line in heading if line.block.index not in strays]
    # Numbers count only as a series, most of which heads sections. Else they make a list.
    numbered = Counter(_rank(block) for block in blocks if not block.context & HEADING)
    found = Counter(line.rank for line in heading)
    speakers = Counter(_speaker(line) for line in heading)
    ranks = {
        line.block.index: line.rank
        for line in heading
        if (line.is_bold or (found[line.rank] > 1 and 2 * found[line.rank] >= numbered[line.rank]))
        and not (_speaker(line) and speakers[_speaker(line)] > 1)
    }
    return _levels(blocks, ranks)


def stated_boldness(style: str) -> bool | None:
    """Whether an inline style makes text bold; None if it leaves that as it is."""
    weight = _WEIGHT.search(style)
    return bool(weight[1]) if weight else None


def _as_line(block: Block) -> _Line | None:
    text = block.text
    if len(text) > MAX_NUMBERED_LENGTH or not _HAN.search(text):
        return None
    if block.kind != TEXT or block.context & HEADING or block.link_length * 2 > block.length:
        return None
    if text[-1] in "，,；;、" or "。" in text[:-1]:
        return None
    rank = _rank(block)
    pieces = zip(block.pieces, block.owners, strict=True)
    is_bold = all(_is_bold(owner) for piece, owner in pieces if piece)
    if rank == _BOLD:
        is_title = (
            len(text) <= MAX_BOLD_LENGTH and text[-1] not in "。：:…" and text[0] not in "（(▲△↑"
        )
        is_title = is_title and is_bold and not (block.cues & _NOTICE and _is_labelled(text))
    else:
        is_title = is_bold or (rank <= _LAST_IN_WORDS and not (text[-1] == "。" and "，" in text))
    return _Line(block, rank, is_bold) if is_title else None


def _is_labelled(text: str) -> bool:
    return any(sign in text for sign in "：:|｜/丨 ")


def _rank(block: Block) -> int:
    number = _NUMBERING.match(block.text)
    return (number and number.lastindex) or _BOLD


def _speaker(line: _Line) -> str:
    label = _SPEAKER.match(line.block.text)
    return label[0] if label else ""


def _is_bold(box: Box) -> bool:
    while True:
        stated = stated_boldness(box.element.attr("style") or "")
        if stated is not None:
            return stated
        if box.tag in ("b", "strong") or box.last - box.first > 1 or box.parent is None:
            return bool(box.context & STRONG)
        box = box.parent


def _with_sections(blocks: list[Block], lines: dict[int, _Line]) -> list[_Line]:
    """The lines below which there is text, before any other line of their rank or a higher one."""
    found = []
    below = 0  # the length of the text that follows
    rank_below = _TAGGED
    for block in reversed(blocks):
        line = lines.get(block.index)
        if line is not None and (below or rank_below > line.rank):
            is_heading = line.rank != _BOLD or below >= MIN_SECTION_LENGTH or not below
            if is_heading:
                found.append(line)
            below, rank_below = 0, line.rank if is_heading else _TAGGED
        elif line is not None or block.context & HEADING:
            below, rank_below = 0, _TAGGED
        else:
            below += len(block.text)
    return found


def _strays(blocks: list[Block], lines: dict[int, _Line], below_pictures: set[int]) -> set[int]:
    """Bold lines with no number that are a title block, a byline, a passage or captions."""
    bold = {index for index, line in lines.items() if line.rank == _BOLD}
    strays = set(bold) if bold <= below_pictures else set()
    for is_bold, group in groupby(blocks, lambda block: block.index in bold):
        run = list(group)
        opens_body = run[0] is blocks[0] and (len(run) > 1 or run[0].cues & _NOTICE)
        if is_bold and (opens_body or len(run) > MAX_BOLD_RUN):
            strays.update(block.index for block in run)
    return strays


def _levels(blocks: list[Block], ranks: dict[int, int]) -> dict[int, int]:
    """Each line goes one level under the heading of a higher rank that is open above it."""
    levels = {}
    above: list[tuple[int, int]] = []  # ranks and levels
    for block in blocks:
        if rank := ranks.get(block.index):
            while above and above[-1][0] > rank:
                above.pop()
            if not above or above[-1][0] < rank:
                above.append((rank, min(above[-1][1] + 1, 6) if above else 2))
            levels[block.index] = above[-1][1]
        elif block.context & HEADING and block.box.tag[1:].isdigit():
            rank = _rank(block)
            above = [(_TAGGED if rank == _BOLD else rank, max(int(block.box.tag[1:]), 2))]
    return levels
