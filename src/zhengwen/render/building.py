"""Builds the body's tree from the kept blocks and the chosen media."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from zhengwen.content.footnotes import Footnotes, Note
from zhengwen.content.media.model import Media
from zhengwen.page.editors import is_numbered, level_of, number_of
from zhengwen.page.markup import words
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.page.tables import CELL_TAGS, children
from zhengwen.page.text import tidy
from zhengwen.render.callouts import LABEL, callout_kind, without_label
from zhengwen.render.code import is_prose, is_signature, language_of
from zhengwen.render.grid import Grids, stated_number
from zhengwen.render.inline import InlineWriter, Piece, join_formula
from zhengwen.render.notes import add_stated_notes, open_note, with_marks
from zhengwen.render.tree import CALLOUT, HEADING_TAGS, LIST_TAGS, SIGNATURE, Branch

# Markdown parsers give up on deeper nesting, and so do readers.
MAX_DEPTH = 14
# Past these, a heading or a term was left open or is used for its looks.
MAX_HEADING_BLOCKS = 4
MAX_HEADING_LENGTH = 400
# A list item with this many dropped blocks is a post or a card with its furniture.
MIN_DROPPED_IN_CARD = 3
MAX_INLINE_WIDTH = 200

_PAGE_LIST_TAGS = words("ul ol menu dir")
_LINE_TAGS = HEADING_TAGS | {"dt", "caption"}  # these hold text, not paragraphs
_FRAME_TAGS = words("blockquote li dt dd td th")
_LOOSE = "loose"  # the origin of a list whose items have no element around them


class TreeBuilder:
    """Reads the page once, and then builds each tree in the time of its own blocks."""

    def __init__(
        self,
        page: Page,
        kept: Sequence[bool],
        chosen: dict[Box, Media],
        links: bool,
        headings: Mapping[int, int],
        footnotes: Footnotes,
    ) -> None:
        self.page = page
        self.kept = kept
        self.chosen = chosen
        self.headings = headings
        self.notes = footnotes.notes
        self.marks = footnotes.marks
        self.writer = InlineWriter(page, chosen, links)
        self.grids = Grids(page)
        self.figures = {
            block.index: media
            for media in chosen.values()
            if media.captions and not kept[media.block.index]
            for block in (media.block, *media.captions)
        }
        self.captions = {block.index for media in chosen.values() for block in media.captions}
        self.shown: list[Block] = []
        self.prose_before = [0]  # how many blocks of prose, and dropped ones, precede each block
        self.dropped_before = [0]
        self.rules: set[int] = set()  # the blocks that follow an <hr>
        self.count_blocks()
        self.item_numbers: dict[Box, dict[Box, int]] = {}
        # Of the tree being built:
        self.root = Branch("")
        self.first_prose = self.last_prose = 0
        self.containers: dict[Box, Branch] = {}
        self.tables: list[Branch] = []
        self.tight: list[Branch] = []

    def count_blocks(self) -> None:
        with_media = {media.block.index for media in self.chosen.values()} | self.captions
        prose = dropped = 0
        for block in self.page.blocks:
            if self.kept[block.index]:
                self.shown.append(block)
                prose += block.index not in self.captions
            else:
                dropped += block.text != ""
                if block.index in with_media:
                    self.shown.append(block)
            self.prose_before.append(prose)
            self.dropped_before.append(dropped)
        for box in self.page.boxes:
            if box.tag == "hr":
                self.rules.add(box.first)

    def build(self, blocks: list[Block]) -> Branch:
        """The tree of some of the `shown` blocks."""
        prose = [b.index for b in blocks if self.kept[b.index] and b.index not in self.captions]
        self.first_prose, self.last_prose = (prose[0], prose[-1]) if prose else (len(self.kept), -1)
        self.root, self.tables, self.tight = Branch(""), [], []
        self.containers = {self.page.boxes[0]: self.root}
        before: Block | None = None
        open_one: Note | None = None
        for block in blocks:
            note = self.notes.get(block.index)
            if note is not open_one:
                self.enter_note(note, block)
                open_one, before = note, None
            self.add_block(block, before if before and before.index + 1 == block.index else None)
            before = block
        add_stated_notes(self.root, [self.marks[b.index] for b in blocks if b.index in self.marks])
        for branch in self.tight:
            _tighten(branch)
        for table in self.tables:
            self.grids.fill(table)
        return self.root

    def enter_note(self, note: Note | None, block: Block) -> None:
        """Notes stand at the top level, whatever list or table lays them out."""
        if note is None:
            self.containers = {self.page.boxes[0]: self.root}
            return
        branch = open_note(self.root, note, block.index)
        self.containers = dict.fromkeys((self.page.boxes[0], note.box), branch)
        if note.box.tag in ("dl", "tr"):
            self.containers.update(
                dict.fromkeys((block.box, self.page.blocks[note.last - 1].box), branch)
            )
        if branch.tag == "li":
            self.tight.append(branch)

    def add_block(self, block: Block, before: Block | None) -> None:
        """`before` is the page's block straight before it, if that is shown."""
        media = self.figures.get(block.index)
        container = self.container_of(media.block.box if media is not None else block.box)
        pieces = self.pieces_of(block)
        if before is not None and container is self.root and block.index in self.rules:
            container.add("hr")
        if container.tag == "blockquote" and not container.children:
            pieces = without_label(container, block, pieces)
            if not pieces:
                return
        if container.tag == "dt" and container.attributes:
            container.resume("code", block.box).children.append(block.text)
            return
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
        elif container is self.root and block.index in self.headings:
            line = container.add(f"h{self.headings[block.index]}")
        else:
            line = self.paragraph_for(block, before, container)
            if len(pieces) > 1 and self.chosen and container.tag not in CELL_TAGS:
                runs = self.split_at_pictures(pieces)
                pieces = runs.pop()
                for run in runs:
                    self.writer.write(run, line)
                    line = container.add("p", block.box)
        self.writer.write(pieces, line)
        if block.breaks and block.text.endswith("$$"):
            join_formula(line)

    def pieces_of(self, block: Block) -> list[Piece]:
        with_text = self.kept[block.index] or block.index in self.captions
        pieces: list[Piece] = []
        for position, text in enumerate(block.pieces):
            owner = block.owners[position]
            if with_text if text else owner in self.chosen:
                pieces.append((text, owner))
        if with_text and (block.index in self.marks or block.index in self.notes):
            return with_marks(
                block, pieces, self.marks.get(block.index, []), self.notes.get(block.index)
            )
        return pieces

    def split_at_pictures(self, pieces: list[Piece]) -> list[list[Piece]]:
        """A picture that is wide, or ends a paragraph and is not small, gets a line of its own."""
        last_text = len(pieces) - 1
        while last_text >= 0 and not pieces[last_text][0]:
            last_text -= 1
        runs: list[list[Piece]] = [[]]
        for number, piece in enumerate(pieces):
            media = self.chosen.get(piece[1])
            if media is not None and (
                media.width > MAX_INLINE_WIDTH or (number > last_text and not media.width)
            ):
                runs += [[piece], []]
            else:
                runs[-1].append(piece)
        return [run for run in runs if run]

    def paragraph_for(self, block: Block, before: Block | None, container: Branch) -> Branch:
        last = container.last()
        is_next_line = before is not None and block.breaks == 1 and before.text and block.text
        if (
            last is not None
            and last.tag == "p"
            and (container.tag in CELL_TAGS or (is_next_line and last.origin is block.box))
        ):
            # A flag or an icon opens the line of its text.
            follows_icon = before is not None and before.box is block.box and not before.text
            last.children.append(" " if follows_icon and not block.breaks else Branch("br"))
            return last
        return container.add("p", block.box)

    def container_of(self, box: Box) -> Branch:
        """The branch that takes the box's blocks. Boxes that mean nothing share their parent's."""
        unknown = []
        while box not in self.containers:
            unknown.append(box)
            box = box.up()
        branch = self.containers[box]
        for inner in reversed(unknown):
            if branch.depth < MAX_DEPTH and branch.tag not in _LINE_TAGS:
                branch = self.open(inner, branch)
            self.containers[inner] = branch
        return branch

    def open(self, box: Box, branch: Branch) -> Branch:
        tag = "h2" if box.tag == "h1" else box.tag  # the title is the only top heading
        parent = box.up()
        if tag in HEADING_TAGS:
            is_label = branch.attributes and LABEL.fullmatch(self.page.blocks[box.first].text)
            is_heading = branch.tag not in CELL_TAGS and not is_label and self.is_one_line(box)
            return branch.add(tag, box) if is_heading else branch
        if box.classes and (kind := self.callout_of(box, branch)):
            callout = branch.add("blockquote")
            callout.attributes["class"] = CALLOUT + kind
            return callout
        if tag in _PAGE_LIST_TAGS and parent.tag in _PAGE_LIST_TAGS:
            # A list straight inside a list belongs to the item before it.
            outer = branch.last()
            is_open = outer is not None and outer.origin is parent and outer.tag in LIST_TAGS
            return (outer and is_open and outer.last()) or branch
        if tag != "caption" and (tag not in _FRAME_TAGS or self.holds_all_prose(box)):
            return branch
        if tag == "blockquote":
            return branch.add(tag)
        if tag == "li":
            return self.open_item(box, parent, branch)
        if tag == "dt" or tag == "dd":
            return self.open_term(box, parent, branch)
        return self.open_in_table(box, branch)

    def callout_of(self, box: Box, branch: Branch) -> str:
        if branch.tag == "blockquote" or branch.tag in CELL_TAGS or self.holds_all_prose(box):
            return ""
        return callout_kind(box) if self.prose_in(box) and box.last - 1 not in self.notes else ""

    def open_term(self, box: Box, parent: Box, branch: Branch) -> Branch:
        if not self.prose_in(box) or (self.is_card(box) and not _declares(branch.last())):
            return branch
        is_declaration = box.tag == "dt" and is_signature(box)
        if box.tag == "dt" and not is_declaration and not self.is_one_line(box):
            return branch
        term_list = parent if parent.tag == "dl" else parent.parent
        term = self.add_tight(branch.resume("dl", term_list), box)
        if is_declaration:
            term.attributes["class"] = SIGNATURE
        return term

    def open_loose_item(self, item: Box, branch: Branch) -> Branch:
        """Editors set items side by side with paragraphs, each with its own marker and depth."""
        depth = level_of(item.element) - ("mso-list" in (item.element.attr("style") or ""))
        for _ in range(min(depth, MAX_DEPTH // 2)):
            listed = branch.last()
            if listed is not None and listed.tag in LIST_TAGS:
                branch = listed.last() or branch
        if (number := number_of(item.element)) is not None:
            return self.add_tight(branch.resume_at(number, _LOOSE), item)
        return self.add_tight(branch.resume("ol" if is_numbered(item) else "ul", _LOOSE), item)

    def open_item(self, item: Box, parent: Box, branch: Branch) -> Branch:
        if item.element.tag != "li" and parent.tag not in _PAGE_LIST_TAGS:
            return self.open_loose_item(item, branch)
        if parent not in self.item_numbers:
            self.item_numbers[parent] = self.number_items(parent)
        number = self.item_numbers[parent].get(item)
        if number is None:
            return branch
        if parent.tag == "ol":
            return self.add_tight(branch.resume_at(number, parent), item)
        return self.add_tight(branch.resume("ul", parent), item)

    def number_items(self, parent: Box) -> dict[Box, int]:
        """The number of each item; empty if the list only lays out posts, cards or pictures."""
        numbers: dict[Box, int] = {}
        if not self.prose_in(parent):
            return numbers
        items = [box for box in children(self.page, parent) if box.tag == "li"]
        step = -1 if "reversed" in parent.element.attrs else 1
        number = stated_number(parent, "start", 1 if step > 0 else len(items))
        for item in items:
            if self.prose_in(item) and self.is_card(item):
                return {}
            numbers[item] = number = max(stated_number(item, "value", number), 0)
            number += step
        return numbers

    def open_in_table(self, box: Box, branch: Branch) -> Branch:
        table = self.grids.table_of(box)
        if table is None:
            return branch
        grid = branch.resume("table", table)
        if not grid.children:
            self.tables.append(grid)
        return self.add_tight(grid, box)

    def add_tight(self, parent: Branch, box: Box) -> Branch:
        branch = parent.add(box.tag, box)
        if box.tag not in _LINE_TAGS:
            self.tight.append(branch)
        return branch

    def prose_in(self, box: Box) -> int:
        return self.prose_before[box.last] - self.prose_before[box.first]

    def holds_all_prose(self, box: Box) -> bool:
        """A quotation, an item or a cell around the whole article or post is only its frame."""
        return box.first <= self.first_prose and self.last_prose < box.last

    def is_card(self, box: Box) -> bool:
        return self.dropped_before[box.last] - self.dropped_before[box.first] >= MIN_DROPPED_IN_CARD

    def is_one_line(self, box: Box) -> bool:
        if box.last - box.first > MAX_HEADING_BLOCKS or not self.prose_in(box):
            return False
        length = 0
        for block in self.page.blocks[box.first : box.last]:
            if block.kind == CODE:
                return False
            length += block.length
        return length <= MAX_HEADING_LENGTH


def _declares(terms: Branch | None) -> bool:
    last = terms and terms.last()
    return last is not None and last.attributes.get("class") == SIGNATURE


def _add_listing(container: Branch, block: Block) -> None:
    if is_prose(block):
        for line in filter(None, map(tidy, block.text.split("\n"))):
            container.add("p").children.append(line)
        return
    code = container.add("pre").add("code")
    if language := language_of(block):
        code.attributes["class"] = f"language-{language}"
    code.children.append(block.text)


def _tighten(branch: Branch) -> None:
    """An item or a cell with one paragraph needs no <p>."""
    for child in branch.children[1:]:
        if not isinstance(child, Branch) or child.tag not in LIST_TAGS:
            return
    first = branch.children[0]
    if isinstance(first, Branch) and first.tag == "p":
        branch.children[:1] = first.children
