"""Whether a figure stands where the article's own do."""

from __future__ import annotations

from bisect import bisect_left

from zhengwen.content.media.figures import ILLUSTRATION_WIDTH, Figure
from zhengwen.content.media.kept_text import KeptText
from zhengwen.page.context import FIGURE, LINK

# The most dropped text that may part a picture from the kept text, by where the picture stands.
MAX_GAP_WITHIN = 300
MAX_GAP_BELOW_HEADLINE = 600
MAX_GAP_AT_EDGE = 60
MAX_GAP_ABOVE_HEADLINE = 120

Verdict = tuple[bool, str]


def by_place(index: int, text: KeptText) -> Verdict | None:
    """What a block's place settles. Above the text, that takes a look at the picture too."""
    if index not in text.reach:
        return False, "far from the article"
    if text.is_kept[index]:
        return True, "within a kept paragraph"
    after = bisect_left(text.indexes, index)
    if after == 0:
        is_near = text.indexes or text.gap(text.headline or 0, index) <= MAX_GAP_ABOVE_HEADLINE
        return None if is_near else (False, "the page has no article")
    gap = text.gap(text.indexes[after - 1], index)
    if after == len(text.indexes):
        is_near = gap <= MAX_GAP_AT_EDGE
        if index >= text.last_container.last:
            is_near = gap == 0 and text.blocks[index].context & (FIGURE | LINK) == FIGURE
        return is_near, "ends the article" if is_near else "below the article"
    is_near = min(gap, text.gap(index, text.indexes[after])) <= MAX_GAP_WITHIN
    return is_near, "among the kept text" if is_near else "among dropped text"


def above_text(figure: Figure, text: KeptText, is_first: bool) -> Verdict:
    """`is_first`: no picture has been chosen yet."""
    media, headline, index = figure.media, text.headline, figure.media.block.index
    if not text.indexes:
        # A notice or a comic may be nothing but a headline and its pictures.
        if (headline or 0) < index and (media.width >= ILLUSTRATION_WIDTH or figure.is_lead):
            return True, "stands under the headline in place of text"
        return False, "the page has no article"
    if figure.is_lead:
        return True, "the lead image"
    gap = text.gap(index, text.indexes[0])
    if headline is not None and headline <= index:
        # Past the first picture, only what adjoins the text or is plainly an illustration.
        is_wanted = is_first or figure.is_illustration or gap == 0
        if is_wanted and min(gap, text.gap(headline, index)) <= MAX_GAP_BELOW_HEADLINE:
            return True, "between the headline and the text"
    elif headline is not None and headline < text.indexes[0]:
        is_large = figure.is_illustration and not 0 < media.width < ILLUSTRATION_WIDTH
        if is_large and text.gap(index, headline) <= MAX_GAP_ABOVE_HEADLINE:
            return True, "just above the headline"
    elif gap <= MAX_GAP_AT_EDGE and index >= text.core.up().first:
        return True, "opens the article"
    return False, "above the article"
