"""The one walk over the tree: it cuts the body into blocks."""

from __future__ import annotations

from turbohtml import Document, Element, Node, Text

from zhengwen.page.attributes import AttributeReader
from zhengwen.page.context import (
    CENTERED,
    FOOTER,
    HEADING,
    HIDDEN,
    LINK,
    NAV,
    PRE,
    QUOTE,
)
from zhengwen.page.editors import (
    checkbox_sign,
    is_marker,
    is_typed_marker,
    retag,
    take_kind,
)
from zhengwen.page.limits import MAX_NODES, check_nodes
from zhengwen.page.listings import (
    LONGEST_LABEL,
    holds_only_lines,
    holds_only_numbers,
    is_gutter_cell,
    is_inner_label,
    is_listing,
    is_next_line,
    is_outer_label,
    listing_text,
    touches_next,
)
from zhengwen.page.markup import (
    ANCHOR_SIGNS,
    FRAME_TAGS,
    LISTING_TAGS,
    TAGS,
    awaited_text,
    awaits_picture,
    awaits_player,
    is_hover_card,
    player_around,
    wraps_heading,
    wraps_post,
)
from zhengwen.page.math import (
    image_text,
    is_formula,
    is_tex_script,
    latex_of,
    without_displayed_comments,
)
from zhengwen.page.menus import HOLDS_MORE, IS_MENU, judge_menu
from zhengwen.page.model import CODE, MEDIA, TEXT, Block, Box
from zhengwen.page.tables import mark_navigation
from zhengwen.page.text import fair_length, is_blank, joins_unspaced, printable, tidy
from zhengwen.vocabulary.markup import (
    BLOCK,
    CENTERING,
    CODE_LINE,
    CODE_NAME,
    CODE_TOOL,
    EDITOR_LINE,
    HIDING,
    HOVER_CARD,
    HOVER_NAME,
    IS_MEDIA,
    KEEPS_LINES,
    LISTING,
    MATH,
    MAYBE_BULLET,
    MAYBE_CARD,
    MAYBE_FILLED,
    MAYBE_GUTTER,
    MAYBE_LISTING,
    MAYBE_MATH,
    MAYBE_PICTURE,
    MAYBE_POST,
    MAYBE_READING,
    MAYBE_TOOL,
    NO_SIZE,
    PAGE_ANCHOR,
    POST_NAME,
    SAYS_CODE,
    SHOWN_AS_BLOCK,
    SHOWN_INLINE,
    SKIPPED,
    UNSEEN,
    UNSELECTABLE,
)
from zhengwen.vocabulary.names import cues_of
from zhengwen.vocabulary.parts import CAPTION, CONTENT, LEAD, NAVIGATION
from zhengwen.vocabulary.pictures import EMBED

# Each look at a would-be menu reads all inside it, and they may nest.
MOST_FALSE_MENUS = 40
# The same holds for would-be listings.
MOST_FALSE_LISTINGS = 500
_MENU_TAGS = frozenset(("nav", "footer", "ul"))


def walk(document: Document, skip_menus: bool = False) -> tuple[list[Box], list[Block]]:
    """The boxes and blocks of the document's body. The first box is the body itself."""
    walker = _Walker(document.find("body") or Element("body"), skip_menus)
    walker.run()
    return walker.boxes, walker.blocks


def _first_child(element: Element) -> Node | None:
    return element[0] if len(element) else None  # an iterator would copy all the children


