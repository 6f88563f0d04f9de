"""Reads the links of a feed (RSS, Atom, JSON Feed), a sitemap or a robots.txt."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any
from urllib.parse import urljoin
from xml.parsers import expat

import turbohtml

from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.streams import Stream
from zhengwen.batch.sources.url_lists import MAX_LINE_BYTES, SHOWN_CHARACTERS, URL, Listed
from zhengwen.errors import InputError, LimitError, MissingExtraError
from zhengwen.fetching.sniffing import BLANK, SITEMAP_ROOTS, root_element
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.page.decoding import decode
from zhengwen.page.text import printable

MAX_FEED_BYTES = 50 * 1024 * 1024  # the sitemap protocol's limit
_MAX_TITLE = 500
_MAX_SUMMARY = 2000

_XML_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""", re.IGNORECASE)
_ROOT = re.compile(r"(?:[^<]++|<!--.*?-->|<(?!!--)\W)*+(?=<([\w:]+))", re.DOTALL)
_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:amp|lt|gt|quot|apos);)|&(?:#?\w{1,32};)?", re.DOTALL
)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SITEMAP_LINE = re.compile(r"^[ \t]*site-?map[ \t]*:[ \t]*([^\s#]+)", re.IGNORECASE | re.MULTILINE)
# Paths below a sitemap's item, without prefixes. The last two are those of a news sitemap.
_SITEMAP_FIELDS = (("loc",), ("lastmod",), ("news", "title"), ("news", "publication_date"))
_HAN = re.compile("[一-鿿]")
_SHORT_YEAR = re.compile(r"(\b\d\d? [A-Za-z]{3} )(\d\d \d\d?:)")  # as RFC 822 first had it
_PLAIN = turbohtml.PlainText(bullet="")


def read_feed(stream: Stream, base: str | None, charset: str | None = None) -> Iterator[Listed]:
    """Where the content is broken, the links before that place come first, then the error."""
    data = _whole(stream)
    declared = _XML_ENCODING.search(data, 0, 1024)
    text = decode(data, declared=charset or (declared[1].decode() if declared else None))
    if data.lstrip(BLANK).startswith(b"{"):
        yield from _json_feed(text, base or "")
    else:
        read = _sitemap if root_element(data) in SITEMAP_ROOTS else _xml_feed
        yield from read(_mended(text), base or "")


def read_robots(stream: Stream, base: str | None) -> Iterator[Listed]:
    """The sitemaps that a robots.txt names."""
    links = _SITEMAP_LINE.findall(decode(_whole(stream)).replace("\r", "\n"))
    if not links:
        raise InputError("this robots.txt names no sitemap")
    for place, link in enumerate(links, 1):
        yield _listed(place, link, base or "")._replace(is_sitemap=True)


def _whole(stream: Stream) -> bytes:
    data = stream.read_at(0, MAX_FEED_BYTES + 1)
    if len(data) > MAX_FEED_BYTES:
        raise LimitError(f"the feed is larger than the limit of {MAX_FEED_BYTES >> 20} MB")
    return data


