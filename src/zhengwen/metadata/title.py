"""Finds what may be the headline: on the page, and in what the page declares."""

from __future__ import annotations

import re
from dataclasses import dataclass

from zhengwen.metadata import cues
from zhengwen.metadata.cues import box_cues, cue_features
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.json_ld import ARTICLE
from zhengwen.metadata.layout import Layout, context_features
from zhengwen.metadata.ranking import Finding, magnitude, note_agreement
from zhengwen.metadata.site import Site
from zhengwen.metadata.strings import letters
from zhengwen.page import context
from zhengwen.page.model import TEXT, Block, Box
from zhengwen.page.text import fair_length, is_unspaced

MAX_LENGTH = 300
MAX_SHOWN = 24
MAX_H1 = 6
MAX_HEADING_LINES = 4
MAX_PARTS = 8
BEFORE_BODY = 14
MIN_ECHO_LENGTH = 6
PLAIN_REACH = 30
PLAIN_LENGTH = 25

_META_NAMES = {
    "og": ("og:title",),
    "twitter": ("twitter:title",),
    "meta": ("articletitle", "citation_title", "dc.title", "dcterms.title", "title", "headline"),
}
_ORIGINS = {"title": "title", "json-ld": "json-ld"}
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
# Chinese titles join their parts with no spaces, but "COVID-19" and "snake_case" are one part.
_SEPARATOR = re.compile(
    r"\s+(?:[-–—|·•»«›>/~:]|::|--|//|>>)\s+|\s*[|｜丨]\s*"
    r"|(?<=[^\x00-\u2000])\s*(?:[-_－–]+|—+)\s*|(?<=\S)(?:[-_－]+|—+)\s*(?=[\u3000-\ud7ff])"
)
_IN_HEADING = context.HEADING
_ANCHOR_MARKS = " #¶§🔗"


@dataclass(slots=True)
class _Stated:
    """A title as the page declares it, often with the names of the site and the channel."""

    source: str
    text: str
    key: str


def find_titles(layout: Layout, declared: Declared, site: Site) -> list[Finding[str]]:
    stated = _stated_titles(declared)
    findings = _shown_titles(layout, stated)
    cuts: dict[str, list[tuple[str, str, str]]] = {}
    for title in stated:
        if title.text not in cuts:
            cuts[title.text] = _cuts(title, site)
        for text, key, cut in cuts[title.text]:
            features = [f"{title.source} {cut.partition(' ')[0]}", f"cut {cut}"]
            findings.append(Finding(text, key, _ORIGINS.get(title.source, "meta"), features))
    note_agreement(findings)
    shapes: dict[object, list[str]] = {}
    for finding in findings:
        if finding.key not in shapes:
            shapes[finding.key] = _shape(finding.value, str(finding.key), stated, site)
        finding.features += shapes[finding.key]
    return findings


def title_affixes(declared_title: str, title: str) -> list[str]:
    """The parts of the <title> beside the headline, the outermost first."""
    parts = [part for part in _SEPARATOR.split(declared_title[:MAX_LENGTH]) if part]
    key = letters(title)
    if len(parts) < 2:
        return parts if parts and letters(parts[0]) not in key else []
    if letters(parts[-1]) in key:
        parts.reverse()
    return [part for part in parts[:0:-1] if letters(part) not in key]


def _stated_titles(declared: Declared) -> list[_Stated]:
    texts = {"title": declared.title, "json-ld": ""}
    for source, names in _META_NAMES.items():
        texts[source] = declared.first(*names) or ""
    json_ld = declared.json_ld
    if json_ld.items and json_ld.items[0][0] == ARTICLE:
        item = json_ld.items[0][1]
        texts["json-ld"] = json_ld.text(item.get("headline") or item.get("name")) or ""
    keys = {text: letters(text) for text in set(texts.values())}
    return [_Stated(source, text, keys[text]) for source, text in texts.items() if keys[text]]


def _cuts(title: _Stated, site: Site) -> list[tuple[str, str, str]]:
    """The title whole and without its outer parts: the text, its key and how it was cut."""
    text = title.text
    gaps = [gap for gap in _SEPARATOR.finditer(text, 0, MAX_LENGTH) if gap.start()][-MAX_PARTS:]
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
        mark = gaps[end][0].strip()[:1]
        is_site = ends_in_site and end == last - 1
        kind = "site" if is_site else mark if mark in "|_" else "dash"
        spans[0, end] = f"head {kind} {'short' if end < longest else min(end - longest, 1)}"
    spans.setdefault((1, last), f"tail {'site' if starts_in_site else longest > 0}")
    spans.setdefault((longest, longest), "tail longest")
    cuts = []
    for (first, final), cut in spans.items():
        part = text[starts[first] : ends[final]]
        if key := letters(part):
            cuts.append((part, key, cut))
    return cuts


