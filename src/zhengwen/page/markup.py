"""What tags, classes and inline styles mean to the walk."""

import re

from zhengwen.page import context

BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu
    nav ol p pre section summary table tbody td tfoot th thead tr ul xmp""".split()
)
SKIPPED_TAGS = frozenset(
    """area base canvas datalist head input link map meta noembed noframes option param rp rt
    script select source style svg template textarea title track""".split()
)
MEDIA_TAGS = frozenset(("img", "amp-img", "video", "audio", "iframe", "embed"))
NAMING_ATTRIBUTES = frozenset(("id", "role", "itemprop", "data-testid", "data-component"))

# What a class says of its element.
UNSEEN = 1  # for screen readers alone, or an icon font's ligature
MAYBE_GUTTER = 2
MATH = 4
CLASS_HINTS = {
    **dict.fromkeys(
        """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only
        show-for-sr element-invisible material-icons material-symbols-outlined headerlink
        mw-editsection MathJax_Preview""".split(),
        UNSEEN,
    ),
    **dict.fromkeys(
        """gutter lineno linenos line-numbers-rows line-number hljs-ln-numbers blob-num
        pre-numbering rouge-gutter""".split(),
        MAYBE_GUTTER,
    ),
    **dict.fromkeys(("katex", "katex-display", "mwe-math-element"), MATH),
}

_HIDING_STYLE = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|clip\s*:\s*rect\(\s*[01]"
    r"|(?:left|indent)\s*:\s*-\d{4}"
)


def style_context(style: str) -> int:
    """The context bits that an inline style sets."""
    style = style.lower()
    bits = context.HIDDEN if _HIDING_STYLE.search(style) else 0
    if "align: center" in style or "align:center" in style:
        bits |= context.CENTERED
    return bits
