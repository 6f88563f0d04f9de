"""Where things stand on the page, measured from the headline and the body."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter

from zhengwen.metadata.scanner import Scanner
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box, Page
from zhengwen.vocabulary import bylines, credits, parts, records

PARAGRAPH_LENGTH = 100
BEFORE_HEADLINE = 6
AFTER_HEADLINE = 22
BEFORE_BODY_START = 8
AFTER_BODY_START = 4
BEFORE_BODY_END = 5
AFTER_BODY_END = 12
SMALL_BOX = 4  # blocks; the names of a box this small speak of its text
MAX_BYLINE_BLOCKS = 6
MAX_BOXES = 400
MAX_TAIL = 40
SECTION_LENGTH = 30
EDGE_LENGTH = 100
LINE_LENGTH = 200  # characters; a longer block is a paragraph

IN_BYLINE = "between headline and body"
OPENING, CLOSING, ELSEWHERE = "opening", "closing", "elsewhere"

_PLACES = """link hidden nav aside footer header article main figure list_item table quote heading
    strong centered"""
_CONTEXTS = {getattr(context, name.upper()): name.removesuffix("_item") for name in _PLACES.split()}
_SECTION = re.compile(
    r"\W{0,2}(?:(?:网友|读者|最新|热门|全部|用户)(?:评论|留言|跟帖)"
    r"|相[关關](?:阅读|閱讀|新[闻聞]|文章|推荐)"
    r"|(?:推荐|延伸)(?:阅读|新闻)|(?:热门|最新)(?:文章|新闻|推荐)"
    r"|[Rr]elated (?i:posts|articles|stories|news)"
    r"|You (?:may|might) also|(?:Latest|Recent|More) (?i:posts|articles|stories|news)"
    r"|Ähnliche |Comments$)"
)
# What a block's text may hold. Each spares most blocks a slower search.
MAYBE_DATE = 1 << 0
MAYBE_BY = 1 << 1
MAYBE_CREDIT = 1 << 2
_LABELS = " ".join(words for role, words in credits.LABELS.items() if role != credits.OTHER)
_LABELS += " " + _LABELS.translate(str.maketrans(credits.TRADITIONAL))
_CREDIT_STEMS = sorted({gap.join(label[-2:]) for label in _LABELS.split() for gap in ("", "_")})
_WORDS = Scanner(
    {
        MAYBE_DATE: "0000 00_0 0_0_00 0__0__00 年 0月 0월 ０ １ ２",
        MAYBE_BY: """by_ _von_ _par_ _por_ _door_ _av_ _af_ _di_ _author _autor _auteur _text_
        _words_ _writer_ _interview_ _protokoll_ _berichte _contributor автор _yazar _oleh_
        كتب بقلم""",
        MAYBE_CREDIT: f"""{" ".join(_CREDIT_STEMS)} 文_ 文字_ 文图_ 文圖_ 张贴 发表 发布 發表 本文由
        기자 특파원 posted__ _source_ _quelle_ _fuente_ _fonte_ _edited_ _editing_ _editor_""",
    }
)
_COMMENT, _RELATED = parts.COMMENT, parts.RELATED
_REPLY = parts.COMMENT | records.REPLY
_LISTING, _SIDEBAR = bylines.LISTING, bylines.SIDEBAR
_FIRST = attrgetter("first")
_RANKED = sum(bylines.RANKED_AS)
_BESIDE, _HEADING, _TEXT = context.ASIDE | context.NAV, context.HEADING, TEXT


class Landmarks:
    """`start` and `end` are the body's first paragraph and its last block."""

    def __init__(self, page: Page, kept: list[bool]) -> None:
        self.page = page
        self.blocks = blocks = page.blocks
        self.boxes = page.boxes
        self.kept = kept
        self.has_body = True in kept
        self.start = self.end = 0
        if self.has_body:
            self.start = kept.index(True)
            self.end = len(kept) - 1 - kept[::-1].index(True)
            for index in range(self.start, min(self.end + 1, self.start + AFTER_HEADLINE)):
                block = blocks[index]
                is_prose = block.length >= PARAGRAPH_LENGTH and not block.context & _HEADING
                if kept[index] and is_prose:
                    if not _is_comment_after(block.box, self.start):
                        self.start = index
                    break
        self.headline: int | None = None
        self.anchor = self.start  # the headline, or where it should be
        # What stands near the headline and the body's ends. A line comes with its `wording`.
        self.lines: list[tuple[Block, int]] = []
        self._spans: list[tuple[int, int]] = []
        self.article = self.boxes[0]
        self._around: dict[int, tuple[int, int, int]] = {}

    def with_headline(self, headline: int | None) -> Landmarks:
        marks = Landmarks(self.page, self.kept)
        marks._set_headline(headline)
        return marks

    def _set_headline(self, headline: int | None) -> None:
        """Fix the blocks in which a byline may stand, and note their wording."""
        self.headline = headline
        if headline is not None:
            self.anchor = headline
            if not self.has_body:
                self.start = self.end = headline
        self.article = self.blocks[self.anchor].box if self.blocks else self.boxes[0]
        while self.article.parent and not self.article.first <= self.start < self.article.last:
            self.article = self.article.parent
        spans = [
            (self.anchor - BEFORE_HEADLINE, self.anchor + AFTER_HEADLINE),
            (self.start - BEFORE_BODY_START, self.start + AFTER_BODY_START),
            (self.end - BEFORE_BODY_END, self.end + AFTER_BODY_END),
        ]
        done = 0
        for first, last in sorted(spans):
            first, last = max(first, done), min(last + 1, len(self.blocks) + 1)
            if first < last:
                self._spans.append((first, done := last))
                for block in self.blocks[first:last]:
                    if block.kind == _TEXT:
                        self.lines.append((block, wording(block)))

    def small_boxes(self, stop: int) -> list[Box]:
        """The boxes of a byline's size that lie in those blocks, up to the block `stop`."""
        found = []
        for first, last in self._spans:
            low = bisect_left(self.boxes, first, key=_FIRST)
            for index in range(low, min(low + MAX_BOXES, len(self.boxes))):
                box = self.boxes[index]
                if box.first >= last or box.first > stop:
                    break
                if box.last - box.first <= MAX_BYLINE_BLOCKS and not box.is_media:
                    found.append(box)
        return found

    def zone(self, index: int) -> str:
        if index > self.start and -BEFORE_BODY_END <= index - self.end <= AFTER_BODY_END:
            return CLOSING
        if -BEFORE_HEADLINE <= index - self.anchor <= AFTER_HEADLINE:
            return OPENING
        is_at_start = -BEFORE_BODY_START <= index - self.start <= AFTER_BODY_START
        return OPENING if is_at_start else ELSEWHERE

    def around(self, box: Box) -> tuple[int, int, int]:
        """The cues of the small boxes around `box`, then the cues and context of all of them.

        A box that holds the headline or the body's start as well does not count: a wrapper named
        "with-sidebar" is no sidebar.
        """
        if known := self._around.get(box.index):
            return known
        near = far = 0
        current: Box | None = box
        while current is not None:
            first, last = current.first, current.last
            is_small = last - first <= SMALL_BOX
            is_shared = first <= self.anchor < last or first <= self.start < last
            if current.parent is None or (
                is_shared and (last - first > 1 or current.tag == "body")
            ):
                break
            bits = current.cues & _RANKED
            far |= bits
            if is_small:
                near |= bits
            if current.tag == "article":
                far |= _LISTING
            current = current.parent
        own_context = box.context & ~current.context if current is not None else box.context
        known = self._around[box.index] = (near, far, own_context)
        return known

    def is_foreign(self, box: Box) -> bool:
        """Whether the box lies in a comment, a list of other stories or a sidebar."""
        _, far, own_context = self.around(box)
        if (
            self.anchor <= box.first <= max(self.start, self.anchor + 2)
            and self.headline is not None
        ):
            return bool(far & _RELATED and box.first > self.anchor + SMALL_BOX)
        if box.first > self.end and self.has_body and self._is_past_article(box.first):
            return True
        if far & _COMMENT:
            return box.first > self.start
        if far & _RELATED:
            return True
        is_aside = far & _SIDEBAR or own_context & _BESIDE
        return bool(is_aside and (far & _LISTING or own_context & context.LIST_ITEM))

    def _is_past_article(self, index: int) -> bool:
        """Whether a heading such as "Comments" or "相关阅读" parts this block from the body."""
        for block in self.blocks[self.end + 1 : min(index, self.end + MAX_TAIL)]:
            if (
                block.length <= SECTION_LENGTH
                and not block.link_length
                and _SECTION.match(block.text)
            ):
                return True
        return False

    def line_below(self, block: Block) -> str:
        below = self.blocks[block.index + 1 : block.index + 3]
        return next((parted_text(b) for b in below if 0 < len(b.text) <= LINE_LENGTH), "")

    def place_features(self, box: Box, index: int) -> list[str]:
        near, far, own_context = self.around(box)
        zone = self.zone(index)
        features = [
            *cue_features("near", near),
            *cue_features("far", far & ~near),
            *context_features(own_context),
        ]
        if zone == CLOSING:
            features.append(f"from end {magnitude(index - self.end)}")
        elif self.headline is not None:
            features.append(f"from headline {magnitude(index - self.headline)}")
        else:
            features.append(f"from start {magnitude(index - self.start)}")
        if self.anchor <= index <= self.start:
            features.append(IN_BYLINE)
        return features


