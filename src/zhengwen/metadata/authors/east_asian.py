"""Chinese, Japanese and Korean bylines, where no space or capital marks a name."""

from __future__ import annotations

import re

from zhengwen.metadata.dates.numerals import DATE_START
from zhengwen.metadata.fields import HAN, MARKS, fields_in
from zhengwen.vocabulary.credits import OUTLET_ENDINGS, POSTER, REPORTER, SUPPLIER, WRITER
from zhengwen.vocabulary.people import COMMON_SURNAMES, DOUBLE_SURNAMES, KOREAN_SURNAMES, SURNAMES

MAX_NAME_LENGTH = 16
MAX_PEN_NAME_LENGTH = 7
MAX_NAMES = 20

# What may follow the names: "上海报道", "发自上海", "/文".
_WORK = re.compile(
    r"[/／╱\s]\s?\w{0,6}?(?:[报報][道導]|[编編][译譯]|整理)|(?:综合|现场|联合|摄影)?[报報][道導]"
    r"|(?<=\w\w)\w\w報導|\s?[发發]自\w*|\s?[/／╱|｜]\s?[图圖]?文\w?"
    r"|\s(?:文[/／]?[图摄]?|撰[文稿]|供稿|采写|[著撰])(?!\w)"
)
_PICTURE_BY = re.compile(
    r"\w{2,4}(?:[/／\s]?(?:[摄攝](?:影\W*$|(?![影像]))|编制|制图)|(?<!文)[/／][图圖](?!文))"
)
_END = re.compile(
    rf"[)）\]】〕。|｜丨(（【\[]|{_WORK.pattern}|{DATE_START}|\s\d|(?<=\s)[图圖文][/／:：]|等(?!\w)"
    rf"|文[并/／][摄攝]|{_PICTURE_BY.pattern}"
)
_POSITION = re.compile(r"^[^。，]*?(?:研究员|教授|博士|律师|医师|分析师|撰稿人)(?=\w{2,3}$)")
_BETWEEN = re.compile(r"[\s、,，;；/／╱:：&＆]+")
# Stand-ins for a name, and the labels and buttons that stand where one might.
_NOT_NAMES = re.compile(
    r"(?:佚名|未知|不详|匿名|暂无|本[站网报]|网络|互联网|综合|小编|(?:系统)?管理员|admin|原创|楼主|关注"
    r"|简介|介绍|[文图]{2}|整理|教授|博士|老师|律师)+$|.*(?:[=<>\"]|转载|授权|用户|登录|注册|登録|ログイン|更多|文章)"
)
# "（记者王芳）" and "本报记者王芳报道" credit a reporter; "记者高兴地看到" does not.
_CLOSED_CREDIT = re.compile(rf"[\w、·\s]{{2,30}}?(?:[)）】\]〕]|{_WORK.pattern}|$)")
# A blog's "由 王芳 发表于 2020-05-06" and "posted @ 2020-05-06 10:30 王芳".
_POSTED_BY = re.compile(
    r"(?:^|\s|本文)由\s*(\S{2,16}?)\s*(?:[发發][表布佈]|张贴|撰写|原创|创作)[\s于於@]*(?:\d|$)"
    r"|posted @ +[\d :/-]{10,20} +(\S+)"
)
_KOREAN_NAME = rf"[{KOREAN_SURNAMES}]{HAN}"
_KOREAN_CREDIT = re.compile(
    rf"\b({_KOREAN_NAME}{HAN}?(?:[\s·,]+{_KOREAN_NAME}{HAN})*)\s?(?:\w{{2,4}} ?)?(?:기자|특파원)\b"
)
_HAN = re.compile("[\u3040-\u9fff]")
_JAPANESE_NAME = re.compile(rf"({HAN}{{2,3}}) ({HAN}{{1,3}})")
_LATIN_NAME = re.compile(r"(?:^|[,，、&]\s*|\sand\s)([A-Z][a-z]+(?: [A-Z][a-z.]+){1,2})")


