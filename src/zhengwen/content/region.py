# cython: wraparound=False, initializedcheck=False
"""The part of the page that the body covers, and the evidence against what else lies in it."""

from __future__ import annotations

from array import array

from zhengwen.content.roles import NAMED, PLACED
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.vocabulary import pictures

SHARE = 0.85  # of the kept text; the rest may be a standfirst or a stray line
PEERS = 2
_NAMES = sum(NAMED) | pictures.CAPTION
_PLACES = sum(PLACED) | context.HIDDEN | context.CAPTION


class Region:
    """The smallest box around nearly all kept text. `first` and `last` are its kept lines' ends."""

    def __init__(self, page: Page, kept: list[bool]) -> None:
        self.page = page
        self.kept_before = array("i", bytes(4 * (len(page.lines) + 1)))
        self.kept_counts = array("i", bytes(4 * page.template_count))  # by template or shape
        self.names = array("q", bytes(8 * len(page.boxes)))
        self.box = page.boxes[0]
        self.first = self.last = -1
        self.places = 0
        self.add_up(kept)
        if self.kept_in(self.box):
            self.find_box()
            self.find_ends(kept)
            self.hand_down_names()

    def kept_in(self, box: Box) -> int:
        if box.first_line < 0:
            return 0
        return self.kept_before[box.last_line] - self.kept_before[box.first_line]

    def encloses(self, box: Box) -> bool:
        """Whether kept text of the region stands both before and after the box."""
        return self.first < box.first_line and box.last_line <= self.last

    def looks_kept(self, block: Block) -> bool:
        return self.kept_counts[block.shape.index] > 0

    def is_section(self, box: Box) -> bool:
        """Whether the box is one more of the body's own parts, whose ids are only anchors."""
        others = self.kept_counts[box.template.index] - (self.kept_in(box) > 0)
        head = self.page.lines[box.first_line]
        is_headed = head.context & context.HEADING and self.kept_counts[head.shape.index]
        return others >= PEERS and bool(is_headed)

    def is_marked(self, box: Box, ignored: int = 0) -> bool:
        """Whether a name or a place that the body does not share speaks against the box."""
        return self.is_named(box, ignored) or box.context & self.places != 0

    def is_named(self, box: Box, ignored: int = 0) -> bool:
        return self.names[box.index] & _NAMES & ~ignored != 0

    def add_up(self, kept: list[bool]) -> None:
        for block in self.page.lines:
            length = block.length if kept[block.index] else 0
            self.kept_before[block.line + 1] = self.kept_before[block.line] + length

    def find_box(self) -> None:
        least = SHARE * self.kept_in(self.box)
        for box in self.page.text_boxes:
            if box.last_line - box.first_line > 1 and self.kept_in(box) >= least:
                self.box = box

    def find_ends(self, kept: list[bool]) -> None:
        for box in self.page.text_boxes:
            self.kept_counts[box.template.index] += self.kept_in(box) > 0
        longest = 0
        for block in self.page.lines[self.box.first_line : self.box.last_line]:
            if kept[block.index]:
                self.kept_counts[block.shape.index] += 1
                self.last = block.line
                if self.first < 0:
                    self.first = block.line
                if block.length > longest:
                    longest, self.places = block.length, _PLACES & ~block.context

    def hand_down_names(self) -> None:
        for box in self.page.text_boxes:
            if self.box.index < box.index < self.box.end and not self.kept_in(box):
                own = 0 if box.cues and self.is_section(box) else box.cues
                self.names[box.index] = own | self.names[box.up().index]
