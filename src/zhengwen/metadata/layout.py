"""Where things stand on the page, measured from the headline and the body."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter

from zhengwen.metadata import cues
from zhengwen.metadata.cues import MAX_NAMES_LENGTH, cue_features, cues_of
from zhengwen.metadata.ranking import magnitude
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.selection.model import Selection

PARAGRAPH_LENGTH = 100
BEFORE_HEADLINE = 6
AFTER_HEADLINE = 22
AROUND_BODY_START = 8
BEFORE_BODY_END = 5
AFTER_BODY_END = 12
SMALL_BOX = 4  # blocks; the names of a box this small speak of its text
MAX_BOXES = 400

OPENING, CLOSING, WITHIN, OUTSIDE = "opening", "closing", "within", "outside"

_CONTEXTS = {
    context.LINK: "link",
    context.HIDDEN: "hidden",
    context.NAV: "nav",
    context.ASIDE: "aside",
    context.FOOTER: "footer",
    context.HEADER: "header",
    context.ARTICLE: "article",
    context.MAIN: "main",
    context.FIGURE: "figure",
    context.LIST_ITEM: "list",
    context.TABLE: "table",
    context.QUOTE: "quote",
    context.HEADING: "heading",
    context.STRONG: "strong",
    context.CENTERED: "centered",
}
_FIRST_BLOCK = attrgetter("first")


class Layout:
    """`start` and `end` are the body's first paragraph and its last block."""

    def __init__(self, selection: Selection) -> None:
        self.blocks = blocks = selection.page.blocks
        self.boxes = selection.page.boxes
        self.kept = kept = selection.kept
        self.has_body = True in kept
        self.start = self.end = 0
        if self.has_body:
            self.start = kept.index(True)
            self.end = len(kept) - 1 - kept[::-1].index(True)
            for index in range(self.start, min(self.end + 1, self.start + AFTER_HEADLINE)):
                block = blocks[index]
                is_prose = block.length >= PARAGRAPH_LENGTH and not block.context & context.HEADING
                if kept[index] and is_prose:
                    self.start = index
                    break
        self.headline: int | None = None
        self.anchor = self.start  # the headline, or where it should be
        self.opening: list[int] = []
        self.closing: list[int] = []
        self._around: dict[int, tuple[int, int, int]] = {}

    def set_headline(self, headline: int | None) -> None:
        """Fix the blocks in which a byline may stand."""
        self.headline = headline
        if headline is not None:
            self.anchor = headline
            if not self.has_body:
                self.start = self.end = headline
        self._around = {}
        opening = {
            *self._span(self.anchor - BEFORE_HEADLINE, self.anchor + AFTER_HEADLINE),
            *self._span(self.start - AROUND_BODY_START, self.start + AROUND_BODY_START // 2),
        }
        closing = self._span(self.end - BEFORE_BODY_END, self.end + AFTER_BODY_END)
        self.opening = sorted(opening)
        self.closing = [index for index in closing if index not in opening]

    def _span(self, first: int, last: int) -> range:
        return range(max(first, 0), min(last + 1, len(self.blocks)))

    def zone(self, index: int) -> str:
        if self.anchor - BEFORE_HEADLINE <= index <= self.start and index in self.opening:
            return OPENING
        if index > self.start and -BEFORE_BODY_END <= index - self.end <= AFTER_BODY_END:
            return CLOSING
        if index in self.opening:
            return OPENING
        return WITHIN if self.start < index < self.end else OUTSIDE

    def boxes_at(self, indices: list[int]) -> list[Box]:
        """The boxes that open at these blocks, empty ones too. `indices` must be sorted."""
        found: list[Box] = []
        run_start = 0
        for place, index in enumerate(indices):
            if place + 1 == len(indices) or indices[place + 1] != index + 1:
                first = bisect_left(self.boxes, indices[run_start], key=_FIRST_BLOCK)
                last = bisect_left(self.boxes, index + 1, key=_FIRST_BLOCK)
                found += self.boxes[first : min(last, first + MAX_BOXES)]
                run_start = place + 1
        return found

    def around(self, box: Box) -> tuple[int, int, int]:
        """The cues of the small boxes around `box`, then the cues and context of all of them.

        A box that holds the headline or the body's start as well does not count: a wrapper named
        "with-sidebar" is no sidebar.
        """
        if known := self._around.get(box.index):
            return known
        near = far = 0
        current: Box | None = box
        while current is not None:
            first, last = current.first, current.last
            is_small = last - first <= SMALL_BOX
            is_shared = first <= self.anchor < last or first <= self.start < last
            if current.parent is None or (
                is_shared and (last - first > 1 or current.tag == "body")
            ):
                break
            bits = box_cues(current)
            far |= bits
            if is_small:
                near |= bits
            if current.tag == "article":
                far |= cues.LISTING
            current = current.parent
        own_context = box.context & ~current.context if current is not None else box.context
        known = self._around[box.index] = (near, far, own_context)
        return known

    def is_foreign(self, box: Box) -> bool:
        """Whether the box lies in a comment, a list of other stories or a sidebar."""
        _, far, own_context = self.around(box)
        if self.anchor <= box.first <= self.start and self.headline is not None:
            return bool(far & cues.RELATED and box.first > self.anchor + SMALL_BOX)
        if far & cues.COMMENT:
            return box.first > self.start
        if far & cues.RELATED:
            return True
        is_aside = far & cues.SIDEBAR or own_context & (context.ASIDE | context.NAV)
        return bool(is_aside and (far & cues.LISTING or own_context & context.LIST_ITEM))

    def place_features(self, box: Box, index: int) -> list[str]:
        near, far, own_context = self.around(box)
        zone = self.zone(index)
        features = [
            *cue_features("near", near),
            *cue_features("far", far & ~near),
            *context_features(own_context),
        ]
        if zone == CLOSING:
            features.append(f"from end {magnitude(index - self.end)}")
        elif self.headline is not None:
            features.append(f"from headline {magnitude(index - self.headline)}")
        else:
            features.append(f"from start {magnitude(index - self.start)}")
        if self.anchor <= index <= self.start:
            features.append("between headline and body")
        if index < len(self.kept) and self.kept[index]:
            features.append(f"kept {zone}")
        features.append(self._kinship(box))
        return features

    def _kinship(self, box: Box) -> str:
        """Whether the box joins the headline before, as, or after the body does."""
        below = box
        while box.parent is not None and not box.first <= self.anchor < box.last:
            below, box = box, box.parent
        if not box.first <= self.start < box.last:
            return "in headline's box"
        if below.first <= self.start < below.last:
            return "in body's box"
        inner = self.blocks[self.anchor].box if self.blocks else box
        while inner.parent is not None and not inner.first <= self.start < inner.last:
            inner = inner.parent
        return "in article's box" if inner is box else "outside article's box"


def box_cues(box: Box) -> int:
    bits = cues_of(box.classes[:MAX_NAMES_LENGTH]) if box.classes else 0
    return bits | cues_of(box.names[:MAX_NAMES_LENGTH]) if box.names else bits


@lru_cache(maxsize=1024)
def context_features(bits: int) -> tuple[str, ...]:
    return tuple(f"in {label}" for bit, label in _CONTEXTS.items() if bits & bit)


def owner_at(block: Block, offset: int) -> Box:
    """The innermost box around a character of the block's text."""
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        offset -= len(piece)
        if offset < 0:
            return owner
    return block.box


def parted_text(block: Block) -> str:
    """The block's text with a tab wherever an element starts or ends."""
    return "\t".join(block.pieces) if len(block.pieces) > 1 else block.text
