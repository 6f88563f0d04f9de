"""Which text describes a picture."""

from __future__ import annotations

from zhengwen.page.context import CAPTION
from zhengwen.page.model import Block

CAPTION_LENGTH = 400


def is_marked_caption(block: Block) -> bool:
    """Whether the markup alone says that the block is a caption."""
    if block.context & CAPTION:
        return True
    box, frame = block.box, block.box.up()
    classes = f"{box.classes} {frame.classes}" if frame.last - frame.first <= 3 else box.classes
    return block.length < CAPTION_LENGTH and "caption" in classes.lower()
