# cython: annotation_typing=True
"""Makes one figure of a picture, its copies, its caption and the boxes around them."""

from __future__ import annotations

import re

from zhengwen.content.media.kept_text import KeptText
from zhengwen.content.media.model import Media, picture_key
from zhengwen.page import context
from zhengwen.page.captions import is_worded_as_caption
from zhengwen.page.model import MEDIA, TEXT, Block, Box
from zhengwen.page.tables import CELL_TAGS
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary import parts, pictures

CAPTION_REACH = 8  # blocks from its picture
MAX_MARKED_LENGTH = 900
MAX_WORDED_LENGTH = 360
MAX_CENTERED_LENGTH = 150
MIN_FRAMED_LENGTH = 20
FRAME_BLOCKS = 4
MAX_NESTING = 12
# From this width on, a picture is an illustration even if it is called a logo.
ILLUSTRATION_WIDTH = 300
BANNER_RATIO = 4.5

# The address of a blurred copy, a few pixels wide, that shows while the picture loads.
_PREVIEW = re.compile(
    r"(?:[?&/,](?:w|width)[=_/]|/max/|:fit:)\d\d(?!\d)|\b(?:blur|lqip)|[?&]q=[12]0\b"
)


class Figure:
    """`wrapper` is the largest box around the picture that holds none of the article's text."""

    __slots__ = ("cues", "first", "is_lead", "key", "last", "media", "wrapper")

    def __init__(self, media: Media) -> None:
        self.media = media
        self.key = picture_key(media.url) if media.tag == "img" else media.url
        self.first = self.last = media.block.index  # the blocks of its copies
        self.wrapper = media.box
        self.cues = 0  # of the wrapper and the boxes between
        self.is_lead = False  # whether the page names it as its own picture

    @property
    def is_illustration(self) -> bool:
        """Whether size, caption or markup says that the picture is there to be looked at."""
        media = self.media
        is_strip = 0 < BANNER_RATIO * media.height <= media.width
        if media.captions or (media.width >= ILLUSTRATION_WIDTH and not is_strip):
            return True
        is_framed = media.box.context & context.FIGURE or self.cues & pictures.GALLERY
        return media.tag != "img" or bool(is_framed) or is_image_file(media.link)


def figures_of(usable: list[Media], text: KeptText) -> list[Figure]:
    figures: list[Figure] = []
    for media in usable:
        figures.append(Figure(media))
        while len(figures) > 1 and (best := _better_copy(figures[-2], figures[-1], text)):
            later, earlier = figures.pop(), figures.pop()
            best.first, best.last = earlier.first, later.last
            best.media.alt = best.media.alt or earlier.media.alt or later.media.alt
            figures.append(best)
    starts = {figure.first for figure in figures}
    for figure in figures:
        media = figure.media
        if not text.is_kept[media.block.index] or media.block.owners[-1] is media.box:
            media.captions = _captions(figure, starts, text)
        _find_wrapper(figure, text)
    return figures


def _better_copy(earlier: Figure, later: Figure, text: KeptText) -> Figure | None:
    """The one that stands for both, if they are one picture: lazy, blurred or for small screens."""
    one, other = earlier.media, later.media
    between = text.blocks[earlier.last + 1 : min(later.first, earlier.last + 2 + FRAME_BLOCKS)]
    if one.tag != other.tag or len(between) > FRAME_BLOCKS or any(b.length for b in between):
        return None
    if earlier.key == later.key:
        return earlier if one.block.kind == MEDIA or one.box.up() is other.box.up() else None
    if one.alt and other.alt and one.alt != other.alt:
        return None
    if one.box.up() is other.box.up() and "dark" in other.box.classes:
        return earlier  # the other is for a dark theme
    frame = other.box
    while frame.index > one.box.index:
        frame = frame.up()
    if frame.last - frame.first <= FRAME_BLOCKS and _PREVIEW.search(one.url):
        return later
    if other.box.context & ~one.box.context & context.NOSCRIPT:
        is_beside = other.box.index - one.box.index <= 3 and one.box.up() is frame
        return later if is_beside or frame.last - frame.first <= FRAME_BLOCKS else None
    if not frame.context & context.FIGURE or frame.last - frame.first > FRAME_BLOCKS:
        return None
    unseen = (one.box.context ^ other.box.context) & (context.HIDDEN | context.ARIA_HIDDEN)
    if not unseen or (frame.cues | frame.up().cues | frame.up().up().cues) & pictures.GALLERY:
        return None
    return later if one.box.context & unseen else earlier


