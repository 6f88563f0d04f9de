"""A page's metadata. Only the title is worked out at once; each other field is on first use."""

from __future__ import annotations

from collections.abc import Callable, Container
from copy import copy
from datetime import date
from functools import cached_property
from typing import Any, Generic

from zhengwen.metadata import pinned, summary
from zhengwen.metadata.authors.bylines import Bylines, Names
from zhengwen.metadata.authors.find import choose_authors, confirmed_authors, find_authors
from zhengwen.metadata.credits import Credits
from zhengwen.metadata.dates import find as dates
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.dates.stated import stated_dates, url_month
from zhengwen.metadata.declared import Declared, Fact
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.language import find_language, language_of_dates
from zhengwen.metadata.ranking import Finding, Ranking, Value, rank
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.title import (
    choose_title,
    confirmed_title,
    find_titles,
    past_section_name,
    site_in_title,
    stated_titles,
)
from zhengwen.options import Options
from zhengwen.page.model import Page


class _Field(Generic[Value]):
    """A cached property whose function returns the value and its origin."""

    def __init__(self, find: Callable[[Metadata], tuple[Value, str]]) -> None:
        self.find = find

    def __get__(self, metadata: Metadata, owner: type) -> Value:
        name = self.find.__name__
        value, metadata._origins[name] = self.find(metadata)
        vars(metadata)[name] = value
        return value


class Metadata:
    """`kept` tells which blocks are the body, and `entries` which name a list's entries.

    Candidates come best first. A value that the page both declares and shows needs no rivals.
    Training wants them all the same, and is `thorough`.
    """

    def __init__(
        self,
        page: Page,
        kept: list[bool],
        options: Options,
        ranking: Ranking,
        thorough: bool = False,
        entries: Container[int | None] = (),
    ) -> None:
        self._page, self._options, self._ranking, self._thorough = page, options, ranking, thorough
        self._origins: dict[str, str] = {}
        self._declared = declared = Declared(page)
        self._body = body = Landmarks(page, list(kept))
        self._names = site = SiteNames(declared)
        titles = [] if thorough else confirmed_title(body, declared, site)
        if not titles or titles[0].block in entries:
            found = find_titles(body, stated_titles(declared), site, entries)
            titles = rank(found, ranking, "title")
            titles = titles if thorough else past_section_name(titles, site)
        if pin := pinned.title(page, options.title_selector):
            pin.score = titles[0].score if titles else 0.0
            titles.insert(0, pin)
        self.title_candidates = titles
        self._title, self.headline_block = choose_title(titles, body)

    @_Field
    def title(self) -> Fact:
        return _fact(self._title)

    @_Field
    def authors(self) -> tuple[Names, str]:
        found = pinned.authors(self._page, self._options.author_selector)
        found = found or choose_authors(self.author_candidates)
        return (found.value, found.origin) if found else ((), "")

    @_Field
    def published(self) -> tuple[date | None, str]:
        found = dates.choose_published(self.date_candidates)
        return (found.value, "modified") if found and dates.is_modified(found) else _fact(found)

    @_Field
    def modified(self) -> tuple[date | None, str]:
        return _fact(dates.choose_modified(self.date_candidates, self.published))

    @_Field
    def source(self) -> Fact:
        return _fact(next((each for each in self.source_candidates if each.score >= 0), None))

    @_Field
    def editor(self) -> Fact:
        return _fact(next((each for each in self.editor_candidates if each.score >= 0), None))

    @_Field
    def site_name(self) -> Fact:
        return self._site.names[0] if self._site.names else (None, "")

    @_Field
    def language(self) -> Fact:
        return find_language(self._declared, self._body)

    @_Field
    def description(self) -> Fact:
        return summary.find_description(self._declared)

    @_Field
    def tags(self) -> tuple[tuple[str, ...], str]:
        return summary.find_tags(self._declared, self._marks)

    @_Field
    def canonical_url(self) -> Fact:
        return summary.find_canonical_url(self._page, self._declared)

    @_Field
    def lead_image(self) -> Fact:
        return summary.find_lead_image(self._page, self._declared)

    @cached_property
    def structured_body(self) -> str | None:
        """The article as the page's structured data gives it: plain text or HTML."""
        return summary.find_structured_body(self._declared)

    @cached_property
    def is_paid(self) -> bool:
        return summary.is_paid(self._declared)

    def origin(self, field: str) -> str | None:
        return self._origins[field] if getattr(self, field) else None

    @property
    def provenance(self) -> dict[str, str]:
        """The origin of each field that has a value. This works out all of them."""
        return {field: origin for field in FIELDS if (origin := self.origin(field))}

    def replaced(self, origin: str, **values: Any) -> Metadata:
        """A copy with other values for some fields, such as a thread's first poster as author."""
        other = copy(self)
        vars(other).update(values, _origins=self._origins | dict.fromkeys(values, origin))
        return other

    @cached_property
    def date_candidates(self) -> list[Finding[date]]:
        declared, tag = self._declared, language_of_dates(self._declared) or self.language
        reader = DateReader(tag, self._options.fetched_at, url_month(declared.url)[0])
        found = stated_dates(declared, reader)
        if self._thorough or not dates.is_confirmed(found, self._marks):
            found = dates.find_dates(found, self._page, declared, self._marks, reader)
            found = rank(found, self._ranking, "date")
        pin = pinned.day(self._page, self._options.date_selector, reader)
        return [pin, *found] if pin else found

    @cached_property
    def author_candidates(self) -> list[Finding[Names]]:
        marks, site = self._marks, self._site
        bylines = Bylines(marks, self._declared)
        if not self._thorough and (found := confirmed_authors(bylines.found, marks, site)):
            return found
        found = find_authors(bylines.read(self._credits), marks, site, self._credits)
        return rank(found, self._ranking, "authors")

    @cached_property
    def source_candidates(self) -> list[Finding[str]]:
        return rank(self._credits.sources, self._ranking, "source")

    @cached_property
    def editor_candidates(self) -> list[Finding[str]]:
        return rank(self._credits.chiefs or self._credits.editors, self._ranking, "editor")

    @cached_property
    def _marks(self) -> Landmarks:
        return self._body.with_headline(self.headline_block)

    @cached_property
    def _credits(self) -> Credits:
        return Credits(self._declared, self._marks)

    @cached_property
    def _site(self) -> SiteNames:
        site = self._names
        if self.title:
            site.forget(self.title)
            if not site.names and (name := site_in_title(self._declared.title, self.title, site)):
                site.add(name, "title")
        return site


FIELDS = tuple(name for name, member in vars(Metadata).items() if isinstance(member, _Field))


def _fact(found: Finding[Value] | None) -> tuple[Value | None, str]:
    return (found.value, found.origin) if found else (None, "")
