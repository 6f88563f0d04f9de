"""What a run says beside its counts: selectors that match nothing, and what it left out."""

from __future__ import annotations

from collections.abc import Iterator

from zhengwen.batch.job import BatchJob, MarkCounts
from zhengwen.options import PINS, Options
from zhengwen.pipeline import Extraction
from zhengwen.rules import host_with_rule, load_rules

LIST_AS_PAGE = ("list as page",)
NO_ENTRIES = ("list without entries",)
# These are said with their count.
REPEATING = ("pages that only repeat others, as in a calendar, whose links were not followed",)
GONE = ("stored pages that are gone from the site, and now have an error record",)
UNFINISHED = ("articles that lack some of their later pages",)
UNSAVED = ("images that were not saved, and keep their addresses",)
_SHOWN = 5


def selector_marks(
    options: Options, extraction: Extraction, *, is_list: bool
) -> Iterator[tuple[str, ...]]:
    """The rule that a page met, and whether each selector that suits it matched.

    `options` are the job's, since a page's own selectors are too many to report.
    """
    rule, host = {}, None
    if options.rules is not None:
        rules = load_rules(options.rules)
        if host := host_with_rule(
            rules, extraction.article.url or extraction.content.shown.page.base_url
        ):
            rule = dict(rules[host])
        yield "rule", host or ""
    for name in PINS:
        own = getattr(options, name)
        if (css := own or rule.get(name)) and (name == "entries_selector") == is_list:
            told = f"{name} {css!r}" + ("" if own else f" of the rule for {host}")
            yield "missed" if extraction.unmatched.get(name) == css else "matched", told


def closing_remarks(job: BatchJob, marks: MarkCounts) -> Iterator[str]:
    for mark, missed in sorted(marks.items()):
        if mark[0] == "missed":
            pages = missed + marks["matched", mark[1]]
            yield f"{mark[1]} matched nothing on {missed} of {pages} pages"
    if job.options.rules is not None and any(mark[0] == "rule" for mark in marks):
        unused = [host for host in load_rules(job.options.rules) if not marks["rule", host]]
        if unused:
            more = f" and {len(unused) - _SHOWN} more" if unused[_SHOWN:] else ""
            hosts = ", ".join(unused[:_SHOWN])
            yield f"no page of this run matched the rule for {hosts}{more}"
    # The user's own addresses have no origin, and so come first.
    for *_, url, message in sorted(mark for mark in marks if mark[0] == "failure")[:_SHOWN]:
        yield message if url in message else f"{url}: {message}"
    yield from (f"{m[0]}: {marks[m]}" for m in (REPEATING, GONE, UNFINISHED, UNSAVED) if marks[m])
    if lists := marks[LIST_AS_PAGE]:
        told = "is a list: to collect its" if lists == 1 else "are lists: to collect their"
        yield f"{lists} of the addresses {told} articles, add --discover"
