"""Puts the report together as one page that needs no other file."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from string import Template

from zhengwen import __version__
from zhengwen.article import Article
from zhengwen.explain import tables
from zhengwen.explain.blocks import block_list
from zhengwen.explain.comparison import Outcome, compare
from zhengwen.explain.inert import as_text, inert
from zhengwen.explain.paths import Paths
from zhengwen.explain.tables import note, shown
from zhengwen.explain.wording import Say, wording
from zhengwen.fetching.walls import WALLS
from zhengwen.pipeline import Extraction

FACTS = ("published", "modified", "authors", "source", "editor", "site_name", "language")


def report(extraction: Extraction, language: str = "en") -> str:
    """How the article was found, as HTML in which nothing of the page runs or loads."""
    say = wording(language)
    outcomes = compare(extraction)
    article, metadata = extraction.article, extraction.content.metadata
    titles = tables.candidates(metadata.title_candidates, article.title, say("title"), say)
    dates = tables.candidates(metadata.date_candidates, article.published, say("date"), say)
    blocks = block_list(outcomes, Paths(extraction.content.shown.page), say)
    every_section = (
        ("blocks", say("Blocks"), _tally(outcomes[0], say), blocks),
        ("methods", say("Methods"), "", tables.methods(outcomes, say)),
        ("titles", say("Title candidates"), "", titles),
        ("dates", say("Date candidates"), "", dates),
        ("posts", say("Posts"), "", tables.posts(article, say)),
        ("entries", say("Entries"), "", tables.entries(article, say)),
        ("attachments", say("Attachments"), "", tables.attachments(article, say)),
        ("article", say("Article"), "", _body(extraction, say)),
    )
    sections = [section for section in every_section if section[-1]]
    first, *others = (
        f'<section id="{name}"><h2>{heading}{aside}</h2>{body}</section>'
        for name, heading, aside, body in sections
    )
    folder = files(__package__)
    return Template(folder.joinpath("report.html").read_text("utf-8")).substitute(
        style=folder.joinpath("report.css").read_text("utf-8"),
        version=__version__,
        language=language,
        page_language=as_text(article.language or ""),
        title=shown(article.title or say("No title found")),
        url=shown(article.url or ""),
        facts=_facts(article, say),
        warnings="".join(f'<p class="wall">{line}</p>' for line in _warnings(extraction, say)),
        links="".join(f'<a href="#{name}">{heading}</a>' for name, heading, _, _ in sections),
        blocks=first,
        sections="\n".join(others),
    )


def _tally(outcome: Outcome, say: Say) -> str:
    kept = sum(verdict.kept for verdict in outcome.verdicts)
    count = say("{} keeps {:,} of {:,}").format(say(outcome.method), kept, len(outcome.verdicts))
    switch = f'<input type="checkbox" id="kept-only"> {say("kept only")}'
    return f" <small>{count}</small> <label>{switch}</label>"


def _warnings(extraction: Extraction, say: Say) -> Iterator[str]:
    if extraction.article.access != "open":
        yield say("Not a whole article: {}.").format(say(WALLS[extraction.article.access]))
    for option, selector in extraction.unmatched.items():
        yield say("The {} {} matches nothing.").format(option, f"<code>{shown(selector)}</code>")


def _body(extraction: Extraction, say: Say) -> str:
    article = extraction.article
    html = inert(article.html, say) or note(say("No article was found."))
    if extraction.content.is_from_data:
        html = note(say("From the page's structured data, not from its blocks.")) + html
    return f'<article lang="{as_text(article.language or "")}" dir="auto">{html}</article>'


def _facts(article: Article, say: Say) -> str:
    facts = {name: getattr(article, name) for name in FACTS} | {
        "kind": say(article.kind),
        "confidence": f"{article.confidence:.2f}",
        "next_url": article.next_url,
    }
    return "".join(
        f'<div title="{as_text(say(article.provenance.get(name, "")))}">'
        f"<dt>{say(name.replace('_', ' '))}</dt><dd>{shown(value)}</dd></div>"
        for name, value in facts.items()
        if value
    )
