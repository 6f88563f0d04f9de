"""Finds what may be the headline: on the page, and in what the page declares."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass

from zhengwen.metadata.declared import Declared
from zhengwen.metadata.headings import (
    LINKS_HOME,
    MAX_LENGTH,
    h1_above_body,
    shown_titles,
)
from zhengwen.metadata.json_ld import ARTICLE
from zhengwen.metadata.landmarks import Landmarks, magnitude
from zhengwen.metadata.ranking import CONFIRMED, Finding, note_agreement
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.strings import letters
from zhengwen.page.text import fair_length, is_unspaced

MAX_PARTS = 8
HEADLINE_MARGIN = 6.0  # how far a heading may score under a declared title and still be its place
PLAIN_LENGTH = 25
ON_TOP = 2  # blocks
SHORT_NAME_LENGTH = 7
CHANNEL_LENGTH = 18
MAX_SITE_LENGTH = 40

_META_NAMES = {
    "og": ("og:title",),
    "twitter": ("twitter:title",),
    "meta": ("articletitle", "citation_title", "dc.title", "dcterms.title", "title", "headline"),
}
_ORIGINS = {"title": "title", "json-ld": "json-ld"}
# Chinese titles join their parts with no spaces, but "COVID-19" and "snake_case" are one part.
_SEPARATOR = re.compile(
    r"(?=[-\s_－–—|｜丨│┃¦])(?:\s+(?:[-–—|·•»«›>/~:]|::|--|//|>>)\s+|\s*[|｜丨│┃¦]\s*"
    r"|(?<=[^\x00-\u052f])\s*(?:[-_－–]+|—+)\s*|(?<=\S)(?:[-_－]+|—+)\s*(?=[^\x00-\u052f]))"
)
_ARROWS = ("»", "›", ">", ">>")
_SITE_LIKE = re.compile(
    r"^.{1,12}(?:[网網报報号]|网站|新闻|新聞|财经|娱乐|在线|社区|论坛|博客|百科|政府|大学|学院|之家|\.com|\.cn)$"
)
_SECTION_LIKE = re.compile(
    r"\w{0,4}(?:[动動][态態]|[要新][闻聞]|公[告示开]|通知|[资快][讯訊]|信息|文件|法规|专题|频道|栏目|详[情细]|正文"
    r"|首页|内容)页?|\w{2,14}(?:[协学員员][会會]|公司|集团|[医究]院|[中小]学|中心|[局厅])"
    r"|[^\W\x00-\xff]{4}"
    r"|(?i:(?:latest )?news|blog|press(?: releases?)?|aktuelles|actualités|noticias|новости)"
)


@dataclass(slots=True)
class Stated:
    """A title as the page declares it, often with the names of the site and the channel."""

    source: str
    text: str
    key: str


def confirmed_title(marks: Landmarks, declared: Declared, site: SiteNames) -> list[Finding[str]]:
    """The h1 above the body, if a declared title is the same but for a suffix."""
    block = h1_above_body(marks)
    if block is None or _SEPARATOR.search(text := block.text):
        return []
    shared, key = declared.first("og:title"), letters(text)
    whole = shared or declared.title
    is_head = whole.startswith(text) and 2 * len(text) > len(whole)
    is_same = (is_head and _SEPARATOR.match(whole, len(text))) or key == letters(whole)
    # <title> alone is written for search engines, and yields to an h1 on top of the body.
    is_alone = not shared and not declared.json_ld.items and marks.start - block.index <= ON_TOP
    if not key or not (
        is_same or (is_alone and len(block.pieces) == 1 and len(text) >= PLAIN_LENGTH)
    ):
        return []
    return [] if _is_section(text, site) else [Finding(text, key, "h1", [], block.index, CONFIRMED)]


def find_titles(
    marks: Landmarks, stated: list[Stated], site: SiteNames, entries: Container[int | None] = ()
) -> list[Finding[str]]:
    findings = shown_titles(marks, [title.text for title in stated])
    findings = [finding for finding in findings if finding.block not in entries]
    # A logo is no headline, though <title> may repeat it and nothing else.
    logos = {
        f.key for f in findings if LINKS_HOME in f.features and len(f.value) <= MAX_SITE_LENGTH
    }
    headings = {finding.key for finding in findings if finding.origin != "text"}
    cuts: dict[str, list[tuple[str, str, str]]] = {}
    for title in stated:
        if title.text not in cuts:
            cuts[title.text] = _cuts(title, site)
        for text, key, cut in cuts[title.text]:
            if len(text) <= SHORT_NAME_LENGTH and key not in headings and _SITE_LIKE.search(text):
                logos.add(key)
            features = [f"{title.source} {cut.partition(' ')[0]}", f"cut {cut}"]
            findings.append(Finding(text, key, _ORIGINS.get(title.source, "meta"), features))
    findings = [finding for finding in findings if finding.key not in logos] or findings
    note_agreement(findings)
    shapes: dict[object, list[str]] = {}
    for finding in findings:
        if finding.key not in shapes:
            shapes[finding.key] = _shape(finding.value, str(finding.key), stated, site)
        finding.features += shapes[finding.key]
    return findings


def choose_title(
    ranked: list[Finding[str]], marks: Landmarks
) -> tuple[Finding[str] | None, int | None]:
    """The best title, spelled as the reader sees it, and the block of the headline."""
    if not ranked:
        return None, None
    best = ranked[0]
    if best.origin != "selector":
        best = next((t for t in ranked if t.key == best.key and t.block is not None), best)
    if best.block is not None:
        return best, best.block
    h1s = [t.block for t in ranked if t.origin == "h1" and t.score > best.score - HEADLINE_MARGIN]
    return best, next((block for block in h1s if block is not None and block <= marks.start), None)


def past_section_name(ranked: list[Finding[str]], site: SiteNames) -> list[Finding[str]]:
    """Some sites give every page its section's title. The headline then stands above the date."""
    dated = [
        each for each in ranked[1:] if "above date" in each.features and each.key != ranked[0].key
    ]
    if not dated or not _is_section(ranked[0].value, site):
        return ranked
    for each in dated:
        is_long = fair_length(each.value) > CHANNEL_LENGTH and each.value[0] not in "-—―"
        if is_long and "in link" not in each.features and not _is_section(each.value, site):
            each.score = ranked[0].score
            return [each, *ranked]
    return ranked


