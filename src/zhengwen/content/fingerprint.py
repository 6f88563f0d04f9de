"""A sketch of a text, by which a reprint with small changes is told from other texts.

It is a MinHash of every run of three words, cut to one byte a slot. Users store fingerprints, so
any change to their values needs a new `_VERSION`.
"""

from __future__ import annotations

import re
import unicodedata
import zlib
from array import array
from difflib import SequenceMatcher

_VERSION = "1-"
_SLOTS = 64
_SEED = 0
_SLOTS_PER_BAND = 4

_NO_WORD, _LETTER, _INDIC, _ALONE = range(4)
_COMMON_MARKS = "，：；（）？！…"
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

    if not (line := _spaced(text)):
        return ""
    runs = []
    first = second = third = -1  # the spaces before the last three words
    for end, character in enumerate(line):
        if character == " ":
            if second >= 0:
                runs.append(line[first + 1 : end])
            first, second, third = second, third, end
    sketch = RMinHash(_SLOTS, _SEED)
    sketch.update(runs or [line[:-1]])
    return _VERSION + bytes([slot & 0xFF for slot in sketch.digest()]).hex()


def words(text: str) -> list[str]:
    """Runs of letters and digits. An Indic run ends where its script does."""
    return _spaced(text).split()


def _spaced(text: str) -> str:
    """The words, each with one space after it."""
    for mark in _COMMON_MARKS:  # without these, most texts are in the normal form already
        text = text.replace(mark, " ")
    text = unicodedata.normalize("NFKC", text).casefold() + " "
    codes = store = array("I", [32]) * (2 * len(text))
    count, run = 0, _NO_WORD
    for character in text:
        kind = _kind(character)
        if run == _LETTER and kind == _INDIC and character.isalnum():
            kind = _LETTER
        count += run != _NO_WORD and (kind != run or kind == _ALONE)
        if kind != _NO_WORD:
            codes[count] = ord(character)
            count += 1
        run = kind
    return store[:count].tobytes().decode("utf-32")


def _kind(character: str) -> int:
    if character < "\x80":  # the text has no capitals by now
        return _LETTER if "a" <= character <= "z" or "0" <= character <= "9" else _NO_WORD
    if character >= "\u0900":
        if character <= "\u0963" or "\u0981" <= character <= "\u0dff":
            return _INDIC  # with the vowel signs, which are no letters to Python
        # In scripts without spaces, each character is a word: Thai, Lao, Burmese, Khmer, kana, Han.
        if (
            "\u3400" <= character <= "\u9fff"
            or "\u3041" <= character <= "\u30fa"
            or "\u0e01" <= character <= "\u0eff"
            or "\u1000" <= character <= "\u109f"
            or "\u1780" <= character <= "\u17d3"
            or "\U00020000" <= character <= "\U0003ffff"
        ):
            return _ALONE
    return _LETTER if character.isalnum() else _NO_WORD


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
