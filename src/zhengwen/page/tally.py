"""Counts what each block and each box holds, and finds those that share a template."""

from __future__ import annotations

from zhengwen.page.context import HEADING, LINK
from zhengwen.page.model import Block, Box, Page, Template
from zhengwen.page.spelling import read_spelling
from zhengwen.page.tokens import Tokens
from zhengwen.vocabulary.lexicon import mix

# Alike tags stand together, so that a tree parts them with few thresholds.
_TAGS = """p blockquote pre code li dd dt td th tr tbody table ul ol dl h1 h2 h3 h4 h5 h6 summary
    strong b em i font span div center section article main body figure figcaption time small
    cite address a label button form header aside nav footer"""
TAG_NUMBERS = {tag: number for number, tag in enumerate(_TAGS.split())}
_P, _DIV = TAG_NUMBERS["p"], TAG_NUMBERS["div"]

TEXT_WORDS = 32
NAME_WORDS = 16
INLINE_BOXES = 4
DATE_LINE_LENGTH = 100
_TAG_MARK, _OPENING_MARK, _ENDING_MARK = range(3)


def tally(page: Page) -> None:
    _Tally(page).run()


class _Tally:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.tokens = page.tokens
        self.box_templates: dict[int, Template] = {}
        self.block_templates: dict[int, Template] = {}
        self.shapes: dict[int, Template] = {}
        self.tag_numbers = TAG_NUMBERS
        self.missing: list[Box] = []

    def run(self) -> None:
        self.add_box(self.page.boxes[0])
        latest: dict[str, Block] = {}
        media = 0
        heading = -1
        for block in self.page.blocks:
            if not block.text:
                media += 1
                continue
            self.add_line(block)
            block.media_before, media = media, 0
            block.heading = heading
            if block.context & HEADING:
                heading = block.line
            twin = latest.get(block.text)
            if twin is not None:
                block.earlier_copies = twin.earlier_copies + 1
            latest[block.text] = block
        for block in self.page.lines:
            twin = latest[block.text]
            block.copies = twin.earlier_copies + 1
        self.count_media()
        self.sum_up()
        self.hand_down()

    def reach(self, box: Box) -> None:
        """Add the box, after those of its ancestors that are missing."""
        while not box.token_end:
            self.missing.append(box)
            box = box.up()
        while self.missing:
            self.add_box(self.missing.pop())

    def add_box(self, box: Box) -> None:
        tokens = self.tokens
        box.tag_number = self.tag_numbers.get(box.tag, _DIV)
        box.token_start = tokens.count
        box.look = look_of(box, box.tag_number, tokens)
        if box.names:
            tokens.add_names(box.names, NAME_WORDS)
        if box.tag_number == _DIV and box.tag != "div":
            tokens.add_names(box.tag, NAME_WORDS)
        tokens.add_mark(_TAG_MARK, box.tag_number)
        box.token_end = tokens.count
        if box.parent is None:
            box.path = mix(1, box.look)
        else:
            box.path = mix(box.parent.path, box.look)
            box.depth = box.parent.depth + 1
        box.template = self.template_at(self.box_templates, box.path)
        box.ordinal = box.template.count
        box.template.count += 1
        self.page.text_boxes.append(box)

    def add_line(self, block: Block) -> None:
        box = block.box
        block.inner = inner = common_box(block)
        self.reach(inner)
        self.reach(box)
        block.line = len(self.page.lines)
        self.page.lines.append(block)
        if inner.first_line < 0:
            inner.first_line = block.line
        inner.last_line = block.line + 1
        read_spelling(block, block.text)
        self.read_words(block)
        block.template = self.template_at(self.block_templates, box.path)
        block.ordinal = block.template.count
        join(block.template, block)
        block.shape = shape = self.template_at(self.shapes, mix(mix(7, box.up().look), box.look))
        join(shape, block)
        container = box.up() if box.tag_number == _P else box
        if shape.latest_parent != container.index:
            shape.latest_parent = container.index
            shape.parents += 1
        inner.years += block.has_year and block.length < DATE_LINE_LENGTH
        inner.length += block.length
        inner.link_length += block.link_length
        inner.prose += block.prose
        if block.prose:
            container.votes += 1.0

    def read_words(self, block: Block) -> None:
        tokens = self.tokens
        block.token_start = tokens.count
        tokens.add_text(block.text, TEXT_WORDS)
        block.cues = tokens.cues
        block.words = tokens.count - block.token_start
        if block.words:
            tokens.add_mark(_OPENING_MARK, tokens.buckets[block.token_start])
        tokens.add_mark(_ENDING_MARK, block.ending)
        self.read_pieces(block)
        block.token_end = tokens.count

    def read_pieces(self, block: Block) -> None:
        named = 0
        before = block.inner
        was_linked = False
        for position in range(len(block.owners)):
            owner = block.owners[position]
            is_linked = owner.context & LINK != 0
            if is_linked and not was_linked:
                block.links += 1
                if not position:
                    block.link_kind = link_kind(owner)
            was_linked = is_linked
            if owner.is_media:
                block.media_inside += 1
            elif owner is not before and owner is not block.inner and owner.classes:
                named += 1
                if named <= INLINE_BOXES:
                    self.tokens.add_names(owner.classes, INLINE_BOXES)
                    block.inner_cues |= owner.cues
            before = owner

    def template_at(self, templates: dict[int, Template], path: int) -> Template:
        template = templates.get(path)
        if template is None:
            template = templates[path] = Template(self.page.template_count)
            self.page.template_count += 1
        return template

    def count_media(self) -> None:
        for box in self.page.boxes:
            if box.is_media:
                box = box.up()
                while not box.token_end:
                    box = box.up()
                box.media += 1

    def sum_up(self) -> None:
        boxes = self.page.text_boxes
        for position in range(len(boxes) - 1, 0, -1):
            box = boxes[position]
            parent = box.up()
            if parent.first_line < 0 or box.first_line < parent.first_line:
                parent.first_line = box.first_line
            parent.last_line = max(parent.last_line, box.last_line)
            parent.length += box.length
            parent.link_length += box.link_length
            parent.prose += box.prose
            parent.media += box.media
            parent.years += box.years
            template = box.template
            template.years += box.years
            template.length += box.length
            template.link_length += box.link_length
            template.prose += box.prose
            template.longest = max(template.longest, box.length)

    def hand_down(self) -> None:
        # Apart from the boxes, as one that referred to itself would never be freed.
        items = [self.page.boxes[0]] * len(self.page.boxes)
        for box in self.page.text_boxes[1:]:
            parent = box.up()
            lines = box.last_line - box.first_line
            box.wider = parent if parent.last_line - parent.first_line > lines else parent.widen()
            item = items[parent.index]
            is_repeated = lines > 1 and box.template.count > item.template.count
            items[box.index] = box if is_repeated else item
        for block in self.page.lines:
            block.item = items[block.inner.index]


def look_of(box: Box, tag_number: int, tokens: Tokens) -> int:
    """A hash of the box's tag and first class words. All its class words are added to `tokens`."""
    look, start = mix(1, tag_number + 1), tokens.count
    if box.classes:
        tokens.add_names(box.classes, NAME_WORDS)
        # Later classes tend to mark one instance: odd, even, first, a post's category.
        for position in range(start, min(start + 2, tokens.count)):
            look = mix(look, tokens.buckets[position])
    return look


def join(template: Template, block: Block) -> None:
    template.count += 1
    template.length += block.length
    template.link_length += block.link_length
    template.prose += block.prose
    template.longest = max(template.longest, block.length)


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
    if target[0] == "#":
        return 1
    if target.startswith(("javascript:", "mailto:", "tel:")):
        return 2
    return 4 if target.startswith(("http", "//")) else 3