class _Walker:
    def __init__(self, body: Element, skip_menus: bool) -> None:
        root = Box(body, "body", None, 0)
        root.is_block = True
        root.classes = body.attr("class") or ""
        root.cues = cues_of(root.classes)
        self.boxes = [root]
        self.blocks: list[Block] = []
        self.holders = [root]  # the open block-level boxes
        self.block: Block | None = None
        self.pieces: list[str] = []  # of the open block
        self.owners: list[Box] = []
        self.listing: Box | None = None  # the open code listing
        self.empty_line: Box | None = None  # the listing's open line, while it has no text
        self.has_pre = next(body.iter_elements("pre"), None) is not None
        self.listing_looks = MOST_FALSE_LISTINGS
        self.listing_has_code = False  # whether a <code> marks the listing's own text
        self.verse: Box | None = None  # the open box whose style keeps its line ends
        self.player: Box | None = None  # the open box of a clip and its controls
        self.item: Box | None = None  # the open list item, while it has no text
        self.has_marker = False  # whether that item's first text may be its bullet or number
        self.task = ""  # the sign that says whether it is done
        self.gap = ""  # white space seen since the last piece
        self.breaks = 0
        self.menu_looks = MOST_FALSE_MENUS if skip_menus else 0
        self.short_menu: Box | None = None  # the open box with too few links to hold a long menu
        self.attributes = AttributeReader()

    def run(self) -> None:
        # Trees nest deeper than Python recurses.
        box = self.boxes[0]
        node = _first_child(box.element)
        while True:
            if node is None:
                self.leave(box)
                if box.parent is None:
                    return
                node, box = box.element, box.parent
            elif type(node) is Text:
                if self.listing is not None:
                    self.add_code(node.data, box)
                elif self.verse is not None:
                    self.add_lines(node.data, box)
                else:
                    self.add_text(node.data, box)
            elif type(node) is Element and (child := self.enter(node, box)) is not None:
                node, box = _first_child(node), child
                continue
            node = node.next_sibling

    def enter(self, element: Element, parent: Box) -> Box | None:
        """Open a box for the element; None if its children are not to be walked."""
        tag = element.tag
        tag, bits, hints = TAGS.get(tag) or (tag, 0, 0)
        if hints & SKIPPED and not (tag == "script" and is_tex_script(element)):
            if self.item is not None and tag == "input":
                self.task = self.task or checkbox_sign(element, self.item)
            return None
        if tag == "br":
            self.break_line(parent)
            return None
        box = Box(element, tag, parent, len(self.boxes))
        box.is_block = hints & BLOCK != 0
        box.context |= bits
        if "-" in tag:
            box.cues = cues_of(tag)
            hints |= take_kind(box, tag)
        hints |= self.attributes.read(box)
        if self.attributes.task and (self.item is not None or box.tag == "li"):
            self.task = self.attributes.task
        hints |= self.hints_of_place(box, parent)
        if parent is self.player and box.classes and not box.cues & (CAPTION | CONTENT | LEAD):
            return None
        if hints & ~(BLOCK | IS_MEDIA):
            if self.is_unread(box, hints):
                return None
            hints = self.settle_hints(box, hints)
            self.apply_hints(box, hints)
        self.boxes.append(box)
        if box.index > MAX_NODES:
            check_nodes(box.index)
        if self.listing is not None:
            self.enter_in_listing(box, parent, hints)
        elif box.is_block:
            self.open_holder(box, hints)
        box.first = box.last = len(self.blocks)
        if hints & IS_MEDIA:
            self.add_media(box)
            if tag == "figure":
                return box  # its caption follows
        elif hints & MATH:
            box.is_math = True
            box.tag = "span" if tag == "code" else tag  # a formula is not set as code
            self.add_stand_in(latex_of(element, box.is_block), box)
        elif hints & MAYBE_FILLED and (text := awaited_text(box)):
            self.add_stand_in(text, box)
        elif not self.is_long_menu(box):
            return box
        else:
            box.is_menu = True
        self.leave(box)
        return None

    def hints_of_place(self, box: Box, parent: Box) -> int:
        """What the box may be, from its cues and from what is open around it."""
        if self.listing is not None:
            is_outside_code = parent.is_block and parent.tag != "code" and box.tag != "code"
            is_token = box.tag == "span" and not self.listing_has_code and parent is self.listing
            return MAYBE_TOOL if is_outside_code and not is_token else 0
        hints = 0
        if box.cues & CODE_NAME or (self.has_pre and box.tag == "table"):
            hints |= MAYBE_LISTING
        cues = box.cues | parent.cues
        if cues & HOVER_NAME and self.block is not None:
            hints |= MAYBE_CARD
        if (cues & POST_NAME or parent.context & QUOTE) and box.tag == "a":
            hints |= MAYBE_POST
        return hints

    def settle_hints(self, box: Box, hints: int) -> int:
        """Look inside an element that may be a formula, a picture, a listing or a quoted post."""
        if self.listing is not None or hints & IS_MEDIA:
            return hints
        if hints & MAYBE_MATH and is_formula(box.element):
            return hints | MATH
        if hints & MAYBE_PICTURE and awaits_picture(box.element):
            return hints | IS_MEDIA
        if hints & MAYBE_PICTURE and awaits_player(box.element):
            box.tag = "iframe"
            box.cues |= EMBED
            return hints | IS_MEDIA
        if hints & (SHOWN_AS_BLOCK | CODE_LINE) and box.tag == "code":
            return hints | LISTING | SHOWN_AS_BLOCK
        if hints & (MAYBE_LISTING | SAYS_CODE) and (box.is_block or self.block is None):
            if self.listing_looks and is_listing(box, hints & SAYS_CODE != 0):
                return hints | LISTING | SHOWN_AS_BLOCK
            if self.listing_looks and box.is_block:
                self.listing_looks -= 1
        if hints & EDITOR_LINE:
            self.open_listing_around(box)
        elif hints & MAYBE_POST and wraps_post(box):
            box.tag = "div" if box.context & QUOTE else "blockquote"
            box.context = box.context & ~LINK | QUOTE
            return hints | SHOWN_AS_BLOCK
        return hints

    def open_listing_around(self, line: Box) -> None:
        holder = self.holders[-1]
        is_first = line.parent is holder and holder.index == line.index - 1 and self.block is None
        if is_first and holder.index and holds_only_lines(holder.element, line.element):
            self.open_listing(holder)
            line.context |= PRE

    def open_listing(self, box: Box) -> None:
        box.context |= PRE
        self.listing = box
        self.listing_has_code = box.element.find("code") is not None

    def is_unread(self, box: Box, hints: int) -> bool:
        """Whether a reader passes over the element. Hidden blocks are left to the methods."""
        element = box.element
        if (hints & SKIPPED and box.tag != "script") or (
            hints & MAYBE_GUTTER and self.is_gutter(box)
        ):
            return True
        if self.listing is not None:
            if hints & (UNSEEN | HIDING | CODE_TOOL | HOVER_CARD):
                return True
            if hints & UNSELECTABLE and holds_only_numbers(element):
                return True
            return hints & MAYBE_TOOL != 0 and self.is_tool(box)
        if hints & (IS_MEDIA | MATH):
            return False
        if self.block is not None and (
            hints & HOVER_CARD or (hints & MAYBE_CARD and is_hover_card(box, self.owners[-1]))
        ):
            return True
        if box.is_block:
            return False
        if hints & UNSEEN or (hints & MAYBE_READING and "ruby" in box.up().classes):
            return True
        if hints & (HIDING | NO_SIZE):
            # Within a sentence, a hidden picture with words is a card.
            is_card = self.block is not None and next(element.stripped_strings, None) is not None
            return element.select_one("p, div" if is_card else "p, div, img") is None
        if hints & PAGE_ANCHOR and len(element) == 1:
            return element.text.strip() in ANCHOR_SIGNS
        return False

    def is_long_menu(self, box: Box) -> bool:
        if not self.menu_looks or not box.is_block or self.short_menu is not None:
            return False
        if not (box.cues & NAVIGATION or (box.context & (NAV | FOOTER) and box.tag in _MENU_TAGS)):
            return False
        verdict = judge_menu(box.element)
        if verdict == HOLDS_MORE:
            self.menu_looks -= 1
        else:
            self.short_menu = box
        return verdict == IS_MENU and self.listing is None

    def is_gutter(self, box: Box) -> bool:
        return (box.is_block or self.listing is not None) and holds_only_numbers(box.element)

    def is_tool(self, box: Box) -> bool:
        if box.tag == "td":
            return is_gutter_cell(box.element)
        return is_inner_label(box.element, self.listing_has_code)

    def apply_hints(self, box: Box, hints: int) -> None:
        if hints & (HIDING | UNSEEN):
            box.context |= HIDDEN
        if hints & PAGE_ANCHOR and (box.context & HEADING or wraps_heading(box.element)):
            box.context &= ~LINK  # a heading's link to itself does not make it a menu item
        if hints & CENTERING:
            box.context |= CENTERED
        if hints & SHOWN_AS_BLOCK and not hints & IS_MEDIA:
            box.is_block = True
        elif hints & SHOWN_INLINE and box.tag == "div":
            box.is_block = False
        if hints & KEEPS_LINES and self.verse is None:
            self.verse = box
        if hints & MAYBE_BULLET and self.block is None and self.listing is None:
            self.open_typed_item(self.holders[-1], box)

    def open_typed_item(self, holder: Box, bullet: Box) -> None:
        """A word processor's list is a run of paragraphs, each of which opens with its marker."""
        is_first = holder.tag == "p" and holder.first == len(self.blocks)
        if is_first and is_typed_marker(bullet.element):
            retag(holder, "li")
            self.item, self.has_marker = holder, True

    def open_holder(self, box: Box, hints: int) -> None:
        self.close_block()
        self.breaks = 0
        self.holders.append(box)
        if box.tag == "li":
            self.item, self.has_marker = box, box.element.tag != "li"
        # Some editors wrap ordinary paragraphs in <pre>.
        if hints & LISTING or (
            box.tag in LISTING_TAGS and box.element.select_one(":scope > p") is None
        ):
            self.open_listing(box)

    def enter_in_listing(self, box: Box, parent: Box, hints: int) -> None:
        is_line = hints & (CODE_LINE | EDITOR_LINE) or (parent.tag == "pre" and is_next_line(box))
        if box.is_block or is_line:
            self.end_code_line(box)
            # Between inline lines, a line end in the source already makes the empty one.
            is_own_line = box.is_block or box.tag == "code" or touches_next(box.element)
            self.empty_line = box if is_own_line else None

    def leave(self, box: Box) -> None:
        if self.listing is not None and self.listing is not box:
            if self.empty_line is box:
                self.add_piece("\n", box, CODE)
            elif box.is_block:
                self.end_code_line(box)
        elif box.is_block:
            self.close_block()
            self.breaks = 0
            self.listing = None
            self.holders.pop()
        if self.item is box:
            self.item, self.task = None, ""
        if self.short_menu is box:
            self.short_menu = None
        if self.verse is box:
            self.verse = None
        box.last = len(self.blocks)
        box.end = len(self.boxes)
        if box.tag == "table":
            mark_navigation(box, self.boxes, self.blocks)

    def break_line(self, owner: Box) -> None:
        if self.listing is not None:
            self.add_piece("\n", owner, CODE)
        else:
            self.close_block()
            self.breaks += 1

    def end_code_line(self, owner: Box) -> None:
        if self.block is not None and not self.pieces[-1].endswith("\n"):
            self.add_piece("\n", owner, CODE)

    def add_code(self, raw: str, owner: Box) -> None:
        assert self.listing is not None
        is_layout = owner.tag in FRAME_TAGS or self.listing.tag not in LISTING_TAGS
        if is_layout and "\n" in raw and raw.isspace() and owner.is_block and owner.tag != "code":
            return
        if is_layout and raw.startswith("\n") and self.block is not None:
            # Outside <pre>, the line end that follows a <br> is not a second one.
            raw = raw[1:] if self.pieces[-1] == "\n" else raw
        if text := printable(raw).replace("\xa0", " "):
            self.add_piece(text, owner, CODE)

    def add_lines(self, raw: str, owner: Box) -> None:
        lines = raw.split("\n")
        self.add_text(lines[0], owner)
        for line in lines[1:]:
            self.break_line(owner)
            self.add_text(line, owner)

    def add_stand_in(self, text: str, owner: Box) -> None:
        """Add the text that a formula or an emoji stands for."""
        if self.listing is not None:
            self.add_code(text, owner)
        else:
            self.add_text(text, owner)

    def add_text(self, raw: str, owner: Box) -> None:
        if is_blank(raw):
            self.gap = raw or self.gap
            return
        text = tidy(without_displayed_comments(raw) if "%" in raw else raw)
        if not text:
            self.gap = self.gap or raw[len(raw.rstrip()) :]
            return
        if self.item is not None:
            if self.has_marker and is_marker(text, owner.element):
                self.has_marker = False
                return
            if self.task:
                self.add_piece(self.task, self.holders[-1], TEXT)
                text = " " + text
            self.item, self.task = None, ""
        if (
            self.block is not None
            and text[0] != " "
            and (
                self.needs_space(raw, text)
                if self.gap or raw[0].isspace()
                else self.is_spaced_by_style(text, owner)
            )
        ):
            text = " " + text
        self.add_piece(text, owner, TEXT)
        end = len(raw)
        while raw[end - 1].isspace():
            end -= 1
        self.gap = raw[end:]

    def needs_space(self, raw: str, text: str) -> bool:
        """A line wrapped between two Chinese characters is no space."""
        before = self.pieces[-1] if self.block is not None else ""
        if not before or not joins_unspaced(before[-1], text[0]):
            return True
        return "\n" not in self.gap and "\n" not in raw[: len(raw) - len(raw.lstrip())]

    def is_spaced_by_style(self, text: str, owner: Box) -> bool:
        """A style sheet parts `<span>the quay</span><span class=credit>Ann Lee</span>`."""
        if not owner.classes or self.block is None or not text[0].isupper():
            return False
        before, sibling = self.pieces[-1], self.owners[-1]
        if sibling is owner or sibling.parent is not owner.parent or owner.parent is None:
            return False
        return (
            len(before) > 3
            and owner.parent.tag != "code"
            and (before[-1].islower() or before[-1] in ".:!?")
        )

    def add_media(self, box: Box) -> None:
        if box.tag == "img" and (text := image_text(box.element, box.classes)):
            box.is_math = text.startswith("$")
            self.add_stand_in(text, box)
            return
        box.is_media = True
        if box.tag == "video" or box.tag == "audio":
            self.player = player_around(box)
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
        self.empty_line = None
        self.pieces.append(text)
        self.owners.append(owner)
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
        block.text = "".join(self.pieces)
        block.pieces, block.owners = tuple(self.pieces), tuple(self.owners)
        del self.pieces[:], self.owners[:]
        if block.kind == CODE:
            block.text = listing_text(block)
            if not block.text:
                return
        elif self.has_pre and 0 < len(block.text) <= LONGEST_LABEL and is_outer_label(block):
            return
        self.blocks.append(block)
