"""Knows logos, icons, avatars, QR codes, trackers and adverts by their own names and sizes."""

from __future__ import annotations

import re
from urllib.parse import unquote

from zhengwen.content.media.figures import BANNER_RATIO, ILLUSTRATION_WIDTH
from zhengwen.content.media.model import Media
from zhengwen.page.context import FIGURE
from zhengwen.page.urls import is_image_file
from zhengwen.vocabulary import parts, pictures
from zhengwen.vocabulary.markup import CODE_NAME
from zhengwen.vocabulary.names import cues_of

MAX_TRACKER_SIDE = 4
MAX_ICON_SIDE = 64
# A longer file name or alt text describes its picture, and may mention anything.
MAX_LABEL_WORDS = 4
MAX_LABEL_LENGTH = 20
ICON, LOGO = "an icon", "a logo"
KINDS = {
    pictures.QR_CODE: "a QR code",
    pictures.ADVERT: "an advert",
    pictures.AVATAR: "an avatar",
    pictures.LOGO: LOGO,
    pictures.ICON: ICON,
}
_ANY_KIND = sum(KINDS)
_ADVERT_SIZES = {(300, 250), (336, 280), (728, 90), (468, 60), (160, 600), (300, 600), (970, 250)}
_AD_SERVER = re.compile(r"https?://ad[sv]?\d*\.")
# `logo2` is a word with a number. Digits elsewhere make a hash, whose letters mean nothing.
_WORD = re.compile(r"(?<![A-Za-z0-9])([A-Za-z]++)(?:\d++(?:x\d++)?)?(?![A-Za-z0-9])")
_QR_CODE = re.compile(
    r"二[维維][码碼]|[扫掃]一[扫掃]|^官方微信|^[扫掃][码碼]|[关關]注.{0,12}公[众眾][号號]"
    r"|qr[ -]?code|^scan (?:to|me|this)"
    r"|(?:[扫掃][码碼描]|[长長]按).{0,12}(?:[关關]注|下[载載]|[识識][别別]|[添加进進]|[查阅閱咨报報])",
    re.IGNORECASE,
)
_FORM = re.compile(r"form|captcha|plugins/(?:like|follow|page)")


def kind_named(cues: int) -> str | None:
    return next(kind for bit, kind in KINDS.items() if cues & bit) if cues & _ANY_KIND else None


def asks_to_scan(text: str) -> bool:
    return _QR_CODE.search(text) is not None


def furniture_kind(media: Media) -> str | None:
    """What the picture or frame is, if it is furniture by its own account."""
    width, height = media.width, media.height
    if not media.url:
        return "has no usable address"
    if media.tag in ("video", "audio"):
        return None
    if 0 < width <= MAX_TRACKER_SIDE or 0 < height <= MAX_TRACKER_SIDE:
        return "a tracking pixel or a spacer"
    if media.tag == "iframe":
        return None if _is_player(media) else "a frame that is no player"
    if _AD_SERVER.match(media.url) or (media.link and _has_advert_shape(media)):
        return "an advert"
    if 0 < len(media.alt) <= MAX_LABEL_LENGTH and asks_to_scan(media.alt):
        return "a QR code"
    is_tiny = 0 < max(width, height) <= MAX_ICON_SIDE
    if media.box.context & FIGURE and not is_tiny:
        return kind_named(media.box.cues & pictures.AVATAR)
    cues = media.box.cues | _label_cues(media)
    if cues & CODE_NAME and media.url.endswith(".gif"):
        return ICON  # it folds or copies a listing
    if is_image_file(media.link):
        cues &= ~(pictures.ICON | pictures.ADVERT)  # neither opens larger
    if width >= ILLUSTRATION_WIDTH:
        cues &= ~pictures.ICON
    return ICON if is_tiny and not cues & pictures.AVATAR else kind_named(cues)


def _has_advert_shape(media: Media) -> bool:
    is_banner = 0 < BANNER_RATIO * media.height <= media.width
    is_shaped = is_banner or (media.width, media.height) in _ADVERT_SIZES
    return is_shaped and not is_image_file(media.link)


def _label_cues(media: Media) -> int:
    """What the folders, a short file name and a short alt text say."""
    path = media.url.partition("?")[0].rpartition(":")[2]
    if not (cues_of(path) | cues_of(media.alt)) & _ANY_KIND:
        return 0
    *folders, name = unquote(path).split("/")
    found = [folder for folder in folders if folder.isalpha()]
    for label in (name.rpartition(".")[0], media.alt):
        if len(words := _WORD.findall(label)) <= MAX_LABEL_WORDS and label.isascii():
            # Two letters turn up by chance in the random names of uploads.
            found += [word for word in words if len(word) > 2 or label.startswith(word)]
    return cues_of(" ".join([word.lower() if len(word) < 6 else word for word in found]))


def _is_player(media: Media) -> bool:
    path = media.url.partition("?")[0]
    address = cues_of(" ".join(_WORD.findall(path)))
    if media.box.tag == "embed" or (media.width, media.height) in _ADVERT_SIZES:
        return False
    if address & (pictures.ADVERT | parts.COMMENT | parts.SIGN_UP) or _FORM.search(path):
        return False
    is_named = (address | media.box.cues) & (pictures.PLAYER | pictures.EMBED)
    return bool(is_named) or "allowfullscreen" in media.box.element.attrs
