# cython: annotation_typing=True
"""Rules that cut from the body what a reader knows at a glance is not part of it."""

from __future__ import annotations

from collections import Counter

from zhengwen.content.phrases import (
    LONGEST,
    is_appeal,
    is_closing_notice,
    is_shell_line,
    role_by_wording,
)
from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.page import context
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.model import Block, Box
from zhengwen.page.wholes import container_of
from zhengwen.vocabulary import parts

FOLDED_LENGTH = 300  # hidden text this long is folded away, not a message that waits
SENTENCE_LENGTH = 400  # text with fewer commas and stops than one in so many is a row of keywords
PARAGRAPH = 100
REPEAT_LENGTH = 60
COPY_LENGTH, MOST_COPIES = 600, 3  # longer than a refrain, and less often
APPEAL_LINES, BUTTON_LENGTH = 8, 40
CLOSING_LINES = 5
BYLINE_LINES, LABEL_LENGTH = 3, 20
DATE_LENGTH, DATE_DIGITS = 70, 0.15
_CONTROLS = ("input", "button", "label", "form")
_VERBATIM = context.TABLE | context.PRE | context.LIST_ITEM


def drop_hidden(draft: Draft) -> None:
    """Hidden text goes, unless it is the body itself or a folded part of it."""
    hidden: dict[Box, list[Block]] = {}
    hiders: dict[Box, Box] = {}
    shown = 0
    for block in draft.kept_blocks():
        if block.context & context.HIDDEN:
            hidden.setdefault(_hider(block.box, hiders), []).append(block)
        else:
            shown += block.length
    panels = Counter([(hider.tag, hider.classes) for hider in hidden if hider.classes])
    for hider, blocks in hidden.items():
        length = sum([block.length for block in blocks])
        is_text = sum([b.stops + b.commas for b in blocks]) * SENTENCE_LENGTH > length
        is_panel = panels[hider.tag, hider.classes] > 2 or hider.context & context.DETAILS
        is_long = (
            length >= min(FOLDED_LENGTH, shown) or sum([b.prose > PARAGRAPH for b in blocks]) > 1
        )
        if shown and not is_panel and not (is_long and is_text):
            for block in blocks:
                draft.drop(block.index, Role.FURNITURE, "hidden")


def drop_empty_shell(draft: Draft) -> None:
    """On a page with nothing else, its menu or its request for JavaScript is still no body."""
    kept = draft.kept_blocks()
    if all(block.context & context.NAV and 2 * block.link_length > block.length for block in kept):
        for block in kept:
            draft.drop(block.index, Role.FURNITURE, "only a menu")
    elif len(kept) < CLOSING_LINES and all(map(is_shell_line, kept)):
        for block in kept:
            draft.drop(block.index, Role.FURNITURE, "the page waits for its scripts")


def drop_fallbacks(draft: Draft) -> None:
    """A page that was saved after its scripts ran still has its text for readers without them."""
    kept = draft.kept_blocks()
    fallbacks = [block for block in kept if block.context & context.NOSCRIPT]
    shown = (
        {block.text for block in kept if not block.context & context.NOSCRIPT} if fallbacks else ()
    )
    repeated = sum([block.length for block in fallbacks if block.text in shown])
    for block in fallbacks if 2 * repeated > sum([block.length for block in fallbacks]) else ():
        draft.drop(block.index, Role.FURNITURE, "a repeat")


def drop_captions(draft: Draft) -> None:
    """Captions go with their pictures, and are no part of running text."""
    captions, balance = [], 0
    for block in draft.kept_blocks():
        if is_marked_caption(block):
            captions.append(block)
            balance -= block.length
        else:
            balance += block.length
    for block in captions if balance > 0 else ():
        draft.drop(block.index, Role.CAPTION, "a caption")


def drop_set_phrases(draft: Draft) -> None:
    """Editor lines, pagers, pointers to other stories and the labels of adverts."""
    for block in draft.kept_blocks():
        is_line = block.length <= LONGEST * (2 if block.link_length else 1)
        is_item = block.context & _VERBATIM and not block.link_length and block.box.tag != "p"
        if is_line and not is_item and (role := role_by_wording(block)):
            draft.drop(block.index, role, "a set phrase")