def is_chinese(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_personal(name: str) -> bool:
    if "·" in name:
        return len(name) <= MAX_NAME_LENGTH
    is_long = len(name) == 4 and name[:2] in DOUBLE_SURNAMES
    return (is_long or (2 <= len(name) <= 3 and name[0] in SURNAMES)) and name.isalpha()


def is_surely_personal(name: str) -> bool:
    """Rare surnames also begin common words."""
    return is_personal(name) and (name[0] in COMMON_SURNAMES or name[:2] in DOUBLE_SURNAMES)


def chinese_names(byline: str) -> tuple[str, ...]:
    """The names in a text that is known to be a byline."""
    fields = fields_in(byline)
    if not fields:
        return tuple(_names(byline))
    before = [] if fields[0].role == REPORTER else _names(byline[: fields[0].start])
    return tuple(dict.fromkeys(writers_in(byline) or posters_in(byline) or before))


def writers_in(line: str) -> list[str]:
    """Everyone whom a line credits as a writer or a reporter."""
    names: list[str] = []
    fields = fields_in(line)
    for field, following in zip(fields, (*fields[1:], None), strict=False):
        if field.role == WRITER:
            # In "作者：本报记者 王芳" the label speaks of the next one.
            is_next = following and following.role == REPORTER and not field.value[-1:].isspace()
            found = _names(field.value)
            names += filter(is_surely_personal, found) if is_next else found
        elif field.role == SUPPLIER:
            names += _names(field.value, are_people=True)
        elif field.role == REPORTER:
            is_closed = _CLOSED_CREDIT.match(field.value) is not None
            is_parted = field.is_sure or field.value[:1].isspace()
            if is_closed or is_parted:
                is_plain = is_closed and is_parted and (field.start > 0 or field.is_marked)
                found = _names(field.value) if is_plain else []
                is_short = found and len(found[0]) <= 4  # a rare surname, or a Tibetan name
                names += _names(field.value, are_people=True) or (found if is_short else [])
    if (
        not names
        and ("기자" in line or "특파원" in line)
        and (korean := _KOREAN_CREDIT.search(line))
    ):
        names += re.split(r"[\s·,]+", korean[1])
    return names


def posters_in(line: str) -> list[str]:
    """Whoever put the page up, who may not have written it."""
    if posted := _POSTED_BY.search(line.replace("\t", " ")):
        return _names(posted[1] or posted[2])
    return [name for each in fields_in(line) if each.role == POSTER for name in _names(each.value)]


def unlabelled(text: str) -> tuple[list[str], bool]:
    """The names that are all of a text, and whether an outlet or a word such as 报道 is by them."""
    text = _PICTURE_BY.sub("", text.removeprefix("作者").partition("系")[0])
    bare = _WORK.sub(" ", text).strip("□■◎●()（）【】 ")
    words = _words(bare)
    names = [word for word in words if not word.endswith(OUTLET_ENDINGS)]
    is_marked = len(names) < len(words) or _WORK.search(text) is not None
    is_name = is_personal if _BETWEEN.search(text) or text == bare else is_surely_personal
    is_labelled = "：" in text or any(field.role != WRITER for field in fields_in(bare))
    return names if not is_labelled and all(map(is_name, names)) else [], is_marked


def _names(text: str, are_people: bool = False) -> list[str]:
    """The names at the start of a text. Unless they `are_people`, the first may be a pen name."""
    text = _END.split(text.lstrip(f" \t\n{MARKS}(（【["), maxsplit=1)[0].strip()
    if _LATIN_NAME.match(text):
        return _LATIN_NAME.findall(text)
    spaced = None if are_people else _JAPANESE_NAME.fullmatch(text)
    if spaced and not is_personal(spaced[2]) and not any(map(_NOT_NAMES.match, spaced.groups())):
        return [text]
    words = _words(_POSITION.sub("", text))
    if len(words) > 1 and not is_personal(words[0]) and is_surely_personal(words[1]):
        words = words[text.startswith(f"{words[0]} ") or words[0].endswith(OUTLET_ENDINGS) :]
    names: list[str] = []
    for word in words:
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
    return names


def _run_together(word: str) -> list[str]:
    """Two names with no space between them: "王芳李小明", "王芳和李明"."""
    for cut in (2, 3):
        pair = [word[:cut], word[cut:].removeprefix("和")]
        if all(map(is_surely_personal, pair)):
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
