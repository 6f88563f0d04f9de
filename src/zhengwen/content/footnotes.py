# cython: annotation_typing=True
"""Pairs the marks in a body with its footnotes, by their links or else by their labels."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, pairwise, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from turbohtml import parse_fragment

from zhengwen.page.context import HEADING, LINK
from zhengwen.page.enclosing import links_in
from zhengwen.page.model import TEXT, Block, Box, Page
from zhengwen.page.text import fair_length, tidy
from zhengwen.page.urls import absolute_url
from zhengwen.vocabulary.parts import NOTE

MAX_NOTE_BLOCKS = 12
MAX_MARK_LENGTH = 12
MIN_STATED_LENGTH = 20

_OPENING, _CLOSING = "[(（［〔【", "])）］〕】"
_SIGN = (
    r"(?:(?:[Nn]ote|nb|注|註|脚注|\*) ?)?(\d{1,6}|[①-⑳]|[ivxl]{1,6}|[A-Za-z]|[*†‡§]{1,3}|[注註])"
)
_MARK = re.compile(rf"[{re.escape(_OPENING)}]? ?{_SIGN} ?[{re.escape(_CLOSING)}]?")
# As it opens a note: "1.", "[1]", "^ 1 ".
_LABEL = re.compile(rf"[\^↑]? ?{_MARK.pattern}(?:[.:：、．](?!\d)|(?<![^\W①-⑳])|(?![\w.,%])) ?")
# A circled number is a mark if it ends a clause, and the number of an item if it opens one.
_TYPED = re.compile(
    r"[\[［〔【](?:注|註)?(\d{1,3})[\]］〕】]|((?<=[”》])[①-⑳]|[①-⑳](?=[，。；、]|$))"
)
_STATING = ("data-footnote", "data-note", "data-content", "data-tooltip", "title")
_TYPED_OPENINGS = frozenset("[［〔【①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")


class Mark(NamedTuple):
    """A stretch of a block's text that points to a note."""

    block: int
    start: int
    end: int
    sign: str  # what it says, without brackets


@dataclass(slots=True, eq=False)
class Note:
    box: Box  # a block-level box that holds it, and perhaps other notes too
    first: int  # its blocks are Page.blocks[first:last]
    last: int
    marks: list[Mark]
    number: int = 0
    label_length: int = 0  # how many characters open it that repeat its mark or lead back to it
    shows_sign: bool = False
    text: str = ""  # of a note that has no blocks, since its mark holds it in an attribute


@dataclass(frozen=True, slots=True)
class Footnotes:
    notes: dict[int, Note] = field(default_factory=dict)  # by each of their blocks
    marks: dict[int, list[tuple[Mark, Note]]] = field(default_factory=dict)  # by their block


def find_footnotes(page: Page, kept: Sequence[bool]) -> Footnotes:
    """The kept notes that kept text points to."""
    blocks = [block for block in compress(page.blocks, kept) if block.kind == TEXT]
    notes = linked_notes(page, blocks) or _labelled_notes(blocks)
    found = Footnotes()
    paired: list[Note] = []
    for note in notes:
        opening = page.blocks[note.first]
        label = _LABEL.match(opening.text) or _raised_label(opening)
        if label and _plain(label[1]) == note.marks[0].sign:
            note.label_length, note.shows_sign = label.end(), True
        else:
            note.label_length = _back_links_length(opening)
        is_label = note.label_length == len(opening.text)
        indexes = range(note.first, note.last)
        if not any(kept[note.first + is_label : note.last]) or found.notes.keys() & indexes:
            continue
        found.notes.update(dict.fromkeys(indexes, note))
        paired.append(note)
    paired += _stated_notes(blocks, {mark[:2] for note in paired for mark in note.marks})
    taken: set[int] = set()
    for note in paired:
        for mark in note.marks:
            found.marks.setdefault(mark.block, []).append((mark, note))
        if (sign := note.marks[0].sign).isdecimal() and int(sign) not in taken:
            note.number = int(sign)
            taken.add(note.number)
    free = (number for number in count(1) if number not in taken)
    for note in paired:
        note.number = note.number or next(free)
    for marks in found.marks.values():
        marks.sort(key=lambda pair: pair[0].start)
    return found


