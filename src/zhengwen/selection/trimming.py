"""Rules that cut from the body what a reader knows at a glance is not part of it."""

from __future__ import annotations

from collections import Counter

from zhengwen.outline.build import Outline
from zhengwen.page import context
from zhengwen.page.model import CODE, Block, Box
from zhengwen.selection.model import Role, Selection
from zhengwen.selection.phrases import role_by_wording

FOLDED_LENGTH = 300  # hidden text this long is folded away, not a message that waits
REPEAT_LENGTH = 60
TEASER_LENGTH = 24
_VERBATIM = context.TABLE | context.PRE | context.LIST_ITEM


def drop_hidden(selection: Selection, outline: Outline) -> None:
    """Hidden text goes, unless it is the body itself or a folded part of it."""
    kept = selection.kept_blocks()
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
            selection.drop(block.index, Role.FURNITURE, "hidden")


def drop_set_phrases(selection: Selection, outline: Outline) -> None:
    """Editor lines, pagers, and the labels of adverts and of related links."""
    for block in selection.kept_blocks():
        if block.kind != CODE and (role := role_by_wording(block)):
            selection.drop(block.index, role, "a set phrase")


def drop_teasers(selection: Selection, outline: Outline) -> None:
    """A lone box inside an article, with a linked headline and a taste of another story."""
    rows, kept = outline.rows, selection.kept
    for line, row in enumerate(rows[:-1]):
        if row.link_length < max(TEASER_LENGTH, row.length) or not kept[rows[line + 1].block]:
            continue
        box = row.node.wider
        is_boxed = box.first == line and box.last - line <= 3 and box.group.count == 1
        is_inset = is_boxed and line and not row.context & _VERBATIM and row.link_kind > 2
        if is_inset and box.length * 4 < box.wider.prose:
            for inner in rows[line : box.last]:
                selection.drop(inner.block, Role.RELATED, "a teaser of another story")


def drop_repeats(selection: Selection, outline: Outline) -> None:
    """A pull quote, or a second copy for another screen size. A refrain stays."""
    first: dict[str, Block] = {}
    for block in selection.kept_blocks():
        if block.length >= REPEAT_LENGTH and not block.context & (_VERBATIM | context.QUOTE):
            twin = first.setdefault(block.text, block)
            if _look(twin.box) != _look(block.box):
                selection.drop(block.index, Role.FURNITURE, "a repeat")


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


RULES = (drop_hidden, drop_set_phrases, drop_teasers, drop_repeats)
