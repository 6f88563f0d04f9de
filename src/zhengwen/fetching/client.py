"""Fetches URLs within limits of time and size."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Self

import httpx

from zhengwen import __version__
from zhengwen.errors import FetchError, InputError, OptionError
from zhengwen.fetching import content
from zhengwen.fetching.deadline import Deadline
from zhengwen.fetching.settings import FetchSettings
from zhengwen.page.text import printable
from zhengwen.page.urls import WEB_SCHEMES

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

_Reader = Callable[[httpx.Response, int, Deadline], bytes]


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # after redirects
    content: bytes
    fetched_at: datetime
    media_type: str = ""


class StatusError(FetchError):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int = 0, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status: int = status
        self.retry_after = retry_after


class Fetcher:
    """An HTTP client that threads may share. It keeps nothing from one fetch to the next.

    A `transport` carries every request and redirect, in place of the environment's proxies.
    """

    def __init__(
        self, settings: FetchSettings | None = None, *, transport: httpx.BaseTransport | None = None
    ) -> None:
        self.settings = settings or FetchSettings()
        try:
            self._client = httpx.Client(
                transport=transport,
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=())),
                limits=httpx.Limits(max_connections=None),
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            raise OptionError(
                f"the environment's proxy or certificate settings cannot be used: {error}"
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def get(self, url: str, *, home: str | None = None) -> Fetched:
        """Fetch a page; a PDF or an image is an `InputError`.

        The settings' headers and cookies go only to the host of `home`, by default of `url`;
        an empty `home` sends them nowhere.
        """
        return self._fetch(url, home, {"Accept": _PAGE_TYPES}, content.read_page)

    def get_bytes(
        self, url: str, *, home: str | None = None, referer: str | None = None
    ) -> Fetched:
        """Fetch anything. Of a `referer`, only the origin is sent."""
        headers = {"Accept": "*/*"}
        if referer:
            origin = _web_url(referer)
            headers["Referer"] = f"{origin.scheme}://{origin.netloc.decode()}/"
        return self._fetch(url, home, headers, content.read_body)

    def credentials_for(self, url: str, home: str | None) -> tuple[dict[str, str], dict[str, str]]:
        """Those of the settings' headers and cookies that may be sent to `url`."""
        headers = dict(self.settings.headers)
        if home and _same_host(_web_url(url), _web_url(home)):
            return headers, dict(self.settings.cookies)
        return {name: headers[name] for name in headers if name.lower() in PUBLIC_HEADERS}, {}

    def _fetch(self, url: str, home: str | None, headers: dict[str, str], read: _Reader) -> Fetched:
        target = _web_url(url)
        trusted = url if home is None else home
        shown = _shown(_public(target))
        tries = 0
        while True:
            tries += 1
            pause = min(FIRST_PAUSE * 2 ** min(tries - 1, 10), MAX_PAUSE)
            try:
                return self._try(target, trusted, headers, read)
            except StatusError as error:
                pause = pause if error.retry_after is None else error.retry_after
                again = error.status in RETRIED_STATUSES and pause <= MAX_PAUSE
                if not again or tries > self.settings.retries:
                    raise StatusError(
                        f"{shown}: {error}", error.status, error.retry_after
                    ) from None
            except _LOST_CONNECTION as error:
                if tries > self.settings.retries:
                    raise FetchError(f"{shown}: {_cause(error)}") from error
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                raise FetchError(f"{shown}: {_cause(error)}") from error
            except (FetchError, InputError) as error:
                error.args = (f"{shown}: {error}",)
                raise
            time.sleep(pause)

    def _try(self, url: httpx.URL, home: str, headers: dict[str, str], read: _Reader) -> Fetched:
        with Deadline(self.settings.timeout) as deadline:
            try:
                with closing(self._follow(url, home, headers, deadline)) as response:
                    _check_status(response)
                    data = read(response, self.settings.max_bytes, deadline)
            except (TimeoutError, httpx.TransportError) as error:
                if deadline.remaining > 0 and not isinstance(error, _TIMEOUTS):
                    raise
                raise FetchError(f"timed out after {self.settings.timeout:g} s") from None
        return Fetched(_public(response.url), data, datetime.now(UTC), content.media_type(response))

    def _follow(
        self, url: httpx.URL, home: str, headers: dict[str, str], deadline: Deadline
    ) -> httpx.Response:
        # httpx would read each redirect's body with no limit, and pass the caller's headers on.
        jar = httpx.Cookies()
        for _ in range(MAX_REDIRECTS + 1):
            request = self._request(url, home, headers, jar)
            deadline.check()
            request.extensions = {
                "timeout": httpx.Timeout(max(deadline.remaining, 0.001)).as_dict(),
                "trace": deadline.trace,
            }
            response = self._client.send(request, stream=True)
            if response.next_request is None:
                return response
            response.close()
            jar.extract_cookies(response)
            url = response.next_request.url
            if not _is_web_url(url):
                raise FetchError(f"redirected to {_shown(str(url))}, which is not an http(s) URL")
        raise FetchError(f"more than {MAX_REDIRECTS} redirects")

    def _request(
        self, url: httpx.URL, home: str, headers: dict[str, str], jar: httpx.Cookies
    ) -> httpx.Request:
        request = httpx.Request("GET", url, headers=headers, cookies=jar)
        request.headers.encoding = "utf-8"
        request.headers["User-Agent"] = USER_AGENT
        own_headers, own_cookies = self.credentials_for(str(url), home)
        # The server's cookies come last, where most servers let them replace the caller's.
        cookies = [value for name, value in own_headers.items() if name.lower() == "cookie"]
        cookies += [f"{name}={value}" for name, value in own_cookies.items()]
        cookies += request.headers.get_list("Cookie")
        for name, value in own_headers.items():
            request.headers[name] = value
        if cookies:
            request.headers["Cookie"] = "; ".join(cookies)
        request.headers["Accept-Encoding"] = content.ACCEPTED_CODINGS
        request.headers["Connection"] = "close"  # the deadline sees new connections only
        return request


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


def _check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    status = response.status_code
    # The standard phrase, not the server's own words.
    message = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    wait = _retry_after(response.headers.get("Retry-After", ""))
    if wait:
        message += f"; the server asks to wait {wait:.0f} s"
    raise StatusError(message, status, wait)


def _retry_after(value: str) -> float | None:
    if value.isascii() and value.isdigit():
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    return max(0.0, moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time())
