"""How to fetch. Apart from the client, so that reading options does not import httpx."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from zhengwen.errors import OptionError
from zhengwen.page.limits import MAX_BYTES

Pairs = Mapping[str, str] | tuple[tuple[str, str], ...]

DEFAULT_DELAY = 1.0  # between a crawler's requests to one host
MAX_PAGES = 50
MAX_TIMEOUT = 24 * 3600
_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_NOT_IN_HEADER = re.compile("[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class FetchSettings:
    """`timeout` is the seconds for one whole try: connecting, redirects and the download."""

    timeout: float = 30.0
    retries: int = 2
    headers: Pairs = field(default=(), repr=False)
    cookies: Pairs = field(default=(), repr=False)
    max_bytes: int = MAX_BYTES
    # The user's own addresses, logins and all. Their hosts get the headers and cookies.
    named: tuple[str, ...] = field(default=(), repr=False)
    allow_hosts: tuple[str, ...] = ()  # names and networks to fetch from, though not public
    for_strangers: bool = False  # a caller's address is not the user's word, and no proxy is used

    def __post_init__(self) -> None:
        if not (isinstance(self.timeout, (int, float)) and 0 < self.timeout <= MAX_TIMEOUT):
            raise OptionError(
                f"timeout must be above 0 and at most {MAX_TIMEOUT} seconds, not {self.timeout!r}"
            )
        if not (isinstance(self.retries, int) and self.retries >= 0):
            raise OptionError(f"retries must be a whole number from 0 up, not {self.retries!r}")
        object.__setattr__(self, "headers", _checked(self.headers, "header"))
        object.__setattr__(self, "cookies", _checked(self.cookies, "cookie"))

    def naming(self, urls: Iterable[str]) -> FetchSettings:
        return replace(self, named=tuple(dict.fromkeys((*self.named, *urls))))


def _checked(pairs: Pairs, kind: str) -> tuple[tuple[str, str], ...]:
    try:
        items = dict(pairs).items()
    except (TypeError, ValueError):
        raise OptionError(f"{kind}s must be a mapping of names to values") from None
    for name, value in items:
        if not (isinstance(name, str) and _TOKEN.fullmatch(name)):
            raise OptionError(f"{name!r} cannot be the name of a {kind}")
        # The value may be a secret, so no message shows it.
        if not isinstance(value, str) or _NOT_IN_HEADER.search(value):
            raise OptionError(f"the value of the {kind} {name} must be text on one line")
    return tuple((name, value.strip()) for name, value in items)
