"""The entries of a list page: the run of links that reads most like titles, and its kin."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from urllib.parse import urldefrag, urlsplit

from zhengwen.content.records.stamps import MOMENTS, listed_date
from zhengwen.content.selection import Selection
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page import context
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.pagers import address_of
from zhengwen.page.runs import Record, ancestors, blocks_of, cut_records, holds, style_of
from zhengwen.page.text import fair_length, tidy
from zhengwen.page.urls import absolute_url
from zhengwen.parts import Entry
from zhengwen.vocabulary import parts
from zhengwen.vocabulary.records import MOMENT

FULL_TITLE = 45  # a longer title is no likelier one
LONGEST_LEAD_IN = 30
CROWDED = 60  # a line with more pieces is not read again for each of its links
LEAST_SUMMARY = 40
MOST_TRIED = 24  # styles
_APART = context.NAV | context.FOOTER | context.DIALOG
_CUT = re.compile(r" ?(?:\.{2,}|…+|。{3})$")
_SHAPE = re.compile(r"[^/]*\d{3}[^/]*|[^/]*[-_][^/]*[-_][^/]*|\d+")


@dataclass(slots=True)
class Card:
    link: Box
    label: Box  # the box of its title: the link, a part of it, or a heading beside it
    url: str
    title: str


class Listing:
    """Links of one style, with their records."""

    def __init__(self, shown: Selection, cards: list[Card]) -> None:
        page, scores = shown.page, shown.scoring.scores
        self.cards = cards
        self.records = cut_records(page, [card.link for card in cards])
        self.believed = _mean(max(scores[b.index] for b in blocks_of(page, c.label)) for c in cards)
        self.headed = _mean(_is_heading(card.label) for card in cards)
        self.length = _mean(min(fair_length(card.title), FULL_TITLE) for card in cards) / FULL_TITLE
        # Authors and tags stand several to a line.
        self.alone = len({card.link.first for card in cards}) / len(cards)
        self.shapes = {_shape(card.url) for card in cards[:: len(cards) // 8 + 1]}
        middle = cards[len(cards) // 2].link
        place = _place(page, middle, shown.headline)
        self.is_apart = bool(place & (parts.SIDE | parts.FOOT | parts.ADVERT))
        self.is_related = bool(place & parts.RELATED)
        near = [page.blocks[r.first : min(r.last, r.first + 12)] for r in self.records]
        self.dated = _mean(any(map(_is_dated, blocks)) for blocks in near)

    @property
    def worth(self) -> float:
        each = self.length**2 * (1 + self.headed) * (1 + self.dated)
        doubt = max(self.alone, 0.3) * (0.2 if self.is_apart else 1)
        return float(len(self.cards) ** 0.8 * each * (0.3 + self.believed) * doubt)


def find_listings(shown: Selection, fewest: int = 2) -> list[Listing]:
    """The page's own list first, and then the entries in other styles that go with it."""
    page = shown.page
    groups: dict[tuple[int, str, str], list[Box]] = defaultdict(list)
    for box in page.boxes:
        if box.tag == "a" and not box.context & _APART and box.first < len(page.blocks):
            outer = box.up()
            while not outer.path:
                outer = outer.up()
            groups[outer.path, style_of(box), style_of(box.up())].append(box)
    # Reading a link's title costs more than all else, so the slightest groups are left unread.
    sizes = [(sum(_size(page, link) for link in links), links) for links in groups.values()]
    sizes.sort(key=lambda pair: -pair[0])
    tried = []
    for size, links in sizes[:MOST_TRIED]:
        if size >= 0.35 * sizes[0][0] / len(sizes[0][1]) * len(links) or size > sizes[0][0] / 4:
            cards = {card.url: card for link in reversed(links) if (card := _card(page, link))}
            in_order = sorted(cards.values(), key=lambda card: card.link.index)
            tried += [Listing(shown, _titles(page, in_order))] if cards else []
    tried.sort(key=lambda listing: -listing.worth)
    main = next((listing for listing in tried if len(listing.cards) >= fewest), None)
    if main is None:
        return []
    return [main, *(other for other in tried if other is not main and _goes_with(other, main))]


def _mean(values: Iterable[float]) -> float:
    each = list(values)
    return sum(each) / len(each)


