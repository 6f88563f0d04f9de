"""What an element's attributes say: its names, its context, and hints for the walk."""

from __future__ import annotations

import re

from turbohtml import Element

from zhengwen.page.context import ARIA_HIDDEN, ARTICLE_BODY, BY_ROLE, CENTERED, LINK
from zhengwen.page.editors import TASK_SIGNS, take_kind, take_role
from zhengwen.page.markup import BACK_SIGNS, NAMING_ATTRIBUTES
from zhengwen.page.model import Box
from zhengwen.page.text import tidy
from zhengwen.vocabulary import markup
from zhengwen.vocabulary.markup import HIDING, MAYBE_HIDING, NAMES_KIND, PAGE_ANCHOR
from zhengwen.vocabulary.names import cues_of, hints_of

_BY_ATTRIBUTE = {
    **dict.fromkeys(markup.TEX_ATTRIBUTES, markup.MAYBE_MATH),
    **dict.fromkeys(markup.PICTURE_ATTRIBUTES, markup.MAYBE_PICTURE),
    **dict.fromkeys(markup.PLAYER_ATTRIBUTES + markup.VIDEO_ID_ATTRIBUTES, markup.MAYBE_PICTURE),
    **dict.fromkeys(markup.TEXT_ATTRIBUTES, markup.MAYBE_FILLED),
    "popover": markup.HOVER_CARD,
    "data-line": markup.CODE_LINE,
}
_READ_ATTRIBUTES = NAMING_ATTRIBUTES.union(
    _BY_ATTRIBUTE,
    markup.LANGUAGE_ATTRIBUTES,
    markup.TYPE_ATTRIBUTES,
    markup.TASK_ATTRIBUTES,
    ("style", "face", "hidden", "aria-hidden", "align"),
)
_attribute = Element.attr  # spares each call the look-up
# Substring tests, since one pattern for all of these costs a tenth of the walk.
_DECLARATIONS = (
    ("display:none", HIDING),
    ("visibility:hidden", HIDING),
    ("clip:rect(0", HIDING),
    ("clip:rect(1", HIDING),
    ("align:center", markup.CENTERING),
    ("display:block", markup.SHOWN_AS_BLOCK),
    ("display:flex", markup.SHOWN_AS_BLOCK),
    ("display:inline;", markup.SHOWN_INLINE),
    ("white-space:pre", markup.KEEPS_LINES),
    ("user-select:none", markup.UNSELECTABLE),
    ("font-size:0;", markup.NO_SIZE),
    ("font-size:0px", markup.NO_SIZE),
    ("mso-list:ignore", markup.MAYBE_BULLET),
    ("wingdings", markup.MAYBE_BULLET),
    ("family:symbol", markup.MAYBE_BULLET),
)
_FIXED_WIDTH = re.compile("monospace|courier|consolas|menlo|monaco")
_OFF_SCREEN = re.compile(r"(?:left|indent):-\d{4}")
_SHOWN_AGAIN = re.compile(r":|-(?:block|inline|flex|table)|visible|show")


class _ClassList:
    def __init__(self, attribute: str) -> None:
        self.classes = tidy(attribute)
        self.cues = cues_of(self.classes)
        self.hints = hints_of(self.classes)
        # `hidden md:block` and its like show on a wide screen.
        if self.hints & MAYBE_HIDING and not _SHOWN_AGAIN.search(self.classes):
            self.hints |= HIDING


class AttributeReader:
    def __init__(self) -> None:
        self.task = ""  # the sign that says whether the latest box is a task that is done
        # Pages repeat the same few classes and styles.
        self.known_classes: dict[str, _ClassList] = {}
        self.known_styles: dict[str, int] = {}

    def read(self, box: Box) -> int:
        """Fill in the box's names and context, and return what its attributes hint at."""
        element, attributes = box.element, box.element.attrs
        # Each value is costly to fetch, and most elements have no more than a class and a target.
        unread = len(attributes)
        hints, self.task = 0, ""
        if unread and (classes := _attribute(element, "class")) is not None:
            unread -= 1
            if (meaning := self.known_classes.get(classes)) is None:
                meaning = self.known_classes[classes] = _ClassList(classes)
            box.classes = meaning.classes
            box.cues |= meaning.cues
            hints = meaning.hints
            if hints & NAMES_KIND:
                hints |= max([take_kind(box, word) for word in classes.split()])
        if unread and box.tag == "a" and (target := _attribute(element, "href")) is not None:
            unread -= 1
            box.context |= LINK
            if target.startswith("#"):
                hints |= PAGE_ANCHOR
            elif "#" in target and len(element) == 1 and element.text.strip() in BACK_SIGNS:
                hints |= markup.SKIPPED
            elif "/status" in target or "/@" in target or "/profile/" in target:
                hints |= markup.MAYBE_POST
        if unread:
            for name in attributes.keys():  # noqa: SIM118 (a third faster)
                if name in _READ_ATTRIBUTES:
                    hints |= self.read_attribute(box, name, _attribute(element, name) or "")
        return hints

    def read_attribute(self, box: Box, name: str, value: str) -> int:
        bits = hints = 0
        if name in NAMING_ATTRIBUTES:
            box.names = f"{box.names} {value}" if box.names else value
            box.cues |= cues_of(value)
            if name == "role":
                bits |= BY_ROLE.get(value, 0)
                if value == "tooltip":
                    hints |= markup.HOVER_CARD
                hints |= take_role(box, value)
            elif value == "articleBody":
                bits |= ARTICLE_BODY
        elif name == "style" or name == "face":
            if value not in self.known_styles:
                self.known_styles[value] = _style_hints(value)
            hints |= self.known_styles[value]
        elif name == "hidden":
            # React streams the parts of a page into hidden boxes, and then moves them.
            if value != "until-found" and not (box.element.attr("id") or "").startswith("S:"):
                hints |= HIDING
        elif name == "aria-hidden":
            if value == "true":
                bits |= ARIA_HIDDEN
        elif name == "align" and value == "center":
            bits |= CENTERED
        elif name in _BY_ATTRIBUTE:
            hints |= _BY_ATTRIBUTE[name]
        elif name in markup.LANGUAGE_ATTRIBUTES:
            hints |= markup.SAYS_CODE if value.lower() in markup.LANGUAGES else 0
        elif name in markup.TYPE_ATTRIBUTES:
            hints |= markup.TYPES.get(value, 0)
            if box.is_block or "-" in box.tag:
                hints |= take_kind(box, value)
        elif name in markup.TASK_ATTRIBUTES:
            self.task = TASK_SIGNS.get(value) or self.task
        box.context |= bits
        return hints


def _style_hints(style: str) -> int:
    style = style.lower().replace(" ", "").replace("!", ";") + ";"
    hints = HIDING if ":-" in style and _OFF_SCREEN.search(style) else 0
    for declaration, hint in _DECLARATIONS:
        if declaration in style:
            hints |= hint
    if "font-family" in style and _FIXED_WIDTH.search(style):
        is_pasted = "white-space:pre;" in style  # from an editor
        hints |= markup.LISTING if is_pasted else markup.MAYBE_LISTING
    return hints
