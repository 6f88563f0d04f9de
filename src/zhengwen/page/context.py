"""Bits that say what an element lies inside. A box inherits its parent's bits."""

LINK = 1 << 0
HIDDEN = 1 << 1
NAV = 1 << 2
ASIDE = 1 << 3
FOOTER = 1 << 4
HEADER = 1 << 5
FORM = 1 << 6
ARTICLE = 1 << 7
MAIN = 1 << 8
FIGURE = 1 << 9
CAPTION = 1 << 10
LIST_ITEM = 1 << 11
TABLE = 1 << 12
QUOTE = 1 << 13
HEADING = 1 << 14
NOSCRIPT = 1 << 15
CONTROL = 1 << 16
STRONG = 1 << 17
EMPHASIS = 1 << 18
TIME = 1 << 19
ARTICLE_BODY = 1 << 20
DIALOG = 1 << 21
ARIA_HIDDEN = 1 << 22
PRE = 1 << 23
DETAILS = 1 << 24
SMALL = 1 << 25
CENTERED = 1 << 26
BITS = 27

BY_TAG = {
    "nav": NAV,
    "menu": NAV,
    "aside": ASIDE,
    "footer": FOOTER,
    "header": HEADER,
    "form": FORM,
    "article": ARTICLE,
    "main": MAIN,
    "figure": FIGURE,
    "figcaption": CAPTION,
    "li": LIST_ITEM,
    "table": TABLE,
    "blockquote": QUOTE,
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING),
    "noscript": NOSCRIPT,
    "button": CONTROL,
    "label": CONTROL,
    "b": STRONG,
    "strong": STRONG,
    "i": EMPHASIS,
    "em": EMPHASIS,
    "time": TIME,
    "dialog": DIALOG,
    "details": DETAILS,
    "small": SMALL,
    "center": CENTERED,
}
BY_ROLE = {
    "navigation": NAV,
    "menu": NAV,
    "menubar": NAV,
    "complementary": ASIDE,
    "contentinfo": FOOTER,
    "banner": HEADER,
    "search": FORM,
    "article": ARTICLE,
    "main": MAIN,
    "button": CONTROL,
    "dialog": DIALOG,
    "alertdialog": DIALOG,
    "tabpanel": DETAILS,
}
