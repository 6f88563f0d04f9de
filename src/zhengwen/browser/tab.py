"""One page's visit, in a fresh context and within its time limit."""

from __future__ import annotations

import asyncio
import json
import re
from contextlib import nullcontext, suppress
from importlib.resources import files
from typing import Any

from playwright.async_api import BrowserContext, CDPSession, Error, Page, Response

from zhengwen.browser import access, model
from zhengwen.browser.checkpoint import Checkpoint
from zhengwen.browser.launch import Launcher, first_line
from zhengwen.browser.model import Rendered, Snapshot, Visit
from zhengwen.browser.traffic import Traffic
from zhengwen.errors import FetchError, InputError, OptionError, RenderError, ZhengwenError
from zhengwen.network.addresses import web_url
from zhengwen.page import limits
from zhengwen.page.urls import is_web, masked, without_login

SETTLE_SECONDS = 10
_WINDOW = {"width": 1280, "height": 900}
_SNAPSHOT_SCRIPT = files(__package__).joinpath("snapshot.js").read_text("utf-8")
_MAY_SCRIPT = re.compile(r"<script|onload|onerror|<iframe", re.IGNORECASE)
_PAGE_TYPES = ("text/", "application/xhtml+xml")


class Tab:
    def __init__(self, visit: Visit, timeout: float) -> None:
        self.visit = visit
        self.timeout = timeout
        self.delay = "the page did not load"  # what a time-out would mean now
        self.crashed = False
        self.checkpoint = Checkpoint(visit.trust) if visit.trust else None

    async def snapshot(self, launcher: Launcher) -> Snapshot:
        headers = self.visit.trust.headers if self.visit.trust else {}
        async with self.checkpoint or nullcontext() as proxy:
            context = await launcher.open_context(
                self.checkpoint is not None,
                proxy=proxy,
                viewport=_WINDOW,
                user_agent={name.lower(): headers[name] for name in headers}.get("user-agent"),
                service_workers="block",
                accept_downloads=False,
                reduced_motion="reduce",
            )
            try:
                async with asyncio.timeout(self.timeout) as self.limit:
                    return await self._run(context)
            except ZhengwenError:
                raise
            except Exception as error:  # a dead driver raises plain exceptions
                raise RenderError(self._cause(error)) from None
            finally:
                await launcher.close_context(context)

    def _cause(self, error: Exception) -> str:
        if self.crashed:
            return "the browser crashed on the page"
        if isinstance(error, TimeoutError):
            return f"rendering timed out: {self.delay} within the time limit of {self.timeout:g} s"
        return f"the browser failed on the page: {masked(first_line(error))}"

    async def _run(self, context: BrowserContext) -> Snapshot:
        visit = self.visit
        context.set_default_timeout(0)
        context.on("close", self._give_up)
        has_scripts = visit.markup is None or _MAY_SCRIPT.search(visit.markup) is not None
        if has_scripts:
            await context.clock.install()
        page = await context.new_page()
        page.on("crash", self._give_up)
        session = await context.new_cdp_session(page)
        traffic = Traffic(page)
        await self._open(page, session, traffic)
        self.delay = "the page's scripts did not finish"
        if has_scripts or visit.trust or visit.folder:
            await traffic.settle(min(self.timeout / 2, SETTLE_SECONDS))
        if visit.markup is None:
            self._check(traffic)
        if visit.wait_for:
            await self._wait_for(page, visit.wait_for)
        return await self._snapshot(page, session, await traffic.style_sheets())

    def _give_up(self, _: object) -> None:
        """Calls to a dead page may never return."""
        self.crashed = True
        with suppress(RuntimeError):  # the visit is over already
            self.limit.reschedule(0)

    async def _open(self, page: Page, session: CDPSession, traffic: Traffic) -> None:
        visit = self.visit
        url = visit.url if visit.url and is_web(visit.url) else access.STAND_IN_URL
        if visit.markup is not None:
            await access.serve_markup(page, visit)
        if visit.trust and self.checkpoint:
            await self.checkpoint.watch(session)
            root = "/".join(url.split("/")[:3])
            cookies = visit.trust.credentials(web_url(url))[1]
            await page.context.add_cookies(
                [{"name": name, "value": value, "url": root} for name, value in cookies.items()]
            )
        try:
            await page.goto(url, wait_until="domcontentloaded")
        except Error as error:
            self._check(traffic)
            if "invalid URL" in error.message:
                raise InputError(f"{url!r} is not a valid URL") from None
            self.crashed |= "frame was detached" in error.message  # may come before the event
            if "ERR_SOCKS" in error.message and self.checkpoint and self.checkpoint.failure:
                raise FetchError(f"could not load the page: {self.checkpoint.failure}") from None
            if "net::" in error.message and not self.crashed:
                raise FetchError(f"could not load the page: {masked(first_line(error))}") from None
            raise

    def _check(self, traffic: Traffic) -> None:
        if self.checkpoint and self.checkpoint.refusal:
            raise self.checkpoint.refusal
        if traffic.document is not None:
            _check_answer(traffic.document)

    async def _wait_for(self, page: Page, selector: str) -> None:
        self.delay = f"nothing matched {selector!r}"
        try:
            await page.wait_for_selector(f"css={selector}", state="attached")
        except Error as error:
            if "while parsing" in error.message or "not a valid selector" in error.message:
                raise OptionError(f"bad CSS selector {selector!r}") from None
            raise

    async def _snapshot(self, page: Page, session: CDPSession, sheets: dict[str, str]) -> Snapshot:
        visit = self.visit
        self.delay = "the page could not be read"
        # From here on the page stands still, so that markup and measures agree.
        await session.send("Emulation.setScriptExecutionDisabled", {"value": True})
        settings = {
            "sheets": sheets,
            "stamp": model.STAMP if visit.measure else None,
            "remove": list(visit.remove),
            "maxLength": limits.MAX_BYTES,
            "maxNodes": limits.MAX_NODES,
        }
        found = await _evaluate(session, f"({_SNAPSHOT_SCRIPT})({json.dumps(settings)})")
        limits.check_nodes(found["nodes"])
        limits.check_size(found["length"])
        if visit.markup is None and page.url.startswith("chrome-error:"):
            raise FetchError("the page moved on to an address that could not be loaded")
        url = without_login(page.url) if visit.markup is None else visit.url
        return Snapshot(Rendered(found["html"], url), found["elements"])


def _check_answer(response: Response) -> None:
    if response.status >= 400:
        status = f"{response.status} {response.status_text}".strip()
        raise FetchError(f"the server answered HTTP {status} for {masked(response.url)}")
    kind = response.headers.get("content-type", "text/html").partition(";")[0].strip().lower()
    if not kind.startswith(_PAGE_TYPES):
        name = "a PDF" if kind == "application/pdf" else repr(kind)
        raise InputError(f"{masked(response.url)} is {name}, not an HTML page")


async def _evaluate(session: CDPSession, script: str) -> Any:
    """Run a script that returns JSON, in a world whose built-ins the page has not changed."""
    frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
    world = await session.send("Page.createIsolatedWorld", {"frameId": frame})
    answer = await session.send(
        "Runtime.evaluate", {"expression": script, "contextId": world["executionContextId"]}
    )
    if "exceptionDetails" in answer:
        raise RenderError(f"the page could not be read: {answer['result'].get('description')!r}")
    return json.loads(answer["result"]["value"])
