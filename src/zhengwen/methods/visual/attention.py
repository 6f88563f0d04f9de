"""How strongly each block draws a reader who looks for the article."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from zhengwen.browser.model import WINDOW_HEIGHT
from zhengwen.methods.visual.sights import Sight
from zhengwen.page.context import HEADING
from zhengwen.page.model import MEDIA, Block

# Lengths are in Latin letters, and sizes in pixels.
MIN_PROSE = 30  # less than this is a label, not a sentence
READING_FONT = 16
LARGE_FONT = 18  # beyond this, size draws no more attention
SMALL_PRINT_POWER = 5  # 13px text draws a third of the attention that 16px does, 11px a seventh
READING_WIDTH = 560
FADING_DEPTH = 6000  # text this far below the headline draws half the attention
AWAY_FROM_HEADLINE = 0.25
HEADLINE_RATIO = 1.2
MIN_HEADLINE = 18
SMALL_PRINT = 13.5
SMALL_PRINT_RATIO = 0.87
MIN_STORY = 250


def attention(sights: Sequence[Sight]) -> dict[int, float]:
    """A weight for each seen block, by its index. Only prose has any."""
    headline = _headline(sights)
    weights = {sight.block.index: _weight(sight, headline) for sight in sights}
    _cap_small_print(sights, weights)
    return weights


def _prose(block: Block) -> int:
    plain = block.length - block.link_length
    if block.kind == MEDIA or block.context & HEADING or plain < MIN_PROSE:
        return 0
    return plain if plain * 2 > block.length else 0


def _headline(sights: Sequence[Sight]) -> Sight | None:
    """The largest line near the top that is too long for a logo."""
    lines = [s for s in sights if s.top < WINDOW_HEIGHT and s.block.length >= MIN_HEADLINE]
    lines = [s for s in lines if s.block.kind != MEDIA and not s.block.link_length]
    largest = max(lines, key=lambda sight: sight.font, default=None)
    return largest if largest and largest.font >= READING_FONT * HEADLINE_RATIO else None


def _weight(sight: Sight, headline: Sight | None) -> float:
    if sight is headline:
        return 0.0
    size = min(sight.font, LARGE_FONT) / READING_FONT
    weight: float = _prose(sight.block) * size**SMALL_PRINT_POWER
    if sight.bottom - sight.top > 2 * sight.font:  # it wraps, so its width is its column's
        weight *= min((sight.right - sight.left) / READING_WIDTH, 1) ** 2
    start = headline.top if headline else 0
    if headline and (
        sight.bottom <= start or sight.right <= headline.left or sight.left >= headline.right
    ):
        weight *= AWAY_FROM_HEADLINE
    return weight / (1 + max(sight.top - start, 0) / FADING_DEPTH)


def _cap_small_print(sights: Sequence[Sight], weights: dict[int, float]) -> None:
    """No amount of small print outweighs a story of several paragraphs in reading type."""
    by_font: defaultdict[float, list[Block]] = defaultdict(list)
    for sight in sights:
        if weights[sight.block.index]:
            by_font[sight.font].append(sight.block)
    stories = [
        (sum(weights[block.index] for block in blocks), font)
        for font, blocks in by_font.items()
        if font > SMALL_PRINT and len(blocks) > 1 and sum(map(_prose, blocks)) >= MIN_STORY
    ]
    if not stories:
        return
    story, story_font = max(stories)
    limit = min(SMALL_PRINT, story_font * SMALL_PRINT_RATIO)
    small = [block.index for font, blocks in by_font.items() if font <= limit for block in blocks]
    if (total := sum(weights[index] for index in small)) > story / 2:
        for index in small:
            weights[index] *= story / 2 / total
