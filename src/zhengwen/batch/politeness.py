"""Fetches as a crawler should: by robots.txt, and with a pause between requests to a host."""

from __future__ import annotations

import time
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import httpx

from zhengwen.batch.errors import PageError
from zhengwen.errors import FetchError, MissingExtraError, ZhengwenError
from zhengwen.fetching.client import Fetched, Fetcher, FetchSettings, StatusError
from zhengwen.page.decoding import decode

if TYPE_CHECKING:
    from protego import Protego

AGENT = "zhengwen"
MAX_CRAWL_DELAY = 300.0
MAX_ROBOTS_BYTES = 512 * 1024
RULES_KEPT_SECONDS = 3600.0
FAILURE_KEPT_SECONDS = 60.0
_HOSTS_KEPT = 1024
# A pause before a redirect or a retry counts against the download's time limit.
_TIMEOUT_SHARE_FOR_PAUSE = 0.25


@dataclass(slots=True)
class _Robots:
    rules: Protego | None
    expires: float
    failure: str = ""


@dataclass(slots=True)
class _Host:
    delay: float
    last_request: float = float("-inf")
    robots: dict[str, _Robots] = field(default_factory=dict)  # by origin


class PoliteFetcher(httpx.BaseTransport):
    """For one thread. It is its fetcher's transport, so that it sees every redirect too."""

    def __init__(self, settings: FetchSettings, delay: float) -> None:
        self._parser = robots_parser()
        self._delay = delay
        self._longest_pause = settings.timeout * _TIMEOUT_SHARE_FOR_PAUSE
        self._hosts: OrderedDict[str, _Host] = OrderedDict()
        self._quiet_since = float("-inf")
        self._home = ""
        self._robots_fetcher = Fetcher(replace(settings, max_bytes=FetchSettings().max_bytes))
        self._fetcher = Fetcher(settings, transport=self)
        # A client rather than a bare transport, for the environment's proxies.
        self._client = httpx.Client()

    def take_over(self) -> None:
        """Assume that another worker has just asked every host."""
        self._quiet_since = time.monotonic()

    def get(self, url: str) -> Fetched:
        self.wait_for_turn(url)
        return self._fetcher.get(url)

    def get_bytes(self, url: str) -> Fetched:
        self.wait_for_turn(url)
        return self._fetcher.get_bytes(url)

    def wait_for_turn(self, url: str) -> None:
        """Return when the URL may be asked for; raise if it may not."""
        try:
            parsed = httpx.URL(url)
            host = self._host(parsed)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise FetchError(f"the URL is not valid ({error})") from None
        self._home = url
        self._check_robots(parsed)
        self._pause(host, host.delay)

    def note_request(self, url: str) -> None:
        self._host(httpx.URL(url)).last_request = time.monotonic()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        host = self._host(request.url)
        self._check_robots(request.url)
        self._pause(host, min(host.delay, self._longest_pause))
        try:
            return self._client.send(request, stream=True)
        finally:
            host.last_request = time.monotonic()
            self._client.cookies.clear()

    def close(self) -> None:
        self._client.close()
        self._robots_fetcher.close()

    def _host(self, url: httpx.URL) -> _Host:
        name = url.host.removeprefix("www.")
        host = self._hosts.setdefault(name, _Host(self._delay))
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
            robots = host.robots[origin] = self._fetch_robots(origin)
            host.last_request = time.monotonic()
            asked = robots.rules.crawl_delay(AGENT) if robots.rules is not None else None
            host.delay = max(host.delay, min(asked or 0.0, MAX_CRAWL_DELAY))
        if robots.failure:
            raise FetchError(f"not fetched, as robots.txt could not be read: {robots.failure}")
        if robots.rules is not None and not robots.rules.can_fetch(str(url), AGENT):
            raise PageError(f"{origin}/robots.txt disallows {url.path}", "robots")

    def _fetch_robots(self, origin: str) -> _Robots:
        """By RFC 9309, no file allows all, and a server that fails allows nothing."""
        now = time.monotonic()
        try:
            data = self._robots_fetcher.get_bytes(f"{origin}/robots.txt", home=self._home).content
        except ZhengwenError as error:
            status = error.status if isinstance(error, StatusError) else None
            if status is not None and status < 500 and status != 429:
                return _Robots(None, now + RULES_KEPT_SECONDS)
            return _Robots(None, time.monotonic() + FAILURE_KEPT_SECONDS, str(error))
        return _Robots(
            self._parser.parse(decode(data[:MAX_ROBOTS_BYTES])), now + RULES_KEPT_SECONDS
        )


def robots_parser() -> type[Protego]:
    try:
        from protego import Protego
    except ImportError:
        raise MissingExtraError.naming("A batch of URLs", "batch") from None
    return Protego
