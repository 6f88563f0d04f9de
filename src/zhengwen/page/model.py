"""The page as every method sees it. Nothing changes it after the walk."""

from __future__ import annotations

from turbohtml import Document, Element

from zhengwen.page.head import Head

# What a block holds.
TEXT = 0
CODE = 1
MEDIA = 2


class Box:
    """An element of the body, with the range of blocks inside it."""

    def __init__(self, element: Element, tag: str, parent: Box | None, index: int) -> None:
        self.element = element
        self.tag = tag
        self.parent = parent
        self.index = index  # in Page.boxes, which is in document order
        self.end = index + 1  # its descendants are Page.boxes[index + 1 : end]
        self.first = 0  # its blocks are Page.blocks[first:last]
        self.last = 0
        self.classes = ""
        self.names = ""  # id, role, itemprop and like attributes, joined by spaces
        self.context: int = self.parent.context if self.parent is not None else 0
        self.is_block = False
        self.is_media = False
        self.is_math = False


class Block:
    """A run of text, a code listing or a picture, between block boundaries or line breaks.

    `text` is `pieces` joined, and `owners[i]` is the innermost box around `pieces[i]`. A media
    box owns an empty piece, and a math box owns its LaTeX with the dollar signs.
    """

    def __init__(self, index: int, kind: int, box: Box, breaks: int) -> None:
        self.index = index
        self.kind = kind
        self.box = box  # the nearest block-level box
        self.breaks = breaks  # how many <br> stand between it and the block before
        # Tuples, which the cycle collector soon stops watching. Lists cost it a tenth of a page.
        self.pieces: tuple[str, ...] = ()
        self.owners: tuple[Box, ...] = ()
        self.text = ""
        self.context = -1  # the bits that all its pieces share
        self.length = 0  # in Latin letters: a Chinese or Japanese character counts for more
        self.link_length = 0


class Page:
    """A parsed document with its boxes and its blocks in reading order."""

    def __init__(
        self,
        markup: str,
        document: Document,
        head: Head,
        url: str | None,
        base_url: str | None,
        boxes: list[Box],
        blocks: list[Block],
    ) -> None:
        self.markup = markup
        self.document = document
        self.head = head
        self.url = url
        self.base_url = base_url
        self.boxes = boxes
        self.blocks = blocks
