"""The page's language: as declared, unless its text plainly says otherwise."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import cast

from resiliparse.parse.lang import detect_fast
from turbohtml.detect import detect_language

from zhengwen.metadata.declared import Declared, Fact
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.page.model import TEXT
from zhengwen.page.text import fair_length

SAMPLE_LENGTH = 400
SAMPLE_BLOCKS = 40
LEAST_TO_OVERRULE = 150  # Latin letters
SURE = 0.8
# The quick detector gives a text's distance from each language.
PLAINLY = 420
CLOSE = 45  # languages within this of the nearest are as likely
PROSE = 560  # lists of names and products are further from all

_EAST_ASIAN = ("zh", "ja", "ko")
_NOT_LATIN = re.compile("[^\x00-\u036f\u1e00-\u303f]")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4})(?![a-z]))?(?:[-_]([a-z]{2}|\d{3})\b)?(?![a-z])")
_MISTAKEN_TAGS = {"cn": "zh", "jp": "ja", "kr": "ko", "iw": "he"}
_META_NAMES = ("http-equiv:content-language", "og:locale", "dc.language", "language")


def find_language(declared: Declared, marks: Landmarks) -> Fact:
    """A BCP 47 tag and its origin."""
    sample = _sample(marks, declared.title)
    tag, origin = _as_tag(declared.language), "html"
    if not tag:
        tag, origin = _as_tag(declared.first(*_META_NAMES) or ""), "meta"
    if not tag:
        tag, origin = _as_tag(declared.json_ld.value("inLanguage") or ""), "json-ld"
    stated = tag.partition("-")[0]
    written = _written_in(sample, stated)
    if written in (stated, ""):
        return tag or None, origin
    in_meta = _as_tag(declared.first(*_META_NAMES) or "")
    return (in_meta, "meta") if in_meta.partition("-")[0] == written else (written, "text")


def language_of_dates(declared: Declared) -> str | None:
    """A site's template writes the dates, whatever the story is in. English is a mere default."""
    tag = _as_tag(declared.language)
    return None if tag.startswith("en") else tag


def _written_in(sample: str, stated: str) -> str:
    """Nothing, when in doubt. The exact detector takes ten times as long as the quick one."""
    # The distance is 0 from a language that the detector lacks, which would lose to a neighbour.
    own = detect_fast(sample, cutoff=9999, langs=[stated])[1] if stated else 0
    if 0 < own < PLAINLY:
        return stated
    nearest, distance, second = _two_nearest(sample)
    if stated and ((own - distance <= CLOSE and distance < PROSE) if own else _exists(stated)):
        return stated
    if stated == nearest or (distance < PROSE and second - distance > CLOSE):
        return nearest
    is_prose = (distance < PROSE or stated in _EAST_ASIAN) and len(sample) >= LEAST_TO_OVERRULE
    if stated and not is_prose and not _NOT_LATIN.search(sample):
        return ""
    match = detect_language(sample)
    is_latin = match.script == "Latin"
    if match.language is None or (is_latin and stated and not is_prose):
        return ""
    return _short_code(match.language) if match.confidence >= SURE or not is_latin else ""


def _two_nearest(sample: str) -> tuple[str, int, int]:
    """The nearest language, its distance, and the distance of the next."""
    found = cast("list[tuple[str, int]]", detect_fast(sample, cutoff=9999, n_results=2))
    (nearest, distance), (_, second) = [*found, ("", 0), ("", 0)][:2]
    return nearest, distance, second


def _exists(language: str) -> bool:
    from babel import localedata  # slow to import

    return localedata.exists(language)


@lru_cache(maxsize=128)
def _short_code(code: str) -> str:
    from babel.core import get_global

    return str(get_global("language_aliases").get(code, code)).partition("_")[0]


@lru_cache(maxsize=128)
def _as_tag(value: str) -> str:
    match = _TAG.match(value.strip().lower())
    if match is None or match[1] in ("und", "zxx"):
        return ""
    language, script, region = match.groups("")
    parts = (_MISTAKEN_TAGS.get(language, language), script.title(), region.upper())
    return "-".join(part for part in parts if part)


def _sample(marks: Landmarks, title: str) -> str:
    sample = ""
    for block in marks.blocks[marks.start : marks.start + SAMPLE_BLOCKS]:
        if block.kind == TEXT and (marks.kept[block.index] or not marks.has_body):
            sample += block.text[:SAMPLE_LENGTH] + " "
            if len(sample) >= SAMPLE_LENGTH:
                break
    sample = (sample + title)[:SAMPLE_LENGTH]
    # Detectors count characters, so the names and code in a Chinese text would outvote it.
    is_dense = 4 * fair_length(sample) > 5 * len(sample)
    return re.sub("[!-~]+", "", sample) if is_dense else sample
