"""Turns what a user picks on the browser page into a rule, and into mends for one page alone."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from turbohtml import Document

from zhengwen.explain.paths import Paths, is_named
from zhengwen.options import Options
from zhengwen.page.removal import remove, selected, split
from zhengwen.page.text import tidy
from zhengwen.service.schema import Mend

MAX_WORDING = 160  # a longer line is the page's own text
_PLACE = re.compile(r":nth-[\w-]+\(\d+\)")
_OF_ONE_PAGE = re.compile(r":(?:nth|first|last|only)-|#[\w-]*\d", re.IGNORECASE)
# What stands before a colon or, in Chinese, before a space.
_LABEL = re.compile(r"[^\d:：]{2,24}[:：](?=.)|[\u4e00-\u9fff]{2,12}(?= )")


def offers(document: Document, pick: Mend) -> Iterator[Mend]:
    """The ways to make a new mend. The first is the default, and takes nothing but the pick."""

    def offer(scope: str, selector: str) -> Mend:
        count = len(selected(document, selector))
        return Mend(option=pick.option, selector=selector, scope=scope, count=count)

    css, line = split(pick.selector)
    like, elements = _PLACE.sub("", css), document.select(css)
    if pick.scope == "typed":
        yield offer("page" if _OF_ONE_PAGE.search(css) else "names", pick.selector)
        return
    is_removal = pick.option == "remove_selectors"
    # The only paragraph or quotation in an element here may be one of many on the next page.
    is_lasting = (is_named(like) or not is_removal) and document.select(like) == elements
    if is_lasting and not line:
        yield offer("names", like)
    text = line["wording"] if line else tidy(" ".join(element.text for element in elements))
    by_wording = is_removal and 0 < len(text) <= MAX_WORDING
    if by_wording and (same := offer("wording", f"{like}::line('{text}')")).count == 1:
        yield same
    yield offer("page", pick.selector)
    if by_wording and (label := _LABEL.match(text)):
        yield offer("label", f"{like}::line-starting('{label[0]}')")
    if not (is_lasting or line):
        yield offer("like", like)


def with_mends(options: Options, mends: Sequence[Mend]) -> Options:
    """A later choice of a part replaces an earlier one, and removals add up."""
    chosen: dict[str, Any] = {mend.option: mend.selector for mend in mends}
    removed = [mend.selector for mend in mends if mend.option == "remove_selectors"]
    chosen["remove_selectors"] = (*options.remove_selectors, *removed)
    return replace(options, **chosen)


def page_only(document: Document, mends: Sequence[Mend]) -> list[Mend]:
    """The chosen parts that no rule holds, with their paths once every removal has run.

    A path counts siblings as they stood when it was picked, so the mends are made again in order.
    """
    picks = {}
    for mend in mends:
        if mend.option == "remove_selectors":
            remove(document, mend.selector)
        else:
            picks[mend.option] = mend, document.select(mend.selector)
    paths, left = Paths(document), set(document.iter_elements())
    moved = []
    for mend, elements in picks.values():
        path = ", ".join(paths.of(element) for element in elements if element in left)
        if mend.scope == "page" and (path or not elements):  # scripts may build the element
            moved.append(mend.model_copy(update={"selector": path or mend.selector}))
    return moved
