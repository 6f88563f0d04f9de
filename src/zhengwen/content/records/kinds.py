"""Whether a page is a thread or a list. The model judges by words, and what it doubts must show
its kind by its shape. An ordinary article is passed over before any run is sought."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from math import log1p
from statistics import median_low

from zhengwen.content.records.entries import Listing, find_listings
from zhengwen.content.records.messages import MOSTLY, Run, find_thread
from zhengwen.content.records.speech import PART_LINES, Speech
from zhengwen.content.records.stamps import is_stamp
from zhengwen.content.selection import Selection
from zhengwen.page import context
from zhengwen.page.page_numbers import Step
from zhengwen.page.pagers import next_links

FAINT, SLIGHT, FAIR, GOOD = 0.03, 0.15, 0.3, 0.55  # chances that a page is of a kind
NOTICE_LENGTH = 300  # more prose beside the records is an article
PAGER_ODDS = 3.0
# What an address adds to the chance of a thread.
_ADDRESSES = {
    GOOD: re.compile(
        r"/thread-\d|/(?:threads?|discussion)/|(?:show|view)(?:thread|topic)|[?&]tid=\d"
    ),
    FAIR: re.compile(r"forum|(?<![a-z])(?:bbs|foro)(?![a-z-])|/questions?/\d"),
    SLIGHT: re.compile(r"/(?:t|topics?|questions?)/"),
}
_ARTICLE_TYPES = ("NewsArticle", "BlogPosting")
_FORUM_TYPES = ("DiscussionForumPosting", "QAPage")


@dataclass(frozen=True)
class Thread:
    speech: Speech
    runs: list[Run]
    opening: Run | None
    is_sure: bool  # and no list whose entries have names and dates
    is_comments: bool  # on an article, after all


def as_thread(shown: Selection, kind: str, chances: Mapping[str, float]) -> Thread | None:
    page, chance = shown.page, chances["forum"]
    address = (page.url or page.base_url or "").lower()
    hint = next((more for more, words in _ADDRESSES.items() if words.search(address)), 0)
    chance += hint
    if chance > FAINT / 3 and any(name in page.markup for name in _FORUM_TYPES):
        chance += FAIR
    if chance < SLIGHT and kind != "forum" and not _is_parted_by_dates(shown):
        return None
    speech = Speech(shown, is_thread=True)
    runs, opening = find_thread(speech)
    if not runs:
        return None
    main = runs[0]
    above = _prose(shown, 0, main.messages[0].first)
    end = max(run.messages[-1].last for run in runs)
    if (
        chance < GOOD
        and not above
        and _prose(shown, end) > 2 * _prose(shown, 0, end) + NOTICE_LENGTH
    ):
        return None  # the body lies below them
    has_story = above > (0 if opening else NOTICE_LENGTH)
    is_comments = has_story and hint < FAIR and main.is_named
    needed = _chance_needed(speech, main, has_story)
    if is_comments:  # many of them make an article read like a thread
        is_declared = any(name in page.markup for name in _ARTICLE_TYPES)
        needed += GOOD * (main.is_announced + is_declared) or FAIR * (main.believed < 0.5)
    elif chance < needed:
        return None
    is_titled = main.titled > MOSTLY and len(main.messages) > 1
    is_signed = any(run.stamped + run.named > 1 for run in (main, opening) if run)
    is_sure = (chance > FAIR or kind == "forum") and is_signed and not is_titled
    return Thread(speech, runs, opening, is_sure, chance < needed)


def _chance_needed(speech: Speech, run: Run, has_story: bool) -> float:
    """The more a run has the shape of posts, the less the page must read like a thread."""
    if min(run.stamped, run.named) < MOSTLY:
        return GOOD
    if len(run.messages) == 1 or run.is_teasers:
        return FAIR + FAINT
    # A blog's posts have headings of their own.
    head = speech.page.blocks[run.records[-1].first : run.messages[-1].first + 1]
    is_headed = any(b.context & context.HEADING and not speech.names.each[b.index] for b in head)
    return SLIGHT if has_story or is_headed or run.believed < FAIR else 0


def as_list(shown: Selection, chances: Mapping[str, float]) -> list[Listing]:
    page = shown.page
    chance = chances["index"] + chances["forum"] / 2
    is_bare = _prose(shown) < NOTICE_LENGTH
    is_tried = is_bare or chance > SLIGHT or (chance > FAINT / 6 and _is_parted_by_links(shown))
    if not (listings := find_listings(shown) if is_tried else []):
        return []
    main, first = listings[0], min(listing.records[0].first for listing in listings)
    above = _prose(shown, 0, main.records[0].first)
    under = [] if shown.headline is None else page.blocks[shown.headline + 1 : first]
    has_dateline = any(map(is_stamp, [block for block in under if block.text][:3]))
    # Log odds, from a logistic regression on lists, articles and short notices beside a list.
    odds = (
        5.4 * chances["index"]
        + 2.4 * _share_inside(shown, listings)
        + 2.3 * main.length
        + 1.3 * main.dated
        + 0.6 * main.headed
        + 0.4 * is_bare
        - 1.1 * log1p(above / 100)
        - 1.5 * (main.is_apart or main.is_related)
        - 2.2 * has_dateline
        - 3.3
    )
    if -PAGER_ODDS < odds <= 0:  # only then is a pager worth seeking
        links = next_links(page, page.url or "", 1)
        odds += PAGER_ODDS * any(link.step == Step.NAMED for link in links)
    return listings if odds > 0 else []


def as_known_list(shown: Selection, kind: str) -> list[Listing]:
    """For a page that its reader knows to be a list, however few its entries."""
    listings = find_listings(shown, fewest=1 if kind == "index" else 2)
    if not listings or (main := listings[0]).is_apart or main.is_related or main.length < 0.4:
        return []
    return listings if kind != "article" or main.dated > 0.8 else []


def _prose(shown: Selection, first: int = 0, last: int | None = None) -> float:
    """How much running text the body has among these blocks."""
    return sum(b.prose for b in compress(shown.page.blocks[first:last], shown.kept[first:last]))


def _is_parted_by_dates(shown: Selection) -> bool:
    """Whether a date stands near the body's start, and another like it further down."""
    lines, prose = shown.page.lines, [block.line for block in shown.kept_blocks() if block.prose]
    if not prose:
        return False
    near = lines[max(prose[0] - PART_LINES, 0) : prose[0] + 3]
    stamps = {b.template: b.line for b in near if b.digits and b.template.count > 1 and is_stamp(b)}
    return any(
        block.line > stamps.get(block.template, len(lines)) + 1 and block.digits and is_stamp(block)
        for block in (lines[prose[0] : prose[-1] + PART_LINES] if stamps else ())
    )


def _is_parted_by_links(shown: Selection) -> bool:
    """Whether lines that open with a link cut the body into small parts."""
    stretches = [0]
    for block in shown.page.lines:
        if block.link_length >= 10 and (block.link_kind or 2 * block.link_length > block.length):
            stretches.append(0)
        if shown.kept[block.index]:
            stretches[-1] += block.length
    return max(stretches) < 0.35 * sum(stretches)


def _share_inside(shown: Selection, listings: list[Listing]) -> float:
    """Of the body, the share that lies in entries. One far larger than the rest is an article."""
    records = [record for listing in listings for record in listing.records]
    most = 4 * median_low(record.last - record.first for record in records) + 4
    inside = {i for r in records if r.last - r.first <= most for i in range(r.first, r.last)}
    kept = shown.kept_blocks()
    return sum(b.length for b in kept if b.index in inside) / (sum(b.length for b in kept) or 1)
