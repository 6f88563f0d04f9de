"""Writes a block's text with its links, emphasis, formulas and inline pictures."""

from __future__ import annotations

import re

from zhengwen.content.media.model import Media
from zhengwen.content.sections import stated_boldness
from zhengwen.page.context import HEADING
from zhengwen.page.math import PLAINLY_TEX
from zhengwen.page.model import Box, Page
from zhengwen.page.urls import WEB_SCHEMES, absolute_url, is_image_file
from zhengwen.render.tree import HEADING_TAGS, MATH, Branch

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
_ITALIC = re.compile(r"font-style ?: ?italic", re.IGNORECASE)
_TYPESETTERS = ("MathJax", "mathjax", "katex")
_TEX = re.compile(
    r"\$\$([^$]{1,2000}+)\$\$|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]"
    r"|\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)|\$(?=\S)(?=[^$]{0,200}?[\\^_=])([^$]{1,200}+)(?<=\S)\$(?!\d)"
)

Piece = tuple[str | Branch, Box]  # a text (empty for media) or a finished branch, and its owner
Mark = tuple[str, str]  # a tag, and the address if it is a link


class InlineWriter:
    def __init__(self, page: Page, chosen: dict[Box, Media], links: bool) -> None:
        self.page = page
        self.chosen = chosen
        self.links = links
        self.marks: dict[Box, tuple[Mark, ...]] = {}
        self.has_typesetter: bool | None = None

    def write(self, pieces: list[Piece], line: Branch) -> None:
        """Append the pieces to `line`. Spaces go outside the marks that they border."""
        opened: tuple[Mark, ...] = ()
        branches = [line]  # the line, and one for each of the opened marks
        for piece, owner in pieces:
            media = None if piece else self.chosen[owner]
            if isinstance(piece, Branch) or piece == " ":
                marks: tuple[Mark, ...] = ()
            else:
                marks = self.marks_of(owner) if media is None else self.media_marks(media)
            if marks and line.tag in HEADING_TAGS:
                marks = tuple([mark for mark in marks if mark[0] != "strong"])
            shared = 0
            while shared < min(len(opened), len(marks)) and opened[shared] == marks[shared]:
                shared += 1
            del branches[shared + 1 :]
            branch, opened = branches[-1], marks
            if isinstance(piece, Branch):
                branch.children.append(piece)
                continue
            if piece.startswith(" ") and (
                shared < len(marks) or owner.is_math or not line.children
            ):
                if line.children:
                    branch.children.append(" ")
                piece = piece.lstrip(" ")
            for tag, url in marks[shared:]:
                branch = branch.add(tag)
                if url:
                    branch.attributes["href"] = url
                branches.append(branch)
            if media is not None:
                _add_media(branch, media)
            elif owner.is_math and branch.tag != "code":
                _add_formula(branch, piece)
            else:
                self.add_text(branch, piece)

    def add_text(self, branch: Branch, text: str) -> None:
        position = 0
        may_be_tex = ("$" in text or "\\" in text) and branch.tag != "code"
        if may_be_tex and (PLAINLY_TEX.search(text) or self.typesets_tex()):
            for formula in _TEX.finditer(text):
                branch.children.append(text[position : formula.start()])
                fence = "$$" if formula[1] or formula[2] else "$"
                _add_formula(branch, fence + formula[formula.lastindex or 0].strip() + fence)
                position = formula.end()
        branch.children.append(text[position:])

    def typesets_tex(self) -> bool:
        """Whether a script would turn the TeX in the page's text into formulas."""
        if self.has_typesetter is None:
            self.has_typesetter = any(map(self.page.markup.__contains__, _TYPESETTERS))
        return self.has_typesetter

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
        if box.tag in _MARKS:
            marks = _with(marks, _MARKS[box.tag], "")
        elif box.tag == "a":
            if self.links and (url := self.address_of(box)):
                marks = _with(marks, "a", url)
        elif box.last - box.first > 1:
            return marks
        style = box.element.attr("style")
        if not style or "font-" not in style.lower():
            return marks
        is_bold = stated_boldness(style)
        if is_bold:
            marks = _with(marks, "strong", "")
        elif is_bold is not None:
            marks = tuple([mark for mark in marks if mark[0] != "strong"])
        return _with(marks, "em", "") if _ITALIC.search(style) else marks

    def address_of(self, link: Box) -> str | None:
        reference = link.element.attr("href") or ""
        if reference.startswith("#") and (
            reference == "#" or link.context & HEADING or link.last > link.first
        ):
            return None  # it is an anchor, and leads nowhere
        return absolute_url(reference, self.page.base_url, LINK_SCHEMES)


def _with(marks: tuple[Mark, ...], tag: str, url: str) -> tuple[Mark, ...]:
    for mark in marks:
        if mark[0] == tag:
            return marks
    if marks and marks[-1][0] == "code":
        return (*marks[:-1], (tag, url), marks[-1])
    return (*marks, (tag, url))


def _add_formula(branch: Branch, latex: str) -> None:
    branch.children.append(Branch("span", [latex], {"class": MATH}))


def _add_media(branch: Branch, media: Media) -> None:
    attributes = branch.add(media.tag).attributes
    attributes["src"] = media.url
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
