"""A sketch of a text, by which a reprint with small changes is told from other texts.

It is a MinHash of every run of three words, cut to one byte a slot. Users store fingerprints, so
any change to their values needs a new `_VERSION`.
"""

from __future__ import annotations

import re
import unicodedata
import zlib
from difflib import SequenceMatcher
from functools import cache

_VERSION = "1-"
_SLOTS = 64
_SEED = 0
_SLOTS_PER_BAND = 4

# In scripts without spaces, each character is a word: Thai, Lao, Burmese, Khmer, kana and Han.
_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u3400-\u9fff\U00020000-\U0003ffff"
_INDIC = "\u0900-\u0963\u0981-\u0dff"  # their vowel signs are no letters to `\w`

# Figures, words with a capital, and Chinese names of places and bodies, by their last character.
_PARTICULAR = re.compile(
    r"\d+|[A-ZÀ-ÞΑ-ΩА-Я][A-Za-zÀ-ӿ]+|[〇一二三四五六七八九十百千两]+[年月日号时点届次期批]"
    r"|[\u3400-\u9fff]{2}[省市县縣区區镇鎮乡鄉村街路巷道桥橋苑园園厦廈站厂廠局院校司]"
)
_SPACE_BEFORE_HAN = re.compile(r" (?=[\u3400-\u9fff])")
_MAX_PARTICULARS = 300
_MAX_REPLACED_SHARE = 0.05  # a long reprint may credit another editor


def fingerprint(text: str) -> str:
    """Empty for a text without words. Case, width, spacing and punctuation make no difference."""
    from rensa import RMinHash

    if not (found := words(text)):
        return ""
    runs = list(map(" ".join, zip(found, found[1:], found[2:], strict=False)))
    sketch = RMinHash(_SLOTS, _SEED)
    sketch.update(runs or [" ".join(found)])
    return _VERSION + bytes(slot & 0xFF for slot in sketch.digest()).hex()


def words(text: str) -> list[str]:
    return _word().findall(unicodedata.normalize("NFKC", text).casefold())


@cache
def _word() -> re.Pattern[str]:
    letter = rf"[^\W_{_UNSPACED}]"  # slow to test, so ASCII and the next space are taken first
    return re.compile(rf"([a-z0-9]++{letter}*+|[{_UNSPACED}]|[{_INDIC}]++|{letter}++) ?")


def slots(fingerprint: str) -> bytes:
    """Empty for a fingerprint that cannot be compared."""
    return bytes.fromhex(fingerprint[len(_VERSION) :]) if fingerprint.startswith(_VERSION) else b""


def similarity(first: bytes, second: bytes) -> float:
    """From two fingerprints' `slots`: about the share of their runs that both texts have."""
    return (int.from_bytes(first) ^ int.from_bytes(second)).to_bytes(_SLOTS).count(0) / _SLOTS


def bands(slots: bytes) -> list[int]:
    """Keys of which similar texts almost surely share one, and others almost surely none."""
    return [
        start << 32 | int.from_bytes(slots[start : start + _SLOTS_PER_BAND])
        for start in range(0, len(slots), _SLOTS_PER_BAND)
    ]


def particulars(text: str) -> str:
    """The text's names and figures in order, as four hex digits each."""
    text = _SPACE_BEFORE_HAN.sub("", unicodedata.normalize("NFKC", text))
    found = _PARTICULAR.findall(text)[:_MAX_PARTICULARS]
    return "".join(f"{zlib.crc32(each.encode()) & 0xFFFF:04x}" for each in found)


def differ_in_particulars(first: str, second: str) -> bool:
    """A reprint adds a credit or cuts a passage. Other news on the same form replaces things."""
    ours, theirs = (re.findall("....", each) for each in (first, second))
    changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    replaced = sum(min(b - a, d - c) for tag, a, b, c, d in changes if tag == "replace")
    return replaced > min(len(ours), len(theirs)) * _MAX_REPLACED_SHARE
