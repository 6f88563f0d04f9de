"""For each line: how much it reads like a person's words, and whether it signs some."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from zhengwen.content.records.posters import is_name_line, opens_with_name
from zhengwen.content.records.stamps import is_stamp
from zhengwen.content.selection import Selection
from zhengwen.page import context
from zhengwen.page.model import CODE, Block, Page
from zhengwen.page.runs import Span
from zhengwen.vocabulary import parts
from zhengwen.vocabulary.records import MESSAGE, POSTER, QUOTED, REPLY, SIGNATURE, STANDING, TOOLS

EVEN_CHANCE = 0.35
SURELY_BODY = 0.85
PART_LINES = 12  # a larger box is no part of a post, whatever its name
FORM_LINES = 25  # a larger form is the frame of the page
SHORT_LINE = 50
_BUTTONS = re.compile(
    r"(?:reply|quote|report|edit|like|share|permalink|top|antworten|zitieren|melden|répondre"
    r"|responder|ответить|回[复覆]|引用|[举舉][报報]|[点點]?[赞讚]|分享|收藏|[\W\d])++",
    re.IGNORECASE,
)


class Tally:
    """A number for each block, summed over any span at once."""

    def __init__(self, values: Sequence[float]) -> None:
        self.each = values
        self._sums = [0.0, *accumulate(values)]

    def over(self, *spans: Span) -> float:
        total = 0.0
        for first, last in spans:
            total += self._sums[last] - self._sums[first]
        return total


class Speech:
    """On a thread a low score counts against a line. Comments always have low scores."""

    def __init__(self, shown: Selection, is_thread: bool) -> None:
        self.is_thread = is_thread
        trust = 0.5 * is_thread
        self.page = page = shown.page
        self.scores = scores = shown.scoring.scores
        self.headline = shown.headline
        weights, stamps, names, bylines, titles = ([0.0] * len(page.blocks) for _ in range(5))
        around = _cues_around(page)
        before = ""
        for block in page.lines:
            at, score, cues = block.index, scores[block.index], around[block.inner.index]
            if not cues & QUOTED and opens_with_name(block):
                names[at] = True
            elif not cues & QUOTED and (score < SURELY_BODY or block.length < SHORT_LINE):
                stamps[at] = is_dated = is_stamp(block, before)
                names[at] = is_name_line(block, is_dated)
                bylines[at] = bool(stamps[at] or names[at])
            if not bylines[at] or block.context & context.HEADING:
                titles[at] = not cues & (SIGNATURE | POSTER) and _is_title(block)
            if bylines[at] or at == shown.headline:
                chance = min(score, 0.3) * trust
            elif chance := _chance(block, cues):
                chance = max(score, chance + (score - chance) * trust)
            weights[at] = (chance - EVEN_CHANCE) * (4 + sqrt(block.length))
            before = block.text
        self.weights, self.titles = Tally(weights), Tally(titles)
        self.stamps, self.names = Tally(stamps), Tally(names)
        self.bylines = Tally(bylines)


def is_button(block: Block) -> bool:
    if block.context & context.CONTROL:
        return True
    is_link = 0 < block.length < SHORT_LINE and block.link_length > 0.7 * block.length
    return is_link and bool(block.inner.cues & (REPLY | TOOLS) or _BUTTONS.fullmatch(block.text))


def _cues_around(page: Page) -> list[int]:
    """By box: what the small boxes around it are named for. A form to write in is no speech."""
    forms = {field.closest("form") for field in page.document.iter_elements("textarea")}
    around = [0] * len(page.boxes)
    for box in page.text_boxes:
        own, outer = box.cues, around[box.up().index]
        lines = box.last_line - box.first_line
        if box.tag == "form" and box.element in forms and lines <= FORM_LINES and not box.years:
            own |= SIGNATURE
        elif lines > PART_LINES:
            own = 0
        if own & (MESSAGE | parts.COMMENT | parts.POST):
            outer &= SIGNATURE | QUOTED
        around[box.index] = outer | (own & ~POSTER if own & MESSAGE else own)
    return around


def _chance(block: Block, cues: int) -> float:
    if cues & SIGNATURE or is_button(block) or (block.has_year and block.digits > 0.5):
        return 0.0
    if block.kind == CODE or cues & QUOTED:
        return 0.9 if block.kind == CODE else 0.5
    if block.copies > 1 and (block.length < 50 or block.copies > 3):
        # Many answer a post with the same thanks, in a place where others write sentences.
        peers = block.template
        is_reply = block.length < SHORT_LINE and peers.prose and block.copies < peers.count
        return 0.7 if is_reply and not block.link_length else 0.05
    if block.context & context.HEADING:
        return 0.3
    if block.link_length > 0.8 * block.length:
        return 0.6 if block.box.cues & MESSAGE or "://" in block.text else 0.2
    if block.length >= 60 or (block.ends_sentence and block.length > 8):
        return 0.9
    if block.digits > 0.1 or cues & (TOOLS | STANDING | POSTER):
        return 0.15
    return 0.7 if block.box.tag == "p" or (block.box.cues | block.inner.cues) & MESSAGE else 0.5


def _is_title(block: Block) -> bool:
    """A link to another page, such as a teaser has and a post has not."""
    if block.copies > 1 or block.link_length < max(20, 0.6 * block.length):
        return False
    link = block.owners[0].element.closest("a")
    href = link.attr("href") or "#" if link else "#"
    return "#" not in href and "javascript:" not in href and "://" not in block.text
