# cython: annotation_typing=True
"""Where the kept text lies, against which each picture is placed."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate, compress

from zhengwen.content.selection import Selection
from zhengwen.page.context import CAPTION, CONTROL, FIGURE, HIDDEN
from zhengwen.page.model import Block, Box
from zhengwen.vocabulary import pictures

CORE_SHARE = 0.8
LINKS_IN_MARGIN = 12
BLOCKS_BELOW = 12
_NO_GAP = HIDDEN | CONTROL | CAPTION | FIGURE
_CAPTION_NAMES = pictures.CAPTION | pictures.CREDIT


class KeptText:
    def __init__(self, selection: Selection) -> None:
        self.blocks = blocks = selection.page.blocks
        self.is_kept = selection.kept
        self.headline = selection.headline
        self.indexes = list(compress(range(len(blocks)), selection.kept))
        self._lengths = [0, *accumulate([blocks[index].length for index in self.indexes])]
        self.core = self._find_core() if self.indexes else selection.page.boxes[0]
        self.last_container = self._find_last_container() if self.indexes else self.core
        self.reach = self._find_reach()
        self._foreign = [0, *accumulate(self._foreign_lengths())]

    def spans(self, block: Block) -> bool:
        return bool(self.indexes) and self.indexes[0] <= block.index <= self.indexes[-1]

    def length_in(self, box: Box) -> int:
        first, last = bisect_left(self.indexes, box.first), bisect_left(self.indexes, box.last)
        return self._lengths[last] - self._lengths[first]

    def _find_core(self) -> Box:
        """The smallest container of most of the kept text."""
        total = self._lengths[-1]
        box = self.blocks[self.indexes[max(0, bisect_left(self._lengths, total / 2) - 1)]].box
        while box.parent is not None and (
            box.tag == "p" or box.last - box.first < 2 or self.length_in(box) < CORE_SHARE * total
        ):
            box = box.parent
        return box

    def _find_last_container(self) -> Box:
        """The box in which the text ends, with the wrappers that add only pictures to it."""
        last = self.blocks[self.indexes[-1]]
        box = self.core if last.index < self.core.last else last.box.up()
        while box.parent is not None and box.parent.length == box.length:
            box = box.parent
        return box

    def _find_reach(self) -> range:
        """The blocks worth a look: from the first menu above to just past the last container."""
        anchors = [*self.indexes[:1], *self.indexes[-1:]]
        anchors += [] if self.headline is None else [self.headline]
        if not anchors:
            return range(0)
        start, links, end = min(anchors), 0, len(self.blocks)
        while start and links < LINKS_IN_MARGIN:
            start -= 1
            links += self.blocks[start].link_length > 0
        if self.indexes:
            end = min(self.last_container.last + BLOCKS_BELOW, self.last_container.up().last)
        return range(start, max(end, max(anchors) + 1))

    def gap(self, upper: int, lower: int) -> int:
        """How much dropped text, other than captions, lies between two blocks within reach."""
        start = self.reach.start
        return self._foreign[lower - start] - self._foreign[upper + 1 - start]

    def _foreign_lengths(self) -> list[int]:
        return [
            0
            if not block.length
            or self.is_kept[block.index]
            or block.context & _NO_GAP
            or block.box.cues & _CAPTION_NAMES
            or (block.media_before and not block.link_length)
            else block.length
            for block in self.blocks[self.reach.start : self.reach.stop]
        ]
