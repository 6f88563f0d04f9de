"""Whether a figure stands where the article's own do."""

from __future__ import annotations

from bisect import bisect_left

from zhengwen.content.media.figures import ILLUSTRATION_WIDTH, Figure
from zhengwen.content.media.kept_text import KeptText

# The most dropped text that may part a picture from the kept text, by where the picture stands.
MAX_GAP_WITHIN = 300
MAX_GAP_BELOW_HEADLINE = 600
MAX_GAP_AT_EDGE = 60
MAX_GAP_ABOVE_HEADLINE = 120

Verdict = tuple[bool, str]


class Placer:
    def __init__(self, text: KeptText, reach: range, figures: list[Figure]) -> None:
        self.text = text
        self.start = reach.start
        captions = {block.index for figure in figures for block in figure.media.captions}
        self.foreign_above = text.gaps(reach, captions)

    def gap(self, upper: int, lower: int) -> int:
        """How much dropped text lies between two blocks."""
        return self.foreign_above[lower - self.start] - self.foreign_above[upper + 1 - self.start]

    def place(self, figure: Figure, is_first: bool) -> Verdict:
        """`is_first`: no picture has been chosen yet."""
        text, index = self.text, figure.media.block.index
        if not text.indexes:
            return self.without_text(figure)
        if text.is_kept[index]:
            return True, "within a kept paragraph"
        after = bisect_left(text.indexes, index)
        if after == 0:
            return self.above_text(figure, is_first)
        gap = self.gap(text.indexes[after - 1], index)
        if after == len(text.indexes):
            if gap <= MAX_GAP_AT_EDGE and index < text.last_container().last:
                return True, "ends the article"
            return False, "below the article"
        if min(gap, self.gap(index, text.indexes[after])) <= MAX_GAP_WITHIN:
            return True, "among the kept text"
        return False, "among dropped text"

    def above_text(self, figure: Figure, is_first: bool) -> Verdict:
        text, index = self.text, figure.media.block.index
        headline, gap = text.headline, self.gap(index, text.indexes[0])
        if figure.is_lead:
            return True, "the lead image"
        if headline is not None and headline <= index:
            # Past the first picture, only what adjoins the text or is plainly an illustration.
            is_wanted = is_first or figure.is_illustration or gap == 0
            if is_wanted and min(gap, self.gap(headline, index)) <= MAX_GAP_BELOW_HEADLINE:
                return True, "between the headline and the text"
        elif headline is not None and headline < text.indexes[0]:
            is_small = 0 < figure.media.width < ILLUSTRATION_WIDTH
            is_near = self.gap(index, headline) <= MAX_GAP_ABOVE_HEADLINE
            if is_near and figure.is_illustration and not is_small:
                return True, "just above the headline"
        elif gap <= MAX_GAP_AT_EDGE and index >= text.core.up().first:
            return True, "opens the article"
        return False, "above the article"

    def without_text(self, figure: Figure) -> Verdict:
        """A notice or a comic may be nothing but a headline and its pictures."""
        headline, index = self.text.headline, figure.media.block.index
        if (
            headline is not None
            and headline < index
            and self.gap(headline, index) <= MAX_GAP_ABOVE_HEADLINE
            and (figure.media.width >= ILLUSTRATION_WIDTH or figure.is_lead)
        ):
            return True, "stands under the headline in place of text"
        return False, "the page has no article"
