"""Cuts a byline into clean names."""

from __future__ import annotations

import re
from functools import lru_cache

from zhengwen.metadata.authors.east_asian import chinese_names, is_chinese
from zhengwen.metadata.dates.locales import month_number
from zhengwen.page.markup import words
from zhengwen.page.text import tidy
from zhengwen.vocabulary.people import GIVEN_NAMES

MAX_BYLINE_LENGTH = 400
MAX_NAME_LENGTH = 50
MAX_NAME_WORDS = 6

# What stands before the names. A tab is the edge of an element.
BY = (
    r"(?:(?:written|posted|published|submitted|story|words|text|article|reporting|authored|created"
    r"|geschrieben|verfasst|erstellt|veröffentlicht|gepostet|artikel|beitrag|kommentar|gastbeitrag"
    r"|interview|(?:eine?|une?|een) \w+|écrit|publié|rédigé|escrito|publicado|scritto)\s+)?"
    r"(?:by|von|par|por|door|av|af|di)(?![\w-]):?"
    r"|(?:authors?|autor(?:in|en|a|es|e|\(en\))?|auteure?s?|автор|text|words|writer"
    r"|interview|protokoll|contributors?|yazar|oleh)\s*:|\bberichte[nt](?= \w+ \w+$|\t)"
    r"|(?:about the |über den |über die )?(?:authors?|autor(?:in)?)(?=\t|$)"
    r"|^(?:كتبت?|بقلم)(?=\s)|^autor(?:in|en)(?= \w+ )"
)
_ABOUT = (
    r"(?:about|über|meet|(?:more |all |view all |alle )?(?:articles|posts|beiträge) (?:by|von)) "
)
_PREFIX = re.compile(rf"[\s|·•/–—-]*(?:(?:{BY}|{_ABOUT})\s*){{1,2}}", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_END = re.compile(
    r"\s(?:on|in|am|at|[Ff]or|für|le|el|from|aus|vom|um|is|ist|under|[-–—])\s"
    r"|[|·•©»⋅]|\s\d|\t\d|\s@|https?:"
    r"|\b(?i:last updated|updated|published|posted|aktualisiert|veröffentlicht|follow|share"
    r"|reviewed|edited|editing|fact.checked|view all|photos?|fotos?)\b|\s(?:인턴\s?)?기자\s"
)
_BETWEEN = re.compile(
    r"(\s*(?:,\s*(?:and\s|&)|[,;&、/]|\s(?:and|und|et|y|e|with|и|og|och|en|And|AND)\s)\s*|\s*\t\s*)"
)
_INSTITUTE_MARKS = re.compile(r"(?<=[a-z])\s?\d(?:,\d)*\*?(?=\s*[,&]\s)")
_ASIDE = re.compile(r"\([^()]*\)?|\S+@\S+\.\w+")
_ILLUSTRATOR = re.compile(
    r"(?:,|\s(?:and|und|et|y|&))\s[^(),]+\((?i:bild|foto|photo|illu|video)\w*\)"
)
_ROLES = words(
    """editor writer reporter correspondent contributor columnist journalist analyst producer
    manager director founder co-founder ceo cto president specialist expert engineer head lead
    senior chief professor redakteur redakteurin korrespondent korrespondentin reporterin
    contributing attorney program institute marketing press news times university inc ltd llc
    gmbh editors writers reporters contributors editor-in-chief"""
)
_RANKS = words(
    """administrator moderator member developer maintainer owner lead leader newbie veteran regular
    manager engineer director founder"""
)
_CHINESE_RANKS = ("版主", "会员", "會員", "管理员", "上路", "元老")
_TRAILING_ROLES = words(
    """editor writer reporter correspondent contributor columnist 기자 특파원 senior staff chief
    contributing political associate managing"""
)
# Labels, stand-ins for a name, the links of a byline, and what follows "by" in a deadline.
_NOT_NAMES = words(
    """author authors autor autorin name by von unknown anonymous guest user human none null
    undefined n/a home comments comment more about contact share login profile bio email e-mail
    website twitter facebook linkedin monday tuesday wednesday thursday friday saturday sunday"""
)
_NOT_IN_NAMES = frozenset("{}[]<>=?!%$#:")
_NOT_FIRST_WORDS = words("all cc click follow get join log no read see sign sort view visit")
_PARTICLES = words("al bin da de del della den der di do dos du el la le ten van von zu Dr. Prof.")
_TRIMMED = " \t,;:-–—/|*\"'“”[]"


@lru_cache(maxsize=32)  # a page gives the same byline many times over
def names_in(byline: str) -> tuple[str, ...]:
    """The names at the start of a byline."""
    byline = byline[:MAX_BYLINE_LENGTH].strip()
    if _PLAIN_NAME.fullmatch(byline) and has_given_name(byline) and not _has_role(byline):
        return (byline,)
    if is_chinese(byline):
        return chinese_names(byline)
    if prefix := _PREFIX.match(byline):
        byline = byline[prefix.end() :]
    if byline.startswith(("http", "/")):
        return ()
    if "(" in byline or "@" in byline:
        byline = _ASIDE.sub(" ", _ILLUSTRATOR.sub("", byline))
    byline = _INSTITUTE_MARKS.sub("", byline) if "," in byline else byline
    if end := _END.search(byline):
        byline = byline[: end.start()]
        word = byline.rpartition(" ")[2].rpartition("\t")[2]
        if end[0][-1].isdigit() and month_number(word, "en", False):
            byline = byline.removesuffix(word)
    if byline.rstrip().endswith(":") and " " not in byline.strip():
        return ()  # the label of something else
    parts = _BETWEEN.split(byline.strip(_TRIMMED))
    names: list[str] = []
    gap = ""
    is_described = False
    for place in range(0, len(parts), 2):
        gap += parts[place - 1] if place else ""
        name = _clean(parts[place])
        if names and gap.strip() == "," and _has_role(parts[place]):
            is_described = True
        if not name or name in ("and", "und", "et"):
            gap += name
            continue
        if not names:
            if not _is_name(name):
                break
            names.append(name)
        elif not gap.strip():
            break
        elif is_described and gap.strip() == "," and not has_given_name(name):
            pass  # the employer that follows a job title
        elif _is_co_author(name, gap.strip()):
            names.append(name)
        gap = ""
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=32)
def is_personal(name: str) -> bool:
    """Whether this looks like a given name and a family name."""
    parts = [word for word in name.split() if word not in _PARTICLES]
    if not 2 <= len(parts) <= 4 or not all(word[0].isupper() for word in parts):
        return False
    return parts[0] != "The" and not _has_role(name) and _is_name(name)


