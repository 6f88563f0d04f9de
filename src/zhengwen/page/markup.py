"""What tags, classes and inline styles mean to the walk."""

import re
import sys

from turbohtml import Element

from zhengwen.page.context import BY_TAG
from zhengwen.page.model import Box
from zhengwen.page.text import fair_length
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary.markup import (
    BLOCK,
    CENTERING,
    CODE_LINE,
    CODE_TOOL,
    HIDING,
    HOVER_CARD,
    HOVER_NAME,
    IS_MEDIA,
    KEEPS_LINES,
    LANGUAGE_ATTRIBUTES,
    LANGUAGES,
    LISTING,
    MATH,
    MAYBE_HIDING,
    MAYBE_LISTING,
    MAYBE_MATH,
    MAYBE_PICTURE,
    NO_SIZE,
    PICTURE_ATTRIBUTES,
    POST_NAME,
    SAYS_CODE,
    SHOWN_AS_BLOCK,
    SHOWN_INLINE,
    SKIPPED,
    TEX_ATTRIBUTES,
    TYPE_ATTRIBUTES,
    TYPES,
    UNSELECTABLE,
)
from zhengwen.vocabulary.names import hints_of

LONGEST_TRIGGER = 50  # the words that call up a hover card
SHORTEST_POST = 30


def words(listed: str) -> frozenset[str]:
    """A vocabulary, written with white space between its words."""
    return frozenset(listed.split())


