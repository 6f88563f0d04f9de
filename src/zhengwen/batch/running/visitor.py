"""A job's way to the web: its polite fetcher and its browser, each started on first use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import History, Loaded
from zhengwen.errors import RenderError
from zhengwen.page.urls import masked, without_login

if TYPE_CHECKING:
    from zhengwen.batch.politeness import PoliteFetcher
    from zhengwen.browser.chromium import Browser
    from zhengwen.fetching.client import Fetched

_VALIDATORS = ("etag", "last_modified", "validated_url")


class Visitor:
    def __init__(self, job: BatchJob, max_bytes: int | None = None) -> None:
        self.job = job
        self._max_bytes = max_bytes or job.fetch.max_bytes
        self._logins: set[str] = set()

    @cached_property
    def fetcher(self) -> PoliteFetcher:
        from zhengwen.batch.politeness import PoliteFetcher

        settings = replace(self.job.fetch, max_bytes=self._max_bytes)
        if self.job.crawl and self.job.crawl.saved_in:
            from zhengwen.batch.sources.saved import SavedSite

            return cast(PoliteFetcher, SavedSite(settings, self.job.crawl))
        return PoliteFetcher(settings, self.job.delay, State(self.job.output))

    @cached_property
    def browser(self) -> Browser:
        from zhengwen.browser.chromium import Browser

        try:
            return Browser(timeout=self.job.fetch.timeout)
        except RenderError as error:
            raise BatchError(str(error)) from None

    def close(self) -> None:
        for name in ("fetcher", "browser"):
            if name in self.__dict__:
                self.__dict__[name].close()

    def name(self, url: str) -> str:
        """Keep the login in an address of the user's for its host, and return the rest."""
        site = url.split("/")[2]
        if site == masked(url).split("/")[2]:
            return url
        if site not in self._logins:
            self._logins.add(site)
            self.job = replace(self.job, fetch=self.job.fetch.naming([url]))
            if "fetcher" in self.__dict__:
                self.__dict__.pop("fetcher").close()
        return without_login(url) if "@" in site else masked(url)

    def get(
        self, url: str, home: str | None, via: Sequence[str], known: History | None = None
    ) -> Fetched:
        """With `render`, the content is UTF-8, and the question of a change is not asked."""
        if self.job.render:
            return self.fetcher.render(self.browser, url, home=home, via=tuple(via))
        validators = {name: known.get(name) for name in _VALIDATORS} if known else {}
        return self.fetcher.get(url, home=home, via=tuple(via), **validators)

    def page(self, fetched: Fetched) -> Loaded:
        html = fetched.content.decode() if self.job.render else fetched.content
        return Loaded(html, fetched.url, fetched.fetched_at, fetched.charset)
