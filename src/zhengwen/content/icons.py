"""What a table's cell says when it holds an icon and no text."""

from __future__ import annotations

import re

from zhengwen.page.model import Box
from zhengwen.page.text import tidy

MAX_NAME_LENGTH = 40
MAX_ELEMENTS = 8

_WORD = re.compile("[a-z]+")
_SIGNS = {
    **dict.fromkeys(("check", "checkmark", "tick", "done"), "✓"),
    **dict.fromkeys(("cross", "times", "xmark", "close", "cancel"), "✗"),
}
# As an icon's name these say enough; in a class or a file's name they stand for a sign.
_ANSWERS = _SIGNS | {"yes": "✓", "ok": "✓", "true": "✓", "no": "✗", "false": "✗"}


def sign_in(cell: Box) -> str:
    """The name that the page gives the icon, else a tick or a cross if it is named as one."""
    elements = cell.element.select("*")
    if not elements or len(elements) > MAX_ELEMENTS or cell.element.select_one("a, button, input"):
        return ""
    for element in elements:
        for attribute in ("alt", "aria-label", "title"):
            if 0 < len(name := tidy(element.attr(attribute) or "")) <= MAX_NAME_LENGTH:
                return _SIGNS.get(name.lower().removesuffix(" icon"), name)
    # An icon's own <title>, its ligature, or its words for screen readers.
    unread = cell.element.select_one("title, span, i") if cell.first == cell.last else None
    if unread is not None and 0 < len(name := tidy(unread.text)) <= MAX_NAME_LENGTH:
        return _SIGNS.get(name, name)
    for element in elements:
        file = (element.attr("src") or element.attr("href") or "").rpartition("/")[2]
        for word in _WORD.findall(f"{element.attr('class')} {file}".lower()):
            if word in _ANSWERS or (word == "x" and element.tag in ("svg", "i")):
                return _ANSWERS.get(word, "✗")
    return ""