BLOCK_TAGS = words(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing
    main menu nav ol p pre section summary table tbody td tfoot th thead tr ul xmp"""
)
SKIPPED_TAGS = words(
    """area base canvas datalist head input link map meta noembed noframes option param rp rt rtc
    script select source style svg template textarea title track"""
)
PLAYER_TAGS = words(
    "video audio iframe embed amp-video amp-iframe amp-youtube lite-youtube lite-vimeo"
)
MEDIA_TAGS = PLAYER_TAGS | words("img amp-img amp-anim")
_HEADING_TAGS = words("h1 h2 h3 h4 h5 h6")
LISTING_TAGS = words("pre xmp listing")
# White space directly inside these lays out the source, even within a listing.
FRAME_TAGS = words("table tbody tr ol ul")
NAMING_ATTRIBUTES = words("id role itemprop data-testid data-component")
_BY_ATTRIBUTE = {
    **dict.fromkeys(TEX_ATTRIBUTES, MAYBE_MATH),
    **dict.fromkeys(PICTURE_ATTRIBUTES, MAYBE_PICTURE),
    "popover": HOVER_CARD,
    "data-line": CODE_LINE,
}
HINTING_ATTRIBUTES = frozenset((*_BY_ATTRIBUTE, *LANGUAGE_ATTRIBUTES, *TYPE_ATTRIBUTES))
# The whole text of a heading's permalink, or of the link back from a footnote.
ANCHOR_SIGNS = words("# ¶ § 🔗 ↩ ↩\ufe0e ↩\ufe0f ↵ ↑ ^")

_TAG_HINTS = {
    **dict.fromkeys(("math", "mml:math", "m:math", "mjx-container", "d-math"), MATH),
    **dict.fromkeys(("math-renderer", "tex-math", "math-field"), MATH),
    "button": CODE_TOOL,
    "script": MATH,
    "object": MAYBE_MATH,
    "code": MAYBE_LISTING,
}

_KNOWN_TAGS = {*BY_TAG, *_TAG_HINTS, *SKIPPED_TAGS, *BLOCK_TAGS, *MEDIA_TAGS, "a", "br", "span"}
# For each tag: its one shared string, its context bits and its hints, in one look-up.
TAGS = {
    tag: (
        tag,
        BY_TAG.get(tag, 0),
        _TAG_HINTS.get(tag, 0)
        | SKIPPED * (tag in SKIPPED_TAGS)
        | BLOCK * (tag in BLOCK_TAGS)
        | IS_MEDIA * (tag in MEDIA_TAGS),
    )
    for tag in map(sys.intern, _KNOWN_TAGS)
}
# For a role: the tag that it stands for, and those of the parents in which it does.
_TABLE_ROLES = {
    "table": ("table", ""),
    "rowgroup": ("tbody", "table"),
    "row": ("tr", "table tbody"),
    **dict.fromkeys(("cell", "gridcell"), ("td", "tr")),
    **dict.fromkeys(("columnheader", "rowheader"), ("th", "tr")),
}

# Substring tests, since one pattern for all of these costs a tenth of the walk.
_DECLARATIONS = (
    ("display:none", HIDING),
    ("visibility:hidden", HIDING),
    ("clip:rect(0", HIDING),
    ("clip:rect(1", HIDING),
    ("align:center", CENTERING),
    ("display:block", SHOWN_AS_BLOCK),
    ("display:flex", SHOWN_AS_BLOCK),
    ("display:inline;", SHOWN_INLINE),
    ("white-space:pre", KEEPS_LINES),
    ("user-select:none", UNSELECTABLE),
    ("font-size:0;", NO_SIZE),
    ("font-size:0px", NO_SIZE),
)
_FIXED_WIDTH = re.compile("monospace|courier|consolas|menlo|monaco")
_OFF_SCREEN = re.compile(r"(?:left|indent):-\d{4}")
_POST_ADDRESS = re.compile(r"/status(?:es)?/\d|/@[\w.@-]+/(?:\d+$|post/)|/profile/[^/]+/post/")
_SHOWN_AGAIN = re.compile(r":|-(?:block|inline|flex|table)|visible|show")


def style_hints(style: str) -> int:
    style = style.lower().replace(" ", "").replace("!", ";") + ";"
    hints = HIDING if ":-" in style and _OFF_SCREEN.search(style) else 0
    for declaration, hint in _DECLARATIONS:
        if declaration in style:
            hints |= hint
    if "font-family" in style and _FIXED_WIDTH.search(style):
        hints |= LISTING if "white-space:pre;" in style else MAYBE_LISTING  # pasted from an editor
    return hints


def class_hints(classes: str) -> int:
    hints = hints_of(classes)
    # `hidden md:block` and its like show on a wide screen.
    return hints | HIDING if hints & MAYBE_HIDING and not _SHOWN_AGAIN.search(classes) else hints


def attribute_hints(name: str, value: str) -> int:
    """What one of the HINTING_ATTRIBUTES says."""
    if name in LANGUAGE_ATTRIBUTES:
        return SAYS_CODE if value.lower() in LANGUAGES else 0
    return _BY_ATTRIBUTE.get(name) or TYPES.get(value, 0)


def take_table_role(box: Box, role: str) -> int:
    """Read a table that is made of `div` or `span` as a real one. Returns the box's hints."""
    if role not in _TABLE_ROLES or box.tag not in ("div", "span"):
        return 0
    tag, parents = _TABLE_ROLES[role]
    if parents and box.up().tag not in parents.split():
        return 0
    box.tag = tag
    box.context |= BY_TAG.get(tag, 0)
    return SHOWN_AS_BLOCK


def awaits_picture(element: Element) -> bool:
    """Whether the element names an image file, and holds nothing that shows it."""
    if not any(is_image_file(element.attr(name) or "") for name in PICTURE_ATTRIBUTES):
        return False
    if element.select_one("img, video, iframe") is not None:
        return False
    return element.tag in ("figure", "object") or next(element.stripped_strings, None) is None


def wraps_heading(link: Element) -> bool:
    return any(type(child) is Element and child.tag in _HEADING_TAGS for child in link)


def is_hover_card(box: Box, latest: Box) -> bool:
    """Whether the box explains the words just before it, which `latest` holds, on hovering."""
    parent, element = box.up(), box.element
    in_wrapper = parent.cues & HOVER_NAME and not parent.is_block and latest.index >= parent.index
    if box.tag == "a" or not (in_wrapper or box.cues & HOVER_NAME):
        return False
    if in_wrapper and box.cues & HOVER_NAME:
        return True
    if not in_wrapper and (latest.index < parent.index or (latest is parent and parent.is_block)):
        return False
    return fair_length(element.text.strip()) > LONGEST_TRIGGER


def wraps_post(link: Box) -> bool:
    """Whether the link lies around a whole quoted post, with its author and its text."""
    element, parent = link.element, link.up()
    is_named = (link.cues | parent.cues) & POST_NAME or parent.tag == "blockquote"
    if not is_named and not _POST_ADDRESS.search(element.attr("href") or ""):
        return False
    if element.select_one("div, p, blockquote") is None or element.select_one("h1, h2, h3, h4"):
        return False
    return any(fair_length(text) >= SHORTEST_POST for text in element.stripped_strings)
