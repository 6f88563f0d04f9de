"""What the command's input argument names: a URL, standard input or a file."""

from __future__ import annotations

import os
import re
import sys

from zhengwen.errors import InputError
from zhengwen.fetching.files import SavedPage, read_page, read_stream

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_HOST_FIRST = re.compile(r"www\.|[\w-]+(?:\.[\w-]+)+(?::\d+)?/", re.IGNORECASE)


def read_input(source: str) -> SavedPage:
    """The page in a file, in a file: URL, or on standard input if `source` is "-"."""
    if source == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return read_stream(sys.stdin.buffer)
    if os.path.lexists(source):
        return read_page(source)
    if scheme := _SCHEME.match(source):
        if scheme[1].lower() != "file":
            raise InputError(f"{scheme[0]} URLs cannot be fetched, only http:// and https://")
        from urllib.request import url2pathname  # slow to import

        return read_page(url2pathname(source[scheme.end() :].removeprefix("localhost")))
    if _HOST_FIRST.match(source):
        raise InputError(f"{source}: no such file; if it is a URL, begin it with https://")
    return read_page(source)
