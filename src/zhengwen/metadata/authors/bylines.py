"""Reads names from every place where a page may give its authors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from zhengwen.metadata import cues
from zhengwen.metadata.authors import east_asian
from zhengwen.metadata.authors.names import BY, has_given_name, is_personal, names_in
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import (
    ELSEWHERE,
    MAX_BYLINE_BLOCKS,
    Landmarks,
    owner_at,
    parted_text,
)
from zhengwen.metadata.ranking import Finding, magnitude
from zhengwen.metadata.scanner import Scanner
from zhengwen.metadata.strings import plain, words
from zhengwen.page import context
from zhengwen.page.model import Block, Box

Names = tuple[str, ...]

LINE_LENGTH = 200
EDGE_LENGTH = 80
BARE_LINE_LENGTH = 70
BARE_BEFORE = 3
BARE_AFTER = 10
MAX_FINDINGS = 24
MAX_BOXES = 10
CO_AUTHOR_REACH = 3
FAR_CREDIT_REACH = 40
CREDIT_LENGTH = 30
MAX_ADDRESS_LENGTH = 100
MAX_FAR_BOXES = 6
PROSE_LENGTH = 80
MAX_AUTHORS = 100

_BY = re.compile(rf"(?<!\w)(?:{BY})", re.IGNORECASE)
_MAYBE_BY, _MAYBE_REPORTER = cues.MAYBE_BY, cues.MAYBE_REPORTER
_NO_BYLINE = context.NAV | context.CONTROL
_BESIDE_DATE, _NEAR_DATE, _NO_DATE = "bare beside date", "bare near date", "bare undated"
_OTHER_WORK = re.compile(
    r"(?:photo\w*|image\w*|illustrat\w+|foto\w*|bild\w*|edit\w+|review\w*|checked|powered|sponsored"
    r"|design\w*|theme|translat\w+|presented|supported|hosted|sort|filter|protected|verified)\W*$",
    re.IGNORECASE,
)
_FIELDS = re.compile(r"[\t|·•\[\]（）【】]| [-–—] |(?<=[^\WA-Za-z\x80-\u052f])\s")
_TWO_CAPITALS = re.compile(r"[^\W\d_a-z]\S* (?:de |van |von )?[^\W\d_a-z]")
_YEAR = re.compile(r"20\d\d")
_AUTHOR_FIELD = re.compile(r"(?:author|creator|byline|byl)s?(?:[._:-]?names?)?$")
_AUTHOR_FOLDERS = words(
    """author authors autor autoren autorin auteur auteurs profile profiles people staff by writer
    writers contributor contributors user users member members journalist team"""
)
_AUTHOR_PATHS = Scanner(dict.fromkeys(["author=", *(f"/{n}/" for n in _AUTHOR_FOLDERS)], 1), {})


class Bylines:
    def __init__(self, marks: Landmarks) -> None:
        self.marks = marks
        self.found: list[Finding[Names]] = []
        self.known: dict[str, Names] = {}
        self.credit_line: int | None = None

    def read(self, declared: Declared) -> list[Finding[Names]]:
        marks = self.marks
        self.read_declared(declared)
        if (lines := self.lines_of_declared_author()) is not None:
            self.read_lines(lines)  # they may name co-authors
        else:
            self.read_lines(marks.lines)
            self.read_boxes(marks.author_boxes, "box")
            self.read_boxes([link for link in marks.links if _links_to_author(link)], "link")
            if not self.found:
                self.read_boxes(_author_boxes(marks.boxes), "box")
                self.read_far_credits()
            self.read_bare_lines()
        return self.found

    def names_in(self, byline: str) -> Names:
        """A page gives the same byline many times over."""
        if byline not in self.known:
            self.known[byline] = names_in(byline)
        return self.known[byline]

    def add(self, names: Sequence[str], origin: str, *features: str) -> None:
        if names and len(self.found) < MAX_FINDINGS:
            unique = tuple(dict.fromkeys(names))[:MAX_AUTHORS]
            self.found.append(Finding(unique, None, origin, list(features)))

    def add_shown(self, names: Sequence[str], box: Box, index: int, *features: str) -> None:
        if not names or self.marks.is_foreign(box) or box.context & context.CAPTION:
            return
        kind = f"{features[0]} {self.marks.zone(index)}"
        self.add(names, "byline", kind, *features[1:], *self.marks.place_features(box, index))

    def read_declared(self, declared: Declared) -> None:
        json_ld = declared.json_ld
        if things := json_ld.things(json_ld.first("author") or json_ld.first("creator")):
            names = [name for text, _ in things for name in self.names_in(text)]
            self.add(names, "json-ld", "json-ld", f"typed {things[0][1]}")
        for field, contents in declared.meta.items():
            if _is_author_field(field):
                texts = contents[:MAX_AUTHORS]
                names = [name for text in texts for name in self.names_in(plain(text))]
                self.add(names, "meta", "meta", f"meta named {field}")
        if declared.first("twitter:label1") in ("Written by", "Verfasst von", "Geschrieben von"):
            self.add(names_in(declared.first("twitter:data1") or ""), "meta", "meta", "card label")

    def lines_of_declared_author(self) -> list[tuple[Block, int]] | None:
        """A person whom JSON-LD names, and the page shows by the headline, needs no search."""
        if not self.found or "typed person" not in self.found[0].features:
            return None
        name = self.found[0].value[0]
        if not has_given_name(name):
            return None
        lines = []
        for block, hints in self.marks.lines:
            if block.index <= self.marks.start and name in block.text:
                lines.append((block, hints))
        if lines:
            self.found[0].features.append("confirmed")
        return lines or None

    def read_lines(self, lines: list[tuple[Block, int]]) -> None:
        for block, hints in lines:
            if not hints & (_MAYBE_BY | _MAYBE_REPORTER) or block.index == self.marks.headline:
                continue
            text = block.text
            if hints & _MAYBE_REPORTER:
                self.read_credit(block)
            is_inside = self.marks.start < block.index < self.marks.end
            is_prose = is_inside and len(text) > PROSE_LENGTH
            if hints & _MAYBE_BY and len(text) <= LINE_LENGTH and not is_prose:
                self.read_by(block)

    def read_far_credits(self) -> None:
        """A long Chinese story may credit its reporter after a part that was not kept."""
        marks = self.marks
        for block in marks.blocks[marks.end : marks.end + FAR_CREDIT_REACH]:
            is_credit = len(block.text) <= CREDIT_LENGTH and "记者" in block.text
            if is_credit and not block.link_length and marks.zone(block.index) == ELSEWHERE:
                self.read_credit(block)

    def read_credit(self, block: Block) -> None:
        text = parted_text(block)
        if len(text) > 2 * EDGE_LENGTH:
            text = f"{text[:EDGE_LENGTH]}。{text[-EDGE_LENGTH:]}"
        elif text.endswith((":", "：")):
            text += self.line_below(block)
        credited = east_asian.credited(text)
        if not credited:
            return
        box = owner_at(block, max(block.text.find(credited[0]), 0))
        # Reporters, interns and correspondents may each have a line.
        if self.credit_line == block.index - 1 and len(text) <= EDGE_LENGTH:
            credited[:0] = self.found.pop().value
        count = len(self.found)
        self.add_shown(credited, box, block.index, "credit")
        self.credit_line = block.index if len(self.found) > count else None

    def read_by(self, block: Block) -> None:
        text = parted_text(block)
        for match in _BY.finditer(text):
            before, rest = text[: match.start()].rstrip(), text[match.end() :]
            if _OTHER_WORK.search(before[-20:]):
                continue
            is_below = not rest.strip()
            names = self.names_in(self.line_below(block) if is_below else rest)
            # In a sentence, "by" introduces anything.
            if names and not (names[0][0].islower() and _is_phrase(names[0], text)):
                after = "start" if not before else "word" if before[-1].isalpha() else "mark"
                word = match[0].lower().split()[0].strip(":")
                features = [f"after {after}", f"said {word}", f"line {magnitude(len(text) // 8)}"]
                if is_below or rest.lstrip(" ").startswith("\t"):
                    features.append("own element")
                if text.endswith("."):
                    features.append("sentence")
                box = owner_at(block, match.end() + 1 - text.count("\t", 0, match.end()))
                self.add_shown(names, box, block.index, "by", *features)
                return

    def line_below(self, block: Block) -> str:
        below = self.marks.blocks[block.index + 1 : block.index + 3]
        return next((parted_text(b) for b in below if 0 < len(b.text) <= LINE_LENGTH), "")

    def read_boxes(self, boxes: list[Box], kind: str) -> None:
        """Boxes that are named for an author, or links to an author's page."""
        runs: dict[tuple[str, str], tuple[Box, list[str], list[int]]] = {}
        last_text = ""
        for box in boxes[:MAX_BOXES]:
            text = self.text_of(box)
            if not text or text == last_text:
                continue
            last_text = text
            if not (names := self.names_in(text)):
                continue
            # Co-authors stand in like elements, one after another.
            run = runs.get((box.tag, box.classes))
            if run is not None and box.first - run[2][-1] <= CO_AUTHOR_REACH:
                run[1].extend(names)
                run[2].append(box.first)
                continue
            if run is not None:
                self.add_shown(run[1], run[0], run[0].first, kind)
            runs[box.tag, box.classes] = (box, list(names), [box.first])
        for box, run_names, _ in runs.values():
            self.add_shown(run_names, box, box.first, kind)

    def text_of(self, box: Box) -> str:
        pieces = []
        for block in self.marks.blocks[box.first : max(box.last, box.first + 1)]:
            if len(block.text) <= 2 * LINE_LENGTH:
                owned = zip(block.pieces, block.owners, strict=True)
                pieces += [piece for piece, owner in owned if box.index <= owner.index < box.end]
        return "\t".join(pieces)

    def read_bare_lines(self) -> None:
        """A name may stand by the headline or under the body with nothing to mark it."""
        marks = self.marks
        if any(is_personal(f.value[0]) for f in self.found if not f.features[0].startswith("by")):
            return
        first, last = marks.anchor - BARE_BEFORE, min(marks.anchor + BARE_AFTER, marks.start)
        for block, _ in marks.lines:
            index = block.index
            is_near = first <= index <= last or abs(index - marks.end) <= BARE_BEFORE
            if not is_near or index == marks.headline:
                continue
            if len(block.text) <= BARE_LINE_LENGTH and not block.context & _NO_BYLINE:
                self.read_bare_line(block)
            if index >= marks.end - 1 and (names := east_asian.signature(block.text)):
                self.add_shown(names, block.box, index, "credit")

    def read_bare_line(self, block: Block) -> None:
        dating = self.dating(block)
        for field in _FIELDS.split(parted_text(block)):
            field = field.strip()
            # Without a date or a given name, it is as likely "Real Estate" or "Sign In".
            is_given = has_given_name(field)
            names: Names = ()
            if dating == _BESIDE_DATE and east_asian.is_personal(field):
                names, is_given = (field,), True
            elif (is_given or dating != _NO_DATE) and _TWO_CAPITALS.match(field):
                names = self.names_in(field)
                names = names if names and is_personal(names[0]) else ()
            if names:
                whole = "whole field" if field == names[0] else "part of field"
                box = owner_at(block, max(block.text.find(names[0]), 0))
                given = f"bare given name {is_given}"
                self.add_shown(names, box, block.index, "bare", whole, dating, given)
                return

    def dating(self, block: Block) -> str:
        if _YEAR.search(block.text):
            return _BESIDE_DATE
        for other in self.marks.blocks[max(block.index - 1, 0) : block.index + 2]:
            if other is not block and _YEAR.search(other.text, 0, EDGE_LENGTH):
                return _NEAR_DATE
        return _NO_DATE


def _is_phrase(name: str, line: str) -> bool:
    return " " in name or name.endswith("ing") or line.endswith(".")


def _author_boxes(boxes: list[Box]) -> list[Box]:
    found = []
    for box in boxes:
        if box.classes and box.last - box.first <= MAX_BYLINE_BLOCKS and "uthor" in box.classes:
            found.append(box)
    return found[:MAX_FAR_BOXES]


def _links_to_author(box: Box) -> bool:
    address = box.element.attr("href") or ""
    return (
        _AUTHOR_PATHS.bits(address, 0, MAX_ADDRESS_LENGTH) != 0
        or box.element.attr("rel") == "author"
    )


@lru_cache(maxsize=1024)
def _is_author_field(field: str) -> bool:
    return bool(_AUTHOR_FIELD.search(field)) and not field.startswith(("twitter", "smartbanner"))
