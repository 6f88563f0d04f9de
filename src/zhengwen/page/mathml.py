"""Presentation MathML as LaTeX, for formulas that come without their source."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from turbohtml import Element, Text

from zhengwen.page.markup import words

# Deeper than any real formula; below it only the text is read.
MAX_DEPTH = 40

_LAYOUTS = {
    "mfrac": (2, "\\frac{{{0}}}{{{1}}}"),
    "mroot": (2, "\\sqrt[{1}]{{{0}}}"),
    "msup": (2, "{0}^{{{1}}}"),
    "msub": (2, "{0}_{{{1}}}"),
    "munder": (2, "{0}_{{{1}}}"),
    "mover": (2, "\\overset{{{1}}}{{{0}}}"),
    "msubsup": (3, "{0}_{{{1}}}^{{{2}}}"),
    "munderover": (3, "{0}_{{{1}}}^{{{2}}}"),
}
_SCRIPTED = words("msup msub msubsup")
_UNSHOWN = words("annotation annotation-xml mphantom")
_TOKENS = words("mi mn mo mtext")
_DRAWN_LAYOUTS = {*_LAYOUTS, *words("mrow TeXAtom texatom mstyle msqrt mtable mtr mtd")}
# Where MathML's children stand among the drawn ones, in SVG (True) and in HTML.
_DRAWING_ORDER: dict[tuple[str, bool], tuple[int, ...]] = {
    ("msubsup", True): (0, 2, 1),
    ("msubsup", False): (0, 2, 1),
    ("munderover", False): (1, 2, 0),
    ("mover", False): (1, 0),
    ("mroot", False): (1, 0),
}
_STACKS = words("msupsub mfrac sqrt op-limits")
_GLYPH = re.compile(r'(?:data-c="|mjx-c)([0-9A-F]{2,5})\b')
_ACCENTS = {"^": "hat", "¯": "bar", "‾": "bar", "~": "tilde", "˙": "dot", "\\to ": "vec"}
_FONTS: dict[str | None, str] = {"double-struck": "mathbb", "script": "mathcal", "bold": "mathbf"}
_FUNCTIONS = words("sin cos tan cot sinh cosh tanh log ln exp lim max min det")
_COMMANDS = """α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota
    κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau φ varphi ϕ phi χ chi ψ psi ω omega
    Γ Gamma Δ Delta Θ Theta Λ Lambda Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ∑ sum ∏ prod ∫ int ∞ infty
    ∂ partial ∇ nabla ± pm × times ÷ div ⋅ cdot · cdot ≤ le ≥ ge ≠ ne ≈ approx ≡ equiv ∈ in
    ⊂ subset ∪ cup ∩ cap → to ⇒ Rightarrow ∀ forall ∃ exists … ldots ⋯ cdots \\ backslash"""
_SYMBOLS = str.maketrans(
    {sign: f"\\{name} " for sign, name in re.findall(r"(\S)\s+(\w+)", _COMMANDS)}
    | {sign: f"\\{sign}" for sign in "{}%#&$_"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
    | {"−": "-"}
)
_NEEDLESS_SPACE = re.compile(r"(\\[A-Za-z]+) (?![A-Za-z])")
_ONE_SYMBOL = re.compile(r"\w+|\\\w+ ?|.")


def mathml_to_latex(math: Element) -> str:
    return _NEEDLESS_SPACE.sub(r"\1", _convert(math, 0))


def drawing_to_latex(drawing: Element) -> str:
    """The same from what MathJax 3 draws, whose SVG groups and custom tags mirror the MathML."""
    return mathml_to_latex(Element("math", children=list(_drawn_nodes(drawing, 0))))


def typeset_to_latex(typeset: Element) -> str:
    """The same from KaTeX's spans, in which each stack lists its rows from the bottom up."""
    return _NEEDLESS_SPACE.sub(r"\1", _typeset(typeset, 0))


def _typeset(span: Element, depth: int) -> str:
    parts = [node for node in span if isinstance(node, Element)]
    classes = (span.attr("class") or "").split()
    stack = span.select_one(".vlist") if _STACKS.intersection(classes) else None
    if stack is None or depth > MAX_DEPTH:
        if not parts or depth > MAX_DEPTH:
            return _token("mi", span.text.strip("\u200b"))
        return "".join([_typeset(part, depth + 1) for part in parts])
    rows = [_typeset(row, depth + 1) for row in stack if isinstance(row, Element)]
    low, *higher = [row for row in rows if row] or [""]
    if "mfrac" in classes:
        return f"\\frac{{{''.join(higher)}}}{{{low}}}"
    if "sqrt" in classes:
        return f"\\sqrt{{{low}}}"
    if "op-limits" in classes and higher:
        return f"{higher[0]}_{{{low}}}" + "".join(f"^{{{row}}}" for row in higher[1:])
    if higher:
        return f"_{{{low}}}^{{{higher[0]}}}"
    return f"_{{{low}}}" if parts[0].has_class("vlist-t2") else f"^{{{low}}}"


def _drawn_nodes(drawing: Element, depth: int) -> Iterator[Element]:
    for part in drawing if depth < MAX_DEPTH else ():
        if not isinstance(part, Element):
            continue
        tag = part.attr("data-mml-node") or part.tag.removeprefix("mjx-")
        if tag in _TOKENS:
            glyphs = "".join(chr(int(code, 16)) for code in _GLYPH.findall(part.html))
            text = unicodedata.normalize("NFKC", glyphs or part.text)
            yield Element(tag, children=[Text(text)])
            continue
        nodes = list(_drawn_nodes(part, depth + 1))
        is_svg = part.tag == "g"
        if tag not in _DRAWN_LAYOUTS or (tag == "munder" and drawing.tag == "mjx-box"):
            yield from nodes
            continue
        if tag in ("msqrt", "mroot"):
            nodes = [node for node in nodes if node.text != "√"]
        order = _DRAWING_ORDER.get((tag, is_svg), ())
        yield Element(
            tag, children=[nodes[n] for n in order] if len(order) == len(nodes) else nodes
        )


def _convert(element: Element, depth: int) -> str:
    tag = element.tag.rpartition(":")[2]
    if tag in _UNSHOWN:
        return ""
    children = [node for node in element if isinstance(node, Element)]
    if not children or depth > MAX_DEPTH:
        token, font = _token(tag, element.text.strip()), _FONTS.get(element.attr("mathvariant"))
        return f"\\{font}{{{token}}}" if font else token
    parts = [_convert(child, depth + 1) for child in children]
    if tag == "mover" and parts[-1] in _ACCENTS:
        return f"\\{_ACCENTS[parts[-1]]}{{{parts[0]}}}"
    count, layout = _LAYOUTS.get(tag, (0, ""))
    if count == len(parts):
        if tag in _SCRIPTED and not _ONE_SYMBOL.fullmatch(parts[0]):
            parts[0] = f"{{{parts[0]}}}"
        return layout.format(*parts)
    match tag:
        case "msqrt":
            return f"\\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            opening, closing = element.attr("open") or "(", element.attr("close") or ")"
            return opening.translate(_SYMBOLS) + ",".join(parts) + closing.translate(_SYMBOLS)
        case "mtable":
            return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
        case "mtr":
            return " & ".join(parts)
    return "".join(parts)


def _token(tag: str, text: str) -> str:
    if text in _FUNCTIONS:
        return f"\\{text} "
    latex = text.translate(_SYMBOLS)
    return f"\\text{{{latex}}}" if tag == "mtext" and latex else latex
