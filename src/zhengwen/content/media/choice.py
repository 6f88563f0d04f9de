# cython: annotation_typing=True
"""Chooses the article's own pictures and players, from where they stand among the kept text."""

from __future__ import annotations

from dataclasses import dataclass, field

from zhengwen.content.media.evidence import Evidence
from zhengwen.content.media.figures import ILLUSTRATION_WIDTH, Figure, figures_of
from zhengwen.content.media.furniture import ICON, LOGO, furniture_kind
from zhengwen.content.media.kept_text import KeptText
from zhengwen.content.media.model import Media, picture_key, read_media
from zhengwen.content.media.position import Verdict, above_text, by_place
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.context import LINK, TABLE
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import MEDIA, Box
from zhengwen.page.tables import is_data_table

MIN_DISTINCT_NAME = 12


@dataclass(slots=True)
class MediaChoice:
    chosen: dict[Box, Media] = field(default_factory=dict)  # in reading order
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # by block index


def choose_media(
    selection: Selection, metadata: Metadata, options: Options, in_posts: set[int]
) -> MediaChoice:
    """`in_posts` has the blocks of a thread's posts. Beside those stand avatars and buttons."""
    chooser = _Chooser(selection, metadata, options)
    usable = chooser.without_furniture(chooser.read_placed(in_posts))
    chooser.judge(figures_of(usable, chooser.text))
    chosen = sorted(chooser.chosen.items(), key=lambda item: item[0].index)
    return MediaChoice(dict(chosen), chooser.verdicts)


class _Chooser:
    def __init__(self, selection: Selection, metadata: Metadata, options: Options) -> None:
        self.page = selection.page
        self.text = KeptText(selection)
        self.metadata = metadata
        self.options = options
        self.chosen: dict[Box, Media] = {}
        self.verdicts: dict[int, Verdict] = {}
        self.places: dict[Box, Verdict | None] = {}
        self.furniture: list[int] = []  # the blocks of icons and the like
        self.kept_tables: dict[Box, bool] = {}

    def read_placed(self, in_posts: set[int]) -> list[Media]:
        """Reading a picture costs most, so those that their place rules out stay unread."""
        placed, pin = [], self.options.body_selector
        for block in [b for b in self.page.blocks if b.kind == MEDIA or b.media_inside]:
            for box in block.owners:
                if box.is_media:
                    place = _by_pin(box, pin) if pin else by_place(block.index, self.text)
                    if in_posts and not pin and block.index not in in_posts:
                        place = False, "no part of a post"
                    if place is None or place[0]:
                        self.places[box] = place
                        placed.append(read_media(box, block, self.page.base_url))
                    elif block.kind == MEDIA:
                        self.verdicts[block.index] = place
        return placed

    def without_furniture(self, placed: list[Media]) -> list[Media]:
        usable = []
        for media in placed:
            kind = furniture_kind(media)
            if kind is None or self.may_be_subject(media, kind):
                usable.append(media)
                self.settle(media, False, "another copy stands in for it")
            elif kind == ICON and self.is_in_kept_table(media):
                self.settle(media, True, "in a kept table")
            elif kind == ICON and self.is_amid_words(media):
                self.settle(media, True, "within a kept sentence")
            else:
                self.furniture += [media.block.index] if media.url else []
                self.settle(media, False, kind)
        return usable

    def judge(self, figures: list[Figure]) -> None:
        address = (self.page.url or self.metadata.canonical_url or "").partition("#")[0]
        evidence = Evidence(self.text, figures, self.furniture, address, self.metadata)
        _mark_lead(figures, self.metadata.lead_image)
        shown: dict[str, Media] = {}
        for figure in figures:
            media = figure.media
            kept, reason = self.places[media.box] or above_text(figure, self.text, not shown)
            if kept and not self.is_in_kept_table(media):
                earlier = None if self.text.is_kept[media.block.index] else shown.get(figure.key)
                if fault := evidence.against(figure):
                    kept, reason = False, fault
                elif earlier and media.captions and not earlier.captions:
                    self.settle(earlier, False, "is shown again with a caption")
                elif earlier:
                    kept, reason = False, "repeats an earlier picture"
            if kept:
                shown[figure.key] = media
            self.settle(media, kept, reason)

    def settle(self, media: Media, kept: bool, reason: str) -> None:
        """A picture's caption shares its fate."""
        if kept and not (self.options.images if media.tag == "img" else self.options.videos):
            kept, reason = False, "left out by an option"
        if media.block.kind == MEDIA:
            self.verdicts[media.block.index] = kept, reason
        if not kept:
            self.chosen.pop(media.box, None)
            return
        self.chosen[media.box] = media
        media.captions = [block for block in media.captions if block.index not in self.verdicts]
        for caption in media.captions:
            self.verdicts[caption.index] = True, "the caption of a kept picture"

    def may_be_subject(self, media: Media, kind: str) -> bool:
        """Whether a logo or a button stands where the article would show what it is about."""
        text, index = self.text, media.block.index
        if kind != LOGO:
            is_described = kind == ICON and media.alt.count(" ") > 1 and not media.width
            is_alone = media.block.box.tag == "p" and not media.block.box.length
            return is_described and is_alone and not media.link and text.spans(media.block)
        if text.spans(media.block):
            is_beside_text = True in text.is_kept[index : index + 3]
            return is_beside_text or is_marked_caption(text.blocks[index + 1])
        is_below_headline = text.headline is not None and index > text.headline
        return is_below_headline and media.width >= ILLUSTRATION_WIDTH

    def is_amid_words(self, media: Media) -> bool:
        owners = media.block.owners
        is_amid = owners[0] is not media.box and owners[-1] is not media.box
        return is_amid and self.text.is_kept[media.block.index] and not media.box.context & LINK

    def is_in_kept_table(self, media: Media) -> bool:
        if not media.box.context & TABLE or (media.link and not self.text.spans(media.block)):
            return False
        table = enclosing(media.box, "table")
        if table not in self.kept_tables:
            is_kept = 2 * self.text.length_in(table) > table.length
            self.kept_tables[table] = is_kept and is_data_table(self.page, table)
        return self.kept_tables[table]


def _mark_lead(figures: list[Figure], lead_image: str | None) -> None:
    """The page names its own picture, perhaps in another rendition."""
    if lead_image:
        key = picture_key(lead_image)
        name = key.partition("?")[0].rpartition("/")[2]
        for figure in figures:
            is_named = len(name) >= MIN_DISTINCT_NAME and name in figure.media.url
            figure.is_lead = is_named or figure.key == key


def _by_pin(box: Box, selector: str) -> Verdict:
    is_inside = box.element.closest(selector) is not None
    return is_inside, f"{'inside' if is_inside else 'outside'} the pinned body"
