"""Whole class names that change how an element is read, and the hints that they give."""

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
# What its tag alone settles.
SKIPPED = 1 << 16
BLOCK = 1 << 17
IS_MEDIA = 1 << 18

CLASSES = {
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
