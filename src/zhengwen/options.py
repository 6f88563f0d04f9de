"""The options of one extraction, checked once."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from os import PathLike

import turbohtml

from zhengwen.errors import OptionError
from zhengwen.page.removal import split

METHODS = ("auto", "vote", "density", "visual")
PINS = ("body_selector", "title_selector", "date_selector", "author_selector", "entries_selector")


@dataclass(frozen=True, slots=True)
class Options:
    """The keyword arguments of `extract`, under the same names."""

    method: str = "auto"
    images: bool = True
    videos: bool = True
    links: bool = True
    encoding: str | None = None
    body_selector: str | None = None
    title_selector: str | None = None
    date_selector: str | None = None
    author_selector: str | None = None
    entries_selector: str | None = None
    remove_selectors: tuple[str, ...] = ()
    fetched_at: datetime | None = None
    model: str | PathLike[str] | None = None
    rules: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise OptionError(f"unknown method {self.method!r}: use one of {', '.join(METHODS)}")
        if self.fetched_at is not None and not isinstance(self.fetched_at, datetime):
            raise OptionError(f"fetched_at must be a datetime, not {self.fetched_at!r}")
        if self.encoding is not None:
            _check_encoding(self.encoding)
        pins = (getattr(self, name) for name in PINS)
        removed = (split(s)[0] if isinstance(s, str) else s for s in self.remove_selectors)
        for selector in (*pins, *removed):
            if selector is not None:
                _check_selector(selector)

    @property
    def pins_part(self) -> bool:
        """Whether a selector may point into what would be passed over as a menu."""
        return bool(self.body_selector or self.entries_selector)


def _check_encoding(name: str) -> None:
    try:
        b"<".decode(name, "replace")
    except (LookupError, ValueError, TypeError):
        raise OptionError(f"unknown encoding {name!r}") from None


def _check_selector(selector: str) -> None:
    try:
        turbohtml.Element("p").matches(selector)
    except (ValueError, TypeError) as error:
        raise OptionError(f"bad CSS selector {selector!r}: {error}") from None
