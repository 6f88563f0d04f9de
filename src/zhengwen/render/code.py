"""What a listing is written in, and whether it is code at all."""

from __future__ import annotations

import re

from zhengwen.page.enclosing import enclosing
from zhengwen.page.markup import words
from zhengwen.page.model import Block, Box
from zhengwen.page.text import HAN_LENGTH
from zhengwen.vocabulary.markup import LANGUAGE_ATTRIBUTES, LANGUAGES

MAX_WRAPPERS = 6
# A listing with no markup inside is prose if most of its characters are Chinese.
MIN_PROSE_HAN_SHARE = 0.6

_NAME = r"([a-z][\w+#-]{0,23})(?![\w+#-])"
_IN_CLASS = re.compile(
    r"(?<![\w-])(?:(?:mw-highlight-)?lang(?:uage)?[-:]|highlight-(?:source-|text-)?"
    rf"|brush: ?|src-|enlighter-l-){_NAME}"
)
_IN_ATTRIBUTE = re.compile(_NAME)
_ATTRIBUTES = (*LANGUAGE_ATTRIBUTES, "data-enlighter-language", "data-tagsearch-lang", "lang")
_NO_LANGUAGE = words("auto none plain plaintext text txt default nohighlight undefined")


def language_of(block: Block) -> str:
    """The language that the listing, its <code> or its wrappers name, or ""."""
    code = enclosing(block.owners[0], "code")
    boxes = [code] if code.index > block.box.index else []
    box: Box | None = block.box
    while box is not None and len(boxes) < MAX_WRAPPERS and box.last - box.first <= MAX_WRAPPERS:
        boxes.append(box)
        box = box.parent
    name = next(filter(None, map(_named_language, boxes)), "")
    return "" if name in _NO_LANGUAGE else name


def _named_language(box: Box) -> str:
    for attribute in _ATTRIBUTES:
        value = (box.element.attr(attribute) or "").lower()
        # `lang` more often names a human language.
        if _IN_ATTRIBUTE.fullmatch(value) and (attribute != "lang" or value in LANGUAGES):
            return value
    classes = box.classes.lower()
    if named := _IN_CLASS.search(classes):
        return named[1]
    if box.last - box.first > 2:
        return ""
    # As in `hljs python`.
    return next((word for word in classes.split() if word in LANGUAGES), "")


def is_prose(block: Block) -> bool:
    """Notices and answers are often pasted into a bare <pre>, to keep their line ends."""
    han = (block.length - len(block.text)) / (HAN_LENGTH - 1)
    if han < MIN_PROSE_HAN_SHARE * len(block.text) or "。" not in block.text:
        return False
    return block.box.element.find("code") is None and not language_of(block)