def linked_notes(page: Page, blocks: list[Block]) -> list[Note]:
    """The notes, kept or not, that marks in these blocks link to."""
    links: dict[str, list[tuple[Mark, bool]]] = {}
    for block in blocks:
        if block.link_length:
            for name, mark, is_plain in _linked_marks(page, block):
                links.setdefault(name, []).append((mark, is_plain))
    targets: dict[str, Box] = {}
    for box in page.boxes if links else ():
        if box.names or box.tag == "a":
            for name in (box.element.attr("id") or "", box.element.attr("name") or ""):
                if name in links:
                    targets.setdefault(name, box)
    starts = {target.first for target in targets.values()}
    notes = []
    for name, target in targets.items():
        is_named = (target.cues | target.up().cues | target.up().up().cues) & NOTE
        marks = [
            m for m, plain in links[name] if m.block < target.first and (is_named or not plain)
        ]
        # Marks that differ lead to a section of sources, and not to a note.
        is_one = len({mark.sign for mark in marks}) == 1 and target.first < len(page.blocks)
        if is_one and (note := _note_at(page, target, starts, marks)):
            notes.append(note)
    for note, following in pairwise(notes):
        # What stands between two notes goes on from the first, unless it cites the second.
        after = page.blocks[note.last : min(following.first, note.first + MAX_NOTE_BLOCKS)]
        between = list(takewhile(_goes_on, after))
        is_run = note.box.parent is following.box.parent and following.marks[0].block < note.first
        if is_run and between and note.box.tag != "li":
            note.last = between[-1].index + 1
    return notes


def _goes_on(block: Block) -> bool:
    label = _LABEL.match(block.text)
    return not block.context & HEADING and (label is None or label[1].isalpha())


def _stated_notes(blocks: list[Block], paired: set[tuple[int, int]]) -> Iterator[Note]:
    """The notes that are only in an attribute of their marks."""
    for block in [block for block in blocks if len(block.pieces) > 1]:
        end = 0
        for piece, owner in zip(block.pieces, block.owners, strict=True):
            start, end = end + piece.startswith(" "), end + len(piece)
            if not start or end - start > MAX_MARK_LENGTH or owner.is_block:
                continue
            around = [box for box in (owner, owner.up(), owner.up().up()) if not box.is_block]
            if not any(box.tag == "sup" or box.cues & NOTE for box in around):
                continue
            sign = _MARK.fullmatch(block.text, start, end)
            stated = (box.element.attr(name) for name in _STATING for box in around)
            text = tidy(parse_fragment(next(filter(None, stated), "")).text) if sign else ""
            is_note = fair_length(text) >= MIN_STATED_LENGTH and not _leads_away(around)
            if sign and is_note and paired.isdisjoint((block.index, n) for n in (start, start - 1)):
                yield Note(owner, 0, 0, [Mark(block.index, start, end, _plain(sign[1]))], text=text)


def _leads_away(around: list[Box]) -> bool:
    """The title of a link to another page names that page."""
    links = (box.element.attr("href") or "#" for box in around)
    return any("#" not in link and not link.startswith("javascript:") for link in links)


def _linked_marks(page: Page, block: Block) -> Iterator[tuple[str, Mark, bool]]:
    """Each with its target's name, and whether it could as well be the 2 of "see figure 2"."""
    for link, (start, end) in links_in(block).items():
        if end - start > MAX_MARK_LENGTH or not (sign := _MARK.fullmatch(block.text, start, end)):
            continue
        address, _, name = (link.element.attr("href") or "").partition("#")
        if not name or (address and not _is_own(page, address)):
            continue
        is_raised = any(box.tag == "sup" for box in page.boxes[link.index : link.end])
        is_raised = is_raised or "sup" in (link.up().tag, link.up().up().tag)
        is_bracketed = sign[0][0] in _OPENING or _is_in_brackets(block.text, start)
        is_named = "noteref" in link.names or link.cues & NOTE
        is_named = is_named or (link.up().cues & NOTE and not link.up().is_block)
        is_plain = not (is_raised or is_bracketed or is_named)
        if start or not is_plain:
            yield unquote(name), Mark(block.index, start, end, _plain(sign[1])), is_plain


