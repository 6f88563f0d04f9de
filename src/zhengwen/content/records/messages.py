"""Finds what people wrote: boxes of one style, each with a name or a date beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt

from zhengwen.content.records.speech import PART_LINES, Speech, Tally
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.page.runs import (
    Record,
    Span,
    ancestors,
    common_box,
    cut_records,
    holds,
    slot_of,
    style_of,
)
from zhengwen.vocabulary import parts
from zhengwen.vocabulary.records import MESSAGE, REPLY

MOST_TRIED = 20  # styles
REACH = 40  # blocks from a message to its date or name
MOSTLY = 0.6
_RUNNING = "p blockquote pre ul ol li code a b i em strong span font h1 h2 h3 h4"
_RUNNING_TEXT = frozenset(_RUNNING.split())


@dataclass(slots=True)
class Message:
    """A box, or else neighbouring paragraphs that have no box of their own."""

    box: Box
    first: int  # in Page.blocks
    last: int
    worth: float
    opens_with_name: bool

    def margins(self, first: int, last: int) -> tuple[Span, Span]:
        """The blocks above it and those below, as far as they lie within the span."""
        above = min(max(first, self.first - REACH), self.first)
        below = max(min(last, self.last + REACH), self.last)
        return (above, self.first + self.opens_with_name), (self.last, below)


class Run:
    """Messages of one style, and the shares of them that have a date, a name or a title."""

    def __init__(self, speech: Speech, messages: list[Message], others: Sequence[Box] = ()) -> None:
        self.messages = messages
        self.records = cut_records(speech.page, [message.box for message in messages], others)
        self.families = self.records  # with the replies that are nested in them
        if len(messages) == 1:
            self.records = [_signed_part(speech, messages[0], self.records[0])]
        margins = [message.margins(record.first, record.last) for message, record in self]
        self.stamped = _share(speech.stamps, margins)
        self.named = _share(speech.names, margins)
        blocks = speech.page.blocks
        heads = [[(first, end + _may_be_title(blocks, end))] for (first, end), _ in margins]
        self.titled = _share(speech.titles, heads)
        self.believed = sum(max(speech.scores[m.first : m.last]) for m in messages) / len(messages)
        self.place = _place(speech, messages[-1].box)
        first = self.records[0].first
        headings = (b for b in blocks[max(first - 3, 0) : first] if b.context & context.HEADING)
        self.is_announced = any(block.cues & parts.COMMENT for block in headings)
        self.is_named = self.is_announced or bool(self.place & parts.COMMENT)  # as comments

    def __iter__(self) -> Iterator[tuple[Message, Record]]:
        return zip(self.messages, self.records, strict=True)

    @property
    def is_teasers(self) -> bool:
        is_apart = self.place & (parts.RELATED | parts.SIDE) and not self.place & parts.COMMENT
        return bool(is_apart or self.titled > MOSTLY)

    @property
    def worth(self) -> float:
        signed = max(self.stamped, 0.6 * self.named) * (1 + min(self.stamped, self.named))
        said = sum(max(message.worth, 0.02) for message in self.messages)
        return signed * signed * said * (0.2 if self.is_teasers else 1)


def find_thread(speech: Speech) -> tuple[list[Run], Run | None]:
    """The runs of posts, and the opening post where its markup is its own."""
    groups = _like_messages(speech, 0)
    repeated = [group for group in groups if len(group) > 1 and _worth(group) > 0]
    likely: list[Run] = []
    for group in repeated[:MOST_TRIED]:
        if any(
            run.titled < MOSTLY and run.worth >= 5 * _worth(group) + len(group) / 2
            for run in likely
        ):
            break  # no dates and names could make up for it
        run = Run(speech, group)
        if max(run.stamped, run.named) >= MOSTLY and (not run.is_teasers or run.believed > 0.25):
            likely.append(run)
    best = max(likely, key=lambda run: (run.titled < MOSTLY, run.worth), default=None)
    main = best or _lone(speech, [], groups)
    if main is None:
        return [], None
    runs = [main]
    _add_kin(speech, runs, groups, _start(speech, main.messages[0].first))
    return runs, _lone(speech, runs, groups)


def find_comments(speech: Speech, kept: Sequence[bool]) -> list[Run]:
    """Comments follow the body, and are named as such or else have both a date and a name."""
    body = [block for block in speech.page.lines if kept[block.index]]
    if not body:
        return []
    groups = _like_messages(speech, body[0].index + 1)
    tried = [Run(speech, group, [body[0].box]) for group in groups[: 2 * MOST_TRIED]]
    likely = [run for run in tried if _worth(run.messages) > 0 and _are_comments(speech, run, body)]
    runs = sorted(likely, key=lambda run: run.worth)[-1:]
    if runs:
        above = (block.index for block in body if block.index < runs[0].messages[0].first)
        _add_kin(speech, runs, groups, max(above) + 1)
    return runs


def _are_comments(speech: Speech, run: Run, body: list[Block]) -> bool:
    is_named = run.is_named or bool(run.place & REPLY and run.stamped)  # a FAQ's have no dates
    signs = is_named + (run.stamped >= MOSTLY) + (run.named >= MOSTLY)
    record, message = run.records[0], run.messages[0]
    if len(run.messages) == 1:
        margin = message.first - record.first + record.last - message.last
        is_shown = not message.box.context & context.HIDDEN
        return signs == 3 and margin <= PART_LINES and is_shown and not run.is_teasers
    if not is_named:  # teasers also have dates and names, with a link or a heading for a title
        lines = [b for b in speech.page.blocks[record.first : record.last] if b.length > 25]
        is_titled = any(b.context & (context.HEADING | context.LINK) for b in lines)
        if is_titled or run.titled > 0.3 or run.believed > 0.4 or len(run.messages) < 3:
            return False
    return body[0].index < record.first and signs - run.is_teasers >= 2


def _add_kin(speech: Speech, runs: list[Run], groups: list[list[Message]], start: int) -> None:
    """Add the posts in other styles among them: replies to replies, a chosen answer."""
    main = runs[0]
    frame = common_box(main.records[0].top, main.records[-1].top)
    style = style_of(main.messages[0].box)
    taken = _taken(speech, runs)
    tries = 0
    for group in groups:
        free = [m for m in group if m.first >= start and not taken.over((m.first, m.last))]
        if _worth(free) <= 0 or 2 * sum(message.worth > 0 for message in free) < len(free):
            continue
        if (tries := tries + 1) > 2 * MOST_TRIED:
            return
        run = Run(speech, free, _marks(runs))
        own = [message.margins(record.top.first, record.top.last) for message, record in run]
        stamped, named = _share(speech.stamps, own), _share(speech.names, own)
        is_signed = stamped >= 0.7 * main.stamped and named >= 0.5 * main.named and stamped + named
        belongs = (
            all(holds(frame, message.box) for message in free)
            or ("." in style and style_of(free[0].box) == style)
            or (run.believed > 0.3 and len(main.messages) < 10)
            or (speech.is_thread and len(main.messages) == 1 and min(stamped, named) == 1)
            or run.place & main.place & (parts.COMMENT | REPLY)
        )
        is_tight = all(_is_tight(speech, message, record) for message, record in run)
        is_teasers = run.is_teasers > main.is_teasers or run.titled > main.titled + MOSTLY
        if is_signed and belongs and is_tight and not is_teasers and _spares(speech, run, main):
            runs.append(run)
            taken = _taken(speech, runs)


def _is_tight(speech: Speech, message: Message, record: Record) -> bool:
    """Whether its date and name stand beside it, and not beside some other words."""
    (first, _), (_, last) = message.margins(record.top.first, record.top.last)
    weights = speech.weights.each
    rival = max([*weights[first : message.first], *weights[message.last : last]], default=0)
    return rival <= max(speech.weights.over((message.first, message.last)), 3) or message.worth > 1


def _lone(speech: Speech, runs: list[Run], groups: list[list[Message]]) -> Run | None:
    """A post with no like, between the headline and the runs."""
    end = min((run.messages[0].first for run in runs), default=len(speech.page.blocks))
    start = _start(speech, end)
    above = [
        message
        for group in groups
        for message in group
        if start <= message.first and message.last <= end and message.worth > 0
        if not message.box.context & context.HIDDEN
    ]
    marks = _marks(runs)
    above.sort(key=lambda m: (m.worth / (REACH + m.first - start), m.box.depth), reverse=True)
    for message in above[:4]:
        run = Run(speech, [message], marks)
        doubt = 0.6 - 0.3 * run.stamped - 0.25 * run.named + 0.3 * run.is_teasers
        below = (other for other in runs if other.messages[0].first == end)
        if run.believed > doubt and all(_spares(speech, run, other) for other in below):
            return run
    return None


def _start(speech: Speech, end: int) -> int:
    """Posts start under the headline, unless that was found below one."""
    return speech.headline + 1 if speech.headline is not None and speech.headline < end else 0


def _spares(speech: Speech, run: Run, main: Run) -> bool:
    """Whether the posts of the main run keep their dates and names beside this one's."""
    again = Run(speech, main.messages, _marks([run]))
    return again.stamped >= main.stamped and again.named >= main.named


