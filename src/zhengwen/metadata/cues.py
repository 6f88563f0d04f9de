"""What an element's names, and a block's words, hint at."""

from __future__ import annotations

from functools import lru_cache

from zhengwen.metadata.scanner import Scanner
from zhengwen.page.model import Block, Box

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
_TOPIC = 1 << 23

# Each cue's name in the ranking, and its stems as `Scanner` reads them.
_STEMS = {
    DATE: ("date", "date datum time fecha riqi shijian"),
    PUBLISHED: ("published", "publish _pub posted created release"),
    MODIFIED: ("modified", "modif update edited lastmod revised"),
    AUTHOR: ("author", "author auteur autor writer creator reporter zuozhe contributor"),
    BYLINE: ("byline", "byline _by_ signature"),
    INFO: ("info", "meta info source detail submitted"),
    TITLE: ("title", "title titel titre titul tit_ headline heading subject biaoti _bt_"),
    SUBTITLE: ("subtitle", "subtit sub_tit subhead sub_head kicker overline topline eyebrow _dek_"),
    LOGO: ("logo", "logo brand site_title site_name sitename blog_title blog_name blogtitle"),
    COMMENT: ("comment", "comment kommentar reply replies _cmt pinglun liuyan disqus"),
    RELATED: (
        "related",
        """related _relate_ recomm popular trending teaser latest recent _hot_ hotnews hotlist
        _rank _prev_ _previous _next_ _more_ similar tuijian xiangguan""",
    ),
    SIDEBAR: ("sidebar", "_side _aside secondary _rail"),
    FOOTER: ("footer", "foot copyright _ft_"),
    MASTHEAD: ("masthead", "masthead topbar top_bar nav menu site_header global_header crumb"),
    CAPTION: ("caption", "caption credit photo figure"),
    NAME: ("name", "name _fn_ nick"),
    BIOGRAPHY: ("biography", "_bio descr about _job _role position"),
    POST: ("post", "post article entry story news"),
    EVENT: ("event", "_event calendar deadline expir"),
    EDITOR: ("editor", "editor_ reviewer reviewed checker"),
    LISTING: ("listing", "list card item widget archive"),
    USER: ("user", "user member profile poster"),
    TODAY: ("today", "today current_date currentdate current_time nowtime now_time localtime"),
}
_EXCEPTIONS = {
    **dict.fromkeys(("update", "validate", "candidate", "timeline", "times_"), DATE),
    **dict.fromkeys(("authorit", "authoriz"), AUTHOR),
    **dict.fromkeys(("commentary", "commentari"), COMMENT),
    "publisher": PUBLISHED,
    "football": FOOTER,
}
# Blog engines give a post one class for each of its topics.
_TOPIC_CLASSES = ("tag-", "category-", "has-", "no-")
MAX_NAMES_LENGTH = 300

# What a block's text may hold. Each spares most blocks a slower search.
MAYBE_DATE = 1 << 0
MAYBE_BY = 1 << 1
MAYBE_REPORTER = 1 << 2
MAYBE_CREDIT = 1 << 3
_WORDING = {
    MAYBE_DATE: "0000 00_0 0_0_00 0__0__00 年 0月 0월 ０ １ ２",
    MAYBE_BY: """by_ _von_ _par_ _por_ _door_ _av_ _af_ _di_ _author _autor _auteur _text_ _words_
        _writer_ _interview_ _contributor автор _yazar _oleh_""",
    MAYBE_REPORTER: """者 員 员 撰 笔 筆 采写 採訪 供稿 实习 實習 文_ 文字_ 文图_ 文圖_
        张贴 发表 发布 發表 posted ライター 기자 특파원""",
    MAYBE_CREDIT: """源 来自 來自 转自 載自 载自 出处 出處 出典 출처 编 編
        _source_ _quelle_ _fuente_ _fonte_ _edit""",
}
EDGE_LENGTH = 100


def _bits_by_stem(stems: dict[int, str]) -> dict[str, int]:
    bits: dict[str, int] = {}
    for bit, words in stems.items():
        for stem in words.split():
            bits[stem] = bits.get(stem, 0) | bit
    return bits


_NAMES = Scanner(
    _bits_by_stem({bit: stems for bit, (_, stems) in _STEMS.items()})
    | {f"_{prefix[:-1]}_": _TOPIC for prefix in _TOPIC_CLASSES},
    _EXCEPTIONS,
)
_WORDS = Scanner(_bits_by_stem(_WORDING), {})


def box_cues(box: Box) -> int:
    bits = _NAMES.bits(box.classes, 0, MAX_NAMES_LENGTH) if box.classes else 0
    if bits & _TOPIC:
        bits = 0
        for name in box.classes[:MAX_NAMES_LENGTH].split():
            if not name.startswith(_TOPIC_CLASSES):
                bits |= _NAMES.bits(name, 0, MAX_NAMES_LENGTH)
    return bits | _NAMES.bits(box.names, 0, MAX_NAMES_LENGTH) if box.names else bits


def wording(block: Block) -> int:
    """The MAYBE bits of the block's two ends."""
    length = len(block.text)
    if length <= 2 * EDGE_LENGTH:
        return _WORDS.bits(block.text, 0, length)
    bits = _WORDS.bits(block.text, 0, EDGE_LENGTH)
    return bits | _WORDS.bits(block.text, length - EDGE_LENGTH, length)


@lru_cache(maxsize=2048)
def cue_features(prefix: str, bits: int) -> tuple[str, ...]:
    return tuple([f"{prefix} {label}" for bit, (label, _) in _STEMS.items() if bits & bit])
