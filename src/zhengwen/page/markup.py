"""What tags, classes and inline styles mean to the walk."""

import re

from turbohtml import Element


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
    SHOWN_AS_BLOCK: "gatsby-highlight-code-line",
    CODE_TOOL: """toolbar tools hljs-button copy copy-button copy-btn copy-code-btn
        code-block-extension-header hide-preCode-box""",
    MAYBE_HIDING: "hidden hide d-none is-hidden",
}
CLASS_HINTS = {name: hint for hint, names in _CLASSES.items() for name in names.split()}
TAG_HINTS = {"math": MATH, "mjx-container": MATH, "button": CODE_TOOL, "script": MATH}

_STYLE = re.compile(
    r"(display ?: ?none|visibility ?: ?hidden|clip ?: ?rect\( ?[01]|left ?: ?-\d{4}"
    r"|indent ?: ?-\d{4})|(align ?: ?center)|(display ?: ?(?:block|flex))|(display ?: ?inline(?!-))"
    r"|(white-space ?: ?pre)|(font-size ?: ?0(?:px)?(?![.\w]))"
)
_STYLE_HINTS = (0, HIDING, CENTERING, SHOWN_AS_BLOCK, SHOWN_INLINE, KEEPS_LINES, NO_SIZE)
_SHOWN_AGAIN = re.compile(r":|-(?:block|inline|flex|table)|visible|show")


def style_hints(style: str) -> int:
    hints = 0
    for match in _STYLE.finditer(style.lower()):
        hints |= _STYLE_HINTS[match.lastindex or 0]
    return hints


def hides_at_every_width(classes: str) -> bool:
    """False for `hidden md:block` and its like, which show on a wide screen."""
    return _SHOWN_AGAIN.search(classes) is None


def holds_only_numbers(element: Element) -> bool:
    return all("".join(text.split()).isdigit() for text in element.stripped_strings)


def is_gutter_cell(cell: Element) -> bool:
    """Whether a cell holds nothing but line numbers for the listing in the next cell."""
    beside = next((node for node in cell.next_siblings if isinstance(node, Element)), None)
    return beside is not None and holds_only_numbers(cell) and beside.find("pre") is not None
