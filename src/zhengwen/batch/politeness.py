"""Fetches as a crawler should: by robots.txt, and with a pause between requests to a host."""

from __future__ import annotations

import re
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

import httpx

from zhengwen.batch.errors import PageError
from zhengwen.errors import FetchError, MissingExtraError, ZhengwenError
from zhengwen.fetching.client import MAX_PAUSE, Fetched, Fetcher, FetchSettings, StatusError
from zhengwen.fetching.proxies import EnvironmentTransport
from zhengwen.fetching.responses import retry_after
from zhengwen.page.decoding import decode

if TYPE_CHECKING:
    from protego import Protego

AGENT = "zhengwen"
MAX_CRAWL_DELAY = 300.0
MAX_ROBOTS_BYTES = 512 * 1024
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
_OWN_GROUP = re.compile(rf"^\s*user[- ]?agent[\s:]+{AGENT}(?![\w-]).*", re.IGNORECASE)


class Waits(Protocol):
    """Until when each host has asked to be left alone, for other processes to see."""

    def wait(self, host: str) -> float: ...

    def add_wait(self, host: str, until: float) -> None: ...


@dataclass(slots=True)
class _Robots:
    rules: Protego | None
    expires: float
    failure: str = ""
    agent: str = "*"  # whose group of the rules applies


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
        self._parser = robots_parser()
        self._delay = delay
        self._longest_pause = settings.timeout * _TIMEOUT_SHARE_FOR_PAUSE
        self._hosts: OrderedDict[str, _Host] = OrderedDict()
        self._quiet_since = float("-inf")
        self._home = ""  # of the fetch under way, for the robots.txt files that it needs
        self._robots_fetcher = Fetcher(replace(settings, max_bytes=FetchSettings().max_bytes))
        self._fetcher = Fetcher(settings, transport=self)
        self._transport = EnvironmentTransport()

    def take_over(self) -> None:
        """Assume that another worker has just asked every host."""
        self._quiet_since = time.monotonic()

    def get(
        self,
        url: str,
        home: str | None = None,
        etag: str | None = None,
        last_modified: str | None = None,
    ) -> Fetched:
        """Only the host of `home`, by default of `url`, gets the caller's headers and cookies."""
        fetch = partial(self._fetcher.get, url, home=home, etag=etag, last_modified=last_modified)
        return self._ask(url, home, fetch)

    def get_bytes(self, url: str, home: str | None = None) -> Fetched:
        return self._ask(url, home, partial(self._fetcher.get_bytes, url, home=home))

    def _ask(self, url: str, home: str | None, fetch: Callable[[], Fetched]) -> Fetched:
        if self.on_ask is not None:
            self.on_ask(url)
        host = self._host(_parsed(url))
        waits = host.waits_in_a_row
        try:
            self.wait_for_turn(url, home)
            return fetch()
        except FetchError:
            # The client sleeps through short waits only, so a longer one has had no retry yet.
            if not (self._retries and host.waits_in_a_row > waits and _will_sleep(host)):
                raise
        self.wait_for_turn(url, home)
        return fetch()

    def wait_for_turn(self, url: str, home: str | None = None) -> None:
        """Return when the URL may be asked for; raise if it may not."""
        host = self._host(parsed := _parsed(url))
        self._home = home or url
        self._wait_as_asked(host)
        self._check_robots(parsed)
        self._pause(host, host.delay)

    def note_request(self, url: str) -> None:
        self._host(httpx.URL(url)).last_request = time.monotonic()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = self._host(request.url)
        if (left := host.waits_until - time.time()) > self._longest_pause:
            raise _still_waiting(host)
        time.sleep(max(left, 0.0))
        self._check_robots(request.url)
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

    def _check_robots(self, url: httpx.URL) -> None:
        host = self._host(url)
        origin = f"{url.scheme}://{url.netloc.decode()}"
        robots = host.robots.get(origin)
        if robots is None or robots.expires < time.monotonic():
            self._pause(host, host.delay)
            robots = host.robots[origin] = self._fetch_robots(origin, host)
            host.last_request = time.monotonic()
            asked = robots.rules.crawl_delay(robots.agent) if robots.rules is not None else None
            host.delay = max(host.delay, min(asked or 0.0, MAX_CRAWL_DELAY))
        if robots.failure:
            raise FetchError(f"not fetched, as robots.txt could not be read: {robots.failure}")
        if robots.rules is not None and not robots.rules.can_fetch(str(url), robots.agent):
            raise PageError(f"{origin}/robots.txt disallows {url.path}", "robots")

    def _fetch_robots(self, origin: str, host: _Host) -> _Robots:
        """By RFC 9309, no file allows all, and a server that fails allows nothing."""
        expires = time.monotonic() + RULES_KEPT_SECONDS
        try:
            data = self._robots_fetcher.get_bytes(f"{origin}/robots.txt", home=self._home).content
        except ZhengwenError as error:
            kept = FAILURE_KEPT_SECONDS
            if isinstance(error, StatusError):
                if error.status < 500 and error.status != 429:
                    return _Robots(None, expires)
                self._note_answer(host, error.status, error.retry_after)
                kept = min(kept, error.retry_after or kept)
            return _Robots(None, time.monotonic() + kept, str(error))
        # Protego takes "zh" for a name of "zhengwen", where the RFC matches the whole token.
        own = f"User-agent: {AGENT}"
        lines = [_OWN_GROUP.sub(own, line) for line in decode(data[:MAX_ROBOTS_BYTES]).splitlines()]
        return _Robots(
            self._parser.parse("\n".join(lines)), expires, agent=AGENT if own in lines else "*"
        )


def _parsed(url: str) -> httpx.URL:
    try:
        parsed = httpx.URL(url)
        parsed.host  # noqa: B018  (decoded on first use)
    except (httpx.InvalidURL, UnicodeError) as error:
        raise FetchError(f"the URL is not valid ({error})") from None
    return parsed


def _will_sleep(host: _Host) -> bool:
    left = host.waits_until - time.time()
    return left <= MAX_WAIT_SLEPT and host.waits_in_a_row <= MAX_WAITS_IN_A_ROW


def _still_waiting(host: _Host) -> FetchError:
    left = host.waits_until - time.time()
    return FetchError(
        f"not fetched, as {host.name} has asked to be left alone for {left:.0f} s more"
    )


def robots_parser() -> type[Protego]:
    try:
        from protego import Protego
    except ImportError:
        raise MissingExtraError.naming("A batch of URLs", "batch") from None
    return Protego
