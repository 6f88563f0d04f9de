"""Everything that a page offers as its title, date and authors, best first."""

from __future__ import annotations

from datetime import date

from zhengwen.metadata.authors.bylines import Bylines, Names
from zhengwen.metadata.authors.find import confirmed_authors, find_authors
from zhengwen.metadata.credits import Credits
from zhengwen.metadata.dates import stated
from zhengwen.metadata.dates.find import find_dates, is_confirmed
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.declared import Declared
from zhengwen.metadata.landmarks import Landmarks
from zhengwen.metadata.language import find_language, language_of_dates
from zhengwen.metadata.pinned import pinned_title
from zhengwen.metadata.ranking import Finding, Ranking, rank
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.title import (
    confirmed_title,
    find_titles,
    past_section_name,
    site_in_title,
    stated_titles,
)
from zhengwen.options import Options
from zhengwen.page.model import Page

HEADLINE_MARGIN = 6.0  # how far a heading may score under a declared title and still be its place


class CandidateFinder:
    """Dates and bylines are sought around the headline, so the title is settled first.

    A value that the page both declares and shows needs no rivals. Training wants them all the
    same, and is `thorough`.
    """

    def __init__(
        self,
        page: Page,
        kept: list[bool],
        options: Options,
        ranking: Ranking,
        thorough: bool = False,
    ) -> None:
        self.page = page
        self.ranking = ranking
        self.thorough = thorough
        self.declared = declared = Declared(page)
        self.marks = marks = Landmarks(page, kept)
        self.url = url = page.url or declared.canonical or declared.first("og:url") or ""
        self.site = site = SiteNames(declared, url)
        self.language = find_language(declared, marks)
        of_dates = language_of_dates(declared, self.language)
        self.reader = DateReader(of_dates, options.fetched_at, stated.url_month(url)[0])
        self.titles = [] if thorough else confirmed_title(marks, declared, site)
        if not self.titles:
            ranked = rank(find_titles(marks, stated_titles(declared), site), ranking["title"])
            self.titles = ranked if thorough else past_section_name(ranked, site)
        if options.title_selector and (pinned := pinned_title(page, options.title_selector)):
            pinned.score = self.titles[0].score if self.titles else 0.0
            self.titles.insert(0, pinned)
        self.title = self._shown_title()
        marks.set_headline(self._headline())
        if self.title is not None:
            site.forget(title := self.title.value)
            if not site.names and (name := site_in_title(declared.title, title, site)):
                site.add(name, "title")
        self.credits = Credits(declared, marks)

    def dates(self) -> list[Finding[date]]:
        found = stated.stated_dates(self.declared, self.url, self.reader)
        if not self.thorough and is_confirmed(found, self.marks):
            return found
        found = find_dates(found, self.page, self.declared, self.marks, self.reader, self.url)
        return rank(found, self.ranking["date"])

    def authors(self) -> list[Finding[Names]]:
        bylines = Bylines(self.marks, self.declared)
        if not self.thorough and (found := confirmed_authors(bylines.found, self.marks, self.site)):
            return found
        return rank(
            find_authors(bylines.read(self.credits), self.marks, self.site), self.ranking["authors"]
        )

    def _shown_title(self) -> Finding[str] | None:
        """The best title, spelled as the reader sees it."""
        if not self.titles:
            return None
        best = self.titles[0]
        if best.origin == "selector" or best.block is not None:
            return best
        return next((t for t in self.titles if t.key == best.key and t.block is not None), best)

    def _headline(self) -> int | None:
        if self.title is None or self.title.block is not None:
            return self.title.block if self.title else None
        floor = self.title.score - HEADLINE_MARGIN
        blocks = [t.block for t in self.titles if t.origin == "h1" and t.score > floor]
        return next((b for b in blocks if b is not None and b <= self.marks.start), None)
