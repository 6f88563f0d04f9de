"""From the entries and posts that a label names to the candidates that are right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any
from urllib.parse import unquote, urldefrag

from zhengwen.methods.learned.records.candidates import Candidate, Proposals, tells_time
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.urls import absolute_url, address_of
from zhengwen.training.alignment import UNKNOWN
from zhengwen.training.corpus import LISTS
from zhengwen.training.measures import SAME_POST, likeness, tokens_of
from zhengwen.vocabulary.parts import COMMENT
from zhengwen.vocabulary.records import REPLY

NEAR, TITLE_LENGTH = 3, 30


@dataclass(frozen=True)
class Marked:
    """A labelled entry or post, where the page shows it."""

    label: dict[str, Any]
    box: Box
    blocks: Sequence[Block]


@dataclass(frozen=True)
class RecordLabels:
    """None says that the page may have such records, and nobody labelled them."""

    entries: Sequence[Marked] | None
    posts: Sequence[Marked] | None
    # Below this block, an article whose comments nobody labelled may have some.
    open_from: Block | None = None

    def in_copy(self, copy: Page) -> RecordLabels:
        """For the same markup, walked again and not yet altered."""

        def moved(marks: Sequence[Marked] | None) -> list[Marked] | None:
            return marks and [  # type: ignore[return-value]
                Marked(m.label, copy.boxes[m.box.index], [copy.blocks[b.index] for b in m.blocks])
                for m in marks
            ]

        last = self.open_from and copy.blocks[self.open_from.index]
        return RecordLabels(moved(self.entries), moved(self.posts), last)

    def spans(self) -> list[range]:
        """The blocks of each record: from the start of the widest box that holds no other."""
        marks = self.entries or self.posts or ()
        starts, ends = [], []
        for number, mark in enumerate(marks):
            before = marks[number - 1].blocks[-1].index if number else -1
            after = marks[number + 1].blocks[0].index if number + 1 < len(marks) else 10**9
            box = mark.blocks[0].box
            while box.parent and before < box.parent.first and box.parent.last <= after:
                box = box.parent
            starts.append(box.first if box.first > before else mark.blocks[0].index)
            ends.append(box.last)
        return [range(*pair) for pair in pairwise([*starts, *ends[-1:]])] if len(marks) > 1 else []

    def entry_targets(self, page: Page, links: Sequence[Candidate]) -> list[float]:
        if self.entries is None:
            return [UNKNOWN] * len(links)
        right = {(mark.box, mark.blocks[0].line) for mark in self.entries}
        return [float((link.box, link.first) in right) for link in links]

    def post_targets(self, page: Page, texts: Sequence[Candidate]) -> list[float]:
        if self.posts is None:
            return [UNKNOWN] * len(texts)
        right = {(mark.blocks[0].line, mark.blocks[-1].line + 1) for mark in self.posts}
        start = self.open_from.line if self.open_from else len(page.lines)
        return [
            UNKNOWN
            if text.first > start and _may_be_comment(page, text)
            else float((text.first, text.last) in right)
            for text in texts
        ]


def record_labels(page: Page, label: dict[str, Any]) -> RecordLabels:
    kind = label["kind"]
    entries: list[Marked] | None = None if kind in LISTS else []
    posts: list[Marked] | None = None if kind == "forum" else []
    if label.get("entries"):
        entries = _mark_entries(page, label["entries"])
    if label.get("posts"):
        posts = _mark_posts(page, label["posts"])
    return RecordLabels(entries, posts)


def _may_be_comment(page: Page, text: Candidate) -> bool:
    """It has a date beside it, and a place named for comments or else no teaser's linked title."""
    near = [
        *page.lines[max(text.first - NEAR, 0) : text.first],
        *page.lines[text.last : text.last + NEAR],
    ]
    if not any(map(tells_time, near)):
        return False
    is_titled = any(b.link_length > TITLE_LENGTH and not tells_time(b) for b in near)
    return _is_among_comments(text.box) or (text.box.template.count > 2 and not is_titled)


def _is_among_comments(box: Box) -> bool:
    while box.parent is not None and not box.cues & (COMMENT | REPLY):
        box = box.parent
    return box.parent is not None


def _mark_entries(page: Page, entries: Sequence[dict[str, Any]]) -> list[Marked] | None:
    """Of the links to an entry, that which shows its title among the most others that do."""
    wanted = {unquote(urldefrag(entry["url"]).url): entry for entry in entries}
    best: dict[str, tuple[float, Candidate]] = {}
    for group in Proposals(page).links.values():
        fits = []
        for link in group:
            url = absolute_url(address_of(link.box.element), page.base_url) or ""
            if (url := unquote(urldefrag(url).url)) in wanted:
                text = link.box.element.text if link.share < 0.99 else page.lines[link.first].text
                title = Counter(tokens_of(wanted[url].get("title") or text))
                fits.append((url, link, likeness(Counter(tokens_of(text)), title)))
        total = sum(fit + 0.05 for *_, fit in fits)
        for url, link, fit in fits:
            worth = (fit + 0.05) * (total * len(fits) / len(group)) ** 0.5
            if worth > best.get(url, (0.0,))[0]:
                best[url] = worth, link
    marks = [Marked(wanted[u], link.box, [page.lines[link.first]]) for u, (_, link) in best.items()]
    return _in_order(marks, len(wanted))


def _mark_posts(page: Page, posts: Sequence[dict[str, Any]]) -> list[Marked] | None:
    """Of the texts with a post's words, that among the most others that have a post's words."""
    words = [tokens_of(block.text) for block in page.lines]
    sizes = [0, *accumulate(map(len, words))]
    wanted = [Counter(tokens_of(post["text"])) for post in posts]
    totals = [post.total() for post in wanted]
    fits = []
    for group in Proposals(page).texts.values():
        own = []
        for text in group:
            size = sizes[text.last] - sizes[text.first]
            near = [
                n for n, total in enumerate(totals) if 2 * max(size, total) <= 3 * min(size, total)
            ]
            found = (
                Counter(w for line in words[text.first : text.last] for w in line) if near else {}
            )
            own += [
                (fit, n, text) for n in near if (fit := likeness(found, wanted[n])) >= SAME_POST
            ]
        peers = min(len({number for _, number, _ in own}), len({text for *_, text in own}))
        fits += [(fit + 0.05 * peers / len(posts), number, text) for fit, number, text in own]
    marks: dict[int, Marked] = {}
    taken: set[Block] = set()
    for _, number, text in sorted(fits, key=lambda fit: (-fit[0], fit[1], fit[2].first)):
        blocks = page.lines[text.first : text.last]
        if number not in marks and taken.isdisjoint(blocks):
            marks[number] = Marked(posts[number], text.box, blocks)
            taken.update(blocks)
    return _in_order(list(marks.values()), len(posts))


def _in_order(marks: list[Marked], count: int) -> list[Marked] | None:
    """A label of which much is not found would teach that the rest are no records."""
    return sorted(marks, key=lambda m: m.blocks[0].index) if len(marks) >= 0.7 * count else None
