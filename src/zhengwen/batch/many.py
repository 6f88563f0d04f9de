"""Extracts a stream of pages."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast

from zhengwen.article import Article
from zhengwen.batch.errors import CRASHES_TO_BLAME, PageError, lost_page, page_error
from zhengwen.batch.job import DEFAULT_PAGE_TIMEOUT
from zhengwen.batch.sources.given import read_given
from zhengwen.batch.sources.model import Loaded
from zhengwen.checking import checked_options
from zhengwen.errors import InputError, OptionError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.pipeline import Extraction
from zhengwen.rules import warn_of_unmatched
from zhengwen.workers.child import WorkerError, check_time_limit, time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import Worker, WorkerLost

__all__ = ["PageError", "extract_many"]

_Page: TypeAlias = bytes | str | tuple[bytes | str, str | None] | Mapping[str, Any]
_T = TypeVar("_T")
_Result: TypeAlias = Article | PageError
_PAGES_PER_WORKER = 4  # enough that one slow page seldom idles the others


def extract_many(
    pages: Iterable[_Page],
    *,
    workers: int = 1,
    page_timeout: float = DEFAULT_PAGE_TIMEOUT,
    **options: Any,
) -> Generator[Article | PageError, None, None]:
    """Yield an `Article` or a `PageError` for each page, in order. The input may be endless.

    Args:
        pages: Each is HTML, a pair of HTML and URL, or a mapping with "html" and perhaps "url",
            "fetched_at" and selectors of its own. Its "id" and "meta" come back on the result,
            and other keys in `meta`. At most four pages for each worker are read ahead.
        workers: How many processes extract. A page that hangs or crashes one costs that page
            alone. With 0, pages are extracted in the caller's thread, with no such protection.
        page_timeout: The seconds that one page may take in a worker.
        **options: The keyword arguments of `extract`.

    Raises:
        OptionError: An option cannot be used.
    """
    if isinstance(pages, (str, bytes, Mapping)):
        raise InputError("extract_many takes an iterable of pages; for one page, use extract")
    if not isinstance(workers, int) or workers < 0:
        raise OptionError(f"workers must be 0 or more, not {workers!r}")
    check_time_limit(page_timeout)
    extract = partial(_result, checked_options(options), page_timeout)
    if workers == 0:
        return (extract(_keys(page), None) for page in pages)
    return _in_workers((partial(extract, _keys(page)) for page in pages), workers)


def _keys(page: object) -> dict[str, Any]:
    """A copy, since the caller may fill the same mapping or buffer with its next page."""
    if not isinstance(page, Mapping):
        is_pair = isinstance(page, (tuple, list)) and len(page) == 2
        page = dict(zip(("html", "url"), cast(Any, page) if is_pair else [page], strict=False))
    return {k: bytes(v) if isinstance(v, (bytearray, memoryview)) else v for k, v in page.items()}


def _result(
    options: Options, seconds: float, keys: dict[str, Any], worker: Worker | None
) -> _Result:
    page = Loaded("")
    try:
        page = read_given(keys, _moment)
        if worker is None:
            article, unmatched = _wanted(page.extract(options))
        else:
            article, unmatched = in_worker(worker, seconds, _wanted, page, options)
    except WorkerError:
        raise
    except Exception as error:
        return page_error(error, page.url).carrying(page.id, page.meta)
    warn_of_unmatched(unmatched, page.over(options), article)
    return replace(article, id=page.id, meta=page.meta)


def _moment(value: object) -> datetime:
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise InputError(f"fetched_at is not an ISO 8601 time: {value!r}") from None


def _wanted(extraction: Extraction) -> tuple[Article, Mapping[str, str]]:
    return extraction.article, extraction.unmatched


def in_worker(
    worker: Worker, seconds: float, take: Callable[[Extraction], _T], page: Loaded, options: Options
) -> _T:
    """What `take` finds in the page's extraction. A hang or a crash is a `PageError` too."""
    # The caller's own values stay in this process, so they need not be picklable.
    task = seconds, take, page._replace(id=None, meta=None), options
    crashes = 0
    while True:
        try:
            return cast(_T, pickle.loads(worker.call(_extract_in_time, *task)))
        except WorkerLost as loss:
            crashes += 1
            if loss.timed_out or crashes >= CRASHES_TO_BLAME:
                raise lost_page(loss, seconds) from None


def _extract_in_time(
    seconds: float, take: Callable[[Extraction], object], page: Loaded, options: Options
) -> bytes:
    load_model(options.model)  # not within the first page's time
    try:
        with time_limit(seconds):  # pickling renders the formats, which may fail or hang as well
            return pickle.dumps(take(page.extract(options)))
    except Exception as error:
        raise page_error(error, page.url) from error


def _in_workers(
    routines: Iterator[Callable[[Worker], _Result]], count: int
) -> Generator[_Result, None, None]:
    waiting: deque[Future[_Result]] = deque()
    with WorkerPool(count) as pool:
        try:
            for routine in routines:
                waiting.append(pool.submit(routine))
                while waiting and (waiting[0].done() or len(waiting) >= _PAGES_PER_WORKER * count):
                    yield waiting[0].result()
                    waiting.popleft()  # only now, so that no result follows a failed one
        except Exception:
            yield from map(Future.result, waiting)  # the pages that were read come first
            raise
        yield from map(Future.result, waiting)
