"""CSS paths that match one element of a page each, and are likely to fit the site's other pages."""

from __future__ import annotations

import re
from collections import Counter

from turbohtml import Element

from zhengwen.page.model import MEDIA, Block, Box, Page

MAX_PATH = 1000  # or paths would grow with the square of a page's depth
# A name that needs no escape, in CSS or in a shell's quotes, and holds no page's own number.
_USABLE = re.compile(r"(?!.*\d{3})[^\W\d][\w-]{0,47}")
_CLASS = re.compile(r"\S+", re.ASCII)
_PLAIN_TAG = re.compile(r"[a-z][a-z\d-]{0,47}")
_LANDMARKS = ("html", "body", "main", "article", "h1", "header", "footer", "nav", "aside")


class Paths:
    def __init__(self, page: Page) -> None:
        # In lower case, since a page with no doctype ignores the case of names.
        self._counts = Counter(
            name.lower() for element in page.document.iter_elements() for name in _names(element)
        )
        self._steps: dict[Element, str] = {}
        self._paths: dict[Element, str] = {}

    def of(self, box: Box) -> str:
        """Empty for an element that lies hundreds of nameless levels deep."""
        below = []
        element = box.element
        while not (element in self._paths or self._is_named(element)):
            below.append(element)
            parent = element.parent
            assert isinstance(parent, Element)
            element = parent
        path = self._paths[element]
        for element in reversed(below):
            path = path and f"{path} > {self._step(element)}"
            path = self._paths[element] = path if len(path) <= MAX_PATH else ""
        return path

    def _is_named(self, element: Element) -> bool:
        """Whether it needs no ancestor to tell it from the rest, and then notes its path."""
        for name in _names(element):
            is_telling = name != element.tag or name in _LANDMARKS
            if is_telling and self._counts[name.lower()] == 1:
                self._paths[element] = name
                return True
        if not isinstance(element.parent, Element):
            self._paths[element] = ":root"
        return element in self._paths

    def _step(self, element: Element) -> str:
        """What tells it from its siblings, which are all worked out together."""
        if element not in self._steps:
            siblings = {e: _names(e) for e in element.parent or () if isinstance(e, Element)}
            counts = Counter(name.lower() for names in siblings.values() for name in names)
            ordinals: Counter[str] = Counter()
            for place, (sibling, names) in enumerate(siblings.items(), 1):
                tag = sibling.tag
                ordinals[tag] += 1
                by_place = (
                    f"{tag}:nth-of-type({ordinals[tag]})" if names else f":nth-child({place})"
                )
                self._steps[sibling] = next((n for n in names if counts[n.lower()] == 1), by_place)
        return self._steps[element]


def _names(element: Element) -> list[str]:
    """The simple selectors that match it, the most lasting first."""
    tag = element.tag
    if not _PLAIN_TAG.fullmatch(tag):
        return []
    name, classes = element.attr("id") or "", _CLASS.findall(element.attr("class") or "")
    by_id = [f"{tag}#{name}"] if _USABLE.fullmatch(name) else []
    return [*by_id, *(f"{tag}.{c}" for c in dict.fromkeys(classes) if _USABLE.fullmatch(c)), tag]


def outline(page: Page) -> dict[int, tuple[str, int | None, int]]:
    """By index, the boxes with blocks or menus in them: the path, the parent's index and `end`."""
    paths = Paths(page)
    around: set[Box] = set()
    box: Box | None
    for box in (*map(box_of, page.blocks), *page.menus):
        while box is not None and box not in around:
            around.add(box)
            box = box.parent
    return {b.index: (paths.of(b), b.parent.index if b.parent else None, b.end) for b in around}


def box_of(block: Block) -> Box:
    """The element that a path to the block leads to."""
    return block.owners[0] if block.kind == MEDIA else block.box
