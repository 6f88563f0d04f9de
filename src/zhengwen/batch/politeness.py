"""Fetches as a crawler should: by robots.txt, and with a pause between requests to a host."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

import httpx

from zhengwen.batch.errors import PageError
from zhengwen.batch.robots import Rules, robots_parser
from zhengwen.errors import FetchError, ZhengwenError
from zhengwen.fetching.client import MAX_PAUSE, Fetched, Fetcher, FetchSettings, StatusError
from zhengwen.fetching.responses import retry_after
from zhengwen.fetching.transport import Transport
from zhengwen.network.addresses import web_url
from zhengwen.network.guard import PrivateAddressError
from zhengwen.network.trust import Trust
from zhengwen.page.urls import without_login

if TYPE_CHECKING:
    from zhengwen.browser.chromium import Browser

__all__ = ["PoliteFetcher", "Waits", "robots_parser"]

MAX_CRAWL_DELAY = 300.0
RULES_KEPT_SECONDS = 3600.0
FAILURE_KEPT_SECONDS = 60.0
# A host's Retry-After is slept through up to this, and so many times in a row. Beyond, its pages
# fail unasked until the time has passed.
MAX_WAIT_SLEPT = 600.0
MAX_WAITS_IN_A_ROW = 3
MAX_WAIT = 24 * 3600.0
_BUSY_STATUSES = (429, 503)
_HOSTS_KEPT = 1024
# A pause before a redirect or a retry counts against the download's time limit.
_TIMEOUT_SHARE_FOR_PAUSE = 0.25


class Waits(Protocol):
    """Until when each host has asked to be left alone, for other processes to see."""

    def wait(self, host: str) -> float: ...

    def add_wait(self, host: str, until: float) -> None: ...


@dataclass(slots=True)
class _Robots:
    rules: Rules | None
    expires: float
    failure: str = ""


@dataclass(slots=True)
class _Host:
    name: str
    delay: float
    last_request: float = float("-inf")
    waits_until: float = 0.0  # by the clock, since later runs read it
    waits_in_a_row: int = 0
    robots: dict[str, _Robots] = field(default_factory=dict)  # by origin


class PoliteFetcher(httpx.BaseTransport):
    """For one thread. It is its fetcher's transport, so that it sees every redirect too."""

    def __init__(self, settings: FetchSettings, delay: float, waits: Waits | None = None) -> None:
        self.on_ask: Callable[[str], None] | None = None  # hears of each URL that is wanted
        self._waits = waits
        self._retries = settings.retries
        robots_parser()  # a missing package is no page's fault
        self._delay = delay
        self._longest_pause = settings.timeout * _TIMEOUT_SHARE_FOR_PAUSE
        self._hosts: OrderedDict[str, _Host] = OrderedDict()
        self._quiet_since = float("-inf")
        self._robots_fetcher = Fetcher(replace(settings, max_bytes=FetchSettings().max_bytes))
        self._fetcher = Fetcher(settings, transport=self)
        self._transport = Transport()

    def take_over(self) -> None:
        """Assume that another worker has just asked every host."""
        self._quiet_since = time.monotonic()

    def get(
        self,
        url: str,
        home: str | None = None,
        etag: str | None = None,
        last_modified: str | None = None,
        *,
        via: tuple[str, ...] = (),
        validated_url: str | None = None,
    ) -> Fetched:
        """The arguments are those of `Fetcher.get`."""
        get = partial(self._fetcher.get, etag=etag, last_modified=last_modified)
        return self._ask(partial(get, validated_url=validated_url), url, home, via)

    def get_bytes(self, url: str, home: str | None = None, *, via: tuple[str, ...] = ()) -> Fetched:
        return self._ask(self._fetcher.get_bytes, url, home, via)

    def render(
        self, browser: Browser, url: str, home: str | None = None, *, via: tuple[str, ...] = ()
    ) -> Fetched:
        self.wait_for_turn(url, home, via)
        try:
            return self._fetcher.render(browser, url, home=home, via=via)
        finally:
            self._host(web_url(url)).last_request = time.monotonic()

    def _ask(
        self, fetch: Callable[..., Fetched], url: str, home: str | None, via: tuple[str, ...]
    ) -> Fetched:
        if self.on_ask is not None:
            self.on_ask(without_login(url))
        host = self._host(web_url(url))
        waits = host.waits_in_a_row
        try:
            self.wait_for_turn(url, home, via)
            return fetch(url, home=home, via=via)
        except FetchError:
            # The client sleeps through short waits only, so a longer one has had no retry yet.
            if not (self._retries and host.waits_in_a_row > waits and _will_sleep(host)):
                raise
        self.wait_for_turn(url, home, via)
        return fetch(url, home=home, via=via)

    def wait_for_turn(self, url: str, home: str | None = None, via: tuple[str, ...] = ()) -> None:
        """Return when the URL may be asked for; raise if it may not."""
        host = self._host(parsed := web_url(url))
        self._wait_as_asked(host)
        self._check_robots(parsed, self._fetcher.trust.starting(url, home, via))
        self._pause(host, host.delay)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = self._host(request.url)
        if (left := host.waits_until - time.time()) > self._longest_pause:
            raise _still_waiting(host)
        time.sleep(max(left, 0.0))
        self._check_robots(request.url, request.extensions["trust"])
        self._pause(host, min(host.delay, self._longest_pause))
        try:
            response = self._transport.handle_request(request)
        finally:
            host.last_request = time.monotonic()
        self._note_answer(host, response.status_code, retry_after(response))
        return response

    def _note_answer(self, host: _Host, status: int, wait: float | None) -> None:
        if status not in _BUSY_STATUSES:
            host.waits_in_a_row = 0
        elif wait:
            host.waits_until = time.time() + min(wait, MAX_WAIT)
            host.waits_in_a_row += wait > MAX_PAUSE
            if self._waits is not None:
                self._waits.add_wait(host.name, host.waits_until)

    def _wait_as_asked(self, host: _Host) -> None:
        if self._waits is not None:
            host.waits_until = max(host.waits_until, self._waits.wait(host.name))
        if (left := host.waits_until - time.time()) > 0:
            if not _will_sleep(host):
                raise _still_waiting(host)
            time.sleep(left)

    def close(self) -> None:
        self._transport.close()
        self._robots_fetcher.close()

    def _host(self, url: httpx.URL) -> _Host:
        name = url.host.removeprefix("www.")
        host = self._hosts.setdefault(name, _Host(name, self._delay))
        self._hosts.move_to_end(name)
        if len(self._hosts) > _HOSTS_KEPT:
            self._hosts.popitem(last=False)
        return host

    def _pause(self, host: _Host, seconds: float) -> None:
        time.sleep(max(0.0, max(host.last_request, self._quiet_since) + seconds - time.monotonic()))

    def _check_robots(self, url: httpx.URL, trust: Trust) -> None:
        host = self._host(url)
        origin = f"{url.scheme}://{url.netloc.decode()}"
        robots = host.robots.get(origin)
        if robots is None or robots.expires < time.monotonic():
            self._pause(host, host.delay)
            robots = host.robots[origin] = self._fetch_robots(origin, host, trust)
            host.last_request = time.monotonic()
            if robots.rules is not None:
                host.delay = max(host.delay, min(robots.rules.delay, MAX_CRAWL_DELAY))
        if robots.failure:
            raise FetchError(f"not fetched, as robots.txt could not be read: {robots.failure}")
        if robots.rules is not None and not robots.rules.allows(url.raw_path):
            raise PageError(f"{origin}/robots.txt disallows {url.path}", "robots")

    def _fetch_robots(self, origin: str, host: _Host, trust: Trust) -> _Robots:
        """By RFC 9309, no file allows all, and a server that fails allows nothing."""
        expires = time.monotonic() + RULES_KEPT_SECONDS
        url, home = f"{origin}/robots.txt", str(trust.home or "")
        try:
            data = self._robots_fetcher.get_bytes(url, home=home, via=trust.via).content
        except PrivateAddressError:  # not kept: the next page of this host may be a named one
            raise
        except ZhengwenError as error:
            kept = FAILURE_KEPT_SECONDS
            if isinstance(error, StatusError):
                if error.status < 500 and error.status != 429:
                    return _Robots(None, expires)
                self._note_answer(host, error.status, error.retry_after)
                kept = min(kept, error.retry_after or kept)
            return _Robots(None, time.monotonic() + kept, str(error))
        return _Robots(Rules(data), expires)


def _will_sleep(host: _Host) -> bool:
    left = host.waits_until - time.time()
    return left <= MAX_WAIT_SLEPT and host.waits_in_a_row <= MAX_WAITS_IN_A_ROW


def _still_waiting(host: _Host) -> FetchError:
    left = host.waits_until - time.time()
    return FetchError(
        f"not fetched, as {host.name} has asked to be left alone for {left:.0f} s more"
    )
