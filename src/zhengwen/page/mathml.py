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
    "munder": (2, "\\underset{{{1}}}{{{0}}}"),
    "mover": (2, "\\overset{{{1}}}{{{0}}}"),
    "msubsup": (3, "{0}_{{{1}}}^{{{2}}}"),
    "munderover": (3, "\\overset{{{2}}}{{\\underset{{{1}}}{{{0}}}}}"),
}
_AS_LIMITS = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}
_TAKES_LIMITS = re.compile(r"\\(?:sum|prod|int|lim|max|min) |\\(?:under|over)brace\{.*\}|[⋃⋂∮∬]")
_NO_LINE = re.compile(r"\s*0*\.?0+[a-z%]*\s*")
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
_ACCENTS = {
    (tag, sign): name
    for tag, listed in (
        ("mover", "^ˆ\u0302 hat ¯ˉ\u0304 bar ‾―_\u0305 overline ~˜\u0303 tilde ˙\u0307 dot"),
        ("mover", "¨\u0308 ddot →\u20d7 vec ˇ\u030c check ⏞︷ overbrace"),
        ("munder", "_¯‾―\u0332 underline ⏟︸ underbrace"),
    )
    for signs, name in re.findall(r"(\S+) (\w+)", listed)
    for sign in signs
}
_FONTS: dict[str | None, str] = {"double-struck": "mathbb", "script": "mathcal", "bold": "mathbf"}
_FUNCTIONS = words("sin cos tan cot sinh cosh tanh log ln exp lim max min det")
_COMMANDS = """α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota
    κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau φ varphi ϕ phi χ chi ψ psi ω omega
    Γ Gamma Δ Delta Θ Theta Λ Lambda Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ∑ sum ∏ prod ∫ int ∞ infty
    ∂ partial ∇ nabla ± pm × times ÷ div ⋅ cdot · cdot ≤ le ≥ ge ≠ ne ≈ approx ≡ equiv ∈ in
    ⊂ subset ∪ cup ∩ cap → to ⇒ Rightarrow ∀ forall ∃ exists … ldots ⋯ cdots ′ prime
    \\ backslash ~ sim"""
_SYMBOLS = str.maketrans(
    {sign: f"\\{name} " for sign, name in re.findall(r"(\S)\s+(\w+)", _COMMANDS)}
    | {sign: f"\\{sign}" for sign in "{}%#&$_"}
    | dict.fromkeys("\u2061\u2062\u2063\u2064", "")  # invisible operators
    | dict.fromkeys([*map(chr, range(0x300, 0x370)), "\u20d7"], "")  # accents with no base
    | {"−": "-", "^": "\\hat{}", "'": "{'}"}
)
_NEEDLESS_SPACE = re.compile(r"(\\[A-Za-z]+) (?![A-Za-z])")
_ONE_SYMBOL = re.compile(r"[^\W_]+|\\[A-Za-z]+ ?|.")
# Commands such as \alpha are for formulas, and fail within \text.
_SIGNS = re.escape("".join(chr(code) for code in _SYMBOLS if chr(code) not in "{}%#&$_'"))
_WORDS = re.compile(f"[^{_SIGNS}]+|(.)")
_RESERVED = re.compile("[{}%#&$_]")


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
        token, font = _token(tag, element.text), _FONTS.get(element.attr("mathvariant"))
        return f"\\{font}{{{token}}}" if font else token
    parts = [_convert(child, depth + 1) for child in children]
    if len(parts) == 2 and (accent := _ACCENTS.get((tag, children[1].text.strip()))):
        return f"\\{accent}{{{parts[0]}}}"
    if (
        tag == "mfrac"
        and len(parts) == 2
        and _NO_LINE.fullmatch(element.attr("linethickness") or "")
    ):
        return f"{{{parts[0]}\\atop {parts[1]}}}"
    has_limits = tag in _AS_LIMITS and _TAKES_LIMITS.fullmatch(parts[0])
    count, layout = _LAYOUTS.get(_AS_LIMITS[tag] if has_limits else tag, (0, ""))
    if count == len(parts):
        if tag.startswith("msu"):
            parts[0] = _grouped(parts[0])
        elif tag == "mroot" and not parts[1].isalnum():
            parts[1] = f"{{{parts[1]}}}"
        return layout.format(*parts)
    match tag:
        case "msqrt":
            return f"\\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            return _fenced(element, parts)
        case "mmultiscripts":
            tags = [child.tag.rpartition(":")[2] for child in children]
            split = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
            after = _scripts(parts[1:split]).removeprefix("{}")
            return _scripts(parts[split + 1 :]) + _grouped(parts[0]) + after
        case "mtable":
            return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
        case "mtr" | "mlabeledtr":
            return " & ".join(parts)
    return "".join(parts)


def _grouped(base: str) -> str:
    return base if _ONE_SYMBOL.fullmatch(base) else f"{{{base}}}"


def _scripts(parts: list[str]) -> str:
    """Pairs of a subscript and a superscript, each on an empty base."""
    return "".join(
        "{}" + (low and f"_{{{low}}}") + (high and f"^{{{high}}}")
        for low, high in zip(parts[::2], parts[1::2], strict=False)
    )


def _fenced(element: Element, parts: list[str]) -> str:
    """An attribute that is empty stands for no sign. The last separator serves for the rest."""
    opening, closing, separators = (
        "".join((usual if (stated := element.attr(name)) is None else stated).split())
        for name, usual in (("open", "("), ("close", ")"), ("separators", ","))
    )
    signs = [opening, *(separators[n : n + 1] or separators[-1:] for n in range(len(parts) - 1))]
    inside = (sign.translate(_SYMBOLS) + part for sign, part in zip(signs, parts, strict=True))
    return "".join(inside) + closing.translate(_SYMBOLS)


def _token(tag: str, text: str) -> str:
    if text.strip() in _FUNCTIONS:
        return f"\\{text.strip()} "
    if tag != "mtext":
        return text.strip().translate(_SYMBOLS)
    runs = _WORDS.finditer(re.sub(r"\s+", " ", text))
    return "".join(
        run[1].translate(_SYMBOLS)
        if run[1]
        else "\\text{" + _RESERVED.sub(r"\\\g<0>", run[0]) + "}"
        for run in runs
    )
