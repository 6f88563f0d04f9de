"""The page's language: as declared, unless the script of its text says otherwise."""

from __future__ import annotations

import re

from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.page.model import TEXT, Page

SAMPLE_LENGTH = 400
SAMPLE_BLOCKS = 40

# Each script, how many Latin letters a character is worth, and its languages, the likeliest first.
_SCRIPTS = (
    ("[\u3040-\u30ff]+", 20, ("ja",)),
    ("[\uac00-\ud7af]+", 4, ("ko",)),
    ("[\u3400-\u9fff]+", 3, ("zh", "ja", "yue", "wuu", "lzh", "cmn")),
    ("[\u0400-\u04ff]+", 1, ("ru", "uk", "bg", "sr", "mk", "be", "kk", "ky", "mn", "tg", "tt")),
    ("[\u0600-\u06ff]+", 1, ("ar", "fa", "ur", "ps", "ug", "ku", "ckb", "sd")),
    ("[\u0900-\u097f]+", 1, ("hi", "mr", "ne", "sa")),
    ("[\u0980-\u09ff]+", 1, ("bn", "as")),
    ("[\u0b80-\u0bff]+", 1, ("ta",)),
    ("[\u0e00-\u0e7f]+", 1, ("th",)),
    ("[\u0370-\u03ff]+", 1, ("el",)),
    ("[\u0590-\u05ff]+", 1, ("he", "yi")),
)
_OWN_LETTERS = {"ru": ("uk", "їєі"), "ar": ("fa", "پچژگ")}
_NEVER_LATIN = frozenset(("zh", "ja", "ko", "ru", "ar", "th", "el", "he"))
_NOT_LATIN = re.compile("[^\x00-\u036f\u1e00-\u303f]")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4})(?![a-z]))?(?:[-_]([a-z]{2}|\d{3})\b)?(?![a-z])")
_MISTAKEN_TAGS = {"cn": "zh", "jp": "ja", "kr": "ko", "iw": "he"}
_META_NAMES = ("http-equiv:content-language", "og:locale", "dc.language", "language")


def find_language(page: Page, declared: Declared, marks: Landmarks) -> tuple[str | None, str]:
    """A BCP 47 tag and its origin. Latin letters alone do not tell a language."""
    root = page.document.root
    json_ld = declared.json_ld
    stated = (
        (root.attr("lang") or root.attr("xml:lang") if root is not None else None, "html"),
        (declared.first(*_META_NAMES), "meta"),
        (json_ld.text(json_ld.first("inLanguage")), "json-ld"),
    )
    sample = _sample(marks) or declared.title
    written = _languages_of_script(sample)
    is_latin = len(sample) >= SAMPLE_LENGTH and not written and _is_latin(sample + declared.title)
    for value, origin in stated:
        if tag := _as_tag(value or ""):
            language = tag.partition("-")[0]
            if language in written if written else not (is_latin and language in _NEVER_LATIN):
                return tag, origin
    if not written:
        return None, ""
    other, own_letters = _OWN_LETTERS.get(written[0], ("", ""))
    return other if sum(map(sample.count, own_letters)) > 2 else written[0], "script"


def _is_latin(text: str) -> bool:
    return text.isascii() or not _NOT_LATIN.search(text)


def _as_tag(value: str) -> str | None:
    match = _TAG.match(value.strip().lower())
    if match is None or match[1] in ("und", "zxx"):
        return None
    language, script, region = match.groups("")
    parts = (_MISTAKEN_TAGS.get(language, language), script.title(), region.upper())
    return "-".join(part for part in parts if part)


def _sample(marks: Landmarks) -> str:
    sample = ""
    for block in marks.blocks[marks.start : marks.start + SAMPLE_BLOCKS]:
        if block.kind == TEXT and (marks.kept[block.index] or not marks.has_body):
            sample += block.text[:SAMPLE_LENGTH]
            if len(sample) >= SAMPLE_LENGTH:
                break
    return sample[:SAMPLE_LENGTH]


def _languages_of_script(sample: str) -> tuple[str, ...]:
    if _is_latin(sample):
        return ()
    most = len(sample.encode("ascii", "ignore").replace(b" ", b""))
    best: tuple[str, ...] = ()
    for pattern, worth, languages in _SCRIPTS:
        amount = worth * sum(map(len, re.findall(pattern, sample)))
        if amount > most:
            most, best = amount, languages
    return best
