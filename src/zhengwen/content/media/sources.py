"""Finds the real address of a picture, a clip or an embedded player."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from turbohtml import Element

from zhengwen.page.markup import stated_player
from zhengwen.page.urls import absolute_url, is_image_file

# Where lazy loaders keep the address, best first.
_LAZY_ATTRIBUTES = (
    "data-original",
    "data-actualsrc",
    "data-lazy-src",
    "data-src",
    "zoomfile",
    "file",
    "real_src",
)
_LAZY_NAMES = frozenset(_LAZY_ATTRIBUTES)
_LAZY_NAME = re.compile(r"^data$|^itemid$|src|lazy|orig|echo|url|ima?ge?|file")
_PLACEHOLDER = re.compile(
    r"(?<![a-z])placeholder(?![a-z])[^/]{0,24}$"
    # A long name describes a picture, which may be about loading.
    r"|(?:^|/)[^/]{,10}(?<![a-z])(?:lazy(?:load|image)?|load(?:ing|er)|spinner)(?![a-z])[^/]{,16}$"
    r"|/(?:bg[-_])?(?:blank|spacer?|pixel|px|gr[ae]y|trans(?:parent|parency)?|clear|empty|none|dummy"
    r"|1x1|[st])"
    r"\.(?:gif|png|svg)$"
)
_CLIP_FILE = re.compile(r"\.(?:mp[34]|webm|og[gv]|m4[av]|mov|m3u8|wav)(?![a-z])", re.IGNORECASE)
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*+)(?:(?<=,)|\s*+([^,]*+))")
_DESCRIPTOR = re.compile(r"\d{1,6}(?:\.\d{1,6})?")


def is_clip_file(url: str) -> bool:
    return _CLIP_FILE.search(url) is not None


def image_url(image: Element, base: str | None) -> str | None:
    """The largest version of the picture, never the placeholder that waits for it."""
    for reference in _image_references(image):
        if "{" in reference or _PLACEHOLDER.search(reference.partition("?")[0][-40:].lower()):
            continue
        if url := absolute_url(reference, base):
            return url
    return None


def _image_references(image: Element) -> Iterator[str]:
    names = image.attrs.keys()
    if not _LAZY_NAMES.isdisjoint(names):
        yield from _addresses_in(image, _LAZY_ATTRIBUTES)
    if "srcset" in "".join(names):
        yield from _largest_in_sets(image, names)
    lazy = tuple(filter(_may_be_lazy, names))
    if lazy and _has_shared_source(image):
        yield from _addresses_in(image, lazy)
    yield image.attr("src") or ""
    picture = image.parent
    if isinstance(picture, Element) and picture.tag == "picture":
        for source in picture.iter_elements("source"):
            yield from _largest_in_sets(source, source.attrs)
    yield from _addresses_in(image, lazy)
    if (link := image.closest("a[href]")) is not None and is_image_file(link.attr("href") or ""):
        yield link.attr("href") or ""


@lru_cache(maxsize=256)
def _may_be_lazy(name: str) -> bool:
    return name != "src" and _LAZY_NAME.search(name) is not None


def _has_shared_source(image: Element) -> bool:
    """Whether the picture beside it has the same `src`, which is then a placeholder."""
    near = (*islice(image.next_siblings, 3), *islice(image.previous_siblings, 3))
    return any(isinstance(n, Element) and n.attr("src") == image.attr("src") for n in near)


def _addresses_in(element: Element, names: tuple[str, ...]) -> Iterator[str]:
    for name in names:
        value = (element.attr(name) or "").strip()
        if "srcset" not in name and (value.startswith(("http", "/", ".")) or is_image_file(value)):
            yield value


def _largest_in_sets(element: Element, names: Iterable[str]) -> Iterator[str]:
    # `data-srcset` and its kin sort before `srcset`, which may hold a placeholder.
    for name in sorted([name for name in names if name.endswith("srcset")]):
        entries = _SRCSET_ENTRY.findall(element.attr(name) or "")
        if entries := [entry for entry in entries if "/" in entry[0] or "." in entry[0]]:
            yield max(entries, key=lambda entry: _size_of(entry[1]))[0].rstrip(",")


def _size_of(descriptor: str) -> float:
    number = _DESCRIPTOR.match(descriptor)
    return float(number[0]) if number else 1.0


def player_url(element: Element, base: str | None) -> str | None:
    """What a video, an audio element or a frame plays."""
    if element.tag not in ("video", "audio", "iframe") and (stated := stated_player(element)):
        return absolute_url(stated, base)
    for holder in (element, *element.iter_elements("source")):
        lazy = tuple(name for name in holder.attrs if name.endswith("-src"))
        for reference in (*_addresses_in(holder, lazy), holder.attr("src") or ""):
            if url := absolute_url(reference, base):
                return url
    return None
