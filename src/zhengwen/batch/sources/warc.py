"""Reads the pages of a WARC file."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from fastwarc.warc import HeaderMap, WarcRecord

from zhengwen.batch.errors import PageError, Skipped
from zhengwen.batch.sources.kinds import looks_like_html
from zhengwen.batch.sources.model import Item, Loaded, failing
from zhengwen.batch.sources.streams import Stream
from zhengwen.batch.sources.warc_frames import Frame, frames, member_frames
from zhengwen.errors import FetchError
from zhengwen.fetching.compression import decompressed
from zhengwen.fetching.files import GZIP_SIGNATURE, unpack_page
from zhengwen.fetching.headers import content_type, is_whole_range
from zhengwen.fetching.sniffing import BLANK
from zhengwen.page import limits

_HTML_TYPES = ("text/html", "application/xhtml+xml")
_VAGUE_TYPES = ("", "application/octet-stream", "text/plain", "unknown", "unk")
_NO_PAGE_RECORDS = ("warcinfo", "request", "metadata", "revisit", "conversion", "continuation")
_HEAD_BYTES = 64 * 1024
# "100 Continue" and "103 Early Hints" come before the answer, each with headers of its own.
_INTERIM_RESPONSES = re.compile(
    rb"(?:HTTP/[\d.]+ +1\d\d[^\n]*+\n(?:[^\r\n][^\n]*+\n)*+[\r\n]++(?=HTTP/))++"
)


def items(file: str, stream: Stream, start: int = 0) -> Iterator[Item]:
    for frame in frames(stream, start):
        if item := _entry(file, frame.start, stream, frame):
            yield item


def member_items(file: str, raw: Stream, start: int, end: int) -> Iterator[Item]:
    for offset, stream, frame in member_frames(raw, start, end):
        if item := _entry(file, offset, stream, frame):
            yield item


def _entry(file: str, offset: int, stream: Stream, frame: Frame) -> Item | None:
    headers = HeaderMap()
    with suppress(OSError):
        headers.parse(io.BytesIO(frame.header.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")))
    url = (headers.get("WARC-Target-URI") or "").strip("<> ") or None
    # Damage to the compressed data may hide any number of pages, whatever record it starts in.
    hides_pages = frame.problem and frame.problem == stream.damage
    if (headers.get("WARC-Type") or "").lower() in _NO_PAGE_RECORDS and not hides_pages:
        return None
    if frame.problem:
        return Item(file, offset, url, failing(PageError(frame.problem, "corrupt")))
    return Item(file, offset, url, partial(_load, stream, frame, headers, url))


def _load(stream: Stream, frame: Frame, headers: HeaderMap, url: str | None) -> Loaded:
    too_large = frame.length > limits.MAX_BYTES + _HEAD_BYTES
    size = _HEAD_BYTES if too_large else frame.length
    block = stream.read_at(frame.start + len(frame.header), size)
    if interim := _INTERIM_RESPONSES.match(block):
        block = block[interim.end() :]
    if block.startswith(b"HTTP/"):
        http, body = _response(block, "none")
        _check_status(http.status_code)
    else:
        http, body = None, block
    label, charset = content_type((headers if http is None else http).get("Content-Type"))
    if label not in _HTML_TYPES + _VAGUE_TYPES and not looks_like_html(body, strictly=True):
        raise Skipped(f"the record is {label}")
    if too_large and (label in _HTML_TYPES or looks_like_html(body)):
        limits.check_size(frame.length)
    if label in _HTML_TYPES or looks_like_html(body):
        _check_not_a_part(headers, http)
    stored_size = len(body)
    if http is not None and not too_large:
        body = _decoded(block, http, body)
    if label not in _HTML_TYPES and not looks_like_html(body):
        raise Skipped(f"the record is {label or 'not labelled, and not HTML'}")
    page = unpack_page(body)
    _check_not_a_part(headers, http)
    _check_length(http, stored_size, page.html)
    return Loaded(page.html, url, moment(headers.get("WARC-Date")), page.charset or charset)


def _response(block: bytes, decoding: str) -> tuple[HeaderMap, bytes]:
    record = WarcRecord()
    record.init_headers()
    record.is_http = True
    record.set_bytes_content(block)
    try:
        record.parse_http(decoding, quirks_mode=True)  # type: ignore[arg-type]
        return record.http_headers, record.reader.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise PageError(f"the HTTP response cannot be read ({error})", "corrupt") from None


def _check_status(status: int | None) -> None:
    if status is None:
        return
    if status >= 400:
        raise PageError(f"the archived response is HTTP {status}", "fetch")
    if status >= 300 or status < 200 or status == 204:
        raise Skipped(f"the archived response is HTTP {status}")


def _decoded(block: bytes, http: HeaderMap, body: bytes) -> bytes:
    """Crawlers often store the decoded body under its old headers, so content decides."""
    for header, decoding in (("Transfer-Encoding", "transfer"), ("Content-Encoding", "all")):
        if (codings := http.get(header)) and not body.startswith(GZIP_SIGNATURE):
            try:
                if decoding == "all" and "deflate" in codings.lower():
                    # fastwarc reads deflate only with zlib's header, which many servers omit.
                    body = decompressed(body, codings.split(","), limits.MAX_BYTES)
                else:
                    body = _response(block, decoding)[1] or body
            except (PageError, FetchError) as error:
                if not body.lstrip(BLANK).startswith(b"<"):
                    raise PageError(str(error), "corrupt") from None
    return body


def _check_not_a_part(headers: HeaderMap, http: HeaderMap | None) -> None:
    if reason := headers.get("WARC-Truncated"):
        raise PageError(f"the crawler truncated the record ({reason})", "corrupt")
    if headers.get("WARC-Segment-Number"):
        raise PageError("the record is only the first segment of its page", "corrupt")
    if http and http.status_code == 206 and not is_whole_range(http.get("Content-Range")):
        raise PageError("the archived response is HTTP 206, a part of its page", "corrupt")


def _check_length(http: HeaderMap | None, size: int, html: bytes | str) -> None:
    stated = "" if http is None else http.get("Content-Length") or ""
    short = stated.isdecimal() and len(stated) < 20 and size < int(stated)
    if short and isinstance(html, bytes) and b"</html" not in html.lower():
        raise PageError(f"the response is truncated: {size} of {stated} bytes", "corrupt")


def moment(text: object) -> datetime | None:
    """An ISO 8601 time, in UTC unless it names its zone."""
    try:
        found = datetime.fromisoformat(text.strip().upper() if isinstance(text, str) else "")
    except ValueError:
        return None
    return found if found.tzinfo else found.replace(tzinfo=UTC)
