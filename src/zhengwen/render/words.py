"""Counts words, fairly to the scripts that have no spaces."""

from __future__ import annotations

import re
from functools import cache

_BY_CHARACTER = "\u3005\u3007\u3041-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WIDE_PUNCTUATION = "\u2014\u2026\u3000-\u303f\u30fb\u30fc\uff01-\uff0f\uff1a-\uff1f"


def count_words(text: str) -> int:
    """Each Han or kana character is a word, as is each other run with a letter or a digit."""
    return _word().subn("", text)[1]


@cache
def _word() -> re.Pattern[str]:
    rest = rf"[!-~]*+[^\s{_BY_CHARACTER}{_WIDE_PUNCTUATION}]*+ ?"  # ASCII is the quickest to test
    return re.compile(rf"[A-Za-z0-9]{rest}|[{_BY_CHARACTER}]|[^\W_ー]{rest}")
