"""Formulas, once, as LaTeX: from KaTeX, MathJax, MediaWiki, MathML and formula images."""

from __future__ import annotations

import re
from itertools import islice
from urllib.parse import unquote, unquote_plus

import turbohtml
from turbohtml import Element, Text

from zhengwen.page.markup import words
from zhengwen.page.mathml import drawing_to_latex, mathml_to_latex, typeset_to_latex
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary.markup import TEX_ATTRIBUTES

_HOLDING_ATTRIBUTES = frozenset((*TEX_ATTRIBUTES, "data-value", "data-attrs"))
_STORED_EXPRESSION = re.compile(r'Expression": ?"((?:[^"\\]|\\.)*+)"')
_NOT_IN_FORMULA = "p, li, h1, h2, h3, h4"
_ANNOTATION = 'annotation[encoding*="tex" i]'
_IMAGE_CLASSES = words(
    """latex latexcenter tex math mathcode equation_image ql-img-inline-formula
    ql-img-displayed-equation mwe-math-fallback-image-inline mwe-math-fallback-image-display"""
)
_TEX_SIGN = re.compile(r"\\[A-Za-z]{2}|[_^][{\w]")
# What prose, prices and the names of files do not have.
LIKELY_TEX = re.compile(r"(?<![\w:])\\[A-Za-z]{2}|[_^]\{|[\w)]\^\w|\b[A-Za-z]_\w\b")
_WHOLLY_TEX = re.compile(r"^(?:\$[^$]+\$|\$\$.+\$\$|\\\(.+\\\)|\\\[.+\\\])$|\\[a-z]{3,}+\{")
_WORDS = re.compile(r"(?<![\\{\w])[A-Za-z]{4}|[^\x00-\u03ff]")
_TEX_PARAMETER = re.compile(
    r"(?:[?&](?:latex|tex|math|formula)|/(?:math|latex|equation)[^/?]*\?(?:from|inline|eq|code)"
    r"|#card=math&code|cht=tx&(?:[^&]*&){0,6}chl)=([^&#]+)"
)
_TEX_QUERY = re.compile(
    r"(?:\.latex\?|/(?:svg|png|gif)\.image\?|tex\.cgi\?|/(?:svg|png)/(?=.*%5C))(.+)"
)
_IN_TEX_ADDRESSES = ("tex", "math", "formula", "equation", "cht=tx", ".image?", "%5C")
_DRAWING_OPTIONS = re.compile(r"\\(?:inline|dpi\{\d+\}|bg[_{]\w+\}?|fn_\w+)\s*")
_COMMENT = re.compile(r"(\\.)|(?<=\d)(%)(?=[^\n]{0,200}+\s*+\Z)|%[^\n]*+", re.DOTALL)
_DISPLAYED = re.compile(r"\$\$[^$]{1,2000}+\$\$|\\\[(?:[^\\]|\\[^\[\]]){1,2000}+\\\]")
_STYLE_WRAPPERS = ("{\\displaystyle", "{\\textstyle")
_DELIMITERS = (("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"))
# MathJax 2 writes a preview, then the drawing, then the source.
_MATHJAX_COPIES = 2


def is_tex_script(element: Element) -> bool:
    return element.tag == "script" and (element.attr("type") or "").startswith(
        ("math/tex", "math/mml")
    )


def image_text(image: Element, classes: str) -> str:
    """The formula or emoji that an image stands for, or "" if it is a picture."""
    alt = image.attr("alt") or image.attr("title") or ""
    address = image.attr("data-src") or image.attr("src") or ""
    source = _tex_in_address(address) if "?" in address or "%" in address else ""
    if source or (alt and _is_tex_alt(image, alt, classes)):
        return _delimited(source or alt, "display" in classes or "center" in classes)
    if (classes or not alt) and (source := _stated_source(image)):
        return _delimited(source, "display" in classes)
    is_emoji = "emoji" in classes or "smiley" in classes
    return alt if is_emoji and not any(c.isalpha() for c in alt) else ""


def _is_tex_alt(image: Element, alt: str, classes: str) -> bool:
    if "\\" in alt or "^" in alt or alt[0] == "$":
        is_worded = _WORDS.search(alt) or is_image_file(alt)
        if _WHOLLY_TEX.search(alt) or (not is_worded and LIKELY_TEX.search(alt)):
            return True
    return "eeimg" in image.attrs or not _IMAGE_CLASSES.isdisjoint(classes.split())


def _tex_in_address(address: str) -> str:
    """The source, where the address asks a server to draw a formula."""
    if not any(map(address.__contains__, _IN_TEX_ADDRESSES)):  # far quicker than the patterns
        return ""
    if asked := _TEX_PARAMETER.search(address):
        # Form encoding writes no %20, and a plus sign as %2B.
        is_form = "%20" not in asked[1] and ("%2B" in asked[1].upper() or "latex.php" in address)
        source = (unquote_plus if is_form else unquote)(asked[1])
    elif asked := _TEX_QUERY.search(address):
        source = unquote(asked[1]).replace("&space;", " ").replace("&plus;", "+")
    else:
        return ""
    return _DRAWING_OPTIONS.sub("", source)


