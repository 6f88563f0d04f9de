"""Starts Chromium, and starts it again after it dies."""

from __future__ import annotations

import asyncio
import os
import threading
from contextlib import suppress
from typing import Any

from playwright.async_api import Browser, BrowserContext, Error, Playwright, async_playwright

from zhengwen.errors import RenderError

START_SECONDS = 60
STOP_SECONDS = 10

# A name that never resolves and a port that Chromium refuses: no socket is opened for it.
_NOWHERE = "https://nowhere.invalid:1/"
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    # These services have no off switch.
    f"--component-updater=url-source={_NOWHERE}",
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
    f"--autofill-server-url={_NOWHERE}",
)
_OPEN = ("--host-resolver-rules=MAP *.invalid ~NOTFOUND",)
# Interception sees neither preconnects nor WebSockets in workers. These switches act below it,
# and for the whole process: hence one process with a network and one without.
_SEALED = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")


def switches(network: bool) -> list[str]:
    return [*_QUIET, *(_OPEN if network else _SEALED)]


def keeps_sandbox() -> bool:
    """Chromium does not start as root with its sandbox on."""
    return not (hasattr(os, "geteuid") and os.geteuid() == 0)


class Launcher:
    """Chromium's processes, each started when it is first needed.

    They have a thread and an event loop, since Playwright belongs to the thread that started it.
    """

    def __init__(self, executable: str) -> None:
        self._executable = executable
        self._driver: Playwright | None = None
        self._running: dict[bool, Browser] = {}
        self._lock = asyncio.Lock()
        self.process = os.getpid()
        self.loop = loop = asyncio.new_event_loop()
        # Callbacks of a page that was cut off fail after its error has been raised.
        loop.set_exception_handler(lambda loop, details: None)
        self._thread = threading.Thread(
            target=loop.run_forever, name="zhengwen-browser", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._finish(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    async def _finish(self) -> None:
        await self.stop()
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    async def open_context(self, network: bool, **settings: Any) -> BrowserContext:
        async with self._lock:
            for _ in range(2):  # the first try may meet a driver that has died
                try:
                    async with asyncio.timeout(START_SECONDS):
                        browser = self._running.get(network)
                        if browser is None or not browser.is_connected():
                            browser = self._running[network] = await self._start(network)
                        return await browser.new_context(**settings)
                except RenderError:
                    raise
                except Exception as error:  # a dead driver raises plain exceptions
                    cause = first_line(error)
                    await self.stop()
        raise RenderError(f"Chromium does not respond: {cause}")

    async def _start(self, network: bool) -> Browser:
        if self._driver is None:
            self._driver = await async_playwright().start()
        try:
            return await self._driver.chromium.launch(
                executable_path=self._executable,
                args=switches(network),
                ignore_default_args=["--disable-popup-blocking"],
                chromium_sandbox=keeps_sandbox(),
                handle_sigint=False,
            )
        except Error as error:
            if "Connection closed" in error.message:
                raise
            cause = first_line(error)
            if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
                cause = "its sandbox cannot run: allow user namespaces or install chromium-sandbox"
            raise RenderError(f"{self._executable} did not start: {cause}") from None

    async def close_context(self, context: BrowserContext) -> None:
        try:
            await asyncio.wait_for(context.close(), STOP_SECONDS)
        except TimeoutError:
            async with self._lock:
                await self.stop()
        except Exception:  # it went with its browser
            return

    async def stop(self) -> None:
        """Stopping the driver ends the browsers that it started."""
        driver, self._driver = self._driver, None
        self._running.clear()
        if driver is not None:
            with suppress(Exception):
                await asyncio.wait_for(driver.stop(), STOP_SECONDS)


def first_line(error: BaseException) -> str:
    """Playwright's message without the name of the call and its log."""
    line = str(error).partition("\n")[0]
    return line.partition(": ")[2] or line or "no answer in time"
