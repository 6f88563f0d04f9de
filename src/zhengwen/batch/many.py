"""Extracts a stream of pages."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, TypeAlias, cast

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.batch.errors import CRASHES_TO_BLAME, PageError, lost_page, page_error
from zhengwen.batch.job import DEFAULT_PAGE_TIMEOUT
from zhengwen.batch.sources.given import Given, plain_keys, read_given
from zhengwen.checking import checked_options
from zhengwen.errors import InputError, MissingExtraError, OptionError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.rules import warn_of_unmatched
from zhengwen.workers.child import WorkerError, check_time_limit, time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import Worker, WorkerLost

__all__ = ["PageError", "extract_many"]

_Page: TypeAlias = bytes | str | tuple[bytes | str, str | None] | Mapping[str, Any]
_Extracted: TypeAlias = tuple[Article, Mapping[str, str]]  # with the selectors that matched nothing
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
    options: Options, seconds: float, page: dict[str, Any], worker: Worker | None
) -> _Result:
    # The caller's own values stay in this process, so they need not be picklable.
    keys = plain_keys(page)
    html, url, given = keys.get("html"), keys.get("url"), Given(keys.get("id"), keys.get("meta"))
    try:
        if url is not None and not isinstance(url, str):
            raise InputError(f"the URL must be a string or None, not {type(url).__name__}")
        if not isinstance(html, (bytes, str)):
            raise InputError(f"the page must be bytes or str, not {type(html).__name__}")
        given = read_given(page)
        options = given.over(options)
        if (fetched_at := keys.get("fetched_at")) is not None:
            options = replace(options, fetched_at=_moment(fetched_at))
        task = html, url, options
        article, unmatched = _in_worker(worker, seconds, *task) if worker else _extract(*task)
    except (MissingExtraError, WorkerError):
        raise
    except Exception as error:
        return page_error(error, url if isinstance(url, str) else None).carrying(
            given.id, given.meta
        )
    warn_of_unmatched(unmatched, options, article)
    return replace(article, id=given.id, meta=given.meta)


def _moment(value: object) -> datetime:
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise InputError(f"fetched_at is not an ISO 8601 time: {value!r}") from None


def _extract(html: bytes | str, url: str | None, options: Options) -> _Extracted:
    extraction = pipeline.run(html, url, options)
    return extraction.article, extraction.unmatched


def _extract_in_time(seconds: float, html: bytes | str, url: str | None, options: Options) -> bytes:
    load_model(options.model)  # not within the first page's time
    try:
        with time_limit(seconds):  # pickling renders the formats, which may fail or hang as well
            return pickle.dumps(_extract(html, url, options))
    except MissingExtraError:
        raise
    except Exception as error:
        raise page_error(error, url) from error


def _in_worker(worker: Worker, seconds: float, *task: object) -> _Extracted:
    crashes = 0
    while True:
        try:
            return cast(_Extracted, pickle.loads(worker.call(_extract_in_time, seconds, *task)))
        except WorkerLost as loss:
            crashes += 1
            if loss.timed_out or crashes >= CRASHES_TO_BLAME:
                raise lost_page(loss, seconds) from None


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
