"""Tells a long menu from anything that might be body, without walking it.

A third of a usual page's elements are such menus.
"""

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
    links = len(list(element.iter_elements("a")))
    if links < LEAST_LINKS:
        return TOO_SHORT
    texts = list(element.stripped_strings)
    text = "".join(texts)
    if len(text) > LONGEST_ENTRY * links:
        return HOLDS_MORE
    may_hold_sentence = "。" in text or max(map(len, texts), default=0) > SENTENCE_LENGTH
    return HOLDS_MORE if may_hold_sentence and _UNLINKED_SENTENCES(element) else IS_MENU
