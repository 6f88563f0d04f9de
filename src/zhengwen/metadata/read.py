"""Reads all metadata of a page."""

from __future__ import annotations

from typing import Any

from zhengwen.metadata import summary
from zhengwen.metadata.authors.find import choose_authors
from zhengwen.metadata.dates.find import choose_modified, choose_published, is_modified
from zhengwen.metadata.finder import CandidateFinder
from zhengwen.metadata.model import Metadata
from zhengwen.metadata.pinned import pinned_authors, pinned_date
from zhengwen.metadata.ranking import Finding, Ranking, distinct
from zhengwen.options import Options
from zhengwen.page.model import Page


def read_metadata(page: Page, kept: list[bool], options: Options, ranking: Ranking) -> Metadata:
    finder = CandidateFinder(page, kept, options, ranking)
    declared = finder.declared
    credits = finder.credits

    dates = finder.dates()
    published = choose_published(dates)
    if options.date_selector:
        published = pinned_date(page, options.date_selector, finder.reader) or published
    authors = pinned_authors(page, options.author_selector) if options.author_selector else None

    facts: dict[str, tuple[Any, str]] = {
        "title": _fact(finder.title),
        "authors": _fact(authors or choose_authors(finder.authors(), credits)),
        "published": _fact(published),
        "modified": _fact(choose_modified(dates, published.value if published else None)),
        "source": credits.source,
        "editor": credits.editor,
        "site_name": finder.site.names[0] if finder.site.names else (None, ""),
        "language": finder.language,
        "description": summary.find_description(declared),
        "tags": summary.find_tags(declared, finder.marks),
        "canonical_url": summary.find_canonical_url(page, declared),
        "lead_image": summary.find_lead_image(page, declared),
    }
    if published is not None and is_modified(published):
        facts["published"] = (published.value, "modified")
    return Metadata(
        **{name: value for name, (value, _) in facts.items() if value},
        provenance={name: origin for name, (value, origin) in facts.items() if value},
        title_candidates=distinct(finder.titles),
        date_candidates=distinct([published, *dates] if published else dates),
        headline_block=finder.marks.headline,
        structured_body=summary.find_structured_body(declared),
        is_paid=summary.is_paid(declared),
    )


def _fact(found: Finding[Any] | None) -> tuple[Any, str]:
    return (found.value, found.origin) if found else (None, "")
