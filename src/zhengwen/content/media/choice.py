"""Chooses the article's own pictures and players, from where they stand among the kept text."""

from __future__ import annotations

from dataclasses import dataclass, field

from zhengwen.content.media.evidence import Evidence
from zhengwen.content.media.figures import Figure, figures_of
from zhengwen.content.media.furniture import ICON, furniture_kind
from zhengwen.content.media.kept_text import KeptText
from zhengwen.content.media.model import Media, picture_key, read_media
from zhengwen.content.media.position import Placer, Verdict
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.context import LINK, TABLE
from zhengwen.page.model import MEDIA, Box, Page
from zhengwen.page.tables import is_data_table

MIN_DISTINCT_NAME = 12


@dataclass(slots=True)
class MediaChoice:
    chosen: dict[Box, Media] = field(default_factory=dict)  # in reading order
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by block index

    def settle(self, media: Media, kept: bool, reason: str, options: Options) -> None:
        """A picture's caption shares its fate."""
        if kept and not (options.images if media.tag == "img" else options.videos):
            kept, reason = False, "left out by an option"
        if media.block.kind == MEDIA:
            self.verdicts[media.block.index] = kept, reason
        if kept:
            self.chosen[media.box] = media
            media.captions = [c for c in media.captions if c.index not in self.verdicts]
            for caption in media.captions:
                self.verdicts[caption.index] = True, "the caption of a kept picture"


def choose_media(selection: Selection, metadata: Metadata, options: Options) -> MediaChoice:
    page, pin = selection.page, options.body_selector
    text = KeptText(selection)
    reach = range(len(page.blocks)) if pin else text.reach()
    choice = MediaChoice()
    far = False, "far from the article"
    choice.verdicts = {block.index: far for block in page.blocks if block.kind == MEDIA}
    usable, furniture = [], []
    kept_tables: dict[Box, bool] = {}
    for media in _media_in(page, reach):
        if not (kind := furniture_kind(media)):
            usable.append(media)
            choice.settle(media, False, "another copy stands in for it", options)
        elif kind == ICON and (reason := _meaning_of_icon(media, text, page, kept_tables)):
            choice.settle(media, True, reason, options)
        else:
            furniture += [media.block.index] if media.url else []
            choice.settle(media, False, kind, options)
    figures = figures_of(usable, text)
    placer = Placer(text, reach, figures)
    address = (page.url or metadata.canonical_url or "").partition("#")[0]
    evidence = Evidence(text, figures, furniture, address, metadata.authors)
    _mark_lead(figures, metadata.lead_image)
    shown: set[str] = set()
    for figure in figures:
        media = figure.media
        kept, reason = _by_pin(media, pin) if pin else placer.place(figure, not shown)
        if kept and not _is_in_kept_table(media, text, page, kept_tables):
            is_repeat = figure.key in shown and not text.is_kept[media.block.index]
            fault = evidence.against(figure) or (is_repeat and "repeats an earlier picture")
            kept, reason = not fault, fault or reason
        if kept:
            shown.add(figure.key)
        choice.settle(media, kept, reason, options)
    choice.chosen = dict(sorted(choice.chosen.items(), key=lambda item: item[0].index))
    return choice


def _media_in(page: Page, reach: range) -> list[Media]:
    return [
        read_media(owner, block, page.base_url)
        for block in page.blocks[reach.start : reach.stop]
        if block.media_inside or block.kind == MEDIA
        for owner in block.owners
        if owner.is_media
    ]


def _mark_lead(figures: list[Figure], lead_image: str | None) -> None:
    """The page names its own picture, perhaps in another rendition."""
    if lead_image:
        key = picture_key(lead_image)
        name = key.partition("?")[0].rpartition("/")[2]
        for figure in figures:
            is_named = len(name) >= MIN_DISTINCT_NAME and name in figure.media.url
            figure.is_lead = is_named or figure.key == key


def _meaning_of_icon(
    media: Media, text: KeptText, page: Page, kept_tables: dict[Box, bool]
) -> str | None:
    """An icon that fills a cell, or stands between the words of a sentence, says something."""
    if _is_in_kept_table(media, text, page, kept_tables):
        return "in a kept table"
    owners = media.block.owners
    is_amid = owners[0] is not media.box and owners[-1] is not media.box
    if is_amid and text.is_kept[media.block.index] and not media.box.context & LINK:
        return "within a kept sentence"
    return None


def _is_in_kept_table(media: Media, text: KeptText, page: Page, known: dict[Box, bool]) -> bool:
    if not media.box.context & TABLE:
        return False
    table = media.box
    while table.tag != "table" and table.parent is not None:
        table = table.parent
    if table not in known:
        known[table] = 2 * text.length_in(table) > table.length and is_data_table(page, table)
    return known[table]


def _by_pin(media: Media, selector: str) -> Verdict:
    is_inside = media.box.element.closest(selector) is not None
    return is_inside, f"{'inside' if is_inside else 'outside'} the pinned body"
