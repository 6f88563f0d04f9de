"""Chooses the article's own pictures and players, from where they stand among the kept text."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, islice, pairwise

from zhengwen.body.captions import find_captions, has_caption_cue
from zhengwen.body.furniture import (
    MIN_BANNER_RATIO,
    MIN_ILLUSTRATION_WIDTH,
    asks_to_scan,
    box_words,
    furniture_kind,
    is_site_artwork,
    place_named_by,
)
from zhengwen.body.media import Media, file_name, picture_key, read_media
from zhengwen.body.sources import is_image_file
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.context import ASIDE, CONTROL, DIALOG, FIGURE, FOOTER, HIDDEN, NAV, NOSCRIPT
from zhengwen.page.markup import words
from zhengwen.page.model import MEDIA, Block, Box
from zhengwen.selection.model import Selection

# The most dropped text that may part a picture from the kept text, by where the picture stands.
MAX_GAP_WITHIN = 300
MAX_GAP_BELOW_HEADLINE = 600
MAX_GAP_AT_EDGE = 60
MAX_GAP_ABOVE_HEADLINE = 120
MAX_LINKS_IN_MARGIN = 12
MIN_TEASER_LINK = 20  # linked text this long beside a linked picture is another story's title
MAX_THUMBNAIL_SIDE = 160
MIN_DECORATION_REPEATS = 3
MIN_FURNITURE_IN_BAR = 2
MAX_SCAN_PROMPT = 120
MIN_DISTINCT_NAME = 12
CORE_SHARE = 0.8

_GALLERY_WORDS = words("gallery slide slides slider slideshow carousel swiper album")

Verdict = tuple[bool, str]


@dataclass(slots=True)
class MediaChoice:
    chosen: dict[Box, Media] = field(default_factory=dict)  # in reading order
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by block index


def choose_media(selection: Selection, metadata: Metadata, options: Options) -> MediaChoice:
    page = selection.page
    start, end = _reach(selection, metadata.headline_block)
    everything = [
        read_media(owner, block, page.base_url)
        for block in page.blocks[start:end]
        for owner in block.owners
        if owner.is_media
    ]
    choice = MediaChoice()
    for block in (*page.blocks[:start], *page.blocks[end:]):
        if block.kind == MEDIA:
            choice.verdicts[block.index] = False, "far from the article"
    if not everything:
        return choice
    judge = _Judge(selection, metadata, everything)
    for media in everything:
        kept, reason = judge.verdict(media)
        if kept and not (options.images if media.tag == "img" else options.videos):
            kept, reason = False, "left out by an option"
        if media.block.kind == MEDIA:
            choice.verdicts[media.block.index] = kept, reason
        if kept:
            choice.chosen[media.box] = media
            media.captions = [c for c in media.captions if c.index not in choice.verdicts]
            for caption in media.captions:
                choice.verdicts[caption.index] = True, "the caption of a kept picture"
    return choice


def _reach(selection: Selection, headline: int | None) -> tuple[int, int]:
    """The blocks worth a look: the article, and its margins as far as the first menus."""
    blocks = selection.page.blocks
    anchors = [block.index for block in selection.kept_blocks()]
    anchors += [] if headline is None else [headline]
    if not anchors:
        return 0, 0
    above = (b.index for b in reversed(blocks[: min(anchors)]) if b.link_length == b.length > 0)
    below = (b.index for b in blocks[max(anchors) + 1 :] if b.link_length == b.length > 0)
    return (
        next(islice(above, MAX_LINKS_IN_MARGIN, None), 0),
        next(islice(below, MAX_LINKS_IN_MARGIN, None), len(blocks)),
    )


class _Judge:
    """Judges a page's media in reading order."""

    def __init__(self, selection: Selection, metadata: Metadata, everything: list[Media]) -> None:
        self.selection = selection
        self.blocks = blocks = selection.page.blocks
        self.kept = [block.index for block in selection.kept_blocks()]
        self.headline = metadata.headline_block
        self.lead_image = metadata.lead_image or ""
        self.address = (selection.page.url or metadata.canonical_url or "").partition("#")[0]
        self.kinds = {media: furniture_kind(media) for media in everything}
        self.furniture = [media.block.index for media in everything if self.kinds[media]]
        self.replaced = self.find_replaced(everything)
        self.repeats = Counter(m.url for m in everything if m not in self.replaced)
        self.seen: set[str] = set()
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

    def verdict(self, media: Media) -> Verdict:
        if not media.url:
            return False, "has no usable address"
        if media in self.replaced:
            return False, "its fallback copy stands in for it"
        if kind := self.kinds[media]:
            return False, kind
        placed, reason = self.by_position(media)
        if not placed:
            return False, reason
        if fault := self.fault_of_surroundings(media):
            return False, fault
        key = picture_key(media.url) if media.tag == "img" else media.url
        if key in self.seen:
            return False, "repeats an earlier picture"
        self.seen.add(key)
        return True, reason

    def by_position(self, media: Media) -> Verdict:
        index = media.block.index
        if not self.kept:
            return self.without_text(media)
        if self.selection.kept[index]:
            return True, "within a kept paragraph"
        after = bisect_left(self.kept, index)
        if after == 0:
            return self.above_text(media)
        gap = self.gap(self.kept[after - 1], index)
        if after == len(self.kept):
            if gap <= MAX_GAP_AT_EDGE and index < self.last_container().last:
                return True, "ends the article"
            return False, "below the article"
        if min(gap, self.gap(index, self.kept[after])) <= MAX_GAP_WITHIN:
            return True, "among the kept text"
        return False, "among dropped text"

    def last_container(self) -> Box:
        if self.kept[-1] < self.core.last:
            return self.core
        box = self.blocks[self.kept[-1]].box
        return box.parent or box

    def above_text(self, media: Media) -> Verdict:
        index, first = media.block.index, self.kept[0]
        gap = self.gap(index, first)
        if self.is_lead_image(media):
            return True, "the lead image"
        if self.headline is not None and self.headline < index:
            # Past the first picture, only what adjoins the text or is plainly an illustration.
            is_lead = not self.seen or self.is_illustration(media) or gap == 0
            if is_lead and min(gap, self.gap(self.headline, index)) <= MAX_GAP_BELOW_HEADLINE:
                return True, "between the headline and the text"
        elif self.headline is not None and self.headline < first:
            is_near = self.gap(index, self.headline) <= MAX_GAP_ABOVE_HEADLINE
            is_small = 0 < media.width < MIN_ILLUSTRATION_WIDTH
            if (
                is_near
                and not is_small
                and self.is_illustration(media)
                and not self.leads_elsewhere(media)
            ):
                return True, "just above the headline"
        elif gap <= MAX_GAP_AT_EDGE and index >= (self.core.parent or self.core).first:
            return True, "opens the article"
        return False, "above the article"

    def without_text(self, media: Media) -> Verdict:
        """A notice or a comic may be nothing but a headline and its pictures."""
        index = media.block.index
        if (
            self.headline is not None
            and self.headline < index
            and self.gap(self.headline, index) <= MAX_GAP_ABOVE_HEADLINE
            and (media.width >= MIN_ILLUSTRATION_WIDTH or self.is_lead_image(media))
            and not self.leads_elsewhere(media)
        ):
            return True, "stands under the headline in place of text"
        return False, "the page has no article"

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

    def fault_of_surroundings(self, media: Media) -> str | None:
        is_lead = self.is_lead_image(media)
        wrapper, place, in_gallery = self.surroundings(media)
        if place and not (is_lead and media.width >= MIN_ILLUSTRATION_WIDTH):
            return place
        if self.is_scan_prompt(media):
            return "a QR code"
        host = wrapper.parent or wrapper
        entered = media.box.context & ~host.context
        if entered & (NAV | FOOTER | DIALOG):
            return "in the page's frame"
        if (
            entered & HIDDEN
            and not in_gallery
            and media.box.parent
            and media.box.parent.context & HIDDEN
        ):
            return "hidden"
        if is_lead:
            return None
        if entered & ASIDE and not media.captions:
            return "in a side box"
        if self.repeats[media.url] >= MIN_DECORATION_REPEATS and not in_gallery:
            return "a decoration that the page repeats"
        is_small = 0 < max(media.width, media.height) <= MAX_THUMBNAIL_SIDE
        is_outside = not self.kept or not self.kept[0] <= media.block.index <= self.kept[-1]
        if is_outside and not media.captions:
            if is_small:
                return "a thumbnail outside the text"
            if is_site_artwork(media) and not self.is_illustration(media):
                return "a part of the site's design"
            if self.furniture_in(wrapper) >= MIN_FURNITURE_IN_BAR and not self.is_illustration(
                media
            ):
                return "among buttons and icons"
        if self.leads_elsewhere(media):
            links = self.foreign_links[wrapper.last] - self.foreign_links[wrapper.first]
            if links >= MIN_TEASER_LINK:
                return "the thumbnail of another story"
            if is_outside and not media.captions and not self.opens_core(media):
                return "a link to another page"
        return None

    def furniture_in(self, box: Box) -> int:
        return bisect_left(self.furniture, box.last) - bisect_left(self.furniture, box.first)

    def opens_core(self, media: Media) -> bool:
        return bool(self.kept) and self.core.first <= media.block.index < self.kept[0]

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

    def is_scan_prompt(self, media: Media) -> bool:
        """Whether a line beside the picture asks the reader to scan it."""
        if media.height and abs(media.width - media.height) > media.width / 2:
            return False
        index = media.block.index
        return any(
            block.length <= MAX_SCAN_PROMPT
            and asks_to_scan(block.text)
            and not has_caption_cue(block.text)
            and (not self.selection.kept[block.index] or block.index >= self.kept[-1] - 1)
            for block in self.blocks[max(0, index - 1) : index + 2]
        )
