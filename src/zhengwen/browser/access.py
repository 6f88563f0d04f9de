"""What a page may load, and what is sent with its requests."""

from __future__ import annotations

import asyncio
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from playwright.async_api import CDPSession, Page, Route

from zhengwen.browser.model import Visit
from zhengwen.errors import FetchError
from zhengwen.network.addresses import web_url
from zhengwen.network.trust import Trust
from zhengwen.page.limits import MAX_BYTES
from zhengwen.page.urls import is_web_address

# Handed-in HTML always gets a web address, from which Chromium refuses file: URLs.
STAND_IN_URL = "https://page.invalid/"

# A navigation that merely starts would stop the parser halfway through the page.
_STAY = """window.navigation?.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument && window === top) event.preventDefault();
})"""


def address_for(url: str | None) -> str:
    return url if url and is_web_address(url) else STAND_IN_URL


async def serve_markup(page: Page, visit: Visit) -> None:
    """Answer the first navigation with the markup, and other requests as the visit allows."""
    own_url: str | None = None

    async def answer(route: Route) -> None:
        nonlocal own_url
        request = route.request
        if own_url is None:
            own_url = request.url
            body = (visit.markup or "").encode("utf-8", "replace")
            await route.fulfill(body=body, content_type="text/html; charset=utf-8")
        elif request.is_navigation_request() and request.frame is page.main_frame:
            await route.fulfill(status=204)  # which leaves the page where it is
        elif visit.folder and (path := file_for(request.url, own_url, visit.folder)):
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            await route.fulfill(body=path.read_bytes(), content_type=kind)
        elif visit.trust and not request.url.startswith(STAND_IN_URL):
            await route.continue_()
        else:
            await route.abort()

    if visit.trust and await asyncio.to_thread(visit.trust.is_inside):
        # Chromium takes a page that came from no server for a public one, even at an intranet URL.
        await page.context.grant_permissions(["local-network-access"])
    await page.add_init_script(_STAY)
    await page.context.route("**/*", answer)


def file_for(url: str, page_url: str, folder: Path) -> Path | None:
    """The file that a relative URL names, if it lies inside the folder."""
    prefix = urljoin(page_url, ".")
    if not url.startswith(prefix):
        return None
    name = unquote(url.removeprefix(prefix).partition("?")[0])
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= MAX_BYTES:
            return path
    except (OSError, ValueError, RuntimeError):  # no file can have such a name
        pass
    return None


class Checkpoint:
    """Passes each request and redirect by the guard, and adds the headers that are its due.

    Playwright's routes do not see redirects, and its headers would go on to other sites.
    """

    def __init__(self, session: CDPSession, trust: Trust) -> None:
        self._session = session
        self._trust = trust
        self._main_frame = ""
        self.refusal: FetchError | None = None  # of the page itself

    async def open(self) -> None:
        tree = await self._session.send("Page.getFrameTree")
        self._main_frame = tree["frameTree"]["frame"]["id"]
        self._session.on("Fetch.requestPaused", self._decide)
        await self._session.send("Fetch.enable")

    async def _decide(self, event: dict[str, Any]) -> None:
        request, answer = event["request"], {"requestId": event["requestId"]}
        is_page = event["resourceType"] == "Document" and event["frameId"] == self._main_frame
        try:
            url = web_url(request["url"])
            if is_real := not request["url"].startswith(STAND_IN_URL):
                await asyncio.to_thread(self._trust.addresses, url)
        except FetchError as error:
            if is_page:
                self.refusal = error
            await self._session.send("Fetch.failRequest", answer | {"errorReason": "AccessDenied"})
            return
        if is_page and is_real:
            self._trust = self._trust.after(url)
        headers = (*request["headers"].items(), *self._trust.credentials(url)[0].items())
        entries = {name.lower(): {"name": name, "value": value} for name, value in headers}
        await self._session.send("Fetch.continueRequest", answer | {"headers": [*entries.values()]})
