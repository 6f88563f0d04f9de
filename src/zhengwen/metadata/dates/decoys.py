"""Rules out the dates on a page that are not the article's own.

On labelled pages a real date outranks these, so the ranking cannot learn to refuse them.
"""

from __future__ import annotations

import re

from zhengwen.metadata.dates import labels
from zhengwen.metadata.dates.grammar import Mention
from zhengwen.metadata.landmarks import OPENING, Landmarks
from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.page.text import fair_length
from zhengwen.vocabulary import bylines, parts

# Lengths are fair lengths.
SENTENCE_LENGTH = 30
BODY_SENTENCE_LENGTH = 12
LABEL_LENGTH = 24
TEASER_LENGTH = 22
NOTICE_REACH = 3  # blocks
MENU_LINKS = 2
MAX_MENU_BLOCKS = 50

BY_SITE_NOTICE = "by site notice"
SENTENCE_ENDS = ("。", ".", "!", "?", ";")
# A blog engine's "This entry was posted on 3 May 2020 in ...".
COLOPHON = re.compile(
    r"(?:This|Dieser|Der|Cet|Esta|本文)\s?(?:entry|post|article|Beitrag|Artikel|Eintrag|entrada|于)"
    r".{0,20}?(?:posted|published|wurde|publié|publicada|\d)"
)
_BYLINE_WORDS = re.compile(r"来源|作者|來源|浏览|点击|阅读|编辑|\b(?:[Bb]y|[Vv]on|[Pp][ao]r|min)\b")
_ALMANAC_WORDS = re.compile(r"星期|农历|農曆|天气|℃|°C")
_SITE_NOTICE = re.compile(
    r"©|[Cc]opyright|版权所有|版權所有|ICP|[Pp]owered by|强力驱动"
    r"|(?:Built|Created|Made) (?:with|using)"
)
_VENUE = re.compile(r"地[点點址]|会場|\b(?:Venue|Where|Location|Ort) ?:")
_DATELINE_START = re.compile(r"(?:^|[,(|/–—-]|[网社报]|vom|, den) ?$")
_DATELINE_END = re.compile(r" ?(?:[电讯訊電]|消息|[-–—/()|:]|\. )")


def is_misplaced(marks: Landmarks, box: Box, index: int, label: str, text: str) -> bool:
    """Whether the date's label or its place on the page makes it the date of something else."""
    if label == labels.UNRELATED or box.context & context.CAPTION or marks.is_foreign(box):
        return True
    return index < marks.anchor and _is_today(marks, box, index, text)


def footer_features(marks: Landmarks, box: Box, index: int) -> list[str]:
    """Under the article, a date among the site's own notices is that of its last build."""
    is_named = (box.cues | box.up().cues) & parts.FOOT  # on a blank page, it passes for the body
    if (index <= marks.end and not is_named) or box.context & context.ARTICLE:
        return []
    near, far, _ = marks.around(box)
    if box.context & (context.FOOTER | context.MAIN) == context.FOOTER and not (near | far) & (
        bylines.POST | bylines.DATE
    ):
        return [BY_SITE_NOTICE]
    if COLOPHON.match(marks.blocks[index].text):
        return []
    lines = marks.blocks[
        max(index - NOTICE_REACH, min(marks.end + 1, index)) : index + NOTICE_REACH + 1
    ]
    return [BY_SITE_NOTICE] if any(_SITE_NOTICE.search(line.text) for line in lines) else []


def line_kind(
    marks: Landmarks, block: Block, text: str, mention: Mention, label: str, rest: int
) -> str | None:
    """What kind of line holds the date; None if the line only speaks of it.

    `rest` is the length of the line without the date.
    """
    index = block.index
    in_body = marks.kept[index]
    is_labelled = label in (labels.PUBLISHED, labels.MODIFIED)
    if not is_labelled and labels.is_enacted(text, mention.end):
        return None
    if text[: mention.start] == "(" and text[mention.end :] == ")" and not text.isascii():
        return "in brackets"  # as the day of a speech or a decision is, under its title
    if index == marks.headline:
        return "in headline" if len(block.pieces) > 1 or not rest else None
    if block.link_length > 2 * (block.length - block.link_length) and rest > TEASER_LENGTH:
        return "beside a link" if marks.zone(index) == OPENING else None
    if COLOPHON.match(text) or (not in_body and _BYLINE_WORDS.search(text)):
        return "byline words"
    if _is_sentence(block, text, rest, in_body):
        if marks.anchor <= index <= marks.start + 1 and _is_dateline(text, mention):
            return "dateline"
        opens_line = fair_length(text[: mention.start]) <= LABEL_LENGTH
        return "labelled sentence" if is_labelled and (opens_line or not in_body) else None
    if in_body and not is_labelled and _has_venue(marks, index):
        return None
    return "byline words" if _BYLINE_WORDS.search(text) else "plain line"


def _is_sentence(block: Block, text: str, rest: int, in_body: bool) -> bool:
    if rest < (BODY_SENTENCE_LENGTH if in_body else SENTENCE_LENGTH):
        return False
    is_cut = len(block.text) > 2 * len(text)
    is_linked = block.link_length * 3 > block.length
    return not is_linked and (is_cut or text.rstrip('"”)').endswith(SENTENCE_ENDS))


def _is_dateline(text: str, mention: Mention) -> bool:
    """As in "Oslo, 3 May 2020 – " and "本报2020年5月3日讯"."""
    end = _DATELINE_END.match(text, mention.end)
    return bool(end and (end[0][-1].isalpha() or _DATELINE_START.search(text, 0, mention.start)))


def _has_venue(marks: Landmarks, index: int) -> bool:
    """A time and a place announce an event."""
    lines = marks.blocks[index : index + 2]
    return index > marks.start and any(_VENUE.search(line.text, 0, LABEL_LENGTH) for line in lines)


def _is_today(marks: Landmarks, box: Box, index: int, text: str) -> bool:
    """Above the headline, a masthead shows the day on which the page was served."""
    near, far, own_context = marks.around(box)
    if near & bylines.TODAY:
        return True
    if box.context & context.ARTICLE or near & (bylines.POST | bylines.PUBLISHED):
        return False
    if far & bylines.MASTHEAD or own_context & (context.HEADER | context.NAV):
        return True
    if _ALMANAC_WORDS.search(text):
        return True
    between = marks.blocks[index + 1 : min(marks.anchor, index + MAX_MENU_BLOCKS)]
    menu = [b for b in between if b.context & context.LINK and b.context & context.LIST_ITEM]
    return len(menu) >= MENU_LINKS
