"""What a response says: its status, and its body within a size limit."""

from __future__ import annotations

import time
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx

from zhengwen.errors import FetchError, InputError
from zhengwen.fetching.compression import check_size, decompressed
from zhengwen.fetching.deadline import Deadline
from zhengwen.fetching.files import GZIP_SIGNATURE
from zhengwen.fetching.headers import is_whole_range
from zhengwen.fetching.sniffing import check_is_page

# By media type, or by its first half.
_NOT_PAGES = {
    "application/pdf": "a PDF",
    "application/json": "JSON",
    "application/zip": "a ZIP archive",
    "application/javascript": "a script",
    "text/javascript": "a script",
    "text/css": "a style sheet",
    "image": "an image",
    "video": "a video",
    "audio": "audio",
    "font": "a font",
}


class StatusError(FetchError):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int = 0, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status: int = status
        self.retry_after: float | None = retry_after
        self.content = ""  # the markup of the error page, where that may be a wall


def status_error(response: httpx.Response) -> StatusError | None:
    status = response.status_code
    is_part = status == 206 and not is_whole_range(response.headers.get("Content-Range"))
    if response.is_success and not is_part:
        return None
    # The standard phrase, not the server's own words.
    message = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    if wait := retry_after(response):
        message += f"; the server asks to wait {wait:.0f} s"
    return StatusError(message, status, wait)


def retry_after(response: httpx.Response) -> float | None:
    """The seconds that the server asks its client to wait."""
    value: str = response.headers.get("Retry-After", "")
    if value.isascii() and value.replace(".", "", 1).isdigit():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())


def check_page_type(media_type: str) -> None:
    if name := _NOT_PAGES.get(media_type) or _NOT_PAGES.get(media_type.partition("/")[0]):
        raise InputError(f"the response is {name}, not an HTML page")


def as_page(data: bytes, limit: int) -> bytes:
    """The body, unless its first bytes show that it is no page."""
    if data.startswith(GZIP_SIGNATURE):  # a .gz file, or compression that was not declared
        data = decompressed(data, ["gzip"], limit)
    check_is_page(data)
    if not data:
        raise InputError("the response is empty")
    return data


def read_body(response: httpx.Response, limit: int, deadline: Deadline) -> bytes:
    # The HTTP parser has checked that it is a number.
    check_size(int(response.headers.get("Content-Length", 0)), limit)
    assert isinstance(response.stream, httpx.SyncByteStream)
    received = bytearray()
    for chunk in response.stream:
        received += chunk
        check_size(len(received), limit)
        deadline.check()
    deadline.check()  # a connection that was cut looks like the end of a body of no stated length
    codings = response.headers.get_list("Content-Encoding", split_commas=True)
    return decompressed(bytes(received), codings, limit)
