"""Finds what people wrote: boxes of one style, each with a name or a date beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

from zhengwen.content.records.posters import is_name_line
from zhengwen.content.records.stamps import is_stamp
from zhengwen.page import context
from zhengwen.page.markup import words
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.page.runs import Record, cut_records, holds, slot_of, style_of
from zhengwen.vocabulary.records import MESSAGE, POSTER, SIGNATURE, STANDING, TOOLS

EVEN_CHANCE = 0.35
MOST_TRIED = 16
_RUNNING_TEXT = words("p blockquote pre ul ol li code a b i em strong span font h1 h2 h3 h4")
_NO_PLACE = context.NAV | context.DIALOG


@dataclass(slots=True)
class Message:
    """A box, or else neighbouring paragraphs that have no box of their own."""

    box: Box
    first: int  # in Page.blocks
    last: int
    worth: float


@dataclass(slots=True)
class Run:
    messages: list[Message]
    records: list[Record]
    stamped: float  # the share of its records with a date
    named: float

    @property
    def worth(self) -> float:
        signed = max(self.stamped, 0.6 * self.named) * (1 + min(self.stamped, self.named))
        return signed * signed * _worth(self.messages)


class Speech:
    """For each block, how much it reads like a person's words, and whether it signs some."""

    def __init__(self, page: Page, scores: Sequence[float], trust: float) -> None:
        self.page = page
        count = len(page.blocks)
        self.weights, self.is_stamp, is_name = [0.0] * count, [False] * count, [False] * count
        around = [0] * len(page.boxes)
        for box in page.text_boxes:
            if box.last_line - box.first_line <= 12 and not box.cues & MESSAGE:
                around[box.index] = around[box.up().index] | box.cues
        for block in page.lines:
            at, score = block.index, scores[block.index]
            self.is_stamp[at] = score < 0.85 and is_stamp(block)
            is_name[at] = score < 0.85 and is_name_line(block)
            if self.is_stamp[at] or is_name[at]:
                chance = min(score, 0.3) * trust
            else:
                chance = _chance(block, around[block.inner.index])
                chance = max(score, chance + (score - chance) * trust)
            self.weights[at] = (chance - EVEN_CHANCE) * (4 + sqrt(block.length))
        self._weights = [0.0, *accumulate(self.weights)]
        self._stamps = [0, *accumulate(self.is_stamp)]
        self._names = [0, *accumulate(is_name)]

    def weight(self, first: int, last: int) -> float:
        return self._weights[min(last, len(self.weights))] - self._weights[first]

    def stamps(self, first: int, last: int) -> int:
        return self._stamps[min(last, len(self.weights))] - self._stamps[first]

    def names(self, first: int, last: int) -> int:
        return self._names[min(last, len(self.weights))] - self._names[first]


def _chance(block: Block, cues: int) -> float:
    if block.context & context.CONTROL or cues & SIGNATURE:
        return 0.0
    if block.kind == CODE:
        return 0.9
    if block.copies > 1 and (block.length < 50 or block.copies > 3):
        return 0.05
    if block.link_length > 0.8 * block.length:
        return 0.5 if "://" in block.text else 0.2
    if block.length >= 60 or (block.ends_sentence and block.length > 8):
        return 0.9
    if block.digits > 0.1 or cues & (TOOLS | STANDING | POSTER):
        return 0.15
    return 0.7 if block.box.tag == "p" or (block.box.cues | block.inner.cues) & MESSAGE else 0.5


def find_runs(speech: Speech, groups: list[list[Message]]) -> list[Run]:
    """The best run, and those in other styles among it: replies to replies, a chosen answer."""
    repeated = [group for group in groups if len(group) > 1][:MOST_TRIED]
    tried = [_run_of(speech, group, []) for group in repeated]
    best = max(tried, key=lambda run: run.worth, default=None)
    if best is None or max(best.stamped, best.named) < 0.6:
        return []
    return [best]


def add_kin(speech: Speech, runs: list[Run], groups: list[list[Message]], start: int) -> None:
    page = speech.page
    main = runs[0]
    frame = main.records[0].top
    while not holds(frame, main.records[-1].top):
        frame = frame.up()
    style = style_of(main.messages[0].box)
    tries = 0
    taken = _taken(page, runs)
    for group in groups:
        free = [
            message
            for message in group
            if taken[message.first] == taken[message.last]
            and message.first >= start
            and (
                message.first < frame.last
                or (
                    "." in style
                    and style_of(message.box) == style
                    and holds(frame.up().up(), message.box)
                )
            )
        ]
        if not free or _worth(free) <= 0:
            continue
        if (tries := tries + 1) > MOST_TRIED:
            return
        others = [message.box for run in runs for message in run.messages]
        run = _run_of(speech, free, others)
        if _is_signed_apart(speech, run, runs):
            runs.append(run)
            taken = _taken(page, runs)


