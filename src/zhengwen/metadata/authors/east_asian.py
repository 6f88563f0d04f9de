"""Chinese, Japanese and Korean bylines, where no space or capital marks a name."""

from __future__ import annotations

import re

from zhengwen.metadata.fields import HAN, OUTLET_ENDINGS, REPORTER, WRITER, fields_in
from zhengwen.vocabulary.people import COMMON_SURNAMES, KOREAN_SURNAMES, SURNAMES

MAX_NAME_LENGTH = 16
MAX_PEN_NAME_LENGTH = 7
MAX_NAMES = 20

# What may follow the names: "上海报道", "发自上海", "/文".
_WORK = (
    r"[/／╱\s]\s?\w{0,6}?(?:[报報][道導]|编译|整理)|(?:综合|现场|联合)?[报報][道導]|\s?发自\w*"
    r"|\s?[/／╱]\s?[文图圖]"
)
_END = re.compile(
    rf"[)）\]】。|｜丨(（【\[]|{_WORK}|(?<=\s){HAN}{{1,4}}[:：]|\d{{2,4}}[-/年.]|\s\d"
    r"|(?<=\s)[图圖文][/／]|文[并/／][摄攝]|\w{2,4}[/／\s]?(?:[摄攝](?![影像])|编制|制图)"
)
_OPENERS = " \t\n●◎:：/／|｜丨(（【"
_BETWEEN = re.compile(r"[\s、,，;；/／╱:：&＆]+")
# Stand-ins for a name, and the labels and buttons that stand where one might.
_NOT_NAMES = re.compile(
    r"(?:佚名|未知|不详|匿名|暂无|本[站网报]|网络|互联网|综合|小编|(?:系统)?管理员|admin|原创|楼主|关注"
    r"|简介|介绍|[文图]{2}|整理)+$|.*(?:[=<>\"]|转载|授权|用户|登录|注册|登録|ログイン|更多|文章)"
)
# "（记者王芳）" and "本报记者王芳报道" credit a reporter; "记者高兴地看到" does not.
_CLOSED_CREDIT = re.compile(rf"[\w、·\s]{{2,30}}?(?:[)）】]|{_WORK}|$)")
# Names with no label: on a line of their own, in brackets at the end, or after a dateline.
_LONE_NAMES = re.compile(rf"[□■◎●\s]*([\w\s、]{{2,16}}?)(?:{_WORK}|\s?[/／╱]\s?\w{{0,8}}[报報]?)?")
_SIGNATURE = re.compile(
    rf"(?:^|[。！？”)）\s])[(（](?:作者|\w+[网报]/)?([\w\s、]+?)(?:{_WORK}|系\w+)?[)）]$"
)
_DATELINE = re.compile(r".{2,24}?[电電讯訊]\s*[(（]([\w\s、]+)[)）]")
# A blog's "由 王芳 发表于 2020-05-06" and "posted @ 2020-05-06 10:30 王芳".
_POSTER = re.compile(
    r"(?:^|\s)由\s*(\S{2,16}?)\s*(?:[发發][表布佈]|张贴|撰写)[\s于於@]*(?:\d|$)"
    r"|posted @ +[\d :/-]{10,20} +(\S+)"
)
_KOREAN_NAME = rf"[{KOREAN_SURNAMES}]{HAN}"
_KOREAN_CREDIT = re.compile(
    rf"\b({_KOREAN_NAME}{HAN}?(?:[\s·,]+{_KOREAN_NAME}{HAN})*)\s?(?:\w{{2,4}} ?)?(?:기자|특파원)\b"
)
_HAN = re.compile("[\u3040-\u9fff]")
_JAPANESE_NAME = re.compile(rf"({HAN}{{2,3}}) ({HAN}{{1,3}})")
_LATIN_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z.]+){1,2}")


