"""Cuts a credit line such as "来源：港城日报 记者 王芳 编辑｜李明" into its labelled fields."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from zhengwen.metadata.dates.numerals import DATE_START
from zhengwen.vocabulary import credits
from zhengwen.vocabulary.credits import CHIEF, EDITOR, OTHER, REPORTER, SOURCE, WRITER
from zhengwen.vocabulary.people import COMMON_SURNAMES

HAN = r"[^\W\x00-\xff]"  # a range of Han characters is slow to compile
MARKS = ":：︰﹕∶/／╱|｜丨│┃‖●◎·•＝=】〕」"
LONE_FIELD_LENGTH = 10

# The labels that depend on what stands beside them.
_PATTERNS = {
    OTHER: rf"(?:[摄攝]影(?!\W*$|[报報])|(?<!{HAN})[图圖摄攝](?=\s?[/／：:|｜](?!文)))"
    r"(?:\W{1,3}\w{0,8}[记記]者)?|评论(?!员)",
    EDITOR: r"\b[Ee]dit(?:(?:ed|ing) by\b|or(?=\s?:))",
    SOURCE: r"^\(?(?:Source|Quelle|Fuente|Fonte)(?=\s?:)",
    WRITER: rf"(?<!{HAN})(?:[图圖][/／、·]?)?文(?:字|[/／、·]?[图圖摄攝])?",
}
_MARK = re.compile(rf"\s*[{MARKS}\]]")
_DATED = re.compile(DATE_START)
_UNKNOWN_LABEL = re.compile(
    rf"(?:(?:(?<=\S)\s+|^\n){HAN}{{1,6}}|(?<={HAN}{{2}}){HAN}{{2}}) ?[:：︰]"
    rf"|(?<=\S)\s+{HAN}{{2}}[|｜丨]\w"
)


class Field(NamedTuple):
    role: str
    start: int  # of its label
    value: str  # all that stands before the next label
    is_marked: bool  # by a colon or a bar
    is_sure: bool  # or else the label may be a word of a sentence, as in "记者看到"


@cache
def _labels() -> re.Pattern[str]:
    """Each label in either script, and padded with spaces or not."""
    roles = [
        rf"(?P<{role}>{_either(words)}|{_PATTERNS.get(role, '(?!)')})"
        for role, words in credits.LABELS.items()
    ]
    words = " ".join([credits.QUALIFIERS, *credits.LABELS.values()]).split()
    # The search passes quickly over characters that start no label.
    firsts = "".join({word[0] + credits.TRADITIONAL.get(word[0], "") for word in words})
    return re.compile(
        f"(?=[(EeSQF{firsts}])(?:{_either(credits.QUALIFIERS)})?(?:{'|'.join(roles)})"
    )


def _either(words: str) -> str:
    spelled = ([f"[{c}{credits.TRADITIONAL.get(c, '')}]" for c in word] for word in words.split())
    return "|".join(map(" ?".join, spelled))


@lru_cache(maxsize=32)
def fields_in(line: str) -> tuple[Field, ...]:
    """A tab in the line is the edge of an element."""
    labels: list[tuple[str, int, int, bool, bool]] = []
    for label in _labels().finditer(line):
        role, (start, end) = label.lastgroup or OTHER, label.span()
        mark = _MARK.match(line, end)
        is_glued = line[start - 1 : start].isalpha() and line[start - 1] not in "日分秒"
        is_run_on = labels and not labels[-1][3] and _DATED.search(line)  # no label has a mark
        is_apart = (is_run_on or not is_glued) and _is_apart(label)
        is_sure = bool(mark or is_apart) or label[0].endswith("by")
        if role == SOURCE and is_glued and not labels and _MARK.search(line, 0, start) is None:
            role = OTHER  # of a picture, of data or of funds
        is_verb = label[0].endswith(("译", "譯"))  # 编译 also means "to compile"
        if is_sure or (role in (REPORTER, CHIEF, OTHER) and not is_verb):
            labels.append((role, start, mark.end() if mark else end, bool(mark), is_sure))
    ends = [*(label[1] for label in labels[1:]), len(line)]
    return tuple(
        Field(role, start, _UNKNOWN_LABEL.split(line[after:end])[0], is_marked, is_sure)
        for (role, start, after, is_marked, is_sure), end in zip(labels, ends, strict=False)
    )


def _is_apart(label: re.Match[str]) -> bool:
    """Whether a word with no mark after it is a label all the same."""
    line, word = label.string, label[0]
    after = line[label.end() :]
    if after[:1] == " " and line[label.start() - 1 : label.start()] in ("(", "（", "【"):
        return True
    if "，" in line or "。" in line or word in ("来自", "來自"):
        return False
    if not after or after[0].isspace() or word.endswith(("于", "於", "自")):
        return len(word) > 1 or label.start() == 0
    if len(word) == 1 or (label.lastgroup == WRITER and word[0] in "文图圖"):
        return False
    is_named = after[0] in COMMON_SURNAMES or after.endswith(credits.OUTLET_ENDINGS)
    return bool(_DATED.search(line)) or (is_named and len(line) <= LONE_FIELD_LENGTH)
