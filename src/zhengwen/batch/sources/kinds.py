"""Tells what an input is, by its name or its first bytes."""

from __future__ import annotations

import re
from enum import Enum

from zhengwen.batch.sources.warc_frames import starts_record

HEAD_BYTES = 16 * 1024
_TITLE_LINES = 5
_MIN_URL_SHARE = 0.3


class Source(Enum):
    PAGE = "page"
    WARC = "WARC"
    JSONL = "JSON Lines"
    FEED = "feed or sitemap"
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
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_FIRST_TAG = re.compile(rb"<(?:\w{1,20}:)?(\w+)")
_FEED_ROOTS = (b"rss", b"feed", b"rdf", b"urlset", b"sitemapindex")
_MIME_HEADER = re.compile(rb"^mime-version:", re.IGNORECASE | re.MULTILINE)
_JSON_ARRAY = re.compile(rb'\[\s*[{"]')
_BLANK = b"\xef\xbb\xbf \t\r\n"


def extension(path: str) -> str:
    name = path.lower().removesuffix(".gz").rpartition("/")[2]
    return name.rpartition(".")[2] if "." in name else ""


def by_name(path: str) -> Source | None:
    return _BY_EXTENSION.get(extension(path))


def by_content(head: bytes) -> Source:
    """`head` is the start of the content, unzipped and not in UTF-16."""
    head = head.lstrip(_BLANK)
    if starts_record(head):
        return Source.WARC
    if head.startswith(b"{"):
        return Source.JSONL
    root = _FIRST_TAG.search(_COMMENT.sub(b"", head))
    if root and root[1].lower() in _FEED_ROOTS:
        return Source.FEED
    if looks_like_html(head) or _MIME_HEADER.search(head):
        return Source.PAGE
    return Source.URL_LIST if is_plain_text(head) and _lists_urls(head) else Source.OTHER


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
    head = data[:HEAD_BYTES].lstrip(_BLANK)
    if strictly:
        return _DOCUMENT_TAG.match(head) is not None
    return head.startswith(b"<") and bool(_DOCUMENT_TAG.search(head) or _PAGE_TAG.search(head))


def is_plain_text(head: bytes) -> bool:
    return not head.lstrip(_BLANK).startswith((b"<", b"%PDF")) and b"\0" not in head
