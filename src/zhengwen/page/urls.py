"""Makes a page's URLs absolute and safe to write out."""

from __future__ import annotations

import re
from urllib.parse import urljoin, urlsplit

WEB_SCHEMES = ("http", "https")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def absolute_url(
    reference: str, base: str | None, schemes: tuple[str, ...] = WEB_SCHEMES
) -> str | None:
    """Resolve `reference`, or return None if it is empty, malformed or of another scheme.

    With no base, a relative reference stays relative.
    """
    reference = _CONTROLS.sub("", reference).strip()
    if not reference:
        return None
    try:
        url = urljoin(base or "", reference)
        if url.startswith("//"):
            url = f"https:{url}"
        scheme = urlsplit(url).scheme
    except ValueError:
        return None
    return url if not scheme or scheme in schemes else None
