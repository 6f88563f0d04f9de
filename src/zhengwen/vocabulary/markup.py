"""Names that change how an element is read, and the hints that they give."""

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
SAYS_CODE = 1 << 15  # a listing, unless it only wraps a <pre>
EDITOR_LINE = 1 << 16  # a line of code, even where nothing marks the listing around it
MAYBE_MATH = 1 << 17
MAYBE_CARD = 1 << 18  # what shows when the pointer rests on a word
HOVER_CARD = 1 << 19
MAYBE_POST = 1 << 20  # a link around a quoted social post
MAYBE_READING = 1 << 21  # ruby, made of spans
MAYBE_TOOL = 1 << 22
UNSELECTABLE = 1 << 23
MAYBE_PICTURE = 1 << 24  # an empty box that a script would fill
SKIPPED = 1 << 25
BLOCK = 1 << 26
IS_MEDIA = 1 << 27
MAYBE_BULLET = 1 << 28  # a word processor's, typed as text
MAYBE_FILLED = 1 << 29  # a script would write its text from an attribute
NAMES_KIND = 1 << 30  # a class says which element it stands for

# Bits of `Box.cues`, from the top of the range of `pictures`.
CODE_NAME = 1 << 49
HOVER_NAME = 1 << 50
POST_NAME = 1 << 51
IN_NAMES = {
    CODE_NAME: """code codeblock codebox codebody codeblocks sourcecode highlight highlighter syntax
        prettyprint terminal""",
    HOVER_NAME: "tooltip tooltips popover hovercard hover rollover popup flyout",
    POST_NAME: "tweet twitter bluesky bsky mastodon toot weibo instagram",
}

# Only a whole class name counts.
CLASSES = {
    UNSEEN: """CodeMirror-measure cm-gutters enlighter-raw enlighter-origin ttc ltx_listing_data
        sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only
        show-for-sr element-invisible material-icons material-symbols-outlined headerlink
        mw-editsection mw-cite-backlink assistive-text u-visually-hidden usa-sr-only screenreader
        elementor-screen-only a-offscreen offscreen visually-hidden-focusable tooltiptext jammer
        footnote-backref reversefootnote viewcode-link""",
    # A looping carousel's copies of its first and last slides.
    SKIPPED: """slick-cloned swiper-slide-duplicate cloned clone is-clone bx-clone
        splide__slide--clone glide__slide--clone tns-slide-cloned carousel__slide--clone""",
    NAMES_KIND: """notion-header-block notion-sub_header-block notion-sub_sub_header-block
        notion-bulleted_list-block notion-numbered_list-block notion-to_do-block
        notion-quote-block""",
    MAYBE_GUTTER: """gutter lineno linenos linenodiv linenumber line-numbers-rows line-number
        line-numbers line-numbers-wrapper line_numbers hljs-ln-numbers blob-num pre-numbering
        rouge-gutter lnt ln crayon-nums urvanov-syntax-highlighter-nums CodeMirror-linenumber
        linenr ace_gutter code-snippet__line-index lnum line-num line-no lineNumber
        react-syntax-highlighter-line-number react-line-numbers CodeMirror-gutter-wrapper
        ltx_tag_listingline""",
    MATH: """katex katex-display mwe-math-element ztext-math MathJax MathJax_Display MathJax_SVG
        MathJax_SVG_Display MathJax_CHTML MJXc-display MathJax_Preview MathJax_MathML
        MathJax_PHTML MathJax_PHTML_Display ql-formula mjx-chtml mjpage mathjax-svg""",
    MAYBE_MATH: """math arithmatex math-container math-tex math-inline math-display math-block
        mathjax mathjax-tex tex latex equation formula katex-eq wp-katex-eq latex-rendered
        language-math""",
    LISTING: """syntaxhighlighter crayon-pre urvanov-syntax-highlighter-pre dp-highlighter
        js-file-line-container CodeMirror-code ace_text-layer view-lines blockcode
        codecolorer w3-code ql-code-block-container enlighter-code react-code-lines
        ltx_lstlisting""",
    SAYS_CODE: """hljs shiki chroma prism-code notion-code programlisting cnblogs_code example_code
        hl-main geshifilter codehilite""",
    CODE_LINE: "line code-line ec-line flex block table-row",
    MAYBE_LISTING: "whitespace-pre font-mono fragment",
    KEEPS_LINES: "whitespace-pre-wrap whitespace-pre-line",
    EDITOR_LINE: "token-line cm-line view-line ace_line ql-code-block codeline",
    UNSELECTABLE: "select-none unselectable",
    MAYBE_READING: "rt rp furigana ruby-text",
    SHOWN_AS_BLOCK: "gatsby-highlight-code-line sidenote marginnote ltx_tr",
    CODE_TOOL: """toolbar tools hljs-button copy copy-button copy-btn copy-code-btn
        code-block-extension-header hide-preCode-box code-header code-block-header code-title
        codeblock-header""",
    HOVER_CARD: "hover-info twoslash-popup-container",
    MAYBE_HIDING: "hidden hide d-none is-hidden",
}

# Where the source of a formula is kept, best first.
TEX_ATTRIBUTES = (
    "data-tex",
    "data-latex",
    "data-formula",
    "data-math",
    "data-equation",
    "data-equation-content",
    "data-expr",
    "data-original-tex",
)
PICTURE_ATTRIBUTES = ("data-src", "data-original", "data", "itemid")
# Where a box that turns into a player on a click has the player's address, or the video's id.
PLAYER_ATTRIBUTES = ("data-src", "data-embed", "data-embed-url", "data-iframe-src", "data-url")
VIDEO_ID_ATTRIBUTES = ("videoid", "data-videoid", "data-video-id", "data-youtube-id", "data-embed")
TEXT_ATTRIBUTES = ("data-cfemail", "data-text", "data-title")
TASK_ATTRIBUTES = ("data-checked", "aria-checked", "data-list", "data-task", "data-done")
LANGUAGE_ATTRIBUTES = ("data-lang", "data-language", "data-code-language", "syntax")
# Rich-text editors say in these what a `div` stands for.
TYPE_ATTRIBUTES = ("data-slate-type", "data-type", "data-block-type", "data-node-type")
TYPES = {
    **dict.fromkeys(("pre", "code", "code-block", "code_block", "codeBlock"), SAYS_CODE),
    **dict.fromkeys(("code-line", "code_line", "codeLine"), EDITOR_LINE),
}

LANGUAGES = frozenset(
    """bash c c# c++ cpp csharp css dart diff dockerfile go golang graphql haskell html ini java
    javascript js json jsx kotlin lua makefile markdown matlab nginx objectivec perl php plaintext
    powershell py python r ruby rust scala scss sh shell sql swift toml ts tsx typescript xml yaml
    yml zsh""".split()  # noqa: SIM905
)
# What the buttons of a listing say.
CODE_TOOLS = """copy|copy code|copied|copy to clipboard|copied to clipboard|view plain|view source|
    view raw|select all|download code|run code|kopieren|copier|copiar|копировать|复制|复制代码|
    代码如下|已复制|复制成功|一键复制|登录后复制|全选|代码解读|代码解释|複製|複製代碼|複製程式碼|
    コピー|복사"""
# What the links say that lead through a manual or a book.
STEPS = frozenset(
    """prev previous next up home contents zurück weiter précédent suivant anterior siguiente назад
    вперед вперёд 上一页 下一页 上一頁 下一頁 上一章 下一章 上一级 起始页 目录 目錄 前へ 次へ 戻る
    이전 다음""".split()  # noqa: SIM905
)
