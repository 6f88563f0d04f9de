"""Rules that keep the body whole, where scores block by block would leave holes in it."""

from __future__ import annotations

from itertools import pairwise

from zhengwen.body.tables import is_data_table
from zhengwen.outline import cues
from zhengwen.outline.build import Outline
from zhengwen.outline.units import Node
from zhengwen.page import context
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.selection.model import Role, Selection

WHOLE_SHARE = 0.5  # of a table or a list, from which the rest of it follows
LONGEST_GAP = 4
GALLERY_PICTURES = 3
_APART = context.HIDDEN | context.CONTROL | context.NAV | context.ASIDE | context.CAPTION
_NOTE = cues.NOTE
_NOT_GALLERY = cues.RELATED | cues.SIDE | cues.COMMENT | cues.MENU | cues.ADVERT


def complete_tables(selection: Selection, outline: Outline) -> None:
    for table in _partly_kept(selection, context.TABLE, ("table",)):
        if is_data_table(selection.page, table):
            _keep_all(selection, table, "part of a kept table")


def complete_lists(selection: Selection, outline: Outline) -> None:
    for box in _partly_kept(selection, context.LIST_ITEM, ("ul", "ol")):
        blocks = selection.page.blocks[box.first : box.last]
        if all(block.box.tag == "li" and not block.box.classes for block in blocks):
            _keep_all(selection, box, "part of a kept list")


def fill_gaps(selection: Selection, outline: Outline) -> None:
    """Listings, subheadings and plain paragraphs between two kept blocks."""
    blocks = selection.page.blocks
    for before, after in pairwise(selection.kept_blocks()):
        if not 1 < after.index - before.index <= LONGEST_GAP + 1:
            continue
        for block in blocks[before.index + 1 : after.index]:
            if not block.text or block.context & _APART:
                continue
            if block.link_length * 2 > block.length:
                if _is_subheading(block, after) and _links_within_page(block):
                    selection.keep(block.index, "a subheading that links to itself")
            elif selection.roles[block.index] is not Role.FURNITURE:
                continue
            elif (
                block.kind == CODE or _is_subheading(block, after) or _is_peer(block, before, after)
            ):
                selection.keep(block.index, "between kept blocks")


def keep_footnotes(selection: Selection, outline: Outline) -> None:
    """Notes that the kept text points to."""
    notes = _note_nodes(outline)
    if not notes:
        return
    targets = {
        (box.element.attr("href") or "").partition("#")[2]
        for block in selection.kept_blocks()
        if block.link_length
        for owner in block.owners
        for box in (owner, owner.parent)
        if box is not None and box.tag == "a"
    } - {""}
    noted: set[int] = set()
    for node in notes:
        if node.first not in noted:
            noted.update(range(node.first, node.last))
    in_notes = {outline.rows[line].block for line in noted}
    covered = 0
    for box in selection.page.boxes if targets else ():
        is_note = box.first in in_notes and box.last - box.first <= LONGEST_GAP
        if is_note and box.index >= covered and targets.intersection(box.names.split()):
            _keep_all(selection, box, "a footnote to the body")
            covered = box.end


def keep_gallery(selection: Selection, outline: Outline) -> None:
    """Where pictures follow the headline and outweigh the text, their captions are the body."""
    captions = []
    other = 0.0
    for row in outline.rows[outline.headline + 1 :] if outline.headline >= 0 else ():
        is_caption = selection.roles[row.block] is Role.CAPTION or row.context & context.CAPTION
        if is_caption and not row.link_length and not row.node.outer_cues & _NOT_GALLERY:
            captions.append(row)
        elif (other := other + row.length) > 300 + 50 * len(captions):
            break
    if len(captions) < GALLERY_PICTURES:
        return
    text = sum(block.length for block in selection.kept_blocks())
    if text < 150 * len(captions):
        for row in captions:
            selection.keep(row.block, "a gallery's caption")


def _note_nodes(outline: Outline) -> list[Node]:
    return [node for node in outline.nodes if node.cues & _NOTE]


def _is_subheading(block: Block, after: Block) -> bool:
    return bool(block.context & context.HEADING) and after.index - block.index <= 2


def _links_within_page(block: Block) -> bool:
    link = block.owners[0].element.closest("a")
    return link is not None and (link.attr("href") or "").startswith("#")


def _is_peer(block: Block, before: Block, after: Block) -> bool:
    box = block.box
    return after.index - before.index == 2 and all(
        (other.parent, other.tag, other.classes) == (box.parent, box.tag, box.classes)
        for other in (before.box, after.box)
    )


def _partly_kept(selection: Selection, inside: int, tags: tuple[str, ...]) -> list[Box]:
    """The innermost boxes with one of the tags whose text is mostly kept, but not all."""
    seen: set[Box] = set()
    found = []
    for block in selection.kept_blocks():
        box: Box | None = block.box if block.context & inside else None
        while box is not None and box not in seen:
            seen.add(box)
            if box.tag in tags:
                if WHOLE_SHARE <= _kept_share(selection.page, selection.kept, box) < 1:
                    found.append(box)
                break
            box = box.parent
    return found


def _kept_share(page: Page, kept: list[bool], box: Box) -> float:
    if all(kept[box.first : box.last]):
        return 1.0
    blocks = page.blocks[box.first : box.last]
    total = sum(block.length for block in blocks)
    return sum(block.length for block in blocks if kept[block.index]) / max(total, 1)


def _keep_all(selection: Selection, box: Box, reason: str) -> None:
    for block in selection.page.blocks[box.first : box.last]:
        if block.text and not selection.kept[block.index] and not block.context & context.CONTROL:
            selection.keep(block.index, reason)


RULES = (complete_tables, complete_lists, fill_gaps, keep_footnotes, keep_gallery)
