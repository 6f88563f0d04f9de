"""Finds who may have written the article."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from zhengwen.metadata import cues
from zhengwen.metadata.authors import chinese
from zhengwen.metadata.authors.names import BY, has_given_name, is_personal, names_in
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.layout import CLOSING, OPENING, Layout, box_cues, owner_at, parted_text
from zhengwen.metadata.ranking import Finding, magnitude, note_agreement
from zhengwen.metadata.site import Site
from zhengwen.metadata.strings import letters, plain
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box

Names = tuple[str, ...]

LINE_LENGTH = 200
EDGE_LENGTH = 80
BARE_LINE_LENGTH = 70
BARE_BEFORE = 3
BARE_AFTER = 10
MAX_FINDINGS = 24
MAX_BOX_BLOCKS = 6
MAX_AUTHORS = 100
MIN_SCORE = -0.7

_BY = re.compile(rf"(?<!\w)(?:{BY})", re.IGNORECASE)
_MAYBE_BY = re.compile(
    r"by|von|p[ao]r\b|aut[heo]|text|words|writer|door|^(?:a[vf]|di) |автор|yazar|oleh"
)
_OTHER_WORK = re.compile(
    r"(?:photo\w*|image\w*|illustrat\w+|foto\w*|bild\w*|edit\w+|review\w*|checked|powered|sponsored"
    r"|design\w*|theme|translat\w+|presented|supported|hosted|sort|filter|protected|verified)\W*$",
    re.IGNORECASE,
)
_FIELDS = re.compile(r"[\t|·•\[\]（）【】]| [-–—] |(?<=[\d\u4e00-\u9fff])\s")
_YEAR = re.compile(r"20\d\d")
# "（记者王芳）" and "本报记者王芳报道" credit a reporter; "记者高兴地看到" does not.
_CLOSED_CREDIT = re.compile(r"[\w、·\s]{2,30}?(?:[)）】]|[报報][道導]|发自|$)")
_KOREAN = re.compile(r"(?<![가-힣])([가-힣]{2,4})\s(?:[가-힣]{0,4})(?:기자|특파원)(?![가-힣])")
_AUTHOR_FIELD = re.compile(r"(?:author|creator|byline|byl)s?(?:[._:-]?names?)?$")
_AUTHOR_LINK = re.compile(
    r"/(?:authors?|autor(?:en|in)?|auteurs?|profiles?|people|staff|by|writers?|contributors?"
    r"|users?|members?|journalists?|team)/|[?&]author="
)


def find_authors(declared: Declared, layout: Layout, site: Site) -> list[Finding[Names]]:
    finder = _Finder(layout)
    finder.read_declared(declared)
    near = layout.opening + layout.closing
    for index in near:
        finder.read_block(layout.blocks[index])
    finder.read_boxes(layout.boxes_at(sorted(near)), True)
    if not finder.found:
        finder.read_boxes([box for box in layout.boxes if _says_author(box)], False)
    finder.read_bare_lines()
    found = [each for each in finder.found if _without_site(each, site)]
    note_agreement(found)
    _note_shapes(found, layout, site)
    return found


def choose_authors(ranked: Sequence[Finding[Names]]) -> Finding[Names] | None:
    """The best names. Where another place lists them with co-authors, that list."""
    if not ranked or ranked[0].score < MIN_SCORE:
        return None
    best = ranked[0]
    for other in ranked:
        is_declared = other.origin != "byline" and other.score >= MIN_SCORE
        if is_declared and set(best.value) < set(other.value):
            return other
    return best


class _Finder:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.found: list[Finding[Names]] = []
        self.credit_line: int | None = None

    def add(self, names: Sequence[str], origin: str, *features: str) -> None:
        if names and len(self.found) < MAX_FINDINGS:
            unique = tuple(dict.fromkeys(names))[:MAX_AUTHORS]
            self.found.append(Finding(unique, None, origin, list(features)))

    def add_shown(self, names: Sequence[str], box: Box, index: int, *features: str) -> None:
        if not names or self.layout.is_foreign(box) or box.context & context.CAPTION:
            return
        zone = self.layout.zone(index)
        kind = f"{features[0]} {zone if zone in (OPENING, CLOSING) else 'elsewhere'}"
        self.add(names, "byline", kind, *features[1:], *self.layout.place_features(box, index))

    def read_declared(self, declared: Declared) -> None:
        json_ld = declared.json_ld
        if things := json_ld.things(json_ld.first("author") or json_ld.first("creator")):
            names = [name for text, _ in things for name in names_in(text, True)]
            self.add(names, "json-ld", "json-ld", f"typed {things[0][1]}")
        for field, contents in declared.meta.items():
            if _is_author_field(field):
                texts = contents[:MAX_AUTHORS]
                names = [name for text in texts for name in names_in(plain(text), True)]
                self.add(names, "meta", "meta", f"meta named {field}")
        if declared.first("twitter:label1") in ("Written by", "Verfasst von", "Geschrieben von"):
            self.add(names_in(declared.first("twitter:data1") or ""), "meta", "meta", "card label")

    def read_block(self, block: Block) -> None:
        text = block.text
        if block.kind != TEXT or not text or block.index == self.layout.headline:
            return
        if not text.isascii():
            if chinese.is_chinese(text[:EDGE_LENGTH]):
                self.read_chinese(block)
            if "기자" in text or "특파원" in text:
                names = _KOREAN.findall(f"{text[:EDGE_LENGTH]} {text[-EDGE_LENGTH:]}")
                self.add_shown(names, block.box, block.index, "credit")
        if len(text) <= LINE_LENGTH and _MAYBE_BY.search(text.lower()):
            self.read_by(block)

    def read_chinese(self, block: Block) -> None:
        text = parted_text(block)
        if len(text) > 2 * EDGE_LENGTH:
            text = f"{text[:EDGE_LENGTH]}。{text[-EDGE_LENGTH:]}"
        credited: list[str] = []
        box = None
        for match in chinese.CREDIT.finditer(text):
            before, rest = text[: match.start()], text[match.end() :]
            if before.endswith(("摄影", "攝影", "图片")):
                continue
            if not rest.strip() and match[1]:
                rest = self.line_below(block)
            is_marked = bool(match[1]) or not match[0][-1].isalpha()
            is_bounded = is_marked or _CLOSED_CREDIT.match(rest)
            is_sure = match[1] or (is_marked and _CLOSED_CREDIT.match(rest) and "（" in before)
            if is_bounded and (names := chinese.chinese_names(rest, are_people=not is_sure)):
                credited += names
                box = box or owner_at(block, match.start())
        if box is None:
            return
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
            names = names_in(self.line_below(block) if is_below else rest)
            # In a sentence, "by" introduces anything.
            if names and not (names[0][0].islower() and (" " in names[0] or text.endswith("."))):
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
        below = self.layout.blocks[block.index + 1 : block.index + 3]
        return next((parted_text(b) for b in below if 0 < len(b.text) <= LINE_LENGTH), "")

    def read_boxes(self, boxes: list[Box], reads_links: bool) -> None:
        """Boxes that are named for an author, and links to an author's page."""
        runs: dict[tuple[str, str, str], tuple[Box, list[str], list[int]]] = {}
        for box in boxes:
            if box.last - box.first > MAX_BOX_BLOCKS or box.is_media:
                continue
            bits = box_cues(box)
            if reads_links and box.tag == "a" and _links_to_author(box):
                kind = "link"
            elif bits & (cues.AUTHOR | cues.BYLINE) or _names_author(box, bits):
                kind = "box"
            else:
                continue
            if not (names := names_in(self.text_of(box))):
                continue
            # Co-authors stand in like elements, one after another.
            run = runs.get((kind, box.tag, box.classes))
            if run is not None and box.first - run[2][-1] <= 3:
                run[1].extend(names)
                run[2].append(box.first)
                continue
            if run is not None:
                self.add_shown(run[1], run[0], run[0].first, kind)
            runs[kind, box.tag, box.classes] = (box, list(names), [box.first])
            if len(runs) >= MAX_FINDINGS:
                break
        for (kind, _, _), (box, run_names, _) in runs.items():
            self.add_shown(run_names, box, box.first, kind)

    def text_of(self, box: Box) -> str:
        pieces = []
        for block in self.layout.blocks[box.first : max(box.last, box.first + 1)]:
            if len(block.text) <= 2 * LINE_LENGTH:
                owned = zip(block.pieces, block.owners, strict=True)
                pieces += [piece for piece, owner in owned if box.index <= owner.index < box.end]
        return "\t".join(pieces)

    def read_bare_lines(self) -> None:
        """A name may stand by the headline or under the body with nothing to mark it."""
        layout = self.layout
        if any(is_personal(f.value[0]) for f in self.found if not f.features[0].startswith("by")):
            return
        first, last = layout.anchor - BARE_BEFORE, min(layout.anchor + BARE_AFTER, layout.start)
        for index in (*layout.opening, *layout.closing):
            block = layout.blocks[index]
            is_near = first <= index <= last or abs(index - layout.end) <= BARE_BEFORE
            if not is_near or index == layout.headline or block.kind != TEXT:
                continue
            if len(block.text) <= BARE_LINE_LENGTH:
                self.read_bare_line(block)
            if index >= layout.end - 1 and (names := chinese.signature(block.text)):
                self.add_shown(names, block.box, index, "credit")

    def read_bare_line(self, block: Block) -> None:
        for field in _FIELDS.split(parted_text(block)):
            field = field.strip()
            is_chinese = chinese.is_personal(field)
            if not is_chinese and not (" " in field and field[0].isupper()):
                continue
            names = (field,) if is_chinese else names_in(field)
            if names and (is_chinese or is_personal(names[0])):
                features = ["whole field" if field == names[0] else "part of field"]
                if _YEAR.search(block.text):
                    features.append("bare beside date")
                elif any(_YEAR.search(b.text[:EDGE_LENGTH]) for b in self.neighbours(block)):
                    features.append("bare near date")
                if has_given_name(names[0]) or is_chinese:
                    features.append("bare given name")
                offset = max(block.text.find(names[0]), 0)
                self.add_shown(names, owner_at(block, offset), block.index, "bare", *features)
                return

    def neighbours(self, block: Block) -> list[Block]:
        return self.layout.blocks[max(block.index - 1, 0) : block.index + 2]