def _is_own(page: Page, address: str) -> bool:
    return absolute_url(address, page.base_url) == (page.url or page.base_url or "").split("#")[0]


def _is_in_brackets(text: str, position: int) -> bool:
    """As is each link of [1, 4–6]."""
    return text[max(position - 40, 0) : position].rstrip("0123456789,;-– ").endswith("[")


def _note_at(page: Page, target: Box, starts: set[int], marks: list[Mark]) -> Note | None:
    """A note is the box that its target opens, or a line of a box that other notes share."""
    first = target.first
    box = target if target.is_block and target.last > first else page.blocks[first].box
    if box.up().tag == "li" and box.up().first == first:
        box = box.up()
    last = box.last if box.first == first else first + 1
    if last == first + 1 and _LABEL.fullmatch(page.blocks[first].text):
        # The label has a cell or a term to itself, and the note follows.
        if last == len(page.blocks):
            return None
        last = page.blocks[last].box.last
        while box.last < last and box.parent is not None:
            box = box.parent
    last = next(
        (n for n in range(first + 1, min(last, first + MAX_NOTE_BLOCKS)) if n in starts), last
    )
    if last - first > MAX_NOTE_BLOCKS or page.blocks[first].context & HEADING:
        return None
    return Note(box, first, last, marks)


def _labelled_notes(blocks: list[Block]) -> list[Note]:
    """With no links, a note is a line that opens with its mark, or an item in a list of notes."""
    notes: dict[str, Note] = {}
    items: Counter[Box] = Counter()  # of each list that is named as one of notes
    for block in blocks:
        item = block.box if block.box.tag == "li" else block.box.up()
        listed = item.up()
        if listed.tag == "ol" and (listed.cues | listed.up().cues) & NOTE:
            items[listed] += block.index == item.first
            notes.setdefault(str(items[listed]), Note(item, item.first, item.last, []))
        elif block.text[0] in _TYPED_OPENINGS or block.owners[0].tag == "sup":
            label = _raised_label(block) or _LABEL.match(block.text)
            if label and label.end() < len(block.text):
                notes[_plain(label[1])] = Note(block.box, block.index, block.index + 1, [])
    first = min((note.first for note in notes.values()), default=0)
    for block in blocks:
        if block.index >= first:
            break
        for mark in _typed_marks(block):
            if mark.sign in notes:
                notes[mark.sign].marks.append(mark)
    return [note for note in notes.values() if note.marks]


def _typed_marks(block: Block) -> Iterator[Mark]:
    end = 0
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        start, end = end + piece.startswith(" "), end + len(piece)
        tags = owner.tag, owner.up().tag
        if owner.is_math or owner.context & LINK or "code" in tags:
            continue
        if "sup" in tags and (sign := _MARK.fullmatch(block.text, start, end)):
            if start and not (sign[0].isdecimal() and _takes_exponent(block.text, start)):
                yield Mark(block.index, start, end, _plain(sign[1]))
        else:
            for sign in _TYPED.finditer(block.text, max(start, 1), end):
                yield Mark(block.index, sign.start(), sign.end(), _plain(sign[1] or sign[2]))


def _takes_exponent(text: str, end: int) -> bool:
    """Whether a number, a unit or a variable ends here, and not a word or a sentence."""
    return re.search(r"(?:\d|(?<![A-Za-z])[A-Za-z]{1,2})$", text[max(end - 3, 0) : end]) is not None


def _raised_label(block: Block) -> re.Match[str] | None:
    """A label that only its element parts from the note's first word."""
    return _MARK.fullmatch(block.pieces[0]) if len(block.pieces) > 1 else None


def _back_links_length(block: Block) -> int:
    """An encyclopedia opens a note with a link back to each of its marks: ^ a b."""
    length = 0
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        if piece.strip() not in ("^", "↑"):
            link = owner.element.closest("a[href^='#']") if owner.context & LINK else None
            if link is None or len(piece) > MAX_MARK_LENGTH // 2:
                break
        length += len(piece)
    return length


def _plain(sign: str) -> str:
    return unicodedata.normalize("NFKC", sign)