def _shown_titles(layout: Layout, stated: list[_Stated]) -> list[Finding[str]]:
    blocks = layout.blocks
    echoes = "\n".join({title.text: None for title in stated})
    longest = max([len(title.text) for title in stated], default=0)
    echo_length = max(longest // 3, MIN_ECHO_LENGTH)  # of a link: menus repeat a word or two
    chosen: dict[int, None] = {}
    h1_count = 0
    is_plain = False
    for block in blocks:
        if block.context & _IN_HEADING and block.text and _heading(block).tag == "h1":
            h1_count += 1
            if 0 <= layout.start - block.index <= PLAIN_REACH and not block.link_length:
                is_plain |= block.length >= PLAIN_LENGTH and block.text in echoes
            if h1_count <= MAX_H1 or abs(block.index - layout.start) < BEFORE_BODY:
                chosen[block.index] = None
        elif block.length >= (echo_length if block.link_length else MIN_ECHO_LENGTH):
            if len(block.text) <= longest and block.text in echoes and len(chosen) < MAX_SHOWN:
                chosen[block.index] = None
    # An h1 above the body that a declared title repeats leaves the other headings no chance.
    for block in blocks[max(layout.start - BEFORE_BODY, 0) : 0 if is_plain else layout.start + 2]:
        if block.text and block.kind == TEXT and _stands_out(block, layout, bool(h1_count)):
            chosen[block.index] = None
    findings: list[Finding[str]] = []
    seen: set[str] = set()
    for index in sorted(chosen):
        block = blocks[index]
        box = _heading(block)
        tag = box.tag if box.tag in _HEADINGS else "text"
        place = _place(block, box, layout)
        if tag not in seen:
            place.append(f"first {tag}")
            seen.add(tag)
        if tag == "h1":
            place.append(f"h1 of {min(h1_count, 3)}")
        for text, extent in _readings(block, box, layout):
            if len(text) <= MAX_LENGTH and (key := letters(text)):
                kind = tag if tag in ("h1", "text") else "heading"
                features = [kind, f"tag {tag}", extent, *place]
                findings.append(Finding(text, key, tag, features, index))
    return findings


def _heading(block: Block) -> Box:
    """The heading that holds the block, or else the block's own box."""
    box = block.box
    if block.context & context.HEADING:
        while box.tag not in _HEADINGS and box.parent is not None:
            box = box.parent
    return box


def _stands_out(block: Block, layout: Layout, has_h1: bool) -> bool:
    if len(block.text) > MAX_LENGTH:
        return False
    if block.context & context.HEADING:
        return True
    if block.link_length:
        return False
    if (box_cues(block.box) | box_cues(block.owners[0])) & cues.TITLE:
        return True
    is_marked = block.context & (context.STRONG | context.CENTERED) or block.owners[0].tag == "font"
    return not has_h1 and bool(is_marked) and block.length >= MIN_ECHO_LENGTH


def _readings(block: Block, box: Box, layout: Layout) -> list[tuple[str, str]]:
    """A heading may run over several lines, or hold a kicker or a badge beside the headline."""
    text = block.text.rstrip(_ANCHOR_MARKS) if len(block.pieces) > 1 else block.text
    if box.tag not in _HEADINGS:
        return [(text, "all of it")]
    lines = [line for line in layout.blocks[box.first : box.last][:MAX_HEADING_LINES] if line.text]
    if len(lines) > 1:
        readings = [(text, "one line")]
        if block is lines[0]:
            readings.append((_join([line.text for line in lines]), "all lines"))
        return readings
    readings = [(text, "all of it")]
    if len(block.pieces) > 1:
        # A kicker that a style sheet sets on its own line has no space after it.
        if (spaced := _spaced(block)) != block.text:
            readings = [(spaced, "all of it")]
        longest = max(block.pieces, key=len).strip()
        if longest != text:
            is_edge = text.startswith(longest) or text.endswith(longest)
            readings.append((longest, "edge piece" if is_edge else "inner piece"))
    return readings


def _spaced(block: Block) -> str:
    text = ""
    for piece in block.pieces:
        is_glued = text[-3:].isalpha() and text[-3:].islower() and piece[:3].istitle()
        text += f" {piece}" if is_glued and piece[0].isupper() and " " in piece else piece
    return text


def _join(lines: list[str]) -> str:
    text = lines[0]
    for line in lines[1:]:
        text += line if is_unspaced(text[-1]) and is_unspaced(line[0]) else f" {line}"
    return text


def _place(block: Block, box: Box, layout: Layout) -> list[str]:
    near, far, _ = layout.around(block.owners[0])
    features = [
        *cue_features("own", box_cues(box) | box_cues(block.owners[0])),
        *cue_features("far", (near | far) & _OUTER_CUES),
        *context_features(block.context),
    ]
    if layout.has_body:
        features.append(f"from start {magnitude(block.index - layout.start)}")
        features.append("kept" if layout.kept[block.index] else "not kept")
    if block.context & context.LINK and _links_home(block.owners[0]):
        features.append("links home")
    return features


_OUTER_CUES = cues.LOGO | cues.MASTHEAD | cues.RELATED | cues.SIDEBAR | cues.FOOTER | cues.POST
_HOME = re.compile(r"(?:(?:https?:)?//[^/]+)?/?(?:index\.\w+)?")


def _links_home(box: Box) -> bool:
    link = box.element.closest("a[href]")
    return link is not None and bool(_HOME.fullmatch(link.attr("href") or ""))


def _shape(text: str, key: str, stated: list[_Stated], site: Site) -> list[str]:
    features = [f"length {magnitude(fair_length(text) // 4)}"]
    if site.is_named(key):
        features.append("is site")
    elif site.is_mentioned(key):
        features.append("mentions site")
    if text[-1] in ".。:：…":
        features.append("ends in stop")
    if "|" in text or "_" in text:
        features.append("has bar")
    likeness = 0.0
    for other in {title.key: None for title in stated}:
        if key in other:
            likeness = 1.0
            if key != other:
                where = "starts" if other.startswith(key) else "within"
                features.append(f"{where} stated {4 * len(key) // len(other)}")
        elif other in key:
            features.append(f"holds stated {4 * len(other) // len(key)}")
    if not likeness and stated:
        pairs = [key[at : at + 3] for at in range(0, max(len(key) - 2, 1), 2)]
        joined = " ".join(title.key for title in stated)
        likeness = 0.99 * sum([pair in joined for pair in pairs]) / len(pairs)
    features.append(f"likeness {int(likeness * 5)}")
    return features
