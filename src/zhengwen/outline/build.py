"""A page reduced to rows, nodes and word buckets: all that the model reads."""

from __future__ import annotations

from zhengwen.outline.cues import TITLE
from zhengwen.outline.labels import labels_of
from zhengwen.outline.spelling import read_spelling
from zhengwen.outline.tokens import Tokens, mix
from zhengwen.outline.units import Group, Node, Row
from zhengwen.page.context import CAPTION, HEADING, HIDDEN, LINK
from zhengwen.page.model import Block, Box, Page

# Alike tags stand together, so that a tree parts them with few thresholds.
_TAGS = """p blockquote pre code li dd dt td th tr tbody table ul ol dl h1 h2 h3 h4 h5 h6 summary
    strong b em i font span div center section article main body figure figcaption time small
    cite address a label button form header aside nav footer"""
TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split())}
_UNKNOWN_TAG = TAG_NUMBERS["div"]
_P, _H1 = TAG_NUMBERS["p"], TAG_NUMBERS["h1"]

TEXT_WORDS = 32
NAME_WORDS = 16
INLINE_BOXES = 4
DATE_LINE_LENGTH = 100
_TITLE_SLOTS = 1 << 14
_IN_TITLE, _IN_DESCRIPTION = 1, 2
_TAG_MARK, _OPENING_MARK, _ENDING_MARK, _LABEL_MARK = range(4)


class Outline:
    def __init__(self, page: Page) -> None:
        self.rows: list[Row] = []
        self.nodes: list[Node] = []
        self.tokens = Tokens()
        self.headline = -1
        self.headline_match = 0.0
        self.opener = 0  # the first running text after the headline
        self.lead = 0  # the row most like the page's description
        self.lead_match = 0.0
        self.title_end = self.label_start = self.label_end = 0
        _Builder(self, page).build()

    def __del__(self) -> None:
        # Compiled nodes are hidden from the cycle collector, whose passes cost a tenth of a page.
        for node in self.nodes:
            node.release()


