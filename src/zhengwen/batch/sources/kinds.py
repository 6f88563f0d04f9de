"""Tells what an input is, by its name or its first bytes."""

from __future__ import annotations

import re
from enum import Enum

from zhengwen.batch.sources.warc_frames import starts_record
from zhengwen.fetching.sniffing import BLANK, FEED_ROOTS, HEAD_BYTES, SITEMAP_ROOTS, root_element

_TITLE_LINES = 5
_MIN_URL_SHARE = 0.3
_MAX_CONTROL_SHARE = 0.05  # half of what compressed data has


class Source(Enum):
    PAGE = "page"
    WARC = "WARC"
    JSONL = "JSON Lines"
    FEED = "feed or sitemap"
    ROBOTS = "robots.txt"
    URL_LIST = "list of URLs"
    OTHER = "other"


_EXTENSIONS = {
    Source.PAGE: "html htm xhtml shtml mhtml mht",
    Source.WARC: "warc",
    Source.JSONL: "jsonl ndjson",
    Source.OTHER: "css js png jpg jpeg gif webp avif svg ico woff woff2 ttf mp3 mp4 pdf zip md",
}
_BY_EXTENSION = {name: source for source, names in _EXTENSIONS.items() for name in names.split()}

_DOCUMENT_TAG = re.compile(rb"<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_PAGE_TAG = re.compile(rb"<(?:meta|div|p|h1|article|table|script)[\s>]", re.IGNORECASE)
_MIME_HEADER = re.compile(rb"^mime-version:", re.IGNORECASE | re.MULTILINE)
_JSON_ARRAY = re.compile(rb'\[\s*[{"]')
_JSON_FEED_VERSION = re.compile(rb'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')
_JSON_ITEMS = re.compile(rb'"items"\s*:\s*\[')
_JSON_PAGE = re.compile(rb'"html"\s*:', re.IGNORECASE)
_ROBOTS_LINE = re.compile(rb"(?:^|\r)[ \t]*(?:user-agent|sitemap)[ \t]*:", re.I | re.M)
_CONTROL = re.compile(rb"\0+|[\x01-\x08\x0e-\x1f]")


def extension(path: str) -> str:
    name = path.lower().removesuffix(".gz").rpartition("/")[2]
    return name.rpartition(".")[2] if "." in name else ""


def by_name(path: str) -> Source | None:
    return _BY_EXTENSION.get(extension(path))


def by_content(head: bytes) -> Source:
    """`head` is the start of the content, unzipped and not in UTF-16."""
    head = head.lstrip(BLANK)
    if starts_record(head):
        return Source.WARC
    if head.startswith(b"{"):
        return Source.FEED if _is_json_feed(head) else Source.JSONL
    if root_element(head) in FEED_ROOTS + SITEMAP_ROOTS:
        return Source.FEED
    if looks_like_html(head) or _MIME_HEADER.search(head):
        return Source.PAGE
    if not is_plain_text(head):
        return Source.OTHER
    if _ROBOTS_LINE.search(head):
        return Source.ROBOTS
    return Source.URL_LIST if _lists_urls(head.replace(b"\0", b"")) else Source.OTHER


def is_only_urls(head: bytes) -> bool:
    """What a list must be if its server calls it HTML, as scripts do by default."""
    lines = head.lstrip(BLANK).lower().splitlines()
    whole = lines[:-1] if len(head) == HEAD_BYTES else lines
    return all(re.fullmatch(rb"\s*(?:https?://[^\s<]+\s*)?", line) for line in whole)


def _is_json_feed(head: bytes) -> bool:
    # Where the keys are sorted, the version comes after the items.
    has_items = _JSON_ITEMS.search(head) and not _JSON_PAGE.search(head)
    return bool(has_items or _JSON_FEED_VERSION.search(head))


def _lists_urls(head: bytes) -> bool:
    """A text that only mentions a URL, such as a licence, is no list to be fetched."""
    lines = [
        line for line in head.lower().splitlines() if line.strip(b" \t,;") and line[:1] != b"#"
    ]
    with_url = sum(b"http://" in line or b"https://" in line for line in lines)
    is_json = _JSON_ARRAY.match(head) is not None
    return not is_json and 0 < with_url >= (len(lines) - _TITLE_LINES) * _MIN_URL_SHARE


def looks_like_html(data: bytes, *, strictly: bool = False) -> bool:
    """`strictly` asks for a whole document, where a label says that the data is something else."""
    head = data[:HEAD_BYTES].lstrip(BLANK)
    if strictly:
        return _DOCUMENT_TAG.match(head) is not None
    return head.startswith(b"<") and bool(_DOCUMENT_TAG.search(head) or _PAGE_TAG.search(head))


def is_plain_text(head: bytes) -> bool:
    if head.lstrip(BLANK).startswith((b"<", b"%PDF")):
        return False
    return b"\0" not in head or len(_CONTROL.findall(head)) <= 1 + len(head) * _MAX_CONTROL_SHARE
