"""Finds who may have written the article."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from zhengwen.metadata import cues
from zhengwen.metadata.authors import chinese
from zhengwen.metadata.authors.names import BY, has_given_name, is_personal, names_in
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.layout import ELSEWHERE, MAX_BYLINE_BLOCKS, Layout, owner_at, parted_text
from zhengwen.metadata.ranking import Finding, magnitude, note_agreement
from zhengwen.metadata.scanner import Scanner
from zhengwen.metadata.site import Site
from zhengwen.metadata.strings import letters, plain
from zhengwen.page import context
from zhengwen.page.model import Block, Box

Names = tuple[str, ...]

LINE_LENGTH = 200
EDGE_LENGTH = 80
BARE_LINE_LENGTH = 70
BARE_BEFORE = 3
BARE_AFTER = 10
MAX_FINDINGS = 24
MAX_BOXES = 16
FAR_CREDIT_REACH = 40
CREDIT_LENGTH = 30
MAX_ADDRESS_LENGTH = 100
MAX_FAR_BOXES = 6
PROSE_LENGTH = 80
MAX_AUTHORS = 100
MIN_SCORE = -0.7

_BY = re.compile(rf"(?<!\w)(?:{BY})", re.IGNORECASE)
_MAYBE_BY, _MAYBE_REPORTER = cues.MAYBE_BY, cues.MAYBE_REPORTER
_OTHER_WORK = re.compile(
    r"(?:photo\w*|image\w*|illustrat\w+|foto\w*|bild\w*|edit\w+|review\w*|checked|powered|sponsored"
    r"|design\w*|theme|translat\w+|presented|supported|hosted|sort|filter|protected|verified)\W*$",
    re.IGNORECASE,
)
_FIELDS = re.compile(r"[\t|·•\[\]（）【】]| [-–—] |(?<=[\d\u4e00-\u9fff])\s")
_TWO_CAPITALS = re.compile(r"[^\W\d_a-z]\S* (?:de |van |von )?[^\W\d_a-z]")
_YEAR = re.compile(r"20\d\d")
# "（记者王芳）" and "本报记者王芳报道" credit a reporter; "记者高兴地看到" does not.
_CLOSED_CREDIT = re.compile(r"[\w、·\s]{2,30}?(?:[)）】]|[报報][道導]|发自|[/／]文|$)")
_KOREAN = re.compile(r"(?<![가-힣])([가-힣]{2,4})\s(?:[가-힣]{0,4})(?:기자|특파원)(?![가-힣])")
_AUTHOR_FIELD = re.compile(r"(?:author|creator|byline|byl)s?(?:[._:-]?names?)?$")
_AUTHOR_FOLDERS = """author authors autor autoren autorin auteur auteurs profile profiles people staff
    by writer writers contributor contributors user users member members journalist team""".split()
_AUTHOR_PATHS = Scanner(dict.fromkeys(["author=", *(f"/{n}/" for n in _AUTHOR_FOLDERS)], 1), {})


def find_authors(declared: Declared, layout: Layout, site: Site) -> list[Finding[Names]]:
    finder = _Finder(layout)
    finder.read_declared(declared)
    if (lines := finder.lines_of_declared_author()) is not None:
        finder.read_lines(lines)  # they may name co-authors
    else:
        finder.read_lines(layout.lines)
        finder.read_boxes(layout.author_boxes, "box")
        finder.read_boxes([link for link in layout.links if _links_to_author(link)], "link")
        if not finder.found:
            finder.read_boxes(_author_boxes(layout.boxes), "box")
            finder.read_far_credits()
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
        self.known: dict[str, Names] = {}
        self.credit_line: int | None = None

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
        if not names or self.layout.is_foreign(box) or box.context & context.CAPTION:
            return
        kind = f"{features[0]} {self.layout.zone(index)}"
        self.add(names, "byline", kind, *features[1:], *self.layout.place_features(box, index))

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
        for block, hints in self.layout.lines:
            if block.index <= self.layout.start and name in block.text:
                lines.append((block, hints))
        if lines:
            self.found[0].features.append("confirmed")
        return lines or None

    def read_lines(self, lines: list[tuple[Block, int]]) -> None:
        for block, hints in lines:
            if not hints & (_MAYBE_BY | _MAYBE_REPORTER) or block.index == self.layout.headline:
                continue
            text = block.text
            if hints & _MAYBE_REPORTER:
                self.read_chinese(block)
                if "기자" in text or "특파원" in text:
                    names = _KOREAN.findall(f"{text[:EDGE_LENGTH]} {text[-EDGE_LENGTH:]}")
                    self.add_shown(names, block.box, block.index, "credit")
            is_prose = (
                len(text) > PROSE_LENGTH and self.layout.start < block.index < self.layout.end
            )
            if hints & _MAYBE_BY and len(text) <= LINE_LENGTH and not is_prose:
                self.read_by(block)

    def read_far_credits(self) -> None:
        """A long Chinese story may credit its reporter after a part that was not kept."""
        layout = self.layout
        for block in layout.blocks[layout.end : layout.end + FAR_CREDIT_REACH]:
            if len(block.text) <= CREDIT_LENGTH and "记者" in block.text and not block.link_length:
                if layout.zone(block.index) == ELSEWHERE:
                    self.read_chinese(block)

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
            self.add_shown(
                chinese.poster(block.text[:EDGE_LENGTH]), block.box, block.index, "credit"
            )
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
            names = self.names_in(self.line_below(block) if is_below else rest)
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
            if run is not None and box.first - run[2][-1] <= 3:
                run[1].extend(names)
                run[2].append(box.first)
                continue
            if run is not None:
                self.add_shown(run[1], run[0], run[0].first, kind)
            runs[box.tag, box.classes] = (box, list(names), [box.first])
            if len(runs) >= MAX_FINDINGS:
                break
        for box, run_names, _ in runs.values():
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
        for block, _ in layout.lines:
            index = block.index
            is_near = first <= index <= last or abs(index - layout.end) <= BARE_BEFORE
            if not is_near or index == layout.headline:
                continue
            if len(block.text) <= BARE_LINE_LENGTH and not block.context & context.NAV:
                self.read_bare_line(block)
            if index >= layout.end - 1 and (names := chinese.signature(block.text)):
                self.add_shown(names, block.box, index, "credit")

    def read_bare_line(self, block: Block) -> None:
        for field in _FIELDS.split(parted_text(block)):
            field = field.strip()
            # Many common words start with a surname.
            is_chinese = chinese.is_personal(field) and bool(_YEAR.search(block.text))
            if not is_chinese and not _TWO_CAPITALS.match(field):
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
    top = layout.blocks[max(layout.anchor - BARE_BEFORE, 0) : layout.anchor + 2 * BARE_AFTER]
    opening = " ".join([block.text[:LINE_LENGTH] for block in top]) if found else ""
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
