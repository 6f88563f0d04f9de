"""Whether a picture stands where the article's own pictures do."""

from __future__ import annotations

from bisect import bisect_left

from zhengwen.content.media.furniture import (
    MIN_ILLUSTRATION_WIDTH,
)
from zhengwen.content.media.media import Media
from zhengwen.content.media.setting import Setting
from zhengwen.page.model import Box

# The most dropped text that may part a picture from the kept text, by where the picture stands.
MAX_GAP_WITHIN = 300
MAX_GAP_BELOW_HEADLINE = 600
MAX_GAP_AT_EDGE = 60
MAX_GAP_ABOVE_HEADLINE = 120

Verdict = tuple[bool, str]


def by_position(setting: Setting, media: Media) -> Verdict:
    index = media.block.index
    if not setting.kept:
        return _without_text(setting, media)
    if setting.selection.kept[index]:
        return True, "within a kept paragraph"
    after = bisect_left(setting.kept, index)
    if after == 0:
        return _above_text(setting, media)
    gap = setting.gap(setting.kept[after - 1], index)
    if after == len(setting.kept):
        if gap <= MAX_GAP_AT_EDGE and index < _last_container(setting).last:
            return True, "ends the article"
        return False, "below the article"
    if min(gap, setting.gap(index, setting.kept[after])) <= MAX_GAP_WITHIN:
        return True, "among the kept text"
    return False, "among dropped text"


def _last_container(setting: Setting) -> Box:
    if setting.kept[-1] < setting.core.last:
        return setting.core
    box = setting.blocks[setting.kept[-1]].box
    return box.parent or box


def _above_text(setting: Setting, media: Media) -> Verdict:
    index, first = media.block.index, setting.kept[0]
    gap = setting.gap(index, first)
    if setting.is_lead_image(media):
        return True, "the lead image"
    if setting.headline is not None and setting.headline < index:
        # Past the first picture, only what adjoins the text or is plainly an illustration.
        is_lead = not setting.chosen_keys or setting.is_illustration(media) or gap == 0
        if is_lead and min(gap, setting.gap(setting.headline, index)) <= MAX_GAP_BELOW_HEADLINE:
            return True, "between the headline and the text"
    elif setting.headline is not None and setting.headline < first:
        is_near = setting.gap(index, setting.headline) <= MAX_GAP_ABOVE_HEADLINE
        is_small = 0 < media.width < MIN_ILLUSTRATION_WIDTH
        if (
            is_near
            and not is_small
            and setting.is_illustration(media)
            and not setting.leads_elsewhere(media)
        ):
            return True, "just above the headline"
    elif gap <= MAX_GAP_AT_EDGE and index >= (setting.core.parent or setting.core).first:
        return True, "opens the article"
    return False, "above the article"


def _without_text(setting: Setting, media: Media) -> Verdict:
    """A notice or a comic may be nothing but a headline and its pictures."""
    index = media.block.index
    if (
        setting.headline is not None
        and setting.headline < index
        and setting.gap(setting.headline, index) <= MAX_GAP_ABOVE_HEADLINE
        and (media.width >= MIN_ILLUSTRATION_WIDTH or setting.is_lead_image(media))
        and not setting.leads_elsewhere(media)
    ):
        return True, "stands under the headline in place of text"
    return False, "the page has no article"
