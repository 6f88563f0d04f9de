"""Extracts a stream of pages."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import fields, replace
from datetime import datetime
from typing import Any, TypeAlias

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.batch.errors import CRASHES_TO_BLAME, PageError, lost_page, page_error
from zhengwen.batch.job import DEFAULT_PAGE_TIMEOUT
from zhengwen.errors import InputError, MissingExtraError, OptionError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.workers.child import check_time_limit, time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import Worker, WorkerLost

__all__ = ["PageError", "extract_many"]

_Page: TypeAlias = bytes | str | tuple[bytes | str, str | None] | Mapping[str, Any]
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
        pages: Each is HTML, a pair of HTML and URL, or a mapping with "html" and perhaps "url"
            and "fetched_at". At most four pages for each worker are read ahead.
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
    checked = _options(options)
    if workers == 0:
        return (_here(page, checked) for page in pages)
    return _in_workers(iter(pages), checked, workers, page_timeout)


def _options(given: dict[str, Any]) -> Options:
    if unknown := given.keys() - {field.name for field in fields(Options)}:
        raise OptionError(f"unknown option {min(unknown)!r}")
    removed = given.get("remove_selectors") or ()
    given["remove_selectors"] = (removed,) if isinstance(removed, str) else tuple(removed)
    options = Options(**given)
    if options.model is not None:
        load_model(options.model)  # a bad one is no page's fault
    return options


def _unpacked(page: object, options: Options) -> tuple[bytes | str, str | None, Options]:
    html, url = page, None
    if isinstance(page, Mapping):
        html, url = page.get("html"), page.get("url")
        if (fetched_at := page.get("fetched_at")) is not None:
            options = replace(options, fetched_at=_moment(fetched_at, url))
    elif isinstance(page, (tuple, list)) and len(page) == 2:
        html, url = page
    if url is not None and not isinstance(url, str):
        raise PageError(f"the URL must be a string or None, not {type(url).__name__}")
    if isinstance(html, (bytearray, memoryview)):
        html = bytes(html)
    if not isinstance(html, (bytes, str)):
        raise PageError(f"the page must be bytes or str, not {type(html).__name__}", "input", url)
    return html, url, options


def _moment(value: object, url: Any) -> datetime:
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise PageError(f"fetched_at is not an ISO 8601 time: {value!r}", "input", url) from None


def _here(page: object, options: Options) -> Article | PageError:
    try:
        return _extract(*_unpacked(page, options))
    except PageError as error:
        return error


def _extract(html: bytes | str, url: str | None, options: Options) -> Article:
    try:
        return pipeline.run(html, url, options).article
    except MissingExtraError:
        raise
    except Exception as error:
        raise page_error(error, url) from error


def _extract_in_time(seconds: float, html: bytes | str, url: str | None, options: Options) -> bytes:
    load_model(options.model)  # not within the first page's time
    with time_limit(seconds):
        article = _extract(html, url, options)
        try:
            return pickle.dumps(article)  # renders the formats, which may fail or hang as well
        except Exception as error:
            raise page_error(error, url) from error


def _in_worker(
    worker: Worker, page: tuple[bytes | str, str | None, Options], seconds: float
) -> Article | PageError:
    crashes = 0
    while True:
        try:
            article: Article = pickle.loads(worker.call(_extract_in_time, seconds, *page))
            return article
        except PageError as error:
            return error
        except WorkerLost as loss:
            crashes += 1
            if loss.timed_out or crashes >= CRASHES_TO_BLAME:
                return lost_page(loss, seconds, page[1])


def _in_workers(
    pages: Iterator[_Page], options: Options, count: int, seconds: float
) -> Generator[Article | PageError, None, None]:
    waiting: deque[Future[Article | PageError]] = deque()
    with WorkerPool(count) as pool:
        failure = None
        while True:
            try:
                page = next(pages)
            except StopIteration:
                break
            except Exception as error:  # the pages that were read come first
                failure = error
                break
            try:
                waiting.append(pool.submit(_in_worker, _unpacked(page, options), seconds))
            except PageError as error:
                waiting.append(Future())
                waiting[-1].set_result(error)
            while waiting and (waiting[0].done() or len(waiting) >= _PAGES_PER_WORKER * count):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
        if failure is not None:
            raise failure