def _find_wrapper(figure: Figure, text: KeptText) -> None:
    media = figure.media
    own = sum([block.length for block in media.captions if text.is_kept[block.index]])
    headline = -1 if text.headline is None else text.headline
    box = media.box
    for _ in range(MAX_NESTING):
        above = box.parent
        if above is None or above.parent is None:
            break
        is_wider = above.last - above.first > box.last - box.first
        if is_wider and (above.first <= headline < above.last or text.length_in(above) > own):
            break
        box = above
        figure.cues |= box.cues
    figure.wrapper = box


def _captions(figure: Figure, starts: set[int], text: KeptText) -> list[Block]:
    """The blocks that caption the picture, in order."""
    media = figure.media
    start, frame = figure.last + 1, _frame(figure)
    found: list[Block] = []
    is_next = True
    for block in text.blocks[start : start + CAPTION_REACH]:
        is_inside, is_kept = block.index < frame.last, text.is_kept[block.index]
        if block.kind == MEDIA and is_inside and block.index not in starts:
            continue  # a placeholder, or a button's icon
        if block.kind != TEXT or block.index in starts or block.index == text.headline:
            break
        is_in_other_cell = block.box.tag in CELL_TAGS and block.box.index > media.box.index
        if is_kept and is_in_other_cell and not is_worded_as_caption(block.text):
            break
        is_marked = is_inside and _is_marked(block, frame)
        is_unseen = block.context & ~media.box.context & (context.CONTROL | context.HIDDEN)
        if is_unseen or (block.context & context.CONTROL and not is_marked):
            continue
        if is_marked or (is_next and _reads_as_caption(block, media, frame, is_kept)):
            found.append(block)
        elif is_kept or not is_inside:
            break
        is_next = False
    if not found and frame.tag == "figure" and frame.first == figure.first - 1:
        found = [b for b in text.blocks[frame.first : figure.first] if b.context & context.CAPTION]
    return _without_repeats(found, text) if len(found) > 1 else found


def _frame(figure: Figure) -> Box:
    """The picture's <figure>, or else the smallest box that reaches past the picture."""
    box = figure.media.box
    while box.parent is not None and box.last <= figure.last + 1 and box.tag != "figure":
        box = box.parent
    outer = box
    for _ in range(MAX_NESTING):
        if outer.tag == "figure" or not outer.context & context.FIGURE:
            break
        outer = outer.up()
    return outer if outer.tag == "figure" else box


def _is_marked(block: Block, frame: Box) -> bool:
    if block.length > MAX_MARKED_LENGTH:
        return False
    box, cues = block.owners[0], 0
    while box.index > frame.index and box.last - box.first <= CAPTION_REACH:
        cues |= box.cues
        box = box.up()
    return bool(block.context & context.CAPTION or cues & (pictures.CAPTION | pictures.CREDIT))


def _reads_as_caption(block: Block, media: Media, frame: Box, is_kept: bool) -> bool:
    """Whether the line straight below a picture is its caption, though no markup says so."""
    if block.context & context.HEADING or block.length > MAX_WORDED_LENGTH:
        return False
    if is_worded_as_caption(block.text):
        return True
    if block.link_length:
        return False
    is_centered = block.context & (context.CENTERED | context.STRONG) == context.CENTERED
    if block.text == media.alt or (is_centered and 4 < block.length <= MAX_CENTERED_LENGTH):
        return True
    if is_kept:
        return False
    if (block.cues | block.inner_cues | block.box.cues) & parts.CAPTION:
        return True
    is_framed = block.index < frame.last <= frame.first + FRAME_BLOCKS
    is_named = frame.tag == "figure" or bool(frame.cues & parts.CAPTION)
    return is_framed and is_named and block.length >= MIN_FRAMED_LENGTH


def _without_repeats(found: list[Block], text: KeptText) -> list[Block]:
    """Pages hold a short and a long copy of a caption, or one for each screen size."""
    unique: list[Block] = []
    for block in sorted(found, key=lambda b: (not text.is_kept[b.index], -b.length)):
        wording = block.text.rstrip(".… ")
        if text.is_kept[block.index] or not any(wording in other.text for other in unique):
            unique.append(block)
    return sorted(unique, key=lambda block: block.index)
