"""Writes Atom (RFC 4287)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from urllib.parse import quote, urlsplit
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from zhengwen.article import Article
from zhengwen.parts import Entry

# What XML cannot hold, and what a terminal would obey.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Story:
    """What the list says of a page, and its article if that could be had."""

    entry: Entry
    article: Article | None


def atom(url: str, title: str | None, stories: Sequence[Story], now: datetime) -> str:
    host = urlsplit(url).hostname or url
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add_head(feed, url, title or host)
    entries = [_entry(story, now) for story in stories]
    times = (entry.findtext("updated", "") for entry in entries)
    latest = max(times, key=datetime.fromisoformat, default=_stamp(now))
    SubElement(feed, "updated").text = latest
    _add_author(feed, host)  # Atom wants one for the entries that name none
    SubElement(feed, "generator").text = "zhengwen"
    feed.extend(entries)
    indent(feed)
    xml = _UNSAFE.sub("", tostring(feed, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _entry(story: Story, now: datetime) -> Element:
    listed, article = story.entry, story.article
    entry = Element("entry")
    _add_head(entry, listed.url, (article and article.title) or listed.title or listed.url)
    published = _published(story)
    if published:
        SubElement(entry, "published").text = _stamp(published)
    SubElement(entry, "updated").text = _stamp((article and article.modified) or published or now)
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
    SubElement(parent, "id").text = _iri(url)
    SubElement(parent, "title").text = title
    SubElement(parent, "link", rel="alternate", href=_iri(url))


def _add_author(parent: Element, name: str) -> None:
    SubElement(SubElement(parent, "author"), "name").text = name


def _iri(url: str) -> str:
    return re.sub(r'[ "<>\\^`{|}]', lambda found: quote(found[0]), url)


def _published(story: Story) -> datetime | date | None:
    """A feed's time, which has a zone, says more than most pages do."""
    listed = story.entry.published
    if isinstance(listed, datetime) and listed.tzinfo:
        return listed
    return (story.article and story.article.published) or listed


def _stamp(moment: datetime | date) -> str:
    """Atom has neither bare days nor times without a zone, so these are taken as local."""
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    if moment.tzinfo is None:
        try:
            moment = moment.astimezone()
        except (OverflowError, OSError, ValueError):  # outside the years that the system knows
            moment = moment.replace(tzinfo=UTC)
    return moment.isoformat(timespec="seconds")
