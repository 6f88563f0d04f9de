"""Chinese, Japanese and Korean bylines, where no space or capital marks a name."""

from __future__ import annotations

import re

from zhengwen.vocabulary.people import COMMON_SURNAMES, SURNAMES

MAX_NAME_LENGTH = 16
MAX_PEN_NAME_LENGTH = 7
MAX_NAMES = 20

# [^\W\x00-\xff] stands for a Han character: a range of them is slow to compile.
_REPORTER = r"[记記]者|通讯员|通訊員|实习生|實習生|评论员|特派员"
_WRITER = (
    r"作\s?者|撰\s?[文稿]人?|执笔人?|采写|採訪|供稿人|[发發][布佈][者人]|投稿[者人]"
    r"|著者|執筆者?|筆者|ライター"
)
_PARTING = r"[:：/／|｜丨│╱●◎]"
# Groups: a writer's label, which needs a mark after it, and a reporter's, which does not.
_CREDIT = re.compile(
    rf"((?:{_WRITER}|(?<![^\W\x00-\xff])(?:[图圖][/／、]?)?文(?:字|[/／、]?[图圖])?)\s*{_PARTING}"
    rf"|(?<![^\W\x00-\xff])(?:本文)?作者(?=\s))|((?:{_REPORTER})\s*{_PARTING}?)"
)
_LABELS = re.compile(
    rf"[\w·/／╱]{{0,12}}?(?:{_REPORTER})|(?:本文)?(?:{_WRITER})|^(?:文|文图|图文)(?=\s|{_PARTING})"
)
_END = re.compile(
    r"[)）\]】。；;|｜丨(（【\[]|(?:文章|本文|信息|稿件|新闻)?[来來]源|[责責]任?[编編]|[编編][辑輯]"
    r"|(?:发布|发表|更新|添加|录入|成文|发文)(?:时间|日期|于|者)?|[时時][间間]|日期|点击|浏览|阅读"
    r"|字号|字体|出处|选稿|校对|审核|分享|评论(?!员)|(?:综合|现场|联合|摄影)?[报報][道導]|[摄攝]影"
    r"|发自|(?<=\s)[^\W\x00-\xff]{1,4}[:：]|\d{2,4}[-/年.]|\s\d"
    r"|(?<=\s)[图圖文][/／]|[/／][文图圖]|文[并/／][摄攝]"
)
_OUTLET_ENDINGS = ("网", "网专栏", "报", "社", "新闻", "網", "報")
_OPENERS = " \t●◎:：/／|｜丨(（【"
_BETWEEN = re.compile(r"[\s、,，/／╱:：&＆]+")
_PHOTOGRAPHER = re.compile(r"\w{2,4}[/／\s]?[摄攝](?![影像])")
# Stand-ins for a name, and the labels and buttons that stand where one might.
_NOT_NAMES = re.compile(
    r"(?:佚名|未知|不详|匿名|暂无|本[站网报]|网络|互联网|综合|小编|(?:系统)?管理员|admin|原创|楼主|关注"
    r"|简介|介绍|[文图]{2}|整理)+$|.*(?:[=<>\"]|转载|授权|用户|登录|注册|登録|ログイン|更多|文章)"
)
# On a line with a date, a writer's label needs no mark.
_UNMARKED_WRITER = re.compile(
    r"\d[-/年.]\d\d?[-/月.]\d.*?[\s|｜丨]作者(?=\w)|(?:^|[|｜丨]\s*)作者(?=\w{2,4}[\s|｜丨])"
)
# "王芳／台北報導" and "王芳/港城日报".
_LONE_NAMES = re.compile(r"[□■◎●\s]*([\w\s、]{2,16}?)(?:\s?[/／╱]\s?\w{0,8}(?:[报報][道導]?|文))?")
_SIGNATURE = re.compile(r"(?:^|[。！？”\s])[(（]([^()（）]+?)(?:\s\w{0,4}报道)?[)）]$")
# "（记者王芳）" and "本报记者王芳报道" credit a reporter; "记者高兴地看到" does not.
_CLOSED_CREDIT = re.compile(
    r"[\w、·\s]{2,30}?(?:[)）】]|[报報][道導]|发自|[摄攝]影|[/／╱](?:文|整理|\w{0,6}[报報][道導])|$)"
)
# A blog's "由 王芳 发表于 2020-05-06" and "posted @ 2020-05-06 10:30 王芳".
_POSTER = re.compile(
    r"(?:^|\s)由\s*(\S{2,16}?)\s*(?:[发發][表布佈]|张贴|撰写)[\s于於@]*(?:\d|$)"
    r"|posted @ +[\d :/-]{10,20} +(\S+)"
)
_KOREAN_CREDIT = re.compile(r"\b([^\W\x00-\xff]{2,4})\s\w{0,4}(?:기자|특파원)\b")
_HAN = re.compile("[\u3040-\u9fff]")
_JAPANESE_NAME = re.compile(r"([^\W\x00-\xff]{2,3}) ([^\W\x00-\xff]{1,3})")
_LATIN_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z.]+){1,2}")


