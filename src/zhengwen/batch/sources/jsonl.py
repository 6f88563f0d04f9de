"""Reads the pages of a JSON Lines file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial

from zhengwen.batch.accelerators import parse_json
from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.given import read_given
from zhengwen.batch.sources.model import Item, Loaded, failing
from zhengwen.batch.sources.streams import Stream, lines
from zhengwen.batch.sources.warc import moment
from zhengwen.errors import InputError, LimitError
from zhengwen.page.limits import MAX_BYTES

# JSON's escapes make a page longer.
MAX_LINE_BYTES = 3 * MAX_BYTES
_BLANK = b"\xef\xbb\xbf \t\x1a"
_URL_FIELD = re.compile(rb'"url" ?: ?("[^"]{1,2000}")')
_HINT_BYTES = 2048


def items(file: str, stream: Stream, start: int = 0) -> Iterator[Item]:
    for offset, line in lines(stream, start, MAX_LINE_BYTES):
        if stream.damage and not stream.read_at(offset + len(line), 1):
            yield Item(file, offset, None, failing(PageError(stream.damage, "corrupt")))
        elif line.strip(_BLANK):
            yield Item(file, offset, _url_hint(line), partial(_load, line))


def _url_hint(line: bytes) -> str | None:
    """The URL for the error record of a line that is broken, or that ends its worker."""
    found = _URL_FIELD.search(line, 0, _HINT_BYTES) or _URL_FIELD.search(line[-_HINT_BYTES:])
    try:
        return str(json.loads(found[1])) if found else None
    except ValueError:
        return None


def _load(line: bytes) -> Loaded:
    if len(line) > MAX_LINE_BYTES:
        raise LimitError(f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
    try:
        found = parse_json(line)
    except (ValueError, RecursionError) as error:
        raise PageError(f"the line is not valid JSON ({error})", "corrupt") from None
    if not isinstance(found, dict):
        raise InputError("the line is not a JSON object")
    page = read_given(found, moment)
    if not page.html.strip():
        raise PageError('the line\'s "html" is blank', url=page.url).carrying(page.id, page.meta)
    return page