@lru_cache(maxsize=1024)
def _is_author_field(field: str) -> bool:
    return bool(_AUTHOR_FIELD.search(field)) and not field.startswith(("twitter", "smartbanner"))


def _says_author(box: Box) -> bool:
    return "uthor" in box.classes or "uthor" in box.names or "byline" in box.classes


def _names_author(box: Box, bits: int) -> bool:
    if bits & cues.NAME and box.parent is not None:
        return bool((bits | box_cues(box.parent)) & (cues.AUTHOR | cues.BYLINE | cues.USER))
    return False


def _links_to_author(box: Box) -> bool:
    element = box.element
    return bool(_AUTHOR_LINK.search(element.attr("href") or "")) or element.attr("rel") == "author"


def _without_site(found: Finding[Names], site: Site) -> bool:
    """Take the site out of the names, unless it is named for the person who writes it."""
    is_credited = "typed person" in found.features or found.origin == "byline"
    keys = {}
    for name in found.value:
        key = letters(name)
        # A blog's address is often its writer's handle.
        is_handle = is_credited and name.isascii() and not site.is_declared(key)
        if key and (not site.is_named(key) or is_handle or has_given_name(name)):
            keys[name] = key
        elif is_credited and is_personal(name):
            keys[name] = key
    found.value, found.key = tuple(keys), frozenset(keys.values())
    return bool(keys)


def _note_shapes(found: list[Finding[Names]], layout: Layout, site: Site) -> None:
    groups = {each.key: each.value for each in found}
    opening = " ".join([layout.blocks[index].text[:LINE_LENGTH] for index in layout.opening])
    notes: dict[object, list[str]] = {}
    for key, names in groups.items():
        name = names[0]
        notes[key] = features = ["any", f"names {min(len(names), 3)}"]
        if is_personal(name) or chinese.is_personal(name):
            features.append("personal")
        else:
            features.append(f"words {min(name.count(' '), 4)} {name[0].islower()}")
        if has_given_name(name):
            features.append("given name")
        if name in opening:
            features.append("seen in opening")
        if site.is_mentioned(letters(name)):
            features.append("mentions site")
        for other in groups.values():
            if len(other) > len(names) and name in other:
                features.append("part of a list")
            elif len(other) < len(names) and other[0] in names:
                features.append("extends a list")
            elif other[0] != name and other[0] in name:
                features.append("extends a name")
            elif other[0] != name and name in other[0]:
                features.append("part of a name")
        features[:] = dict.fromkeys(features)
    for each in found:
        each.features += notes[each.key]
