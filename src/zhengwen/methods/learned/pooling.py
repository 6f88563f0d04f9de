# cython: wraparound=False, initializedcheck=False
"""The second round's features: what the first round believes of the lines around a block."""

from __future__ import annotations

from array import array

from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.features import (
    NESTING,
    POOLED,
    POOLED_NESTING,
    RECORDS,
    WIDTH,
    distance,
    kinship,
)
from zhengwen.methods.learned.records.ranking import Membership
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording
from zhengwen.page.context import HEADING
from zhengwen.page.model import Block, Box
from zhengwen.page.wholes import container_of

SETTLED = 0.02  # a block that the first round believes in less is left at that
FAR = 1000
ANCESTORS = 4


class Pool:
    def __init__(self, clues: Clues, wording: Wording, beliefs: array[float], table: Table) -> None:
        self.clues = clues
        self.lines = clues.page.lines
        self.wording = wording
        self.beliefs = beliefs
        self.template_mass = array("d", bytes(8 * clues.page.template_count))
        self.table = table
        self.root = self.best = clues.page.boxes[0]
        self.typical: Block = self.lines[0]  # a block of the template that holds most body
        count = len(self.lines)
        self.mass_before = array("d", bytes(8 * (count + 1)))
        self.length_before = array("d", bytes(8 * (count + 1)))
        self.next_body = array("i", bytes(4 * count))
        self.next_heading = array("i", bytes(4 * count))
        self.best_match = 0.0
        self.widest_gap = 0.0  # the most text between two lines of body so far
        self.mass_at_gap = 0.0
        self.first_body = -1

    def write(self, entries: Membership, posts: Membership) -> array[int]:
        """Fill the remaining columns for the lines that are still in doubt, and return them."""
        self.gather()
        self.look_ahead()
        open_lines = array("i")
        last_body = -FAR
        for line in range(len(self.lines)):
            block = self.lines[line]
            gap_start = last_body + 1 if last_body >= 0 else line
            gap = self.length_before[line] - self.length_before[gap_start]
            if self.beliefs[block.line] >= 0.5 and gap > self.widest_gap:
                self.widest_gap, self.mass_at_gap = gap, self.mass_before[line]
            if self.beliefs[line] >= SETTLED or entries.holds(line) + posts.holds(line) >= 0.5:
                open_lines.append(line)
                self.table.seek(line, POOLED)
                self.put_sequence(block, line, last_body)
                self.put_tree(block, line)
                self.put_run(block, gap)
                assert self.table.is_at(line, NESTING)
                self.table.seek(line, POOLED_NESTING)
                self.put_nesting(block)
                assert self.table.is_at(line, RECORDS)
                entries.put_line(self.table, line)
                posts.put_line(self.table, line)
                assert self.table.is_at(line, WIDTH)
            if self.beliefs[block.line] >= 0.5:
                last_body = line
                if self.first_body < 0 and block.prose:
                    self.first_body = line
        return open_lines

    def gather(self) -> None:
        for line in range(len(self.lines)):
            block = self.lines[line]
            mass = self.beliefs[line] * block.length
            self.template_mass[block.template.index] += mass
            self.template_mass[block.shape.index] += mass
            self.mass_before[line + 1] = self.mass_before[line] + mass
            self.length_before[line + 1] = self.length_before[line] + block.length
            most = self.template_mass[self.typical.template.index]
            if self.template_mass[block.template.index] > most:
                self.typical = block
        for box in self.clues.page.text_boxes:
            self.template_mass[box.template.index] += self.mass_in(box)
            match = 2 * self.mass_in(box) / (box.length + self.mass_in(self.root))
            if match >= self.best_match:
                self.best, self.best_match = box, match

    def mass_in(self, box: Box) -> float:
        """The length of body that the box is believed to hold."""
        return self.mass_before[box.last_line] - self.mass_before[box.first_line]

    def look_ahead(self) -> None:
        body, heading = len(self.lines) + FAR, len(self.lines)
        for line in range(len(self.lines) - 1, -1, -1):
            self.next_body[line], self.next_heading[line] = body, heading
            block = self.lines[line]
            if self.beliefs[block.line] >= 0.5:
                body = line
            if block.context & HEADING:
                heading = line

    def put_mean(self, start: int, end: int) -> None:
        """The belief in the text of lines[start:end]."""
        end = max(0, min(end, len(self.lines)))
        start = max(0, min(start, end))
        mass = self.mass_before[end] - self.mass_before[start]
        self.table.put_share(mass, self.length_before[end] - self.length_before[start])

    def put_sequence(self, block: Block, line: int, last_body: int) -> None:
        table, mass = self.table, self.mass_in(self.root)
        table.put(self.beliefs[block.line])
        self.put_mean(line - 1, line)
        self.put_mean(line + 1, line + 2)
        self.put_mean(line - 2, line - 1)
        self.put_mean(line + 2, line + 3)
        self.put_mean(line - 4, line)
        self.put_mean(line + 1, line + 5)
        self.put_mean(line - 12, line)
        self.put_mean(line + 1, line + 13)
        self.put_mean(line + 1, self.next_heading[line])
        self.put_mean(block.heading + 1, line)
        self.put_mean(block.heading, block.heading + 1)
        self.put_mean(self.clues.echo + (self.clues.echo_match > 0), line)
        table.put(min(line - last_body, FAR))
        table.put(min(self.next_body[line] - line, FAR))
        table.put(self.mass_before[line])
        table.put(mass - self.mass_before[line + 1])
        table.put_share(self.mass_before[line], mass)
        table.put_share(mass - self.mass_before[line + 1], mass)
        table.put_share(block.length, mass)
        table.put(mass)

    def put_run(self, block: Block, gap: float) -> None:
        """Whether the block goes on from the body's start, or begins something else."""
        table, mass = self.table, self.mass_in(self.root)
        own = self.beliefs[block.line] * block.length
        table.put(gap)
        table.put(max(gap, self.widest_gap))
        table.put_share(self.mass_at_gap, mass)
        alike = self.template_mass[block.shape.index]
        table.put_share(alike - own, block.shape.length - block.length)
        table.put_share(alike, mass)
        if self.first_body < 0:
            table.cursor += 2
            return
        first = self.lines[self.first_body]
        table.put(1 + kinship(block, first))
        table.put(self.template_mass[first.shape.index] / mass)

    def put_tree(self, block: Block, line: int) -> None:
        table, mass = self.table, self.mass_in(self.root)
        own = self.beliefs[block.line] * block.length
        box = container_of(block)
        for _ in range(ANCESTORS):
            table.put_share(self.mass_in(box) - own, box.length - block.length)
            table.put_share(self.mass_in(box), mass)
            box = box.widen()
        typical, wording = self.typical, self.wording
        alike = self.template_mass[block.template.index]
        most = self.template_mass[typical.template.index]
        table.put_share(alike - own, block.template.length - block.length)
        table.put_share(alike, mass)
        table.put_share(alike, most)
        box = block.item
        table.put(self.mass_in(box) / box.length)
        table.put_share(self.template_mass[box.template.index], box.template.length)
        table.put_share(self.template_mass[box.template.index], mass)
        table.put(distance(line, self.best))
        table.put(self.best_match)
        table.put(self.best.link_length / self.best.length)
        table.put(block.box.depth - self.best.depth)
        table.put(block.box.depth - typical.box.depth)
        table.put(block.box.up().template is typical.box.up().template)
        table.put(wording.least_holds[block.inner.index] - wording.least_holds[typical.inner.index])
        table.put(wording.most_pure[block.inner.index] - wording.most_pure[typical.inner.index])
        table.put(block.context != typical.context)
        table.put(typical.box.tag_number)
        table.put_share(most, mass)
        table.put(most / typical.template.length)
        # The smallest element that holds this block and most of the body.
        box = block.inner
        while self.mass_in(box) * 2 < mass:
            box = box.widen()
        table.put(self.mass_in(box) / box.length)
        table.put(block.box.depth - box.depth)
        table.put(typical.box.depth - box.depth)

    def put_nesting(self, block: Block) -> None:
        """The belief in the block's whole, in the box that it is set in, and around that."""
        table, wholes = self.table, self.clues.wholes
        prose_box, child = wholes.prose_box_of(block), wholes.child_of(block)
        whole = wholes.whole_of(block) or block.inner
        start, end = child.first_line, child.last_line
        if child is prose_box:
            start, end = block.line, block.line + 1
        self.put_mean(whole.first_line, whole.last_line)
        self.put_mean(whole.first_line - 1, whole.first_line)
        self.put_mean(whole.last_line, whole.last_line + 1)
        self.put_mean(start, end)
        self.put_mean(start - 2, start)
        self.put_mean(end, end + 2)
        self.put_mean(prose_box.first_line, start)
        self.put_mean(end, prose_box.last_line)
        table.put(self.mass_before[start] - self.mass_before[prose_box.first_line])
        table.put(self.mass_before[prose_box.last_line] - self.mass_before[end])
        table.put_share(self.mass_in(prose_box), self.mass_in(self.root))
