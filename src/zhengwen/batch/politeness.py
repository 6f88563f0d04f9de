"""Fetches as a crawler should: by robots.txt, and with a pause between requests to a host."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from zhengwen.batch.output.state import State
    from zhengwen.browser.chromium import Browser

_Via = tuple[str, ...]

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


class _Disallowed(PageError, FetchError):
    """An article can do without a picture or a later page that robots.txt keeps from it."""


@dataclass(slots=True)
class _Robots:
    rules: Rules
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
    """It is its fetcher's transport, so that it sees every redirect too. Threads take turns.

    `waits` tells other processes and later runs until when a host has asked to be left alone.
    """

    def __init__(self, settings: FetchSettings, delay: float, waits: State | None = None) -> None:
        self._turn = threading.Lock()
        self._waits = waits
        self._retries = settings.retries
        robots_parser()  # a missing package is no page's fault
        self._longest_pause = settings.timeout * _TIMEOUT_SHARE_FOR_PAUSE
        self._hosts = lru_cache(_HOSTS_KEPT)(partial(_Host, delay=delay))
        self._quiet_since = float("-inf")
        self._transport = Transport()
        for_robots = replace(settings, max_bytes=FetchSettings().max_bytes)
        self._robots_fetcher = Fetcher(for_robots, transport=self._transport)
        self._fetcher = Fetcher(settings, transport=self)

    def take_over(self) -> None:
        """Assume that another worker has just asked every host."""
        self._quiet_since = time.monotonic()

    def delay(self, url: str) -> float:
        return self._host(web_url(url)).delay

    def get(self, url: str, home: str | None = None, **how: Any) -> Fetched:
        """The arguments are those of `Fetcher.get`."""
        return self._ask(self._fetcher.get, url, home, **how)

    def get_bytes(self, url: str, home: str | None = None, **how: Any) -> Fetched:
        with self._turn:
            return self._ask(self._fetcher.get_bytes, url, home, **how)

    def render(self, browser: Browser, url: str, *, home: str | None, via: _Via) -> Fetched:
        self._wait_for_turn(url, home, via)
        try:
            return self._fetcher.render(browser, url, home=home, via=via)
        finally:
            self._host(web_url(url)).last_request = time.monotonic()

    def _ask(
        self, fetch: Callable[..., Fetched], url: str, home: str | None, **how: Any
    ) -> Fetched:
        host, via = self._host(web_url(url)), how.get("via", ())
        waits = host.waits_in_a_row
        try:
            self._wait_for_turn(url, home, via)
            return fetch(url, home=home, **how)
        except FetchError:
            # The client sleeps through short waits only, so a longer one has had no retry yet.
            if not (self._retries and host.waits_in_a_row > waits and _will_sleep(host)):
                raise
        self._wait_for_turn(url, home, via)
        return fetch(url, home=home, **how)

    def _wait_for_turn(self, url: str, home: str | None, via: _Via) -> None:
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

    def _host(self, url: httpx.URL) -> _Host:
        return self._hosts(url.host.removeprefix("www."))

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
            host.delay = max(host.delay, min(robots.rules.delay, MAX_CRAWL_DELAY))
        if robots.failure:
            raise FetchError(f"not fetched, as robots.txt could not be read: {robots.failure}")
        if not robots.rules.allows(url.raw_path):
            raise _Disallowed(f"{origin}/robots.txt disallows {url.path}", "robots")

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
                    return _Robots(Rules(b""), expires)
                self._note_answer(host, error.status, error.retry_after)
                kept = min(kept, error.retry_after or kept)
            return _Robots(Rules(b""), time.monotonic() + kept, str(error))
        return _Robots(Rules(data), expires)


def _will_sleep(host: _Host) -> bool:
    left = host.waits_until - time.time()
    return left <= MAX_WAIT_SLEPT and host.waits_in_a_row <= MAX_WAITS_IN_A_ROW


def _still_waiting(host: _Host) -> FetchError:
    left = host.waits_until - time.time()
    return FetchError(
        f"not fetched, as {host.name} has asked to be left alone for {left:.0f} s more"
    )
