# cython: annotation_typing=True
"""What speaks against a well-placed figure: what wraps it, links it or is said beside it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter

from zhengwen.content.media.figures import ILLUSTRATION_WIDTH, MAX_NESTING, Figure
from zhengwen.content.media.furniture import asks_to_scan, kind_named
from zhengwen.content.media.kept_text import KeptText
from zhengwen.content.media.model import Media
from zhengwen.metadata.authors.names import MAX_NAME_LENGTH
from zhengwen.metadata.model import Metadata
from zhengwen.page.captions import is_worded_as_caption
from zhengwen.page.context import ASIDE, CONTROL, DIALOG, FIGURE, FOOTER, HEADING, HIDDEN, NAV
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import Block
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary import parts, pictures

MIN_TEASER_LINK = 20  # linked text this long beside a picture is another story's title
MIN_LABEL_LINK = 10  # the same, beside a picture that is itself a link
CARD_BLOCKS = 8
MAX_THUMBNAIL_SIDE = 160
MIN_DECORATION_REPEATS = 3
MIN_FURNITURE_IN_BAR = 2
MAX_SCAN_PROMPT = 120
MAX_BESIDE_NAME = 12  # such as "Portrait of "

_SITE_ARTWORK = re.compile(
    r"/(?:templates?|themes?|skins?|common|css|tpl\w*)/|/[^/\d]*+\d{0,3}\.gif$"
)
_FILE_STEM = re.compile(r"[A-Za-z0-9]{3,}+(?!-)")


class Evidence:
    def __init__(
        self,
        text: KeptText,
        figures: list[Figure],
        furniture: list[int],
        address: str,
        metadata: Metadata,
    ) -> None:
        self.text = text
        self.repeats = Counter([figure.media.url for figure in figures])
        self.furniture = furniture  # the blocks of icons and the like
        self.address = address
        self.metadata = metadata

    def against(self, figure: Figure) -> str | None:
        media = figure.media
        if fault := self.by_wrappers(figure):
            return fault
        if media.tag != "img" or figure.is_lead:
            return None
        if self.is_portrait(media):
            return "the author's portrait"
        if self.is_teaser(figure):
            return "the thumbnail of another story"
        if self.is_scan_prompt(figure):
            return "a QR code"
        if media.captions:
            return None
        is_plain = not (media.box.context & FIGURE or figure.cues & pictures.GALLERY)
        is_repeated = self.repeats[media.url] >= MIN_DECORATION_REPEATS
        if is_repeated and is_plain and not self.text.is_kept[media.block.index]:
            return "a decoration that the page repeats"
        return None if self.text.spans(media.block) else self.outside_text(figure)

    def by_wrappers(self, figure: Figure) -> str | None:
        media, cues = figure.media, figure.cues
        entered = media.box.context & ~figure.wrapper.up().context
        if entered & (NAV | FOOTER | DIALOG):
            return "in the page's frame"
        if entered & HIDDEN and media.box.up().context & HIDDEN and not cues & pictures.GALLERY:
            return "hidden"
        if figure.is_lead and not 0 < media.width < ILLUSTRATION_WIDTH and not cues & pictures.LOGO:
            return None
        is_photograph = entered & FIGURE and not 0 < media.width < ILLUSTRATION_WIDTH
        if cues & pictures.AUTHOR and not (is_photograph and (media.captions or not media.link)):
            return "in an author's box"
        is_large = entered & FIGURE or media.width >= ILLUSTRATION_WIDTH
        if cues & pictures.CHROME and not (media.captions and is_large):
            return "in a box for sharing, signing up or finding the way"
        if media.captions:
            return None
        is_in_text = is_large and not media.link and self.text.spans(media.block)
        if entered & ASIDE and not (entered & FIGURE or is_in_text or media.tag != "img"):
            return "in a side box"
        # Templates have one box for either: `image-or-video`.
        is_either = media.box.up().cues & parts.CAPTION and media.box.up().cues & pictures.PLAYER
        if media.tag == "img" and cues & pictures.PLAYER and not (entered & FIGURE or is_either):
            return "a player's poster"
        if media.tag == "img" and not self.leads_elsewhere(media.link):
            cues &= ~pictures.ADVERT
        if self.text.spans(media.block):
            # A button around a picture zooms it.
            is_zoomed = entered & CONTROL and ".svg" not in media.url
            cues &= ~(pictures.LOGO | pictures.ICON if is_zoomed else pictures.LOGO)
        return kind_named(cues & pictures.ADVERT if figure.is_illustration else cues)

    def outside_text(self, figure: Figure) -> str | None:
        media, text = figure.media, self.text
        is_floated = media.block.box.tag == "p" and text.length_in(media.block.box) > 0
        if 0 < max(media.width, media.height) <= MAX_THUMBNAIL_SIDE and not is_floated:
            return "a thumbnail outside the text"
        is_below = bool(text.indexes) and figure.first > text.indexes[-1]
        if is_below and 0 < media.width == media.height <= ILLUSTRATION_WIDTH:
            return "a small square below the text, such as a QR code"
        if _SITE_ARTWORK.search(media.url) and not media.box.context & FIGURE:
            return "a part of the site's design"
        if not figure.is_illustration:
            if media.block.length and (media.link or ".jp" not in media.url):
                return "within a dropped line"
            first = bisect_left(self.furniture, figure.wrapper.first)
            if bisect_left(self.furniture, figure.wrapper.last) - first >= MIN_FURNITURE_IN_BAR:
                return "among buttons and icons"
        opens_core = text.indexes and text.core.first <= media.block.index < text.indexes[0]
        if self.leads_elsewhere(media.link) and not (opens_core or _leads_to_own_page(figure)):
            return "a link to another page"
        return None

    def leads_elsewhere(self, link: str) -> bool:
        target = link.partition("#")[0]
        if not target or is_image_file(target):
            return False
        return not (self.address and target.startswith(self.address))

    def is_portrait(self, media: Media) -> bool:
        alt, link = (media.alt or media.box.element.attr("title") or "").lower(), media.link.lower()
        is_short = 0 < len(alt) <= MAX_NAME_LENGTH + MAX_BESIDE_NAME
        if not is_short and (not link or is_image_file(link)):
            return False  # and the authors need not be sought
        # A single Latin word is more often a firm's name, which any of its pictures may have.
        authors = [n.lower() for n in self.metadata.authors if " " in n or not n.isascii()]
        return any(
            (name in alt and len(alt) - len(name) <= MAX_BESIDE_NAME and " by " not in alt)
            or link.rstrip("/").endswith(name.replace(" ", "-"))
            for name in authors
        ) and not is_worded_as_caption(alt)

    def is_teaser(self, figure: Figure) -> bool:
        """Whether the picture is on a small card whose link leads to another story."""
        media, blocks = figure.media, self.text.blocks
        is_linked = self.leads_elsewhere(media.link)
        is_named = (figure.cues | media.box.cues) & pictures.TEASER
        if is_named and (is_linked or not media.captions):
            around = blocks[
                figure.wrapper.first : min(figure.wrapper.last, figure.last + CARD_BLOCKS)
            ]
            if is_linked or not figure.is_illustration or any(b.link_length for b in around):
                return True
        below = blocks[figure.last + 1 : figure.last + 2]
        if is_linked and below and self.shares_link(below[0], media):
            return True
        card = media.box
        for _ in range(MAX_NESTING):
            if card is figure.wrapper or card.up().last - card.up().first > CARD_BLOCKS:
                break
            card = card.up()
            is_named = is_named or card.tag == "article" or card.cues & parts.RELATED
        return any(
            block.link_length >= (MIN_LABEL_LINK if is_linked else MIN_TEASER_LINK)
            and (is_linked or is_named or block.context & HEADING)
            and (block not in media.captions or (is_linked and self.shares_link(block, media)))
            for block in blocks[card.first : card.last]
        )

    def shares_link(self, line: Block, media: Media) -> bool:
        """A credit leads to the photographer; a teaser's line, where its picture does."""
        is_link = 0 < line.link_length == line.length
        one, other = (enclosing(box, "a").element for box in (line.owners[0], media.box))
        return is_link and one.attr("href") == other.attr("href")

    def is_scan_prompt(self, figure: Figure) -> bool:
        """Whether a line beside the picture asks the reader to scan it."""
        media, text = figure.media, self.text
        if media.height and abs(media.width - media.height) > media.width / 2:
            return False
        return any(
            0 < block.length <= MAX_SCAN_PROMPT
            and asks_to_scan(block.text)
            and not is_worded_as_caption(block.text)
            and (not text.is_kept[block.index] or block.index >= text.indexes[-1] - 1)
            for block in text.blocks[max(0, figure.first - 1) : figure.last + 2]
        )


def _leads_to_own_page(figure: Figure) -> bool:
    """Blogs and photo hosts link a picture to a page of its own, which has the file's name."""
    name = _FILE_STEM.match(figure.key.rpartition("/")[2])
    is_bare = figure.is_illustration and not figure.wrapper.length
    return is_bare and name is not None and f"/{name[0]}/" in f"{figure.media.link}/"