def has_given_name(name: str) -> bool:
    return name.removeprefix("Prof. ").removeprefix("Dr. ").partition(" ")[0].lower() in GIVEN_NAMES


def is_rank(name: str) -> bool:
    """Whether it ends as a job title or a forum's rank does."""
    return name.lower().rpartition(" ")[2] in _RANKS or name.endswith(_CHINESE_RANKS)


def _has_role(text: str) -> bool:
    return not _ROLES.isdisjoint(text.lower().split())


def _clean(part: str) -> str:
    name = tidy(part).strip(_TRIMMED).lstrip("@").removesuffix(" and")
    parts = name.split(" ")
    while parts[-1].lower() in _TRAILING_ROLES and len(parts) > (2 if parts[0].isascii() else 1):
        parts.pop()
        name = " ".join(parts)
    return name[:-1] if name.endswith(".") and len(name.rpartition(" ")[2]) > 4 else name


def _is_name(name: str) -> bool:
    lower = name.lower()
    if not 2 <= len(name) <= MAX_NAME_LENGTH or name.count(" ") >= MAX_NAME_WORDS:
        return False
    if lower in _NOT_NAMES or lower.partition(" ")[0] in _NOT_FIRST_WORDS or "min read" in lower:
        return False
    return _NOT_IN_NAMES.isdisjoint(name) and "www." not in lower and any(map(str.isalpha, name))


def _is_co_author(name: str, gap: str) -> bool:
    """After a comma may come a place or an outlet, so one word will not do there."""
    if is_personal(name) or (gap != "," and has_given_name(name)):
        return True
    is_caseless = name[0].isalpha() and name.lower() == name.upper()
    return is_caseless and _is_name(name)
