# cython: wraparound=False, initializedcheck=False
"""The tables, lists, quotations and figures of a page, and the flows of text that they stand in."""

from __future__ import annotations

from array import array

from zhengwen.page.model import Block, Box, Page
from zhengwen.page.tables import is_data_table

NO_WHOLE, TABLE, LIST, QUOTATION, FIGURE = range(5)
_KINDS = {"table": TABLE, "ul": LIST, "ol": LIST, "dl": LIST}
_KINDS |= {"blockquote": QUOTATION, "figure": FIGURE}
_ITEM_TAGS = frozenset(("li", "dt", "dd"))
# Past these, a list or a quotation only lays out posts or a whole article.
ITEM_LINES, ITEM_LENGTH, QUOTATION_LINES = 3, 700, 30
FLOW_PARAGRAPHS = 2


class Wholes:
    """A flow is a box with paragraphs of its own. Each other child of it is an inset."""

    def __init__(self, page: Page) -> None:
        self.page = page
        count = len(page.boxes)
        self.paragraphs = array("i", bytes(4 * count))
        self.items = array("i", bytes(4 * count))
        self.kinds = array("i", bytes(4 * count))
        # By box, the index of another: the outermost whole around it, its flow and its inset.
        self.wholes = array("i", bytes(4 * count))
        self.flows = array("i", bytes(4 * count))
        self.insets = array("i", bytes(4 * count))
        self.count_parts()
        self.hand_down()

    def whole_of(self, block: Block) -> Box | None:
        index = self.wholes[block.inner.index]
        return self.page.boxes[index] if index else None

    def kind_of(self, block: Block) -> int:
        return self.kinds[self.wholes[block.inner.index]]

    def flow_of(self, block: Block) -> Box:
        return self.page.boxes[self.flows[block.inner.index]]

    def inset_of(self, block: Block) -> Box:
        """The flow itself, for a line that stands bare in it."""
        return self.page.boxes[self.insets[block.inner.index]]

    def count_parts(self) -> None:
        for block in self.page.lines:
            if block.prose:
                self.paragraphs[container_of(block).index] += 1
        for position in range(len(self.page.text_boxes) - 1, 0, -1):
            box = self.page.text_boxes[position]
            self.items[box.up().index] += self.items[box.index] + (box.tag in _ITEM_TAGS)

    def hand_down(self) -> None:
        for box in self.page.text_boxes[1:]:
            own, above = box.index, box.up().index
            self.wholes[own] = self.wholes[above]
            if not self.wholes[own] and box.tag in _KINDS:
                self.kinds[own] = self.kind_as_whole(box)
                self.wholes[own] = own if self.kinds[own] else 0
            if self.paragraphs[own] >= FLOW_PARAGRAPHS and not self.wholes[own]:
                self.flows[own] = self.insets[own] = own
            else:
                self.flows[own] = self.flows[above]
                self.insets[own] = own if self.flows[own] == above else self.insets[above]

    def kind_as_whole(self, box: Box) -> int:
        kind = _KINDS[box.tag]
        lines, items = box.last_line - box.first_line, self.items[box.index]
        if kind == TABLE:
            return TABLE if is_data_table(self.page, box) else NO_WHOLE
        if kind == LIST:
            is_small = lines <= ITEM_LINES * items and box.length <= ITEM_LENGTH * items
            return LIST if is_small else NO_WHOLE
        if kind == FIGURE and not box.media:  # it only frames a table, a listing or a quotation
            return NO_WHOLE
        return kind if lines <= QUOTATION_LINES else NO_WHOLE


def container_of(block: Block) -> Box:
    """The innermost box that holds the line together with others."""
    box = block.inner
    return box if box.last_line - box.first_line > 1 else box.widen()