def drop_datelines(draft: Draft) -> None:
    """Labelled dates between the headline and the first paragraph."""
    blocks = draft.kept_blocks()
    for count, block in enumerate(blocks[:BYLINE_LINES]):
        is_labelled = block.cues & parts.BYLINE or 0 < block.colon_at < LABEL_LENGTH
        is_date = block.has_year and block.digits > DATE_DIGITS and block.length < DATE_LENGTH
        if not (is_date and is_labelled):
            for dated in blocks[:count] if block.prose else ():
                draft.drop(dated.index, Role.BYLINE, "a byline or a date beside the headline")
            return


def drop_appeals(draft: Draft) -> None:
    """A small box with something to press, which asks for consent, an address or money."""
    blocks, total = draft.kept_blocks(), 0
    for block in blocks:
        total += block.length
    judged: dict[Box, bool] = {}
    for block in blocks:
        box = container_of(block)
        if box.last_line - box.first_line <= APPEAL_LINES and box.length * 2 < total:
            if box not in judged:
                judged[box] = _is_appeal(box, draft.page.lines[box.first_line : box.last_line])
            if judged[box]:
                draft.drop(block.index, Role.FURNITURE, "an appeal to the reader")


def drop_closing_notices(draft: Draft) -> None:
    """Small print, appeals to the reader and a heading that heads nothing, at the body's end."""
    is_last = True
    for block in reversed(draft.kept_blocks()[1:][-CLOSING_LINES:]):
        if not block.context & (_VERBATIM | context.QUOTE) and is_closing_notice(block):
            draft.drop(block.index, Role.FURNITURE, "a notice or an appeal at the end")
            continue
        if is_last and block.context & context.HEADING and not block.ends_sentence:
            draft.drop(block.index, Role.FURNITURE, "a heading with nothing under it")
        is_last = False


def drop_repeats(draft: Draft) -> None:
    """A pull quote, or text that is set again for print or for another screen. A refrain stays."""
    first: dict[str, Block] = {}
    run: list[Block] = []  # of neighbours that were all said before
    for block in draft.kept_blocks():
        twin = first.setdefault(block.text, block) if block.copies > 1 else block
        if twin is not block:
            run.append(block)
            if _is_long_prose(block) and _is_long_prose(twin) and twin.shape is not block.shape:
                draft.drop(block.index, Role.FURNITURE, "a repeat")
        elif run:
            _drop_copy(draft, run)
            run = []
    _drop_copy(draft, run)


def _drop_copy(draft: Draft, run: list[Block]) -> None:
    # Last cells or items may open a new table or list.
    while run and run[-1].context & _VERBATIM and run[-1].length < REPEAT_LENGTH:
        run.pop()
    if sum([b.length for b in run if b.copies <= MOST_COPIES and _is_long_prose(b)]) >= COPY_LENGTH:
        for block in run:
            draft.drop(block.index, Role.FURNITURE, "a repeat")


def _is_appeal(box: Box, lines: list[Block]) -> bool:
    if box.context & (_VERBATIM | context.QUOTE):
        return False
    if box.element.find("input", type="email") is not None:
        return True
    has_button = any(block.link_length == block.length < BUTTON_LENGTH for block in lines)
    if not has_button and next(box.element.iter_elements(_CONTROLS), None) is None:
        return False
    return is_appeal(" ".join([block.text for block in lines]))


def _is_long_prose(block: Block) -> bool:
    return block.length >= REPEAT_LENGTH and not block.context & (_VERBATIM | context.QUOTE)


def _hider(box: Box, known: dict[Box, Box]) -> Box:
    """The outermost hidden box around this one."""
    path = []
    while box not in known and box.parent is not None and box.parent.context & context.HIDDEN:
        path.append(box)
        box = box.parent
    hider = known.get(box, box)
    known.update(dict.fromkeys(path, hider))
    return hider
