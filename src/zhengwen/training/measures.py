"""How an extracted body is compared with its label."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

GRAM = 4
RIGHT = 0.9  # the F1 from which a body counts as right
SAME_POST = 0.8  # the F1 of their words

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(f"[^\\W{_UNSPACED}]+|[{_UNSPACED}]")
_WORD = re.compile(r"\w+")


def tokens_of(text: str) -> list[str]:
    """Words in one case and width; each Chinese or Japanese character is a word."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def grams_of(tokens: Sequence[str]) -> list[tuple[str, ...]]:
    if 0 < len(tokens) < GRAM:
        return [tuple(tokens)]
    return list(zip(*(tokens[shift:] for shift in range(GRAM)), strict=False))


def overlap(found: str, wanted: str, by_words: bool = False) -> tuple[float, float]:
    """Precision and recall, over runs of four tokens or over single words."""
    ours, theirs = (
        Counter(_WORD.findall(text.lower()) if by_words else grams_of(tokens_of(text)))
        for text in (found, wanted)
    )
    if not ours or not theirs:
        return (float(ours == theirs),) * 2
    shared = (ours & theirs).total()
    return shared / ours.total(), shared / theirs.total()


def harmonic_mean(precision: float, recall: float) -> float:
    return precision and 2 * precision * recall / (precision + recall)


def is_chinese(text: str) -> bool:
    han = sum("\u3400" <= character <= "\u9fff" for character in text)
    kana = sum("\u3040" <= character <= "\u30ff" for character in text)
    return han > 0.3 * len(text) and kana < 0.05 * han


def likeness(ours: Mapping[str, int], theirs: Counter[str]) -> float:
    """The F1 of two bags of tokens."""
    shared = sum(min(count, theirs[token]) for token, count in ours.items())
    return 2 * shared / (sum(ours.values()) + theirs.total() or 1)