class _Builder:
    def __init__(self, outline: Outline, page: Page) -> None:
        self.outline = outline
        self.page = page
        self.tokens = outline.tokens
        self.node_of: list[Node | None] = [None] * len(page.boxes)
        self.node_groups: dict[int, Group] = {}
        self.row_groups: dict[int, Group] = {}
        self.shapes: dict[int, Group] = {}
        self.slots = bytearray(_TITLE_SLOTS)
        self.title_words = 0

    def build(self) -> None:
        self.read_head()
        self.node_for(self.page.boxes[0])
        latest: dict[str, Row] = {}
        media = 0
        heading = -1
        for block in self.page.blocks:
            if not block.text:
                media += 1
                continue
            row = self.add_row(block)
            row.media_before, media = media, 0
            row.heading = heading
            if row.context & HEADING:
                heading = len(self.outline.rows) - 1
            twin = latest.get(block.text)
            if twin is not None:
                row.earlier_copies = twin.earlier_copies + 1
            latest[block.text] = row
        for row in self.outline.rows:
            block = self.page.blocks[row.block]
            twin = latest[block.text]
            row.copies = twin.earlier_copies + 1
        self.count_media()
        self.sum_up()
        self.find_headline()
        self.find_opening()
        self.hand_down()

    def read_head(self) -> None:
        tokens, head = self.tokens, self.page.head
        title = f"{head.content('og:title')[:200]} {(head.title or '')[:200]}"
        description = head.content("description") or head.content("og:description")
        self.title_words = self.mark_words(title, _IN_TITLE)
        self.outline.title_end = tokens.count
        self.mark_words(description, _IN_DESCRIPTION)
        start = tokens.count
        for label in labels_of(self.page):
            tokens.add_names(label, NAME_WORDS)
        self.outline.label_start = tokens.count
        for position in range(start, self.outline.label_start):
            tokens.add_mark(_LABEL_MARK, tokens.buckets[position])
        self.outline.label_end = tokens.count

    def mark_words(self, text: str, bit: int) -> int:
        """Note the text's words, and return how many different ones it has."""
        start = self.tokens.count
        self.tokens.add_text(text, 4 * TEXT_WORDS)
        fresh = 0
        for position in range(start, self.tokens.count):
            slot = self.tokens.buckets[position] & (_TITLE_SLOTS - 1)
            if not self.slots[slot] & bit:
                self.slots[slot] |= bit
                fresh += 1
        return fresh

    def node_for(self, box: Box) -> Node:
        """The box's node, made after those of its ancestors."""
        node = self.node_of[box.index]
        if node is not None:
            return node
        missing = [box]
        while box.parent is not None:
            box = box.parent
            node = self.node_of[box.index]
            if node is not None:
                break
            missing.append(box)
        while missing:
            node = self.add_node(missing.pop(), node)
        assert node is not None
        return node

    def add_node(self, box: Box, parent: Node | None) -> Node:
        tokens = self.tokens
        tag = TAG_NUMBERS.get(box.tag, _UNKNOWN_TAG)
        start = tokens.count
        cues = 0
        look = mix(1, tag + 1)
        if box.classes:
            tokens.add_names(box.classes, NAME_WORDS)
            cues = tokens.cues
            # Later classes tend to mark one instance: odd, even, first, a post's category.
            for position in range(start, min(start + 2, tokens.count)):
                look = mix(look, tokens.buckets[position])
        if box.names:
            tokens.add_names(box.names, NAME_WORDS)
            cues |= tokens.cues
        if tag == _UNKNOWN_TAG and box.tag != "div":
            tokens.add_names(box.tag, NAME_WORDS)
            cues |= tokens.cues
        tokens.add_mark(_TAG_MARK, tag)
        path = mix(parent.path if parent is not None else 1, look)
        node = Node(parent, tag, group_at(self.node_groups, path))
        node.group.count += 1
        node.path, node.look, node.cues = path, look, cues
        node.token_start, node.token_end = start, tokens.count
        node.elements = box.end - box.index
        self.node_of[box.index] = node
        self.outline.nodes.append(node)
        return node

    def add_row(self, block: Block) -> Row:
        inner = common_box(block)
        node = self.node_for(inner)
        holder = self.node_for(block.box)
        row = Row(block.index, node, holder, group_at(self.row_groups, holder.path))
        if node.first < 0:
            node.first = len(self.outline.rows)
        self.outline.rows.append(row)
        node.last = len(self.outline.rows)
        row.context = block.context
        row.length = max(block.length, 1)
        row.link_length = block.link_length
        row.breaks = block.breaks
        row.pieces = len(block.pieces)
        read_spelling(row, block.text)
        self.read_words(row, block.text)
        self.read_pieces(row, block, inner)
        row.token_end = self.tokens.count
        join(row.group, row)
        row.shape = group = group_at(self.shapes, mix(mix(7, holder.parent.look), holder.look))
        join(group, row)
        container = holder.parent if holder.tag == _P else holder
        if group.latest_parent != container.token_start:
            group.latest_parent = container.token_start
            group.parents += 1
        node.years += row.has_year and row.length < DATE_LINE_LENGTH
        node.length += row.length
        node.link_length += row.link_length
        node.prose += row.prose
        if row.prose:
            container.votes += 1.0
        return row

    def read_words(self, row: Row, text: str) -> None:
        tokens = self.tokens
        row.token_start = tokens.count
        tokens.add_text(text, TEXT_WORDS)
        row.cues = tokens.cues
        words = tokens.count - row.token_start
        in_title = in_description = 0
        for position in range(row.token_start, tokens.count):
            bits = self.slots[tokens.buckets[position] & (_TITLE_SLOTS - 1)]
            in_title += bits & _IN_TITLE
            in_description += (bits & _IN_DESCRIPTION) >> 1
        if words:
            row.in_title = in_title / words
            row.of_title = min(1.0, in_title / max(self.title_words, 1))
            row.in_description = in_description / (words + 2)
            tokens.add_mark(_OPENING_MARK, tokens.buckets[row.token_start])
        tokens.add_mark(_ENDING_MARK, row.ending)

    def read_pieces(self, row: Row, block: Block, inner: Box) -> None:
        named = 0
        before = inner
        was_linked = False
        for position in range(len(block.owners)):
            owner = block.owners[position]
            is_linked = owner.context & LINK != 0
            if is_linked and not was_linked:
                row.links += 1
                if not position:
                    row.starts_linked = True
                    row.link_kind = link_kind(owner)
            was_linked = is_linked
            if owner.is_media:
                row.media_inside += 1
            elif owner is not before and owner is not inner and owner.classes:
                named += 1
                if named <= INLINE_BOXES:
                    self.tokens.add_names(owner.classes, INLINE_BOXES)
                    row.inner_cues |= self.tokens.cues
            before = owner

    def count_media(self) -> None:
        for box in self.page.boxes:
            if box.is_media:
                node = None
                while node is None and box.parent is not None:
                    box = box.parent
                    node = self.node_of[box.index]
                if node is not None:
                    node.media += 1

    def sum_up(self) -> None:
        nodes = self.outline.nodes
        for position in range(len(nodes) - 1, 0, -1):
            node = nodes[position]
            parent = node.parent
            if parent.first < 0 or node.first < parent.first:
                parent.first = node.first
            parent.last = max(parent.last, node.last)
            parent.length += node.length
            parent.link_length += node.link_length
            parent.prose += node.prose
            parent.media += node.media
            parent.years += node.years
            group = node.group
            group.years += node.years
            group.length += node.length
            group.link_length += node.link_length
            group.prose += node.prose
            group.longest = max(group.longest, node.length)

    def find_headline(self) -> None:
        """The row most like the page's title; a heading, and `h1` above all, is preferred."""
        outline = self.outline
        for position in range(len(outline.rows)):
            row = outline.rows[position]
            match = row.in_title * (0.4 + 0.6 * row.of_title)
            if row.holder.tag == _H1:
                match += 0.45
            elif row.context & HEADING or (row.holder.cues | row.node.cues) & TITLE:
                match += 0.2 * row.in_title
            if row.context & (LINK | HIDDEN):
                match *= 0.7
            if match > outline.headline_match and row.length < 400:
                outline.headline, outline.headline_match = position, match

    def find_opening(self) -> None:
        outline = self.outline
        outline.opener = -1
        for position in range(max(outline.headline, 0), len(outline.rows)):
            row = outline.rows[position]
            if position == outline.headline or not row.prose or row.context & HIDDEN:
                continue
            if outline.opener < 0 and row.stops and not row.context & (HEADING | CAPTION):
                outline.opener = position
            if row.in_description > outline.lead_match + 0.1:
                outline.lead, outline.lead_match = position, row.in_description
        if outline.opener < 0:
            outline.opener = max(outline.headline, 0)

    def hand_down(self) -> None:
        root = self.outline.nodes[0]
        headline = self.outline.headline
        for node in self.outline.nodes:
            parent = node.parent
            rows = node.last - node.first
            node.wider = parent if parent.last - parent.first > rows else parent.wider
            is_minor = node.prose * 2 <= root.prose or node.length * 2 <= root.length
            if is_minor or node.first > self.outline.opener:
                node.outer_cues = node.cues | parent.outer_cues
            is_repeated = node.group.count > 1 and rows > 1
            if not is_repeated or parent.item.group.count >= node.group.count:
                node.item = parent.item
            if not node.first <= headline < node.last:
                node.meeting = parent.meeting
            if not node.first <= self.outline.lead < node.last:
                node.lead_meeting = parent.lead_meeting


def group_at(groups: dict[int, Group], path: int) -> Group:
    group = groups.get(path)
    if group is None:
        group = groups[path] = Group()
    return group


def join(group: Group, row: Row) -> None:
    group.count += 1
    group.length += row.length
    group.link_length += row.link_length
    group.prose += row.prose
    group.longest = max(group.longest, row.length)


def common_box(block: Block) -> Box:
    """The innermost box around all of the block's pieces."""
    box = block.owners[0]
    for owner in block.owners:
        while not box.index <= owner.index < box.end and box.parent is not None:
            box = box.parent
    return box


def link_kind(box: Box) -> int:
    """1 for a link within the page, 2 for a script or mail, 3 for a path, 4 for a full URL."""
    while box.tag != "a" and box.parent is not None:
        box = box.parent
    target = box.element.attr("href") or "#"
    if target.startswith("#"):
        return 1
    if target.startswith(("javascript:", "mailto:", "tel:")):
        return 2
    return 4 if target.startswith(("http", "//")) else 3
