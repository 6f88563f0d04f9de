"""Fetches URLs within limits of time and size."""

from __future__ import annotations

import time
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import TYPE_CHECKING, Self

import httpx

from zhengwen.errors import FetchError, InputError
from zhengwen.fetching import responses
from zhengwen.fetching.compression import ACCEPTED_CODINGS
from zhengwen.fetching.cookies import cookie_header, new_jar, store_cookies
from zhengwen.fetching.deadline import Deadline
from zhengwen.fetching.headers import content_type
from zhengwen.fetching.redirects import MAX_REFRESHES, header_as_url, refresh_target
from zhengwen.fetching.responses import StatusError
from zhengwen.fetching.settings import FetchSettings
from zhengwen.fetching.transport import Transport
from zhengwen.network.addresses import is_web_url, shown, web_url
from zhengwen.network.guard import AllowList
from zhengwen.network.trust import Trust, by_site
from zhengwen.page.decoding import decode
from zhengwen.version import __version__

if TYPE_CHECKING:
    from zhengwen.browser.chromium import Browser

__all__ = ["USER_AGENT", "FetchSettings", "Fetched", "Fetcher", "StatusError"]

USER_AGENT = f"Mozilla/5.0 (compatible; zhengwen/{__version__})"
MAX_REDIRECTS = 20
RETRIED_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
FIRST_PAUSE = 0.5
MAX_PAUSE = 60.0

_PAGE_TYPES = "text/html,application/xhtml+xml,*/*;q=0.8"
_LOST_CONNECTION = (httpx.NetworkError, httpx.RemoteProtocolError)
_TIMEOUTS = (TimeoutError, httpx.TimeoutException)
_WALL_STATUSES = (401, 402, 403, 412, 429, 451, 503)
_MAX_ERROR_PAGE_BYTES = 512 * 1024


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str  # after redirects
    content: bytes
    media_type: str = ""
    charset: str | None = None
    # What to give the next fetch, to ask whether the page has changed.
    etag: str | None = None
    last_modified: str | None = None
    not_modified: bool = False  # the answer to such a question was no, and `content` is empty
    fetched_at: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(frozen=True, slots=True)
class _RequestTemplate:
    """What stays the same over the redirects and tries of one fetch."""

    headers: dict[str, str]
    wants_page: bool
    etag: str | None = None
    last_modified: str | None = None
    validated_url: str | None = None  # the address that gave those two


