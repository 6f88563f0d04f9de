"""A picture, clip or embed on the page, and what it says of itself."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from turbohtml import Element

from zhengwen.content.media.sources import image_url, is_clip_file, player_url
from zhengwen.page.context import LINK
from zhengwen.page.enclosing import enclosing
from zhengwen.page.markup import PLAYER_TAGS
from zhengwen.page.model import Block, Box
from zhengwen.page.text import tidy
from zhengwen.page.urls import absolute_url

_PIXELS = re.compile(r"\s*(\d{1,5})(?:\.\d*)?\s*(?:px)?\s*$")
_STYLED_SIZE = re.compile(r"(?<![-\w])(width|height) ?: ?(\d{1,5})(?:\.\d*)?px", re.IGNORECASE)
# What tells the renditions of one picture apart.
_RENDITION = re.compile(r"[-_]\d{2,4}x\d{2,4}|-scaled|@\dx|\.(?:jpe?g|png|webp|avif|gif)")


@dataclass(slots=True, eq=False)
class Media:
    """`tag` is img, video, audio or iframe. A size of 0 is unknown, an empty `url` unusable."""

    box: Box
    block: Block
    tag: str
    url: str
    alt: str
    width: int
    height: int
    poster: str = ""
    link: str = ""  # where a click on it leads
    captions: list[Block] = field(default_factory=list)


def read_media(box: Box, block: Block, base: str | None) -> Media:
    element = box.element
    if box.tag in PLAYER_TAGS:
        url = player_url(element, base) or ""
        tag = box.tag.removeprefix("amp-")
        if tag not in ("video", "audio"):
            tag = "video" if is_clip_file(url.partition("?")[0]) else "iframe"
        media = Media(box, block, tag, url, tidy(element.attr("title") or ""), *_size(element, url))
        media.poster = absolute_url(element.attr("poster") or "", base) or ""
        return media
    url = image_url(element, base) or ""
    alt = tidy(element.attr("alt") or element.attr("data-alt") or "")
    media = Media(box, block, "img", url, alt, *_size(element, url))
    if box.context & LINK:
        media.link = absolute_url(enclosing(box, "a").element.attr("href") or "", base) or ""
    return media


def _size(element: Element, url: str) -> tuple[int, int]:
    width, height = _pixels(element.attr("width")), _pixels(element.attr("height"))
    if "px" in (style := element.attr("style") or ""):
        styled = {side.lower(): max(1, int(pixels)) for side, pixels in _STYLED_SIZE.findall(style)}
        width, height = styled.get("width", width), styled.get("height", height)
    if (width or height) and max(width, height) <= 16 and (element.attr("src") or "?") not in url:
        # A lazy loader's placeholder has one pixel, or the picture's proportions.
        width, height = (width, height) if width == height > 1 else (0, 0)
    return width, height


def _pixels(stated: str | None) -> int:
    number = _PIXELS.match(stated) if stated else None
    return max(1, int(number[1])) if number else 0


def picture_key(url: str) -> str:
    """The same for every size and format of one picture."""
    path, _, query = (url.partition("//")[2] or url).partition("?")
    folder, _, name = path.rpartition("/")
    plain = _RENDITION.sub("", name)
    # Without a file name, the query is what names the picture.
    return f"{folder}/{plain}" if plain != name else f"{path}?{query}"
