"""Watches a page's requests, to tell when it has finished building itself."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from playwright.async_api import Error, Page, Request, Response

from zhengwen.page.decoding import decode

QUIET_SECONDS = 0.1
POLL_SECONDS = 0.02
# Timers that are due this soon are run at once, not waited for.
TIMERS_MS = 3000
_BUILDING = frozenset(("document", "script", "stylesheet", "xhr", "fetch"))


class Traffic:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._pending: set[Request] = set()
        self._started = 0
        self._sheets: list[Request] = []
        self.document: Response | None = None  # the last answer for the page itself
        page.on("request", self._begin)
        page.on("response", self._note)
        page.on("requestfinished", self._finish)
        page.on("requestfailed", lambda request: self._pending.discard(request))

    def _begin(self, request: Request) -> None:
        if request.resource_type in _BUILDING and request.frame is self._page.main_frame:
            if request.is_navigation_request():
                self._pending.clear()  # the old document's requests never report their end
            self._pending.add(request)
            self._started += 1

    def _note(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.frame is self._page.main_frame:
            self.document = response

    def _finish(self, request: Request) -> None:
        self._pending.discard(request)
        if request.resource_type == "stylesheet":
            self._sheets.append(request)

    async def settle(self, patience: float) -> None:
        """Some pages poll for ever, so after `patience` seconds the page is taken as it is."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._quiet()
                # Not earlier: a request's own time-out is a timer too.
                with suppress(Error):  # a timer threw, or the page moved on
                    await self._page.clock.run_for(TIMERS_MS)
                await self._quiet()

    async def _quiet(self) -> None:
        started = -1
        while self._pending or started != self._started:
            while self._pending:
                await asyncio.sleep(POLL_SECONDS)
            started = self._started
            await asyncio.sleep(QUIET_SECONDS)

    async def style_sheets(self) -> dict[str, str]:
        """The loaded sheets by URL. A script cannot read those of another origin."""
        sheets = {}
        for request in list(self._sheets):
            with suppress(Error):
                if (response := await request.response()) and response.ok:
                    while request.redirected_from:
                        request = request.redirected_from
                    sheets[request.url] = decode(await response.body())
        return sheets
