"""Stands in for a body that only the page's structured data, scripts or templates hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape, unescape

from zhengwen.content.cleaning import clean_region
from zhengwen.content.roles import Role
from zhengwen.content.scripted.react import streamed_markup
from zhengwen.content.scripted.strings import body_in_strings
from zhengwen.content.scripted.templates import bodies_in_templates
from zhengwen.content.selection import Draft, Selection
from zhengwen.metadata.model import Metadata
from zhengwen.methods import vote
from zhengwen.methods.scoring import region_scoring
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.context import HIDDEN
from zhengwen.page.model import Block
from zhengwen.page.parsing import parse_page
from zhengwen.page.text import fair_length

MAX_TEASER_LENGTH = 350
MAX_LINKS_LENGTH = 700  # more make a list, which is its own body
MAX_NOTICE_LENGTH = 60  # such as "Loading"
OPENING_LENGTH = 20
MIN_STREAMED_LENGTH = 300
# The structured body must be this many times as long as the visible one.
MIN_GAIN = 3

_TAG = re.compile(r"</(?:p|div|h\d|li|a|b|i|strong|em|span)>|<(?:p|br ?/?)>", re.IGNORECASE)


def structured_selection(selection: Selection, metadata: Metadata) -> Selection | None:
    """The body from the page's data, if the visible one is missing or a mere teaser."""
    shown = selection.kept_blocks()
    visible, with_links = _length(shown), sum([block.length for block in shown])
    if visible > MAX_TEASER_LENGTH or with_links > MAX_LINKS_LENGTH:
        return None
    opening = max((block.text for block in shown), key=len, default="")[:OPENING_LENGTH]
    least = max(MIN_GAIN * visible, with_links)
    for source, is_page in _sources(selection, metadata):
        if fair_length(source) <= least:
            continue
        body = _selected(source, is_page, selection.page.base_url, metadata.title)
        kept = body.kept_blocks()
        if _length(kept) <= max(least, MIN_STREAMED_LENGTH * is_page):
            continue
        # Nothing declares a script's text to be the body, so it must go on from what shows.
        is_sure = source is metadata.structured_body or visible <= MAX_NOTICE_LENGTH
        if is_sure or any(opening in block.text for block in kept):
            return body
    return None


def _sources(selection: Selection, metadata: Metadata) -> Iterator[tuple[str, bool]]:
    """Each would-be body, the surest first, and whether it is a whole page."""
    if metadata.structured_body:
        yield metadata.structured_body, False
    for markup in bodies_in_templates(selection.page, selection.headline):
        yield markup, False
    scripts = [script.text for script in selection.page.head.scripts]
    if metadata.title and (stored := body_in_strings(scripts, metadata.title)):
        yield stored, False
    yield streamed_markup(scripts), True


def _selected(source: str, is_page: bool, url: str | None, title: str | None) -> Selection:
    page = parse_page(_as_markup(source), url)
    draft = Draft(page, vote.score(page) if is_page else region_scoring(page, page.boxes[:1]))
    if is_page:
        clean_region(draft)
    for block in draft.kept_blocks():
        if block.text == title or (is_page and block.box.tag == "h1"):
            draft.drop(block.index, Role.HEADLINE, "the headline")
        elif block.context & HIDDEN:
            draft.drop(block.index, Role.FURNITURE, "hidden")
        elif is_marked_caption(block):
            draft.drop(block.index, Role.CAPTION, "a caption")
    return draft.freeze()


def _length(blocks: list[Block]) -> int:
    return sum([block.length - block.link_length for block in blocks])


def _as_markup(source: str) -> str:
    if _TAG.search(source):
        return source
    text = unescape(source)
    if _TAG.search(text):
        return text
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
