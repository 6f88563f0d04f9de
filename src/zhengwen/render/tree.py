"""Builds the body's tree from the kept blocks and the chosen media."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import accumulate

from zhengwen.content.media.media import Media
from zhengwen.content.selection import Selection
from zhengwen.page.markup import words
from zhengwen.page.model import CODE, Block, Box
from zhengwen.page.tables import CELL_TAGS, children, is_data_table
from zhengwen.page.text import tidy
from zhengwen.render.code import is_prose, language_of
from zhengwen.render.grid import fill_table
from zhengwen.render.inline import InlineWriter, Piece
from zhengwen.render.nodes import HEADING_TAGS, Node

# Markdown parsers give up on deeper nesting, and so do readers.
MAX_DEPTH = 14
# Past these, a heading or a term was left open or is used for its looks.
MAX_HEADING_BLOCKS = 4
MAX_HEADING_LENGTH = 400
# A list item with this many dropped blocks is a post or a card with its furniture.
MIN_DROPPED_IN_CARD = 3
MAX_INLINE_WIDTH = 200

_LIST_TAGS = words("ul ol menu dir")
_LINE_TAGS = HEADING_TAGS | {"dt", "caption"}  # these hold text, not paragraphs
_TIGHT_TAGS = words("li dd td th")
_NUMBER = re.compile(r"\s*(\d{1,8})\s*")


def build_tree(selection: Selection, chosen: dict[Box, Media], links: bool) -> Node:
    return _Builder(selection, chosen, links).build()


class _Builder:
    def __init__(self, selection: Selection, chosen: dict[Box, Media], links: bool) -> None:
        self.page = page = selection.page
        self.kept = kept = selection.kept
        self.chosen = chosen
        self.inline = InlineWriter(page, chosen, links)
        self.figures = {
            block.index: media
            for media in chosen.values()
            if media.captions and not kept[media.block.index]
            for block in (media.block, *media.captions)
        }
        self.captions = {block.index for media in chosen.values() for block in media.captions}
        with_media = {media.block.index for media in chosen.values()}
        self.blocks = [
            b
            for b in page.blocks
            if kept[b.index] or b.index in with_media or b.index in self.captions
        ]
        self.prose = [
            b.index for b in self.blocks if kept[b.index] and b.index not in self.captions
        ]
        dropped = (bool(b.text) and not kept[b.index] for b in page.blocks)
        self.dropped_before = [0, *accumulate(dropped)]
        self.rules = [box.first for box in page.boxes if box.tag == "hr"]
        self.root = Node("")
        self.containers: dict[Box, Node] = {page.boxes[0]: self.root}
        self.item_numbers: dict[Box, dict[Box, int]] = {}
        self.is_data: dict[Box, bool] = {}
        self.tables: list[Node] = []
        self.tight: list[Node] = []

    def build(self) -> Node:
        before = None
        for block in self.blocks:
            self.add_block(block, before)
            before = block
        for node in self.tight:
            _tighten(node)
        for table in self.tables:
            fill_table(self.page, table)
        return self.root

    def add_block(self, block: Block, before: Block | None) -> None:
        media = self.figures.get(block.index)
        container = self.container_of(media.block.box if media else block.box)
        with_text = self.kept[block.index] or block.index in self.captions
        pieces = [
            (text, owner)
            for text, owner in zip(block.pieces, block.owners, strict=True)
            if (text and with_text) or owner in self.chosen
        ]
        follows = before is not None and before.index + 1 == block.index
        if follows and container is self.root and self.has_rule_above(block):
            container.add("hr")
        if container.tag in _LINE_TAGS:
            line = container
            if line.children:
                line.children.append(" ")
        elif block.kind == CODE:
            _add_listing(container, block)
            return
        elif media is not None:
            line = container.resume("figure", media)
            if block is not media.block:
                line = line.resume("figcaption", media)
                if line.children:
                    line.children.append(" ")
        else:
            line = self.paragraph_for(block, before if follows else None, container)
            if len(pieces) > 1 and container.tag not in CELL_TAGS:
                *runs, pieces = self.split_at_pictures(pieces)
                for run in runs:
                    self.inline.write(run, line)
                    line = container.add("p", block.box)
        self.inline.write(pieces, line)

    def split_at_pictures(self, pieces: list[Piece]) -> list[list[Piece]]:
        """A picture that is wide, or ends a paragraph and is not small, gets a line of its own."""
        last_text = max((n for n, (text, _) in enumerate(pieces) if text), default=-1)
        runs: list[list[Piece]] = [[]]
        for number, piece in enumerate(pieces):
            media = self.chosen.get(piece[1])
            if media and (
                media.width > MAX_INLINE_WIDTH or (number > last_text and not media.width)
            ):
                runs += [[piece], []]
            else:
                runs[-1].append(piece)
        return [run for run in runs if run]

    def has_rule_above(self, block: Block) -> bool:
        position = bisect_left(self.rules, block.index)
        return position < len(self.rules) and self.rules[position] == block.index

    def paragraph_for(self, block: Block, before: Block | None, container: Node) -> Node:
        last = container.last()
        is_next_line = before is not None and block.breaks == 1 and before.text and block.text
        if (
            last is not None
            and last.tag == "p"
            and (container.tag in CELL_TAGS or (is_next_line and last.origin is block.box))
        ):
            last.add("br")
            return last
        return container.add("p", block.box)

    def container_of(self, box: Box) -> Node:
        """The node that takes the box's blocks. Boxes that mean nothing share their parent's."""
        unknown = []
        while box not in self.containers:
            assert box.parent is not None
            unknown.append(box)
            box = box.parent
        node = self.containers[box]
        for inner in reversed(unknown):
            if node.depth < MAX_DEPTH and node.tag not in _LINE_TAGS:
                node = self.open(inner, node)
            self.containers[inner] = node
        return node

    def open(self, box: Box, node: Node) -> Node:
        tag = "h2" if box.tag == "h1" else box.tag  # the title is the only top heading
        if "heading" in box.names and box.element.attr("role") == "heading":
            tag = f"h{min(max(_number(box, 'aria-level', 2), 2), 6)}"
        parent = box.parent
        assert parent is not None
        if tag in CELL_TAGS or tag == "caption":
            return self.open_in_table(box, node)
        if tag in HEADING_TAGS:
            return node.add(tag) if node.tag not in CELL_TAGS and self.is_one_line(box) else node
        if tag in _LIST_TAGS and parent.tag in _LIST_TAGS:
            # A list straight inside a list belongs to the item before it.
            outer = node.last()
            return (outer.last() or node) if outer and outer.origin is parent else node
        if tag not in ("blockquote", "li", "dt", "dd") or self.holds_all_prose(box):
            return node
        if tag == "blockquote":
            return node.add(tag)
        if tag == "li":
            return self.open_item(box, parent, node)
        if (
            not self.prose_in(box)
            or self.is_card(box)
            or (tag == "dt" and not self.is_one_line(box))
        ):
            return node
        term_list = parent if parent.tag == "dl" else parent.parent
        return self.add_tight(node.resume("dl", term_list), tag, box)

    def open_item(self, item: Box, parent: Box, node: Node) -> Node:
        if parent not in self.item_numbers:
            self.item_numbers[parent] = self.number_items(parent)
        number = self.item_numbers[parent].get(item)
        if number is None:
            return node
        listed = node.resume("ol" if parent.tag == "ol" else "ul", parent)
        if listed.tag == "ol":
            expected = int(listed.attributes.get("start", 1)) + len(listed.children)
            if number != expected:
                listed = node.add("ol", parent) if listed.children else listed
                listed.attributes["start"] = str(number)
        return self.add_tight(listed, "li", item)

    def number_items(self, parent: Box) -> dict[Box, int]:
        """The number of each item; empty if the list only lays out posts, cards or pictures."""
        items = [box for box in children(self.page, parent) if box.tag == "li"]
        if not self.prose_in(parent) or any(self.is_card(i) for i in items if self.prose_in(i)):
            return {}
        numbers = {}
        number = _number(parent, "start", 1)
        for item in items:
            numbers[item] = number = _number(item, "value", number)
            number += 1
        return numbers

    def open_in_table(self, box: Box, node: Node) -> Node:
        table: Box | None = box
        while table is not None and table.tag != "table":
            table = table.parent
        if table is None:
            return node
        if table not in self.is_data:
            self.is_data[table] = is_data_table(self.page, table)
        if not self.is_data[table]:
            return node
        grid = node.resume("table", table)
        if not grid.children:
            self.tables.append(grid)
        return self.add_tight(grid, box.tag, box)

    def add_tight(self, parent: Node, tag: str, box: Box) -> Node:
        node = parent.add(tag, box)
        if tag in _TIGHT_TAGS:
            self.tight.append(node)
        return node

    def prose_in(self, box: Box) -> int:
        return bisect_left(self.prose, box.last) - bisect_left(self.prose, box.first)

    def holds_all_prose(self, box: Box) -> bool:
        """A quotation or an item around the whole article is only its frame."""
        return self.prose_in(box) == len(self.prose)

    def is_card(self, box: Box) -> bool:
        return self.dropped_before[box.last] - self.dropped_before[box.first] >= MIN_DROPPED_IN_CARD

    def is_one_line(self, box: Box) -> bool:
        if box.last - box.first > MAX_HEADING_BLOCKS or not self.prose_in(box):
            return False
        blocks = self.page.blocks[box.first : box.last]
        is_short = sum(block.length for block in blocks) <= MAX_HEADING_LENGTH
        return is_short and all(block.kind != CODE for block in blocks)


def _number(box: Box, attribute: str, default: int) -> int:
    stated = _NUMBER.fullmatch(box.element.attr(attribute) or "")
    return int(stated[1]) if stated else default


def _add_listing(container: Node, block: Block) -> None:
    if is_prose(block):
        for line in filter(None, map(tidy, block.text.split("\n"))):
            container.add("p").children.append(line)
        return
    code = container.add("pre").add("code")
    if language := language_of(block):
        code.attributes["class"] = f"language-{language}"
    code.children.append(block.text)


def _tighten(node: Node) -> None:
    """An item or a cell with one paragraph needs no <p>."""
    first, *rest = node.children
    is_alone = all(isinstance(child, Node) and child.tag in ("ul", "ol") for child in rest)
    if isinstance(first, Node) and first.tag == "p" and is_alone:
        node.children[:1] = first.children
