"""The fields that a page declares outright: description, tags, address and picture."""

from __future__ import annotations

import re

from zhengwen.metadata.declared import Declared, Fact
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.strings import plain
from zhengwen.page.model import Page
from zhengwen.page.urls import absolute_url

MAX_TAGS = 50
MAX_TAG_LENGTH = 60

_DESCRIPTIONS = ("og:description", "description", "twitter:description", "dc.description")
_IMAGES = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src")
_TAG_FIELDS = ("article:tag", "news_keywords", "keywords")
_TAG_SEPARATOR = re.compile(r"[,，;；、|]")
_NO_PICTURE = re.compile(r"(?<![a-z])(?:logo|favicon|placeholder|blank)s?(?![a-z])")


def find_description(declared: Declared) -> Fact:
    if description := declared.first(*_DESCRIPTIONS):
        return description, "meta"
    return declared.json_ld.value("description"), "json-ld"


def find_canonical_url(page: Page, declared: Declared) -> Fact:
    for address, origin in ((declared.canonical, "link"), (declared.first("og:url"), "meta")):
        if address and (url := absolute_url(address, page.base_url)):
            return url, origin
    return None, ""


def find_lead_image(page: Page, declared: Declared) -> Fact:
    """The picture that the page offers for sharing, unless that is the site's logo."""
    address, origin = declared.first(*_IMAGES), "meta"
    if not address or _is_no_picture(address):
        address, origin = declared.json_ld.value("image", "url"), "json-ld"
    if not address or _is_no_picture(address):
        return None, ""
    return absolute_url(address, page.base_url), origin


def _is_no_picture(address: str) -> bool:
    return bool(_NO_PICTURE.search(address.rpartition("/")[2].lower()))


def find_tags(declared: Declared, marks: Landmarks) -> tuple[tuple[str, ...], str]:
    for field in _TAG_FIELDS[:2]:
        if tags := _split(declared.meta.get(field, [])):
            return tags, "meta"
    json_ld = declared.json_ld
    if tags := _split([text for text, _ in json_ld.things(json_ld.first("keywords"))]):
        return tags, "json-ld"
    if tags := _split(declared.meta.get(_TAG_FIELDS[2], [])):
        return tags, "meta"
    links = marks.article.up().element.select('a[rel~="tag"]:not(aside a, nav a)')
    return _split([link.text for link in links[:MAX_TAGS]]), "link"


def _split(values: list[str]) -> tuple[str, ...]:
    if not values:
        return ()
    text = plain(",".join(values[:MAX_TAGS]))
    parts = _TAG_SEPARATOR.split(text)
    if len(parts) == 1 and text[:1] >= "\u3400":
        parts = text.split()  # Chinese keywords are often parted by spaces
    tags = {tag.casefold(): tag for part in parts if (tag := part.strip(" #"))}
    return tuple(tag for tag in tags.values() if len(tag) <= MAX_TAG_LENGTH)[:MAX_TAGS]


def find_structured_body(declared: Declared) -> str | None:
    body = declared.json_ld.first("articleBody")
    if isinstance(body, list):
        body = "\n\n".join(part for part in body if isinstance(part, str))
    return body if isinstance(body, str) and body.strip() else None


def is_paid(declared: Declared) -> bool:
    stated = [item.get("isAccessibleForFree") for _, item in declared.json_ld.items[:1]]
    stated += declared.meta.get("itemprop:isaccessibleforfree", ())
    tiers = declared.meta.get("article:content_tier", ())
    return "locked" in tiers or any(str(value).lower().endswith("false") for value in stated)