def _size(page: Page, link: Box) -> float:
    """Roughly how much it has of a title. An empty link may lie over one."""
    block = page.blocks[link.first]
    length = link.length or (block.link_length / block.links if block.links else link.up().length)
    return min(length, FULL_TITLE) ** 2


def _goes_with(other: Listing, main: Listing) -> bool:
    """A link to the author or to the comments lies in an entry, and a sticky row beside one."""
    if other.length < 0.65 * main.length:
        return False
    places = (card.link.index for card in other.cards)
    before = (bisect_right(main.records, at, key=lambda record: record.start) for at in places)
    pairs = zip(before, other.cards, strict=True)
    inside = _mean(main.records[at - 1].holds(card.link) for at, card in pairs)
    if inside > 0.5 and other.headed <= main.headed:
        return False
    frames = {record.top.up() for record in main.records}
    beside = _mean(any(b.up() in frames for b in islice(ancestors(c.link), 8)) for c in other.cards)
    signs = (
        beside
        + 0.8 * bool(other.shapes & main.shapes)
        + 0.6 * (other.headed > 0.5)
        + 0.5 * (style_of(other.cards[0].label) == style_of(main.cards[0].label))
        + 0.5 * (other.cards[0].link.index < main.cards[-1].link.index)
        + (other.believed - main.believed)
        - 1.5 * (other.is_apart > main.is_apart)
    )
    return signs >= 1.3


def pinned_cards(page: Page, selector: str) -> list[Card]:
    """Of each element selected, the link that is most like a title."""
    pinned = set(page.document.select(selector))
    cards = []
    for box in page.boxes:
        if box.element in pinned:
            around = (outer for outer in ancestors(box) if outer.tag == "a")
            links = [b for b in page.boxes[box.index : box.end] if b.tag == "a"] or around
            if found := [card for link in links if (card := _card(page, link))]:
                cards.append(max(found, key=lambda c: (_is_heading(c.label), len(c.title))))
    return cards


def records_of(page: Page, cards: Sequence[Card]) -> list[tuple[Card, Record]]:
    """In the page's order, and each address once."""
    first: dict[str, Card] = {}
    for card in cards:
        first.setdefault(card.url, card)
    cards = _outermost(sorted(first.values(), key=lambda card: card.link.index))
    return list(zip(cards, cut_records(page, [card.link for card in cards]), strict=True))


def entry_of(page: Page, card: Card, record: Record, reader: DateReader) -> Entry:
    summary = summary_of(page, card, record)
    lines = [b for b in page.blocks[record.first : record.last] if b.text and b is not summary]
    boxes = page.boxes[record.start : record.end]
    published = listed_date(" ".join(_beside(card, lines)), boxes, reader)
    return Entry(
        url=card.url,
        title=card.title,
        published=published,
        summary=summary.text if summary else None,
    )


def summary_of(page: Page, card: Card, record: Record) -> Block | None:
    own = blocks_of(page, card.label)
    told = (
        block
        for block in page.blocks[own[-1].index + 1 : record.last]
        if block.length >= LEAST_SUMMARY and block.digits < 0.12 and block.copies < 3
        if block.links < 2 or block.prose
        if card.title[:20] not in block.text or len(block.text) > len(card.title) + 30
    )
    return max(told, key=lambda block: block.length, default=None)


def _beside(card: Card, lines: Sequence[Block]) -> Iterator[str]:
    """The short texts of a record but for its title, which may speak of other days."""
    for piece, owner in _pieces(lines):
        if len(piece) < 80 and (not holds(card.label, owner) or _is_date(piece, owner)):
            yield piece.strip()


def _card(page: Page, link: Box) -> Card | None:
    url = absolute_url(address_of(link.element), page.base_url)
    if url is None or urldefrag(url).url == page.url or link.first >= len(page.blocks):
        return None
    label = _label(page, link)
    blocks = blocks_of(page, label)
    before = takewhile(lambda pair: not holds(label, pair[1]), _pieces(blocks[:1]))
    lead_in = (piece for piece, owner in before if not owner.context & context.LINK)
    if not blocks or sum(map(fair_length, lead_in)) > LONGEST_LEAD_IN:
        return None  # a link in a sentence
    own = [
        piece for piece, box in _pieces(blocks) if holds(label, box) and not _is_date(piece, box)
    ]
    if len(blocks[0].pieces) > CROWDED and not blocks[0].prose:
        own = [label.element.text]
    title = _whole(tidy("".join(own)), label, link)
    return Card(link, label, url, title) if any(map(str.isalpha, title)) else None


