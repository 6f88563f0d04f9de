"""Text density: the body is where text outweighs markup and links by most."""

from __future__ import annotations

from itertools import accumulate

from zhengwen.methods.clues import Clues
from zhengwen.methods.scoring import Scoring, region_scoring
from zhengwen.page import context
from zhengwen.page.model import Block, Page
from zhengwen.vocabulary import parts

# What each costs, in letters of running text.
LINK_COST = 1.0
ROW_COST = 12.0
ELEMENT_COST = 1.5
MOST_ELEMENTS = 10  # for each block; empty ones beyond that say nothing of the text
# Text counts for less with each such stretch of text between it and the headline, so that a
# notice of two sentences wins against the longer small print below it.
HALF_DISTANCE = 3000.0
SMALL_PRINT = 0.15
_ASIDE = context.NAV | context.ASIDE | context.FOOTER | context.DIALOG | context.NOSCRIPT
_OTHER_TEXT = parts.COMMENT | parts.RELATED | parts.FOOT | parts.SIGN_UP


def score(page: Page) -> Scoring:
    clues = Clues(page)
    gains = [0.0] * len(page.blocks)
    echo = clues.echo
    lengths = [0.0, *accumulate(block.length for block in page.lines)]
    for line, block in enumerate(page.lines):
        distance = abs(lengths[line] - lengths[echo]) * (3 if line < echo else 1)
        nearness = 0.4 + 0.6 / (1 + distance / HALF_DISTANCE)
        cost = ROW_COST + (0 if block.prose else LINK_COST * block.link_length)
        gains[block.index] = block.prose * nearness * _trust(block, clues) - cost
    before = [0.0, *accumulate(gains)]
    best, most = [], 0.0
    for box in page.boxes:
        elements = min(box.end - box.index - 1, MOST_ELEMENTS * (box.last - box.first))
        gain = before[box.last] - before[box.first] - ELEMENT_COST * elements
        if box.is_block and gain > most:
            # A lone paragraph brings its container, and so its headings, lists and pictures.
            best, most = [box.parent if box.tag == "p" and box.parent else box], gain
    return region_scoring(page, best)


def _trust(block: Block, clues: Clues) -> float:
    is_aside = (
        block.context & _ASIDE
        or clues.outer_cues[block.inner.index] & _OTHER_TEXT
        or block.cues & parts.FOOT
    )
    return SMALL_PRINT if is_aside else 1.0
