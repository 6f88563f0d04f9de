"""What class names and ids say about the text inside an element."""

from __future__ import annotations

import re
from functools import lru_cache

DATE = 1 << 0
PUBLISHED = 1 << 1
MODIFIED = 1 << 2
AUTHOR = 1 << 3
BYLINE = 1 << 4
INFO = 1 << 5
TITLE = 1 << 6
SUBTITLE = 1 << 7
LOGO = 1 << 8
COMMENT = 1 << 9
RELATED = 1 << 10
SIDEBAR = 1 << 11
FOOTER = 1 << 12
MASTHEAD = 1 << 13
CAPTION = 1 << 14
NAME = 1 << 15
BIOGRAPHY = 1 << 16
POST = 1 << 17
EVENT = 1 << 18
EDITOR = 1 << 19
LISTING = 1 << 20
USER = 1 << 21
TODAY = 1 << 22

_PATTERNS = {
    DATE: ("date", r"(?<!up)(?<!vali)(?<!candi)date|datum|time(?!line|s\b)|fecha|riqi|shijian"),
    PUBLISHED: ("published", r"publish(?!er)|\bpub|posted|created|release"),
    MODIFIED: ("modified", r"modif|update|edited|lastmod|revised"),
    AUTHOR: ("author", r"author(?!i[tz])|auteur|autor|writer|creator|reporter|zuozhe|contributor"),
    BYLINE: ("byline", r"by ?line|\bby\b|signature"),
    INFO: ("info", r"meta|info|source|detail|submitted"),
    TITLE: ("title", r"tit(?:le|el|re|ul|\b)|headline|heading|subject|biaoti|\bbt\b|\bh1\b"),
    SUBTITLE: ("subtitle", r"sub ?(?:tit|head)|kicker|overline|topline|eyebrow|dachzeile|\bdek\b"),
    LOGO: ("logo", r"logo|brand|(?:site|blog) ?(?:title|name)"),
    COMMENT: ("comment", r"comment(?!ar[yi])|kommentar|repl(?:y|ies)|\bcmt|pinglun|liuyan|disqus"),
    RELATED: (
        "related",
        r"relat|recomm|popular|trending|teaser|latest|recent|\bhot|\brank|\bprev(?!iew)|\bnext"
        r"|\bmore\b|similar|tuijian|xiangguan",
    ),
    SIDEBAR: ("sidebar", r"\bside|\baside|secondary|\brail"),
    FOOTER: ("footer", r"foot(?!ball)|copyright|\bft\b"),
    MASTHEAD: ("masthead", r"masthead|\btop ?(?:bar|nav)|nav|menu|(?:site|global) ?header|crumb"),
    CAPTION: ("caption", r"caption|credit|photo|figure"),
    NAME: ("name", r"name|\bfn\b|nick"),
    BIOGRAPHY: ("biography", r"\bbio|descr|about|\bjob|\brole|position"),
    POST: ("post", r"post|article|entry|story|news"),
    EVENT: ("event", r"\bevent|calendar|deadline|expir"),
    EDITOR: ("editor", r"editor\b|reviewer|reviewed|checker"),
    LISTING: ("listing", r"list|card|item|widget|archive"),
    USER: ("user", r"user|member|profile|poster"),
    TODAY: ("today", r"today|clock|(?:current|now|local|sys) ?(?:date|time)"),
}
MAX_NAMES_LENGTH = 300
_WORDS = re.compile(r"[A-Z]?[a-z]+\d?|[A-Z]+")
# Blog engines give a post one class for each of its topics.
_TOPIC_CLASSES = ("tag-", "category-", "has-", "no-")


@lru_cache(maxsize=4096)
def cues_of(names: str) -> int:
    bits = 0
    for name in names.split():
        bits |= _cues_of_name(name)
    return bits


@lru_cache(maxsize=8192)
def _cues_of_name(name: str) -> int:
    if name.startswith(_TOPIC_CLASSES):
        return 0
    words = " ".join(_WORDS.findall(name)).lower()
    return sum(bit for bit, pattern in _compiled() if pattern.search(words))


@lru_cache(maxsize=1)
def _compiled() -> list[tuple[int, re.Pattern[str]]]:
    return [(bit, re.compile(pattern)) for bit, (_, pattern) in _PATTERNS.items()]


@lru_cache(maxsize=2048)
def cue_features(prefix: str, bits: int) -> tuple[str, ...]:
    return tuple(f"{prefix} {label}" for bit, (label, _) in _PATTERNS.items() if bits & bit)
