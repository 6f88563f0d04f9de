"""Cuts a credit line such as "来源：港城日报 记者 王芳 编辑｜李明" into its labelled fields."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from zhengwen.vocabulary.people import COMMON_SURNAMES

HAN = r"[^\W\x00-\xff]"  # a range of Han characters is slow to compile
WRITER, REPORTER, SOURCE, CHIEF, EDITOR = "writer", "reporter", "source", "chief", "editor"
STAFF, OTHER = "staff", "other"
OUTLET_ENDINGS = ("网", "网专栏", "报", "社", "新闻", "網", "報")
LONE_FIELD_LENGTH = 10

_OF_THIS = "(?:本[文期]|值班|执行|实习|网站|文[字章]|图文|稿件|信息|新闻|内容|资讯|素材)?"
# Where two labels start at one character, the earlier role has it.
_LABELS = {
    CHIEF: r"[责責]任?\s?[编編][辑輯]?",
    EDITOR: rf"{_OF_THIS}[编編]\s?[辑輯集]|\b[Ee]dit(?:(?:ed|ing) by\b|or(?=\s?:))",
    SOURCE: rf"{_OF_THIS}(?:[来來]\s?(?:源[于於]?|自)|稿源|出[处處]|转载?自|轉載自)|出典|출처"
    r"|^\(?(?:Source|Quelle|Fuente|Fonte)(?=\s?:)",
    STAFF: rf"{_OF_THIS}(?:校[对對]|[审審][核校]|[监監][制製]|排版|主编|签发|[初复终一二三]审)",
    OTHER: r"(?:[摄攝]影|图片)[记記]者|[摄攝]影|选稿|分享到?|字[号体]|点击|浏览|阅读|评论(?!员)"
    r"|(?:[发發][布佈表]|更新|添加|录入|成文|发文)?(?:[时時][间間]|日期)|(?:发布|发表|更新)于",
    WRITER: r"(?:本文)?作\s?者|撰\s?[文稿]人?|执笔人?|采写|採訪|供稿人|[发發][布佈][者人]"
    rf"|投稿[者人]|著者|執筆者?|筆者|ライター|(?<!{HAN})(?:[图圖][/／、]?)?文(?:字|[/／、]?[图圖])?",
    REPORTER: "(?:[见实]习)?[记記]者|通讯员|通訊員|实习生|實習生|评论员|特派员|见习编辑|专栏作者",
}
_EITHER = "|".join(f"(?P<{role}>{label})" for role, label in _LABELS.items())
# The search passes quickly over characters that no label has.
_LABEL = re.compile(f"(?=[(EeSQF{''.join(sorted(set(re.findall(HAN, _EITHER))))}])(?:{_EITHER})")
_MARK = re.compile(r"\s*[:：/／|｜丨│╱●◎】\]]")
_DATED = re.compile(r"\d[-/年.]\d\d?[-/月.]\d")


class Field(NamedTuple):
    role: str
    start: int  # of its label
    value: str  # all that stands before the next label
    is_marked: bool  # by a colon or a bar
    is_sure: bool  # or else the label may be a word of a sentence, as in "记者看到"


@lru_cache(maxsize=32)
def fields_in(line: str) -> tuple[Field, ...]:
    """A tab in the line is the edge of an element."""
    fields: list[Field] = []
    value_start = 0
    for label in _LABEL.finditer(line):
        role, (start, end) = label.lastgroup or OTHER, label.span()
        mark = _MARK.match(line, end)
        is_glued = line[start - 1 : start].isalpha() and line[start - 1] not in "日分秒"
        is_sure = bool(mark) or label[0].endswith("by") or (not is_glued and _is_apart(label))
        if not is_sure and role not in (REPORTER, CHIEF, OTHER):
            continue
        if role == SOURCE and is_glued and not fields:
            role = OTHER  # of a picture, of data or of funds
        if fields:
            fields[-1] = fields[-1]._replace(value=line[value_start:start])
        value_start = mark.end() if mark else end
        fields.append(Field(role, start, line[value_start:], bool(mark), is_sure))
    return tuple(fields)


def _is_apart(label: re.Match[str]) -> bool:
    """Whether a word with no mark after it is a label all the same."""
    line = label.string
    after = line[label.end() :]
    if after[:1] == " " and line[label.start() - 1 : label.start()] in ("(", "（"):
        return True
    if "，" in line or "。" in line or label[0].endswith(("于", "於", "自")):
        return False
    if not after or after[0].isspace():
        return len(label[0]) > 1 or label.start() == 0
    if len(label[0]) == 1 or label[0][0] == "文":
        return False
    is_named = after[0] in COMMON_SURNAMES or after.endswith(OUTLET_ENDINGS)
    return bool(_DATED.search(line)) or (is_named and len(line) <= LONE_FIELD_LENGTH)
