"""Whether a page is a thread or a list. The model judges by words, and what it doubts must show
its kind by its shape. An ordinary article is passed over before any run is sought."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from zhengwen.content.records.entries import Listing, find_listings
from zhengwen.content.records.messages import MOSTLY, Run, find_thread
from zhengwen.content.records.speech import Speech
from zhengwen.content.records.stamps import is_stamp
from zhengwen.content.selection import Selection
from zhengwen.page.page_numbers import Step
from zhengwen.page.pagers import next_links

FAINT, FAIR, GOOD, HIGH = 0.03, 0.3, 0.55, 0.75  # chances that a page is of a kind
NOTICE_LENGTH = 300  # more prose beside the records is an article
# What an address adds to the chance of a thread.
_ADDRESSES = {
    GOOD: re.compile(
        r"/thread-\d|/(?:threads?|discussion)/|(?:show|view)(?:thread|topic)|[?&]tid=\d"
    ),
    FAIR: re.compile(r"forum|(?<![a-z])(?:bbs|foro)(?![a-z-])|/questions?/\d"),
    FAIR / 2: re.compile(r"/(?:t|topics?|questions?)/"),
}
_ARTICLE_TYPES = ("NewsArticle", "BlogPosting")
_FORUM_TYPES = ("DiscussionForumPosting", "QAPage")


@dataclass(frozen=True)
class Thread:
    speech: Speech
    runs: list[Run]
    opening: Run | None
    is_sure: bool  # and no list whose entries have names and dates


def as_thread(shown: Selection, kind: str, chances: Mapping[str, float]) -> Thread | None:
    page = shown.page
    chance = chances["forum"] + 0.2 * (kind == "forum")
    address = (page.url or page.base_url or "").lower()
    chance += next((more for more, words in _ADDRESSES.items() if words.search(address)), 0)
    if chance > FAINT / 3 and any(name in page.markup for name in _FORUM_TYPES):
        chance += 0.4
    if chance < FAIR and kind != "forum" and not _is_in_records(shown):
        return None
    speech = Speech(shown, is_thread=True)
    runs, opening = find_thread(speech)
    if not runs:
        return None
    main = runs[0]
    is_signed = min(main.stamped, main.named) >= MOSTLY
    above = sum(b.prose for b in shown.kept_blocks() if b.index < main.records[0].first)
    if not is_signed:
        needed = HIGH
    elif len(main.messages) == 1:
        needed = GOOD
    else:
        is_believed = main.believed > 0.3 or kind == "forum"
        is_all_posts = is_believed and not opening and above < NOTICE_LENGTH
        needed = 0 if is_all_posts and not main.is_teasers else FAIR
    if opening and any(name in page.markup for name in _ARTICLE_TYPES):
        needed += GOOD  # many comments make an article read like a thread
    if chance < needed:
        return None
    is_titled = main.titled > MOSTLY and len(main.messages) > 1
    is_sure = (
        chance > FAIR
        and not is_titled
        and any(r.stamped + r.named > 1 for r in (main, opening) if r)
    )
    return Thread(speech, runs, opening, is_sure)


def as_list(shown: Selection, kind: str, chances: Mapping[str, float]) -> list[Listing]:
    page, kept = shown.page, shown.kept_blocks()
    chance = chances["index"] + 0.5 * chances["forum"]
    is_bare = sum(block.prose for block in kept) < NOTICE_LENGTH
    if not (is_bare or chance > FAIR / 2 or (chance > FAINT / 6 and _is_parted_by_links(shown))):
        return []
    listings = find_listings(shown)
    if not listings:
        return []
    main = listings[0]
    if kind == "index" and main.dated > 0.8 and not (main.is_apart or main.is_related):
        return listings
    count = sum(len(listing.cards) for listing in listings)
    if chances["index"] > GOOD:
        return listings if main.believed > 0.1 or not main.is_apart else []
    if kind == "index" and chance > FAIR and count >= 8 and main.believed > 0.25:
        return listings
    if count < 4 or main.length < 0.4:
        return []
    is_dated = main.dated > 0.8
    if _share_inside(shown, listings) > (0.5 if chance > FAIR / 2 else 0.7) and main.believed > (
        0.1 if is_dated else 0.2
    ):
        is_list = chance > FAINT or is_dated or is_bare
    elif count < 8 or main.is_apart or main.is_related:
        is_list = False
    elif is_bare and not any(b.prose for b in kept if b.index < main.records[0].first):
        is_list = is_dated or chance > FAIR
    else:  # a section with a long introduction
        links = next_links(page, page.url or "", 1) if chance > FAIR / 2 else []
        is_list = main.headed > 0.5 and any(link.step == Step.NAMED for link in links)
    return listings if is_list else []


def as_known_list(shown: Selection, kind: str) -> list[Listing]:
    """For a page that its reader knows to be a list, however few its entries."""
    listings = find_listings(shown, fewest=1 if kind == "index" else 2)
    if not listings or (main := listings[0]).is_apart or main.is_related or main.length < 0.4:
        return []
    return listings if kind != "article" or main.dated > 0.8 else []


def _is_in_records(shown: Selection) -> bool:
    """Whether the body starts in two like boxes, with a date in each."""
    items = dict.fromkeys(block.item for block in shown.kept_blocks() if block.prose)
    first = [item for item in list(items)[:3] if item.template.count > 1]
    lines = (shown.page.lines[item.first_line : item.last_line] for item in first)
    return len(first) > 1 and all(any(map(is_stamp, (*own[:15], *own[-6:]))) for own in lines)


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
    most = 4 * median(record.last - record.first for record in records) + 4
    inside = {i for r in records if r.last - r.first <= most for i in range(r.first, r.last)}
    kept = shown.kept_blocks()
    return sum(b.length for b in kept if b.index in inside) / (sum(b.length for b in kept) or 1)
