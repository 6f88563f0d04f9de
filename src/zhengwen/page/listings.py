"""Knows a code listing that is no plain <pre>, and the gutters and labels that come with one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from textwrap import dedent

from turbohtml import Element, Node, Text

from zhengwen.page.context import HEADING, LINK
from zhengwen.page.model import Block, Box
from zhengwen.vocabulary.markup import CODE_NAME, CODE_TOOLS, LANGUAGES

LONGEST_LABEL = 60
LABEL_STRINGS = 8
LABEL_REACH = 5  # wrappers between a label and what it shares with its listing
SAMPLE_STRINGS = 300
CHARACTERS_PER_SIGN = 50

_NOT_IN_CODE = ("p", "h1", "h2", "h3", "h4", "img", "script", "style", "iframe", "input", "pre")
_CODE_SIGN = re.compile(r"[={};_<>]|\w[(\[]|\$[ a-zA-Z{(]| --?[a-z]")
_TOOL_NAME = re.compile(
    r"(?<![a-z])(?:toolbar|tools|actions|btn|buttons?|copy|collapse|expand)(?![a-z])|Toolbar|Button"
)
_FILE_NAME = re.compile(r"\w\.[a-z]|\w/\w")
_TOOL = "|".join(sorted(map(str.strip, CODE_TOOLS.split("|")), key=len, reverse=True))
_LANGUAGE = "|".join(map(re.escape, sorted(LANGUAGES, key=len, reverse=True)))
_LABEL = re.compile(rf"\W*+(?:{_LANGUAGE})?(?:\W*+({_TOOL}))*+\W*+(?:{_LANGUAGE})?", re.IGNORECASE)


def is_listing(box: Box, is_declared: bool) -> bool:
    """Whether an element that might be a listing is one. `is_declared`: its markup says code."""
    element = box.element
    if box.tag == "code":
        return _stands_alone(element) and _has_lines(element, is_declared or "lang" in box.classes)
    if box.tag == "table":
        return _is_numbered_table(element, box.cues & CODE_NAME != 0)
    if box.tag not in ("div", "section", "figure", "blockquote"):
        return False
    if next(element.iter_elements(_NOT_IN_CODE), None) is not None:
        return False
    if is_declared:
        return True
    text = " ".join(islice(element.stripped_strings, SAMPLE_STRINGS))
    signs = len(_CODE_SIGN.findall(text))
    is_long = len(text) > LONGEST_LABEL or element.select_one("br, div + div, li + li") is not None
    return is_long and signs > 2 and signs * CHARACTERS_PER_SIGN > len(text)


def _stands_alone(code: Element) -> bool:
    after = code.next_sibling
    return not isinstance(after, Text) or after.data.isspace()


def _has_lines(code: Element, is_declared: bool) -> bool:
    if code.select_one("br, div, .line + .line") is not None:
        return code.find("img") is None
    holder = code.parent.tag if isinstance(code.parent, Element) else ""
    line_ends = code.text.strip().count("\n")
    if is_declared or holder in ("div", "figure", "section", "article"):
        return line_ends > 0
    return line_ends > 1 and holder != "td"  # one is where the source wraps


def _is_numbered_table(table: Element, is_named: bool) -> bool:
    """Whether the table opens with a cell of line numbers beside one that is all <pre>."""
    cell = table.find("td")
    if cell is None or not is_gutter_cell(cell) or table.find("th") is not None:
        return False
    beside = _beside(cell)
    if beside is None or _beside(beside) is not None:
        return False
    code = beside.select_one("pre, code" if is_named else "pre")
    return code is not None and code.text.strip() == beside.text.strip()


def holds_only_lines(holder: Element, line: Element) -> bool:
    return all(
        (child.tag == line.tag and set(child.attrs) & set(line.attrs) and child.find("p") is None)
        if isinstance(child, Element)
        else not isinstance(child, Text) or child.data.isspace()
        for child in holder
    )


def is_next_line(box: Box) -> bool:
    """Whether a child of <pre> is one of a row of <code>, or of spans with ids, each a line."""
    if box.tag != "code" and not (box.tag == "span" and box.names):
        return False
    before = box.element.previous_sibling
    if not isinstance(before, Element) or before.tag != box.tag:
        return False
    return box.tag == "code" or "id" in before.attrs


def touches_next(element: Element) -> bool:
    after = element.next_sibling
    return isinstance(after, Element) and after.tag != "br"


def _beside(element: Element) -> Element | None:
    return next((node for node in element.next_siblings if isinstance(node, Element)), None)


def holds_only_numbers(element: Element) -> bool:
    return all("".join(text.split()).rstrip(".:|").isdigit() for text in element.stripped_strings)


def is_gutter_cell(cell: Element) -> bool:
    return _beside(cell) is not None and holds_only_numbers(cell)


def is_inner_label(element: Element, beside_code: bool) -> bool:
    """Whether a part of a listing is its toolbar. Beside a <code>, a bare language is one too."""
    text = " ".join(islice(element.stripped_strings, LABEL_STRINGS))
    label = _label(text)
    if label is None or element.find("code") is not None or element.closest("code, .line"):
        return False
    if beside_code or element.tag == "span":
        return beside_code or (label[1] is not None and not text.isascii())
    after = _beside(element)
    is_unlike_a_line = after is not None and after.attr("class") != element.attr("class")
    return label[1] is not None or is_unlike_a_line


def is_outer_label(block: Block) -> bool:
    """Whether a line only names the language of a listing beside it, or is one of its tools."""
    label = _label(block.text)
    is_tool = label is not None and label[1] is not None
    is_language = label is not None and block.box.tag in ("div", "header")
    box, may_be_tool = block.owners[-1], not block.context & (HEADING | LINK)
    for _ in range(LABEL_REACH):
        if may_be_tool and _is_tool(box):
            is_tool = is_tool or not _FILE_NAME.search(block.text)
        if (is_tool or is_language) and _is_before_listing(box.element.next_siblings):
            return True
        if is_tool and _is_before_listing(box.element.previous_siblings):
            return True
        box = box.up()
    return False


def _is_tool(box: Box) -> bool:
    if box.tag == "button" or (box.classes and _TOOL_NAME.search(box.classes)):
        return box.tag != "summary"
    return "-" in box.up().tag and "slot" in box.element.attrs


def _is_before_listing(siblings: Iterator[Node]) -> bool:
    """Whether a listing is the first of the siblings, but for buttons and their labels."""
    for node in islice(siblings, 2 * LABEL_STRINGS):
        if isinstance(node, Element) and node.tag != "button" and "slot" not in node.attrs:
            return _opens_with_listing(node)
    return False


def _label(text: str) -> re.Match[str] | None:
    label = _LABEL.fullmatch(text) if len(text) <= LONGEST_LABEL else None
    return label if label and any(map(str.isalpha, text)) else None


def _opens_with_listing(element: Element) -> bool:
    inside = (element, *islice(element.descendants, 2 * LABEL_REACH))
    tags = (node.tag for node in inside if isinstance(node, Element))
    return next((tag for tag in tags if tag in ("pre", "p", "li")), "") == "pre"


def listing_text(block: Block) -> str:
    """The code, or "" if the block only numbers the lines of a listing beside it."""
    text = "".join(_without_line_numbers(block.pieces, block.owners)).rstrip().lstrip("\n")
    if text.startswith("1\n2") and holds_only_numbers(block.box.element):
        after = _beside(block.box.element)
        if after is not None and _opens_with_listing(after):
            return ""
    text = text.replace("\n \n", "\n\n")  # the space that holds an empty line open
    # Outside <pre>, the indentation that all lines share is the source's, not the code's.
    return dedent(text) if block.box.tag == "code" else text


def _without_line_numbers(pieces: tuple[str, ...], owners: tuple[Box, ...]) -> tuple[str, ...]:
    """A listing's pieces, less the numbers that count its lines from elements of their own."""
    numbers = [
        n
        for n, piece in enumerate(pieces[:-1])
        if (n == 0 or pieces[n - 1].endswith("\n")) and len(piece) < 9 and piece.strip().isdecimal()
    ]
    if len(numbers) < 2 or any(int(pieces[b]) != int(pieces[a]) + 1 for a, b in pairwise(numbers)):
        return pieces
    # The line end that the edge between the number's box and the code's has made.
    edges = {
        n + 1
        for n in numbers
        if pieces[n + 1] == "\n"
        and owners[n + 1].is_block
        and owners[n + 1].index >= owners[n].index
    }
    # A highlighted number in a column of data has a space or a sign after it.
    is_spaced = not edges and not any(pieces[n + 1][0].isalpha() for n in numbers)
    if is_spaced and not (numbers[0] == 0 and owners[0].element.attr("style")):
        return pieces
    left = list(pieces)
    for n in numbers:
        left[n] = ""
        left[n + 1] = left[n + 1].removeprefix("\n" if n + 1 in edges else " " * is_spaced)
    return tuple(left) if "".join(left).strip() else pieces
