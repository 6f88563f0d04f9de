"""Fetches URLs within limits of time and size."""

from __future__ import annotations

import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Self

import httpx

from zhengwen.errors import FetchError, InputError
from zhengwen.fetching import responses
from zhengwen.fetching.compression import ACCEPTED_CODINGS
from zhengwen.fetching.cookies import ServerCookies
from zhengwen.fetching.deadline import Deadline
from zhengwen.fetching.headers import content_type
from zhengwen.fetching.proxies import EnvironmentTransport
from zhengwen.fetching.redirects import MAX_REFRESHES, header_as_url, refresh_target
from zhengwen.fetching.responses import StatusError
from zhengwen.fetching.settings import FetchSettings
from zhengwen.page.decoding import decode
from zhengwen.page.text import printable
from zhengwen.page.urls import WEB_SCHEMES
from zhengwen.version import __version__

__all__ = ["USER_AGENT", "FetchSettings", "Fetched", "Fetcher", "StatusError"]

USER_AGENT = f"Mozilla/5.0 (compatible; zhengwen/{__version__})"
MAX_REDIRECTS = 20
RETRIED_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
FIRST_PAUSE = 0.5
MAX_PAUSE = 60.0
# Any other header of the caller's may be a secret, and goes to the caller's host alone.
PUBLIC_HEADERS = frozenset({"user-agent", "accept", "accept-language"})

_PAGE_TYPES = "text/html,application/xhtml+xml,*/*;q=0.8"
_LOST_CONNECTION = (httpx.NetworkError, httpx.RemoteProtocolError)
_TIMEOUTS = (TimeoutError, httpx.TimeoutException)
_MAX_SHOWN = 300
_WALL_STATUSES = (401, 402, 403, 412, 429, 451, 503)
_MAX_ERROR_PAGE_BYTES = 512 * 1024


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # after redirects
    content: bytes
    fetched_at: datetime
    media_type: str = ""
    charset: str | None = None
    # What to give the next fetch, to ask whether the page has changed.
    etag: str | None = None
    last_modified: str | None = None
    not_modified: bool = False  # the answer to such a question was no, and `content` is empty


@dataclass(frozen=True, slots=True)
class _RequestTemplate:
    """What stays the same over the redirects and tries of one fetch."""

    home: str
    headers: dict[str, str]
    wants_page: bool
    etag: str | None = None
    last_modified: str | None = None


