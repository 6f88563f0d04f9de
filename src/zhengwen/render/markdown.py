"""The body's HTML as GitHub-flavoured Markdown."""

from __future__ import annotations

import re
import unicodedata

import turbohtml
from turbohtml import Element, Markdown, Node, Text

# LaTeX ignores spaces, and a space disarms what Markdown would read as a tag, link or emphasis.
_ACTIVE_IN_FORMULA = re.compile(
    r"<(?=\S)|&(?=#?\w+;)|\](?=[(\[:])|(?<![^\W_])_(?=\S)|(?<=\S)(?=\*)|\*(?=\S)|~(?=\S)"
)
_DELIMITERS = {"strong": "**", "em": "*", "del": "~~"}
# The library rereads the whole line after each converted tag, which is quadratic. This control
# character, which no page text keeps, stands in for ">" until the library is done.
_TAG_END = "\x01"
_VERBATIM_TAG = "section"  # a block tag that the body never uses
_BEYOND_PIPES = "[colspan], [rowspan], pre, blockquote, ul, ol, dl, figure"
_BLANK_LINE = re.compile(r"\n(?=[ \t]*+\n)")


def to_markdown(html: str) -> str:
    fragment = turbohtml.parse_fragment(html)
    # Markdown lacks these, and emphasis must be judged against the text beside it.
    fragment.strip_tags("mark, u")
    fragment.normalize()
    # Markdown has no players, so it links to them.
    for player in fragment.select("video, audio, iframe"):
        url = player.attr("src") or ""
        link = Element("a", {"href": url})
        link.text = player.attr("title") or url
        player.replace_with(link)
    for table in fragment.select("table"):
        if not _fits_pipes(table):
            verbatim = Element(_VERBATIM_TAG)
            # A blank line would end the HTML and hand the rest to Markdown.
            verbatim.text = _BLANK_LINE.sub("&#10;", table.html)
            table.replace_with(verbatim)
        elif (row := table.find("tr")) is not None and len(row) == 2 and row.find("td") is not None:
            # A pipe table must have a head, and the first pair of a fact sheet is none.
            row.insert_before(Element("tr", children=[Element("th"), Element("th")]))
    return fragment.to_markdown(_STYLE).replace(_TAG_END, ">")


def _fits_pipes(table: Element) -> bool:
    """A pipe table has no spans and its cells hold one line. Any other table stays HTML."""
    if any("|" in mark.html for mark in table.select("sup, sub, strong, em, del")):
        return False  # the library would escape the bar twice
    # In a tight list item, its rows would run on from the nested list or quotation above.
    return table.select_one(_BEYOND_PIPES) is None and not table.matches("li > :not(p) + table")


def _formula(element: Element, _: str) -> str:
    latex = _ACTIVE_IN_FORMULA.sub(r"\g<0> ", element.text).replace("`", "'")
    return latex.replace("|", "\\vert ") if element.closest("td, th") is not None else latex


def _as_tag(element: Element, content: str) -> str:
    return f"<{element.tag}>{content}</{element.tag}{_TAG_END}"


def _emphasis(element: Element, content: str) -> str:
    """Delimiters wherever CommonMark reads them, else the tag.

    The library alone writes the tag whenever an edge is not ASCII, and so for all Chinese.
    """
    if _can_flank(content[:1], element.previous_sibling, -1) and _can_flank(
        content[-1:], element.next_sibling, 0
    ):
        return f"{_DELIMITERS[element.tag]}{content}{_DELIMITERS[element.tag]}"
    return _as_tag(element, content)


def _can_flank(inner: str, neighbour: Node | None, side: int) -> bool:
    """Beside inner punctuation, a delimiter needs a space or punctuation on its outside."""
    if inner in "*~" or (isinstance(neighbour, Element) and neighbour.tag in _DELIMITERS):
        return False
    if inner.isalnum() or not isinstance(neighbour, Text):
        return True
    outer = neighbour.data[side]
    return outer == " " or unicodedata.category(outer).startswith("P")


def _verbatim(element: Element, _: str) -> str:
    return element.text


_STYLE = Markdown(
    converters={"span": _formula, "sup": _as_tag, "sub": _as_tag, _VERBATIM_TAG: _verbatim}
    | dict.fromkeys(_DELIMITERS, _emphasis)
)
