"""Labelled choices among the names and dates beside records, and among the links to a next page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from zhengwen.content.records.dates import find_dates, read_date
from zhengwen.content.records.margins import margins_of
from zhengwen.content.records.pagers import find_next_links
from zhengwen.content.records.posters import find_posters
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.methods.learned.records.candidates import BOX, LINKED, Candidate
from zhengwen.page.model import Block, Page
from zhengwen.training.corpus import LabelledPage, public_kind
from zhengwen.training.measures import tokens_of
from zhengwen.training.metadata import Choice, Judged
from zhengwen.training.record_labels import Marked, record_labels

MOST_RECORDS = 6  # of one page; the others look the same


def record_choices(labelled: LabelledPage, page: Page) -> Iterator[Choice]:
    label = labelled.label
    if "next_url" in label:
        links = find_next_links(page, labelled.url or "", public_kind(label["kind"]))
        right = [link.key == label["next_url"] for link in links]
        if any(right) or not label["next_url"]:
            yield Choice(("next", links, right), labelled.weight, labelled.site)
    if label.get("entries") or label.get("posts"):
        records = record_labels(page, label)
        marks = records.entries or records.posts or ()
        form = LINKED if records.entries else BOX
        # A page's first record alone teaches what is left when none can be compared with it.
        for some, weight in ((marks, 1.0), (marks[:1], 0.3)):
            for judged in _judged(page, some, form, marks):
                share = weight / min(len(some), MOST_RECORDS)
                yield Choice(judged, share * labelled.weight, labelled.site)


def _judged(
    page: Page, some: Sequence[Marked], form: int, marks: Sequence[Marked]
) -> Iterator[Judged]:
    spans = [Candidate(form, m.box, m.blocks[0].line, m.blocks[-1].line + 1) for m in marks]
    margins = margins_of(page, spans)[: len(some)]
    found = zip(some[:MOST_RECORDS], find_posters(margins), find_dates(page, margins), strict=False)
    for mark, names, lines in found:
        if "author" in mark.label:
            wanted = tokens_of(mark.label["author"] or "")
            right = [bool(wanted) and tokens_of(name.value) == wanted for name in names]
            if any(right) or not wanted:
                yield "poster", names, right
        if wanted_date := mark.label.get("date_text") or mark.label.get("date"):
            right = [_shows(page, line.value, wanted_date) for line in lines]
            if any(right):
                yield "posted", lines, right
        elif mark.label.get("date", "") is None and "date_text" not in mark.label:
            yield "posted", lines, [False] * len(lines)


def _shows(page: Page, block: Block, wanted: str) -> bool:
    if "".join(tokens_of(wanted)) in "".join(tokens_of(block.text)):
        return True
    readings = read_date(page, block, DateReader(None)) or ()
    return wanted in [day_of(value).isoformat() for value in readings]
