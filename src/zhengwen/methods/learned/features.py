"""The first round's features: a row, its neighbours, its ancestors, its template and its page."""

from __future__ import annotations

from array import array

from zhengwen.methods.learned.table import Table
from zhengwen.outline import cues
from zhengwen.outline.build import Outline
from zhengwen.outline.units import Node, Row
from zhengwen.page import context

FIRST_WIDTH = 241
ANCESTORS = 4
QUOTED = 0.4  # the likeness from which a row counts as the description's source
_ENDING_CUES = cues.COMMENT | cues.RELATED | cues.FOOT | cues.CREDIT
_CONTEXT_BITS, _CUE_BITS, _TEXT_CUE_BITS = context.BITS, cues.BITS, 10


def write_features(outline: Outline, kind_scores: list[float], table: Table) -> None:
    """Fill the first FIRST_WIDTH columns of the table."""
    _Writer(outline, kind_scores, table).write()


class _Writer:
    def __init__(self, outline: Outline, kind_scores: list[float], table: Table) -> None:
        self.outline = outline
        self.rows = outline.rows
        self.root = outline.nodes[0]
        self.kind_scores = array("d", kind_scores)
        self.table = table
        self.prose_before = array("d", bytes(8 * (len(self.rows) + 1)))
        self.voted = self.densest = self.root
        # What has come by since the article opened.
        self.headlines_passed = self.ends_passed = 0
        self.links_passed = 0.0
        self.last_end = -1

    def write(self) -> None:
        self.survey()
        length_before = 0.0
        for line in range(len(self.rows)):
            row = self.rows[line]
            self.table.seek(line, 0)
            self.put_row(row)
            self.put_names(row)
            self.put_neighbours(row, line)
            self.put_ancestors(row, line)
            self.put_template(row)
            self.put_place(row, line, length_before)
            self.put_course(row, line)
            self.put_page()
            length_before += row.length
            written = self.table.cursor - line * self.table.width
            assert written == FIRST_WIDTH, written

    def survey(self) -> None:
        """Find what the paragraph vote and text density would choose."""
        for line in range(len(self.rows)):
            row = self.rows[line]
            self.prose_before[line + 1] = self.prose_before[line] + row.prose
        for node in self.outline.nodes:
            if node.votes > self.voted.votes:
                self.voted = node
            if density(node) >= density(self.densest):
                self.densest = node

    def put_row(self, row: Row) -> None:
        table = self.table
        table.put(row.length)
        table.put(row.link_length / row.length)
        table.put_share(row.prose, self.root.prose)
        table.put(row.holder.tag)
        table.put(row.node.tag)
        table.put(row.links)
        table.put(row.link_kind)
        table.put(row.pieces)
        table.put(row.breaks)
        table.put(row.media_before)
        table.put(row.media_inside)
        table.put(row.stops)
        table.put(row.commas)
        table.put(row.colon_at)
        table.put(row.separators)
        table.put(row.digits)
        table.put(row.capitals)
        table.put(row.wide)
        table.put(row.has_year)
        table.put(row.opening)
        table.put(row.ending)
        table.put(row.copies)
        table.put(row.earlier_copies)
        table.put(row.in_title)
        table.put(row.of_title)
        table.put(row.in_description)
        table.put(row.wording)
        table.put(row.edge_wording)
        table.put_bits(row.context, _CONTEXT_BITS)
        table.put_bits(row.cues, _TEXT_CUE_BITS)

    def put_names(self, row: Row) -> None:
        table = self.table
        node, holder = row.node, row.holder
        near = row.inner_cues | node.cues | holder.cues | holder.parent.cues
        for bit in range(_CUE_BITS):
            table.put(2 if (near >> bit) & 1 else (node.outer_cues >> bit) & 1)
        table.put(node.holds)
        table.put(holder.holds)
        table.put(holder.pure)
        table.put(holder.parent.holds)
        table.put(holder.parent.pure)
        table.put(holder.parent.tag)
        table.put(holder.parent.parent.holds)
        table.put(node.least_holds)
        table.put(node.least_holds_share)
        table.put(node.most_pure)
        table.put(node.most_pure_share)
        table.put(holder.depth)
        table.put(holder.depth - holder.wider.depth)
        table.put(holder.last - holder.first)

    def put_neighbours(self, row: Row, line: int) -> None:
        table = self.table
        for offset in range(-2, 3):
            if not offset:
                continue
            if not 0 <= line + offset < len(self.rows):
                table.cursor += 9 if abs(offset) == 1 else 4
                continue
            other = self.rows[line + offset]
            table.put(other.length)
            table.put(other.link_length / other.length)
            table.put(other.edge_wording)
            table.put(kinship(row, other))
            if abs(offset) == 1:
                table.put(other.holder.tag)
                table.put(other.ending)
                table.put(other.wording)
                table.put(other.media_before)
                table.put(other.holder.depth - row.holder.depth)
        if row.heading < 0:
            table.cursor += 4
            return
        other = self.rows[row.heading]
        table.put(line - row.heading)
        table.put(other.edge_wording)
        table.put(other.holder.tag)
        table.put(other.cues & 3)

    def put_ancestors(self, row: Row, line: int) -> None:
        table, root = self.table, self.root
        node = row.node if row.node.last - row.node.first > 1 else row.node.wider
        for _ in range(ANCESTORS):
            rows = node.last - node.first
            table.put(rows)
            table.put(node.tag)
            table.put(node.length / root.length)
            table.put_share(node.prose, root.prose)
            table.put(node.link_length / node.length)
            table.put(node.length / rows)
            table.put(node.length / node.elements)
            table.put(node.media / rows)
            table.put_share(node.votes, self.voted.votes)
            table.put((line - node.first + 0.5) / rows)
            table.put(node.group.count)
            table.put(node.wording / node.length)
            table.put(node.holds)
            table.put(node.pure)
            node = node.wider

    def put_template(self, row: Row) -> None:
        table, root, group = self.table, self.root, row.group
        table.put(group.count)
        table.put(row.ordinal)
        table.put(group.count - row.ordinal)
        table.put(group.length / root.length)
        table.put_share(group.prose, root.prose)
        table.put(group.link_length / group.length)
        table.put(group.length / group.count)
        table.put(group.longest)
        table.put(group.wording / group.length)
        group = row.shape
        table.put(group.parents)
        table.put(group.count / group.parents)
        table.put_share(group.prose, root.prose)
        table.put(group.wording / group.length)
        item = row.node.item
        group = item.group
        table.put(group.years / group.count)
        table.put(group.count)
        table.put(item.ordinal)
        table.put(item.last - item.first)
        table.put(item.holds)
        table.put(row.length / item.length)
        table.put_share(group.prose, root.prose)
        table.put_share(group.link_length, group.length)
        table.put_share(group.longest, group.length)

    def put_place(self, row: Row, line: int, length_before: float) -> None:
        table, root = self.table, self.root
        prose_before, count = self.prose_before[line], len(self.rows)
        table.put(line / count)
        table.put(length_before / root.length)
        table.put_share(prose_before, root.prose)
        table.put(prose_before - self.prose_before[max(line - 5, 0)])
        table.put(self.prose_before[min(line + 6, count)] - self.prose_before[line + 1])
        headline = max(self.outline.headline, 0)
        table.put(line - headline)
        table.put(prose_before - self.prose_before[headline])
        meeting = row.node.meeting
        table.put_share(meeting.prose, root.prose)
        table.put(meeting.link_length / meeting.length)
        table.put(row.holder.depth - meeting.depth)
        other = self.rows[headline]
        table.put(other.holder.depth - meeting.depth)
        table.put(distance(line, self.voted))
        table.put(distance(line, self.densest))

    def put_course(self, row: Row, line: int) -> None:
        """How the row stands to the article's opening, and what lies between the two."""
        table, outline = self.table, self.outline
        opener, lead = self.rows[outline.opener], self.rows[outline.lead]
        headline = self.rows[max(outline.headline, 0)]
        if line > outline.opener:
            self.headlines_passed += (
                row.shape is headline.shape and row.holder is not headline.holder
            )
            if not row.prose:
                self.links_passed += row.link_length
                if row.cues & _ENDING_CUES and row.length < 60:
                    self.ends_passed += 1
                    self.last_end = line
        table.put(self.headlines_passed)
        table.put(self.ends_passed)
        table.put(line - self.last_end if self.ends_passed else -1)
        table.put(self.links_passed)
        table.put_share(
            self.links_passed, self.prose_before[line] - self.prose_before[outline.opener]
        )
        table.put(line - outline.opener)
        table.put(kinship(row, opener))
        table.put(row.shape is opener.shape)
        table.put(opener.shape.parents)
        table.put(outline.lead_match)
        if outline.lead_match < QUOTED:
            table.cursor += 5
            return
        meeting = row.node.lead_meeting
        table.put(line - outline.lead)
        table.put(1 + kinship(row, lead))
        table.put(1 + row.holder.depth - meeting.depth)
        table.put(1 + lead.holder.depth - meeting.depth)
        table.put(1 + meeting.link_length / meeting.length)

    def put_page(self) -> None:
        table, root = self.table, self.root
        table.put(root.prose)
        table.put(root.link_length / root.length)
        table.put(self.outline.headline_match)
        table.put_share(self.densest.prose, root.prose)
        for kind in range(len(self.kind_scores)):
            table.put(self.kind_scores[kind])


def density(node: Node) -> float:
    """Running text, less what it costs to take the rest of the node with it."""
    return node.prose - 0.5 * (node.length - node.prose) - 0.5 * node.link_length


def distance(line: int, node: Node) -> int:
    """How many rows before (negative) or after the node the line stands; 0 inside it."""
    return line - node.first if line < node.first else max(0, line - node.last + 1)


def kinship(row: Row, other: Row) -> int:
    if row.holder is other.holder:
        return 4
    if row.holder.parent is other.holder.parent:
        return 3 if row.group is other.group else 2
    return 1 if row.group is other.group else 0
