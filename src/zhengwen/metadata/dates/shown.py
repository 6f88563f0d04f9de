"""Dates that a page shows: in its text, and in the attributes of the elements that show them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date, datetime

from turbohtml import Element

from zhengwen.metadata.dates import decoys, labels
from zhengwen.metadata.dates.grammar import DateReader, Mention
from zhengwen.metadata.dates.numerals import with_plain_digits
from zhengwen.metadata.dates.stated import finding
from zhengwen.metadata.landmarks import (
    ELSEWHERE,
    MAYBE_DATE,
    Landmarks,
    magnitude,
    owner_at,
    wording,
)
from zhengwen.metadata.ranking import Finding
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box
from zhengwen.page.text import fair_length
from zhengwen.vocabulary import bylines

LINE_LENGTH = 200  # characters; a longer block is read at its edges only
EDGE_LENGTH = 60
RELATIVE_LINE_LENGTH = 80
RELATIVE_REACH = 3
LEAF_LENGTH = 12
MAX_FINDINGS = 10
MAX_PIECES = 60
PROSE_LENGTH = 80
FAR = 1000  # blocks
FAR_LINE_LENGTH = 120
MAX_FAR_LINES = 12
SECTION_NUMBER = "section number"

_MAYBE_DATE, _IN_TIME, _TEXT = MAYBE_DATE, context.TIME, TEXT
_DATE_CUES = bylines.DATE | bylines.PUBLISHED | bylines.MODIFIED
_DATE_TAGS = frozenset(("time", "abbr", "relative-time"))
_TITLED_TAGS = frozenset(("span", "a", "em"))
_ICON_TAGS = frozenset(("i", "span", "svg", "img"))
_SAID = (labels.PUBLISHED, labels.MODIFIED)
_NUMBER = re.compile(r"\d\d")
_SECTION_NUMBER = re.compile(r"[1-9]\d?\.[1-9]\d?\.[1-9]\d?")  # or a version
_LEAF = re.compile(r"(20\d\d) +(\d\d[-/.]\d\d)\b|(\d\d?) +(20\d\d[-/.]\d\d)(?![-/.]?\d)")
_ATTRIBUTES = ("datetime", "content", "title")


class ShownDates:
    def __init__(self, marks: Landmarks, reader: DateReader) -> None:
        self.marks = marks
        self.reader = reader
        self.found: list[Finding[date]] = []

    def read_near(self, stop: int | None) -> None:
        """Around the headline and the body's ends, as far as the block `stop`."""
        last = len(self.marks.blocks) if stop is None else stop
        self.read_lines(self.marks.lines, last)
        boxes = []
        for box in self.marks.small_boxes(last):
            if box.last - box.first <= 1 and _may_hold_date(box, self.marks):
                boxes.append(box)
        self.read_boxes(boxes)

    def read_lines(self, lines: Iterable[tuple[Block, int]], last: int) -> None:
        marks = self.marks
        for block, hints in lines:
            if not hints & _MAYBE_DATE or block.index > last or len(self.found) >= MAX_FINDINGS:
                continue
            text = block.text
            if len(text) > PROSE_LENGTH and marks.start + 1 < block.index < marks.end - 1:
                continue
            if len(text) <= LINE_LENGTH:
                self._read_text(block, text)
            elif marks.anchor <= block.index <= marks.start + 1:
                self._read_text(block, text[:EDGE_LENGTH])
            elif block.index >= marks.end and decoys.COLOPHON.match(text):
                self._read_text(block, text[:LINE_LENGTH])

    def read_relative_lines(self) -> None:
        """ "3 hours ago" counts in a byline, or on the line that closes the body."""
        marks = self.marks
        for block, _ in marks.lines:
            index = block.index
            is_near = marks.anchor - RELATIVE_REACH <= index <= marks.start
            is_near = is_near or 0 < index - marks.end <= RELATIVE_REACH
            if is_near and 0 < len(block.text) <= RELATIVE_LINE_LENGTH:
                self._read_relative(block)

    def read_leaves(self) -> None:
        """A calendar leaf beside the headline has the parts of its date on lines of their own."""
        marks = self.marks
        for block in marks.blocks[max(marks.anchor - RELATIVE_REACH, 0) : marks.start]:
            if block.digits and len(block.text) <= LEAF_LENGTH:
                parts = marks.blocks[block.index : block.index + 2]
                if leaf := _LEAF.match(" ".join([" ".join(part.pieces) for part in parts])):
                    self._read_text(block, leaf.expand(r"\1\4-\2\3"))

    def read_boxes(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            if len(self.found) < MAX_FINDINGS:
                value = attribute_date(box.element, self.reader)
                if value is not None:
                    self._add_attribute(box, value)

    def read_far(self) -> None:
        """The short lines and <time> elements that are near neither headline nor body's end."""
        marks = self.marks
        lines, boxes = [], []
        for block in marks.blocks[max(marks.anchor - FAR, 0) : marks.end + FAR]:
            if block.digits and block.kind == _TEXT and 5 < block.length < FAR_LINE_LENGTH:
                hints = wording(block)
                if hints & _MAYBE_DATE and marks.zone(block.index) == ELSEWHERE:
                    lines.append((block, hints))
        for box in marks.boxes:
            if box.context & _IN_TIME and box.tag == "time" and marks.zone(box.first) == ELSEWHERE:
                boxes.append(box)
        self.read_lines(lines[:MAX_FAR_LINES], len(marks.blocks))
        self.read_boxes(boxes[:MAX_FAR_LINES])

    def _read_text(self, block: Block, text: str) -> None:
        plain = with_plain_digits(text)
        mentions = self.reader.mentions(plain)
        if not mentions and 1 < len(block.pieces) <= MAX_PIECES and text is block.text:
            # Neighbouring elements may have no space between them: "<b>2020-05-06</b><b>37</b>".
            spaced = " ".join([piece.strip() for piece in block.pieces])
            if len(spaced) > len(text):
                plain = with_plain_digits(spaced)
                mentions = self.reader.mentions(plain)
        if not mentions:
            return
        is_label_last = labels.label_before(plain, mentions[0].start, 0) == labels.UNLABELLED
        is_label_last &= labels.label_after(plain, mentions[-1].end) != labels.UNLABELLED
        for mention in mentions:
            limit = max([other.end for other in mentions if other.start < mention.start] or [0])
            if is_label_last:
                label = labels.label_after(plain, mention.end)
            else:
                label = labels.label_before(plain, mention.start, limit)
            self._add_mention(block, plain, mention, label, "text")

    def _read_relative(self, block: Block) -> None:
        text = with_plain_digits(" ".join(block.pieces))
        mention = self.reader.relative(text)
        if mention is None or block.context & context.HEADING:
            return
        if text.endswith(decoys.SENTENCE_ENDS):
            return
        label = labels.label_before(text, mention.start, 0)
        before, after = text[: mention.start], text[mention.end :]
        # "3 hours ago" may follow a name, but "today" among words is no date.
        if not text[mention.start : mention.end].isalpha():
            before, after = before[-1:], after[:1]
        is_apart = label != labels.UNLABELLED or not before.rstrip()[-1:].isalpha()
        if is_apart and not after.lstrip()[:1].isalpha():
            mention.form = "ymd"  # it stands where a full date would
            self._add_mention(block, text, mention, label, "relative")

    def _add_mention(
        self, block: Block, text: str, mention: Mention, label: str, origin: str
    ) -> None:
        marks, index = self.marks, block.index
        box = owner_at(block, (mention.start + mention.end) // 2)
        if label == labels.UNLABELLED and mention.start == 0:
            label = self._label_above(index)
        label = self._with_cues(label, box)
        if decoys.is_misplaced(marks, box, index, label, text):
            return
        rest = max(block.length - fair_length(text[mention.start : mention.end]), 0)
        if (line := decoys.line_kind(marks, block, text, mention, label, rest)) is None:
            return
        features = (f"form {mention.form}", f"rest {magnitude(rest // 4)}", line)
        found = finding(mention.value, origin, _kind(marks.zone(index), label), *features)
        is_bare = label == labels.UNLABELLED and line != "byline words"
        if is_bare and _SECTION_NUMBER.fullmatch(text, mention.start, mention.end):
            found.features.append(SECTION_NUMBER)
        self._add(found, box, index, label)

    def _add_attribute(self, box: Box, value: date) -> None:
        marks = self.marks
        index = min(box.first, len(marks.blocks) - 1)
        label = labels.UNLABELLED
        if index >= 0 and len(marks.blocks[index].pieces) <= MAX_PIECES:
            block, before = marks.blocks[index], ""
            for piece, owner in zip(block.pieces, block.owners, strict=True):
                if owner.index >= box.index:
                    before += piece[: labels.REACH // 2].partition("20")[0]
                    break
                before = piece if _NUMBER.search(before) else before + piece
            label = labels.label_before(before, len(before), 0)
            if label == labels.UNLABELLED and block.owners and block.owners[0] is box:
                label = self._label_above(index)
        label = self._with_cues(label, box)
        if not decoys.is_misplaced(marks, box, index, label, ""):
            origin = "time" if box.tag == "time" else "attribute"
            found = finding(value, origin, _kind(marks.zone(index), label), f"from {origin}")
            tip = "".join((box.element.attr("title") or "").split()[:1]).rstrip(".")
            if not isinstance(value, datetime) and _SECTION_NUMBER.fullmatch(tip):
                found.features.append(SECTION_NUMBER)
            self._add(found, box, max(index, 0), label)

    def _label_above(self, index: int) -> str:
        """A label may have a line or a cell of its own."""
        above = self.marks.blocks[index - 1] if index else None
        if above is None or above.length > labels.REACH or index - 1 == self.marks.headline:
            return labels.UNLABELLED
        if above.link_length or _NUMBER.search(above.text):
            return labels.UNLABELLED
        return labels.label_before(above.text, len(above.text), 0)

    def _with_cues(self, label: str, box: Box) -> str:
        if label not in (labels.UNLABELLED, labels.DATED):
            return label
        # The label may be the tooltip of the date, or of an icon before it.
        for near in self.marks.boxes[max(box.index - 1, 0) : box.index + 2]:
            if near is box or (
                near.tag in _ICON_TAGS and near.first == box.first and not near.element.text
            ):
                tip = near.element.attr("title") or near.element.attr("aria-label") or ""
                if (said := labels.label_before(tip, min(len(tip), LEAF_LENGTH), 0)) in _SAID:
                    return said
        bits = box.cues | (box.parent.cues if box.parent and not box.is_block else 0)
        if bits & bylines.PUBLISHED:
            return labels.PUBLISHED
        return labels.MODIFIED if bits & bylines.MODIFIED else label

    def _add(self, found: Finding[date], box: Box, index: int, label: str) -> None:
        found.block = index if self.marks.blocks else None
        found.features.append(f"label {label}")
        found.features += self.marks.place_features(box, index)
        found.features += decoys.footer_features(self.marks, box, index)
        self.found.append(found)


def _may_hold_date(box: Box, marks: Landmarks) -> bool:
    if box.cues & _DATE_CUES or box.tag in _DATE_TAGS:
        return True
    if box.end > box.index + 1 or box.tag not in _TITLED_TAGS or box.first >= len(marks.blocks):
        return False
    # "3 days ago" may have the date as its tooltip.
    block = marks.blocks[box.first]
    return bool(block.digits) and (box.element.attr("title") or "")[:1].isdigit()


def attribute_date(element: Element, reader: DateReader) -> date | None:
    for name in element.attrs:
        is_named = name in _ATTRIBUTES or (name.startswith("data-") and labels.label_of_field(name))
        if is_named and (value := reader.value(element.attr(name) or "")):
            return value
    return None


def _kind(zone: str, label: str) -> str:
    return f"shown {label if label == labels.MODIFIED else zone}"
