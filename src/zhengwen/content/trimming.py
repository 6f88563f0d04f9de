"""Rules that cut from the body what a reader knows at a glance is not part of it."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile

from zhengwen.content.phrases import (
    LONGEST,
    asks_for_scripts,
    is_disclaimer,
    is_label_and_headline,
    role_by_wording,
)
from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.page import context
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.model import Block, Box

FOLDED_LENGTH = 300  # hidden text this long is folded away, not a message that waits
LAST_BLOCKS = 4
REPEAT_LENGTH = 60
COPY_LENGTH = 600  # longer than a refrain
TEASER_LENGTH = 24
POINTER_LENGTH = 30
_VERBATIM = context.TABLE | context.PRE | context.LIST_ITEM


def drop_hidden(draft: Draft) -> None:
    """Hidden text goes, unless it is the body itself or a folded part of it."""
    kept = draft.kept_blocks()
    hiders: dict[Box, Box] = {}
    hidden = [(b, _hider(b.box, hiders)) for b in kept if b.context & context.HIDDEN]
    if not hidden:
        return
    lengths: Counter[Box] = Counter()
    for block, hider in hidden:
        lengths[hider] += block.length
    shown = sum(block.length for block in kept) - lengths.total()
    panels = Counter((hider.tag, hider.classes) for hider in lengths if hider.classes)
    for block, hider in hidden:
        is_panel = panels[hider.tag, hider.classes] > 2 or block.context & context.DETAILS
        if not is_panel and lengths[hider] < min(FOLDED_LENGTH, shown):
            draft.drop(block.index, Role.FURNITURE, "hidden")


def drop_captions(draft: Draft) -> None:
    """Captions go with their pictures, which `body` chooses, and are no part of running text."""
    kept = draft.kept_blocks()
    captions = [block for block in kept if is_marked_caption(block)]
    if 2 * sum(block.length for block in captions) < sum(block.length for block in kept):
        for block in captions:
            draft.drop(block.index, Role.CAPTION, "a caption")


def drop_pointers(draft: Draft) -> None:
    """A few words and a colon, then another story's linked headline: so in any language."""
    for block in draft.kept_blocks():
        own_length = block.length - block.link_length
        if block.link_length < POINTER_LENGTH or not 0 < own_length < TEASER_LENGTH:
            continue
        if not block.context & _VERBATIM and is_label_and_headline(block):
            draft.drop(block.index, Role.RELATED, "points to another story")


def drop_last_headings(draft: Draft) -> None:
    """A heading at the very end heads something that was not kept."""
    kept = draft.kept_blocks()
    headings = list(takewhile(_is_heading, reversed(kept[-LAST_BLOCKS:])))
    if len(headings) < min(len(kept), LAST_BLOCKS - 1):
        for block in headings:
            draft.drop(block.index, Role.FURNITURE, "a heading with nothing under it")


def drop_set_phrases(draft: Draft) -> None:
    """Editor lines, pagers, and the labels of adverts and of related links."""
    for block in draft.kept_blocks():
        is_line = block.length <= LONGEST * (2 if block.link_length else 1)
        is_item = block.context & _VERBATIM and not block.link_length and block.box.tag != "p"
        if is_line and not is_item and (role := role_by_wording(block)):
            draft.drop(block.index, role, "a set phrase")


def drop_disclaimers(draft: Draft) -> None:
    """The site's legal notice at the body's end."""
    for block in reversed(draft.kept_blocks()[1:][-LAST_BLOCKS:]):
        if is_disclaimer(block.text):
            draft.drop(block.index, Role.FURNITURE, "a legal notice")


def drop_script_notice(draft: Draft) -> None:
    """A page that only asks for JavaScript has no article."""
    kept = draft.kept_blocks()
    if len(kept) <= LAST_BLOCKS:
        for block in kept:
            if asks_for_scripts(block.text):
                draft.drop(block.index, Role.FURNITURE, "a request for JavaScript")


def drop_teasers(draft: Draft) -> None:
    """A lone box inside an article, with a linked headline and a taste of another story."""
    rows, kept = draft.page.lines, draft.kept
    for line, row in enumerate(rows[:-1]):
        if row.link_length < max(row.length, TEASER_LENGTH) or not kept[rows[line + 1].index]:
            continue
        box = row.inner.widen()
        is_boxed = box.first_line == line and box.last_line - line <= 3 and box.template.count == 1
        is_inset = is_boxed and line and not row.context & _VERBATIM and row.link_kind > 2
        if is_inset and box.length * 4 < box.widen().prose:
            for inner in rows[line : box.last_line]:
                draft.drop(inner.index, Role.RELATED, "a teaser of another story")


def drop_repeats(draft: Draft) -> None:
    """A pull quote, or a paragraph set again for another screen size. A refrain stays."""
    first: dict[str, Block] = {}
    for block in draft.kept_blocks():
        if _is_long_prose(block):
            twin = first.setdefault(block.text, block)
            if _look(twin.box) != _look(block.box):
                draft.drop(block.index, Role.FURNITURE, "a repeat")


def drop_second_copy(draft: Draft) -> None:
    """A long passage that the page holds twice, as for printing, with its headings and lists."""
    copies: dict[str, int] = {}
    runs: list[list[Block]] = [[]]  # of neighbours that were all said before
    for block in draft.kept_blocks():
        copies[block.text] = copies.get(block.text, 0) + 1
        if copies[block.text] > 1:
            runs[-1].append(block)
        elif runs[-1]:
            runs.append([])
    for run in runs:
        # Last cells or items may open a new table or list.
        while run and run[-1].context & _VERBATIM and run[-1].length < REPEAT_LENGTH:
            run.pop()
        prose = 0
        for block in run:
            if copies[block.text] == 2 and _is_long_prose(block):
                prose += block.length
        if prose >= COPY_LENGTH:
            for block in run:
                draft.drop(block.index, Role.FURNITURE, "a second copy")


def _is_long_prose(block: Block) -> bool:
    return block.length >= REPEAT_LENGTH and not block.context & (_VERBATIM | context.QUOTE)


def _is_heading(block: Block) -> bool:
    return bool(block.context & context.HEADING) and not block.text.endswith((".", "。", "!"))


def _look(box: Box) -> tuple[str, str, str]:
    return box.tag, box.classes, box.parent.classes if box.parent else ""


def _hider(box: Box, known: dict[Box, Box]) -> Box:
    """The outermost hidden box around this one."""
    path = []
    while box not in known and box.parent is not None and box.parent.context & context.HIDDEN:
        path.append(box)
        box = box.parent
    hider = known.get(box, box)
    known.update(dict.fromkeys(path, hider))
    return hider


RULES = (
    drop_captions,
    drop_pointers,
    drop_set_phrases,
    drop_disclaimers,
    drop_script_notice,
    drop_teasers,
    drop_second_copy,
    drop_repeats,
    drop_last_headings,
)
