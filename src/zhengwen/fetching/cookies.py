"""Hands servers' cookies to httpx's jar in a form that it reads as RFC 6265 does."""

from __future__ import annotations

import re
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.parse import quote, unquote_to_bytes

import httpx

# The jar would drop the cookie, where the RFC takes the default: for a path that is not
# absolute, and for a domain that is empty or a host name without dots.
_DEFAULTED = r";\s*(?:path\s*=\s*+(?!/)[^;]*|domain\s*=\s*\.?(?:{})?\s*(?=;|$))"


def new_jar() -> httpx.Cookies:
    policy = DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain)
    return httpx.Cookies(CookieJar(policy))


def store_cookies(jar: httpx.Cookies, response: httpx.Response) -> None:
    if "Set-Cookie" not in response.headers:
        return
    defaulted = _DEFAULTED.format("" if "." in response.url.host else re.escape(response.url.host))
    lines = []
    for line in response.headers.get_list("Set-Cookie"):
        # Quoted, since the jar would strip the bytes that Latin-1 reads as spaces: 张 ends in one.
        pair = line.partition(";")[0]
        attributes = re.sub(defaulted, "", line.removeprefix(pair), flags=re.IGNORECASE)
        lines.append(("Set-Cookie", quote(pair, "= ", "latin-1") + attributes))
    headers = httpx.Headers(lines, "latin-1")
    jar.extract_cookies(httpx.Response(200, headers=headers, request=response.request))


def cookie_header(jar: httpx.Cookies, url: httpx.URL) -> bytes:
    if not jar:
        return b""
    request = httpx.Request("GET", url.copy_with(userinfo=b""))
    jar.set_cookie_header(request)
    return unquote_to_bytes(request.headers.get("Cookie", ""))