def is_chinese(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_personal(name: str) -> bool:
    if "·" in name:
        return len(name) <= MAX_NAME_LENGTH
    is_long = len(name) == 4 and name[:2] in ("欧阳", "司马", "上官", "诸葛", "歐陽", "皇甫")
    return (2 <= len(name) <= 3 or is_long) and name[0] in SURNAMES and name.isalpha()


def chinese_names(byline: str, are_people: bool = False) -> tuple[str, ...]:
    """The names at the start of a byline. Unless they `are_people`, the first may be a pen name."""
    if label := _LABELS.match(byline := byline.lstrip(_OPENERS)):
        byline = byline[label.end() :].lstrip(_OPENERS)
    if end := _END.search(byline):
        byline = byline[: end.start()]
    byline = _LABELS.sub(" ", byline)
    if photographer := _PHOTOGRAPHER.search(byline):
        byline = byline[: photographer.start()]
    if latin := _LATIN_NAME.match(byline):
        return (latin[0],)
    spaced = None if are_people else _JAPANESE_NAME.fullmatch(byline.strip())
    if spaced and not is_personal(spaced[2]) and not _NOT_NAMES.match(spaced[1]):
        return (spaced[0],)
    names: list[str] = []
    for word in _join_spaced(_BETWEEN.split(byline.strip())[:MAX_NAMES]):
        if _NOT_NAMES.match(word) or not 2 <= len(word) <= MAX_NAME_LENGTH or word.isdigit():
            break
        if are_people and (pair := _run_together(word)):
            names += pair
            continue
        is_listed = byline.partition(word)[0].rstrip()[-1:] in ("、", "&", "＆")
        is_listed &= len(word) <= (4 if are_people else MAX_PEN_NAME_LENGTH)
        if not (is_personal(word) or is_listed or not (names or are_people)):
            break
        names.append(word)
    if len(names) > 1 and names[0].endswith(_OUTLET_ENDINGS):
        del names[0]
    return tuple(dict.fromkeys(names))


def signature(text: str) -> tuple[str, ...]:
    """The names in brackets that end a story: "（王芳 李明）", "（王芳 上海报道）"."""
    if not text.endswith(("）", ")")) or not (match := _SIGNATURE.search(text[-40:])):
        return ()
    names = _join_spaced(_BETWEEN.split(match[1]))
    return tuple(names) if names and all(map(is_personal, names)) else ()


def lone_names(text: str) -> tuple[str, ...]:
    """The names that are all of a line. Rare surnames also begin common words, so they fail."""
    match = None if text.isascii() else _LONE_NAMES.fullmatch(text)
    names = _join_spaced(_BETWEEN.split(match[1])) if match else []
    is_named = all(is_personal(name) and name[0] in COMMON_SURNAMES for name in names)
    return tuple(names) if is_named else ()


def _run_together(word: str) -> list[str]:
    """Two names whose space was lost: "记者王芳李小明"."""
    for cut in (2, 3) if 4 <= len(word) <= 6 else ():
        pair = [word[:cut], word[cut:]]
        if all(is_personal(name) and name[0] in COMMON_SURNAMES for name in pair):
            return pair
    return []


def credited(text: str) -> list[str]:
    """Everyone whom a line credits as a writer or a reporter."""
    names: list[str] = []
    for match in _CREDIT.finditer(text):
        before, rest = text[: match.start()], text[match.end() :]
        if before.endswith(("摄影", "攝影", "图片")):
            continue
        is_writer, is_closed = bool(match[1]), bool(_CLOSED_CREDIT.match(rest))
        is_marked = is_writer or not match[0][-1].isalpha()
        if is_marked or is_closed:
            is_sure = is_writer or (is_marked and is_closed and "（" in before)
            names += chinese_names(rest, are_people=not is_sure)
    if not names and (label := _UNMARKED_WRITER.search(text)):
        names += chinese_names(text[label.end() :])
    if not names and text.endswith(("報導", "报道")):
        names += lone_names(text)
    if not names and (poster := _POSTER.search(text.replace("\t", " "))):
        names += chinese_names(poster[1] or poster[2])
    return names or _KOREAN_CREDIT.findall(text)


def _join_spaced(parts: list[str]) -> list[str]:
    """Newspapers pad a name of two characters to the width of three: "王　芳"."""
    joined: list[str] = []
    for word in parts:
        if len(word) == 1 and joined and len(joined[-1]) == 1:
            joined[-1] += word
        elif word:
            joined.append(word)
    return joined
