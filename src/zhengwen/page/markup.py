"""What tags mean to the walk, and what an element stands for where its tag does not say."""

import re
import sys
from itertools import islice
from urllib.parse import quote

from turbohtml import Element

from zhengwen.page.context import BY_TAG, LINK
from zhengwen.page.model import Box
from zhengwen.page.text import fair_length
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary.markup import (
    BLOCK,
    CODE_TOOL,
    HOVER_NAME,
    IS_MEDIA,
    MATH,
    MAYBE_LISTING,
    MAYBE_MATH,
    PICTURE_ATTRIBUTES,
    PLAYER_ATTRIBUTES,
    POST_NAME,
    SKIPPED,
    VIDEO_ID_ATTRIBUTES,
)
from zhengwen.vocabulary.pictures import PLAYER

LONGEST_TRIGGER = 50  # the words that call up a hover card
SHORTEST_POST = 30
LONGEST_PLAYER_LABEL = 200
MOST_PLAYER_PARTS = 60


def words(listed: str) -> frozenset[str]:
    """A vocabulary, written with white space between its words."""
    return frozenset(listed.split())


BLOCK_TAGS = words(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing
    main menu nav ol p pre section summary table tbody td tfoot th thead tr ul xmp"""
)
SKIPPED_TAGS = words(
    """area base canvas datalist head input link map meta noembed noframes option param rp rt rtc
    script select source style svg template textarea title track"""
)
PLAYER_TAGS = words(
    "video audio iframe embed amp-video amp-iframe amp-youtube lite-youtube lite-vimeo"
)
MEDIA_TAGS = PLAYER_TAGS | words("img amp-img amp-anim")
_HEADING_TAGS = words("h1 h2 h3 h4 h5 h6")
LISTING_TAGS = words("pre xmp listing")
# White space directly inside these lays out the source, even within a listing.
FRAME_TAGS = words("table tbody tr ol ul")
NAMING_ATTRIBUTES = words("id role itemprop data-testid data-component")
# The whole text of a heading's permalink, or of the link back from a footnote.
BACK_SIGNS = words("↩ ↩\ufe0e ↩\ufe0f ↵ ⏎ ⤴")
ANCHOR_SIGNS = BACK_SIGNS | words("# ¶ § 🔗 ↑ ^")

_TAG_HINTS = {
    **dict.fromkeys(("math", "mml:math", "m:math", "mjx-container", "d-math"), MATH),
    **dict.fromkeys(("math-renderer", "tex-math", "math-field"), MATH),
    "button": CODE_TOOL,
    "script": MATH,
    "object": MAYBE_MATH,
    "code": MAYBE_LISTING,
}

_KNOWN_TAGS = {*BY_TAG, *_TAG_HINTS, *SKIPPED_TAGS, *BLOCK_TAGS, *MEDIA_TAGS, "a", "br", "span"}
# For each tag: its one shared string, its context bits and its hints, in one look-up.
TAGS = {
    tag: (
        tag,
        BY_TAG.get(tag, 0),
        _TAG_HINTS.get(tag, 0)
        | SKIPPED * (tag in SKIPPED_TAGS)
        | BLOCK * (tag in BLOCK_TAGS)
        | IS_MEDIA * (tag in MEDIA_TAGS),
    )
    for tag in map(sys.intern, _KNOWN_TAGS)
}

_POST_ADDRESS = re.compile(r"/status(?:es)?/\d|/@[\w.@-]+/(?:\d+$|post/)|/profile/[^/]+/post/")
_PLAYER_ADDRESS = re.compile(r"(?:https?:)?//(?:player\.|[^?#]*/(?:embed|player)[/.?])")
_PLAYERS = (
    ("youtube", "https://www.youtube.com/embed/"),
    ("vimeo", "https://player.vimeo.com/video/"),
)
_LINK_CARD = re.compile(r"(?:link|url)[-_]?(?:card|preview)|bookmark[-_]?card", re.IGNORECASE)


def awaits_picture(element: Element) -> bool:
    """Whether the element names an image file, and holds nothing that shows it."""
    if not any(is_image_file(element.attr(name) or "") for name in PICTURE_ATTRIBUTES):
        return False
    if element.select_one("img, video, iframe") is not None:
        return False
    return element.tag in ("figure", "object") or next(element.stripped_strings, None) is None


def stated_player(element: Element) -> str:
    """The address of the player that a script would put in the element's place, or ""."""
    for name in PLAYER_ATTRIBUTES:
        if _PLAYER_ADDRESS.match(address := element.attr(name) or ""):
            return address
    video = next(filter(None, map(element.attr, VIDEO_ID_ATTRIBUTES)), "")
    names = f"{element.tag} {element.attr('class')} {' '.join(element.attrs)}".lower()
    return next((url + quote(video, safe="") for n, url in _PLAYERS if video and n in names), "")


def awaits_player(element: Element) -> bool:
    if element.tag in ("a", "button") or not stated_player(element):
        return False
    is_bare = element.select_one("iframe, video, figcaption, h1, h2, h3, h4") is None
    return is_bare and sum(map(len, islice(element.stripped_strings, 9))) <= LONGEST_PLAYER_LABEL


def player_around(clip: Box) -> Box | None:
    """The box in which a script has drawn its own controls for a video or an audio element."""
    for box in (clip.up(), clip.up().up()):
        if box.cues & PLAYER and len(box.element) <= MOST_PLAYER_PARTS:
            parts = [child for child in box.element if isinstance(child, Element)]
            names = " ".join([part.attr("class") or "" for part in parts])
            if "control" in names or "no-js" in names:
                return box
    return None


def unmasked(code: str) -> str:
    """Cloudflare hides whatever has an @ in it as hexadecimal bytes, XORed with the first."""
    try:
        key, *masked = bytes.fromhex(code)
    except ValueError:
        return ""
    return bytes(byte ^ key for byte in masked).decode(errors="replace")


def awaited_text(box: Box) -> str:
    """What a script would write into the element: a masked address, or a link card's title."""
    element = box.element
    if address := unmasked(element.attr("data-cfemail") or ""):
        box.tag, box.context = "span", box.up().context
        return address
    is_card = _LINK_CARD.search(f"{box.classes} {element.attr('data-draft-type')}")
    if not is_card or next(element.stripped_strings, None) or element.find("img") is not None:
        return ""
    if not (element.attr("href") or element.attr("data-url")):
        return ""
    box.tag, box.context = "a", box.context | LINK
    return element.attr("data-text") or element.attr("data-title") or ""


def wraps_heading(link: Element) -> bool:
    return any(type(child) is Element and child.tag in _HEADING_TAGS for child in link)


def is_hover_card(box: Box, latest: Box) -> bool:
    """Whether the box explains the words just before it, which `latest` holds, on hovering."""
    parent, element = box.up(), box.element
    in_wrapper = parent.cues & HOVER_NAME and not parent.is_block and latest.index >= parent.index
    if box.tag == "a" or not (in_wrapper or box.cues & HOVER_NAME):
        return False
    if in_wrapper and box.cues & HOVER_NAME:
        return True
    if not in_wrapper and (latest.index < parent.index or (latest is parent and parent.is_block)):
        return False
    return fair_length(element.text.strip()) > LONGEST_TRIGGER


def wraps_post(link: Box) -> bool:
    """Whether the link lies around a whole quoted post, with its author and its text."""
    element, parent = link.element, link.up()
    is_named = (link.cues | parent.cues) & POST_NAME or parent.tag == "blockquote"
    if not is_named and not _POST_ADDRESS.search(element.attr("href") or ""):
        return False
    if element.select_one("div, p, blockquote") is None or element.select_one("h1, h2, h3, h4"):
        return False
    return any(fair_length(text) >= SHORTEST_POST for text in element.stripped_strings)
