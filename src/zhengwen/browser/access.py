"""Serves handed-in HTML to the browser, with the files that it may read."""

from __future__ import annotations

import mimetypes
from pathlib import Path
from urllib.parse import unquote, urljoin

from playwright.async_api import Page, Route

from zhengwen.browser.model import Visit
from zhengwen.page.limits import MAX_BYTES

# Handed-in HTML always gets a web address, from which Chromium refuses file: URLs.
STAND_IN_URL = "https://page.invalid/"

# A navigation that merely starts would stop the parser halfway through the page.
_STAY = """window.navigation?.addEventListener("navigate", (event) => {
    if (!event.destination.sameDocument && window === top) event.preventDefault();
})"""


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

    if visit.trust:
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
