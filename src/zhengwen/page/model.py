"""The page as every method sees it. Nothing changes it once it is walked and tallied."""

from __future__ import annotations

from turbohtml import Document, Element

from zhengwen.page.head import Head
from zhengwen.page.tokens import Tokens

# What a block holds.
TEXT = 0
CODE = 1
MEDIA = 2


class Template:
    """Totals over the boxes, or the blocks, that share a path of tags and classes."""

    def __init__(self, index: int) -> None:
        self.index = index  # under Page.template_count
        self.count = 0
        self.parents = 0  # of a shape: how many containers its blocks lie in
        self.latest_parent = -1
        self.years = 0
        self.length = 0.0
        self.link_length = 0.0
        self.prose = 0.0
        self.longest = 0.0


_NO_TEMPLATE = Template(0)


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
        self.is_menu = False  # a long menu, which the walk passed over
        self.cues = 0  # what its names mean: bits of `vocabulary`
        # The tally fills in the rest, for a box that holds a whole line of text.
        self.first_line = -1  # its lines are Page.lines[first_line:last_line]
        self.last_line = 0
        self.depth = 0
        self.tag_number = 0
        self.look = 0  # a hash of its tag and its first class words
        self.path = 0  # the same, with those of all its ancestors
        self.template: Template = _NO_TEMPLATE  # the boxes with its path
        self.ordinal = 0  # among them
        self.token_start = 0
        self.token_end = 0
        self.wider: Box | None = None
        self.years = 0  # short lines with a year in them
        self.media = 0
        self.votes = 0.0  # the paragraphs directly inside it
        self.length = 0.0
        self.link_length = 0.0
        self.prose = 0.0

    def up(self) -> Box:
        """The parent, or the root itself."""
        return self.parent if self.parent is not None else self

    def widen(self) -> Box:
        """The nearest ancestor that holds more lines, or else the root."""
        return self.wider if self.wider is not None else self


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
        # The tally fills in the rest, for a block with text.
        self.line = -1  # in Page.lines
        self.inner = box  # the innermost box around all of its text
        self.item = box  # the nearest repeated box around it: a post, a card or a comment
        self.template: Template = _NO_TEMPLATE  # the blocks whose boxes have one path
        self.ordinal = 0  # among them
        self.shape: Template = _NO_TEMPLATE  # the blocks that look alike, wherever they are
        self.token_start = 0
        self.token_end = 0
        self.words = 0  # how many of its tokens are its first words
        self.cues = 0  # what its words mean: bits of `vocabulary.parts`
        self.inner_cues = 0  # from the names of inline elements within it
        self.prose = 0.0  # its length, as far as it reads like running text
        self.links = 0
        self.link_kind = 0  # of the link that it opens with
        self.media_before = 0
        self.media_inside = 0
        self.heading = -1  # the line of the nearest heading above
        self.copies = 1
        self.earlier_copies = 0
        self.stops = 0
        self.commas = 0
        self.colon_at = 0
        self.separators = 0
        self.digits = 0.0
        self.capitals = 0.0
        self.wide = 0.0
        self.has_year = False
        self.ends_sentence = False
        self.opening = 0
        self.ending = 0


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
        self.lines: list[Block] = []  # the blocks with text
        self.text_boxes: list[Box] = []  # the boxes around lines, each after its parent
        self.tokens = Tokens()
        self.template_count = 0

    @property
    def menus(self) -> list[Box]:
        """The long menus that gave no blocks."""
        return [box for box in self.boxes if box.is_menu]
