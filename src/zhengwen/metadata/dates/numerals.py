"""Rewrites East Asian numerals and era years, so that one grammar reads every date."""

from __future__ import annotations

import re
import unicodedata

DATE_START = r"\d{2,4}[-/年.]\d"  # where a name or a label ends, in a line that runs on

_DIGITS = {
    **dict.fromkeys("〇○◯零OoΟО0", 0),
    **{numeral: value for value, numeral in enumerate("一二三四五六七八九", 1)},
    "元": 1,
}
_TENS = {"十": 10, "廿": 20, "卅": 30, "百": 100}
# The year before each era's first.
_ERAS = {"民国": 1911, "民國": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_NUMBER = rf"[\d{''.join(_DIGITS)}{''.join(_TENS)}]"
_WRITTEN = re.compile(
    rf"(?:({'|'.join(_ERAS)}) ?)?(?<!\d)({_NUMBER}{{1,4}}) ?年 ?({_NUMBER}{{1,3}}) ?月"
    rf" ?({_NUMBER}{{1,3}})"
)
_COMPACT = re.compile(r"(?<=[间期]:) ?(20\d\d)([01]\d)(?=[0-3]\d(?!\d))")
_DASHED = re.compile(r"(\d{4}) ?[‐-―−ー一]{1,2} ?(\d\d?) ?[‐-―−ー一]{1,2} ?(?=\d)")


def with_plain_digits(text: str) -> str:
    """ "二〇一八年六月廿七日" and "民國107年６月27日" both become "2018年6月27日"."""
    if text.isascii():
        return text
    text = _DASHED.sub(r"\1-\2-", unicodedata.normalize("NFKC", text))
    text = _COMPACT.sub(r"\1-\2-", text)
    return _WRITTEN.sub(_rewrite, text) if "年" in text else text


def _rewrite(match: re.Match[str]) -> str:
    era, year, month, day = match.groups()
    if era is None and year.isascii() and month.isascii() and day.isascii():
        return match[0]
    return f"{_number(year) + _ERAS.get(era, 0)}年{_number(month)}月{_number(day)}"


def _number(numerals: str) -> int:
    total = run = 0
    for numeral in numerals:
        if numeral in _TENS:
            total += (run or 1) * _TENS[numeral]
            run = 0
        else:
            run = run * 10 + (_DIGITS[numeral] if numeral in _DIGITS else int(numeral))
    return total + run
