"""What a page may load, and what is sent with its requests."""

from __future__ import annotations

import mimetypes
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from playwright.async_api import CDPSession, Error, Page, Route

from zhengwen.browser.model import Visit
from zhengwen.page.limits import MAX_BYTES

# Handed-in HTML always gets a web address, from which Chromium refuses file: URLs.
STAND_IN_URL = "https://page.invalid/"

# A navigation that merely starts would stop the parser halfway through the page.
_STAY = """window.navigation?.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument && window === top) event.preventDefault();
})"""


def address_for(url: str | None) -> str:
    is_web = url is not None and url.lower().startswith(("http://", "https://"))
    return url if url and is_web else STAND_IN_URL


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
        elif visit.network and not request.url.startswith(STAND_IN_URL):
            await route.continue_()
        else:
            await route.abort()

    if visit.network:
        # Chromium takes a page that came from no server for a public one, even at an intranet URL.
        with suppress(Error):  # older releases have no such permission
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


async def send_headers(session: CDPSession, url: str, headers: Mapping[str, str]) -> None:
    """Playwright's own ways would pass them on to other sites, credentials included."""
    added = {name.lower(): value for name, value in headers.items()}

    async def add(event: dict[str, Any]) -> None:
        request = event["request"]
        merged = {name.lower(): value for name, value in request["headers"].items()}
        if _origin(request["url"]) == _origin(url):
            merged |= added
        entries = [{"name": name, "value": value} for name, value in merged.items()]
        await session.send(
            "Fetch.continueRequest", {"requestId": event["requestId"], "headers": entries}
        )

    session.on("Fetch.requestPaused", add)
    await session.send("Fetch.enable")


def _origin(url: str) -> tuple[str, bytes, int]:
    parts = urlsplit(url)
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return parts.scheme, (parts.hostname or "").encode("idna"), port
