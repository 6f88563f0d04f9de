"""Where the kept text lies, against which each picture is placed."""

from __future__ import annotations

from bisect import bisect_left
from itertools import accumulate, compress

from zhengwen.content.selection import Selection
from zhengwen.page.context import CAPTION, CONTROL, FIGURE, HIDDEN
from zhengwen.page.model import Block, Box

CORE_SHARE = 0.8
LINKS_IN_MARGIN = 12
BLOCKS_BELOW = 60
_NO_GAP = HIDDEN | CONTROL | CAPTION | FIGURE


class KeptText:
    def __init__(self, selection: Selection) -> None:
        self.blocks = blocks = selection.page.blocks
        self.is_kept = selection.kept
        self.headline = selection.headline
        self.indexes = list(compress(range(len(blocks)), selection.kept))
        self._lengths = [0, *accumulate([blocks[index].length for index in self.indexes])]
        self.core = self._find_core() if self.indexes else selection.page.boxes[0]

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

    def last_container(self) -> Box:
        last = self.indexes[-1]
        return self.core if last < self.core.last else self.blocks[last].box.up()

    def reach(self) -> range:
        """The blocks worth a look: the article, and the margin above it up to the first menu."""
        anchors = [*self.indexes[:1], *self.indexes[-1:]]
        anchors += [] if self.headline is None else [self.headline]
        if not anchors:
            return range(0)
        start, links = min(anchors), 0
        while start and links < LINKS_IN_MARGIN:
            start -= 1
            links += self.blocks[start].link_length > 0
        end = max(anchors) + 1
        limit = self.last_container().up().last if self.indexes else len(self.blocks)
        dropped = 0
        while end < limit and dropped < BLOCKS_BELOW:
            dropped += self.blocks[end].length > 0
            end += 1
        return range(start, end)

    def gaps(self, reach: range, captions: set[int]) -> list[int]:
        """From the start of `reach`: how much foreign text lies above each block."""

        def foreign(block: Block) -> int:
            is_own = self.is_kept[block.index] or block.context & _NO_GAP or block.index in captions
            return 0 if is_own else block.length

        return [0, *accumulate(map(foreign, self.blocks[reach.start : reach.stop]))]
