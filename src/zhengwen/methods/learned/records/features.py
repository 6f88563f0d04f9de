# cython: wraparound=False, initializedcheck=False
"""What the rankers know of a group of candidates, and of each member of a likely group."""

from __future__ import annotations

from array import array

from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.records.candidates import BOX, Candidate, Proposals
from zhengwen.methods.learned.table import Table, zeros
from zhengwen.methods.learned.words import Wording
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.page.spelling import in_any_script
from zhengwen.vocabulary import parts, records
from zhengwen.vocabulary.names import cues_of

# Stored models read these columns, so a format that needs others only adds them.
SKETCH, GROUP_WIDTH = 51, 86
DETAIL = 153
MEMBER_WIDTH = 2 * DETAIL + 7 + GROUP_WIDTH - SKETCH
SAMPLE = 6  # members that speak for a group
NEAR = 3  # lines above and below a candidate
FARTHEST = 30
TITLE_LENGTH, LABEL_LENGTH = 20, 60

# What is summed over lines.
_LENGTH, _MASS, _LINKED, _PROSE, _DATES, _NAMES, _TITLES, _HEADINGS, _COPIES, _MEDIA = range(10)
_SUMS = 10
_NAMING = records.POSTER | records.NAMING
_PLACES = array(
    "i",
    [
        context.HIDDEN | context.DIALOG,
        context.NAV | context.HEADER,
        context.ASIDE | context.FOOTER,
        context.ARTICLE | context.MAIN,
        context.HEADING,
        context.LIST_ITEM,
        context.TABLE,
        context.QUOTE | context.PRE,
        context.FORM | context.CONTROL,
    ],
)
_OUTER_NAMES = array(
    "q",
    [
        parts.COMMENT | records.REPLY,
        parts.RELATED,
        parts.MENU | parts.SHARE,
        parts.SIDE | parts.FOOT | parts.ADVERT,
        parts.POST,
        records.QUOTED | records.SIGNATURE,
    ],
)
_OWN_NAMES = array(
    "q",
    [
        records.MESSAGE,
        parts.COMMENT | parts.POST | records.REPLY,
        parts.TITLE,
        _NAMING | parts.BYLINE,
        records.SIGNATURE | records.EDITED | records.TOOLS | records.STANDING | parts.MENU,
    ],
)
_HEADING, _TITLE, _PAGE_PART = context.HEADING, parts.TITLE, parts.MENU | parts.COMMENT
_ANNOUNCING = parts.COMMENT | parts.RELATED


