"""What a selector for removal takes away: elements, or lines of text by their wording."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turbohtml import Document, Element, Node, Text

from zhengwen.page.markup import BLOCK_TAGS
from zhengwen.page.text import printable

# CSS cannot match text, so a selector may end in ::line('wording') or ::line-starting('wording').
_LINE = re.compile(r"""(?P<starting>-starting)?\((['"])(?P<wording>\s*+\S.*)\2\)""")


def split(selector: str) -> tuple[str, re.Match[str] | None]:
    """The selector's CSS, and the line that it names, if any."""
    css, _, rest = selector.partition("::line")
    line = _LINE.fullmatch(rest.rstrip())
    return (css or "body", line) if line else (selector, None)


def remove(document: Document, selector: str) -> None:
    for nodes in selected(document, selector):
        for node in nodes:
            node.extract()


def selected(document: Document, selector: str) -> Sequence[Sequence[Node]]:
    """The nodes of each match: an element, or the pieces of text that make up a line."""
    css, line = split(selector)
    elements = document.select(css)
    if line is None:
        return [[element] for element in elements]
    fits = str.startswith if line["starting"] else str.__eq__
    wording = _unspaced(line["wording"])
    lines = _lines(elements)
    return [n for n in lines if fits(_unspaced("".join(text.data for text in n)), wording)]


def _lines(elements: list[Element]) -> list[list[Text]]:
    lines: list[list[Text]] = []
    chosen, seen = set(elements), set()
    stack: list[Node | None] = [*reversed(elements)]  # None is the edge of a line
    while stack:
        if (node := stack.pop()) is None:
            lines.append([])
        elif isinstance(node, Text):
            lines[-1].append(node)
        elif isinstance(node, Element) and node not in seen and node.tag not in ("script", "style"):
            seen.add(node)
            edge = [None] if node in chosen or node.tag in BLOCK_TAGS or node.tag == "br" else []
            stack += [*edge, *reversed(node.children), *edge]
    return [line for line in lines if line]


def _unspaced(text: str) -> str:
    return printable("".join(text.split()))