class Fetcher:
    """An HTTP client that threads may share. It keeps nothing from one fetch to the next.

    A `transport` carries every request and redirect, in place of the environment's proxies.
    """

    def __init__(
        self, settings: FetchSettings | None = None, *, transport: httpx.BaseTransport | None = None
    ) -> None:
        self.settings = settings or FetchSettings()
        self._client = httpx.Client(
            transport=transport or EnvironmentTransport(),
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),
            event_hooks={"response": [_keep_header_bytes]},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(
        self,
        url: str,
        *,
        home: str | None = None,
        etag: str | None = None,
        last_modified: str | None = None,
    ) -> Fetched:
        """Fetch a page; a PDF or an image is an `InputError`.

        The settings' headers and cookies go only to the host of `home`, by default of `url`;
        an empty `home` sends them nowhere. With the `etag` or `last_modified` of an earlier
        fetch, the result may be `not_modified`.
        """
        home = url if home is None else home
        return self._fetch(
            url, _RequestTemplate(home, {"Accept": _PAGE_TYPES}, True, etag, last_modified)
        )

    def get_bytes(
        self, url: str, *, home: str | None = None, referer: str | None = None
    ) -> Fetched:
        """Fetch anything. Of a `referer`, only the origin is sent."""
        headers = {"Accept": "*/*"}
        if referer:
            origin = _web_url(referer)
            headers["Referer"] = f"{origin.scheme}://{origin.netloc.decode()}/"
        return self._fetch(url, _RequestTemplate(url if home is None else home, headers, False))

    def _fetch(self, url: str, template: _RequestTemplate) -> Fetched:
        target = _web_url(url)
        shown = _shown(_public(target))
        tries = 0
        while True:
            tries += 1
            pause = min(FIRST_PAUSE * 2 ** min(tries - 1, 10), MAX_PAUSE)
            try:
                return self._try(target, template)
            except StatusError as error:
                pause = pause if error.retry_after is None else error.retry_after
                again = error.status in RETRIED_STATUSES and pause <= MAX_PAUSE
                if not again or tries > self.settings.retries:
                    error.args = (f"{shown}: {error}",)
                    raise
            except _LOST_CONNECTION as error:
                if tries > self.settings.retries:
                    raise FetchError(f"{shown}: {_cause(error)}") from error
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                raise FetchError(f"{shown}: {_cause(error)}") from error
            except (FetchError, InputError) as error:
                error.args = (f"{shown}: {error}",)
                raise
            time.sleep(pause)

    def _try(self, url: httpx.URL, template: _RequestTemplate) -> Fetched:
        with Deadline(self.settings.timeout) as deadline:
            try:
                fetched = self._follow_refreshes(url, template, deadline)
            except (TimeoutError, httpx.TransportError) as error:
                if deadline.remaining > 0 and not isinstance(error, _TIMEOUTS):
                    raise
                raise FetchError(f"timed out after {self.settings.timeout:g} s") from None
        if fetched.not_modified or not template.wants_page:
            return fetched
        return replace(fetched, content=responses.as_page(fetched.content, self.settings.max_bytes))

    def _follow_refreshes(
        self, url: httpx.URL, template: _RequestTemplate, deadline: Deadline
    ) -> Fetched:
        cookies = ServerCookies()
        for count in range(MAX_REFRESHES + 1):
            with closing(self._follow_redirects(url, template, cookies, deadline)) as response:
                fetched = self._read(response, template, deadline)
            if fetched.not_modified:
                return fetched
            has_new_cookie = cookies.store(response)
            header = response.headers.get("Refresh")
            target = refresh_target(fetched.content, fetched.url, header, fetched.charset)
            if target is None or (target == fetched.url and not has_new_cookie):
                break
            if count < MAX_REFRESHES:
                url = _web_url(target)
                template = replace(template, etag=None, last_modified=None)
        # The notice would answer the next question, and it stays the same when the page changes.
        return replace(fetched, etag=None, last_modified=None) if count else fetched

    def _follow_redirects(
        self, url: httpx.URL, template: _RequestTemplate, cookies: ServerCookies, deadline: Deadline
    ) -> httpx.Response:
        # httpx would read each redirect's body with no limit, and pass the caller's headers on.
        for _ in range(MAX_REDIRECTS + 1):
            request = self._request(url, template, cookies)
            deadline.check()
            request.extensions = {
                "timeout": httpx.Timeout(max(deadline.remaining, 0.001)).as_dict(),
                "trace": deadline.trace,
            }
            response = self._client.send(request, stream=True)
            if response.next_request is None:
                return response
            response.close()
            cookies.store(response)
            url = response.next_request.url
            if not _is_web_url(url):
                raise FetchError(f"redirected to {_shown(str(url))}, which is not an http(s) URL")
        raise FetchError(f"more than {MAX_REDIRECTS} redirects")

    def _request(
        self, url: httpx.URL, template: _RequestTemplate, cookies: ServerCookies
    ) -> httpx.Request:
        request = httpx.Request("GET", url, headers=template.headers)
        request.headers.encoding = "latin-1"  # one character for each byte
        request.headers["User-Agent"] = USER_AGENT
        own_headers, own_cookies = credentials_for(self.settings, str(url), template.home)
        for name, value in own_headers.items():
            request.headers[name] = value.encode().decode("latin-1")
        sent = [value.encode() for name, value in own_headers.items() if name.lower() == "cookie"]
        sent += [f"{name}={value}".encode() for name, value in own_cookies.items()]
        # The server's cookies come last, where most servers let them replace the caller's.
        if joined := b"; ".join(filter(None, [*sent, cookies.header_for(url)])):
            request.headers["Cookie"] = joined.decode("latin-1")
        if template.etag:
            request.headers["If-None-Match"] = template.etag
        if template.last_modified:
            request.headers["If-Modified-Since"] = template.last_modified
        request.headers["Accept-Encoding"] = ACCEPTED_CODINGS
        request.headers["Connection"] = "close"  # the deadline sees new connections only
        return request

    def _read(
        self, response: httpx.Response, template: _RequestTemplate, deadline: Deadline
    ) -> Fetched:
        url, header = _public(response.url), response.headers.get
        if response.status_code == 304 and (template.etag or template.last_modified):
            return Fetched(
                url,
                b"",
                datetime.now(UTC),
                etag=header("ETag", template.etag),
                last_modified=header("Last-Modified", template.last_modified),
                not_modified=True,
            )
        media_type, charset = content_type(header("Content-Type"))
        if error := responses.status_error(response):
            if "html" in media_type and error.status in _WALL_STATUSES:
                with suppress(FetchError, InputError, httpx.HTTPError, TimeoutError):
                    page = responses.read_body(response, _MAX_ERROR_PAGE_BYTES, deadline)
                    error.content = decode(page, declared=charset)
            raise error
        if template.wants_page:
            responses.check_page_type(media_type)
        data = responses.read_body(response, self.settings.max_bytes, deadline)
        now = datetime.now(UTC)
        return Fetched(url, data, now, media_type, charset, header("ETag"), header("Last-Modified"))


def credentials_for(
    settings: FetchSettings, url: str, home: str | None
) -> tuple[dict[str, str], dict[str, str]]:
    """Those of the settings' headers and cookies that may be sent to `url`."""
    headers = dict(settings.headers)
    if home and _same_host(_web_url(url), _web_url(home)):
        return headers, dict(settings.cookies)
    return {name: headers[name] for name in headers if name.lower() in PUBLIC_HEADERS}, {}


def _keep_header_bytes(response: httpx.Response) -> None:
    """httpx guesses one encoding for all headers, and would send its guess on as UTF-8."""
    response.headers.encoding = "latin-1"
    for name in ("Location", "Refresh"):
        if values := response.headers.get_list(name):
            response.headers[name] = header_as_url(values[0].encode("latin-1"))


def _web_url(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url.strip())
        if _is_web_url(parsed):
            return parsed
    except (httpx.InvalidURL, UnicodeError, AttributeError):
        pass
    raise FetchError(f"{_shown(repr(url))} is not a valid http(s) URL")


def _is_web_url(url: httpx.URL) -> bool:
    return url.scheme in WEB_SCHEMES and bool(url.host) and 0 <= (url.port or 0) < 2**16


def _same_host(url: httpx.URL, home: httpx.URL) -> bool:
    """The same host and port, with or without "www.", and never down from https to http."""
    return (
        url.host.removeprefix("www.") == home.host.removeprefix("www.")
        and url.port == home.port
        and url.scheme in (home.scheme, "https")
    )


def _public(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b""))


def _shown(text: str) -> str:
    text = printable(" ".join(text.split()))
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."


def _cause(error: Exception) -> str:
    detail = _shown(str(error)) or type(error).__name__
    if isinstance(error, httpx.ConnectError):
        return f"could not connect ({detail})"
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused ({detail})"
    if isinstance(error, _LOST_CONNECTION):
        return f"the response broke off or is malformed ({detail})"
    return f"the address cannot be used ({detail})"