class Evidence:
    """One page's sums over lines, from which any run of lines is described at once."""

    def __init__(
        self, proposals: Proposals, clues: Clues, wording: Wording, beliefs: array[float]
    ) -> None:
        self.proposals = proposals
        self.clues = clues
        self.wording = wording
        self.kind_chances = array("d", wording.kind_chances)
        self.lines = proposals.page.lines
        self.sums = zeros(_SUMS * (len(self.lines) + 1))
        self.table = Table(0, 0)
        self.addresses: dict[str, int] = {}  # how many candidates lead to each
        self.add_up(beliefs)

    def add_up(self, beliefs: array[float]) -> None:
        sums = self.sums
        for block in self.lines:
            at = _SUMS * (block.line + 1)
            near = block.inner_cues | block.inner.cues | block.inner.up().cues | block.box.cues
            is_title = block.link_length >= TITLE_LENGTH and 2 * block.link_length > block.length
            sums[at] = block.length
            sums[at + 1] = block.length * beliefs[block.line]
            sums[at + 2] = block.link_length
            sums[at + 3] = block.prose
            sums[at + 4] = self.proposals.is_dated[block.line]
            sums[at + 5] = near & _NAMING != 0 and block.length < 2 * LABEL_LENGTH
            sums[at + 6] = is_title and block.copies < 3
            sums[at + 7] = block.context & _HEADING != 0
            sums[at + 8] = block.copies > 1
            sums[at + 9] = block.media_before + block.media_inside > 0
            for column in range(at, at + _SUMS):
                sums[column] += sums[column - _SUMS]

    def total(self, what: int, first: int, last: int) -> float:
        return self.sums[_SUMS * last + what] - self.sums[_SUMS * first + what]

    def of_groups(self, groups: list[list[Candidate]]) -> Table:
        """A row for each group: the mean of some members, the lines that it spans, and the page."""
        table = self.table = Table(len(groups), GROUP_WIDTH)
        count, longest = len(self.lines), 1.0
        sizes = zeros(len(groups))
        for row in range(len(groups)):
            group = groups[row]
            for member in group:
                sizes[row] += min(self.length_of(member), 5 * TITLE_LENGTH)
            longest = max(longest, sizes[row])
        for row in range(len(groups)):
            group = groups[row]
            step = (len(group) + SAMPLE - 1) // SAMPLE
            samples = (len(group) + step - 1) // step
            table.scale = 1 / samples
            for position in range(samples):
                table.seek(row, 0)
                self.put_sketch(group[position * step])
            assert table.is_at(row, SKETCH), table.cursor - row * GROUP_WIDTH
            table.scale = 1
            first, last = group[0], group[len(group) - 1]
            table.put(len(group))
            table.put(sizes[row] / longest)
            table.put((last.last - first.first) / len(group))
            table.put(first.first - self.clues.echo)
            table.put(first.first / count)
            table.put(last.last / count)
            self.put_lines(first.first, max(last.last, first.last))
            mass = self.total(_MASS, 0, count)
            table.put(self.total(_MASS, 0, first.first))
            table.put_share(self.total(_MASS, 0, first.first), mass)
            table.put_share(self.total(_MASS, last.last, count), mass)
            table.put_share(self.total(_LENGTH, first.first, last.last), self.total(0, 0, count))
            table.put(mass)
            table.put_share(self.total(_PROSE, 0, count), self.total(_LENGTH, 0, count))
            table.put(self.clues.echo_match)
            for kind in range(len(self.kind_chances)):
                table.put(self.kind_chances[kind])
            self.put_announcement(first.first)
            assert table.is_at(row, GROUP_WIDTH), table.cursor - row * GROUP_WIDTH
        return table

    def mass_in(self, first: int, last: int) -> float:
        """The length of body that the lines are believed to hold."""
        return self.total(_MASS, first, last)

    def length_of(self, candidate: Candidate) -> float:
        return candidate.share * self.total(_LENGTH, candidate.first, candidate.last)

    def lines_to_pager(self, line: int) -> int:
        """How soon a short line follows that has links and figures, or is named as a menu."""
        for below in range(line, min(line + FARTHEST, len(self.lines))):
            block = self.lines[below]
            is_named = (block.cues | block.box.cues | block.box.up().cues) & parts.MENU != 0
            if block.link_length and block.digits and (is_named or block.digits > 0.5):
                return below - line
        return FARTHEST

    def put_announcement(self, line: int) -> None:
        """A short line such as "3 comments" or "Related" above the group."""
        cues = 0
        for above in range(max(line - 2 * NEAR, 0), line):
            block = self.lines[above]
            if block.length < LABEL_LENGTH and not block.earlier_copies:
                cues |= block.cues
        self.table.put_bits(cues & _ANNOUNCING, 2)
        block = self.lines[line]
        if block.heading < 0:
            self.table.cursor += 3
            return
        self.table.put(line - block.heading)
        self.table.put(block.heading == self.clues.echo)
        block = self.lines[block.heading]
        self.table.put(block.cues & _ANNOUNCING)

    def put_lines(self, first: int, last: int) -> None:
        table = self.table
        first, last = max(first, 0), min(last, len(self.lines))
        if first >= last:
            table.cursor += 11
            return
        length = self.total(_LENGTH, first, last)
        table.put(last - first)
        table.put(length)
        for what in range(1, 4):
            table.put(self.total(what, first, last) / length)
        for what in range(4, _SUMS):
            table.put(self.total(what, first, last) / (last - first))

    def put_sketch(self, candidate: Candidate) -> None:
        table, box, block = self.table, candidate.box, self.lines[candidate.first]
        first, last = candidate.first, candidate.last
        table.put(candidate.form)
        table.put(min(self.length_of(candidate), 600))
        table.put(candidate.share)
        self.put_lines(first, last)
        above, below = max(first - NEAR, 0), min(last + NEAR, len(self.lines))
        for what in range(4, 7):
            table.put(self.total(what, above, first) > 0)
            table.put(self.total(what, last, below) > 0)
        table.put_share(self.total(_MASS, last, below), self.total(_LENGTH, last, below))
        table.put(self.total(_PROSE, last, below) > 0)
        named = box if candidate.form >= BOX else block.box
        table.put(named.tag_number)
        table.put(block.links)
        table.put(block.link_kind)
        table.put(block.digits)
        table.put(self.wording.holds[named.index])
        table.put(self.wording.pure[named.index])
        table.put(self.wording.least_holds[named.index])
        table.put(self.wording.edge[first])
        table.put(self.clues.of_title[first])
        places = block.context | box.context if candidate.form < BOX else box.context
        for position in range(len(_PLACES)):
            table.put(places & _PLACES[position] != 0)
        for position in range(len(_OUTER_NAMES)):
            table.put(self.clues.outer_cues[named.index] & _OUTER_NAMES[position] != 0)
        for position in range(len(_OWN_NAMES)):
            table.put((box.cues | named.cues) & _OWN_NAMES[position] != 0)

    def of_members(
        self,
        groups: list[list[Candidate]],
        sketches: Table,
        chances: array[float],
        likely: list[int],
    ) -> Table:
        """A row for each member of the `likely` groups, in order."""
        count = best = 0
        alike: dict[int, float] = {}
        self.addresses = {}
        # By line: the likeliest group that has it, and how long its member there is.
        rivals, spans = zeros(len(self.lines) + 1), zeros(len(self.lines) + 1)
        for number in likely:
            group, chance = groups[number], chances[number]
            if not count or chance * len(group) > chances[best] * len(groups[best]):
                best = number
            count += len(group)
            for member in group:
                alike[member.shape] = alike.get(member.shape, 0.0) + chance
                if member.form < BOX:
                    member.address = (member.box.element.attr("href") or "")[:200]
                self.addresses[member.address] = self.addresses.get(member.address, 0) + 1
                for line in range(member.first, member.last):
                    if chance > rivals[line]:
                        rivals[line], spans[line] = chance, self.length_of(member)
        table = self.table = Table(count, MEMBER_WIDTH)
        row = 0
        for number in likely:
            group = groups[number]
            for position in range(len(group)):
                member = group[position]
                table.seek(row + position, 0)
                self.put_member(group, position)
                self.put_rivals(member, groups[best], rivals, spans)
                table.put(alike[member.shape] - chances[number] * len(group))
                assert table.is_at(row + position, DETAIL), table.cursor % MEMBER_WIDTH
                table.put(position)
                table.put(len(group) - position)
                table.put(chances[number])
                table.put(chances[best])
                table.put(len(groups[best]))
                table.put(len(group) / len(groups[best]))
                table.put(number == best)
                table.put_cells(sketches, number, SKETCH, GROUP_WIDTH)
            table.put_means(row, row + len(group), DETAIL, MEMBER_WIDTH - DETAIL)
            row += len(group)
        return table

    def put_member(self, group: list[Candidate], position: int) -> None:
        table, member = self.table, group[position]
        before = group[position - 1] if position else None
        after = group[position + 1] if position + 1 < len(group) else None
        first, last = member.first, member.last
        start = before.last if before is not None else first - FARTHEST
        end = after.first if after is not None else last + FARTHEST
        self.put_sketch(member)
        self.put_lines(max(start, first - NEAR), first)
        self.put_lines(last, min(end, last + NEAR))
        self.put_lines(last, min(end, last + FARTHEST))
        # Its record: the widest box around it that holds neither of its neighbours.
        record = member.box
        while not record.token_end:
            record = record.up()
        own = record
        while record.up().first_line >= start and record.up().last_line <= end and record.index:
            record = record.up()
        self.put_lines(record.first_line, first)
        self.put_lines(last, record.last_line)
        table.put(own.depth - record.depth)
        table.put(record.tag_number)
        # A sidebar's links may have the tags of the list's, but lie in another box.
        table.put(record.up().first_line < start and before is not None)
        table.put(record.up().last_line > end and after is not None)
        table.put(self.lines[first].template.count / len(group))
        table.put(record.template.count / len(group))
        table.put(own.last_line - own.first_line)
        table.put(own.widen().last_line - own.widen().first_line - (last - first))
        table.put(own.up().cues & _OWN_NAMES[0] != 0)
        self.put_edge(self.lines[first], own)
        self.put_edge(self.lines[last - 1], own)
        self.put_address(member, before or after)

    def put_edge(self, block: Block, box: Box) -> None:
        table = self.table
        table.put(block.length)
        table.put(block.box.depth - box.depth)
        table.put(in_any_script(block.ending))
        table.put(block.copies)
        table.put(self.proposals.is_dated[block.line])
        table.put(self.wording.text[block.line])
        table.put(self.wording.least_holds[block.inner.index] - self.wording.least_holds[box.index])
        table.put(self.clues.outer_cues[block.inner.index] & _OWN_NAMES[4] != 0)

    def put_address(self, member: Candidate, neighbour: Candidate | None) -> None:
        table, address = self.table, member.address
        slashes = digits = hyphens = 0
        for character in address:
            slashes += character == "/"
            digits += "0" <= character <= "9"
            hyphens += character in "-_%"
        cues = cues_of(address.replace("/", " "))
        table.put(len(address))
        table.put(slashes)
        table.put(digits)
        table.put(hyphens)
        table.put("?" in address)
        table.put("#" in address)
        table.put(cues & _NAMING != 0)
        table.put(cues & _PAGE_PART != 0)
        table.put(self.addresses[address])
        table.put(likeness(address, neighbour.address) if neighbour is not None else -1)

    def put_rivals(
        self, member: Candidate, best: list[Candidate], rivals: array[float], spans: array[float]
    ) -> None:
        """How it stands to the likeliest group, and to what else claims its lines."""
        table, opener, closer = self.table, best[0], best[len(best) - 1]
        table.put(min(member.last - opener.first - 1, 0) + max(member.first - closer.last + 1, 0))
        table.put(likeness(member.address, opener.address))
        table.put(member.box.look == opener.box.look)
        around = opener.box
        while not around.index <= member.box.index < around.end or around.last_line < closer.last:
            around = around.up()
        table.put_share(closer.last - opener.first, around.last_line - around.first_line)
        table.put(rivals[member.first])
        table.put(rivals[member.last - 1])
        table.put(rivals[member.last])
        table.put(rivals[max(member.first - 1, 0)])
        table.put(spans[member.first] / self.length_of(member))
        table.put(self.total(_MASS, 0, member.first))
        table.put(member.first - self.clues.echo)


def likeness(ours: str, theirs: str) -> float:
    """The share of two addresses that agrees from their start, with all digits as one."""
    count = min(len(ours), len(theirs))
    same = 0
    while same < count and (
        ours[same] == theirs[same] or ("0" <= ours[same] <= "9" and "0" <= theirs[same] <= "9")
    ):
        same += 1
    return 2.0 if ours == theirs else same / max(len(ours), len(theirs))
