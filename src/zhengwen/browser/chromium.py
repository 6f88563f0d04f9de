"""The browser as callers see it."""

from __future__ import annotations

import asyncio
import os
import shutil
import threading
from collections.abc import Mapping
from concurrent.futures import CancelledError
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Self

from zhengwen.browser.model import Rendered, Snapshot, Visit
from zhengwen.errors import InputError, MissingExtraError, OptionError, RenderError
from zhengwen.page.parsing import as_text
from zhengwen.page.urls import is_web, masked, without_login
from zhengwen.workers.child import check_time_limit

if TYPE_CHECKING:
    from zhengwen.browser.launch import Launcher
    from zhengwen.network.trust import Trust

SETTING = "ZHENGWEN_CHROMIUM"
_USUAL_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_HINT = (
    "Install Chromium (on Debian: apt install chromium fonts-noto-cjk) or Google Chrome, "
    f"and put it on PATH or set {SETTING} to its path"
)


class Browser:
    """Headless Chromium, started on first use and kept for many pages. Safe to share by threads.

    Args:
        timeout: The seconds that one page may take.
        executable: The browser; by default $ZHENGWEN_CHROMIUM, else the Chromium on PATH.

    Raises:
        MissingExtraError: Playwright is not installed.
        RenderError: There is no browser.
    """

    def __init__(
        self, *, timeout: float = 30.0, executable: str | os.PathLike[str] | None = None
    ) -> None:
        check_time_limit(timeout)
        if find_spec("playwright") is None:
            raise MissingExtraError.naming("Rendering", "render")
        self._timeout = timeout
        self._executable = find_chromium(executable)
        self._lock = threading.Lock()
        self._launcher: Launcher | None = None

    def render_url(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        cookies: Mapping[str, str] | None = None,
        wait_for: str | None = None,
    ) -> Rendered:
        """Load an http or https URL and return the page as its scripts left it.

        Args:
            url: The page's address.
            headers: Sent to the URL's own host only, but for User-Agent, Accept and its language.
            cookies: Names and values of cookies for the URL's host.
            wait_for: A CSS selector for an element that must appear first.

        Raises:
            FetchError: The server cannot be reached or answers with an error.
            InputError: The URL does not lead to a page.
            RenderError: The page ran out of time or crashed.
        """
        if not is_web(url):
            raise InputError(f"only http and https URLs can be rendered, not {masked(url)!r}")
        return self.load(url, _trust(url, headers, cookies), wait_for)

    def load(self, url: str, trust: Trust, wait_for: str | None = None) -> Rendered:
        """`render_url` for a fetcher, which knows what the user named."""
        return self.visit(Visit(without_login(url.strip()), None, trust, None, wait_for)).rendered

    def render_html(
        self,
        html: bytes | str,
        url: str | None = None,
        *,
        network: bool = False,
        folder: str | os.PathLike[str] | None = None,
        wait_for: str | None = None,
    ) -> Rendered:
        """Run the scripts of a page that you hold. By default it can reach nothing.

        Args:
            html: The page. Bytes may be in any common encoding.
            url: The address that the page takes for its own.
            network: True lets the page use the network.
            folder: The page's relative URLs may read the files under this folder.
            wait_for: A CSS selector for an element that must appear first.

        Raises:
            InputError: The input is not a page, or is past a limit.
            RenderError: The page ran out of time or crashed.
        """
        root = None if folder is None else Path(folder).resolve()
        if root is not None and not root.is_dir():
            raise OptionError(f"{str(folder)!r} is not a folder")
        trust = _trust(url if url and is_web(url) else "") if network else None
        visit = Visit(url and without_login(url), as_text(html), trust, root, wait_for)
        return self.visit(visit).rendered

    def visit(self, visit: Visit) -> Snapshot:
        from zhengwen.browser.launch import Launcher
        from zhengwen.browser.tab import Tab

        with self._lock:
            # Threads do not survive a fork.
            if self._launcher is None or self._launcher.process != os.getpid():
                self._launcher = Launcher(self._executable)
            work = Tab(visit, self._timeout).snapshot(self._launcher)
            future = asyncio.run_coroutine_threadsafe(work, self._launcher.loop)
        try:
            return future.result()
        except CancelledError:
            raise RenderError("the browser was closed while it loaded the page") from None
        finally:
            future.cancel()

    def close(self) -> None:
        """End Chromium. Another page would start it again."""
        with self._lock:
            launcher, self._launcher = self._launcher, None
        if launcher is not None and launcher.process == os.getpid():
            launcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _trust(
    url: str, headers: Mapping[str, str] | None = None, cookies: Mapping[str, str] | None = None
) -> Trust:
    from zhengwen.network.trust import Trust  # httpx is slow to import

    return Trust(dict(headers or {}), dict(cookies or {})).starting(url)


def find_chromium(executable: str | os.PathLike[str] | None = None) -> str:
    """The given program, else the one in the setting, else the first usual one."""
    if chosen := executable or os.environ.get(SETTING):
        if found := shutil.which(os.path.expanduser(chosen)):
            return found
        raise RenderError(f"no browser at {os.fspath(chosen)!r}. {_HINT}")
    for name in _USUAL_PROGRAMS:
        if found := shutil.which(name):
            return found
    raise RenderError(f"no browser was found. {_HINT}")
