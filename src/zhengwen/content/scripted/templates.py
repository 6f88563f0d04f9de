"""Finds a body that waits, as markup, in an element that a browser does not show."""

from __future__ import annotations

import re
from collections.abc import Iterator

from turbohtml import Element

from zhengwen.content.scripted.strings import holds_paragraphs
from zhengwen.page.context import ASIDE, DIALOG, FOOTER, NAV
from zhengwen.page.model import Page
from zhengwen.vocabulary import parts
from zhengwen.vocabulary.names import cues_of

MOST_TEMPLATES = 5
HEADLINE_REACH = 12  # blocks

_OPENS_MARKUP = re.compile(r"\s*+(?:<|&lt;)")
_HAS_SLOTS = re.compile(r"\{\{|<%|\$\{")
_OTHER_PARTS = parts.SIGN_UP | parts.COMMENT | parts.RELATED | parts.ADVERT | parts.FOOT


def bodies_in_templates(page: Page, headline: int | None) -> Iterator[str]:
    """The markup of each template that stands where the body would, the longest first."""
    found = [
        (markup, element)
        for element in page.document.iter_elements(("script", "template", "textarea"))
        if (element.tag != "script" or element.attr("type")) and (markup := _markup_in(element))
    ]
    found.sort(key=lambda pair: -len(pair[0]))
    for markup, element in found[:MOST_TEMPLATES]:
        holder = element.parent
        box = next((box for box in page.boxes if box.element == holder), page.boxes[0])
        cues = cues_of(f"{element.attr('id') or ''} {element.attr('class') or ''}")
        cues |= box.cues if box.index else 0
        if cues & _OTHER_PARTS or box.context & (ASIDE | DIALOG | FOOTER | NAV):
            continue
        is_near = headline is not None and -HEADLINE_REACH < box.first - headline < HEADLINE_REACH
        if (is_near and box.index) or cues & (parts.CONTENT | parts.POST):
            yield markup


def _markup_in(element: Element) -> str | None:
    markup = element.inner_html if element.tag == "template" else element.text
    if not _OPENS_MARKUP.match(markup) or _HAS_SLOTS.search(markup):
        return None
    return markup if holds_paragraphs(markup) or markup.count("<br") > 1 else None