def _marks(runs: list[Run]) -> list[Box]:
    return [message.box for run in runs for message in run.messages]


def _taken(speech: Speech, runs: list[Run]) -> Tally:
    inside = [False] * len(speech.page.blocks)
    for run in runs:
        for message in run.messages:
            inside[message.first : message.last] = [True] * (message.last - message.first)
    return Tally(inside)


def _share(signs: Tally, margins: Sequence[Sequence[Span]]) -> float:
    return sum(signs.over(*spans) > 0 for spans in margins) / len(margins)


def _may_be_title(blocks: Sequence[Block], first: int) -> bool:
    """A message may open with its title. Some sites make a link of a whole comment, though."""
    block = blocks[min(first, len(blocks) - 1)]
    return bool(block.context & context.HEADING or not block.box.cues & MESSAGE)


def _worth(messages: list[Message]) -> float:
    return sum(message.worth for message in messages)


def _signed_part(speech: Speech, message: Message, record: Record) -> Record:
    """No neighbour bounds a lone message's record. It ends once it has a date and a name, and
    takes in a panel at its side that names someone."""
    for box in ancestors(message.box):
        if box is record.top:
            break
        margins, outer = message.margins(box.first, box.last), box.up()
        has_panel = speech.names.over((outer.first, box.first)) and box.last == outer.last
        if has_panel and not outer.first <= (speech.headline or 0) < box.first:
            continue
        if speech.stamps.over(*margins) and speech.names.over(*margins):
            return Record.of(speech.page, message.box, box)
    return record


