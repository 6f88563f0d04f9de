"""What a request may carry and where it may go. Both follow from what the user named."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace

import httpx

from zhengwen.errors import FetchError
from zhengwen.fetching.addresses import web_url
from zhengwen.fetching.guard import AllowList, PrivateAddressError, is_inside, resolve
from zhengwen.fetching.settings import FetchSettings

# Any other header of the user's may be a secret.
PUBLIC_HEADERS = frozenset({"user-agent", "accept", "accept-language"})


@dataclass(frozen=True, slots=True, repr=False)
class Trust:
    settings: FetchSettings
    allowed: AllowList
    named: dict[str, list[httpx.URL]]  # by host, without "www."
    home: httpx.URL | None = None  # the named address with which this fetch began
    via: tuple[str, ...] = ()  # the pages that have led on from there

    @classmethod
    def of(cls, settings: FetchSettings) -> Trust:
        named: dict[str, list[httpx.URL]] = {}
        for text in settings.named:
            try:
                url = web_url(text)
            except FetchError:  # its own fetch will say so
                continue
            named.setdefault(_site(url), []).append(url)
        return cls(settings, AllowList(settings.allow_hosts), named)

    def starting(self, url: str, home: str | None, via: tuple[str, ...]) -> Trust:
        home = url if home is None else home
        return replace(self, home=web_url(home) if home else None, via=via)

    def after(self, url: httpx.URL) -> Trust:
        """The trust in where the page at `url` sends its reader."""
        return replace(self, via=(*self.via, str(url)))

    def credentials(self, url: httpx.URL) -> tuple[dict[str, str], dict[str, str]]:
        """The headers, a login among them, and the cookies for a request."""
        # Never down from https to http.
        named = [each for each in self._named(url) if url.scheme in (each.scheme, "https")]
        headers = {
            name: value
            for name, value in dict(self.settings.headers).items()
            if named or name.lower() in PUBLIC_HEADERS
        }
        if logins := [each for each in (url, *named) if each.userinfo and each.host == url.host]:
            # One host may have several accounts.
            own = [x for x in logins if x is url or x.raw_path == (self.home or url).raw_path]
            login = (own or logins)[0]
            secret = b64encode(f"{login.username}:{login.password}".encode()).decode()
            headers = {name: headers[name] for name in headers if name.lower() != "authorization"}
            headers["Authorization"] = f"Basic {secret}"
        return headers, dict(self.settings.cookies) if named else {}

    def addresses(self, url: httpx.URL) -> list[str]:
        """The IP addresses of the URL's host. It is an error if one of them may not be asked."""
        addresses = resolve(host := url.raw_host.decode())
        if not all(self._allows(url, address) for address in addresses):
            who = "the server's operator" if self.settings.for_strangers else "you"
            raise PrivateAddressError(
                f"the address of {host} is not public: {who} can allow it with --allow-host {host}"
            )
        return addresses

    def _allows(self, url: httpx.URL, address: str) -> bool:
        if self.allowed.allows(url.raw_host.decode(), address):
            return True
        if self.settings.for_strangers:
            return False
        if any(each.host == url.host for each in self._named(url)):
            return True
        # An intranet may link within itself, as long as no public page came between.
        pages = (*filter(None, [self.home]), *map(web_url, self.via))
        return all(is_inside(page.raw_host.decode()) for page in pages)

    def _named(self, url: httpx.URL) -> Iterator[httpx.URL]:
        for each in (self.home, *self.named.get(_site(url), ())):
            if each is not None and (_site(each), each.port) == (_site(url), url.port):
                yield each


def _site(url: httpx.URL) -> str:
    return url.host.removeprefix("www.")
