"""The HTTP headers that live responses and archived ones share."""

from __future__ import annotations

import re

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]{1,40})""", re.IGNORECASE | re.ASCII)
_RANGE_FROM_START = re.compile(r"\s*bytes[ =]+0-(\d{1,18})/(\d{1,18})\s*", re.IGNORECASE)


def content_type(header: str | None) -> tuple[str, str | None]:
    """The media type in lower case, and the charset."""
    charset = _CHARSET.search(header or "")
    media_type = re.split("[;,]", header or "", maxsplit=1)[0]
    return media_type.strip().lower(), charset[1] if charset else None


def is_whole_range(content_range: str | None) -> bool:
    """Whether a "206 Partial Content" holds every byte after all."""
    found = _RANGE_FROM_START.fullmatch(content_range or "")
    return found is not None and int(found[1]) + 1 == int(found[2])
