"""What goes wrong with one page, and with a whole job."""

from __future__ import annotations

from copy import copy
from typing import Any, Self

from zhengwen.errors import FetchError, LimitError, MissingExtraError, RenderError, ZhengwenError
from zhengwen.fetching import walls
from zhengwen.workers.process import WorkerLost

# A worker may be killed from outside, so a page is blamed only when it happens again.
CRASHES_TO_BLAME = 2
# The walls that leave no body. Each is the cause of an error record.
WALLS = {access: words for access, words in walls.WALLS.items() if access != "paywall"}


class BatchError(ZhengwenError):
    """The job cannot go on. What it has finished is kept."""


class PageError(ZhengwenError):
    """One page of many gave no article.

    Attributes:
        cause: One word for programs, such as "input", "limit", "timeout" or "crash".
        url: The page's URL, if it was given.
        id, meta: The caller's own values, if they were given.
    """

    id: Any = None
    meta: Any = None

    def __init__(self, message: str, cause: str = "input", url: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.url = url

    def carrying(self, id: Any, meta: Any) -> Self:
        if self.id is None and self.meta is None:
            self.id, self.meta = id, meta
        return self


class Skipped(PageError):
    """An item is not a page and does not claim to be one, or a filter leaves it out."""


_CAUSES = {LimitError: "limit", FetchError: "fetch", RenderError: "render", ZhengwenError: "input"}


def page_error(error: Exception, url: str | None) -> PageError:
    """Any failure of a page, with its cause named. One that every page would share is raised."""
    if isinstance(error, (BatchError, MissingExtraError)):
        raise error
    if isinstance(error, PageError):
        named = copy(error)
        named.url = error.url or url
        return named
    for kind, cause in _CAUSES.items():
        if isinstance(error, kind):
            return PageError(str(error), cause, url)
    return PageError(f"{type(error).__name__}: {error}", "internal", url)


def lost_page(loss: WorkerLost, limit: float) -> PageError:
    if loss.timed_out:
        return PageError(f"the page took longer than the limit of {limit:g} s", "timeout")
    return PageError(f"the page ended its worker ({loss})", "crash")
