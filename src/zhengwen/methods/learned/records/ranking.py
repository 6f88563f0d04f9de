# cython: wraparound=False, initializedcheck=False
"""Ranks groups, then the members of the likely ones, and chooses the entries and the posts."""

from __future__ import annotations

from array import array
from operator import attrgetter

from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.records.candidates import BOX, Candidate
from zhengwen.methods.learned.records.features import Evidence
from zhengwen.methods.learned.table import Table, zeros

UNLIKELY = 0.01  # the members of such a group are not looked at, unless the page has no better
ALIKE_SHARE = 0.25
_CHANCE, _PLACE = attrgetter("chance"), attrgetter("first", "box.index")


def likely_members(
    forest: Forest, evidence: Evidence, groups: list[list[Candidate]]
) -> tuple[list[Candidate], Table]:
    """The members of the groups that `forest` believes in, and their features."""
    sketches = evidence.of_groups(groups)
    chances = found = forest.chances(sketches)
    least = min(UNLIKELY, max(found, default=0.0) / 2)
    likely = [number for number in range(len(groups)) if chances[number] >= least]
    members = [member for number in likely for member in groups[number]]
    return members, evidence.of_members(groups, sketches, chances, likely)


def choose(forest: Forest, members: list[Candidate], table: Table, lines: int) -> list[Candidate]:
    """The best members that share no text, in the page's order.

    One raises the expected F1 when its chance is above half of the best.
    """
    chances = forest.chances(table)
    best = 0.0
    for position in range(len(members)):
        member = members[position]
        member.chance = chances[position]
        best = max(best, member.chance)
    shapes = {member.shape for member in members if 2 * member.chance > best}
    # A post of one word is doubted, though it has the markup of those that are sure.
    share = ALIKE_SHARE if members and members[0].form >= BOX else 0.5
    good = [member for member in members if member.chance > share * best and member.shape in shapes]
    taken = zeros(lines)
    chosen = []
    for member in sorted(good, key=_CHANCE, reverse=True):
        is_free = True
        for line in range(member.first, member.last):
            is_free &= taken[line] + member.share < 1.001
        if is_free:
            chosen.append(member)
            for line in range(member.first, member.last):
                taken[line] += member.share
    return sorted(chosen, key=_PLACE)


class Membership:
    """The chosen candidates of one kind, and how each line of the page stands to them."""

    def __init__(self, chosen: list[Candidate], evidence: Evidence) -> None:
        self.chosen = chosen
        self.evidence = evidence
        count = len(evidence.lines)
        self.latest = array("i", [-1]) * count  # by line: the last one that starts at or above it
        self.expected = self.best = self.mass = self.length = 0.0
        self.first = self.last = 0
        if chosen:
            self.add_up(count)

    def add_up(self, count: int) -> None:
        evidence = self.evidence
        for number in range(len(self.chosen)):
            member = self.chosen[number]
            self.expected += member.chance
            self.best = max(self.best, member.chance)
            self.mass += evidence.mass_in(member.first, member.last)
            self.length += evidence.length_of(member)
            self.latest[member.first] = number
            self.first = self.first if number else member.first
            self.last = member.last
        for line in range(1, count):
            self.latest[line] = max(self.latest[line], self.latest[line - 1])

    def holds(self, line: int) -> float:
        """The chance of the one that the line is part of, or 0."""
        if self.latest[line] < 0:
            return 0.0
        member = self.chosen[self.latest[line]]
        return member.chance if line < member.last else 0.0

    def put_line(self, table: Table, line: int) -> None:
        number = self.latest[line]
        table.put(self.holds(line))
        table.put(line - self.first if line < self.first else max(line - self.last + 1, 0))
        table.put(self.best)
        table.put(self.expected)
        table.put_share(self.mass, self.evidence.mass_in(0, len(self.evidence.lines)))
        table.put_share(self.mass, self.length)
        table.put(self.evidence.mass_in(0, self.first))
        if number < 0:
            table.cursor += 5
            return
        member = self.chosen[number]
        table.put(number + 1)
        table.put(member.chance)
        table.put(line - member.last + 1)
        table.put(self.holds(line) / self.best)
        table.put(
            self.evidence.mass_in(member.first, member.last) / self.evidence.length_of(member)
        )

    def put_page(self, table: Table) -> None:
        """What tells a page of these records from one that only has some beside its text."""
        evidence, count = self.evidence, len(self.evidence.lines)
        whole = evidence.mass_in(0, count)
        table.put(self.best)
        table.put(self.expected)
        table.put(len(self.chosen))
        table.put_share(self.length, len(self.chosen))
        table.put_share(self.mass, whole)
        table.put_share(self.mass, self.length)
        table.put(evidence.mass_in(0, self.first))
        table.put_share(evidence.mass_in(self.first, self.last), whole)
        table.put_share(evidence.mass_in(self.last, count), whole)
        table.put(self.first - evidence.clues.echo)
        table.put((self.last - self.first) / count)
        evidence.table = table
        evidence.put_lines(self.first, self.last)
        evidence.put_announcement(self.first)
        table.put(evidence.mass_in(self.last, count))
        table.put(evidence.lines_to_pager(self.last))
