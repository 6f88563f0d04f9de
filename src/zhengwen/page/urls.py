"""Makes a page's URLs absolute and safe to write out."""

from __future__ import annotations

import re
from urllib.parse import quote, urljoin, urlsplit

from ada_url import join_url
from turbohtml import Element

WEB_SCHEMES = ("http", "https")
# Most addresses need no resolving, which costs ten times as much as this match.
_PLAIN_WEB_URL = re.compile(r"https?://[\w.-]++(?:/|$)", re.ASCII)
_PLAIN_REFERENCE = re.compile(
    r"(?:(?:https?:)?//[\w.-]++)?/(?!/)[!$-;=?-\[\]-_a-~]*+(?<![?;])", re.ASCII
)
_PLAIN_FRAGMENT = re.compile(r"#[\w.:%-]++", re.ASCII)
# Encoded, as a browser does, because they end an address in HTML, Markdown or plain text.
_DELIMITING = re.compile(r'[ "<>`]')
_QUOTED_ADDRESS = re.compile(r"""['"]([^'"\s]*(?:\.s?html?|[/?])[^'"\s]*)['"]""")
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|bmp)(?![a-z])", re.IGNORECASE)
_PATH = re.compile(r"^[^?#]*")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_ESCAPED_LETTERS = re.compile(r"(?:%[89A-F][0-9A-F])+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LOGIN = re.compile(r"^(\s*+(?:[a-z][a-z0-9+.-]*+:)?//)[^/?#]*@", re.IGNORECASE)
# A password may hold a "/" or a "#" that its owner did not encode, which leaves no valid port.
_LOGIN_IN_TEXT = re.compile(r"(?<=://)(?:[^\s/?#:\[]*+:(?!\d*+[/?#])\S*|[^\s/?#]*)@")


def is_web(name: str | None) -> bool:
    return name is not None and name.lstrip()[:8].lower().startswith(("http://", "https://"))


def without_login(url: str) -> str:
    """The URL without its `user:password@`."""
    return _LOGIN.sub(r"\1", url) if "@" in url else url


def masked(message: str) -> str:
    """The message without the login of any URL in it, well formed or not."""
    return _LOGIN_IN_TEXT.sub("", message)


def is_image_file(url: str) -> bool:
    return _IMAGE_FILE.search(url) is not None


def address_of(link: Element) -> str:
    """Where a link leads, by its address or by one that its script quotes."""
    href = link.attr("href") or "#"
    if not href.lower().startswith(("#", "javascript:")):
        return href
    quoted = _QUOTED_ADDRESS.search(f"{href} {link.attr('onclick') or ''}"[:1000])
    return quoted[1] if quoted else ""


def absolute_url(
    reference: str, base: str | None, schemes: tuple[str, ...] = WEB_SCHEMES
) -> str | None:
    """Resolve `reference`, or return None if it is empty, malformed or of another scheme.

    With no base, a relative reference stays relative.
    """
    if _PLAIN_REFERENCE.fullmatch(reference):
        if reference[0] == "h":
            return reference
        if base and (origin := _PLAIN_WEB_URL.match(base)) and "/." not in reference:
            shared = base.partition("//")[0] if reference.startswith("//") else origin[0]
            return shared.removesuffix("/") + reference
    if _PLAIN_FRAGMENT.fullmatch(reference) and base and _PLAIN_WEB_URL.match(base):
        return base.partition("#")[0] + reference
    reference = _CONTROLS.sub("", reference).strip()
    if not reference:
        return None
    if "\\" in reference:  # a browser reads these as slashes, up to the query
        reference = _PATH.sub(lambda path: path[0].replace("\\", "/"), reference)
    reference = _DELIMITING.sub(lambda sign: quote(sign[0]), reference)
    if _PLAIN_WEB_URL.match(reference):
        return reference
    try:
        url = _resolved(reference, base or "")
        scheme = urlsplit(url).scheme
    except ValueError:
        return None
    if scheme in WEB_SCHEMES:
        url = without_login(url)
    return url if not scheme or scheme in schemes else None


def _resolved(reference: str, base: str) -> str:
    if not is_web(base):  # the standard has no relative results
        url = urljoin(base, reference)
        return f"https:{url}" if url.startswith("//") else url
    url = join_url(base, reference)
    if base.isascii() and reference.isascii():
        return url
    # Letters stay readable, as in an address bar. The request for them is the same.
    written = {quote(letters): letters for letters in _NOT_ASCII.findall(f"{base} {reference}")}
    return _ESCAPED_LETTERS.sub(lambda found: written.get(found[0], found[0]), url)
