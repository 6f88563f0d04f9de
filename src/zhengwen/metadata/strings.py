"""Makes declared strings fit to show, and visible strings fit to compare."""

from __future__ import annotations

import re
from functools import lru_cache
from html import unescape

from zhengwen.page.text import tidy

MAX_LENGTH = 2000
_NOT_LETTERS = re.compile(r"[\W_]+")
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_FORMATTING = re.compile(r"</?(?:a|b|br|em|font|i|p|span|strong|sub|sup)(?: [^<>]*=[^<>]*)? ?/?>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_LINE_BREAK = re.compile(r"<br ?/?>|</p>")


def plain(value: str) -> str:
    """One line, without the second layer of escaping or the tags that templates leave in."""
    value = value[:MAX_LENGTH]
    if "&" in value:
        value = _ENTITY.sub(lambda match: unescape(match[0]), value.replace("&amp;", "&"))
    if "</" in value or "<br" in value:
        value = _FORMATTING.sub("", _LINE_BREAK.sub(" ", value))
    return tidy(value)


@lru_cache(maxsize=64)  # a page repeats its title and its names
def letters(text: str) -> str:
    """What is left to compare when case, spaces and punctuation do not count."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_MARKS).lower().decode()
    return _NOT_LETTERS.sub("", text.casefold())
