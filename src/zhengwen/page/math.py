"""Formulas, once, as LaTeX: from KaTeX, MathJax, MediaWiki, MathML and formula images."""

from __future__ import annotations

from itertools import islice

import turbohtml
from turbohtml import Element

from zhengwen.page.markup import words
from zhengwen.page.mathml import mathml_to_latex

_SOURCE_ATTRIBUTES = ("data-tex", "data-latex", "data-formula", "alttext")
_ANNOTATION = 'annotation[encoding*="tex" i]'
_IMAGE_CLASSES = words("latex tex ql-img-inline-formula mwe-math-fallback-image-inline")
_STYLE_WRAPPERS = ("{\\displaystyle", "{\\textstyle")
_DELIMITERS = (("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]"))
# MathJax 2 writes a preview, then the drawing, then the source.
_MATHJAX_COPIES = 2


def is_tex_script(element: Element) -> bool:
    return element.tag == "script" and (element.attr("type") or "").startswith("math/tex")


def image_text(image: Element, classes: str) -> str:
    """The formula or emoji that an image stands for, or "" if it is a picture."""
    alt = image.attr("alt") or ""
    if not alt:
        return ""
    if "eeimg" in image.attrs or not _IMAGE_CLASSES.isdisjoint(classes.split()):
        return _delimited(alt, display=False)
    is_emoji = "emoji" in classes or "smiley" in classes
    return alt if is_emoji and not any(c.isalpha() for c in alt) else ""


def latex_of(element: Element) -> str:
    """The formula between dollar signs, or "" if a later element holds a better copy."""
    if element.tag == "script":
        return _delimited(element.text, "display" in (element.attr("type") or ""))
    classes = element.attr("class") or ""
    if _is_superseded(element, classes):
        return ""
    math = element if element.tag == "math" else element.find("math")
    if math is None and (stored := element.attr("data-mathml")):
        math = turbohtml.parse_fragment(stored).find("math")
    display = "display" in classes.lower() or any(
        holder is not None and holder.attr("display") in ("block", "true")
        for holder in (element, math)
    )
    return _delimited(_source(element, math), display)


def _is_superseded(element: Element, classes: str) -> bool:
    later = (node for node in element.next_siblings if isinstance(node, Element))
    is_preview = "MathJax_Preview" in classes
    if not is_preview and "MathJax" not in classes and "MJX" not in classes:
        return False
    return any(
        is_tex_script(sibling) or (is_preview and "MathJax" in (sibling.attr("class") or ""))
        for sibling in islice(later, _MATHJAX_COPIES if is_preview else 1)
    )


def _source(element: Element, math: Element | None) -> str:
    if (annotation := element.select_one(_ANNOTATION)) is not None:
        return annotation.text
    for holder in (element, math):
        for name in _SOURCE_ATTRIBUTES:
            if holder is not None and (source := holder.attr(name)):
                return source
    if math is not None:
        return mathml_to_latex(math)
    if (stripped := element.select_one(".katex-mathml")) is not None:
        # A sanitizer took the MathML tags and left their text, with the source last.
        return stripped.text.strip().rpartition("\n")[2]
    image = element.find("img")
    return element.text.strip() or (image is not None and image.attr("alt")) or ""


def _delimited(source: str, display: bool) -> str:
    # On one line, a comment would swallow the rest of the formula.
    lines = (line for line in source.splitlines() if not line.lstrip().startswith("%"))
    latex = " ".join(" ".join(lines).split())
    for opening, closing in _DELIMITERS:
        if latex.startswith(opening) and latex.endswith(closing):
            latex = latex[len(opening) : -len(closing)].strip()
            display = display or opening in ("$$", "\\[")
    for wrapper in _STYLE_WRAPPERS:
        if latex.startswith(wrapper) and latex.endswith("}"):
            latex = latex[len(wrapper) : -1].strip()
    fence = "$$" if display else "$"
    return f"{fence}{latex}{fence}" if latex else ""
