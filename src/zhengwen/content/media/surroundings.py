"""Rejects a well-placed picture for what wraps it, links it or is said beside it."""

from __future__ import annotations

from bisect import bisect_left

from zhengwen.content.media.captions import has_caption_cue
from zhengwen.content.media.furniture import (
    MIN_ILLUSTRATION_WIDTH,
    asks_to_scan,
    is_site_artwork,
)
from zhengwen.content.media.media import Media
from zhengwen.content.media.setting import Setting
from zhengwen.page.context import ASIDE, DIALOG, FOOTER, HIDDEN, NAV
from zhengwen.page.model import Box

MIN_TEASER_LINK = 20  # linked text this long beside a linked picture is another story's title
MAX_THUMBNAIL_SIDE = 160
MIN_DECORATION_REPEATS = 3
MIN_FURNITURE_IN_BAR = 2
MAX_SCAN_PROMPT = 120


def fault_of_surroundings(setting: Setting, media: Media) -> str | None:
    is_lead = setting.is_lead_image(media)
    wrapper, place, in_gallery = setting.surroundings(media)
    if place and not (is_lead and media.width >= MIN_ILLUSTRATION_WIDTH):
        return place
    if _is_scan_prompt(setting, media):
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
    if setting.repeats[media.url] >= MIN_DECORATION_REPEATS and not in_gallery:
        return "a decoration that the page repeats"
    is_small = 0 < max(media.width, media.height) <= MAX_THUMBNAIL_SIDE
    is_outside = not setting.kept or not setting.kept[0] <= media.block.index <= setting.kept[-1]
    if is_outside and not media.captions:
        if is_small:
            return "a thumbnail outside the text"
        is_plain = not setting.is_illustration(media)
        if is_plain and is_site_artwork(media):
            return "a part of the site's design"
        if is_plain and _furniture_in(setting, wrapper) >= MIN_FURNITURE_IN_BAR:
            return "among buttons and icons"
    if setting.leads_elsewhere(media):
        links = setting.foreign_links[wrapper.last] - setting.foreign_links[wrapper.first]
        if links >= MIN_TEASER_LINK:
            return "the thumbnail of another story"
        if is_outside and not media.captions and not _opens_core(setting, media):
            return "a link to another page"
    return None


def _furniture_in(setting: Setting, box: Box) -> int:
    return bisect_left(setting.furniture, box.last) - bisect_left(setting.furniture, box.first)


def _opens_core(setting: Setting, media: Media) -> bool:
    return bool(setting.kept) and setting.core.first <= media.block.index < setting.kept[0]


def _is_scan_prompt(setting: Setting, media: Media) -> bool:
    """Whether a line beside the picture asks the reader to scan it."""
    if media.height and abs(media.width - media.height) > media.width / 2:
        return False
    index = media.block.index
    return any(
        block.length <= MAX_SCAN_PROMPT
        and asks_to_scan(block.text)
        and not has_caption_cue(block.text)
        and (not setting.selection.kept[block.index] or block.index >= setting.kept[-1] - 1)
        for block in setting.blocks[max(0, index - 1) : index + 2]
    )
