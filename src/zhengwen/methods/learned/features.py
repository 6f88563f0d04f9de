# cython: wraparound=False, initializedcheck=False
"""The first round's features: a block, its neighbours, its ancestors, its template and its page."""

from __future__ import annotations

from array import array

from zhengwen.methods.bearings import Bearings
from zhengwen.methods.learned.table import Table
from zhengwen.methods.learned.words import Wording
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.page.spelling import in_any_script
from zhengwen.page.wholes import container_of
from zhengwen.vocabulary import parts

# Where each group of columns starts. Format 1 reads the first two, so groups are only ever added.
OWN, POOLED, INSET, POOLED_INSET, RECORDS, WIDTH = 0, 241, 298, 326, 337, 361
# These columns tell one script from another. Format 1 reads them; training now hides them.
SCRIPT_COLUMNS = (16, 17, 19, 20, 104, 113)
ANCESTORS = 4
QUOTED = 0.4  # the likeness from which a block counts as the description's source
_ENDING_CUES = parts.COMMENT | parts.RELATED | parts.FOOT | parts.CREDIT
_CONTROL, _LINK = context.CONTROL, context.LINK
_CONTEXT_BITS, _CUE_BITS, _TEXT_CUE_BITS = context.BITS, parts.BITS, 10


def write_features(bearings: Bearings, wording: Wording, table: Table) -> None:
    """Fill the columns of the groups OWN and INSET."""
    _Writer(bearings, wording, table).write()


