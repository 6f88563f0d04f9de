"""Writes Atom (RFC 4287)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from itertools import chain
from urllib.parse import quote, urlsplit
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from zhengwen.article import Article, zone_of
from zhengwen.page.addresses import page_key
from zhengwen.page.urls import without_login
from zhengwen.parts import Entry

# What XML cannot hold, and what a terminal would obey.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Atom wants a date. Any but a fixed one would make an undated entry news on every run.
_NO_DATE = "1970-01-01T00:00:00+00:00"
# The parts of an address that may be tracking or a session id.
_OPTIONAL_PART = re.compile(r";[^/?]*|/\([^/?]*|(?<=[?&])[^&]+&?")
_MAX_OPTIONAL_PARTS = 50


@dataclass(frozen=True, slots=True)
class Story:
    """What the list says of a page, and its article if that could be had."""

    entry: Entry
    article: Article | None
    modified: datetime | date | None = None  # as the list has it
    list_title: str | None = None
    via: tuple[str, ...] = ()  # the addresses that led to it, which decide what it is trusted with


def entry_id(url: str) -> str:
    """The address without what may change from run to run while the page stays the same."""
    address, _, fragment = url.partition("#")
    key = page_key(address)
    for part in _OPTIONAL_PART.findall(address)[:_MAX_OPTIONAL_PARTS]:
        if page_key(shorter := address.replace(part, "", 1)) == key:
            address = shorter
    # A fragment tells apart the entries on one page, unless it too is tracking.
    is_named = page_key(f"{address}{'&' if '?' in address else '?'}{fragment}") != key
    return address.rstrip("?&") + (f"#{fragment}" if is_named else "")


def atom(url: str, title: str | None, stories: Sequence[Story]) -> str:
    host = urlsplit(url).hostname or url
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add_head(feed, url, title or host)
    entries = list(map(_entry, stories))
    times = (entry.findtext("updated", "") for entry in entries)
    latest = max(times, key=datetime.fromisoformat, default=_NO_DATE)
    SubElement(feed, "updated").text = latest
    _add_author(feed, host)  # Atom wants one for the entries that name none
    SubElement(feed, "generator").text = "zhengwen"
    feed.extend(entries)
    indent(feed)
    xml = _UNSAFE.sub("", tostring(feed, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _entry(story: Story) -> Element:
    listed, article = story.entry, story.article
    titles = [article.title if article else None, listed.title]
    published = [article.published if article else None, listed.published]
    modified = [article.modified if article else None, story.modified]
    if "#" in entry_id(listed.url):  # only the list speaks of this part of the page
        titles, published, modified = titles[::-1], published[::-1], modified[::-1]
    elif article and article.provenance.get("published") == "modified":
        published.reverse()  # the page shows only the time of its last change
    entry = Element("entry")
    _add_head(entry, listed.url, next(filter(None, titles), listed.url))
    first, last = (_stamp(moments, zone_of(article)) for moments in (published, modified))
    if first:
        SubElement(entry, "published").text = first
    SubElement(entry, "updated").text = last or first or _NO_DATE
    if summary := listed.summary or (article and article.description):
        SubElement(entry, "summary").text = summary
    if article is None:
        return entry
    if article.language:
        entry.set("xml:lang", article.language)
    for name in article.authors:
        _add_author(entry, name)
    for tag in article.tags:
        SubElement(entry, "category", term=tag)
    for file in article.attachments:
        SubElement(entry, "link", rel="enclosure", href=_iri(file.url), title=file.name)
    SubElement(entry, "content", type="html").text = article.html
    return entry


def _add_head(parent: Element, url: str, title: str) -> None:
    SubElement(parent, "id").text = _iri(entry_id(url))
    SubElement(parent, "title").text = title
    SubElement(parent, "link", rel="alternate", href=_iri(url))


def _add_author(parent: Element, name: str) -> None:
    SubElement(SubElement(parent, "author"), "name").text = name


def _iri(url: str) -> str:
    return re.sub(r'[ "<>\\^`{|}]', lambda found: quote(found[0]), without_login(url))


def _stamp(moments: Sequence[date | None], zone: tzinfo | None) -> str | None:
    """The first with a zone, else the first. Atom has neither bare days nor times without one."""
    zoned = (moment for moment in moments if isinstance(moment, datetime) and moment.tzinfo)
    if (moment := next(chain(zoned, filter(None, moments)), None)) is None:
        return None
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    moment = moment.replace(tzinfo=moment.tzinfo or zone)
    if moment.tzinfo is None:
        try:
            moment = moment.astimezone()
        except (OverflowError, OSError, ValueError):  # outside the years that the system knows
            moment = moment.replace(tzinfo=UTC)
    return moment.isoformat(timespec="seconds")
