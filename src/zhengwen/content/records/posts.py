"""From the messages on a page to its posts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from zhengwen.content.records.messages import Message, Run, Speech
from zhengwen.content.records.posters import name_posters
from zhengwen.content.records.stamps import dates_in, in_one_order
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.runs import Record
from zhengwen.vocabulary.records import EDITED, SIGNATURE, TOOLS

REACH = 40  # blocks from a message to its date or name
_EDIT_NOTE = re.compile(
    r"\W*(?:本帖最后由|本帖最後由|此[帖贴]由|last edited|edited (?:by|\d|[A-Z][a-z]+ \d)|zuletzt (?:bearbeitet"
    r"|geändert)|geändert von|dernière (?:modification|édition))",
    re.IGNORECASE,
)
_FLOOR = re.compile(r"#\d*|\d+ ?[#楼樓F]|沙发|板凳|地板|permalink|link", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FoundPost:
    blocks: tuple[int, ...]  # its own text and pictures, in order
    author: str | None
    published: datetime | date | None
    url: str | None
    parent: int | None


def posts_of(speech: Speech, runs: Sequence[Run], reader: DateReader) -> list[FoundPost]:
    page = speech.page
    is_said = [False] * len(page.blocks)
    for run in runs:
        for message in run.messages:
            is_said[message.first : message.last] = [True] * (message.last - message.first)
    found = []
    for run in runs:
        pairs = list(zip(run.messages, run.records, strict=True))
        around = [_around(page, message, record, is_said) for message, record in pairs]
        names = name_posters([(a, m.first) for a, m in zip(around, run.messages, strict=True)])
        readings = []
        for (message, record), lines in zip(pairs, around, strict=True):
            boxes = _boxes_around(page, message, record, is_said)
            dates = dates_in(lines, boxes, reader)
            best = max(
                dates,
                key=lambda d: d[0] - abs(d[1] - message.first) / 100 - 0.6 * (d[1] >= message.last),
                default=None,
            )
            readings.append(best[2] if best and best[0] > -2 else None)
        for (message, record), name, moment in zip(
            pairs, names, in_one_order(readings), strict=True
        ):
            blocks = _own_blocks(speech, message)
            if blocks:
                url = _own_url(page, record, _boxes_around(page, message, record, is_said), speech)
                found.append((message, record, FoundPost(blocks, name, moment, url, None)))
    found.sort(key=lambda one: one[0].first)
    return [post for _, _, post in found]


def _around(page: Page, message: Message, record: Record, is_said: list[bool]) -> list[Block]:
    blocks = page.blocks[
        max(record.first, message.first - REACH) : min(record.last, message.last + REACH)
    ]
    return [block for block in blocks if block.text and not is_said[block.index]]


def _boxes_around(page: Page, message: Message, record: Record, is_said: list[bool]) -> list[Box]:
    return [
        box
        for box in page.boxes[record.start : record.end]
        if message.first - REACH <= box.first < message.last + REACH
        and not (box.index > message.box.index and message.first <= box.first < message.last)
    ]


def _own_blocks(speech: Speech, message: Message) -> tuple[int, ...]:
    own = []
    for block in speech.page.blocks[message.first : message.last]:
        if block.context & ~message.box.context & (context.HIDDEN | context.CONTROL):
            continue
        if block.text:
            cues, box = 0, block.inner
            while box.index > message.box.index:
                cues |= box.cues
                box = box.up()
            if cues & (SIGNATURE | TOOLS | EDITED) and speech.weights[block.index] < 0:
                continue
            if _EDIT_NOTE.match(block.text) and block.digits:
                continue
        own.append(block.index)
    return tuple(own)


def _own_url(page: Page, record: Record, boxes: list[Box], speech: Speech) -> str | None:
    return None
