"""The outlet that a story came from (来源) and its editor (责任编辑)."""

from __future__ import annotations

import re

from zhengwen.metadata.authors.names import is_personal, names_in
from zhengwen.metadata.cues import MAYBE_CREDIT
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import Landmarks, parted_text
from zhengwen.page import context

Fact = tuple[str | None, str]  # a value and its origin

LINE_LENGTH = 160
MAX_SOURCE_LENGTH = 40

_SOURCE = re.compile(
    r"(?:(?<![^\W\x00-\xff])(?:文章|本文|信息|稿件|新闻|内容|资讯)?[来來]\s?(?:源于?|自)"
    r"|(?<=\d[日分秒])来源|稿源|出[处處]|转载?自|轉載自|出典|출처|^\(?(?:Source|Quelle|Fuente|Fonte))"
    r"\s*[:：|丨/]\s*"
)
_SOURCE_END = re.compile(
    r"[\t|｜丨)）\]】(（，,；;。]|(?<![A-Za-z.:])\s|\s(?![A-Za-z&])|作者|[责責]任?[编編]|[编編][辑輯]"
    r"|发布|时间|日期|浏览|点击|阅读|字号|\d{4}[-/年]"
)
_CHIEF_EDITOR = re.compile(r"(?:[责責]任[编編][辑輯]|[责責]\s?[编編])\s*[:：|丨/\s]")
_EDITOR = re.compile(r"[编編]\s?[辑輯集]\s*[:：|丨/]|\b(?:[Ee]dit(?:ed|ing) by|Editor\s?:)")
_NO_SOURCES = frozenset(("未知", "不详", "转载", "转载文章", "暂无"))
_SOURCE_FIELDS = ("contentsource", "source", "mediaid", "article:source")


def find_credits(declared: Declared, marks: Landmarks) -> tuple[Fact, Fact]:
    """The source and the editor. What the page shows goes before what it declares."""
    source = chief = editor = None
    for block, hints in marks.lines:
        if not hints & MAYBE_CREDIT:
            continue
        text = block.text if len(block.text) <= LINE_LENGTH else block.text[-LINE_LENGTH // 4 :]
        if block.context & context.FIGURE or marks.is_foreign(block.box):
            continue
        text = parted_text(block) if text is block.text else f" {text}"
        # Inside the body, "Source:" credits a chart.
        is_chart = text.isascii() and marks.start < block.index < marks.end
        source = source or (None if is_chart else _source_in(text))
        chief = chief or _name_after(_CHIEF_EDITOR, text)
        editor = editor or _name_after(_EDITOR, text)
    return (
        (source, "text") if source else _declared_source(declared),
        (chief or editor, "text") if chief or editor else _declared_editor(declared),
    )


def _source_in(text: str) -> str | None:
    label = _SOURCE.search(text)
    if label is None:
        return None
    rest = text[label.end() :]
    end = _SOURCE_END.search(rest)
    source = (rest[: end.start()] if end else rest).strip(" .")
    if source in _NO_SOURCES:
        return None
    return source if 1 < len(source) <= MAX_SOURCE_LENGTH and source[-1] not in ":：" else None


def _name_after(label: re.Pattern[str], text: str) -> str | None:
    match = label.search(text)
    names = names_in(text[match.end() :].rstrip(")）]】")) if match else ()
    # Portals add the editor's staff number: "王芳_NB1234".
    name = names[0].partition("_")[0] if names else ""
    return name if name and (is_personal(name) or not text.isascii()) else None


def _declared_source(declared: Declared) -> Fact:
    source = declared.first(*_SOURCE_FIELDS)
    if source and len(source) <= MAX_SOURCE_LENGTH and "//" not in source and not source.isdigit():
        return source, "meta"
    return declared.json_ld.text(declared.json_ld.first("sourceOrganization")), "json-ld"


def _declared_editor(declared: Declared) -> Fact:
    if editor := declared.json_ld.text(declared.json_ld.first("editor")):
        return editor, "json-ld"
    names = names_in(declared.first("editor", "article:editor") or "")
    return names[0] if names else None, "meta"
