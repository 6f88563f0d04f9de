"""A time limit on a whole exchange.

httpx limits each read, so a server that sends a byte now and then could hold it for ever.
"""

from __future__ import annotations

import socket
import threading
import time
from contextlib import suppress
from typing import Any, Self


class Deadline:
    """Cuts the connections that were opened under it once the time is up."""

    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds
        self._timer = threading.Timer(seconds, self._cut)
        self._timer.daemon = True
        self._sockets: list[socket.socket] = []

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self._timer.join()
        for connection in self._sockets:
            connection.close()

    @property
    def remaining(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if self.remaining <= 0:
            raise TimeoutError

    def trace(self, event: str, info: dict[str, Any]) -> None:
        """The request's `trace` extension, through which httpx shows each new connection."""
        if event.endswith(".connect_tcp.complete"):
            # A duplicate, since TLS takes the original over.
            self._sockets.append(info["return_value"].get_extra_info("socket").dup())
            if self.remaining <= 0:
                self._cut()

    def _cut(self) -> None:
        for connection in self._sockets:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