def _place(speech: Speech, box: Box) -> int:
    """The cues of the boxes around it that do not also hold the headline."""
    cues = 0
    for outer in ancestors(box):
        if outer.first <= (speech.headline or 0) < outer.last:
            break
        cues |= outer.cues | (parts.SIDE if outer.tag == "aside" else 0)
    return cues


def _like_messages(speech: Speech, start: int) -> list[list[Message]]:
    """All that may be messages, by style. The styles that hold the most speech come first."""
    groups: dict[str, list[Message]] = {}

    def add(slot: str, box: Box, first: int, last: int) -> None:
        if first < start or box.context & (context.NAV | context.DIALOG):
            return
        if speech.bylines.over((first, last)) == last - first:
            return
        group = groups.setdefault(slot, [])
        if not group or not (holds(group[-1].box, box) or holds(box, group[-1].box)):
            weight = speech.weights.over((first, last))
            # The root makes many posts worth more than one box around them all.
            worth = sqrt(weight + 25) - 5 if weight > 0 else max(weight / 10, -0.5)
            has_name = speech.names.each[first] > speech.bylines.each[first]
            group.append(Message(box, first, last, worth, has_name))

    lines = speech.page.lines
    for box in speech.page.boxes[1:]:
        if box.tag in _RUNNING_TEXT and not (box.classes or box.names):
            continue
        if box.is_block and box.last > box.first and (box.length or box.cues & MESSAGE):
            add(slot_of(box), box, box.first, box.last)
        elif box.length:
            first, last = lines[box.first_line], lines[box.last_line - 1]
            add(slot_of(box), box, first.index, last.index + 1)
    for holder, first, last in _loose_paragraphs(speech):
        mark, above = first.box, lines[max(first.line - 1, 0)]
        if mark is holder and speech.stamps.each[above.index] and holds(holder, above.box):
            mark = above.owners[0]  # bare text between bylines has no box but theirs
        add(f"in {slot_of(holder)}", mark, first.index, last.index + 1)
    found = [group for group in groups.values() if any(message.worth > 0 for message in group)]
    # Classes that only give a style recur all over a page, so its exact paths are tried too.
    for group in [group for group in found if len(group) > 2]:
        paths: dict[int, list[Message]] = {}
        for message in group:
            paths.setdefault(message.box.path, []).append(message)
        paths.pop(0, None)  # boxes with no text have none
        spoken = sorted((part for part in paths.values() if len(part) > 1), key=_worth)
        found += (part for part in spoken[-3:] if len(paths) > 1 and _worth(part) > 0)
    return sorted(found, key=lambda group: (_worth(group), group[0].box.depth), reverse=True)


def _loose_paragraphs(speech: Speech) -> Iterator[tuple[Box, Block, Block]]:
    """Paragraphs that share their box with other lines: the box, their first and their last."""

    def holder_of(block: Block) -> Box | None:
        if speech.bylines.each[block.index]:
            return None
        box = block.box
        while box.tag in _RUNNING_TEXT:
            box = box.up()
        return box

    for holder, group in groupby(speech.page.lines, holder_of):
        lines = list(group)
        if holder is not None and holder.last_line - holder.first_line > len(lines):
            yield holder, lines[0], lines[-1]
