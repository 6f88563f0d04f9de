"""Finds the element in which the text of the main column most outweighs everything else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from zhengwen.methods.visual.sights import Sight
from zhengwen.page.context import HEADING
from zhengwen.page.model import MEDIA, TEXT, Block, Page

# Lengths are in Latin letters, and sizes in pixels.
MIN_PROSE = 30  # less than this is a label, not a sentence
MIN_STORY = 250
LARGE_FONT = 18  # beyond this, size draws no more attention
READING_FONT = 16
SMALL_PRINT = 13.5
SMALL_PRINT_POWER = 5  # 13px text draws a third of the attention that 16px does, 11px a seventh
SAME_FONT = 0.6
READING_WIDTH = 560
FADING_DEPTH = 6000  # text this far down the page draws half the attention


def score_blocks(page: Page, sights: Sequence[Sight]) -> list[float] | None:
    """A score for each block, or None if no prose can be seen."""
    weights = {sight: _attention(sight) for sight in sights if _prose(sight.block)}
    if not weights:
        return None
    strays = _strays(weights, _body_text(weights))
    shown = [sight for sight in sights if sight not in strays]
    gains = [0.0] * len(page.blocks)
    for sight in shown:
        gains[sight.block.index] = weights.get(sight, -sight.block.link_length)
    before = [0.0, *accumulate(gains)]
    boxes = (box for box in reversed(page.boxes) if box.is_block)  # the innermost of equals wins
    frame = max(boxes, key=lambda box: before[box.last] - before[box.first])
    if frame.last - frame.first == 1:
        frame = frame.up()
    scores = [0.0] * len(page.blocks)
    for sight in shown:
        scores[sight.block.index] = float(frame.first <= sight.block.index < frame.last)
    return scores


def _prose(block: Block) -> int:
    plain = block.length - block.link_length
    is_prose = plain >= MIN_PROSE and plain > block.link_length
    return plain if is_prose and block.kind != MEDIA and not block.context & HEADING else 0


def _attention(sight: Sight) -> float:
    """How strongly a block of prose draws a reader who looks for the article."""
    size = min(sight.font, LARGE_FONT) / READING_FONT
    weight: float = _prose(sight.block) * size**SMALL_PRINT_POWER
    if sight.bottom - sight.top > 2 * sight.font:  # it wraps, so its width is its column's
        weight *= min((sight.right - sight.left) / READING_WIDTH, 1) ** 2
    return weight / (1 + max(sight.top, 0) / FADING_DEPTH)


def _body_text(weights: dict[Sight, float]) -> list[Sight]:
    """The blocks in the type and at the margin that draw most attention."""
    settings: defaultdict[tuple[float, float], list[Sight]] = defaultdict(list)
    for sight in weights:
        settings[sight.font, sight.left].append(sight)

    def rank(alike: list[Sight]) -> tuple[bool, float]:
        # No amount of small print outweighs a story of several paragraphs in reading type.
        is_story = len(alike) > 1 and sum(_prose(sight.block) for sight in alike) >= MIN_STORY
        return is_story and alike[0].font > SMALL_PRINT, sum(weights[sight] for sight in alike)

    return max(settings.values(), key=rank)


def _strays(prose: Iterable[Sight], body: Sequence[Sight]) -> set[Sight]:
    """What stands beside the body's column, or in smaller type above or below it."""
    first, right = body[0], max(sight.right for sight in body)
    top, bottom = min(sight.top for sight in body), max(sight.bottom for sight in body)

    def is_stray(sight: Sight) -> bool:
        if sight.right <= first.left or sight.left >= right:  # unless the text flows on there
            return sight.block.box.parent is not first.block.box.parent
        is_smaller = sight.font < first.font - SAME_FONT and sight.block.kind == TEXT
        return is_smaller and not top < sight.top < bottom

    return set(filter(is_stray, prose))
