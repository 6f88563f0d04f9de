"""Writes a block's text with its links, emphasis, formulas and inline pictures."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from zhengwen.content.media.media import Media
from zhengwen.content.media.sources import is_image_file
from zhengwen.page.context import HEADING
from zhengwen.page.model import Box, Page
from zhengwen.page.urls import WEB_SCHEMES, absolute_url
from zhengwen.render.nodes import HEADING_TAGS, Node

LINK_SCHEMES = (*WEB_SCHEMES, "mailto", "tel", "ftp")
# An inline element around more blocks than this was left open by mistake.
MAX_MARKED_BLOCKS = 4
# A player needs its scripts. It may not navigate the page, open windows or submit forms.
FRAME_SANDBOX = "allow-scripts allow-same-origin allow-presentation"

_MARKS = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "em"),
    **dict.fromkeys(("s", "strike", "del"), "del"),
    **dict.fromkeys(("code", "tt", "samp", "kbd"), "code"),
    **{tag: tag for tag in ("sub", "sup", "mark", "u", "q")},
}
_WEIGHT = re.compile(r"font-weight ?: ?(?:(bold|[6-9]00)|normal|[1-4]00)", re.IGNORECASE)
_ITALIC = re.compile(r"font-style ?: ?italic", re.IGNORECASE)
_TYPESETTERS = ("MathJax", "mathjax", "katex")
_TEX = re.compile(
    r"\$\$([^$]{1,2000}+)\$\$|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]"
    r"|\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)|\$(?=\S)(?=[^$]{0,200}?[\\^_=])([^$]{1,200}+)(?<=\S)\$(?!\d)"
)

Piece = tuple[str, Box]  # a text, empty for media, and its owner
Mark = tuple[str, str]  # a tag, and the address if it is a link


class InlineWriter:
    def __init__(self, page: Page, chosen: dict[Box, Media], links: bool) -> None:
        self.page = page
        self.chosen = chosen
        self.links = links
        self.marks: dict[Box, tuple[Mark, ...]] = {}

    @cached_property
    def typesets_tex(self) -> bool:
        """Whether a script would turn the TeX in the page's text into formulas."""
        return any(name in self.page.markup for name in _TYPESETTERS)

    def write(self, pieces: Iterable[Piece], line: Node) -> None:
        """Append the pieces to `line`. Spaces go outside the marks that they border."""
        opened: list[tuple[Mark, Node]] = []
        for piece, owner in pieces:
            media = self.chosen.get(owner)
            marks = self.media_marks(media) if media else self.marks_of(owner)
            if line.tag in HEADING_TAGS:
                marks = tuple(mark for mark in marks if mark[0] != "strong")
            shared = 0
            while shared < min(len(opened), len(marks)) and opened[shared][0] == marks[shared]:
                shared += 1
            del opened[shared:]
            node = opened[-1][1] if opened else line
            if piece.startswith(" ") and line.children:
                node.children.append(" ")
            for mark in marks[shared:]:
                node = node.add("a", href=mark[1]) if mark[1] else node.add(mark[0])
                opened.append((mark, node))
            if media is not None:
                _add_media(node, media)
            elif owner.is_math and node.tag != "code":
                _add_formula(node, piece.lstrip(" "))
            else:
                self.add_text(node, piece.lstrip(" "))

    def add_text(self, node: Node, text: str) -> None:
        position = 0
        if ("$" in text or "\\" in text) and node.tag != "code" and self.typesets_tex:
            for formula in _TEX.finditer(text):
                node.children.append(text[position : formula.start()])
                fence = "$$" if formula[1] or formula[2] else "$"
                _add_formula(node, fence + formula[formula.lastindex or 0].strip() + fence)
                position = formula.end()
        node.children.append(text[position:])

    def media_marks(self, media: Media) -> tuple[Mark, ...]:
        # A link to the picture's own file is how a lightbox opens it.
        if media.link in ("", self.page.url) or is_image_file(media.link):
            return ()
        return (("a", media.link),) if self.links and media.tag == "img" else ()

    def marks_of(self, box: Box) -> tuple[Mark, ...]:
        """The marks around the box, outermost first, each at most once, and code innermost."""
        unknown = []
        outer: Box | None = box
        while outer is not None and outer not in self.marks:
            unknown.append(outer)
            outer = outer.parent
        marks = self.marks[outer] if outer is not None else ()
        for inner in reversed(unknown):
            if inner.last - inner.first <= MAX_MARKED_BLOCKS or inner.tag not in ("a", "code"):
                marks = self.within(inner, marks)
            self.marks[inner] = marks
        return marks

    def within(self, box: Box, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        if box.tag not in _MARKS and box.tag != "a" and "style" not in box.element.attrs:
            return marks
        added = [(_MARKS[box.tag], "")] if box.tag in _MARKS else []
        if box.tag == "a" and self.links:
            reference = box.element.attr("href") or ""
            is_own_anchor = reference.startswith("#") and (
                reference == "#" or box.context & HEADING or box.last > box.first
            )
            url = absolute_url(reference, self.page.base_url, LINK_SCHEMES)
            if url and not is_own_anchor:
                added.append(("a", url))
        if box.last - box.first <= 1 or added:
            style = box.element.attr("style") or ""
            if weight := _WEIGHT.search(style):
                marks = tuple(mark for mark in marks if weight[1] or mark[0] != "strong")
                added = [mark for mark in added if mark[0] != "strong"]
                added += [("strong", "")] if weight[1] else []
            if _ITALIC.search(style):
                added.append(("em", ""))
        for mark in added:
            if all(mark[0] != tag for tag, _ in marks):
                marks = tuple(sorted((*marks, mark), key=lambda m: m[0] == "code"))
        return marks


def _add_formula(node: Node, latex: str) -> None:
    node.add("span", **{"class": "math"}).children.append(latex)


def _add_media(node: Node, media: Media) -> None:
    attributes = node.add(media.tag, src=media.url).attributes
    if media.tag == "img":
        attributes["alt"] = media.alt
    elif media.tag == "iframe":
        attributes |= {"sandbox": FRAME_SANDBOX, "allowfullscreen": ""}
    else:
        attributes["controls"] = ""
    if media.poster and media.tag == "video":
        attributes["poster"] = media.poster
    if media.alt and media.tag != "img":
        attributes["title"] = media.alt
