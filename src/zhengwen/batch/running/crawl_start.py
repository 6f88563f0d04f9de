"""Where a crawl begins: its start's folder, and the site's sitemaps."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import quote, urljoin, urlsplit

from ada_url import normalize_url

from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.discovery import MAX_SITEMAP_DEPTH, links_in
from zhengwen.batch.sources.scope import NO_ADDRESS, Scope, followed_key
from zhengwen.errors import FetchError, InputError, ZhengwenError
from zhengwen.fetching.files import read_page
from zhengwen.page.addresses import host_of
from zhengwen.page.parsing import as_text, parse_page


def located(scope: Scope, visitor: Visitor) -> Scope:
    """The scope with its first page and its folder."""
    if scope.saved_in:
        saved = read_page(scope.start)
        address = parse_page(as_text(saved.html, None, saved.charset), saved.url).base_url or ""
        root = re.sub(r"(?<!/)(?:/[^/]*\.html?|/)?(?:[?#].*)?$", "/", address, count=1)
        root = root if host_of(root) else NO_ADDRESS
        first = root + quote(os.path.basename(scope.start))
        return replace(scope, first=first, root=root, has_pauses=False)
    fetched = visitor.get(scope.start, None, ())
    first = scope.split(normalize_url(fetched.url))[0]
    # Without a last slash, /guide is a folder if its page links to something below it.
    name = urlsplit(first).path.rpartition("/")[2]
    is_folder = name and re.search(rf"[\"'/=]{re.escape(name)}/\w".encode(), fetched.content)
    root = urljoin(first, f"./{name}/" if is_folder else "./")
    return replace(scope, first=first, root=root, has_pauses=visitor.fetcher.delay(first) > 0)


def sitemap_links(
    scope: Scope, visitor: Visitor, remark: Callable[[str], None]
) -> Iterator[tuple[str, str]]:
    """The key and address of each page in scope that the site's sitemaps list."""
    usual = ("/robots.txt", "/sitemap.xml", "sitemap.xml")
    ways: dict[str, tuple[str, ...]] = {urljoin(scope.root, name): () for name in usual}
    for url in (waiting := list(ways)):
        if host_of(url) != host_of(scope.root):
            continue
        try:
            fetched = visitor.fetcher.get_bytes(url, home=scope.home, via=(scope.root, *ways[url]))
            for item in links_in(url, fetched) or ():
                if not item.is_sitemap:
                    if key := followed_key(scope, address := scope.split(item.url or "")[0]):
                        yield key, address
                elif item.url and item.url not in ways and len(ways[url]) < MAX_SITEMAP_DEPTH:
                    ways[item.url] = (*ways[url], fetched.url)
                    waiting.append(item.url)
        except ZhengwenError as error:
            # Most sites lack some of the usual ones.
            is_absent = isinstance(error, InputError) or (
                isinstance(error, FetchError) and (error.status or 0) < 500
            )
            if not is_absent or ways[url]:
                remark(f"a sitemap was not read: {error}")
