"""CSS paths that match one element of a page each, and are likely to fit the site's other pages."""

from __future__ import annotations

import re
from collections import Counter

from turbohtml import Document, Element

from zhengwen.page.model import MEDIA, Block, Box, Page

MAX_PATH = 1000  # or paths would grow with the square of a page's depth
# A name that needs no escape, in CSS or in a shell's quotes.
_PLAIN_NAME = re.compile(r"[^\W\d][\w-]{0,47}")
# A serial number, a hash, or what a blog names after one post's subjects.
_OWN_CLASS = re.compile(r"\d[\w-]*\d|^(?:category|tag)-|(?:post|id|node|comment)-?\d")
_ATTRIBUTES = ("itemprop", "data-testid", "data-component", "slot", "role", "rel")
_CLASS = re.compile(r"\S+", re.ASCII)
_PLAIN_TAG = re.compile(r"[a-z][a-z\d-]{0,47}")
_LANDMARKS = ("html", "body", "main", "article", "h1", "header", "footer", "nav", "aside")
_HEADINGS = "h1, h2, h3, h4, h5, h6"


class Paths:
    def __init__(self, document: Document) -> None:
        # In lower case, since a page with no doctype ignores the case of names.
        self._counts = Counter(
            name.lower() for element in document.iter_elements() for name in _names(element)
        )
        self._steps: dict[Element, str] = {}
        self._paths: dict[Element, str] = {}

    def of(self, element: Element) -> str:
        """Empty for an element that lies hundreds of nameless levels deep."""
        below = []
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
            if is_named(name) and self._counts[name.lower()] == 1:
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
            for number, (sibling, names) in enumerate(siblings.items(), 1):
                tag = sibling.tag
                ordinals[tag] += 1
                # With its class, the step names all like it once the place is taken off.
                kind = next((name for name in names if "#" not in name), "*")
                place = f"nth-of-type({ordinals[tag]})" if names else f"nth-child({number})"
                by_place = f"{kind}:{place}"
                self._steps[sibling] = next((n for n in names if counts[n.lower()] == 1), by_place)
        return self._steps[element]


def is_named(path: str) -> bool:
    """Whether its last step says more of the element than a common tag does."""
    step = path.rpartition(" ")[2]
    return step in _LANDMARKS or any(sign in step for sign in "#.[-")


def _names(element: Element) -> list[str]:
    """The simple selectors that match it and may match on other pages, the most lasting first."""
    tag = element.tag
    if not _PLAIN_TAG.fullmatch(tag):
        return []
    name, classes = element.attr("id") or "", _CLASS.findall(element.attr("class") or "")
    names = [("#{}", name)] if name and not _is_own_id(name, element) else []
    names += [(".{}", each) for each in dict.fromkeys(classes) if not _OWN_CLASS.search(each)]
    names += [(f"[{key}={{}}]", value) for key in _ATTRIBUTES if (value := element.attr(key))]
    return [*(tag + form.format(v) for form, v in names if _PLAIN_NAME.fullmatch(v)), tag]


def _is_own_id(name: str, element: Element) -> bool:
    """Whether it has a digit, or is made from the words of the heading that it marks."""
    first = next((child for child in element if isinstance(child, Element)), element)
    headings = (each.text for each in (element, first) if each.matches(_HEADINGS))
    letters = [re.sub(r"[\W_]", "", text).lower() for text in (name, *headings)]
    return any(map(str.isdigit, name)) or letters[0] in letters[1:]


def outline(page: Page) -> dict[int, tuple[str, int | None, int]]:
    """By index, the boxes with blocks or menus in them: the path, the parent's index and `end`."""
    paths = Paths(page.document)
    around: set[Box] = set()
    box: Box | None
    for box in (*map(box_of, page.blocks), *page.menus):
        while box is not None and box not in around:
            around.add(box)
            box = box.parent
    return {
        b.index: (paths.of(b.element), b.parent.index if b.parent else None, b.end) for b in around
    }


def box_of(block: Block) -> Box:
    """The element that a path to the block leads to."""
    return block.owners[0] if block.kind == MEDIA else block.box
