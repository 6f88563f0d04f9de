# cython: annotation_typing=True
"""Set phrases that are never the article's own words."""

from __future__ import annotations

import re

from zhengwen.content.records.pagers import is_pager
from zhengwen.content.roles import Role
from zhengwen.metadata.credits import is_credit_line, is_picture_credit
from zhengwen.page import context
from zhengwen.page.model import Block
from zhengwen.vocabulary import notices
from zhengwen.vocabulary.walls import has

LONGEST = 150

_ADVERT_LABELS = frozenset(
    """advertisement|advertisements|advertising|advert|ad|ads|sponsored|sponsored content
    |story continues below advertisement|article continues below advertisement|anzeige|werbung
    |article continues below|continue reading below|advertisement - continue reading below
    |publicité|publicidad|publicidade|pubblicità|advertentie|annons|annonse|reklama|реклама
    |广告|廣告|広告|광고|スポンサーリンク""".replace("\n    ", "").split("|")
)
_LEADS_AWAY = re.compile(
    r"[\W_]{0,4}(?:(?:also|must) read|read (?:more|also|next)|related(?: \w{1,10})?|see also"
    r"|lesen sie auch|auch (?:interessant|lesen)|mehr zum thema|(?:à )?lire aussi|lee también"
    r"|leia (?:também|mais)|leggi anche|читайте также|(?:相关|相關|推荐|推薦|延伸|扩展)"
    r"(?:阅读|閱讀|新闻|新聞|报道|報導|文章)|[上下]一篇|関連記事)\s?[:：|>》】]",
    re.IGNORECASE,
)
_QUOTING = re.compile(r"[“「«„].{25}|^[\"“]")
LEAST_LEGAL_TERMS = 3
LONGEST_NOTICE = 500
LABEL_LENGTH, POINTER_LENGTH = 24, 30


def is_closing_notice(block: Block) -> bool:
    text = block.text.lower()
    if len(text) > LONGEST_NOTICE or _QUOTING.search(text):
        return False
    if block.length <= LONGEST and has(text, notices.RIGHTS_RESERVED):
        return True
    if _asks_reader(text):
        return True
    if not has(text, notices.ITSELF):
        return False
    is_filed = block.length <= LONGEST and has(text, notices.FILED)
    return is_filed or sum(term in text for term in notices.LEGAL_TERMS) >= LEAST_LEGAL_TERMS


def is_shell_line(block: Block) -> bool:
    """A request for JavaScript, or what stands beside one: "Loading" and a short footer."""
    text = block.text.lower() if block.length <= LONGEST else ""
    if "javascript" in text and has(text, notices.SWITCHING_ON):
        return True
    is_waiting = block.context & context.FOOTER != 0 or notices.LOADING.search(text) is not None
    return is_waiting and block.length <= 2 * LABEL_LENGTH


def is_appeal(text: str) -> bool:
    text = text.lower()
    return has(text, notices.CONSENT) or _asks_reader(text)


def _asks_reader(text: str) -> bool:
    return has(text, notices.FAVOURS) and has(text, notices.TO_THE_READER)


def _is_pointer(block: Block) -> bool:
    """A few words and a colon, then another story's linked headline: so in any language."""
    if block.link_length < POINTER_LENGTH or block.length - block.link_length >= LABEL_LENGTH:
        return False
    label = ""
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        if owner.context & context.LINK:
            is_address = "://" in piece or "www." in piece or "@" in piece
            return label.rstrip().endswith((":", "：", "|", ">", "»", "►", "▶")) and not is_address
        label += piece
    return False


def role_by_wording(block: Block) -> Role | None:
    text = block.text
    is_list_or_table = block.context & (context.TABLE | context.LIST_ITEM)
    if block.wide and is_credit_line(text):
        return Role.CREDIT
    if block.colon_at and is_picture_credit(text):
        return None if is_list_or_table else Role.CREDIT
    if block.length < 45 and text.strip("-–—[]【】() ").lower() in _ADVERT_LABELS:
        return None if is_list_or_table or block.context & context.HEADING else Role.FURNITURE
    if block.link_length and (
        _LEADS_AWAY.match(text) or (not is_list_or_table and _is_pointer(block))
    ):
        return Role.RELATED
    if notices.TO_SERIAL_READERS.match(text) and not _QUOTING.search(text):
        return Role.FURNITURE
    if block.link_length and is_pager(block):
        return Role.FURNITURE
    return None