def _is_comment_after(box: Box, index: int) -> bool:
    """Under a short story, the first long paragraph may be a reader's."""
    while box.parent is not None and box.first > index:
        if box.cues & _REPLY:
            return True
        box = box.parent
    return False


@lru_cache(maxsize=1024)
def context_features(bits: int) -> tuple[str, ...]:
    return tuple(f"in {label}" for bit, label in _CONTEXTS.items() if bits & bit)


@lru_cache(maxsize=2048)
def cue_features(prefix: str, cues: int) -> tuple[str, ...]:
    return tuple([f"{prefix} {name}" for bit, name in bylines.RANKED_AS.items() if cues & bit])


def wording(block: Block) -> int:
    """The MAYBE bits of the block's two ends."""
    length = len(block.text)
    if length <= 2 * EDGE_LENGTH:
        return _WORDS.bits(block.text, 0, length)
    bits = _WORDS.bits(block.text, 0, EDGE_LENGTH)
    return bits | _WORDS.bits(block.text, length - EDGE_LENGTH, length)


def magnitude(count: int) -> int:
    """Counts as few features: 0, 1, 2-3, 4-7 and so on, with their sign."""
    size = min(abs(count).bit_length(), 8)
    return size if count >= 0 else -size


def owner_at(block: Block, offset: int) -> Box:
    """The innermost box around a character of the block's text."""
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        offset -= len(piece)
        if offset < 0:
            return owner
    return block.box


def parted_text(block: Block) -> str:
    """The block's text with a tab wherever an element starts or ends."""
    return "\t".join(block.pieces) if len(block.pieces) > 1 else block.text
