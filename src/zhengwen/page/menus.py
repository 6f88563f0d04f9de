"""Tells a long menu from anything that might be body, without walking it.

A third of a usual page's elements are such menus.
"""

import re
from itertools import islice

from turbohtml import Element, Text

LEAST_LINKS = 8
LONGEST_ENTRY = 40  # characters for each link, on average
SENTENCE_LENGTH = 60

IS_MENU, TOO_SHORT, HOLDS_MORE = range(3)

_NOT_IN_MENUS = ("h1", "main", "article", "time", "pre")
_SPACES = re.compile("[ \t\r\n]+")


def judge_menu(element: Element) -> int:
    if next(element.iter_elements(_NOT_IN_MENUS), None) is not None:
        return HOLDS_MORE
    links = element.iter_elements("a")
    if next(islice(links, LEAST_LINKS - 1, None), None) is None:
        return TOO_SHORT
    length = 0
    may_hold_sentence = False
    for text in element.stripped_strings:
        length += len(text)
        if len(text) > SENTENCE_LENGTH or "。" in text:
            may_hold_sentence = True
    # The text needs a link for each LONGEST_ENTRY of it, and the first few are counted already.
    wanted = (length - 1) // LONGEST_ENTRY - LEAST_LINKS
    if wanted >= 0 and next(islice(links, wanted, None), None) is None:
        return HOLDS_MORE
    return HOLDS_MORE if may_hold_sentence and _has_unlinked_sentence(element) else IS_MENU


def _has_unlinked_sentence(element: Element) -> bool:
    for node in element.descendants:
        if type(node) is Text and ("。" in (text := node.data) or len(text) > SENTENCE_LENGTH):
            is_sentence = "。" in text or len(_SPACES.sub(" ", text).strip(" ")) > SENTENCE_LENGTH
            owner = node.parent
            if is_sentence and isinstance(owner, Element) and not owner.closest("a, script, style"):
                return True
    return False
