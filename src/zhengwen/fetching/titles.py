"""Titles apart from the page numbers that sites add to them."""

from __future__ import annotations

import re

_MAX_TITLE = 500
_NUMBER = r"(?:\d{1,3}|[一二三四五六七八九十]{1,3})"
_OF = rf"(?: ?(?:/|of|von|de) ?{_NUMBER})?"
_WORDED = (
    rf"[第共] ?{_NUMBER}{_OF} ?[页頁]|\b(?:page|seite|p[aá]gina) ?{_NUMBER}{_OF}"
    rf"|{_NUMBER} ?(?:ページ目?|페이지)"
)
_PAGE_NUMBER = re.compile(
    rf"[(（\[【] ?(?:{_WORDED}|{_NUMBER}{_OF}) ?[)）\]】]|{_WORDED}|(?:_| [-–|] )\d\d?$",
    re.IGNORECASE,
)


def without_page_number(title: str) -> str:
    plain, count = _PAGE_NUMBER.subn("", title)
    return (plain.strip(" -–—_|,，:：") or title) if count else title


def title_key(title: str | None) -> str:
    """Equal for the titles of all pages of one article."""
    return "".join(filter(str.isalnum, _PAGE_NUMBER.sub("", (title or "")[:_MAX_TITLE]))).casefold()
