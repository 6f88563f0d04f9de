"""The second round's features: what the first round believes of the rows around a row."""

from __future__ import annotations

from array import array

from zhengwen.methods.learned.features import FIRST_WIDTH, distance, kinship
from zhengwen.methods.learned.table import Table
from zhengwen.outline.build import Outline
from zhengwen.outline.units import Row
from zhengwen.page.context import HEADING

WIDTH = FIRST_WIDTH + 57
SETTLED = 0.02  # a row that the first round believes in less is left at that
FAR = 1000
ANCESTORS = 4


def write_pooled(outline: Outline, beliefs: array[float], table: Table) -> array[int]:
    """Fill the remaining columns for the rows that are still in doubt, and return their lines."""
    return _Pool(outline, beliefs, table).write()


class _Pool:
    def __init__(self, outline: Outline, beliefs: array[float], table: Table) -> None:
        self.outline = outline
        self.rows = outline.rows
        self.beliefs = beliefs
        self.table = table
        self.root = self.best = outline.nodes[0]
        self.typical: Row = self.rows[0]  # a row of the template that holds most body
        count = len(self.rows)
        self.mass_before = array("d", bytes(8 * (count + 1)))
        self.length_before = array("d", bytes(8 * (count + 1)))
        self.next_body = array("i", bytes(4 * count))
        self.next_heading = array("i", bytes(4 * count))
        self.best_match = 0.0
        self.widest_gap = 0.0  # the most text between two rows of body so far
        self.mass_at_gap = 0.0
        self.first_body = -1

    def write(self) -> array[int]:
        self.gather()
        self.look_ahead()
        lines = array("i")
        last_body = -FAR
        for line in range(len(self.rows)):
            row = self.rows[line]
            gap = (
                self.length_before[line] - self.length_before[last_body + 1]
                if last_body >= 0
                else 0.0
            )
            if row.belief >= 0.5 and gap > self.widest_gap:
                self.widest_gap, self.mass_at_gap = gap, self.mass_before[line]
            if row.belief >= SETTLED:
                lines.append(line)
                self.table.seek(line, FIRST_WIDTH)
                self.put_sequence(row, line, last_body)
                self.put_tree(row, line)
                self.put_run(row, gap)
                written = self.table.cursor - line * self.table.width
                assert written == WIDTH, written
            if row.belief >= 0.5:
                last_body = line
                if self.first_body < 0 and row.prose:
                    self.first_body = line
        return lines

    def gather(self) -> None:
        for row in self.rows:
            row.group.belief = row.shape.belief = 0.0
        for node in self.outline.nodes:
            node.group.belief = 0.0
        for line in range(len(self.rows)):
            row = self.rows[line]
            row.belief = self.beliefs[line]
            row.group.belief += row.belief * row.length
            row.shape.belief += row.belief * row.length
            self.mass_before[line + 1] = self.mass_before[line] + row.belief * row.length
            self.length_before[line + 1] = self.length_before[line] + row.length
            if row.group.belief > self.typical.group.belief:
                self.typical = row
        for node in self.outline.nodes:
            node.belief = self.mass_before[node.last] - self.mass_before[node.first]
            node.group.belief += node.belief
            match = 2 * node.belief / (node.length + self.root.belief)
            if match >= self.best_match:
                self.best, self.best_match = node, match

    def look_ahead(self) -> None:
        body, heading = len(self.rows) + FAR, len(self.rows)
        for line in range(len(self.rows) - 1, -1, -1):
            self.next_body[line], self.next_heading[line] = body, heading
            row = self.rows[line]
            if row.belief >= 0.5:
                body = line
            if row.context & HEADING:
                heading = line

    def put_mean(self, start: int, end: int) -> None:
        """The belief in the text of rows[start:end]."""
        end = max(0, min(end, len(self.rows)))
        start = max(0, min(start, end))
        self.table.put_share(
            self.mass_before[end] - self.mass_before[start],
            self.length_before[end] - self.length_before[start],
        )

    def put_sequence(self, row: Row, line: int, last_body: int) -> None:
        table, mass = self.table, self.root.belief
        table.put(row.belief)
        self.put_mean(line - 1, line)
        self.put_mean(line + 1, line + 2)
        self.put_mean(line - 2, line - 1)
        self.put_mean(line + 2, line + 3)
        self.put_mean(line - 4, line)
        self.put_mean(line + 1, line + 5)
        self.put_mean(line - 12, line)
        self.put_mean(line + 1, line + 13)
        self.put_mean(line + 1, self.next_heading[line])
        self.put_mean(row.heading + 1, line)
        self.put_mean(row.heading, row.heading + 1)
        self.put_mean(self.outline.headline + 1, line)
        table.put(min(line - last_body, FAR))
        table.put(min(self.next_body[line] - line, FAR))
        table.put(self.mass_before[line])
        table.put(mass - self.mass_before[line + 1])
        table.put_share(self.mass_before[line], mass)
        table.put_share(mass - self.mass_before[line + 1], mass)
        table.put_share(row.length, mass)
        table.put(mass)

    def put_run(self, row: Row, gap: float) -> None:
        """Whether the row goes on from the body's start, or begins something else."""
        table, mass, own = self.table, self.root.belief, row.belief * row.length
        table.put(gap)
        table.put(max(gap, self.widest_gap))
        table.put_share(self.mass_at_gap, mass)
        table.put_share(row.shape.belief - own, row.shape.length - row.length)
        table.put_share(row.shape.belief, mass)
        if self.first_body < 0:
            table.cursor += 2
            return
        first = self.rows[self.first_body]
        table.put(1 + kinship(row, first))
        table.put(first.shape.belief / mass)

    def put_tree(self, row: Row, line: int) -> None:
        table, mass, own = self.table, self.root.belief, row.belief * row.length
        node = row.node if row.node.last - row.node.first > 1 else row.node.wider
        for _ in range(ANCESTORS):
            table.put_share(node.belief - own, node.length - row.length)
            table.put_share(node.belief, mass)
            node = node.wider
        group = row.group
        table.put_share(group.belief - own, group.length - row.length)
        table.put_share(group.belief, mass)
        table.put_share(group.belief, self.typical.group.belief)
        node = row.node.item
        table.put(node.belief / node.length)
        table.put_share(node.group.belief, node.group.length)
        table.put_share(node.group.belief, mass)
        table.put(distance(line, self.best))
        table.put(self.best_match)
        table.put(self.best.link_length / self.best.length)
        table.put(row.holder.depth - self.best.depth)
        typical = self.typical
        table.put(row.holder.depth - typical.holder.depth)
        table.put(row.holder.parent.group is typical.holder.parent.group)
        table.put(row.node.least_holds - typical.node.least_holds)
        table.put(row.node.most_pure - typical.node.most_pure)
        table.put(row.context != typical.context)
        table.put(typical.holder.tag)
        table.put_share(typical.group.belief, mass)
        table.put(typical.group.belief / typical.group.length)
        # The smallest element that holds this row and most of the body.
        node = row.node
        while node.belief * 2 < mass:
            node = node.wider
        table.put(node.belief / node.length)
        table.put(row.holder.depth - node.depth)
        table.put(typical.holder.depth - node.depth)
