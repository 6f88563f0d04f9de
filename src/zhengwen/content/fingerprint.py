"""A sketch of a text, by which a reprint with small changes is told from other texts.

It is a MinHash of every run of three words, cut to one byte a slot. Users store fingerprints, so
any change to their values needs a new `_VERSION`.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache

_VERSION = "1-"
_SLOTS = 64
_SEED = 0
_SLOTS_PER_BAND = 4

# In scripts without spaces, each character is a word: Thai, Lao, Burmese, Khmer, kana and Han.
_UNSPACED = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u3400-\u9fff\U00020000-\U0003ffff"
_INDIC = "\u0900-\u0963\u0981-\u0dff"  # their vowel signs are no letters to `\w`


def fingerprint(text: str) -> str:
    """Empty for a text without words. Case, width, spacing and punctuation make no difference."""
    from rensa import RMinHash

    words = _word().findall(unicodedata.normalize("NFKC", text).casefold())
    if not words:
        return ""
    runs = list(map(" ".join, zip(words, words[1:], words[2:], strict=False)))
    sketch = RMinHash(_SLOTS, _SEED)
    sketch.update(runs or [" ".join(words)])
    return _VERSION + bytes(slot & 0xFF for slot in sketch.digest()).hex()


@cache
def _word() -> re.Pattern[str]:
    return re.compile(rf"[{_UNSPACED}]|[{_INDIC}]+|[^\W_{_UNSPACED}]+")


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
