"""Finds the text that describes a picture."""

from __future__ import annotations

import re

from zhengwen.content.media.furniture import box_words
from zhengwen.content.media.media import Media
from zhengwen.content.roles import Role
from zhengwen.content.selection import Selection
from zhengwen.page.context import CAPTION, CENTERED, CONTROL, FIGURE, HEADING, HIDDEN, STRONG
from zhengwen.page.markup import words
from zhengwen.page.model import MEDIA, TEXT, Block, Box
from zhengwen.page.tables import CELL_TAGS

MAX_BLOCKS = 6  # how far from its picture a caption may end
MAX_MARKED_LENGTH = 900
MAX_CUED_LENGTH = 360
MAX_CENTERED_LENGTH = 150
MAX_NESTING = 6
MAX_FRAME_BLOCKS = 4
MIN_FRAMED_LENGTH = 20

_NAMES = words("caption captions figcaption cutline credit credits legend bildunterschrift tushuo")
_FRAME_NAMES = words("image img photo picture pic figure media bild foto")
_CUE = re.compile(
    r"^[(（\[【]?(?:[▲△↑]|[上下左右本]?[图圖](?:[为為说說注源:：/]|片?[来來]源|\s?\d|[一二三四五六七八九])"
    r"|资料图|資料圖|写真|사진|(?:fig(?:ure|\.)?|abb\.)\s?\d"
    r"|(?:photo|image|picture|foto|bild|illustration|фото)s?(?: credit)?(?:\s?:| by | courtesy))"
    r"|(?:[\s/／][摄攝]|供[图圖]|[资資]料[图圖]片?|截[图圖]|示意[图圖]|[\s/／][图圖])[)）。]?$",
    re.IGNORECASE,
)


def find_captions(media: Media, selection: Selection) -> list[Block]:
    """The blocks that caption the picture, in order. A repeated wording counts once."""
    blocks = selection.page.blocks
    start = media.block.index + 1
    holder = _own_box(media)
    found: list[Block] = []
    for block in blocks[start : start + MAX_BLOCKS]:
        if block.kind == MEDIA and block.index < holder.last and not found:
            if block.owners[0].context & ~media.box.context:
                continue  # the picture's fallback copy, or a button's icon
            break
        if block.kind != TEXT:
            break
        inside = block.index < holder.last
        if (
            selection.kept[block.index]
            and _is_in_other_cell(block, media)
            and not has_caption_cue(block.text)
        ):
            break
        if block.context & ~media.box.context & (CONTROL | HIDDEN):
            continue
        if (inside and _is_marked(block, media)) or (
            block.index == start
            and (
                _reads_as_caption(block, media, selection)
                or _shares_frame(block, holder, selection)
            )
        ):
            found.append(block)
        elif not inside or selection.kept[block.index]:
            break
    if not found and media.box.context & FIGURE:
        above = blocks[max(holder.first, start - MAX_BLOCKS) : start - 1]
        if all(block.kind == TEXT for block in above):
            found = [block for block in above if block.context & CAPTION]
    return _without_repeats(found, selection)


def has_caption_cue(text: str) -> bool:
    return _CUE.search(text) is not None


def _own_box(media: Media) -> Box:
    """The picture's figure, or else the smallest box that reaches past the picture."""
    box = media.box
    smallest = None
    while box.parent is not None and box.tag != "figure":
        if smallest is None and box.last > media.block.index + 1:
            smallest = box
            if not box.context & FIGURE:
                break
        box = box.parent
    return box if box.tag == "figure" else smallest or box


def _is_in_other_cell(block: Block, media: Media) -> bool:
    return block.box.tag in CELL_TAGS and block.box.index > media.box.index


def _is_marked(block: Block, media: Media) -> bool:
    if block.length > MAX_MARKED_LENGTH:
        return False
    if block.context & CAPTION:
        return True
    box: Box | None = block.owners[0]
    for _ in range(MAX_NESTING):
        if box is None or box.index < media.box.index:
            break
        if not _NAMES.isdisjoint(box_words(box)):
            return True
        box = box.parent
    return False


def _reads_as_caption(block: Block, media: Media, selection: Selection) -> bool:
    if block.context & HEADING or block.length > MAX_CUED_LENGTH:
        return False
    if selection.roles[block.index] == Role.CAPTION or has_caption_cue(block.text):
        return True
    if block.link_length or selection.roles[block.index] == Role.HEADLINE:
        return False
    if block.text == media.alt:
        return True
    is_set_apart = block.context & (CENTERED | STRONG) == CENTERED
    return is_set_apart and block.length <= MAX_CENTERED_LENGTH and block.length > 4


def _shares_frame(block: Block, holder: Box, selection: Selection) -> bool:
    """Whether the block is a dropped sentence in a small box that is named for its picture."""
    return (
        holder.first <= block.index < holder.last <= holder.first + MAX_FRAME_BLOCKS
        and MIN_FRAMED_LENGTH <= block.length <= MAX_CUED_LENGTH
        and not (selection.kept[block.index] or block.link_length or block.context & HEADING)
        and (holder.tag == "figure" or not _FRAME_NAMES.isdisjoint(box_words(holder)))
    )


def _without_repeats(found: list[Block], selection: Selection) -> list[Block]:
    """Pages hold a short and a long copy of a caption, or one for each screen size."""
    unique: list[Block] = []
    for block in sorted(found, key=lambda b: (not selection.kept[b.index], -b.length)):
        wording = block.text.rstrip(".… ")
        if selection.kept[block.index] or not any(wording in other.text for other in unique):
            unique.append(block)
    return sorted(unique, key=lambda block: block.index)