def _is_section(title: str, site: SiteNames) -> bool:
    """Whether it has nothing but the names of a site and its sections."""
    for part in _SEPARATOR.split(title) if len(title) <= MAX_SITE_LENGTH else [title]:
        is_like = not part.isascii() or len(part) <= CHANNEL_LENGTH
        is_like = is_like and bool(_SECTION_LIKE.fullmatch(part) or _SITE_LIKE.match(part))
        if not is_like and not site.is_named(letters(part)):
            return False
    return True


def site_in_title(declared_title: str, title: str, site: SiteNames) -> str | None:
    """The part of the <title>, beside the headline, that names the site and not a channel."""
    key = letters(title)
    parts = _SEPARATOR.split(declared_title[:MAX_LENGTH])
    affixes = [p for p in parts if len(p) <= MAX_SITE_LENGTH and letters(p) not in key]
    affixes = [
        affix for affix in affixes if key not in letters(affix) and not letters(affix).isdigit()
    ]
    for affix in reversed(affixes):
        if site.is_named(letters(affix)) or _SITE_LIKE.search(affix):
            return affix
    # A Chinese title may end in a keyword or a channel.
    if len(parts) > 1 and affixes and not is_unspaced(affixes[-1][0]):
        return affixes[-1] if affixes[-1] == parts[-1] or len(affixes) == 1 else None
    return None


