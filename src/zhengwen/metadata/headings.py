"""What a page shows that may be its headline."""

from __future__ import annotations

import re

from zhengwen.metadata.landmarks import (
    MAYBE_DATE,
    Landmarks,
    context_features,
    cue_features,
    magnitude,
    wording,
)
from zhengwen.metadata.ranking import Finding
from zhengwen.metadata.strings import letters
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box
from zhengwen.page.text import is_unspaced
from zhengwen.vocabulary import bylines, parts

MAX_LENGTH = 300
MAX_SHOWN = 24
MAX_H1 = 6
MAX_HEADING_LINES = 4
BEFORE_BODY = 14
MIN_ECHO_LENGTH = 6
LONGEST_NAME = 36  # of a site or a section
HEADLINE_LENGTH = 18
HEADLINE_REACH = 80
DATE_LINE_LENGTH = 80

LINKS_HOME = "links home"
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_IN_HEADING = context.HEADING
_CONTINUATIONS = tuple("-–—:：,，")  # what opens with one is half of a headline
_ANCHOR_MARKS = " #¶§🔗"
_OUTER_CUES = (
    bylines.LOGO | bylines.MASTHEAD | parts.RELATED | bylines.SIDEBAR | parts.FOOT | bylines.POST
)
_LABEL = re.compile(
    r"【?(?:文章|帖子|信息)?(?:[标標]\s?[题題]|主[题題]|题目|件名|Subject|Betreff|Sujet|Тема)"
    r" ?[:：】]\s*(?=\S{2})"
)
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+)?")


def h1_above_body(marks: Landmarks) -> Block | None:
    """The nearest one, if it is one plain line that is too long for a section's name."""
    for index in range(min(marks.start + 1, len(marks.blocks) - 1), -1, -1):
        block = marks.blocks[index]
        if block.context & _IN_HEADING and block.text and _heading(block).tag == "h1":
            box = _heading(block)
            is_plain = box.last - box.first == 1 and block.length >= HEADLINE_LENGTH
            is_logo = box.cues & bylines.LOGO or (
                block.link_length and _links_home(block.owners[0])
            )
            is_near = marks.start - index <= HEADLINE_REACH
            is_glued = len(block.pieces) > 1 and _spaced(block) != block.text
            return block if is_plain and is_near and not is_logo and not is_glued else None
    return None