def _pieces(blocks: Sequence[Block]) -> Iterator[tuple[str, Box]]:
    for block in (block for block in blocks if len(block.pieces) <= CROWDED):
        for at, (piece, owner) in enumerate(zip(block.pieces, block.owners, strict=True)):
            yield piece if at else f" {piece}", owner


def _whole(title: str, label: Box, link: Box) -> str:
    """An attribute may hold all of a shortened title, perhaps under a label and above a date."""
    stem = _CUT.sub("", title)
    if stem == title and (title.isascii() or len(title) < 10):
        return title
    for box in (label, link):
        for line in (box.element.attr("title") or "").splitlines():
            at = line.find(stem)
            if stem and (at == 0 or (at > 0 and line[:at].rstrip()[-1:] in ":：")):
                return tidy(line[at:])
    return title


def _label(page: Page, link: Box) -> Box:
    """A link may be around a whole card, or lie empty over it."""
    inside = page.boxes[link.index + 1 : link.end]
    if not inside and not link.element.text.strip():
        inside = page.boxes[link.up().index + 1 : min(link.up().end, link.index + 40)]
        return next((box for box in inside if box.length and _is_heading(box)), link)
    inside = [box for box in inside if box.length]
    if not inside or link.last_line - link.first_line < 2:
        return link
    for is_title in (_is_heading, lambda box: box.cues & parts.TITLE):
        titles = [box for box in inside if is_title(box) and box.last_line - box.first_line == 1]
        if titles:
            return max(titles, key=lambda box: min(box.length, FULL_TITLE))
    lines = page.lines[link.first_line : link.last_line]
    return max(lines, key=lambda line: min(line.length, 25) * (line.digits < 0.3)).inner


def _is_heading(box: Box) -> bool:
    return bool(box.context & context.HEADING or (box.cues | box.up().cues) & parts.TITLE)


def _is_date(piece: str, owner: Box) -> bool:
    is_short = len(piece) < 24 and owner.tag != "a"
    return is_short and bool(
        owner.context & context.TIME or owner.cues & MOMENT or _ONLY_DATE(piece)
    )


_ONLY_DATE = re.compile(r"\W*(?:\d{2,4}[-./年])?\d\d?[-./月]\d\d?日?(?: [\d:]+)?\W*").fullmatch


def _is_dated(block: Block) -> bool:
    if block.has_year and not block.link_length and block.length < 60:
        return True
    return (block.digits > 0 or block.length < 30) and MOMENTS.search(block.text[-80:]) is not None


def _place(page: Page, link: Box, headline: int | None) -> int:
    """What the boxes around it are named for, short of the page's frame, and its list's heading."""
    cues = 0
    for box in ancestors(link.up().up()):
        is_frame = box.tag == "main" or 2 * box.length > page.boxes[0].length
        if is_frame or box.first <= (headline or -1) < box.last:
            break
        cues |= parts.SIDE if box.tag == "aside" else box.cues
        if box.length and (opener := page.lines[box.first_line]).length < 30:
            cues |= opener.cues & parts.RELATED
    return cues


def _shape(url: str) -> tuple[str, int, bool]:
    """The addresses of one site's entries have one host and depth, and end in a number or slug."""
    address = urlsplit(url)
    steps = address.path.strip("/").split("/")
    return address.netloc, len(steps), bool(_SHAPE.fullmatch(steps[-1]) or address.query)


def _titles(page: Page, cards: Collection[Card]) -> list[Card]:
    """Without the short links to a column or an author that share a title's line or table row."""

    def line(card: Card) -> Box | int:
        cell = page.blocks[card.link.first].box
        return (
            cell.up()
            if cell.tag in ("td", "th") and cell.last - cell.first == 1
            else card.link.first
        )

    longest = {line(card): len(card.title) for card in sorted(cards, key=lambda c: len(c.title))}
    return _outermost(card for card in cards if 2 * len(card.title) > longest[line(card)])


def _outermost(cards: Iterable[Card]) -> list[Card]:
    kept: list[Card] = []
    for card in cards:
        if not kept or not holds(kept[-1].link, card.link):
            kept.append(card)
    return kept
