"""The one walk over the tree: it cuts the body into blocks."""

from __future__ import annotations

from collections.abc import Iterator

from turbohtml import Document, Element, Node, Text

from zhengwen.page.context import (
    ARIA_HIDDEN,
    ARTICLE_BODY,
    BY_ROLE,
    BY_TAG,
    CENTERED,
    HIDDEN,
    LINK,
    PRE,
)
from zhengwen.page.markup import (
    BLOCK_TAGS,
    CLASS_HINTS,
    MATH,
    MAYBE_GUTTER,
    MEDIA_TAGS,
    NAMING_ATTRIBUTES,
    SKIPPED_TAGS,
    UNSEEN,
    style_context,
)
from zhengwen.page.math import latex_of
from zhengwen.page.model import CODE, MEDIA, TEXT, Block, Box
from zhengwen.page.text import fair_length, is_unspaced, printable, tidy


def walk(document: Document) -> tuple[list[Box], list[Block]]:
    """The boxes and blocks of the document's body. The first box is the body itself."""
    walker = _Walker(document.find("body") or Element("body"))
    walker.run()
    return walker.boxes, walker.blocks


class _Walker:
    def __init__(self, body: Element) -> None:
        root = Box(body, "body", None, 0)
        root.is_block = True
        root.classes = body.attr("class") or ""
        self.boxes = [root]
        self.blocks: list[Block] = []
        self.holders = [root]  # the open block-level boxes
        self.block: Block | None = None
        self.listing: Box | None = None  # the open <pre>
        self.gap = ""  # white space seen since the last piece
        self.breaks = 0

    def run(self) -> None:
        # Trees nest deeper than Python recurses.
        box = self.boxes[0]
        children: Iterator[Node] = iter(box.element)
        stack: list[Iterator[Node]] = []
        while True:
            node = next(children, None)
            if node is None:
                self.leave(box)
                if box.parent is None:
                    return
                box = box.parent
                children = stack.pop()
            elif type(node) is Text:
                self.add_text(node.data, box)
            elif type(node) is Element:
                child = self.enter(node, box)
                if child is not None:
                    stack.append(children)
                    children = iter(node)
                    box = child

    def enter(self, element: Element, parent: Box) -> Box | None:
        """Open a box for the element; None if its children are not to be walked."""
        tag = element.tag
        if tag in SKIPPED_TAGS:
            return None
        if tag == "br":
            self.break_line(parent)
            return None
        box = Box(element, tag, parent, len(self.boxes))
        box.is_block = tag in BLOCK_TAGS
        hints = self.read_attributes(box)
        if hints and self.is_unread(box, hints):
            return None
        if box.context & ~parent.context & HIDDEN and not box.is_block and self.block is not None:
            return None
        self.boxes.append(box)
        if box.is_block:
            self.open_holder(box)
        box.first = box.last = len(self.blocks)
        if tag in MEDIA_TAGS:
            self.add_media(box)
        elif hints & MATH or tag == "math":
            box.is_math = True
            self.add_text(latex_of(element), box)
        else:
            return box
        self.leave(box)
        return None

    def read_attributes(self, box: Box) -> int:
        """Fill in the box's names and context, and return what its classes hint at."""
        element = box.element
        bits = BY_TAG.get(box.tag, 0)
        hints = 0
        for name in element.attrs:
            if name == "class":
                box.classes = element.attr(name) or ""
                for word in box.classes.split():
                    hints |= CLASS_HINTS.get(word, 0)
            elif name in NAMING_ATTRIBUTES:
                value = element.attr(name) or ""
                box.names = f"{box.names} {value}" if box.names else value
                if name == "role":
                    bits |= BY_ROLE.get(value, 0)
                elif value == "articleBody":
                    bits |= ARTICLE_BODY
            elif name == "href":
                if box.tag == "a":
                    bits |= LINK
            elif name == "style":
                bits |= style_context(element.attr(name) or "")
            elif name == "hidden":
                bits |= HIDDEN
            elif name == "aria-hidden" and element.attr(name) == "true":
                bits |= ARIA_HIDDEN
            elif name == "align" and element.attr(name) == "center":
                bits |= CENTERED
        if hints & UNSEEN and box.is_block:
            bits |= HIDDEN
        box.context |= bits
        return hints

    def is_unread(self, box: Box, hints: int) -> bool:
        if hints & UNSEEN and not box.is_block:
            return True
        if hints & MAYBE_GUTTER and len(box.element) < 2000:
            return "".join(box.element.text.split()).isdigit()
        return False

    def open_holder(self, box: Box) -> None:
        if self.listing is not None:
            self.end_code_line(box)
            return
        self.close_block()
        self.breaks = 0
        self.holders.append(box)
        # Some editors wrap ordinary paragraphs in <pre>.
        if box.tag in ("pre", "xmp") and box.element.find("p") is None:
            box.context |= PRE
            self.listing = box

    def leave(self, box: Box) -> None:
        if box.is_block:
            if self.listing is not None and self.listing is not box:
                self.end_code_line(box)
            else:
                self.close_block()
                self.breaks = 0
                self.listing = None
                self.holders.pop()
        box.last = len(self.blocks)
        box.end = len(self.boxes)

    def break_line(self, owner: Box) -> None:
        if self.listing is not None:
            self.add_piece("\n", owner, CODE)
        else:
            self.close_block()
            self.breaks += 1

    def end_code_line(self, owner: Box) -> None:
        if self.block is not None and not self.block.pieces[-1].endswith("\n"):
            self.add_piece("\n", owner, CODE)

    def add_text(self, raw: str, owner: Box) -> None:
        if not raw:
            return
        if self.listing is not None:
            self.add_piece(printable(raw).replace("\xa0", " "), owner, CODE)
            return
        if raw.isspace():
            self.gap = raw
            return
        text = tidy(raw)
        if not text:
            return
        if (
            self.block is not None
            and (self.gap or raw[0].isspace())
            and self.needs_space(raw, text)
        ):
            text = " " + text
        self.add_piece(text, owner, TEXT)
        self.gap = raw[len(raw.rstrip()) :] if raw[-1].isspace() else ""

    def needs_space(self, raw: str, text: str) -> bool:
        """A line wrapped between two Chinese characters is no space."""
        if not is_unspaced(text[0]) or self.block is None:
            return True
        before = self.block.pieces[-1]
        wrapped = "\n" in self.gap or "\n" in raw[: len(raw) - len(raw.lstrip())]
        return not (wrapped and before and is_unspaced(before[-1]))

    def add_media(self, box: Box) -> None:
        box.is_media = True
        if self.listing is not None:
            return
        if self.block is not None:
            self.add_piece("", box, TEXT)
        else:
            self.add_piece("", box, MEDIA)
            self.close_block()

    def add_piece(self, text: str, owner: Box, kind: int) -> None:
        block = self.block
        if block is None:
            block = self.block = Block(len(self.blocks), kind, self.holders[-1], self.breaks)
        block.pieces.append(text)
        block.owners.append(owner)
        if text or kind != TEXT:
            length = fair_length(text)
            block.length += length
            block.context &= owner.context
            if owner.context & LINK:
                block.link_length += length

    def close_block(self) -> None:
        block = self.block
        if block is None:
            return
        self.block = None
        self.gap = ""
        self.breaks = 0
        block.text = "".join(block.pieces)
        if block.kind == CODE:
            block.text = block.text.rstrip().lstrip("\n")
            if not block.text:
                return
        self.blocks.append(block)
