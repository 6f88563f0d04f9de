"""The entries of a list page: the run of links that reads most like titles, and its kin."""

from __future__ import annotations

from dataclasses import dataclass

from zhengwen.content.records.stamps import best_date
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page import context
from zhengwen.page.model import Box, Page
from zhengwen.page.runs import Record, cut_records, style_of
from zhengwen.page.text import fair_length
from zhengwen.page.urls import absolute_url
from zhengwen.parts import Entry

FULL_TITLE = 50
_APART = context.NAV | context.FOOTER | context.ASIDE | context.DIALOG


@dataclass(slots=True)
class Card:
    record: Record
    url: str
    title: str


def find_cards(page: Page, selector: str | None) -> list[Card]:
    groups: dict[tuple[int, str], list[Box]] = {}
    pinned = set(page.document.select(selector)) if selector else None
    for box in page.boxes:
        if pinned is not None:
            inner = page.boxes[box.index : box.end] if box.element in pinned else ()
            if links := [b for b in inner if b.tag == "a" and b.context & context.LINK]:
                groups.setdefault((0, ""), []).append(max(links, key=lambda b: len(_title(b))))
        elif box.tag == "a" and box.context & context.LINK and not box.context & _APART:
            groups.setdefault((box.up().path, style_of(box)), []).append(box)
    best = max(groups.values(), key=_worth, default=[])
    cards: dict[str, Card] = {}
    for record in cut_records(page, best):
        url = absolute_url(record.mark.element.attr("href") or "", page.base_url)
        if url and (title := _title(record.mark)):
            cards.setdefault(url, Card(record, url, title))
    return list(cards.values())


def entry_of(page: Page, card: Card, reader: DateReader) -> Entry:
    lines = [block for block in page.blocks[card.record.first : card.record.last] if block.text]
    dates = best_date(lines, (), 0, reader) or ()
    return Entry(url=card.url, title=card.title, published=next(iter(dates), None))


def _title(link: Box) -> str:
    return " ".join(link.element.text.split())


def _worth(links: list[Box]) -> float:
    return sum(min(fair_length(title), FULL_TITLE) ** 2 for title in set(map(_title, links)))
