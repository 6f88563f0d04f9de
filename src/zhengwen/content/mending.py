"""Rules that keep the body whole, where scores block by block would leave holes in it."""

from __future__ import annotations

from itertools import pairwise

from zhengwen.content.roles import marked_as
from zhengwen.content.selection import Draft
from zhengwen.methods.bearings import Bearings
from zhengwen.page import context
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.page.tables import is_data_table
from zhengwen.vocabulary import parts

WHOLE_SHARE = 0.5  # of a table or a list, from which the rest of it follows
LONGEST_GAP = 4
GALLERY_PICTURES = 3
_APART = context.HIDDEN | context.CONTROL | context.NAV | context.ASIDE | context.CAPTION
_NOTE = parts.NOTE
_NOT_GALLERY = parts.RELATED | parts.SIDE | parts.COMMENT | parts.MENU | parts.ADVERT


def complete_tables(draft: Draft) -> None:
    for table in _partly_kept(draft, context.TABLE, ("table",)):
        if is_data_table(draft.page, table):
            _keep_all(draft, table, "part of a kept table")


def complete_lists(draft: Draft) -> None:
    for box in _partly_kept(draft, context.LIST_ITEM, ("ul", "ol")):
        blocks = draft.page.blocks[box.first : box.last]
        if all(block.box.tag == "li" and not block.box.classes for block in blocks):
            _keep_all(draft, box, "part of a kept list")


def fill_gaps(draft: Draft) -> None:
    """Listings, subheadings and plain paragraphs between two kept blocks."""
    blocks = draft.page.blocks
    for before, after in pairwise(draft.kept_blocks()):
        if not 1 < after.index - before.index <= LONGEST_GAP + 1:
            continue
        for block in blocks[before.index + 1 : after.index]:
            if not block.text or block.context & _APART:
                continue
            if block.link_length * 2 > block.length:
                if _is_subheading(block, after) and _links_within_page(block):
                    draft.keep(block.index, "a subheading that links to itself")
            elif marked_as(block.box.cues | block.inner.cues, 0) or is_marked_caption(block):
                continue
            elif (
                block.kind == CODE or _is_subheading(block, after) or _is_peer(block, before, after)
            ):
                draft.keep(block.index, "between kept blocks")


def keep_footnotes(draft: Draft) -> None:
    """Notes that the kept text points to."""
    notes = [box for box in draft.page.text_boxes if box.cues & _NOTE]
    if not notes:
        return
    targets = {
        (box.element.attr("href") or "").partition("#")[2]
        for block in draft.kept_blocks()
        if block.link_length
        for owner in block.owners
        for box in (owner, owner.parent)
        if box is not None and box.tag == "a"
    } - {""}
    noted: set[int] = set()
    for node in notes:
        if node.first_line not in noted:
            noted.update(range(node.first_line, node.last_line))
    in_notes = {draft.page.lines[line].index for line in noted}
    covered = 0
    for box in draft.page.boxes if targets else ():
        is_note = box.first in in_notes and box.last - box.first <= LONGEST_GAP
        if is_note and box.index >= covered and targets.intersection(box.names.split()):
            _keep_all(draft, box, "a footnote to the body")
            covered = box.end


def keep_gallery(draft: Draft, bearings: Bearings) -> None:
    """Where pictures follow the headline and outweigh the text, their captions are the body."""
    captions = []
    other = 0.0
    for row in draft.page.blocks[draft.headline + 1 :] if draft.headline is not None else ():
        is_caption = row.text and (
            is_marked_caption(row)
            or (row.media_before and (row.box.cues | row.box.up().cues) & parts.CAPTION)
        )
        if (
            is_caption
            and not row.link_length
            and not bearings.outer_cues[row.inner.index] & _NOT_GALLERY
        ):
            captions.append(row)
        elif (other := other + row.length) > 300 + 50 * len(captions):
            break
    if len(captions) < GALLERY_PICTURES:
        return
    text = sum(block.length for block in draft.kept_blocks())
    if text < 150 * len(captions):
        for row in captions:
            draft.keep(row.index, "a gallery's caption")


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


def _partly_kept(draft: Draft, inside: int, tags: tuple[str, ...]) -> list[Box]:
    """The innermost boxes with one of the tags whose text is mostly kept, but not all."""
    seen: set[Box] = set()
    found = []
    for block in draft.kept_blocks():
        box: Box | None = block.box if block.context & inside else None
        while box is not None and box not in seen:
            seen.add(box)
            if box.tag in tags:
                if WHOLE_SHARE <= _kept_share(draft.page, draft.kept, box) < 1:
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


def _keep_all(draft: Draft, box: Box, reason: str) -> None:
    for block in draft.page.blocks[box.first : box.last]:
        if block.text and not draft.kept[block.index] and not block.context & context.CONTROL:
            draft.keep(block.index, reason)


RULES = (complete_tables, complete_lists, fill_gaps, keep_footnotes)
