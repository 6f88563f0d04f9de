"""What tags, classes and inline styles mean to the walk."""

import re
import sys

from turbohtml import Element, Text

from zhengwen.page.context import BY_TAG
from zhengwen.vocabulary.markup import (
    BLOCK,
    CENTERING,
    CODE_TOOL,
    HIDING,
    IS_MEDIA,
    KEEPS_LINES,
    LISTING,
    MATH,
    MAYBE_HIDING,
    MAYBE_LISTING,
    NO_SIZE,
    SHOWN_AS_BLOCK,
    SHOWN_INLINE,
    SKIPPED,
)
from zhengwen.vocabulary.names import hints_of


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
IMAGE_TAGS = words("img amp-img amp-anim")
MEDIA_TAGS = IMAGE_TAGS | words(
    "video audio iframe embed amp-video amp-iframe amp-youtube lite-youtube lite-vimeo"
)
_HEADING_TAGS = words("h1 h2 h3 h4 h5 h6")
LISTING_TAGS = words("pre xmp listing")
# White space directly inside these lays out the source, even within a listing.
FRAME_TAGS = words("table tbody tr ol ul")
NAMING_ATTRIBUTES = words("id role itemprop data-testid data-component")
# The whole text of a heading's permalink, or of the link back from a footnote.
ANCHOR_SIGNS = words("# ¶ § 🔗 ↩ ↩\ufe0e ↩\ufe0f ↵ ↑ ^")

_TAG_HINTS = {
    "math": MATH,
    "mjx-container": MATH,
    "button": CODE_TOOL,
    "script": MATH,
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
    for tag in map(
        sys.intern,
        _KNOWN_TAGS,
    )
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
    ("font-size:0;", NO_SIZE),
    ("font-size:0px", NO_SIZE),
)
_OFF_SCREEN = re.compile(r"(?:left|indent):-\d{4}")
_SHOWN_AGAIN = re.compile(r":|-(?:block|inline|flex|table)|visible|show")


def style_hints(style: str) -> int:
    style = style.lower().replace(" ", "").replace("!", ";") + ";"
    hints = HIDING if ":-" in style and _OFF_SCREEN.search(style) else 0
    for declaration, hint in _DECLARATIONS:
        if declaration in style:
            hints |= hint
    if "white-space:pre;" in style and "monospace" in style:
        hints |= LISTING  # pasted from an editor
    return hints


def class_hints(classes: str) -> int:
    hints = hints_of(classes)
    # `hidden md:block` and its like show on a wide screen.
    return hints | HIDING if hints & MAYBE_HIDING and not _SHOWN_AGAIN.search(classes) else hints


def holds_only_numbers(element: Element) -> bool:
    return all("".join(text.split()).isdigit() for text in element.stripped_strings)


def wraps_heading(link: Element) -> bool:
    return any(type(child) is Element and child.tag in _HEADING_TAGS for child in link)


def is_bare_listing(code: Element) -> bool:
    """Whether a <code> that opens a line holds several lines and shares them with no text."""
    after = code.next_sibling
    if isinstance(after, Text) and not after.data.isspace():
        return False
    return code.find("br") is not None or "\n " in code.text.strip()


def is_gutter_cell(cell: Element) -> bool:
    """Whether a cell holds nothing but line numbers for the listing in the next cell."""
    beside = next((node for node in cell.next_siblings if isinstance(node, Element)), None)
    return beside is not None and holds_only_numbers(cell) and beside.find("pre") is not None