def _mended(xml: str) -> str:
    """From the root on, with XML's own entities only.

    That mends the commonest faults of feeds, and leaves nothing that could be expanded.
    """

    def as_xml(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        meant = unescape(found[0])
        if len(meant) > 2:  # no entity, or one that only begins like one: "&copyright;"
            meant = found[0]
        return "".join(f"&#{ord(c)};" if c in "<>\"'" else c for c in meant.replace("&", "&amp;"))

    root = _ROOT.match(xml)
    return _NOT_XML.sub("", _AMPERSAND.sub(as_xml, xml[root.end() if root else 0 :]))


def _xml_feed(xml: str, base: str) -> Iterator[Listed]:
    try:
        import feedparser
    except ImportError:
        raise MissingExtraError.naming("Reading a feed", "batch") from None
    # As a stream: feedparser would take a string for a path or a URL, and open it.
    feed = feedparser.parse(
        io.BytesIO(xml.encode(errors="replace")),
        response_headers={"content-type": "text/xml; charset=utf-8", "content-location": base},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    root = _ROOT.match(xml)
    is_cut = bool(feed.bozo) and not (root and f"</{root[1]}".lower() in xml.lower())
    feed_title = _line(_text(feed.feed, "title"), _MAX_TITLE)
    # Chinese sites often leave their software's default language in place.
    titles = "".join(str(each.get("title", "")) for each in (feed.feed, *feed.entries[:5]))
    dates = DateReader("zh" if _HAN.search(titles) else feed.feed.get("language"))
    count = 0
    for entry in feed.entries:
        if is_cut and entry is feed.entries[-1] and not entry.get("link"):
            break
        count += 1
        said = dict(entry)  # feedparser would answer for one date with the other
        published, modified = (_iso(said.get(key), dates) for key in ("published", "updated"))
        yield _listed(count, _link(entry), base, _text(entry, "title"))._replace(
            published=published or modified,
            modified=modified,
            summary=_line(_text(entry, "summary"), _MAX_SUMMARY),
            feed_title=feed_title,
        )
    if is_cut:
        raise PageError(f"the XML is broken after {count} links: it ends too soon", "corrupt")


def _link(entry: Any) -> str:
    """The first link to the item as a page; else to it in any form; else its id, if a URL."""
    links = [x for x in entry.get("links", ()) if x.get("rel") == "alternate" and x.get("href")]
    pages = [link for link in links if "html" in link.get("type", "")]
    if links:
        return str((pages or links)[0]["href"])
    return str(entry.get("link") or "")


def _text(entry: Any, key: str) -> str:
    text = str(entry.get(key, ""))
    return _plain(text) if "html" in entry.get(f"{key}_detail", {}).get("type", "html") else text


def _plain(markup: str) -> str:
    return turbohtml.parse_fragment(markup[:MAX_LINE_BYTES]).to_text(_PLAIN)


def _json_feed(text: str, base: str) -> Iterator[Listed]:
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise PageError(f"the feed is not valid JSON ({error})", "corrupt") from None
    if not isinstance(items := feed.get("items"), list):
        raise InputError('the JSON Feed has no list of "items"')
    feed_title = _line(str(feed.get("title") or ""), _MAX_TITLE)
    dates = DateReader(None)
    for place, item in enumerate(items, 1):
        fields = item.items() if isinstance(item, dict) else ()
        said = {key: value for key, value in fields if isinstance(value, str)}
        own_id = said["id"] if URL.match(said.get("id", "")) else ""
        link = said.get("url") or said.get("external_url") or own_id
        summary = said.get("summary") or said.get("content_text")
        yield _listed(place, link, base, said.get("title", ""))._replace(
            published=_iso(said.get("date_published"), dates),
            modified=_iso(said.get("date_modified"), dates),
            summary=_line(summary or _plain(said.get("content_html", "")), _MAX_SUMMARY),
            feed_title=feed_title,
        )
    if items and isinstance(link := feed.get("next_url"), str) and link:
        yield _listed(len(items) + 1, link, base)._replace(is_sitemap=True, is_next_page=True)


def _sitemap(xml: str, base: str) -> Iterator[Listed]:
    found: list[Listed] = []
    path: list[str] = []
    text: list[str] = []
    fields: dict[tuple[str, ...], str] = {}
    dates, is_closed = DateReader(None), False

    def start(name: str, _attributes: object) -> None:
        path.append(name.lower().rpartition(":")[2])
        text.clear()

    def end(_name: str) -> None:
        nonlocal is_closed
        if len(path) == 2 and path[1] in ("url", "sitemap"):
            link, lastmod, title, published = (fields.pop(key, "") for key in _SITEMAP_FIELDS)
            item = _listed(len(found) + 1, link, base, title)._replace(
                is_sitemap=path[1] == "sitemap",
                published=_iso(published, dates),
                modified=_iso(lastmod, dates),
            )
            found.append(item)
        elif (key := tuple(path[2:5])) in _SITEMAP_FIELDS:
            fields.setdefault(key, "".join(text))
        path.pop()
        is_closed = not path

    # Without namespaces, since sitemaps often use prefixes that they never declare.
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
    with suppress(expat.ExpatError):  # harmless once the root has ended
        parser.Parse(xml, True)
    yield from found
    if not is_closed:
        cause = f"{expat.ErrorString(parser.ErrorCode)} in line {parser.ErrorLineNumber}"
        raise PageError(f"the XML is broken after {len(found)} links: {cause}", "corrupt")


def _listed(place: int, link: str, base: str, title: str = "") -> Listed:
    link = printable(link.strip()[:MAX_LINE_BYTES])
    try:
        url = urljoin(base, link) if link else ""
    except ValueError:
        url = link
    if not URL.match(url):
        return Listed(place, None, f"the item has no http(s) link: {link[:SHOWN_CHARACTERS]!r}")
    return Listed(place, url, title=_line(title, _MAX_TITLE))


def _line(text: str, limit: int) -> str | None:
    return printable(" ".join(text[:limit].split())) or None


def _iso(text: str | None, dates: DateReader) -> str | None:
    """The stated day or time in ISO 8601, with its own zone."""
    moment = dates.value(_SHORT_YEAR.sub(r"\g<1>20\2", text).upper()) if text else None
    return moment.isoformat() if moment else None
