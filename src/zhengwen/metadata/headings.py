"""What a page shows that may be its headline."""

from __future__ import annotations

import re

from zhengwen.metadata import cues
from zhengwen.metadata.cues import box_cues, cue_features, wording
from zhengwen.metadata.landmarks import Landmarks, context_features
from zhengwen.metadata.ranking import Finding, magnitude
from zhengwen.metadata.strings import letters
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box
from zhengwen.page.text import is_unspaced

MAX_LENGTH = 300
MAX_SHOWN = 24
MAX_H1 = 6
MAX_HEADING_LINES = 4
BEFORE_BODY = 14
MIN_ECHO_LENGTH = 6
PLAIN_REACH = 30
PLAIN_LENGTH = 25
DATE_LINE_LENGTH = 80

LINKS_HOME = "links home"
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_IN_HEADING = context.HEADING
_ANCHOR_MARKS = " #¶§🔗"
_OUTER_CUES = cues.LOGO | cues.MASTHEAD | cues.RELATED | cues.SIDEBAR | cues.FOOTER | cues.POST
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+)?")


def shown_titles(marks: Landmarks, stated: list[str]) -> list[Finding[str]]:
    """Each h1, each block that repeats a `stated` title, and what stands out above the body."""
    blocks = marks.blocks
    echoes = "\n".join(dict.fromkeys(stated))
    longest = max(map(len, stated), default=0)
    echo_length = max(longest // 3, MIN_ECHO_LENGTH)  # of a link: menus repeat a word or two
    chosen: dict[int, None] = {}
    h1_count = 0
    is_plain = False
    for block in blocks:
        if block.context & _IN_HEADING and block.text and _heading(block).tag == "h1":
            if block.link_length and _links_home(block.owners[0]):
                if len(chosen) < MAX_SHOWN:
                    chosen[block.index] = None
                continue
            if stated and _is_subheading(block, marks) and block.text not in echoes:
                continue
            h1_count += 1
            if 0 <= marks.start - block.index <= PLAIN_REACH and not block.link_length:
                is_plain |= block.length >= PLAIN_LENGTH and block.text in echoes
            if h1_count <= MAX_H1 or abs(block.index - marks.start) < BEFORE_BODY:
                chosen[block.index] = None
        elif block.length >= (echo_length if block.link_length else MIN_ECHO_LENGTH):
            is_echo = len(block.text) <= longest and block.text in echoes
            if is_echo and len(chosen) < MAX_SHOWN:
                chosen[block.index] = None
    # An h1 above the body that a declared title repeats leaves the other headings no chance.
    for block in blocks[max(marks.start - BEFORE_BODY, 0) : 0 if is_plain else marks.start + 2]:
        if block.text and block.kind == TEXT and _stands_out(block, marks, bool(h1_count)):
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
        for text, extent in _readings(block, box, marks):
            if len(text) <= MAX_LENGTH and (key := letters(text)) and not _is_date(key):
                kind = tag if tag in ("h1", "text") else "heading"
                features = [kind, f"tag {tag}", extent, *place]
                findings.append(Finding(text, key, tag, features, index))
    return findings


def _is_subheading(block: Block, marks: Landmarks) -> bool:
    """Whether a heading stands among the body's paragraphs, below most of them."""
    is_late = marks.start + marks.end < 2 * block.index < 2 * marks.end
    return is_late and _heading(block).parent is marks.blocks[marks.start].box.parent


def _is_date(key: str) -> bool:
    return len(key) >= len("20200506") and key.isdigit()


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
    if (box_cues(block.box) | box_cues(block.owners[0])) & cues.TITLE:
        return True
    if has_h1 or block.length < MIN_ECHO_LENGTH:
        return False
    is_marked = block.context & (context.STRONG | context.CENTERED) or block.owners[0].tag == "font"
    return bool(is_marked) or _is_above_date(block, marks)


def _is_above_date(block: Block, marks: Landmarks) -> bool:
    if wording(block) & cues.MAYBE_DATE and block.text[-1].isdigit():
        return False
    for below in marks.blocks[block.index + 1 : block.index + 3]:
        if len(below.text) <= DATE_LINE_LENGTH and wording(below) & cues.MAYBE_DATE:
            return True
    return False


def _readings(block: Block, box: Box, marks: Landmarks) -> list[tuple[str, str]]:
    """A heading may run over several lines, or hold a kicker or a badge beside the headline."""
    text = block.text.rstrip(_ANCHOR_MARKS) if len(block.pieces) > 1 else block.text
    if box.tag not in _HEADINGS:
        return [(text, "all of it")]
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
        if longest != text:
            is_edge = text.startswith(longest) or text.endswith(longest)
            readings.append((longest, "edge piece" if is_edge else "inner piece"))
    return readings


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
        *cue_features("own", box_cues(box) | box_cues(block.owners[0])),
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
