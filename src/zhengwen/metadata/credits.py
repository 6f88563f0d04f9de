"""Whom a page's credit lines name: writers, the outlet (来源) and editors (责任编辑)."""

from __future__ import annotations

import re

from zhengwen.metadata.authors import east_asian
from zhengwen.metadata.authors.names import is_personal, names_in
from zhengwen.metadata.declared import Declared, Fact
from zhengwen.metadata.fields import CHIEF, EDITOR, SOURCE, STAFF, Field, fields_in
from zhengwen.metadata.landmarks import MAYBE_CREDIT, Landmarks, parted_text
from zhengwen.page import context
from zhengwen.page.model import Block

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
    r"[\t|｜丨)）\]】(（【，,；;。]|(?<![A-Za-z.:])\s|\s(?![A-Za-z&])|\d{4}[-/年]"
)
_NO_SOURCES = frozenset(("未知", "不详", "转载", "转载文章", "暂无"))
_SOURCE_FIELDS = ("contentsource", "source", "mediaid", "article:source")


def is_credit_line(text: str) -> bool:
    """As "初审：王芳" is, and the step "初审：街道办事处核对材料" is not."""
    is_sentence = "。" in text or text.endswith(("；", "，"))
    if is_sentence or not east_asian.is_chinese(text[:LABEL_LENGTH]):
        return False
    if not (fields := fields_in(text)):
        return False
    role, start, value, is_marked, _ = fields[0]
    if not is_marked or any(map(str.isalnum, text[:start])):
        return False
    if "自" in text.removesuffix(value):  # "来自：" also tells where a person is from
        return False
    return role in (SOURCE, CHIEF, EDITOR) or (role == STAFF and bool(_STAFF_NAME.match(value)))


def is_picture_credit(text: str) -> bool:
    return _PICTURE_CREDIT.match(text) is not None


class Credits:
    """What the page shows goes before what it declares."""

    def __init__(self, declared: Declared, marks: Landmarks) -> None:
        self.marks = marks
        self.writers: list[tuple[Block, list[str]]] = []
        self.editors: list[str] = []  # the one in charge first
        self._sources: list[str] = []
        for block, hints in marks.lines:
            if hints & MAYBE_CREDIT and block.index != marks.headline:
                self._read(block)
        # A long story may credit its reporter after a part that was not kept.
        if not self.writers and marks.has_body and not marks.blocks[marks.start].text.isascii():
            for block in marks.blocks[marks.end : marks.end + FAR_REACH]:
                if not block.link_length and "记者 " in block.text[:LABEL_LENGTH]:
                    self._read(block)
        self.source = (self._sources[0], "text") if self._sources else _declared_source(declared)
        self.editor = (self.editors[0], "text") if self.editors else _declared_editor(declared)

    def _read(self, block: Block) -> None:
        marks = self.marks
        if marks.is_foreign(block.box):
            return
        line = parted_text(block).strip()
        if len(line) > 2 * EDGE_LENGTH:
            line = f"{line[:EDGE_LENGTH]}。{line[-EDGE_LENGTH:]}"
        elif len(line) <= LABEL_LENGTH and any(not field.value for field in fields_in(line)):
            line += "\n" + marks.line_below(block)  # the label has a cell of its own
        if (not line.isascii() or "@" in line) and (names := east_asian.credited(line)):
            self.writers.append((block, names))
        if block.context & context.FIGURE:
            return
        # Inside the body, "Source:" credits a chart.
        is_chart = line.isascii() and marks.start < block.index < marks.end
        for field in fields_in(line):
            is_in_prose = len(block.text) > 2 * EDGE_LENGTH and field.start < EDGE_LENGTH
            if field.role == SOURCE and not is_chart and not is_in_prose:
                self._sources += _source_in(field.value)
            elif field.role == CHIEF and field.is_sure:
                self.editors[:0] = _editors_in(field, line)
            elif field.role == EDITOR:
                self.editors += _editors_in(field, line)


def _source_in(text: str) -> list[str]:
    source = _SOURCE_END.split(text.lstrip(" \t\n["), maxsplit=1)[0].strip(" .")
    return [source] if _is_source(source) else []


def _is_source(text: str) -> bool:
    is_markup = "=" in text or "<" in text or text.endswith((":", "："))
    return 1 < len(text) <= MAX_SOURCE_LENGTH and text not in _NO_SOURCES and not is_markup


def _editors_in(field: Field, line: str) -> list[str]:
    # Portals add the editor's staff number: "王芳_NB1234".
    names = [name.partition("_")[0] for name in names_in(field.value.rstrip(" )）]】"))]
    if field.is_marked and not line.isascii() and "\n" not in line:
        return [name for name in names if name]
    return [name for name in names if is_personal(name) or east_asian.is_personal(name)]


def _declared_source(declared: Declared) -> Fact:
    source = declared.first(*_SOURCE_FIELDS)
    if source and _is_source(source) and "//" not in source and not source.isdigit():
        return source, "meta"
    return declared.json_ld.value("sourceOrganization"), "json-ld"


def _declared_editor(declared: Declared) -> Fact:
    if editor := declared.json_ld.value("editor"):
        return editor, "json-ld"
    named = declared.first("editor", "article:editor")
    return next(iter(names_in(named)), None) if named else None, "meta"
