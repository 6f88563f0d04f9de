# cython: wraparound=False, initializedcheck=False
"""Proposes groups of like links, which may be entries, and of like texts, which may be posts."""

from __future__ import annotations

from array import array

from zhengwen.page.context import HEADING, HIDDEN, LINK, TIME
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.tally import TAG_NUMBERS, look_of
from zhengwen.page.tokens import Tokens
from zhengwen.vocabulary.lexicon import mix
from zhengwen.vocabulary.parts import WHEN
from zhengwen.vocabulary.records import MESSAGE, MOMENT, REPLY, TOOLS

CARD_LINES = 12  # a link with no words of its own may stand for a box of so many lines
DATE_LINE_LENGTH = 160
# Without a name, these only set running text, and are never the frame of a post.
_RUNNING_TEXT = "p blockquote pre ul ol li code a b i em strong span font h1 h2 h3 h4 h5 h6"
_RUNNING_TAGS = sum(1 << TAG_NUMBERS[tag] for tag in _RUNNING_TEXT.split())
_TOOLS = TOOLS | REPLY
_DIV = TAG_NUMBERS["div"]

# How a candidate stands to its lines.
LINKED, BARE_LINK, BOX, PARAGRAPHS = range(4)


class Candidate:
    """`Page.lines[first:last]` as the title of the link `box`, or as a post in `box`."""

    def __init__(self, form: int, box: Box, first: int, last: int) -> None:
        self.form = form
        self.box = box
        self.first = first
        self.last = last
        self.share = 1.0  # of its lines' text: a link may have part of one
        self.shape = 0  # equal for candidates that look alike, wherever they are
        self.chance = 0.0
        self.address = ""  # of a link, read once its group is found likely


class Proposals:
    """Each group holds the candidates of one template, in the page's order."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.links: dict[int, list[Candidate]] = {}
        self.texts: dict[int, list[Candidate]] = {}
        self.is_dated = bytearray(len(page.lines))
        self.has_words = bytearray(len(page.boxes))  # of a link
        # By box: the tags of its ancestors, without the classes that tell odd rows from even.
        self.outlines = array("i", bytes(4 * len(page.boxes)))
        self.tokens = Tokens()
        self.add_boxes()
        self.read_lines()
        self.add_bare_links()
        self.add_paragraphs()

    def read_lines(self) -> None:
        for block in self.page.lines:
            self.is_dated[block.line] = tells_time(block)
            if block.link_length:
                self.add_links(block)

    def add_boxes(self) -> None:
        for box in self.page.text_boxes:
            self.outlines[box.index] = mix(self.outlines[box.up().index], box.tag_number + 1)
            has_words = box.link_length < box.length or box.cues & MESSAGE != 0
            if box.index and has_words and not is_running_text(box):
                self.add_text(Candidate(BOX, box, box.first_line, box.last_line))

    def add_paragraphs(self) -> None:
        """Neighbouring paragraphs that share their box with other lines, such as a byline."""
        holder, first = self.page.boxes[0], 0
        for block in self.page.lines:
            if (
                block.context & ~holder.context & HIDDEN
                and block.line < holder.last_line
                and holder.index
            ):
                continue  # such as the tooltip of a picture
            box = block.box
            while is_running_text(box):
                box = box.up()
            is_tool = block.link_length == block.length and block.inner.cues & _TOOLS != 0
            is_byline = is_tool or (self.is_dated[block.line] and not block.ends_sentence)
            if is_byline or box is not holder:
                self.add_run(holder, first, block.line)
                holder, first = box, block.line + is_byline
        self.add_run(holder, first, len(self.page.lines))

    def add_run(self, holder: Box, first: int, last: int) -> None:
        if 0 < last - first < holder.last_line - holder.first_line:
            block = self.page.lines[first]
            if block.link_length < block.length or last - first > 1:
                self.add_text(Candidate(PARAGRAPHS, holder, first, last))

    def add_text(self, text: Candidate) -> None:
        box = text.box
        text.shape = mix(mix(box.up().look, box.look), text.form)
        join(self.texts, mix(mix(self.outlines[box.index], box.look), text.form), text)

    def add_links(self, block: Block) -> None:
        link: Candidate | None = None
        for position in range(len(block.owners)):
            box, piece = block.owners[position], block.pieces[position]
            if not box.context & LINK or not piece:
                continue
            while box.up().context & LINK:
                box = box.up()
            if link is None or link.box is not box:
                link = Candidate(LINKED, box, block.line, block.line + 1)
                link.share = 0.0
                self.has_words[box.index] = True
                self.add_link(link, block)
            link.share += len(piece) / len(block.text)

    def add_bare_links(self) -> None:
        """A picture's link, or an empty one that a style sheet lays over a card."""
        for box in self.page.boxes:
            if box.context & ~box.up().context & LINK and not self.has_words[box.index]:
                card = box.up()
                while not card.token_end:
                    card = card.up()
                if 0 < card.last_line - card.first_line <= CARD_LINES:
                    title = self.title_of(card)
                    if not title.link_length:
                        self.add_link(Candidate(BARE_LINK, box, title.line, title.line + 1), title)

    def title_of(self, card: Box) -> Block:
        for line in range(card.first_line, card.last_line):
            block = self.page.lines[line]
            if block.context & HEADING:
                return block
        return self.page.lines[card.first_line]

    def add_link(self, link: Candidate, block: Block) -> None:
        box, parent = link.box, link.box.up()
        look = box.look or look_of(box, TAG_NUMBERS.get(box.tag, _DIV), self.tokens)
        if not block.box.index <= box.index < block.box.end or link.form == BARE_LINK:
            look = mix(look, block.box.look)  # which line of its card this is
        while not parent.token_end:
            look = mix(look, look_of(parent, TAG_NUMBERS.get(parent.tag, _DIV), self.tokens))
            parent = parent.up()
        link.shape = mix(look, parent.look)
        template = mix(mix(self.outlines[parent.index], look), link.form)
        join(self.links, mix(template, column_of(parent).index), link)


def join(groups: dict[int, list[Candidate]], template: int, candidate: Candidate) -> None:
    group = groups.get(template)
    if group is None:
        groups[template] = [candidate]
    else:
        group.append(candidate)


def column_of(box: Box) -> Box:
    """The nearest box around a list that has no like, since a sidebar may have the list's tags."""
    box = box.up().up()
    while box.template.count > 1:
        box = box.up()
    return box


def is_running_text(box: Box) -> bool:
    return _RUNNING_TAGS >> box.tag_number & 1 != 0 and not box.classes and not box.names


def tells_time(block: Block) -> bool:
    """Whether a line seems to show a date or a time. Reading it is left to `metadata.dates`."""
    if block.length > DATE_LINE_LENGTH:
        return False
    if block.has_year or block.cues & WHEN or (block.inner.cues | block.inner_cues) & MOMENT:
        return True
    for owner in block.owners:
        if owner.context & TIME:
            return True
    if not block.digits:
        return False
    state = 0  # 1 after a digit, and 2 after a digit and a sign that parts dates
    for character in block.text:
        if "0" <= character <= "9":
            if state == 2:
                return True
            state = 1
        else:
            state = 2 if state == 1 and character in ":-/月" else 0
    return False
