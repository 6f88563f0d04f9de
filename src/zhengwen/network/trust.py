"""What a request may carry and where it may go. Both follow from what the user named."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import httpx

from zhengwen.errors import FetchError
from zhengwen.network.addresses import web_url
from zhengwen.network.guard import AllowList, PrivateAddressError, is_inside, resolve

# Any other header of the user's may be a secret.
PUBLIC_HEADERS = frozenset({"user-agent", "accept", "accept-language"})


@dataclass(frozen=True, slots=True, repr=False)
class Trust:
    headers: Mapping[str, str] = field(default_factory=dict)
    cookies: Mapping[str, str] = field(default_factory=dict)
    named: Mapping[str, list[httpx.URL]] = field(default_factory=dict)  # see `by_site`
    allowed: AllowList = field(default_factory=AllowList)
    for_strangers: bool = False
    home: httpx.URL | None = None  # the named address with which this fetch began
    via: tuple[str, ...] = ()  # the pages that have led on from there

    def starting(self, url: str, home: str | None = None, via: tuple[str, ...] = ()) -> Trust:
        home = url if home is None else home
        return replace(self, home=web_url(home) if home else None, via=via)

    def after(self, url: httpx.URL | str) -> Trust:
        """The trust in where the page at `url` sends its reader."""
        return replace(self, via=(*self.via, str(url)))

    def credentials(self, url: httpx.URL) -> tuple[dict[str, str], dict[str, str]]:
        """The headers, a login among them, and the cookies for a request."""
        # Never down from https to http.
        named = [each for each in self._named(url) if url.scheme in (each.scheme, "https")]
        headers = {
            name: value
            for name, value in self.headers.items()
            if named or name.lower() in PUBLIC_HEADERS
        }
        if logins := [each for each in (url, *named) if each.userinfo and each.host == url.host]:
            # One host may have several accounts.
            own = [x for x in logins if x is url or x.raw_path == (self.home or url).raw_path]
            login = (own or logins)[0]
            secret = b64encode(f"{login.username}:{login.password}".encode()).decode()
            headers = {name: headers[name] for name in headers if name.lower() != "authorization"}
            headers["Authorization"] = f"Basic {secret}"
        return headers, dict(self.cookies) if named else {}

    def addresses(self, url: httpx.URL) -> list[str]:
        """The IP addresses of the URL's host. It is an error if one of them may not be asked."""
        addresses = resolve(host := url.raw_host.decode())
        if not all(self._allows(url, address) for address in addresses):
            raise PrivateAddressError(
                f"the address of {host} is not public: the server's operator can allow it with "
                f"--allow-host {host}"
                if self.for_strangers
                else f"the address of {host} is not public: allow it with --allow-host {host}"
            )
        return addresses

    def _is_inside(self) -> bool:
        """Whether no public page has led here: an intranet may link within itself."""
        pages = (*filter(None, [self.home]), *map(web_url, self.via))
        return not self.for_strangers and all(is_inside(page.raw_host.decode()) for page in pages)

    def _allows(self, url: httpx.URL, address: str) -> bool:
        is_named = not self.for_strangers and any(x.host == url.host for x in self._named(url))
        return is_named or self.allowed.allows(url.raw_host.decode(), address) or self._is_inside()

    def _named(self, url: httpx.URL) -> Iterator[httpx.URL]:
        for each in (self.home, *self.named.get(site_of(url), ())):
            if each is not None and (site_of(each), each.port) == (site_of(url), url.port):
                yield each


def by_site(urls: Iterable[str]) -> dict[str, list[httpx.URL]]:
    named: dict[str, list[httpx.URL]] = {}
    for text in urls:
        with suppress(FetchError):  # its own fetch will say so
            url = web_url(text)
            named.setdefault(site_of(url), []).append(url)
    return named


def site_of(url: httpx.URL) -> str:
    return url.host.removeprefix("www.")
