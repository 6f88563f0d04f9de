"""Credit lines: the outlet that a story came from (来源) and those who edited it (责任编辑)."""

from __future__ import annotations

import re

from zhengwen.metadata.authors.names import is_personal, names_in
from zhengwen.metadata.declared import Declared, Fact
from zhengwen.metadata.landmarks import MAYBE_CREDIT, Landmarks, parted_text
from zhengwen.page import context

LINE_LENGTH = 160
MAX_SOURCE_LENGTH = 40
MAX_STAFF_LENGTH = 4  # characters of a Chinese name

_ORIGIN = r"[来來]\s?(?:源[于於]?|自)|稿源|出[处處]|转载?自|轉載自|出典|출처"
_OF_THIS = r"(?:[责責]任|本[文期]|值班|执行|实习|网站|文[字章]|图文|稿件|信息|新闻|内容|资讯|素材)?"
_EDITOR_WORD = r"[编編]\s?[辑輯集]|[责責]\s?[编編]"
_MARK = r"\s*[:：|｜丨/]\s*"
_CREDIT_LINE = re.compile(
    rf"[\W_]{{0,3}}{_OF_THIS}(?:(?:[来來稿]源|{_EDITOR_WORD}){_MARK}"
    rf"|(?:校[对對]|[审審][核校]|[监監][制製]|排版|主编|签发|[初复终一二三]审){_MARK}"
    rf"(?:[ -~]|[^\W\x00-\xff]{{0,{MAX_STAFF_LENGTH}}}(?![\w，；])|\w{{2,4}}[初复终一二三]审))"
)
_PICTURE_CREDIT = re.compile(
    r"[(\[]?(?:(?:featured?|header|cover|lead|top|main) )?(?:photo|image|picture|foto|bild"
    r"|titelbild|beitragsbild|titelfoto|фото)s?(?: ?(?:credits?|source|quelle))? ?:",
    re.IGNORECASE,
)
_SOURCE = re.compile(
    rf"(?:(?:(?<![^\W\x00-\xff]){_OF_THIS}|(?<=\d[日分秒]))(?:{_ORIGIN})"
    rf"|^\(?(?:Source|Quelle|Fuente|Fonte)){_MARK}(?:\[\s*)?"
)
# On a line with a date, the label needs no mark.
_UNMARKED_SOURCE = re.compile(r"(?<![^\s|｜丨])[来來]源(?![于於])\s*(?=\w)")
_TIMED = re.compile(r"\d[-/年.]\d\d?[-/月.]\d")
_SOURCE_END = re.compile(
    r"[\t|｜丨)）\]】(（，,；;。]|(?<![A-Za-z.:])\s|\s(?![A-Za-z&])|作者|[责責]任?[编編]|[编編][辑輯]"
    r"|发布|时间|日期|浏览|点击|阅读|字号|\d{4}[-/年]"
)
_EDITOR = re.compile(
    rf"([责責]任?[编編][辑輯]?)\s*[:：|丨/\s]|(?:{_EDITOR_WORD}){_MARK}"
    r"|\b(?:[Ee]dit(?:ed|ing) by|Editor\s?:)"
)
_NO_SOURCES = frozenset(("未知", "不详", "转载", "转载文章", "暂无"))
_SOURCE_FIELDS = ("contentsource", "source", "mediaid", "article:source")


def is_credit_line(text: str) -> bool:
    """As "初审：王芳" is, and the step "初审：街道办事处核对材料" is not."""
    if text.isascii() or not _CREDIT_LINE.match(text):
        return False
    return "。" not in text and not text.endswith(("；", "，"))


def is_picture_credit(text: str) -> bool:
    return _PICTURE_CREDIT.match(text) is not None


class Credits:
    """What the page shows goes before what it declares."""

    def __init__(self, declared: Declared, marks: Landmarks) -> None:
        source = None
        self.editors: list[str] = []  # the one in charge first
        chiefs: list[str] = []
        for block, hints in marks.lines:
            if not hints & MAYBE_CREDIT:
                continue
            if block.context & context.FIGURE or marks.is_foreign(block.box):
                continue
            is_short = len(block.text) <= LINE_LENGTH
            text = parted_text(block) if is_short else f" {block.text[-LINE_LENGTH // 4 :]}"
            # Inside the body, "Source:" credits a chart.
            is_chart = text.isascii() and marks.start < block.index < marks.end
            source = source or (None if is_chart else _source_in(text))
            for label in _EDITOR.finditer(text):
                (chiefs if label[1] else self.editors).extend(_name_after(label))
        self.editors[:0] = chiefs
        self.source: Fact = (source, "text") if source else _declared_source(declared)
        self.editor = (self.editors[0], "text") if self.editors else _declared_editor(declared)


def _source_in(text: str) -> str | None:
    label = _SOURCE.search(text) or (_TIMED.search(text) and _UNMARKED_SOURCE.search(text))
    if not label:
        return None
    source = _SOURCE_END.split(text[label.end() :], maxsplit=1)[0].strip(" .")
    return source if _is_source(source) and source[-1] not in ":：" else None


def _is_source(text: str) -> bool:
    is_markup = "=" in text or "<" in text
    return 1 < len(text) <= MAX_SOURCE_LENGTH and text not in _NO_SOURCES and not is_markup


def _name_after(label: re.Match[str]) -> list[str]:
    text = label.string
    names = names_in(text[label.end() :].rstrip(")）]】"))
    # Portals add the editor's staff number: "王芳_NB1234".
    name = names[0].partition("_")[0] if names else ""
    return [name] if name and (not text.isascii() or is_personal(name)) else []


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
