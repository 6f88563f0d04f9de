"""Puts the guard between a page and the network."""

from __future__ import annotations

import asyncio
from contextlib import closing, suppress
from typing import Any
from urllib.request import getproxies

from playwright.async_api import CDPSession

from zhengwen.browser.access import STAND_IN_URL
from zhengwen.errors import FetchError
from zhengwen.network.addresses import web_url
from zhengwen.network.trust import PUBLIC_HEADERS, Trust, site_of

_SOCKS_NO_LOGIN = b"\x05\x00"
_SOCKS_CONNECTED = b"\x05\x00\x00\x01" + bytes(6)


class Checkpoint:
    """Sees one page's requests, to add their headers, and is the proxy for its connections.

    Interception alone would miss WebSockets, workers and prefetches, and Chromium would look each
    name up a second time. Playwright's own headers would go on to other sites.
    """

    def __init__(self, trust: Trust) -> None:
        self._trust = trust
        self._site = ""  # of the page that is shown
        self._server: asyncio.Server | None = None
        self.refusal: FetchError | None = None  # of the page itself
        self.failure = ""  # why the last connection failed, which SOCKS hides from Chromium

    async def __aenter__(self) -> dict[str, str] | None:
        """Playwright's `proxy` setting; None leaves Chromium with the environment's proxy."""
        if getproxies().keys() & {"http", "https", "all"}:
            return None
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        return {"server": f"socks5://127.0.0.1:{port}", "bypass": "<-loopback>"}

    async def __aexit__(self, *_: object) -> None:
        if self._server is not None:
            self._server.close()

    async def watch(self, session: CDPSession) -> None:
        main_frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]

        async def decide(event: dict[str, Any]) -> None:
            is_page = event["resourceType"] == "Document" and event["frameId"] == main_frame
            answer = {"requestId": event["requestId"]}
            try:
                headers = await self._admit(event["request"], is_page)
            except FetchError as error:
                self.refusal = error if is_page else self.refusal
                await session.send("Fetch.failRequest", answer | {"errorReason": "AccessDenied"})
            else:
                await session.send("Fetch.continueRequest", answer | {"headers": headers})

        session.on("Fetch.requestPaused", decide)
        await session.send("Fetch.enable")

    async def _admit(self, request: dict[str, Any], is_page: bool) -> list[dict[str, str]]:
        url = web_url(request["url"])
        if not request["url"].startswith(STAND_IN_URL):
            await asyncio.to_thread(self._trust.addresses, url)
            if is_page:
                self._trust, self._site = self._trust.after(url), site_of(url)
        own = self._trust.credentials(url)[0]
        if site_of(url) != self._site:  # a stranger's script must not ask in the user's name
            own = {name: own[name] for name in own if name.lower() in PUBLIC_HEADERS}
        pairs = (*request["headers"].items(), *own.items())
        return [*{name.lower(): {"name": name, "value": value} for name, value in pairs}.values()]

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """SOCKS 5 (RFC 1928) as Chromium speaks it: with no login, and always with a name."""
        with closing(writer), suppress(OSError, EOFError, ValueError, FetchError):
            await reader.readexactly((await reader.readexactly(2))[1])
            writer.write(_SOCKS_NO_LOGIN)
            host = (await reader.readexactly((await reader.readexactly(5))[4])).decode()
            port = int.from_bytes(await reader.readexactly(2))
            far_reader, far_writer = await self._connect(host, port)
            writer.write(_SOCKS_CONNECTED)
            await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))

    async def _connect(
        self, host: str, port: int
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        name = f"[{host}]" if ":" in host else host
        url = web_url(f"{'https' if port == 443 else 'http'}://{name}:{port}")
        failure = f"{host} does not resolve"
        if not host.endswith(".invalid"):  # as in Chromium's own resolver rules
            for address in await asyncio.to_thread(self._trust.addresses, url):
                try:
                    return await asyncio.open_connection(address, port)
                except OSError as error:
                    failure = f"could not connect to {host} ({type(error).__name__})"
        self.failure = failure
        raise FetchError(failure)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
