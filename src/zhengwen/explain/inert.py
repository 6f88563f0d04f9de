"""The article's HTML with nothing left in it that could load or lead anywhere."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

import turbohtml
from turbohtml import Element, Node, Text

from zhengwen.explain.wording import Say
from zhengwen.page.markup import MEDIA_TAGS
from zhengwen.page.text import printable

MAX_ADDRESS = 120
_TAG_NAMES = """b blockquote caption code dd del dl dt em figcaption figure h1 h2 h3 h4 h5 h6 i ins
    kbd li mark ol p pre s strong sub sup table tbody td tfoot th thead tr u ul"""
_SHOWN_TAGS = frozenset(_TAG_NAMES.split())
_NUMBER_ATTRIBUTES = ("colspan", "rowspan", "start")


def as_text(value: object, limit: int | None = None) -> str:
    """Anything from the page as HTML text, cut to `limit` characters."""
    text = printable(str(value))
    return escape(text if limit is None or len(text) <= limit else f"{text[:limit]}…")


def inert(fragment: str, say: Say = str) -> str:
    """Write the fragment anew: known tags, no address in any attribute, media as labels."""
    body = turbohtml.parse(f"<body>{fragment}").find("body")
    parts = []
    stack: list[tuple[Iterator[Node], str]] = [(iter(body or ()), "")]
    while stack:
        node = next(stack[-1][0], None)
        if node is None:
            parts.append(stack.pop()[1])
        elif isinstance(node, Text):
            parts.append(as_text(node.data))
        elif isinstance(node, Element) and node.tag in MEDIA_TAGS:
            parts.append(media_label(node, say))
        elif isinstance(node, Element):
            start, end = _tags(node)
            parts.append(start)
            stack.append((iter(node), end))
    return "".join(parts)


def media_label(element: Element, say: Say) -> str:
    kind = say("image") if element.tag.endswith("img") else say("embed")
    address = element.attr("data-src") or element.attr("src") or ""
    alt = as_text(element.attr("alt") or "", MAX_ADDRESS)
    return (
        f'<span class="media"><b>{kind}</b> {alt} '
        f"<small>{as_text(address, MAX_ADDRESS)}</small></span>"
    )


def _tags(element: Element) -> tuple[str, str]:
    tag = element.tag
    if tag in ("br", "hr"):
        return f"<{tag}>", ""
    if tag == "a":
        address = as_text(element.attr("href") or "", MAX_ADDRESS)
        return f'<span class="link" title="{address}">', "</span>"
    if tag not in _SHOWN_TAGS:
        return "", ""
    values = ((name, element.attr(name) or "") for name in _NUMBER_ATTRIBUTES)
    numbers = "".join(f' {name}="{value}"' for name, value in values if value.isdecimal())
    return f"<{tag}{numbers}>", f"</{tag}>"
