"""Joins the browser's measures to the page's blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from turbohtml import Text

from zhengwen.browser.model import STAMP, Snapshot
from zhengwen.page.model import MEDIA, Block, Box, Page
from zhengwen.page.parsing import parse_page

Measure = Sequence[float]


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """Where a block is drawn, in pixels from the page's top left corner."""

    block: Block
    left: float
    top: float
    right: float
    bottom: float
    font: float  # the size of most of its text


def look_at(snapshot: Snapshot, url: str | None, remove: Sequence[str]) -> tuple[Page, list[Sight]]:
    """The rendered page, and a sight for each block that can be seen."""
    page = parse_page(snapshot.rendered.html, url, remove, whole=True)
    sights, hidden = _read(page, snapshot)
    if hidden:
        # Unseen words inside a seen sentence, such as those that sites plant against copying.
        for box in hidden:
            for node in list(box.element):
                if isinstance(node, Text):
                    node.data = ""
        page = parse_page(page.document.serialize(), url, whole=True)
        sights, _ = _read(page, snapshot)
    return page, sights


def _read(page: Page, snapshot: Snapshot) -> tuple[list[Sight], list[Box]]:
    """The sights, and the boxes whose text is an unseen part of a seen block."""
    used: Counter[int] = Counter()
    sights, hidden = [], {}
    for block in page.blocks:
        pieces = list(_measured_pieces(block, snapshot, used))
        seen = [(measure, len(text)) for text, _, measure in pieces if measure]
        if not seen:
            continue
        fonts: Counter[float] = Counter()
        for measure, length in seen:
            fonts[measure[4]] += length
        left, top = (min(measure[side] for measure, _ in seen) for side in (0, 1))
        right, bottom = (max(measure[side] for measure, _ in seen) for side in (2, 3))
        sights.append(Sight(block, left, top, right, bottom, fonts.most_common(1)[0][0]))
        unseen = {owner.index: owner for _, owner, measure in pieces if not measure}
        for index, owner in unseen.items():
            if not (owner.is_math or owner.is_media or owner.is_block):
                hidden[index] = owner
    return sights, [box for box in hidden.values() if not any(_measures(box, snapshot)[1:])]


def _measured_pieces(
    block: Block, snapshot: Snapshot, used: Counter[int]
) -> Iterator[tuple[str, Box, Measure | None]]:
    """An element's pieces and its measured runs of text come in the same order."""
    for text, owner in zip(block.pieces, block.owners, strict=True):
        if block.kind == MEDIA or owner.is_math:
            yield text, owner, _measures(owner, snapshot)[0]
        elif text.strip():
            measures = _measures(owner, snapshot)
            used[owner.index] += 1
            yield text, owner, measures[min(used[owner.index], len(measures) - 1)]


def _measures(box: Box, snapshot: Snapshot) -> Sequence[Measure | None]:
    """An element that the browser never made, as in <noscript>, is not seen."""
    stamp = box.element.attr(STAMP) or ""
    if stamp.isdecimal() and len(stamp) < 10 and int(stamp) < len(snapshot.elements):
        return snapshot.elements[int(stamp)]
    return (None,)
