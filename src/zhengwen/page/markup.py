"""What tags, classes and inline styles mean to the walk."""

import re
import sys

from turbohtml import Element, Text

from zhengwen.page.context import BY_TAG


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

# What an element's tag, classes and style hint at.
UNSEEN = 1 << 0  # for screen readers alone, an icon font's ligature, or noise against copying
MAYBE_GUTTER = 1 << 1
MATH = 1 << 2
LISTING = 1 << 3  # a highlighter that does without <pre>
CODE_LINE = 1 << 4
CODE_TOOL = 1 << 5
MAYBE_HIDING = 1 << 6
HIDING = 1 << 7
CENTERING = 1 << 8
SHOWN_AS_BLOCK = 1 << 9
SHOWN_INLINE = 1 << 10
KEEPS_LINES = 1 << 11
NO_SIZE = 1 << 12
PAGE_ANCHOR = 1 << 13
MAYBE_LISTING = 1 << 14
MAYBE_MENU = 1 << 15
# What its tag alone settles.
SKIPPED = 1 << 16
BLOCK = 1 << 17
IS_MEDIA = 1 << 18

_CLASSES = {
    UNSEEN: """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only
        show-for-sr element-invisible material-icons material-symbols-outlined headerlink
        mw-editsection mw-cite-backlink assistive-text u-visually-hidden usa-sr-only screenreader
        elementor-screen-only a-offscreen offscreen visually-hidden-focusable tooltiptext jammer
        footnote-backref reversefootnote""",
    MAYBE_GUTTER: """gutter lineno linenos linenodiv linenumber line-numbers-rows line-number
        line-numbers line-numbers-wrapper line_numbers hljs-ln-numbers blob-num pre-numbering
        rouge-gutter lnt ln crayon-nums urvanov-syntax-highlighter-nums CodeMirror-linenumber
        cm-gutters ace_gutter code-snippet__line-index""",
    MATH: """katex katex-display mwe-math-element ztext-math MathJax MathJax_Display MathJax_SVG
        MathJax_SVG_Display MathJax_CHTML MJXc-display MathJax_Preview""",
    LISTING: """syntaxhighlighter crayon-pre urvanov-syntax-highlighter-pre dp-highlighter
        js-file-line-container CodeMirror-code cm-content ace_text-layer view-lines blockcode
        codecolorer w3-code""",
    CODE_LINE: "line code-line token-line",
    SHOWN_AS_BLOCK: "gatsby-highlight-code-line sidenote marginnote",
    CODE_TOOL: """toolbar tools hljs-button copy copy-button copy-btn copy-code-btn
        code-block-extension-header hide-preCode-box""",
    MAYBE_HIDING: "hidden hide d-none is-hidden",
}
_CLASS_HINTS = {name: hint for hint, names in _CLASSES.items() for name in names.split()}
_TAG_HINTS = {
    "math": MATH,
    "mjx-container": MATH,
    "button": CODE_TOOL,
    "script": MATH,
    "code": MAYBE_LISTING,
    "nav": MAYBE_MENU,
    "footer": MAYBE_MENU,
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


def class_hints(names: list[str], classes: str) -> int:
    hints = 0
    for name in names:
        hints |= _CLASS_HINTS.get(name, 0)
    # `hidden md:block` and its like show on a wide screen.
    if hints & MAYBE_HIDING and _SHOWN_AGAIN.search(classes) is None:
        hints |= HIDING
    return hints | MAYBE_MENU if names_menu(classes) else hints


def names_menu(names: str) -> bool:
    names = names.lower()
    return "nav" in names or "menu" in names or "dropdown" in names or "footer" in names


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
