"""The headings, lists and tables that editors and word processors build from other elements."""

from __future__ import annotations

import re

from turbohtml import Element, Text

from zhengwen.page.context import BY_TAG
from zhengwen.page.model import Box
from zhengwen.vocabulary.markup import SHOWN_AS_BLOCK, TYPE_ATTRIBUTES

DONE, NOT_DONE = "☑", "☐"

# What opens an item: a bullet, a letter that a symbol font draws as one, or a number.
_MARKER = re.compile(r"[-–•·●○◦▪■□◆◇►➢\uf000-\uf0fflnpuvoØü§]|\d{1,8}[.)、．]")
# An element's type, the last part of its custom tag, or a class such as `notion-quote-block`.
_KIND = re.compile(
    r"(?:[a-z]+-)??(?:(?P<p>p|paragraph)"
    r"|(?P<h>(?:h|heading[-_]?|header[-_]?)(?P<level>[1-6]|one|two|three|four)|heading"
    r"|(?:sub_)*header(?=-block))"
    r"|(?P<ol>oli|(?:ordered|numbered)(?:[-_]?list)?(?:[-_]?item)?)"
    r"|(?P<ul>uli|li|list[-_]?item|to[-_]?do|tli"
    r"|(?:unordered|bullet(?:ed)?)(?:[-_]?list)?(?:[-_]?item)?)"
    r"|(?P<blockquote>(?:block[-_]?)?quote))(?:-block)?"
)
_MARKER_NAME = re.compile(r"li-i\b|symbol|marker|order|number|index")
_LEVELS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_LEVEL_ATTRIBUTES = ("aria-level", "data-level", "level", "ne-level", "data-indent")
_LEVEL_IN_STYLE = re.compile(r"mso-list: ?l\d+ level(\d)|ql-indent-(\d)")
# For a role: the tag that it stands for, and those of the parents in which it does.
_ROLES = {
    "table": ("table", ""),
    "rowgroup": ("tbody", "table"),
    "row": ("tr", "table tbody"),
    **dict.fromkeys(("cell", "gridcell"), ("td", "tr")),
    **dict.fromkeys(("columnheader", "rowheader"), ("th", "tr")),
}
# By the value of an attribute such as `data-checked`.
TASK_SIGNS = {
    **dict.fromkeys(("true", "checked", "x"), DONE),
    **dict.fromkeys(("false", "unchecked", " "), NOT_DONE),
}


def take_role(box: Box, role: str) -> int:
    """Read a heading or a table that is made of `div` or `span` as one. Returns its hints."""
    if role == "heading":
        return take_kind(box, role)
    if role not in _ROLES or box.tag not in ("div", "span"):
        return 0
    tag, parents = _ROLES[role]
    return retag(box, tag) if not parents or box.up().tag in parents.split() else 0


def take_kind(box: Box, name: str) -> int:
    """Read the element as what an editor's name for it says. Returns its hints."""
    kind = _KIND.fullmatch(name.lower())
    if kind is None or box.tag in BY_TAG:
        return 0
    if kind["h"]:
        level = kind["level"] or str(level_of(box.element) or 2 + name.count("sub_"))
        return retag(box, f"h{min(_LEVELS.get(level, level), '6')}")
    if kind["ul"] or kind["ol"]:
        # The same names serve for a whole list, and for a wrapper inside an item.
        is_list = any(isinstance(child, Element) and _is_item(child) for child in box.element)
        if is_list or box.up().tag == "li":
            return retag(box, "ol" if kind["ol"] else "ul") if is_list else 0
    return retag(box, "li" if kind["ul"] or kind["ol"] else str(kind.lastgroup))


def retag(box: Box, tag: str) -> int:
    box.tag = tag
    box.context |= BY_TAG.get(tag, 0)
    return SHOWN_AS_BLOCK


def _names(element: Element) -> list[str]:
    return [element.tag, *(element.attr(name) or "" for name in TYPE_ATTRIBUTES)]


def _is_item(element: Element) -> bool:
    return any(name.lower().endswith(("item", "li")) for name in _names(element))


def is_numbered(item: Box) -> bool:
    """Whether an item that stands in no list is named as one of a numbered list."""
    kinds = (_KIND.fullmatch(name) for name in (*_names(item.element), *item.classes.split()))
    return any(kind and kind["ol"] for kind in kinds)


def level_of(element: Element) -> int:
    """The stated rank of a heading or depth of an item, or 0."""
    for name in _LEVEL_ATTRIBUTES:
        if (level := element.attr(name) or "") in tuple("123456789"):
            return int(level)
    styled = _LEVEL_IN_STYLE.search(f"{element.attr('style')} {element.attr('class')}")
    return int(styled[1] or styled[2]) if styled else 0


def is_marker(text: str, holder: Element) -> bool:
    """Whether an item's first text is its bullet or number. A bare number needs a box for it."""
    if text.isdecimal() and len(text) < 4:
        return _MARKER_NAME.search(f"{holder.tag} {holder.attr('class') or ''}") is not None
    return _MARKER.fullmatch(text) is not None


def is_typed_marker(span: Element) -> bool:
    """The Symbol font draws Greek for letters, where Wingdings draws bullets."""
    text, style = span.text.strip(), (span.attr("style") or "").lower()
    is_greek = text.isalpha() and "symbol" in style and "mso-list" not in style
    return not is_greek and is_marker(text, span)


def number_of(item: Element) -> int | None:
    """The number that opens an item which stands in no list."""
    first = next((n for n in item.descendants if isinstance(n, Text) and n.data.strip()), None)
    if first is None or not isinstance(first.parent, Element):
        return None
    text = first.data.strip()
    return (
        int(text.rstrip(".)、．"))
        if text[0].isdecimal() and is_marker(text, first.parent)
        else None
    )


def checkbox_sign(field: Element, item: Box) -> str:
    """The sign for a task's checkbox. That of a form or of a folding menu has a name or an id."""
    is_plain = "name" not in field.attrs and ("id" not in field.attrs or "disabled" in field.attrs)
    is_task = is_plain or "task" in item.classes
    if not is_task or (field.attr("type") or "").lower() != "checkbox":
        return ""
    return DONE if "checked" in field.attrs else NOT_DONE