class _Writer:
    def __init__(self, bearings: Bearings, wording: Wording, table: Table) -> None:
        self.bearings = bearings
        self.lines = bearings.page.lines
        self.root = bearings.page.boxes[0]
        self.kind_chances = array("d", wording.kind_chances)
        self.wording = wording
        self.echo_meetings = self.bearings.meetings(bearings.echo)
        self.lead_meetings = self.bearings.meetings(bearings.lead)
        self.table = table
        self.prose_before = array("d", bytes(8 * (len(self.lines) + 1)))
        self.controls_before = array("i", bytes(4 * (len(self.lines) + 1)))
        # By box, from its inset down: how many boxes have a class, and what the worst says.
        self.dressed = array("i", bytes(4 * len(bearings.page.boxes)))
        self.least_holds = array("d", bytes(8 * len(bearings.page.boxes)))
        self.voted = self.densest = self.root
        # What has come by since the article opened.
        self.echoes_passed = self.ends_passed = 0
        self.links_passed = 0.0
        self.last_end = -1

    def write(self) -> None:
        self.find_containers()
        length_before = 0.0
        for line in range(len(self.lines)):
            block = self.lines[line]
            self.table.seek(line, OWN)
            self.put_block(block)
            self.put_names(block)
            self.put_neighbours(block, line)
            self.put_ancestors(block, line)
            self.put_template(block)
            self.put_place(block, line, length_before)
            self.put_course(block, line)
            self.put_page()
            assert self.table.is_at(line, POOLED)
            self.table.seek(line, INSET)
            self.put_punctuation(block, line)
            self.put_whole(block)
            self.put_inset(block)
            assert self.table.is_at(line, POOLED_INSET)
            length_before += block.length

    def find_containers(self) -> None:
        """Find what the paragraph vote and text density would choose."""
        for line in range(len(self.lines)):
            block = self.lines[line]
            self.prose_before[line + 1] = self.prose_before[line] + block.prose
            is_control = block.context & _CONTROL != 0
            self.controls_before[line + 1] = self.controls_before[line] + is_control
        for box in self.bearings.page.text_boxes:
            self.note_dress(box)
            if box.votes > self.voted.votes:
                self.voted = box
            if density(box) >= density(self.densest):
                self.densest = box

    def note_dress(self, box: Box) -> None:
        own, above = box.index, box.up().index
        self.dressed[own], self.least_holds[own] = len(box.classes) > 0, self.wording.holds[own]
        if self.bearings.wholes.insets[own] != own:
            self.dressed[own] += self.dressed[above]
            self.least_holds[own] = min(self.least_holds[own], self.least_holds[above])

    def put_block(self, block: Block) -> None:
        table = self.table
        table.put(block.length)
        table.put(block.link_length / block.length)
        table.put_share(block.prose, self.root.prose)
        table.put(block.box.tag_number)
        table.put(block.inner.tag_number)
        table.put(block.links)
        table.put(block.link_kind)
        table.put(len(block.pieces))
        table.put(block.breaks)
        table.put(block.media_before)
        table.put(block.media_inside)
        table.put(block.stops)
        table.put(block.commas)
        table.put(block.colon_at)
        table.put(block.separators)
        table.put(block.digits)
        table.put(block.capitals)
        table.put(block.wide)
        table.put(block.has_year)
        table.put(block.opening)
        table.put(block.ending)
        table.put(block.copies)
        table.put(block.earlier_copies)
        table.put(self.bearings.in_title[block.line])
        table.put(self.bearings.of_title[block.line])
        table.put(self.bearings.in_description[block.line])
        table.put(self.wording.text[block.line])
        table.put(self.wording.edge[block.line])
        table.put_bits(block.context, _CONTEXT_BITS)
        table.put_bits(block.cues, _TEXT_CUE_BITS)

    def put_names(self, block: Block) -> None:
        table = self.table
        box, holder = block.inner, block.box
        near = block.inner_cues | box.cues | holder.cues | holder.up().cues
        for bit in range(_CUE_BITS):
            table.put(2 if (near >> bit) & 1 else (self.bearings.outer_cues[box.index] >> bit) & 1)
        table.put(self.wording.holds[box.index])
        table.put(self.wording.holds[holder.index])
        table.put(self.wording.pure[holder.index])
        table.put(self.wording.holds[holder.up().index])
        table.put(self.wording.pure[holder.up().index])
        table.put(holder.up().tag_number)
        table.put(self.wording.holds[holder.up().up().index])
        table.put(self.wording.least_holds[box.index])
        table.put(self.wording.least_holds_share[box.index])
        table.put(self.wording.most_pure[box.index])
        table.put(self.wording.most_pure_share[box.index])
        table.put(holder.depth)
        table.put(holder.depth - holder.widen().depth)
        table.put(holder.last_line - holder.first_line)

    def put_neighbours(self, block: Block, line: int) -> None:
        table = self.table
        for offset in range(-2, 3):
            if not offset:
                continue
            if not 0 <= line + offset < len(self.lines):
                table.cursor += 9 if abs(offset) == 1 else 4
                continue
            other = self.lines[line + offset]
            table.put(other.length)
            table.put(other.link_length / other.length)
            table.put(self.wording.edge[other.line])
            table.put(kinship(block, other))
            if abs(offset) == 1:
                table.put(other.box.tag_number)
                table.put(other.ending)
                table.put(self.wording.text[other.line])
                table.put(other.media_before)
                table.put(other.box.depth - block.box.depth)
        if block.heading < 0:
            table.cursor += 4
            return
        other = self.lines[block.heading]
        table.put(line - block.heading)
        table.put(self.wording.edge[other.line])
        table.put(other.box.tag_number)
        table.put(other.cues & 3)

    def put_ancestors(self, block: Block, line: int) -> None:
        table, root = self.table, self.root
        box = container_of(block)
        for _ in range(ANCESTORS):
            lines = box.last_line - box.first_line
            table.put(lines)
            table.put(box.tag_number)
            table.put(box.length / root.length)
            table.put_share(box.prose, root.prose)
            table.put(box.link_length / box.length)
            table.put(box.length / lines)
            table.put(box.length / (box.end - box.index))
            table.put(box.media / lines)
            table.put_share(box.votes, self.voted.votes)
            table.put((line - box.first_line + 0.5) / lines)
            table.put(box.template.count)
            before = self.wording.before[box.first_line]
            table.put((self.wording.before[box.last_line] - before) / box.length)
            table.put(self.wording.holds[box.index])
            table.put(self.wording.pure[box.index])
            box = box.widen()

    def put_template(self, block: Block) -> None:
        table, root, template = self.table, self.root, block.template
        table.put(template.count)
        table.put(block.ordinal)
        table.put(template.count - block.ordinal)
        table.put(template.length / root.length)
        table.put_share(template.prose, root.prose)
        table.put(template.link_length / template.length)
        table.put(template.length / template.count)
        table.put(template.longest)
        table.put(self.wording.templates[template.index] / template.length)
        template = block.shape
        table.put(template.parents)
        table.put(template.count / template.parents)
        table.put_share(template.prose, root.prose)
        table.put(self.wording.templates[template.index] / template.length)
        item = block.item
        template = item.template
        table.put(template.years / template.count)
        table.put(template.count)
        table.put(item.ordinal)
        table.put(item.last_line - item.first_line)
        table.put(self.wording.holds[item.index])
        table.put(block.length / item.length)
        table.put_share(template.prose, root.prose)
        table.put_share(template.link_length, template.length)
        table.put_share(template.longest, template.length)

    def put_place(self, block: Block, line: int, length_before: float) -> None:
        table, root = self.table, self.root
        prose_before, count = self.prose_before[line], len(self.lines)
        table.put(line / count)
        table.put(length_before / root.length)
        table.put_share(prose_before, root.prose)
        table.put(prose_before - self.prose_before[max(line - 5, 0)])
        table.put(self.prose_before[min(line + 6, count)] - self.prose_before[line + 1])
        echo = self.bearings.echo
        table.put(line - echo)
        table.put(prose_before - self.prose_before[echo])
        meeting = self.echo_meetings[block.inner.index]
        table.put_share(meeting.prose, root.prose)
        table.put(meeting.link_length / meeting.length)
        table.put(block.box.depth - meeting.depth)
        other = self.lines[echo]
        table.put(other.box.depth - meeting.depth)
        table.put(distance(line, self.voted))
        table.put(distance(line, self.densest))

    def put_course(self, block: Block, line: int) -> None:
        """How the block stands to the article's opening, and what lies between the two."""
        table, bearings = self.table, self.bearings
        opener, lead = self.lines[bearings.opener], self.lines[bearings.lead]
        echo = self.lines[bearings.echo]
        if line > bearings.opener:
            self.echoes_passed += block.shape is echo.shape and block.box is not echo.box
            if not block.prose:
                self.links_passed += block.link_length
                if block.cues & _ENDING_CUES and block.length < 60:
                    self.ends_passed += 1
                    self.last_end = line
        table.put(self.echoes_passed)
        table.put(self.ends_passed)
        table.put(line - self.last_end if self.ends_passed else -1)
        table.put(self.links_passed)
        prose_passed = self.prose_before[line] - self.prose_before[bearings.opener]
        table.put_share(self.links_passed, prose_passed)
        table.put(line - bearings.opener)
        table.put(kinship(block, opener))
        table.put(block.shape is opener.shape)
        table.put(opener.shape.parents)
        table.put(bearings.lead_match)
        if bearings.lead_match < QUOTED:
            table.cursor += 5
            return
        meeting = self.lead_meetings[block.inner.index]
        table.put(line - bearings.lead)
        table.put(1 + kinship(block, lead))
        table.put(1 + block.box.depth - meeting.depth)
        table.put(1 + lead.box.depth - meeting.depth)
        table.put(1 + meeting.link_length / meeting.length)

    def put_page(self) -> None:
        table, root = self.table, self.root
        table.put(root.prose)
        table.put(root.link_length / root.length)
        table.put(self.bearings.echo_match)
        table.put_share(self.densest.prose, root.prose)
        for kind in range(len(self.kind_chances)):
            table.put(self.kind_chances[kind])

    def put_punctuation(self, block: Block, line: int) -> None:
        table = self.table
        table.put(in_any_script(block.opening))
        for near in range(line - 1, line + 2):
            other = self.lines[min(max(near, 0), len(self.lines) - 1)]
            table.put(in_any_script(other.ending))
        last = block.owners[len(block.owners) - 1]
        table.put(last.context & _LINK)

    def put_whole(self, block: Block) -> None:
        table, whole = self.table, self.bearings.wholes.whole_of(block)
        if whole is None:
            table.cursor += 6
            return
        lines = whole.last_line - whole.first_line
        table.put(self.bearings.wholes.kind_of(block))
        table.put(lines)
        table.put(whole.length / lines)
        table.put(whole.link_length / whole.length)
        table.put(self.wording.holds[whole.index])
        table.put(whole.template.count)

    def put_inset(self, block: Block) -> None:
        """How the block is set among the paragraphs around it."""
        table, wholes = self.table, self.bearings.wholes
        flow, inset = wholes.flow_of(block), wholes.inset_of(block)
        table.put(wholes.paragraphs[flow.index])
        table.put_share(flow.prose, self.root.prose)
        table.put(flow.link_length / flow.length)
        table.put(self.wording.pure[flow.index])
        table.put(flow.template.count)
        table.put(block.box.depth - flow.depth)
        table.put(self.dressed[block.inner.index])
        table.put(self.least_holds[block.inner.index])
        table.put(inset.last_line - inset.first_line)
        table.put(inset.link_length / inset.length)
        table.put(inset.tag_number)
        table.put(self.prose_before[inset.first_line] - self.prose_before[flow.first_line])
        table.put(self.prose_before[flow.last_line] - self.prose_before[inset.last_line])
        box = container_of(block)
        controls = self.controls_before[box.last_line] - self.controls_before[box.first_line]
        table.put(controls / (box.last_line - box.first_line))
        head = self.lines[box.first_line]
        table.put(head.link_length / head.length)
        table.put(self.wording.edge[head.line])
        table.put(block.line - head.line)


def density(box: Box) -> float:
    """Running text, less what it costs to take the rest of the box with it."""
    return box.prose - 0.5 * (box.length - box.prose) - 0.5 * box.link_length


def distance(line: int, box: Box) -> int:
    """How many lines before (negative) or after the box the line stands; 0 inside it."""
    return line - box.first_line if line < box.first_line else max(0, line - box.last_line + 1)


def kinship(block: Block, other: Block) -> int:
    if block.box is other.box:
        return 4
    if block.box.up() is other.box.up():
        return 3 if block.template is other.template else 2
    return 1 if block.template is other.template else 0
