"""Chooses the main column among the regions, and the stretch of it that is the article."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from zhengwen.browser.model import WINDOW_HEIGHT, WINDOW_WIDTH
from zhengwen.methods.visual.attention import attention
from zhengwen.methods.visual.regions import Region
from zhengwen.methods.visual.sights import Sight
from zhengwen.page.model import MEDIA, Box, Page

IN_ARTICLE = 0.9
IN_COLUMN = 0.3
SEEN = 0.1

# Lengths are in Latin letters, and sizes in pixels.
SAME_FONT = 0.6
MIN_OVERLAP = 0.7
RAGGED_SHARE = 0.3  # of the prose may stick out past each edge of the column
# What it costs the article to go on across things that are not its text.
LINK_COST = 1.0
LABEL_COST = 4
OTHER_FONT_COST = 0.5
FREE_GAP = 60
MAX_GAP_COST = 80  # a larger blank is an advert or an embed that did not load
# An element with this share of the stretch's prose is taken for the article's frame.
FRAME_SHARE = 0.7


def score_blocks(
    page: Page, sights: Sequence[Sight], regions: Sequence[Region]
) -> list[float] | None:
    """A score for each block, or None if no prose can be seen."""
    weights = attention(sights)
    if not any(weights.values()):
        return None
    column = _main_column(regions, weights)
    font = _body_font(column, weights)
    article = _framed(page, _best_stretch(column, font, weights), column, sights, font, weights)
    scores = [0.0] * len(page.blocks)
    for group, score in ((sights, SEEN), (column, IN_COLUMN), (article, IN_ARTICLE)):
        for sight in group:
            scores[sight.block.index] = score
    return scores


def _main_column(regions: Sequence[Region], weights: dict[int, float]) -> list[Sight]:
    """The blocks of the regions that line up with most of the prose, from top to bottom."""
    weighed = [(r, sum(weights[sight.block.index] for sight in r.sights)) for r in regions]
    profile = np.zeros(WINDOW_WIDTH)
    for region, weight in weighed:
        left, right = (min(int(side), WINDOW_WIDTH - 1) for side in (region.left, region.right))
        profile[left : right + 1] += weight
    peak = int(profile.argmax())
    crossing = [(r, w) for r, w in weighed if w and r.left - 1 <= peak <= r.right]
    crossing = crossing or weighed
    start = _quantile([(region.left, weight) for region, weight in crossing], RAGGED_SHARE)
    end = _quantile([(region.right, weight) for region, weight in crossing], 1 - RAGGED_SHARE)

    def lines_up(left: float, right: float) -> bool:
        return min(right, end) - max(left, start) >= MIN_OVERLAP * min(right - left, end - start)

    column = [
        sight
        for region in regions
        if lines_up(region.left, region.right)
        for sight in region.sights
        if lines_up(sight.left, sight.right)
    ]
    column = column or list(max(weighed, key=lambda pair: pair[1])[0].sights)
    return sorted(column, key=lambda sight: (sight.top, sight.left))


def _quantile(weighted: list[tuple[float, float]], share: float) -> float:
    values, weights = zip(*sorted(weighted), strict=True)
    totals = np.cumsum(weights)
    return float(values[int(np.searchsorted(totals, totals[-1] * share))])


def _body_font(column: Sequence[Sight], weights: dict[int, float]) -> float:
    fonts: defaultdict[float, float] = defaultdict(float)
    for sight in column:
        fonts[sight.font] += weights[sight.block.index]
    return max(fonts, key=fonts.__getitem__)


def _best_stretch(column: Sequence[Sight], font: float, weights: dict[int, float]) -> list[Sight]:
    """The run of the column in which body text most outweighs links, labels and gaps."""
    best, best_range = 0.0, (0, len(column))
    total, start, reached = 0.0, 0, 0.0
    for position, sight in enumerate(column):
        total -= min(max(sight.top - reached - FREE_GAP, 0), MAX_GAP_COST)
        reached = max(reached, sight.bottom)
        if total <= 0:
            total, start = 0.0, position
        total += _gain(sight, font, weights[sight.block.index])
        if total > best:
            best, best_range = total, (start, position + 1)
    return list(column[slice(*best_range)])


def _gain(sight: Sight, font: float, weight: float) -> float:
    block = sight.block
    if block.kind == MEDIA:
        return 0
    if not weight:
        return -LABEL_COST - LINK_COST * block.link_length
    if sight.font < font - SAME_FONT:
        return -OTHER_FONT_COST * weight
    return weight


def _framed(
    page: Page,
    stretch: Sequence[Sight],
    column: Sequence[Sight],
    sights: Sequence[Sight],
    font: float,
    weights: dict[int, float],
) -> list[Sight]:
    """Fit the stretch to the elements that hold it, whose edges are exact.

    That brings in short last lines, tables, and text that flows on in a second column.
    """
    gains = np.zeros(len(page.blocks) + 1)
    for sight in stretch:
        gains[sight.block.index + 1] = max(_gain(sight, font, weights[sight.block.index]), 0)
    totals = np.cumsum(gains)
    holding = [
        box
        for box in page.boxes
        if box.is_block and totals[box.last] - totals[box.first] >= FRAME_SHARE * totals[-1]
    ]
    frame = next((box for box in reversed(holding) if box.last - box.first > 1), page.boxes[0])
    prose = [s for s in stretch if gains[s.block.index + 1]]
    inner = [s for s in prose if frame.first <= s.block.index < frame.last]
    styles = {_style(sight) for sight in inner}
    indents = {(sight.left, sight.font) for sight in inner}
    alike = [s for s in prose if _style(s) in styles and (s.left, s.font) in indents] or stretch
    top, bottom = min(s.top for s in alike), max(s.bottom for s in alike)
    parents = {_parent(sight.block.box) for sight in alike}
    in_column = {sight.block.index for sight in column}

    def belongs(sight: Sight) -> bool:
        is_sibling = _parent(sight.block.box) in parents and sight.font >= font - SAME_FONT
        if sight.block.index not in in_column:
            return is_sibling and _style(sight) in styles
        is_inside = frame.first <= sight.block.index < frame.last and frame.parent is not None
        if top <= sight.top and sight.bottom <= bottom:
            return is_inside or sight.font >= font - SAME_FONT or not weights[sight.block.index]
        return (is_inside or is_sibling) and _is_near(sight, top, bottom, font)

    return [sight for sight in sights if belongs(sight)]


def _is_near(sight: Sight, top: float, bottom: float, font: float) -> bool:
    is_text = sight.font >= font - SAME_FONT and sight.block.link_length * 2 <= sight.block.length
    return is_text and top - WINDOW_HEIGHT < sight.top < bottom + WINDOW_HEIGHT


def _parent(box: Box) -> int:
    return box.parent.index if box.parent else -1


def _style(sight: Sight) -> tuple[str, str, float]:
    box = sight.block.box
    return box.tag, box.classes, sight.font
