"""A picture, clip or embed on the page, and what it says of itself."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from turbohtml import Element

from zhengwen.content.media.sources import image_url, is_clip_file, player_url
from zhengwen.page.context import LINK
from zhengwen.page.markup import IMAGE_TAGS
from zhengwen.page.model import Block, Box
from zhengwen.page.text import tidy
from zhengwen.page.urls import absolute_url

_PIXELS = re.compile(r"\s*(\d{1,5})(?:\.\d*)?\s*(?:px)?\s*$")
_STYLED_SIZE = re.compile(r"(?<![-\w])(width|height) ?: ?(\d{1,5})(?:\.\d*)?px", re.IGNORECASE)
_SIZE_IN_NAME = re.compile(r"[-_/=](\d{2,4})x(\d{2,4})(?=\.\w{3,4}$)")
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
    if box.tag in IMAGE_TAGS:
        tag, url = "img", image_url(element, base) or ""
    else:
        url = player_url(element, base) or ""
        tag = box.tag.removeprefix("amp-")
        if tag not in ("video", "audio"):
            tag = "video" if is_clip_file(url.partition("?")[0]) else "iframe"
    alt = tidy(element.attr("alt" if tag == "img" else "title") or "")
    media = Media(box, block, tag, url, alt, *_size(element, url))
    media.poster = absolute_url(element.attr("poster") or "", base) or ""
    if box.context & LINK and (anchor := element.closest("a[href]")) is not None:
        media.link = absolute_url(anchor.attr("href") or "", base) or ""
    return media


def _size(element: Element, url: str) -> tuple[int, int]:
    size = {"width": 0, "height": 0}
    for side in size:
        if stated := _PIXELS.match(element.attr(side) or ""):
            size[side] = max(1, int(stated[1]))
    for side, pixels in _STYLED_SIZE.findall(element.attr("style") or ""):
        size[side.lower()] = max(1, int(pixels))
    width, height = size["width"], size["height"]
    if width <= 1 and height <= 1 and (element.attr("src") or "") not in url:
        width = height = 0  # the size of a lazy loader's placeholder
    if not width and not height and (named := _SIZE_IN_NAME.search(url.partition("?")[0])):
        # Small pairs are aspect ratios, such as 16x10.
        width, height = int(named[1]), int(named[2])
        if width != height and width < 50:
            return 0, 0
    return width, height


def file_name(url: str) -> str:
    return unquote(url.partition("?")[0]).rstrip("/").rpartition("/")[2]


def picture_key(url: str) -> str:
    """The same for every size and format of one picture."""
    path, _, query = url.partition("//")[2].partition("?") if "//" in url else url.partition("?")
    plain = _RENDITION.sub("", path)
    # Without a file name, the query is what names the picture.
    return plain if plain != path else f"{path}?{query}"
