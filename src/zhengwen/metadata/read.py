"""Reads all metadata of a page."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from zhengwen.metadata import summary
from zhengwen.metadata.authors.find import choose_authors
from zhengwen.metadata.credits import find_credits
from zhengwen.metadata.dates.find import choose_modified, choose_published, is_modified
from zhengwen.metadata.finder import CandidateFinder
from zhengwen.metadata.model import Metadata
from zhengwen.metadata.pinned import pinned_authors, pinned_date
from zhengwen.metadata.ranking import Finding, Ranking, as_candidates, rank
from zhengwen.options import Options
from zhengwen.page.model import Page

Value = TypeVar("Value")


def read_metadata(page: Page, kept: list[bool], options: Options, ranking: Ranking) -> Metadata:
    finder = CandidateFinder(page, kept, options, ranking["title"])
    declared = finder.declared

    dates = rank(finder.dates(), ranking["date"])
    published = choose_published(dates)
    if options.date_selector and (pin := pinned_date(page, options.date_selector, finder.reader)):
        published = pin
    modified = choose_modified(dates, published.value if published else None)
    source, editor = find_credits(declared, finder.marks)
    authors = choose_authors(rank(finder.authors(), ranking["authors"]), source[0], editor[0])
    if options.author_selector:
        authors = pinned_authors(page, options.author_selector) or authors

    provenance: dict[str, str] = {}

    def noted(field: str, value: Value, origin: str) -> Value:
        if value:
            provenance[field] = origin
        return value

    def chosen(field: str, found: Finding[Value] | None) -> Value | None:
        return noted(field, found.value, found.origin) if found else None

    if published is not None and is_modified(published):
        published = replace(published, origin="modified")
    return Metadata(
        title=chosen("title", finder.title),
        authors=chosen("authors", authors) or (),
        published=chosen("published", published),
        modified=chosen("modified", modified),
        source=noted("source", *source),
        editor=noted("editor", *editor),
        site_name=noted("site_name", *finder.site.names[0]) if finder.site.names else None,
        language=noted("language", *finder.language),
        description=noted("description", *summary.find_description(declared)),
        tags=noted("tags", *summary.find_tags(page, declared)),
        canonical_url=noted("canonical_url", *summary.find_canonical_url(page, declared)),
        lead_image=noted("lead_image", *summary.find_lead_image(page, declared)),
        provenance=provenance,
        title_candidates=as_candidates(finder.titles),
        date_candidates=as_candidates([published, *dates] if published else dates),
        headline_block=finder.marks.headline,
        structured_body=summary.find_structured_body(declared),
        is_paid=summary.is_paid(declared),
    )
