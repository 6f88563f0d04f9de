"""Writes a block's text with its links, emphasis, formulas and inline pictures."""

from __future__ import annotations

import re

from turbohtml import Text

from zhengwen.content.media.model import Media
from zhengwen.content.sections import stated_boldness
from zhengwen.page.context import HEADING
from zhengwen.page.markup import unmasked
from zhengwen.page.math import LIKELY_TEX, without_comments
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
_STRUCK = re.compile(r"[: ](?:line-through|strike|strikethrough)[ ;!]")
_TYPESETTERS = ("MathJax", "mathjax", "katex")
_TEX = re.compile(
    r"\$\$([^$]{1,2000}+)\$\$|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]"
    r"|(\\begin\{(?P<name>\w{1,12}\*?)\}[^$]{1,2000}?\\end\{(?P=name)\})"
    r"|\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)"
    r"|\$(?=\S)(?=[^$]{0,200}?[\\^_=])([^$]{1,200}+)(?<=\S)\$(?!\d)"
)
_LAST_DISPLAYED = 3  # of its groups
MAX_FORMULA_PARTS = 100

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
            elif media is not None and line.children and _follows_space(owner):
                branch.children.append(" ")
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
        if ("$" in text or "\\" in text) and branch.tag != "code":
            for formula in _TEX.finditer(text):
                group = formula.lastindex or 0
                if LIKELY_TEX.search(formula[group]) or self.typesets_tex():
                    branch.children.append(text[position : formula.start()])
                    fence = "$$" if group <= _LAST_DISPLAYED else "$"
                    _add_formula(branch, fence + formula[group].strip() + fence)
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
        names = f"{style} {box.classes} " if style or box.classes else ""
        if ("through" in names or "strike" in names) and _STRUCK.search(names):
            marks = _with(marks, "del", "")
        if not style or "font-" not in style.lower():
            return marks
        is_bold = stated_boldness(style)
        if is_bold:
            marks = _with(marks, "strong", "")
        elif is_bold is not None:
            marks = tuple([mark for mark in marks if mark[0] != "strong"])
        return _with(marks, "em", "") if _ITALIC.search(style) else marks

    def address_of(self, link: Box) -> str | None:
        reference = link.element.attr("href") or link.element.attr("data-url") or ""
        if "/email-protection#" in reference:
            reference = "mailto:" + unmasked(reference.rpartition("#")[2])
        if reference.startswith("#") and (
            reference == "#" or link.context & HEADING or link.last > link.first
        ):
            return None  # it is an anchor, and leads nowhere
        return absolute_url(reference, self.page.base_url, LINK_SCHEMES)


def join_formula(line: Branch) -> None:
    """Mend a `$$` formula that ends the line, if a Markdown converter has put <br> into it."""
    latex = ""
    for count, child in enumerate(line.children[:-MAX_FORMULA_PARTS:-1], 1):
        if not isinstance(child, str) and child.tag != "br":
            return
        latex = (child if isinstance(child, str) else "\n") + latex
        if latex.count("$$") > 1:
            before, _, source = latex.removesuffix("$$").rpartition("$$")
            if latex.endswith("$$") and LIKELY_TEX.search(source):
                line.children[-count:] = [before.replace("\n", " ")]
                _add_formula(line, f"$${' '.join(without_comments(source).split())}$$")
            return


def _with(marks: tuple[Mark, ...], tag: str, url: str) -> tuple[Mark, ...]:
    for mark in marks:
        if mark[0] == tag:
            return marks
    if marks and marks[-1][0] == "code":
        return (*marks[:-1], (tag, url), marks[-1])
    return (*marks, (tag, url))


def _follows_space(box: Box) -> bool:
    before = box.element.previous_sibling
    return isinstance(before, Text) and before.data[-1:].isspace()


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
