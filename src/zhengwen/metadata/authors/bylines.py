"""Reads names from every place where a page may give its authors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from zhengwen.metadata.authors import east_asian
from zhengwen.metadata.authors.names import BY, has_given_name, is_personal, is_rank, names_in
from zhengwen.metadata.authors.profiles import links_to_profile
from zhengwen.metadata.credits import Credits
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.fields import fields_in
from zhengwen.metadata.landmarks import (
    LINE_LENGTH,
    MAX_BYLINE_BLOCKS,
    MAYBE_BY,
    Landmarks,
    owner_at,
    parted_text,
)
from zhengwen.metadata.ranking import Finding
from zhengwen.metadata.strings import plain
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.vocabulary import bylines

Names = tuple[str, ...]

EDGE_LENGTH = 80
BARE_LINE_LENGTH = 70
BARE_BEFORE = 4
BARE_AFTER = 10
MAX_FINDINGS = 24
MAX_BOXES = 6
MAX_LISTED = 4
CO_AUTHOR_REACH = 3
MAX_FAR_BOXES = 4
PROSE_LENGTH = 80
MAX_AUTHORS = 100
DATELINE_LENGTH = 40
LABEL_LENGTH = 5

UNLABELLED, IN_SENTENCE = "no label", "in sentence"

_BY = re.compile(rf"(?<!\w)(?:{BY})", re.IGNORECASE)
_MAYBE_BY = MAYBE_BY
_AUTHOR, _NAME = bylines.AUTHOR, bylines.NAME
_OF_AUTHORS = bylines.AUTHOR | bylines.BYLINE
_PEOPLE = _OF_AUTHORS | bylines.USER
_LINK, _LINK_OR_MENU = context.LINK, context.LINK | context.NAV
_LISTS = ("ul", "ol")
_NO_BYLINE = context.NAV | context.CONTROL
_BESIDE_DATE, _NEAR_DATE, _NO_DATE = "bare beside date", "bare near date", "bare undated"
_OTHER_WORK = re.compile(
    r"(?:photo\w*|image\w*|illustrat\w+|foto\w*|bild\w*|edit\w+|review\w*|checked|powered|sponsored"
    r"|design\w*|theme|translat\w+|presented|supported|hosted|sort|filter|protected|verified)\W*$",
    re.IGNORECASE,
)
_FIELDS = re.compile(r"[\t|·•\[\]（）【】]| [-–—] |(?<=[^\WA-Za-z\x80-\u052f])\s")
_TWO_CAPITALS = re.compile(r"[^\W\d_a-z]\S* (?:de |van |von )?[^\W\d_a-z]")
# The given name and the family name may each have an element.
_SPLIT_NAME = re.compile(r"(?<![^\t])( ?[A-Z][a-z]+)\t ([A-Z][a-z]+)(?![^\t,])")
_APART = frozenset((UNLABELLED, "after start"))  # from any sentence on the line
_IN_BRACKETS = r"[(（]([^()（）]{2,30})[)）]"
_AFTER_DATELINE = re.compile(rf"(?:[电電讯訊]|消息)\s*{_IN_BRACKETS}")
_SIGNATURE = re.compile(rf"(?:^|[。！？”)）\s]){_IN_BRACKETS}(?:[(（]完[)）])?$")
_RUNS_ON = re.compile(r"[^.。:：|]{12}")
_CREDIT_END = re.compile(r".{0,4}(?:[)）】〕\]]|[报報][道導])")
_AUTHOR_FIELD = re.compile(r"(?:author|creator|byline|byl)s?(?:[._:-]?names?)?$")
# Catalogues give one name to a tag, with the family name first: "Li, Wei".
_CATALOGUES = ("citation_", "dc.", "dcterms.", "eprints.", "bepress_")
_INVERTED = re.compile(r"^((?:[a-z]+ ){0,2}[^\s,;]+), ?([^,;]+)$")


class Bylines:
    """Starts with the names that are declared, and reads the page on request."""

    def __init__(self, marks: Landmarks, declared: Declared) -> None:
        self.marks = marks
        self.found: list[Finding[Names]] = []
        self.is_article = "article:published_time" in declared.meta
        self.read_declared(declared)

    def read(self, credits: Credits) -> list[Finding[Names]]:
        marks = self.marks
        self.read_credits(credits)
        self.read_lines()
        named, links = [], []
        for box in marks.small_boxes(len(marks.blocks)):
            is_name = box.cues & _NAME and (box.cues | box.up().cues) & _PEOPLE
            if is_name or box.cues & _OF_AUTHORS:
                named.append(box)
            if box.context & _LINK_OR_MENU == _LINK and box.tag == "a" and self.is_author_link(box):
                links.append(box)
        self.read_boxes(named, "box")
        self.read_boxes(links, "link")
        if not self.found:
            self.read_boxes(_author_boxes(marks.boxes), "box")
        self.read_bare_lines()
        return self.found

    def is_author_link(self, box: Box) -> bool:
        if box.last - box.first > 1 or box.first >= len(self.marks.blocks):
            return False
        block = self.marks.blocks[box.first]
        is_in_menu = block.link_length == block.length and block.template.count > MAX_LISTED
        return not is_in_menu and 0 < len(block.text) <= LINE_LENGTH and links_to_profile(box)

    def add(self, names: Sequence[str], origin: str, *features: str) -> None:
        if names and len(self.found) < MAX_FINDINGS:
            unique = tuple(dict.fromkeys(names))[:MAX_AUTHORS]
            self.found.append(Finding(unique, None, origin, list(features)))

    def add_shown(self, names: Sequence[str], box: Box, index: int, *features: str) -> None:
        if not names or self.marks.is_foreign(box) or box.context & context.CAPTION:
            return
        kind = f"{features[0]} {self.marks.zone(index)}"
        place = self.marks.place_features(box, index)
        if _APART.isdisjoint(features) and self.is_spoken_of(names[-1], index, features[0]):
            place += [IN_SENTENCE, f"{features[0]} {IN_SENTENCE}"]
        self.add(names, "byline", kind, *features[1:], *place)

    def is_spoken_of(self, name: str, index: int, kind: str) -> bool:
        """A credit opens or closes its line. After a name in the story, the sentence runs on."""
        if kind in ("box", "link") or not self.marks.blocks[index].ends_sentence:
            return False
        before, _, after = self.marks.blocks[index].text.partition(name)
        is_first = len(before) <= LABEL_LENGTH or (kind == "credit" and index == self.marks.start)
        is_closed = kind == "credit" and _CREDIT_END.match(after)
        return not is_first and not is_closed and _RUNS_ON.match(after) is not None

    def read_declared(self, declared: Declared) -> None:
        json_ld = declared.json_ld
        if things := json_ld.things(json_ld.first("author") or json_ld.first("creator")):
            names = [name for text, _ in things for name in names_in(text)]
            self.add(names, "json-ld", "json-ld", f"typed {things[0][1]}")
        for field in filter(_is_author_field, declared.meta):
            texts = [plain(text) for text in declared.meta[field][:MAX_AUTHORS]]
            if field.startswith(_CATALOGUES):
                texts = [_INVERTED.sub(r"\2 \1", text) for text in texts]
            names = [name for text in texts for name in names_in(text)]
            self.add(names, "meta", "meta", f"meta named {field}")
        if declared.first("twitter:label1") in ("Written by", "Verfasst von", "Geschrieben von"):
            self.add(names_in(declared.first("twitter:data1") or ""), "meta", "meta", "card label")

    def read_lines(self) -> None:
        for block, hints in self.marks.lines:
            if hints & _MAYBE_BY and len(block.text) <= LINE_LENGTH:
                is_inside = self.marks.start < block.index < self.marks.end
                is_prose = is_inside and len(block.text) > PROSE_LENGTH and block.ends_sentence
                if not is_prose and block.index != self.marks.headline:
                    self.read_by(block)

    def read_credits(self, credits: Credits) -> None:
        """Reporters, interns and correspondents may each have a line."""
        runs: list[tuple[Block, list[str]]] = []
        for block, names in credits.writers:
            if runs and runs[-1][0].index == block.index - 1 and len(block.text) <= EDGE_LENGTH:
                names = runs.pop()[1] + names
            runs.append((block, names))
        for block, names in runs:
            box = owner_at(block, max(block.text.find(names[-1]), 0))
            self.add_shown(names, box, block.index, "credit")

    def read_by(self, block: Block) -> None:
        text = parted_text(block)
        for match in _BY.finditer(text):
            before, rest = text[: match.start()].rstrip(), text[match.end() :]
            if _OTHER_WORK.search(before[-20:]):
                continue
            is_below = not rest.strip()
            rest = self.marks.line_below(block) if is_below else rest
            names = names_in(rest)
            # In a sentence, "by" introduces anything.
            if names and not (names[0][0].islower() and (" " in names[0] or text.endswith("."))):
                after = "start" if not before else "word" if before[-1].isalpha() else "mark"
                word = match[0].lower().split()[0].strip(":")
                features = [f"after {after}", f"said {word}"]
                if is_below or rest.lstrip(" ").startswith("\t"):
                    features.append("own element")
                if text.endswith("."):
                    features.append("sentence")
                if is_below and rest.endswith(".") and not is_personal(names[0]):
                    features.append("sentence below")
                box = owner_at(block, match.end() + 1 - text.count("\t", 0, match.end()))
                self.add_shown(names, box, block.index, "by", *features)
                return

    def read_boxes(self, boxes: list[Box], kind: str) -> None:
        """Boxes that are named for an author, or links to an author's page."""
        runs: dict[tuple[str, str], tuple[Box, list[str], list[int]]] = {}
        last_text = ""
        for box in boxes[:MAX_BOXES]:
            text = self.text_of(box)
            if not text or text == last_text:
                continue
            last_text = text
            if not (names := names_in(text)):
                continue
            # Co-authors stand in like elements, one after another.
            run = runs.get((box.tag, box.classes))
            if run is not None and box.first - run[2][-1] <= CO_AUTHOR_REACH and not is_rank(text):
                run[1].extend(names)
                run[2].append(box.first)
                continue
            if run is not None:
                self.add_shown(run[1], run[0], run[0].first, kind)
            runs[box.tag, box.classes] = (box, list(names), [box.first])
        for box, run_names, _ in runs.values():
            self.add_shown(run_names, box, box.first, kind)

    def text_of(self, box: Box) -> str:
        pieces: list[str] = []
        for block in self.marks.blocks[box.first : max(box.last, box.first + 1)][:MAX_AUTHORS]:
            if len(block.text) > 2 * LINE_LENGTH or self.is_no_byline(block):
                continue
            if pieces and box.tag in _LISTS and block.box.parent is box:
                pieces.append(",")
            for piece, owner in zip(block.pieces, block.owners, strict=True):
                # A paper's authors bear the numbers of their institutes.
                is_mark = owner.tag == "sup" or owner.up().tag == "sup"
                if box.index <= owner.index < box.end and not is_mark:
                    pieces.append(piece)
        return _SPLIT_NAME.sub(r"\1 \2", "\t".join(pieces))

    def is_no_byline(self, block: Block) -> bool:
        """A sentence of the story, or a line such as "Photo by Ada Okafor"."""
        work, by, rest = block.text.partition(" by ")
        if by:
            return " by " not in rest and _OTHER_WORK.fullmatch(work) is not None
        is_inside = self.marks.start <= block.index < self.marks.end
        return is_inside and block.ends_sentence and self.marks.kept[block.index]

    def read_bare_lines(self) -> None:
        """A name may stand by the headline or under the body with nothing to mark it."""
        marks = self.marks
        if any(is_personal(f.value[0]) for f in self.found if not f.features[0].startswith("by")):
            return
        first, last = marks.anchor - BARE_BEFORE, min(marks.anchor + BARE_AFTER, marks.start)
        for block, _ in marks.lines:
            index = block.index
            is_at_end = index == marks.start or abs(index - marks.end) <= BARE_BEFORE
            if not (first <= index <= last or is_at_end) or index == marks.headline:
                continue
            if len(block.text) <= BARE_LINE_LENGTH and not block.context & _NO_BYLINE:
                self.read_bare_line(block)
            if east_asian.is_chinese(block.text):
                self.read_unlabelled(block)

    def read_unlabelled(self, block: Block) -> None:
        """Names that fill a line, or brackets after a dateline or at the end of the story."""
        marks, text, index = self.marks, block.text, block.index
        parts = [(text, "line")] if len(text) <= DATELINE_LENGTH and not block.link_length else []
        if index == marks.start:
            parts += [
                (each, "dateline") for each in _AFTER_DATELINE.findall(text[:DATELINE_LENGTH])
            ]
        if index >= marks.end - 1:
            parts += [(each, "ending") for each in _SIGNATURE.findall(text[-DATELINE_LENGTH:])]
        for part, place in parts:
            names, is_marked = east_asian.unlabelled(part)
            is_lone = index - 1 == marks.headline and all(map(east_asian.is_surely_personal, names))
            if names and (place != "line" or is_marked or is_lone):
                how = (UNLABELLED, f"{UNLABELLED} {place}", f"{UNLABELLED} marked {is_marked}")
                self.add_shown(names, block.box, index, "credit", *how)
                return

    def read_bare_line(self, block: Block) -> None:
        if block.text.isascii() and not _TWO_CAPITALS.search(block.text):
            return
        dating = self.dating(block)
        marks = self.marks
        if marks.kept[block.index] and block.wide and not block.has_year:
            return  # a Chinese sentence that mentions someone
        is_alone = self.is_article and marks.anchor < block.index < marks.start
        is_alone = is_alone and not block.link_length and not block.context & context.HEADING
        for field in _FIELDS.split(parted_text(block)):
            field = field.strip()
            # Without a date or a given name, it is as likely "Real Estate" or "Sign In".
            is_given = has_given_name(field)
            names: Names = ()
            if dating == _BESIDE_DATE and east_asian.is_personal(field) and not fields_in(field):
                names, is_given = (field,), True
            elif (
                is_given or dating != _NO_DATE or (is_alone and field == block.text)
            ) and _TWO_CAPITALS.match(field):
                names = names_in(field)
                names = names if names and is_personal(names[0]) else ()
            if names:
                whole = "whole field" if field == names[0] else "part of field"
                box = owner_at(block, max(block.text.find(names[0]), 0))
                given = f"bare given name {is_given}"
                self.add_shown(names, box, block.index, "bare", whole, dating, given)
                return

    def dating(self, block: Block) -> str:
        if block.has_year:
            return _BESIDE_DATE
        for other in self.marks.blocks[max(block.index - 1, 0) : block.index + 2]:
            if other.has_year and len(other.text) <= LINE_LENGTH:
                return _NEAR_DATE
        return _NO_DATE


def _author_boxes(boxes: list[Box]) -> list[Box]:
    found = []
    for box in boxes:
        if box.cues & _AUTHOR and (box.last - box.first <= MAX_BYLINE_BLOCKS or box.tag in _LISTS):
            found.append(box)
    return found[:MAX_FAR_BOXES]


@lru_cache(maxsize=1024)
def _is_author_field(field: str) -> bool:
    return bool(_AUTHOR_FIELD.search(field)) and not field.startswith(("twitter", "smartbanner"))
