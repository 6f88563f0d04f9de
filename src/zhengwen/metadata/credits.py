"""Whom a page's credit lines name: writers, the outlet (来源) and editors (责任编辑)."""

from __future__ import annotations

import re
from collections.abc import Callable

from zhengwen.metadata.authors import east_asian
from zhengwen.metadata.authors.names import is_personal, names_in
from zhengwen.metadata.dates.numerals import DATE_START
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.fields import Field, fields_in
from zhengwen.metadata.landmarks import MAYBE_CREDIT, Landmarks, parted_text, wording
from zhengwen.metadata.ranking import Finding
from zhengwen.page import context
from zhengwen.page.model import Block
from zhengwen.vocabulary.credits import CHIEF, EDITOR, OUTLET_ENDINGS, SOURCE, STAFF, SUPPLIER

EDGE_LENGTH = 80  # a longer line is read at its two ends
LABEL_LENGTH = 6
FAR_REACH = 40  # blocks
MAX_SOURCE_LENGTH = 40

_STAFF_NAME = re.compile(r"\s*(?:[ -~]|[^\W\x00-\xff]{0,4}(?![\w，；]))")
_PICTURE_CREDIT = re.compile(
    r"[(\[]?(?:(?:featured?|header|cover|lead|top|main) )?(?:photo|image|picture|foto|bild"
    r"|titelbild|beitragsbild|titelfoto|фото)s?(?: ?(?:credits?|source|quelle))? ?:",
    re.IGNORECASE,
)
_SOURCE_END = re.compile(
    rf"[\t|｜丨)）\]】(（【，,；;。》]|(?<![A-Za-z.:])\s|\s(?![A-Za-z&])|{DATE_START}"
)
_NO_SOURCES = frozenset(("未知", "不详", "转载", "转载文章", "暂无"))
_SOURCE_FIELDS = ("contentsource", "source", "mediaid", "article:source")
_AFTER_TIME = re.compile(r"\d\d?[:日-]\d?\d?\s*([^\s\d|:：]{3,14})")


def is_credit_line(text: str) -> bool:
    """As "文/王芳 初审：李明" is, and the step "初审：街道办事处核对材料" is not."""
    is_sentence = "。" in text or text.endswith(("；", "，"))
    if is_sentence or not east_asian.is_chinese(text[:LABEL_LENGTH]):
        return False
    fields = fields_in(text)
    # "来自：" also tells where a person is from.
    if not fields or any(map(str.isalnum, text[: fields[0].start])) or text[:2] in ("来自", "來自"):
        return False
    return any(map(_is_credit, fields))


def _is_credit(field: Field) -> bool:
    if field.role in (SOURCE, SUPPLIER):
        return field.is_marked
    if field.role not in (CHIEF, EDITOR, STAFF):
        return False
    if not field.is_marked:
        return field.is_sure and east_asian.is_surely_personal(field.value.strip(" )）]】"))
    return field.role != STAFF or _STAFF_NAME.match(field.value) is not None


def is_picture_credit(text: str) -> bool:
    return _PICTURE_CREDIT.match(text) is not None