def is_chinese(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_personal(name: str) -> bool:
    if "·" in name:
        return len(name) <= MAX_NAME_LENGTH
    is_long = len(name) == 4 and name[:2] in ("欧阳", "司马", "上官", "诸葛", "歐陽", "皇甫")
    return (2 <= len(name) <= 3 or is_long) and name[0] in SURNAMES and name.isalpha()


def chinese_names(byline: str) -> tuple[str, ...]:
    """The names in a text that is known to be a byline."""
    fields = fields_in(byline)
    if not fields:
        return tuple(_names(byline))
    unlabelled = [] if fields[0].role == REPORTER else _names(byline[: fields[0].start])
    return tuple(dict.fromkeys(credited(byline) or unlabelled))


def credited(line: str) -> list[str]:
    """Everyone whom a line credits as a writer or a reporter."""
    names: list[str] = []
    fields = fields_in(line)
    for field, following in zip(fields, (*fields[1:], None), strict=False):
        if field.role == WRITER:
            # In "作者：本报记者 王芳" the label speaks of the next one.
            is_next = following and following.role == REPORTER and not field.value[-1:].isspace()
            names += [] if is_next else _names(field.value)
        elif field.role == REPORTER:
            is_closed = _CLOSED_CREDIT.match(field.value) is not None
            is_parted = field.is_sure or field.value[:1].isspace()
            if is_closed or is_parted:
                is_bracketed = is_closed and is_parted and "（" in line[: field.start]
                names += _names(field.value, are_people=not is_bracketed)
    if not names and (poster := _POSTER.search(line.replace("\t", " "))):
        names += _names(poster[1] or poster[2])
    if not names and (korean := _KOREAN_CREDIT.search(line)):
        names += re.split(r"[\s·,]+", korean[1])
    return names


def signed(text: str, opens_body: bool) -> list[str]:
    """The names in brackets after the dateline of a story, or at its end."""
    match = _DATELINE.match(text) if opens_body else _SIGNATURE.search(text[-40:])
    names = _words(match[1]) if match else []
    return names if all(map(is_personal, names)) else []


def lone_names(text: str) -> list[str]:
    """The names that are all of a line, as in "王芳／台北報導"."""
    match = _LONE_NAMES.fullmatch(text)
    names = _words(match[1]) if match else []
    return names if all(map(_is_surely_personal, names)) else []


def _names(text: str, are_people: bool = False) -> list[str]:
    """The names at the start of a text. Unless they `are_people`, the first may be a pen name."""
    text = _END.split(text.lstrip(_OPENERS), maxsplit=1)[0].strip()
    if latin := _LATIN_NAME.match(text):
        return [latin[0]]
    spaced = None if are_people else _JAPANESE_NAME.fullmatch(text)
    if spaced and not is_personal(spaced[2]) and not _NOT_NAMES.match(spaced[1]):
        return [text]
    names: list[str] = []
    for word in _words(text):
        if _NOT_NAMES.match(word) or not 2 <= len(word) <= MAX_NAME_LENGTH or word.isdigit():
            break
        if (are_people or "和" in word) and (pair := _run_together(word)):
            names += pair
            continue
        is_listed = text.partition(word)[0].rstrip()[-1:] in ("、", "&", "＆")
        is_listed &= len(word) <= (4 if are_people else MAX_PEN_NAME_LENGTH)
        if not (is_personal(word) or is_listed or not (names or are_people)):
            break
        names.append(word)
    return names[1:] if len(names) > 1 and names[0].endswith(OUTLET_ENDINGS) else names


def _is_surely_personal(name: str) -> bool:
    """Rare surnames also begin common words."""
    return is_personal(name) and name[0] in COMMON_SURNAMES


def _run_together(word: str) -> list[str]:
    """Two names with no space between them: "王芳李小明", "王芳和李明"."""
    for cut in (2, 3):
        pair = [word[:cut], word[cut:].removeprefix("和")]
        if all(map(_is_surely_personal, pair)):
            return pair
    return []


def _words(text: str) -> list[str]:
    """Newspapers pad a name of two characters to the width of three: "王　芳"."""
    words: list[str] = []
    for word in _BETWEEN.split(text)[:MAX_NAMES]:
        if len(word) == 1 and words and len(words[-1]) == 1:
            words[-1] += word
        elif word:
            words.append(word)
    return words
