"""Everything that a page offers as its title, date and authors, before any is chosen."""

from __future__ import annotations

from datetime import date

from zhengwen.metadata.authors.bylines import Names
from zhengwen.metadata.authors.find import find_authors
from zhengwen.metadata.dates.find import find_dates
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.dates.stated import url_month
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.language import find_language
from zhengwen.metadata.pinned import pinned_title
from zhengwen.metadata.ranking import Finding, rank
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.title import find_titles, site_in_title, stated_titles
from zhengwen.options import Options
from zhengwen.page.model import Page

HEADLINE_MARGIN = 6.0  # how far a heading may score under a declared title and still be its place


class CandidateFinder:
    """Dates and bylines are sought around the headline, so the title is settled first."""

    def __init__(
        self, page: Page, kept: list[bool], options: Options, title_weights: dict[str, float]
    ) -> None:
        self.page = page
        self.declared = declared = Declared(page)
        self.marks = marks = Landmarks(page, kept)
        self.url = url = page.url or declared.canonical or declared.first("og:url") or ""
        self.site = SiteNames(declared, url)
        self.language = find_language(page, declared, marks)
        self.reader = DateReader(self.language[0], options.fetched_at, url_month(url)[0])
        self.titles = rank(find_titles(marks, stated_titles(declared), self.site), title_weights)
        if options.title_selector and (pinned := pinned_title(page, options.title_selector)):
            pinned.score = self.titles[0].score if self.titles else 0.0
            self.titles.insert(0, pinned)
        self.title = self._shown_title()
        marks.set_headline(self._headline())
        if self.title is not None:
            self._name_site(self.title.value)

    def dates(self) -> list[Finding[date]]:
        return find_dates(self.page, self.declared, self.marks, self.reader, self.url)

    def authors(self) -> list[Finding[Names]]:
        return find_authors(self.declared, self.marks, self.site)

    def _name_site(self, title: str) -> None:
        self.site.forget(title)
        if not self.site.names and (name := site_in_title(self.declared.title, title, self.site)):
            self.site.add(name, "title")

    def _shown_title(self) -> Finding[str] | None:
        """The best title, spelled as the reader sees it."""
        if not self.titles:
            return None
        best = self.titles[0]
        if best.origin == "selector":
            return best
        return next((t for t in self.titles if t.key == best.key and t.block is not None), best)

    def _headline(self) -> int | None:
        if self.title is None or self.title.block is not None:
            return self.title.block if self.title else None
        floor = self.title.score - HEADLINE_MARGIN
        blocks = [t.block for t in self.titles if t.origin == "h1" and t.score > floor]
        return next((b for b in blocks if b is not None and b <= self.marks.start), None)
