"""Gathers what the report shows. Its markup is in report.html."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any

import jinja2
import turbohtml

from zhengwen import __version__
from zhengwen.content.model import Content
from zhengwen.explain.comparison import CUES, compare, runs
from zhengwen.explain.paths import Paths
from zhengwen.explain.wording import chinese
from zhengwen.fetching.walls import WALLS
from zhengwen.metadata.pinned import ORIGIN
from zhengwen.metadata.ranking import Finding, distinct
from zhengwen.page.markup import MEDIA_TAGS
from zhengwen.page.model import CODE, MEDIA
from zhengwen.page.parsing import walked_page
from zhengwen.page.removal import selected
from zhengwen.page.text import printable, tidy
from zhengwen.pipeline import Extraction

FACTS = (
    *("published", "modified", "authors", "source", "editor"),
    *("site_name", "language", "next_url"),
)
_FIELDS = {"title_selector": "title", "date_selector": "published", "author_selector": "authors"}


def report(extraction: Extraction, language: str = "en") -> str:
    """How the article was found, as HTML in which nothing of the page runs or loads."""
    article, content, outcomes = extraction.article, extraction.content, compare(extraction)
    phrases = chinese() if language == "zh" else {}
    return _TEMPLATES.get_template("report.html").render(
        language=language,
        say=lambda phrase: phrases.get(phrase, phrase),
        extraction=extraction,
        article=article,
        wall=WALLS.get(article.access),
        idle=idle_selectors(extraction),
        outcomes=outcomes,
        runs=runs(outcomes),
        paths=Paths(content.shown.page.document),
        removed=list(_removed(content)),
        titles=_chosen_first(content.metadata.title_candidates, article.title),
        dates=_chosen_first(content.metadata.date_candidates, article.published),
    )


def idle_selectors(extraction: Extraction) -> dict[str, str]:
    """By option, the selectors that match nothing, or from whose match nothing was read."""
    options, origins = extraction.content.options, extraction.article.provenance
    unread = (name for name, field in _FIELDS.items() if origins.get(field) != ORIGIN)
    return {name: css for name in unread if (css := getattr(options, name))} | {
        **extraction.unmatched
    }


def inert(fragment: str, label: Callable[[turbohtml.Element], str]) -> str:
    """An article's HTML, whose tags are allow-listed, with no addresses and labels for media."""
    body = turbohtml.parse_fragment(fragment)
    for element in body.select("*"):
        if element.tag in MEDIA_TAGS:
            element.replace_with(*turbohtml.parse_fragment(label(element)))
        elif element.tag == "a":
            address = _cut(element.attr("href"))
            element.wrap(turbohtml.Element("span", {"class": "link", "title": address}))
            element.unwrap()
        for name in set(element.attrs) - {"colspan", "rowspan", "start"}:
            del element.attrs[name]
    return body.inner_html


def _removed(content: Content) -> Iterator[tuple[str, str]]:
    """The text and selector of each part. The page was read without them, so it is read again."""
    if selectors := content.options.remove_selectors:
        document = walked_page(content.shown.page.markup).document
        for selector in selectors:
            for nodes in selected(document, selector):
                yield tidy("".join(node.extract().text for node in nodes)), selector


def _chosen_first(found: Sequence[Finding[Any]], chosen: object) -> list[Finding[Any]]:
    return distinct(sorted(found, key=lambda finding: finding.value != chosen))


def _cut(value: Any, limit: int = 200) -> str:
    """Anything from the page as text of at most `limit` characters."""
    if isinstance(value, date):
        return value.isoformat().replace("T", " ")
    text = printable(", ".join(value) if isinstance(value, tuple) else value or "")
    return text if len(text) <= limit else f"{text[:limit]}…"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("zhengwen.explain", ""),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cut"] = _cut
_TEMPLATES.globals.update(
    version=__version__, inert=inert, cues=CUES, FACTS=FACTS, CODE=CODE, MEDIA=MEDIA
)
