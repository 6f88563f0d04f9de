"""What the rules for pictures measure on a page, worked out once."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate, pairwise

from zhengwen.content.media.captions import find_captions
from zhengwen.content.media.furniture import (
    MIN_BANNER_RATIO,
    MIN_ILLUSTRATION_WIDTH,
    box_words,
    furniture_kind,
    place_named_by,
)
from zhengwen.content.media.media import Media, file_name, picture_key
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.page.context import CONTROL, FIGURE, HIDDEN, NOSCRIPT
from zhengwen.page.markup import words
from zhengwen.page.model import Block, Box
from zhengwen.page.urls import is_image_file

MIN_DISTINCT_NAME = 12
CORE_SHARE = 0.8

_GALLERY_WORDS = words("gallery slide slides slider slideshow carousel swiper album")


class Setting:
    """A page's media among its kept and dropped text."""

    def __init__(self, selection: Selection, metadata: Metadata, everything: list[Media]) -> None:
        self.selection = selection
        self.blocks = blocks = selection.page.blocks
        self.kept = [block.index for block in selection.kept_blocks()]
        self.headline = selection.headline
        self.lead_image = metadata.lead_image or ""
        self.address = (selection.page.url or metadata.canonical_url or "").partition("#")[0]
        self.kinds = {media: furniture_kind(media) for media in everything}
        self.furniture = [media.block.index for media in everything if self.kinds[media]]
        self.replaced = self.find_replaced(everything)
        self.repeats = Counter(m.url for m in everything if m not in self.replaced)
        self.chosen_keys: set[str] = set()  # of the pictures chosen so far
        self.places: dict[Box, tuple[str | None, bool]] = {}
        for media in everything:
            is_usable = media.url and not self.kinds[media] and media not in self.replaced
            if is_usable and not self.is_within_kept_text(media):
                media.captions = find_captions(media, selection)
        captions = {caption.index for media in everything for caption in media.captions}
        foreign = [
            not (selection.kept[b.index] or b.index in captions or b.context & (HIDDEN | CONTROL))
            for b in blocks
        ]
        # Running totals, so that any stretch of blocks is measured by one subtraction.
        self.kept_length = [0, *accumulate(b.length * selection.kept[b.index] for b in blocks)]
        self.foreign_length = [0, *accumulate(b.length * foreign[b.index] for b in blocks)]
        self.foreign_links = [0, *accumulate(b.link_length * foreign[b.index] for b in blocks)]
        self.core = self.find_core()

    def is_within_kept_text(self, media: Media) -> bool:
        return self.selection.kept[media.block.index] and media.block.owners[-1] is not media.box

    def find_replaced(self, everything: list[Media]) -> set[Media]:
        """The lazy pictures whose <noscript> copy, which needs no script, stands in for them."""
        replaced = set()
        for lazy, copy in pairwise(everything):
            if (
                copy.box.context & ~lazy.box.context & NOSCRIPT
                and copy.block.index - lazy.block.index <= 1
                and copy.tag == lazy.tag
                and copy.url
                and not self.kinds[copy]
                and (not lazy.alt or not copy.alt or lazy.alt == copy.alt)
            ):
                copy.alt = copy.alt or lazy.alt
                replaced.add(lazy)
        return replaced

    def find_core(self) -> Box:
        """The smallest container of most of the kept text."""
        boxes = self.selection.page.boxes
        wanted = CORE_SHARE * self.kept_length[-1]
        core = boxes[0]
        for box in boxes:
            if box.tag != "p" and box.last - box.first > 1 and self.kept_in(box) >= wanted:
                core = box
        return core

    def kept_in(self, box: Box) -> int:
        return self.kept_length[box.last] - self.kept_length[box.first]

    def gap(self, one: int, other: int) -> int:
        """How much dropped text lies between two blocks."""
        start, end = min(one, other) + 1, max(one, other)
        return max(0, self.foreign_length[end] - self.foreign_length[start])

    def is_illustration(self, media: Media) -> bool:
        """Whether size, caption or markup says that the picture is there to be looked at."""
        is_strip = media.height > 0 and media.width >= MIN_BANNER_RATIO * media.height
        if media.captions or (media.width >= MIN_ILLUSTRATION_WIDTH and not is_strip):
            return True
        return media.tag != "img" or bool(media.box.context & FIGURE) or self.surroundings(media)[2]

    def is_lead_image(self, media: Media) -> bool:
        """Whether the page names this picture, in any rendition, as its own."""
        if not self.lead_image:
            return False
        name = picture_key(file_name(self.lead_image))
        is_named = len(name) >= MIN_DISTINCT_NAME and name in media.url
        return is_named or picture_key(media.url) == picture_key(self.lead_image)

    def leads_elsewhere(self, media: Media) -> bool:
        target = media.link.partition("#")[0]
        if not target or is_image_file(target):
            return False
        return not (self.address and target.startswith(self.address))

    def surroundings(self, media: Media) -> tuple[Box, str | None, bool]:
        """The largest box around the picture with no kept text or headline, and what it is."""
        box = media.box
        place, in_gallery = None, False
        while box.parent is not None and not self.holds_article_text(box.parent, media.block):
            box = box.parent
            if box not in self.places:
                is_gallery = not _GALLERY_WORDS.isdisjoint(box_words(box))
                self.places[box] = place_named_by(box), is_gallery
            place = place or self.places[box][0]
            in_gallery = in_gallery or self.places[box][1]
        return box, place, in_gallery

    def holds_article_text(self, box: Box, block: Block) -> bool:
        if self.selection.kept[block.index] or self.kept_in(box):
            return True
        return self.headline is not None and box.first <= self.headline < box.last
