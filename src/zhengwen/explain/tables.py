"""The report's smaller sections: methods, candidates and records."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from zhengwen.article import Article
from zhengwen.explain.comparison import Outcome
from zhengwen.explain.inert import as_text
from zhengwen.explain.wording import Say
from zhengwen.metadata.ranking import Finding, distinct

MAX_CANDIDATES = 12
MAX_RECORDS = 200
MAX_VALUE = 200


def methods(outcomes: Sequence[Outcome], say: Say) -> str:
    rows = []
    for outcome in outcomes:
        pairs = list(zip(outcomes[0].verdicts, outcome.verdicts, strict=True))
        more = sum(theirs.kept and not ours.kept for ours, theirs in pairs)
        fewer = sum(ours.kept and not theirs.kept for ours, theirs in pairs)
        difference = f"+{more:,} −{fewer:,}" if more or fewer else say("the same")
        cells = (
            say(outcome.method),
            f"{sum(verdict.kept for verdict in outcome.verdicts):,}",
            f"{len(outcome.extraction.article.text):,}",
            say("chosen") if outcome is outcomes[0] else difference,
        )
        rows.append((cells, outcome is outcomes[0]))
    return _table((say("method"), say("blocks"), say("characters"), say("difference")), rows)


def candidates(found: Sequence[Finding[Any]], chosen: object, name: str, say: Say) -> str:
    if not found:
        return note(say("None was found."))
    winner = next((c for c in found if c.value == chosen), None)
    found = distinct([winner, *found] if winner else found)
    rows = [
        ((shown(c.value), _origin(c, say), f"{c.score:.2f}"), c is winner)
        for c in found[:MAX_CANDIDATES]
    ]
    table = _table((name, say("found in"), say("score")), rows)
    table += _rest(len(found) - MAX_CANDIDATES, say)
    return table + note(say("None is likely enough.")) if chosen is None else table


def posts(article: Article, say: Say) -> str:
    def reply(parent: int | None) -> str:
        return "" if parent is None else say("in reply to {}").format(parent + 1)

    return _records([(p.text, p.author, p.published, reply(p.parent)) for p in article.posts], say)


def entries(article: Article, say: Say) -> str:
    return _records([(entry.title, entry.published, entry.url) for entry in article.entries], say)


def attachments(article: Article, say: Say) -> str:
    return _records([(file.name, file.url) for file in article.attachments], say)


def note(text: str) -> str:
    return f'<p class="none">{text}</p>'


def shown(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat().replace("T", " ")
    return as_text(", ".join(value) if isinstance(value, tuple) else value, MAX_VALUE)


def _records(records: Sequence[Sequence[object]], say: Say) -> str:
    """Each record is its text, and then the facts to show under it."""
    return "".join(
        f'<div class="record"><p class="text" dir="auto">{number}. {shown(text)}</p>'
        f'<p class="why">{" · ".join(shown(fact) for fact in facts if fact)}</p></div>'
        for number, (text, *facts) in enumerate(records[:MAX_RECORDS], 1)
    ) + _rest(len(records) - MAX_RECORDS, say)


def _rest(count: int, say: Say) -> str:
    return note(say("and {:,} more").format(count)) if count > 0 else ""


def _origin(candidate: Finding[Any], say: Say) -> str:
    origin = shown(say(candidate.origin))
    return origin if candidate.block is None else f'<a href="#b{candidate.block}">{origin}</a>'


def _table(heads: Iterable[str], rows: Iterable[tuple[Iterable[str], bool]]) -> str:
    lines = ["<table><tr>", *(f"<th>{head}</th>" for head in heads), "</tr>"]
    for cells, is_chosen in rows:
        lines += ['<tr class="chosen">' if is_chosen else "<tr>"]
        lines += [*(f"<td>{cell}</td>" for cell in cells), "</tr>"]
    return f"{''.join(lines)}</table>"
