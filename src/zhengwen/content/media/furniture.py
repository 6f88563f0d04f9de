"""Knows logos, icons, avatars, QR codes, trackers and adverts by their names and sizes."""

from __future__ import annotations

import re

from zhengwen.content.media.media import Media, file_name
from zhengwen.page.markup import words
from zhengwen.page.model import Box
from zhengwen.page.urls import is_image_file

MAX_TRACKER_SIDE = 4
MAX_ICON_SIDE = 64
# From this width on, a picture is an illustration even if it is called a logo.
MIN_ILLUSTRATION_WIDTH = 300
MIN_BANNER_RATIO = 4.5
# A longer file name or alt text describes its picture, and may mention anything.
MAX_LABEL_WORDS = 4
MAX_LABEL_LENGTH = 20
_ADVERT_SIZES = {(300, 250), (336, 280), (728, 90), (468, 60), (160, 600), (300, 600), (970, 250)}

_KINDS = {
    "a logo": "logo logos favicon",
    "an icon": """icon icons ico emoji emojis emoticon emoticons smiley smilies sprite btn
        button buttons badge badges arrow divider separator bullet ic""",
    "an avatar": "avatar avatars gravatar touxiang userpic headimg headshot",
    "a QR code": "qr qrcode ewm erweima",
    "an advert": """ad ads adv advert adverts advertisement advertising adsbygoogle adserver pagead
        dfp gg guanggao""",
}
_KIND_OF_WORD = {word: kind for kind, listed in _KINDS.items() for word in listed.split()}
_PLACES = {
    "among related stories": """related relate relatedposts recommend recommended recommendations
        recirc popular trending tuijian xiangguan yarpp outbrain taboola prev next""",
    "in an author's box": "author authors byline bio contributor userinfo postprofile signature",
    "among sharing buttons": "share sharing sharedaddy fenxiang reward dashang",
    "in a promotion": "promo newsletter subscribe signup sponsor sponsored cta donate",
    "among comments": "comments commentlist",
    "in the page's frame": "sidebar breadcrumb breadcrumbs navbar toolbar footer",
}
_PLACE_OF_WORD = _KIND_OF_WORD | {w: place for place, ws in _PLACES.items() for w in ws.split()}
# Class names such as `has-sidebar` and `tag-icons` describe something other than their element.
_MODIFIERS = ("has-", "with-", "no-", "tag-", "category-", "is-", "js-")
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# `logo2` is a word with a number. Digits elsewhere make a hash, whose letters mean nothing.
_NAME_PART = re.compile(r"(?<![A-Za-z0-9])([A-Za-z]++)(?:\d++(?:x\d++)?)?(?![A-Za-z0-9])")
_AD_SERVER = re.compile(r"https?://ad[sv]?\d*\.")
_SITE_ARTWORK = re.compile(
    r"/(?:templates?|themes?|skins?|common|css|tpl\w*)/|/[^/\d]*+\d{0,3}\.gif$"
)
_QR_CODE = re.compile(
    r"二[维維][码碼]|[扫掃]一[扫掃]|^官方微信|qr[ -]?code"
    r"|(?:[扫掃][码碼描]|[长長]按).{0,12}(?:[关關]注|下[载載]|[识識][别別]|[添加进進]|[查阅閱咨报報])",
    re.IGNORECASE,
)
_PLAYER_WORDS = words(
    """embed embeds embedded player players video videos videoplayer audio podcast episode maps map
    chart charts visualisation visualization slideshow gist"""
)
_WIDGET_WORDS = words("like likes follow comment comments forms form recaptcha login subscribe")


def name_words(name: str) -> list[str]:
    parts = _NAME_PART.findall(name)
    return parts if name.islower() else [w.lower() for w in _NAME_WORD.findall(" ".join(parts))]


def box_words(box: Box) -> list[str]:
    if not box.classes and not box.names:
        return []
    names = f"{box.classes} {box.names}".split()
    # A colon or a bracket marks a utility class, which names a style.
    plain = (n for n in names if not n.startswith(_MODIFIERS) and ":" not in n and "[" not in n)
    return name_words(" ".join(plain))


def place_named_by(box: Box) -> str | None:
    """What the box's names say that it is, if that is no part of an article."""
    return next((_PLACE_OF_WORD[w] for w in box_words(box) if w in _PLACE_OF_WORD), None)


def asks_to_scan(text: str) -> bool:
    return _QR_CODE.search(text) is not None


def is_site_artwork(media: Media) -> bool:
    """Whether the address looks like a part of the site's design rather than an upload."""
    return _SITE_ARTWORK.search(media.url) is not None


def furniture_kind(media: Media) -> str | None:
    """What the picture or frame is, if it is furniture wherever it stands."""
    sides = [side for side in (media.width, media.height) if side]
    if media.tag in ("video", "audio"):
        return None
    if sides and min(sides) <= MAX_TRACKER_SIDE:
        return "a tracking pixel or a spacer"
    if media.tag == "iframe":
        return None if _is_player(media) else "a frame that is no player"
    if sides and max(sides) <= MAX_ICON_SIDE:
        return "an icon"
    if _AD_SERVER.match(media.url) or (media.link and _has_advert_shape(media)):
        return "an advert"
    if len(media.alt) <= MAX_LABEL_LENGTH and asks_to_scan(media.alt):
        return "a QR code"
    for word in _label_words(media):
        kind = _KIND_OF_WORD.get(word)
        if kind and (media.width < MIN_ILLUSTRATION_WIDTH or kind in ("a QR code", "an advert")):
            return kind
    return None


def _has_advert_shape(media: Media) -> bool:
    if is_image_file(media.link):
        return False
    is_banner = media.height > 0 and media.width >= MIN_BANNER_RATIO * media.height
    return is_banner or (media.width, media.height) in _ADVERT_SIZES


def _label_words(media: Media) -> list[str]:
    found = box_words(media.box)
    found += media.url.partition("?")[0].lower().split("/")[:-1]
    for label in (file_name(media.url).rpartition(".")[0], media.alt):
        label_words = name_words(label)
        if len(label_words) <= MAX_LABEL_WORDS and label.isascii():
            # Two letters turn up by chance in the random names of uploads.
            found += [w for w in label_words if len(w) > 2 or label.startswith(w)]
    return found


def _is_player(media: Media) -> bool:
    address = set(name_words(media.url.partition("?")[0]))
    if media.box.tag == "embed" or not address.isdisjoint(_WIDGET_WORDS):
        return False
    if any(_KIND_OF_WORD.get(part) == "an advert" for part in re.split(r"[./]", media.url)):
        return False
    if (media.width, media.height) in _ADVERT_SIZES:
        return False
    named = address.union(box_words(media.box))
    return "allowfullscreen" in media.box.element.attrs or not named.isdisjoint(_PLAYER_WORDS)
