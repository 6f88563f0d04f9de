# cython: annotation_typing=True
"""Which text describes a picture, by its markup or by its wording."""

from __future__ import annotations

import re

from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.vocabulary.pictures import CAPTION

CAPTION_LENGTH = 400
FRAME_BLOCKS = 3

_WORDING = re.compile(
    r"[(（\[【]?(?:[▲△↑]|[上下左右本]?[图圖](?:[为為说說注源:：/]|片?[来來]源|\s?\d|[一二三四五六七八九])"
    r"|资料图|資料圖|写真|사진|(?:fig(?:ure|\.)?|abb\.)\s?\d"
    r"|(?:photo|image|picture|foto|bild|illustration|фото)s?(?: credit)?(?:\s?:| by | courtesy))",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"(?:[\s/／][摄攝图圖]|供[图圖]|[资資]料[图圖]片?|截[图圖]|示意[图圖])[)）。]?$"
)


def is_marked_caption(block: Block) -> bool:
    """Whether the markup alone says that the block is a picture's caption."""
    if block.context & context.CONTROL and (block.media_before or block.media_inside):
        return True  # the hint on a button that zooms it
    box, frame = block.box, block.box.up()
    cues = box.cues | frame.cues if frame.last - frame.first <= FRAME_BLOCKS else box.cues
    if not (block.context & context.CAPTION or (cues & CAPTION and block.length < CAPTION_LENGTH)):
        return False
    return box.tag != "caption" and not _titles_text(box if box.tag == "figcaption" else None)


def _titles_text(caption: Box | None) -> bool:
    """Whether a <figcaption> belongs to a table, a listing or a quotation, and goes with that."""
    if caption is None or caption.up().media:
        return False
    return caption.up().element.select_one("table, pre, blockquote") is not None


def is_worded_as_caption(text: str) -> bool:
    return _WORDING.match(text) is not None or _CREDIT.search(text[-8:]) is not None
