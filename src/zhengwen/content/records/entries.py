"""From the links that were chosen as entries to their addresses, titles, dates and summaries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urldefrag

from zhengwen.content.records.dates import CROWDED, find_dates, in_one_order, read_date
from zhengwen.content.records.margins import Margin, margins_of
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.ranking import Ranking, best_of
from zhengwen.methods.learned.records.candidates import BARE_LINK, Candidate, Proposals
from zhengwen.page import context
from zhengwen.page.model import Box, Page
from zhengwen.page.text import tidy
from zhengwen.page.urls import absolute_url, address_of
from zhengwen.parts import Entry
from zhengwen.vocabulary.records import MOMENT

LEAST_SUMMARY = 40
_CUT = re.compile(r" ?(?:\.{2,}|…+|。{3})$")
_ONLY_DATE = re.compile(r"\W*(?:\d{2,4}[-./年])?\d\d?[-./月]\d\d?日?(?: [\d:]+)?\W*")


def pinned_links(page: Page, selector: str) -> list[Candidate]:
    """Of each element selected, the link that is most like a title."""
    selected = set(page.document.select(selector))
    best: dict[Box, tuple[tuple[bool, float], Candidate]] = {}
    for link in (link for group in Proposals(page).links.values() for link in group):
        block = page.lines[link.first]
        box = block.inner if block.inner.index > link.box.index else link.box
        while box.parent is not None and box.element not in selected:
            box = box.parent
        worth = (bool(block.context & context.HEADING), link.share * block.length)
        if box.element in selected and (box not in best or worth > best[box][0]):
            link.chance = 1.0
            best[box] = worth, link
    return sorted((link for _, link in best.values()), key=lambda link: link.box.index)


def entries_of(
    page: Page, links: Sequence[Candidate], ranking: Ranking, reader: DateReader
) -> tuple[Entry, ...]:
    """Each address once, by its likeliest link."""
    urls: dict[str, Candidate] = {}
    for link in sorted(links, key=lambda link: -link.chance):
        url = absolute_url(address_of(link.box.element), page.base_url)
        if url and urldefrag(url).url != page.url:
            urls.setdefault(url, link)
    in_order = sorted(urls.items(), key=lambda pair: (pair[1].first, pair[1].box.index))
    margins = margins_of(page, [link for _, link in in_order])
    titles, readings = [], []
    for (_, link), lines in zip(in_order, find_dates(page, margins), strict=True):
        pieces = list(_title_pieces(page, link))
        titles.append("".join(pieces))
        block = best_of(lines, ranking, "posted")
        readings.append(read_date(page, block, reader, pieces))
    return tuple(
        Entry(url=url, title=_whole(title, link.box), published=day, summary=_summary(own, title))
        for (url, link), title, day, own in zip(
            in_order, titles, in_one_order(readings), margins, strict=True
        )
    )


def _title_pieces(page: Page, link: Candidate) -> Iterator[str]:
    block, box = page.lines[link.first], link.box
    if len(block.pieces) > CROWDED:
        yield box.element.text
        return
    for piece, owner in zip(block.pieces, block.owners, strict=True):
        is_dated = (
            owner.context & context.TIME or owner.cues & MOMENT or _ONLY_DATE.fullmatch(piece)
        )
        is_date = is_dated and owner is not box and piece != block.text and len(piece) < 24
        if (link.form == BARE_LINK or box.index <= owner.index < box.end) and not is_date:
            yield piece


def _whole(title: str, link: Box) -> str:
    """An attribute may hold all of a shortened title, perhaps under a label and above a date."""
    title = tidy(title)
    stem = _CUT.sub("", title)
    if stem == title and (title.isascii() or len(title) < 10):
        return title
    for element in (link.element, *link.element.select("[title]")):
        for line in (element.attr("title") or "").splitlines():
            at = line.find(stem)
            if stem and (at == 0 or (at > 0 and line[:at].rstrip()[-1:] in ":：")):
                return tidy(line[at:])
    return title


def _summary(margins: Sequence[Margin], title: str) -> str | None:
    told = (
        block.text
        for block in (margin.block for margin in margins if margin.is_own_text)
        if block.length >= LEAST_SUMMARY and block.digits < 0.12 and block.copies < 3
        if block.links < 2 or block.prose
        if title.strip()[:20] not in block.text or len(block.text) > len(title) + 30
    )
    return max(told, key=len, default=None)
