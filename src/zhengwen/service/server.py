"""The HTTP server that runs the routes."""

from __future__ import annotations

import asyncio

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from zhengwen.service.app import create_app
from zhengwen.service.settings import Settings

SHUTDOWN_SECONDS = 10


def create_server(settings: Settings) -> uvicorn.Server:
    class Connection(H11Protocol):
        """Closes when a request's headers take too long, for which uvicorn has no limit."""

        _headers_due: asyncio.TimerHandle

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._expect_headers()

        def on_response_complete(self) -> None:
            self._headers_due.cancel()
            self._expect_headers()
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._headers_due.cancel()
            super().connection_lost(exc)

        def _expect_headers(self) -> None:
            self._headers_due = self.loop.call_later(settings.timeout, self._close_if_waiting)

        def _close_if_waiting(self) -> None:
            if self.cycle is None or self.cycle.response_complete:
                self.transport.close()

    config = uvicorn.Config(
        create_app(settings),
        http=Connection,
        ws="none",
        log_level="warning",
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)