def _is_signed_apart(speech: Speech, run: Run, runs: list[Run]) -> bool:
    """Whether its records have a date and a name of their own, and take none from a post."""
    main = runs[0]
    if run.stamped < 0.7 * main.stamped or (
        run.named < 0.5 * main.named and not all(m.box.cues & MESSAGE for m in run.messages)
    ):
        return False
    marks = [message.box for message in run.messages]
    again = _run_of(speech, main.messages, marks)
    return again.stamped >= main.stamped and again.named >= main.named


def _taken(page: Page, runs: list[Run]) -> list[int]:
    """How many blocks of the runs' messages lie before each block."""
    inside = [False] * len(page.blocks)
    for run in runs:
        for message in run.messages:
            inside[message.first : message.last] = [True] * (message.last - message.first)
    return [0, *accumulate(inside)]


def _run_of(speech: Speech, messages: list[Message], others: list[Box]) -> Run:
    records = cut_records(speech.page, [message.box for message in messages], others)
    stamped = named = 0
    for message, record in zip(messages, records, strict=True):
        above = min(max(record.first, message.first - 40), message.first), message.first
        below = message.last, max(min(record.last, message.last + 25), message.last)
        stamped += speech.stamps(*above) + speech.stamps(*below) > 0
        named += speech.names(*above) + speech.names(*below) > 0
    return Run(messages, records, stamped / len(messages), named / len(messages))


def _worth(messages: list[Message]) -> float:
    return sum(message.worth for message in messages)


def like_messages(speech: Speech) -> list[list[Message]]:
    """All that may be messages, by style. The styles that hold the most speech come first."""
    groups: dict[str, list[Message]] = {}
    for box in speech.page.text_boxes[1:]:
        if box.context & _NO_PLACE or (box.tag in _RUNNING_TEXT and "." not in style_of(box)):
            continue
        group = groups.setdefault(slot_of(box), [])
        if not group or not holds(group[-1].box, box):
            first = speech.page.lines[box.first_line].index if not box.is_block else box.first
            last = speech.page.lines[box.last_line - 1].index + 1 if not box.is_block else box.last
            group.append(_message(speech, box, box, first, last))
    for holder, first, last in _loose_paragraphs(speech):
        group = groups.setdefault(f"in {slot_of(holder)}", [])
        box = speech.page.blocks[first].box
        if not group or not (holds(group[-1].box, box) or holds(box, group[-1].box)):
            group.append(_message(speech, box, holder, first, last))
    found = [group for group in groups.values() if _worth(group) > 0]
    return sorted(found, key=lambda group: (_worth(group), group[0].box.depth), reverse=True)


def _message(speech: Speech, box: Box, holder: Box, first: int, last: int) -> Message:
    weight = speech.weight(first, last)
    worth = sqrt(weight + 25) - 5 if weight > 0 else max(weight / 10, -0.5)
    if worth > 0 and holder.cues & MESSAGE:
        worth *= 1.1
    return Message(box, first, last, worth)


def _loose_paragraphs(speech: Speech) -> Iterator[tuple[Box, int, int]]:
    """Paragraphs that share their box with a date or a name, and the blocks that they span."""
    holder: Box | None = None
    first = last = 0
    for block in speech.page.lines:
        box: Box | None = block.box
        while (
            box.tag in _RUNNING_TEXT
            and not (box.tag == "li" and (box.classes or box.years))
            and not (box.classes and box.tag != "blockquote" and box.tag != "pre")
        ):
            box = box.up()
        if speech.is_stamp[block.index] or speech.names(block.index, block.index + 1):
            box = None
        if box is not holder:
            if (
                holder is not None
                and holder.last_line - holder.first_line
                > speech.page.blocks[last - 1].line + 1 - speech.page.blocks[first].line
            ):
                yield holder, first, last
            holder, first = box, block.index
        last = block.index + 1
    if holder is not None:
        yield holder, first, last


def discussion(draft, speech, is_thread):
    groups = like_messages(speech)
    runs = find_runs(speech, groups)
    start = draft.headline or 0
    if runs:
        first = runs[0].messages[0].first
        add_kin(
            speech,
            runs,
            groups,
            (start if start < first else 0) if is_thread else runs[0].records[0].first,
        )
    if is_thread:
        first = min((run.messages[0].first for run in runs), default=len(draft.page.blocks))
        if start > first:
            start = 0
        lone = [
            m
            for group in groups
            for m in group
            if start < m.first
            and m.last <= first
            and (not runs or m.last <= min(r.records[0].first for r in runs) or True)
        ]
        others = [m.box for run in runs for m in run.messages]
        for message in sorted(lone, key=lambda m: (m.worth, m.box.depth), reverse=True)[:4]:
            if message.worth <= 0:
                break
            run = _run_of(speech, [message], others)
            believed = max(draft.scoring.scores[message.first : message.last])
            if runs and _run_of(speech, runs[0].messages, [message.box]).stamped < runs[0].stamped:
                continue
            if not runs or (believed > 0.1 and run.stamped) or believed > 0.6:
                runs.append(run)
                break
    return runs
