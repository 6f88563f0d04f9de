"""Puts the report together as one page that needs no other file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from importlib.resources import files
from string import Template
from typing import Any

from zhengwen import __version__
from zhengwen.article import Article
from zhengwen.explain.blocks import block_list
from zhengwen.explain.comparison import Outcome, compare
from zhengwen.explain.inert import as_text, inert
from zhengwen.metadata.model import Candidate
from zhengwen.options import Options
from zhengwen.pipeline import Extraction

MAX_CANDIDATES = 12
MAX_VALUE = 200
_FACTS = ("published", "modified", "authors", "source", "editor", "site_name", "language", "kind")


def report(html: bytes | str, url: str | None, options: Options) -> str:
    """How the page's article was found, as HTML in which nothing of the page runs or loads."""
    outcomes = compare(html, url, options)
    chosen = outcomes[0]
    article, metadata = chosen.extraction.article, chosen.extraction.content.metadata
    folder = files(__package__)
    return Template(folder.joinpath("report.html").read_text("utf-8")).substitute(
        style=folder.joinpath("report.css").read_text("utf-8"),
        version=__version__,
        title=as_text(article.title or "No title found", MAX_VALUE),
        url=as_text(article.url or "", MAX_VALUE),
        language=as_text(article.language or ""),
        facts=_facts(article),
        method=chosen.method,
        kept=f"{sum(verdict.kept for verdict in chosen.verdicts):,}",
        total=f"{len(chosen.verdicts):,}",
        blocks=block_list(outcomes),
        methods=_methods(outcomes),
        titles=_candidates(metadata.title_candidates, article.title, "title"),
        dates=_candidates(metadata.date_candidates, article.published, "date"),
        article=_body(chosen.extraction),
    )


def _body(extraction: Extraction) -> str:
    html = inert(extraction.article.html)
    if extraction.content.is_from_data:
        return f'<p class="none">From the page\'s structured data, not from its blocks.</p>{html}'
    return html or '<p class="none">No article was found.</p>'


def _facts(article: Article) -> str:
    facts = [(name, getattr(article, name)) for name in _FACTS]
    facts.append(("confidence", f"{article.confidence:.2f}"))
    return "".join(
        f'<div title="{as_text(article.provenance.get(name, ""))}">'
        f"<dt>{name.replace('_', ' ')}</dt><dd>{_shown(value)}</dd></div>"
        for name, value in facts
        if value
    )


def _methods(outcomes: Sequence[Outcome]) -> str:
    rows = []
    for outcome in outcomes:
        pairs = list(zip(outcomes[0].verdicts, outcome.verdicts, strict=True))
        more = sum(theirs.kept and not ours.kept for ours, theirs in pairs)
        fewer = sum(ours.kept and not theirs.kept for ours, theirs in pairs)
        difference = f"+{more:,} −{fewer:,}" if more or fewer else "the same"
        cells = (
            outcome.method,
            f"{sum(verdict.kept for verdict in outcome.verdicts):,}",
            f"{len(outcome.extraction.article.text):,}",
            "chosen" if outcome is outcomes[0] else difference,
        )
        rows.append((cells, outcome is outcomes[0]))
    return _table(("method", "blocks", "characters", "difference"), rows)


def _candidates(candidates: Sequence[Candidate[Any]], chosen: object, name: str) -> str:
    if not candidates:
        return f'<p class="none">No {name} was found.</p>'
    winner = next((c for c in candidates if c.value == chosen), None)
    rows = [
        ((_shown(c.value), _origin(c), f"{c.score:.2f}"), c is winner)
        for c in candidates[:MAX_CANDIDATES]
    ]
    table = _table((name, "found in", "score"), rows)
    if len(candidates) > MAX_CANDIDATES:
        table += f'<p class="none">and {len(candidates) - MAX_CANDIDATES:,} with lower scores</p>'
    if chosen is None:
        table += f'<p class="none">None is likely enough to be the {name}.</p>'
    return table


def _origin(candidate: Candidate[Any]) -> str:
    origin = as_text(candidate.origin, MAX_VALUE)
    return origin if candidate.block is None else f'<a href="#b{candidate.block}">{origin}</a>'


def _shown(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat().replace("T", " ")
    return as_text(", ".join(value) if isinstance(value, tuple) else value, MAX_VALUE)


def _table(heads: Iterable[str], rows: Iterable[tuple[Iterable[str], bool]]) -> str:
    lines = ["<table><tr>", *(f"<th>{head}</th>" for head in heads), "</tr>"]
    for cells, is_chosen in rows:
        lines += ['<tr class="chosen">' if is_chosen else "<tr>"]
        lines += [*(f"<td>{cell}</td>" for cell in cells), "</tr>"]
    return f"{''.join(lines)}</table>"
