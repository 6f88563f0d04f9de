"""Answers a crawl's requests from a saved site, as a server of static files would."""

from __future__ import annotations

import mimetypes
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

import httpx

from zhengwen.batch.sources.scope import Scope
from zhengwen.errors import FetchError
from zhengwen.fetching.client import Fetched, Fetcher, FetchSettings
from zhengwen.page.addresses import host_of
from zhengwen.page.limits import MAX_BYTES
from zhengwen.page.parsing import as_text

if TYPE_CHECKING:
    from zhengwen.browser.chromium import Browser


class SavedSite(Fetcher):
    """It stands in for a polite fetcher, since files need no pauses."""

    def __init__(self, settings: FetchSettings, scope: Scope) -> None:
        super().__init__(settings, transport=httpx.MockTransport(partial(_answer, scope)))

    def render(self, browser: Browser, url: str, **trust: Any) -> Fetched:
        page = self.get(url, **trust)
        rendered = browser.render_html(as_text(page.content, None, page.charset), page.url)
        return replace(page, content=rendered.html.encode(errors="replace"), charset="utf-8")


def _answer(scope: Scope, request: httpx.Request) -> httpx.Response:
    url, base = request.url, unquote(urlsplit(scope.root).path)
    if host_of(str(url)) != host_of(scope.root) or not f"{url.path}/".startswith(base):
        raise FetchError("the address is outside the saved site, which gets no network")
    folder, name = Path(scope.saved_in or ""), url.path[len(base) :]
    # wget keeps the query in a file's name.
    asked = f"{name}?{unquote(url.query.decode())}" if url.query else name
    for each in (asked, f"{asked}.html", name, f"{name}.html", f"./{name}/index.html"):
        path = Path(os.path.normpath(folder / each))
        if not (path.is_relative_to(folder) and os.path.isfile(path)):
            continue
        if each.startswith("./") and not url.path.endswith("/"):
            return httpx.Response(
                301, headers={"Location": str(url.copy_with(path=f"{url.path}/"))}
            )
        with path.open("rb") as file:
            headers = {"Content-Type": mimetypes.guess_type(path.name)[0] or ""}
            return httpx.Response(200, headers=headers, content=file.read(MAX_BYTES + 1))
    return httpx.Response(404)
