"""Stands in for a body that only the page's structured data or its scripts hold."""

from __future__ import annotations

import re
from html import escape, unescape

from zhengwen.content.roles import Role
from zhengwen.content.scripted import scripted_body
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.methods.scoring import Scoring
from zhengwen.page.context import HIDDEN
from zhengwen.page.parsing import parse_page
from zhengwen.page.text import fair_length

MAX_TEASER_LENGTH = 350
MAX_NOTICE_LENGTH = 40  # such as "Loading"
OPENING_LENGTH = 20
# The structured body must be this many times as long as the visible one.
MIN_GAIN = 3

_TAG = re.compile(r"</(?:p|div|h\d|li|a|b|i|strong|em|span)>|<(?:p|br ?/?)>", re.IGNORECASE)


def structured_selection(selection: Selection, metadata: Metadata) -> Selection | None:
    """The structured body, all kept, if the visible one is missing or a mere teaser."""
    shown = selection.kept_blocks()
    visible = sum(block.length - block.link_length for block in shown)
    if visible > MAX_TEASER_LENGTH:
        return None
    if metadata.structured_body:
        return _whole(metadata.structured_body, selection, metadata, visible)
    source = metadata.title and scripted_body(selection.page, metadata.title)
    if not source or not (whole := _whole(source, selection, metadata, visible)):
        return None
    # Nothing declares a script's text to be the body, so it must go on from the one that shows.
    opening = max((block.text for block in shown), key=len, default="")[:OPENING_LENGTH]
    goes_on = any(opening in block.text for block in whole.page.blocks)
    return whole if visible <= MAX_NOTICE_LENGTH or goes_on else None


def _whole(source: str, selection: Selection, metadata: Metadata, visible: int) -> Selection | None:
    if fair_length(source) < MIN_GAIN * visible:
        return None
    page = parse_page(_as_markup(source), selection.page.base_url)
    kept = [
        bool(block.text) and not block.context & HIDDEN and block.text != metadata.title
        for block in page.blocks
    ]
    rulings = dict.fromkeys(range(len(kept)), (Role.BODY, "in the structured data"))
    whole = Selection(page, Scoring([float(k) for k in kept]), tuple(kept), None, rulings)
    length = sum(block.length for block in whole.kept_blocks())
    return whole if length > MIN_GAIN * visible else None


def _as_markup(source: str) -> str:
    if _TAG.search(source):
        return source
    text = unescape(source)
    if _TAG.search(text):
        return text
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
