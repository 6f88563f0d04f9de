"""Set phrases that are never the article's own words."""

from __future__ import annotations

import re

from zhengwen.page import context
from zhengwen.page.model import Block
from zhengwen.selection.model import Role

LONGEST = 150

_CREDIT = re.compile(
    r"[\W_]{0,3}(?:(?:责任|責任|本文|本期|值班|执行|实习|网站|文字|图文|文章|稿件|信息|内容|素材)?"
    r"(?:编辑|編輯|责编|責編|来源|來源|稿源|校对|校對|审核|審核|审校|监制|監製|排版|主编|签发|[初复终一二三]审)"
    r"\s{0,3}[:：|｜丨/])"
)
_PAGER = re.compile(
    r"[上下首尾末前后]一?[页頁]|[共第]\s?\d{1,4}\s?[页頁]|[前次]の?ページ|阅读全文|全文阅读|单页"
    r"|\b(?:next|previous|prev|pages?|seite|weiter|zurück)\b",
    re.IGNORECASE,
)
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


def role_by_wording(block: Block) -> Role | None:
    if block.length > LONGEST * (2 if block.link_length else 1):
        return None
    text = block.text
    is_list_or_table = block.context & (context.TABLE | context.LIST_ITEM)
    if not text.isascii() and _CREDIT.match(text) and "。" not in text:
        return None if block.box.tag in ("li", "td", "th") else Role.CREDIT
    if block.length < 45 and text.strip("-–—[]【】() ").lower() in _ADVERT_LABELS:
        return None if is_list_or_table or block.context & context.HEADING else Role.FURNITURE
    if block.link_length and _LEADS_AWAY.match(text):
        return Role.RELATED
    if block.link_length and _is_pager(text):
        return Role.FURNITURE
    return None


def _is_pager(text: str) -> bool:
    rest, words = _PAGER.subn("", text)
    return words > 0 and sum(map(str.isalpha, rest)) <= 3
