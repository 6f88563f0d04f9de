"""The boxes of a kind that lie around a box, or around the pieces of a block."""

from __future__ import annotations

from zhengwen.page.context import LINK
from zhengwen.page.model import Block, Box


def enclosing(box: Box, *tags: str) -> Box:
    """The box itself or its nearest ancestor with one of the tags, or else the root."""
    while box.tag not in tags and box.parent is not None:
        box = box.parent
    return box


def links_in(block: Block) -> dict[Box, tuple[int, int]]:
    """Each link with text, and where that starts and ends in the block's."""
    stretches: dict[Box, tuple[int, int]] = {}
    end = 0
    for position in range(len(block.pieces)):
        piece, owner = block.pieces[position], block.owners[position]
        start, end = end, end + len(piece)
        if owner.context & LINK and piece:
            link = enclosing(owner, "a")
            stretches[link] = stretches.get(link, (start + piece.startswith(" "), 0))[0], end
    return stretches