def shown_titles(marks: Landmarks, stated: list[str]) -> list[Finding[str]]:
    """Each h1, each block that repeats a `stated` title, and what stands out above the body."""
    blocks = marks.blocks
    echoes = "\n".join(dict.fromkeys(stated))
    longest = max(map(len, stated), default=0)
    echo_length = max(longest // 3, MIN_ECHO_LENGTH)  # of a link: menus repeat a word or two
    chosen: dict[int, None] = {}
    h1_count = 0
    has_h1 = False
    for block in blocks:
        if block.context & _IN_HEADING and block.text and _heading(block).tag == "h1":
            if block.link_length and _links_home(block.owners[0]):
                if len(chosen) < MAX_SHOWN:
                    chosen[block.index] = None
                continue
            h1_count += 1
            has_h1 |= block.length >= LONGEST_NAME or block.text.isascii()
            if h1_count <= MAX_H1 or abs(block.index - marks.start) < BEFORE_BODY:
                chosen[block.index] = None
        elif block.length >= (echo_length if block.link_length else MIN_ECHO_LENGTH):
            is_echo = len(block.text) <= longest and block.text in echoes
            if is_echo and len(chosen) < MAX_SHOWN:
                chosen[block.index] = None
    for block in blocks[max(marks.start - BEFORE_BODY, 0) : marks.start + 2]:
        if block.text and block.kind == TEXT and _stands_out(block, marks, has_h1):
            chosen[block.index] = None
    findings: list[Finding[str]] = []
    seen: set[str] = set()
    for index in sorted(chosen):
        block = blocks[index]
        box = _heading(block)
        tag = box.tag if box.tag in _HEADINGS else "text"
        place = _place(block, box, marks)
        if tag not in seen:
            place.append(f"first {tag}")
            seen.add(tag)
        if tag == "h1":
            place.append(f"h1 of {min(h1_count, 3)}")
        for text, extent in _readings(block, box, marks, echoes):
            if len(text) <= MAX_LENGTH and (key := letters(text)):
                kind = tag if tag in ("h1", "text") else "heading"
                features = [kind, f"tag {tag}", extent, *place]
                findings.append(Finding(text, key, tag, features, index))
    return findings


def _heading(block: Block) -> Box:
    """The heading that holds the block, or else the block's own box."""
    box = block.box
    if block.context & context.HEADING:
        while box.tag not in _HEADINGS and box.parent is not None:
            box = box.parent
    return box


def _stands_out(block: Block, marks: Landmarks, has_h1: bool) -> bool:
    if len(block.text) > MAX_LENGTH:
        return False
    if block.context & context.HEADING:
        return True
    if block.link_length:
        return False
    if _LABEL.match(block.text) or (block.box.cues | block.owners[0].cues) & bylines.TITLE:
        return True
    if has_h1 or block.length < MIN_ECHO_LENGTH or block.text[-1] == "。":
        return False
    is_marked = block.context & (context.STRONG | context.CENTERED) or block.owners[0].tag == "font"
    return bool(is_marked) or _is_above_date(block, marks)


def _is_above_date(block: Block, marks: Landmarks) -> bool:
    if wording(block) & MAYBE_DATE and block.text[-1].isdigit():
        return False
    for below in marks.blocks[block.index + 1 : block.index + 3]:
        if len(below.text) <= DATE_LINE_LENGTH and wording(below) & MAYBE_DATE:
            return True
    return False


def _readings(block: Block, box: Box, marks: Landmarks, stated: str) -> list[tuple[str, str]]:
    """A heading may run over several lines, or hold a kicker or a badge beside the headline."""
    text = block.text.rstrip(_ANCHOR_MARKS) if len(block.pieces) > 1 else block.text
    if label := _LABEL.match(text):
        return [(text[label.end() :], "all of it")]
    if box.tag not in _HEADINGS:
        return [(text, "all of it")]
    if (bare := _without_kicker(box, marks, stated)) is not None:
        return (
            [(bare, "all of it")]
            if block.text in bare or bare in block.text
            else [(text, "one line")]
        )
    lines = [line for line in marks.blocks[box.first : box.last][:MAX_HEADING_LINES] if line.text]
    if len(lines) > 1:
        readings = [(text, "one line")]
        if block is lines[0]:
            readings.append((_join([line.text for line in lines]), "all lines"))
        return readings
    readings = [(text, "all of it")]
    if len(block.pieces) > 1:
        # A kicker that a style sheet sets on its own line has no space after it.
        if (spaced := _spaced(block)) != block.text:
            readings = [(spaced, "all of it")]
        longest = max(block.pieces, key=len).strip()
        if longest != text and not longest.startswith(_CONTINUATIONS):
            is_edge = text.startswith(longest) or text.endswith(longest)
            readings.append((longest, "edge piece" if is_edge else "inner piece"))
    return readings


def _without_kicker(heading: Box, marks: Landmarks, stated: str) -> str | None:
    """A heading's words, if it opens with an element that is named as a kicker.

    A kicker that the `stated` titles have too is part of the headline.
    """
    for kicker in marks.boxes[heading.index + 1 : min(heading.end, heading.index + 4)]:
        if kicker.cues & bylines.SUBTITLE and kicker.element.text.strip(" \n\t:") not in stated:
            own = ""
            for block in marks.blocks[heading.first : heading.last][:MAX_HEADING_LINES]:
                for piece, owner in zip(block.pieces, block.owners, strict=True):
                    if owner.index < kicker.index and not own and any(map(str.isalpha, piece)):
                        return None  # it follows the headline, as a subtitle does
                    if not kicker.index <= owner.index < kicker.end:
                        own += piece
                own += " " if own else ""
            return own.strip(" :") or None
    return None


def _spaced(block: Block) -> str:
    text = ""
    for piece in block.pieces:
        is_glued = text[-3:].isalpha() and text[-3:].islower() and piece[:3].istitle()
        text += f" {piece}" if is_glued and piece[0].isupper() and " " in piece else piece
    return text


def _join(lines: list[str]) -> str:
    text = lines[0]
    for line in lines[1:]:
        text += line if is_unspaced(text[-1]) and is_unspaced(line[0]) else f" {line}"
    return text


def _place(block: Block, box: Box, marks: Landmarks) -> list[str]:
    near, far, _ = marks.around(block.owners[0])
    features = [
        *cue_features("own", box.cues | block.owners[0].cues),
        *cue_features("far", (near | far) & _OUTER_CUES),
        *context_features(block.context),
    ]
    if marks.has_body:
        features.append(f"from start {magnitude(block.index - marks.start)}")
        features.append("kept" if marks.kept[block.index] else "not kept")
    if _is_above_date(block, marks):
        features.append("above date")
    if block.context & context.LINK and _links_home(block.owners[0]):
        features.append(LINKS_HOME)
    return features


def _links_home(box: Box) -> bool:
    link = box.element.closest("a[href]")
    return link is not None and bool(_HOME.fullmatch(link.attr("href") or "#"))