def is_formula(element: Element) -> bool:
    """Whether an element that may be a formula is one, and no wrapper or text about one."""
    if element.tag in ("td", "th", "a", "input") or element.select_one(_NOT_IN_FORMULA):
        return False
    if _stated_source(element):
        return True
    if len(element) != 1 or not isinstance(element[0], Text):
        return False
    text = element.text.strip()
    if element.tag == "object":  # a drawing, with its source for browsers that cannot show it
        return "math" in (element.attr("data") or "") or LIKELY_TEX.search(text) is not None
    if any(
        text.startswith(a) and text.find(b, len(a)) == len(text) - len(b) for a, b in _DELIMITERS
    ):
        return True
    if "$" in text or "\\(" in text:
        return False  # prose with formulas in it
    classes = (element.attr("class") or "").split()
    is_typed = "math" in classes and ("inline" in classes or "display" in classes)
    return is_typed or _TEX_SIGN.search(text) is not None


def latex_of(element: Element, is_block: bool = False) -> str:
    """The formula between dollar signs, or "" if a later element holds a better copy."""
    if element.tag == "script":
        kind = element.attr("type") or ""
        if "mml" in kind and (math := turbohtml.parse_fragment(element.text).find("math")):
            return latex_of(math)
        return _delimited(element.text, "display" in kind)
    classes = element.attr("class") or ""
    if _is_superseded(element, classes):
        return ""
    math = element if element.tag.endswith(":math") else element.closest("math")
    math = math if math is not None else element.find("math")
    if math is None and (stored := element.attr("data-mathml")):
        math = turbohtml.parse_fragment(stored).find("math")
    display = (
        is_block
        or "display" in classes.lower()
        or element.select_one(".katex-display") is not None
        or any(holder is not None and _says_display(holder) for holder in (element, math))
    )
    return _delimited(_source(element, math), display)


def _says_display(element: Element) -> bool:
    stated = element.attr("display") or element.attr("data-display") or element.attr("mode")
    return stated in ("block", "true", "display") or "block" in element.attrs


def _is_superseded(element: Element, classes: str) -> bool:
    later = (node for node in element.next_siblings if isinstance(node, Element))
    is_preview = "MathJax_Preview" in classes
    if not is_preview and "MathJax" not in classes and "MJX" not in classes:
        return False
    return any(
        is_tex_script(sibling) or (is_preview and "MathJax" in (sibling.attr("class") or ""))
        for sibling in islice(later, _MATHJAX_COPIES if is_preview else 1)
    )


def _stated_source(element: Element) -> str:
    if not _HOLDING_ATTRIBUTES.isdisjoint(element.attrs.keys()):
        for name in TEX_ATTRIBUTES:
            if (source := element.attr(name) or "").strip() not in ("", "true", "false"):
                return source
        if element.has_class("ql-formula"):
            return element.attr("data-value") or ""
        if stored := _STORED_EXPRESSION.search(element.attr("data-attrs") or ""):
            return re.sub(r"\\(.)", lambda sign: " " if sign[1] == "n" else sign[1], stored[1])
    return ""


def _source(element: Element, math: Element | None) -> str:
    if (annotation := element.select_one(_ANNOTATION)) is not None:
        return annotation.text
    drawn = element.select_one("mjx-math, [data-mml-node]")
    for holder in (element, math, drawn):
        if holder is not None and (source := _stated_source(holder) or holder.attr("alttext")):
            return source
    if math is not None:
        return mathml_to_latex(math)
    label = element.select_one(".mjx-math[aria-label], svg > title[id^=MathJax]")
    if label is not None and element.tag != "mjx-container":
        return label.attr("aria-label") or label.text
    if drawn is not None and (source := drawing_to_latex(drawn)):
        return source
    if (script := element.find("script")) is not None and is_tex_script(script):
        return script.text
    if (stripped := element.select_one(".katex-mathml")) is not None:
        # A sanitizer took the MathML tags and left their text, with the source last.
        return stripped.text.strip().rpartition("\n")[2]
    if (typeset := element.select_one(".katex-html")) is not None:
        return typeset_to_latex(typeset)
    image = element.find("img")
    return element.text.strip() or (image is not None and image.attr("alt")) or ""


def without_comments(latex: str) -> str:
    """On one line, a comment would swallow the rest of the formula. `5%` at its end is none."""
    return _COMMENT.sub(lambda found: found[1] or ("\\%" if found[2] else ""), latex)


def without_displayed_comments(text: str) -> str:
    return _DISPLAYED.sub(lambda formula: without_comments(formula[0]), text)


def _delimited(source: str, display: bool) -> str:
    latex = " ".join(without_comments(source).split())
    for opening, closing in _DELIMITERS:
        if latex.startswith(opening) and latex.endswith(closing):
            latex = latex[len(opening) : -len(closing)].strip()
            display = display or opening in ("$$", "\\[")
    for wrapper in _STYLE_WRAPPERS:
        if latex.startswith(wrapper) and latex.endswith("}"):
            latex = latex[len(wrapper) : -1].strip()
    # A last line end is how some editors set a formula apart. It would escape the fence.
    fence = "$$" if display or latex.endswith("\\\\") else "$"
    latex = latex.rstrip("\\ ")
    return f"{fence}{latex}{fence}" if latex else ""
