"""Tells a long menu from anything that might be body, without walking it.

A third of a usual page's elements are such menus.
"""

from itertools import islice

from turbohtml import Element, XPath

LEAST_LINKS = 8
LONGEST_ENTRY = 40  # characters for each link, on average
SENTENCE_LENGTH = 60

IS_MENU, TOO_SHORT, HOLDS_MORE = range(3)

_NOT_IN_MENUS = ("h1", "main", "article", "time", "pre")
_UNLINKED_SENTENCES = XPath(
    f"count(.//text()[string-length(normalize-space()) > {SENTENCE_LENGTH} or contains(., '。')]"
    "[not(ancestor::a or parent::script or parent::style)])"
)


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
    return HOLDS_MORE if may_hold_sentence and _UNLINKED_SENTENCES(element) else IS_MENU