def stated_titles(declared: Declared) -> list[Stated]:
    texts = {"title": declared.title, "json-ld": ""}
    for source, names in _META_NAMES.items():
        texts[source] = declared.first(*names) or ""
    json_ld = declared.json_ld
    if json_ld.items and json_ld.items[0][0] == ARTICLE:
        item = json_ld.items[0][1]
        texts["json-ld"] = json_ld.text(item.get("headline") or item.get("name")) or ""
    keys = {text: letters(text) for text in set(texts.values())}
    return [Stated(source, text, keys[text]) for source, text in texts.items() if keys[text]]


def _cuts(title: Stated, site: SiteNames) -> list[tuple[str, str, str]]:
    """The title whole and without its outer parts: the text, its key and how it was cut."""
    text = title.text
    gaps = [gap for gap in _SEPARATOR.finditer(text, 0, MAX_LENGTH) if gap.start()][-MAX_PARTS:]
    gaps = [gap for gap in gaps if not _runs_on(gap, site)]
    if not gaps:
        return [(text, title.key, "whole")]
    starts = [0, *(gap.end() for gap in gaps)]
    ends = [*(gap.start() for gap in gaps), len(text)]
    parts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    lengths = [fair_length(part) for part in parts]
    longest = lengths.index(max(lengths))
    last = len(parts) - 1
    ends_in_site = site.is_named(letters(parts[-1]))
    starts_in_site = site.is_named(letters(parts[0]))
    spans = {(0, last): "joined with site" if ends_in_site or starts_in_site else "joined"}
    for end in range(last):
        if end < longest and gaps[end][0].strip() in _ARROWS:
            spans.pop((0, last), None)
            continue  # a trail from the site down to the headline
        is_site = ends_in_site and end == last - 1
        kind = "site" if is_site else _mark(gaps[end][0])
        spans[0, end] = f"head {kind} {'short' if end < longest else min(end - longest, 1)}"
    spans.setdefault((1, last), f"tail {'site' if starts_in_site else longest > 0}")
    spans.setdefault((longest, longest), "tail longest")
    cuts = []
    for (first, final), cut in spans.items():
        part = text[starts[first] : ends[final]]
        if key := letters(part):
            cuts.append((part, key, cut))
    return cuts


def _runs_on(gap: re.Match[str], site: SiteNames) -> bool:
    """Whether a dash is the headline's own, since the sentence goes on in lower case."""
    rest = gap.string[gap.end() :]
    if not rest[:1].islower() or _mark(gap[0]) != "dash":
        return False
    part = _SEPARATOR.split(rest, maxsplit=1)[0]
    is_name = "." in part or site.is_named(key := letters(part)) or site.is_mentioned(key)
    return not is_name and (bool(site.names) or part.count(" ") > 1)


def _mark(gap: str) -> str:
    """A dash or a colon may be the headline's own; a bar, an underscore or an arrow seldom is."""
    return "dash" if gap.strip()[0] in "-–—－:~" else "bar"


def _shape(text: str, key: str, stated: list[Stated], site: SiteNames) -> list[str]:
    features = [f"length {magnitude(fair_length(text) // 4)}"]
    if site.is_named(key):
        features.append("is site")
    elif site.is_mentioned(key):
        features.append("mentions site")
    if text[-1] in ".。:：…":
        features.append("ends in stop")
    if "|" in text or "_" in text:
        features.append("has bar")
    for other in {title.key: None for title in stated if title.key != key}:
        if key in other:
            where = "starts" if other.startswith(key) else "within"
            features.append(f"{where} stated {4 * len(key) // len(other)}")
        elif other in key:
            features.append(f"holds stated {4 * len(other) // len(key)}")
    joined = " ".join(title.key for title in stated)
    runs = [key[at : at + 3] for at in range(0, max(len(key) - 2, 1), 2)]
    likeness = 1.0 if key in joined else 0.99 * sum([run in joined for run in runs]) / len(runs)
    features.append(f"likeness {int(likeness * 5)}")
    return features
