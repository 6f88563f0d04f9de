"""A job's way to the web: its polite fetcher and its browser, each started on first use."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.model import Loaded
from zhengwen.errors import RenderError

if TYPE_CHECKING:
    from zhengwen.batch.politeness import PoliteFetcher
    from zhengwen.browser.chromium import Browser
    from zhengwen.fetching.client import Fetched


class Visitor:
    def __init__(self, job: BatchJob, max_bytes: int | None = None) -> None:
        self._job = job
        self._settings = replace(job.fetch, max_bytes=max_bytes or job.fetch.max_bytes)

    @cached_property
    def fetcher(self) -> PoliteFetcher:
        from zhengwen.batch.politeness import PoliteFetcher

        return PoliteFetcher(self._settings, self._job.delay, State(self._job.output))

    @cached_property
    def browser(self) -> Browser:
        from zhengwen.browser.chromium import Browser

        try:
            return Browser(timeout=self._settings.timeout)
        except RenderError as error:
            raise BatchError(str(error)) from None

    def close(self) -> None:
        for name in ("fetcher", "browser"):
            if name in self.__dict__:
                self.__dict__[name].close()

    def get(
        self, url: str, home: str | None, etag: str | None = None, last_modified: str | None = None
    ) -> Fetched:
        """With `render`, the content is UTF-8, and the question of a change is not asked."""
        if not self._job.render:
            return self.fetcher.get(url, home, etag, last_modified)
        return self.fetcher.render(self.browser, url, home)

    def page(self, fetched: Fetched) -> Loaded:
        html = fetched.content.decode() if self._job.render else fetched.content
        return Loaded(html, fetched.url, fetched.fetched_at, fetched.charset)