class Fetcher:
    """An HTTP client that threads may share. It keeps nothing from one fetch to the next.

    `home` is the address that the user named and that led to a URL: by default the URL itself,
    and "" if there is none. `via` holds the pages that came between, such as a feed. `Trust`
    decides by them who gets credentials, and whether a private address may be asked.
    """

    def __init__(
        self, settings: FetchSettings | None = None, *, transport: httpx.BaseTransport | None = None
    ) -> None:
        self.settings = settings = settings or FetchSettings()
        self.trust = Trust(
            dict(settings.headers),
            dict(settings.cookies),
            by_site(settings.named),
            AllowList(settings.allow_hosts),
            settings.for_strangers,
        )
        self._client = httpx.Client(
            transport=transport or Transport(not self.settings.for_strangers),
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
        via: tuple[str, ...] = (),
        etag: str | None = None,
        last_modified: str | None = None,
        validated_url: str | None = None,
    ) -> Fetched:
        """Fetch a page; a PDF or an image is an `InputError`.

        With the `etag` or `last_modified` of an earlier fetch, the result may be `not_modified`.
        They go only to that fetch's final address, `validated_url`, by default `url`.
        """
        giver = _public(web_url(validated_url or url))
        template = _RequestTemplate({"Accept": _PAGE_TYPES}, True, etag, last_modified, giver)
        return self._fetch(url, template, self.trust.starting(url, home, via))

    def get_bytes(
        self,
        url: str,
        *,
        home: str | None = None,
        via: tuple[str, ...] = (),
        referer: str | None = None,
    ) -> Fetched:
        """Fetch anything. Of a `referer`, only the origin is sent."""
        headers = {"Accept": "*/*"}
        if referer:
            origin = web_url(referer)
            headers["Referer"] = f"{origin.scheme}://{origin.netloc.decode()}/"
        trust = self.trust.starting(url, home, via)
        return self._fetch(url, _RequestTemplate(headers, False), trust)

    def render(
        self, browser: Browser, url: str, *, home: str | None = None, via: tuple[str, ...] = ()
    ) -> Fetched:
        """Load a page in the browser. The content is UTF-8."""
        trust = self.trust.starting(url, home, via)
        # The browser may be done with a notice before it has moved on.
        for _ in range(MAX_REFRESHES + 1):
            page = browser.load(url, trust)
            content, reached = page.html.encode(errors="replace"), page.url or url
            url = refresh_target(content, reached) or reached
            if url == reached:
                break
            trust = trust.after(reached)
        return Fetched(reached, content, "text/html", "utf-8")

    def _fetch(self, url: str, template: _RequestTemplate, trust: Trust) -> Fetched:
        target = web_url(url)
        name = shown(_public(target))
        tries = 0
        while True:
            tries += 1
            pause = min(FIRST_PAUSE * 2 ** min(tries - 1, 10), MAX_PAUSE)
            try:
                return self._try(target, template, trust)
            except StatusError as error:
                pause = pause if error.retry_after is None else error.retry_after
                again = error.status in RETRIED_STATUSES and pause <= MAX_PAUSE
                if not again or tries > self.settings.retries:
                    error.args = (f"{name}: {error}",)
                    raise
            except _LOST_CONNECTION as error:
                if tries > self.settings.retries:
                    raise FetchError(f"{name}: {_cause(error)}") from error
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                raise FetchError(f"{name}: {_cause(error)}") from error
            except (FetchError, InputError) as error:
                error.args = (f"{name}: {error}",)
                raise
            time.sleep(pause)

    def _try(self, url: httpx.URL, template: _RequestTemplate, trust: Trust) -> Fetched:
        with Deadline(self.settings.timeout) as deadline:
            try:
                fetched = self._follow(url, template, trust, deadline)
            except (TimeoutError, httpx.TransportError) as error:
                if deadline.remaining > 0 and not isinstance(error, _TIMEOUTS):
                    raise
                raise FetchError(f"timed out after {self.settings.timeout:g} s") from None
        if fetched.not_modified or not template.wants_page:
            return fetched
        return replace(fetched, content=responses.as_page(fetched.content, self.settings.max_bytes))

    def _follow(
        self, url: httpx.URL, template: _RequestTemplate, trust: Trust, deadline: Deadline
    ) -> Fetched:
        # httpx would read each redirect's body with no limit, and pass the caller's headers on.
        cookies, refreshes = new_jar(), 0
        for _ in range(MAX_REDIRECTS + 1):
            request = self._request(url, template, trust, cookies)
            deadline.check()
            request.extensions = {
                "timeout": httpx.Timeout(max(deadline.remaining, 0.001)).as_dict(),
                "trace": deadline.trace,
                "trust": trust,
            }
            with closing(self._client.send(request, stream=True)) as response:
                trust, sent = trust.after(url), cookie_header(cookies, url)
                store_cookies(cookies, response)
                if response.next_request is not None:
                    if not is_web_url(url := response.next_request.url):
                        raise FetchError(f"redirected to {shown(url)}, which is not an http(s) URL")
                    continue
                fetched = self._read(response, template, deadline)
            if fetched.not_modified:
                return fetched
            header = response.headers.get("Refresh")
            target = refresh_target(fetched.content, fetched.url, header, fetched.charset)
            is_reload = target == fetched.url and cookie_header(cookies, url) == sent
            if target is None or is_reload or refreshes == MAX_REFRESHES:
                # A notice stays the same when its page changes, so it must not be asked about.
                return replace(fetched, etag=None, last_modified=None) if refreshes else fetched
            url, refreshes = web_url(target), refreshes + 1
        raise FetchError(f"more than {MAX_REDIRECTS} redirects")

    def _request(
        self, url: httpx.URL, template: _RequestTemplate, trust: Trust, cookies: httpx.Cookies
    ) -> httpx.Request:
        request = httpx.Request("GET", _public(url), headers=template.headers)
        request.headers.encoding = "latin-1"  # one character for each byte
        request.headers["User-Agent"] = USER_AGENT
        own_headers, own_cookies = trust.credentials(url)
        for name, value in own_headers.items():
            request.headers[name] = value.encode().decode("latin-1")
        sent = [value.encode() for name, value in own_headers.items() if name.lower() == "cookie"]
        sent += [f"{name}={value}".encode() for name, value in own_cookies.items()]
        # The server's cookies come last, where most servers let them replace the caller's.
        if joined := b"; ".join(filter(None, [*sent, cookie_header(cookies, url)])):
            request.headers["Cookie"] = joined.decode("latin-1")
        if _public(url) == template.validated_url:
            asked = {"If-None-Match": template.etag, "If-Modified-Since": template.last_modified}
            request.headers.update({name: value for name, value in asked.items() if value})
        request.headers["Accept-Encoding"] = ACCEPTED_CODINGS
        request.headers["Connection"] = "close"  # the deadline sees new connections only
        return request

    def _read(
        self, response: httpx.Response, template: _RequestTemplate, deadline: Deadline
    ) -> Fetched:
        url, header = _public(response.url), response.headers.get
        was_asked = url == template.validated_url and (template.etag or template.last_modified)
        if response.status_code == 304 and was_asked:
            etag = header("ETag", template.etag)
            last_modified = header("Last-Modified", template.last_modified)
            return Fetched(url, b"", etag=etag, last_modified=last_modified, not_modified=True)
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
        return Fetched(url, data, media_type, charset, header("ETag"), header("Last-Modified"))


def _keep_header_bytes(response: httpx.Response) -> None:
    """httpx guesses one encoding for all headers, and would send its guess on as UTF-8."""
    response.headers.encoding = "latin-1"
    for name in ("Location", "Refresh"):
        if values := response.headers.get_list(name):
            response.headers[name] = header_as_url(values[0].encode("latin-1"))


def _public(url: httpx.URL) -> str:
    """Without the login, for results and for httpx, which logs each address."""
    return str(url.copy_with(userinfo=b"") if url.userinfo else url)


def _cause(error: Exception) -> str:
    detail = shown(error) or type(error).__name__
    if isinstance(error, httpx.ConnectError):
        return f"could not connect ({detail})"
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused ({detail})"
    if isinstance(error, _LOST_CONNECTION):
        return f"the response broke off or is malformed ({detail})"
    return f"the address cannot be used ({detail})"
