"""Chooses the article's own pictures and players, from where they stand among the kept text."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice

from zhengwen.content.media.media import Media, picture_key, read_media
from zhengwen.content.media.position import Verdict, by_position
from zhengwen.content.media.setting import Setting
from zhengwen.content.media.surroundings import fault_of_surroundings
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.model import MEDIA, Box

MAX_LINKS_IN_MARGIN = 12


@dataclass(slots=True)
class MediaChoice:
    chosen: dict[Box, Media] = field(default_factory=dict)  # in reading order
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by block index


def choose_media(selection: Selection, metadata: Metadata, options: Options) -> MediaChoice:
    page = selection.page
    pin = options.body_selector
    start, end = (0, len(page.blocks)) if pin else _reach(selection, selection.headline)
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
    setting = Setting(selection, metadata, everything)
    for media in everything:
        kept, reason = _verdict(setting, media, pin)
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


def _verdict(setting: Setting, media: Media, pin: str | None) -> Verdict:
    if not media.url:
        return False, "has no usable address"
    if media in setting.replaced:
        return False, "its fallback copy stands in for it"
    if kind := setting.kinds[media]:
        return False, kind
    placed, reason = _by_pin(media, pin) if pin else by_position(setting, media)
    if not placed:
        return False, reason
    if fault := fault_of_surroundings(setting, media):
        return False, fault
    key = picture_key(media.url) if media.tag == "img" else media.url
    if key in setting.chosen_keys:
        return False, "repeats an earlier picture"
    setting.chosen_keys.add(key)
    return True, reason


def _by_pin(media: Media, selector: str) -> Verdict:
    is_inside = media.box.element.closest(selector) is not None
    return is_inside, f"{'inside' if is_inside else 'outside'} the pinned body"