class Credits:
    """`writers` has each line's names; `sources` and `editors` are candidates.

    The `chiefs` are the editors in charge (责任编辑).
    """

    def __init__(self, declared: Declared, marks: Landmarks) -> None:
        self.marks = marks
        self.sources: list[Finding[str]] = []
        self.editors: list[Finding[str]] = []
        lines = self._lines([block for block, hints in marks.lines if hints & MAYBE_CREDIT])
        self.writers = _named(lines, east_asian.writers_in) or self._far_writers()
        self.writers = self.writers or _named(lines, east_asian.posters_in)
        for block, line in lines:
            if not block.context & context.FIGURE:
                self._read(block, line)
        self._read_declared(declared)
        self.chiefs = [each for each in self.editors if CHIEF in each.features]
        if not self.sources:
            self._read_outlet()

    def _far_writers(self) -> list[tuple[Block, list[str]]]:
        """Each part of a long story may end with its reporter, and the last may not be kept."""
        marks = self.marks
        if not marks.has_body or not east_asian.is_chinese(marks.blocks[marks.start].text):
            return []
        far = marks.blocks[marks.start : marks.end + FAR_REACH]
        short = [b for b in far if b.length < EDGE_LENGTH and not b.ends_sentence]
        lines = self._lines([block for block in short if wording(block) & MAYBE_CREDIT])
        return _named(lines, east_asian.writers_in)

    def _lines(self, blocks: list[Block]) -> list[tuple[Block, str]]:
        marks, lines = self.marks, []
        for block in blocks:
            if block.index != marks.headline and not marks.is_foreign(block.box):
                line = parted_text(block).strip()
                if len(line) > 2 * EDGE_LENGTH:
                    line = f"{line[:EDGE_LENGTH]}。{line[-EDGE_LENGTH:]}"
                elif _is_label(block):
                    line += "\n" + self._value_of(block)
                lines.append((block, line))
        return lines

    def _value_of(self, label: Block) -> str:
        """A label on a line of its own has its value in the next cell, or in the cell below."""
        blocks, row = self.marks.blocks, label.box.up()
        cells = row.last - row.first
        is_head = row.tag == "tr" and cells > 1 and _is_label(blocks[row.last - 1])
        if is_head and _is_label(blocks[row.first + 1]) and label.index + cells < len(blocks):
            return parted_text(blocks[label.index + cells])
        return self.marks.line_below(label)

    def _read(self, block: Block, line: str) -> None:
        marks = self.marks
        # Inside the body, "Source:" credits a chart.
        is_chart = line.isascii() and marks.start < block.index < marks.end
        for field in fields_in(line):
            how = ["text", field.role, f"marked {field.is_marked}", marks.zone(block.index)]
            is_in_prose = len(block.text) > 2 * EDGE_LENGTH and field.start < EDGE_LENGTH
            if field.role in (SOURCE, SUPPLIER) and not is_chart and not is_in_prose:
                source = _SOURCE_END.split(field.value.lstrip(" \t\n[《"), maxsplit=1)[0]
                if field.role == SOURCE or not east_asian.is_personal(source):
                    self._add_source(source.strip(" ./／、"), how)
            elif field.role in (CHIEF, EDITOR):
                for name in _editors_in(field, line):
                    _add(self.editors, name, how)

    def _read_declared(self, declared: Declared) -> None:
        source = declared.first(*_SOURCE_FIELDS) or ""
        if "//" not in source and not source.isdigit():
            self._add_source(source, ["meta", "declared"])
        self._add_source(
            declared.json_ld.value("sourceOrganization") or "", ["json-ld", "declared"]
        )
        _add(self.editors, declared.json_ld.value("editor") or "", ["json-ld"])
        for name in names_in(declared.first("editor", "article:editor") or ""):
            _add(self.editors, name, ["meta"])

    def _read_outlet(self) -> None:
        """Portals name the outlet after the time, with no label."""
        for block in self.marks.blocks[self.marks.anchor + 1 : self.marks.start][:LABEL_LENGTH]:
            for word in _AFTER_TIME.findall(block.text[:EDGE_LENGTH]) if block.has_year else ():
                if word.endswith(OUTLET_ENDINGS):
                    self._add_source(word, ["text", "after time"])

    def _add_source(self, text: str, features: list[str]) -> None:
        is_markup = "=" in text or "<" in text or text.endswith((":", "："))
        if 1 < len(text) <= MAX_SOURCE_LENGTH and text not in _NO_SOURCES and not is_markup:
            _add(self.sources, text, [*features, f"outlet {text.endswith(OUTLET_ENDINGS)}"])


def _named(
    lines: list[tuple[Block, str]], read: Callable[[str], list[str]]
) -> list[tuple[Block, list[str]]]:
    return [(block, names) for block, line in lines if (names := read(line))]


def _add(found: list[Finding[str]], name: str, features: list[str]) -> None:
    """The first feature is the origin."""
    if name:
        found.append(Finding(name, name, features[0], [*features, "any"]))


def _is_label(block: Block) -> bool:
    fields = fields_in(block.text) if len(block.text) <= LABEL_LENGTH else ()
    return len(fields) == 1 and not fields[0].value


def _editors_in(field: Field, line: str) -> list[str]:
    # Portals add the editor's staff number: "王芳_NB1234".
    names = [name.partition("_")[0] for name in names_in(field.value.rstrip(" )）]】"))]
    if field.is_marked and not line.isascii() and "\n" not in line:
        return names
    return [name for name in names if is_personal(name) or east_asian.is_personal(name)]
