"""Extracts a stream of pages."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import fields, replace
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.batch.errors import CRASHES_TO_BLAME, PageError, lost_page, page_error
from zhengwen.batch.job import DEFAULT_PAGE_TIMEOUT
from zhengwen.batch.sources.given import Given, plain_keys, read_given
from zhengwen.errors import InputError, MissingExtraError, OptionError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.rules import load_rules, warn_of_unmatched
from zhengwen.workers.child import check_time_limit, time_limit
from zhengwen.workers.pool import WorkerPool
from zhengwen.workers.process import Worker, WorkerLost

__all__ = ["PageError", "extract_many"]

_Page: TypeAlias = bytes | str | tuple[bytes | str, str | None] | Mapping[str, Any]
_Extracted: TypeAlias = tuple[Article, Mapping[str, str]]  # with the selectors that matched nothing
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
    checked = _options(options)
    if workers == 0:
        return (_result(None, _request(page, checked), page_timeout) for page in pages)
    return _in_workers(iter(pages), checked, workers, page_timeout)


def _options(given: dict[str, Any]) -> Options:
    if unknown := given.keys() - {field.name for field in fields(Options)}:
        raise OptionError(f"unknown option {min(unknown)!r}")
    removed = given.get("remove_selectors") or ()
    given["remove_selectors"] = (removed,) if isinstance(removed, str) else tuple(removed)
    options = Options(**given)
    if options.model is not None:
        load_model(options.model)  # a bad one is no page's fault
    if options.rules is not None:
        load_rules(options.rules)
    return options


class _Request(NamedTuple):
    html: bytes | str
    url: str | None
    options: Options
    given: Given


def _request(page: object, options: Options) -> _Request | PageError:
    """Taken apart at once, since the caller may fill the same mapping with its next page."""
    if isinstance(page, Mapping):
        mapping = page
    elif isinstance(page, (tuple, list)) and len(page) == 2:
        mapping = {"html": page[0], "url": page[1]}
    else:
        mapping = {"html": page}
    keys = plain_keys(mapping)
    html, url = keys.get("html"), keys.get("url")
    try:
        if url is not None and not isinstance(url, str):
            raise InputError(f"the URL must be a string or None, not {type(url).__name__}")
        if isinstance(html, (bytearray, memoryview)):
            html = bytes(html)
        if not isinstance(html, (bytes, str)):
            raise InputError(f"the page must be bytes or str, not {type(html).__name__}")
        if (fetched_at := keys.get("fetched_at")) is not None:
            options = replace(options, fetched_at=_moment(fetched_at))
        given = read_given(mapping)
        return _Request(html, url, given.over(options), given)
    except (InputError, OptionError) as error:
        failure = page_error(error, url if isinstance(url, str) else None)
        return failure.carrying(keys.get("id"), keys.get("meta"))


def _moment(value: object) -> datetime:
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise InputError(f"fetched_at is not an ISO 8601 time: {value!r}") from None


def _result(
    worker: Worker | None, request: _Request | PageError, seconds: float
) -> Article | PageError:
    if isinstance(request, PageError):
        return request
    # The caller's own values stay in this process, so they need not be picklable.
    html, url, options, given = request
    try:
        page = html, url, options
        article, unmatched = _in_worker(worker, page, seconds) if worker else _extract(*page)
    except PageError as error:
        return error.carrying(given.id, given.meta)
    warn_of_unmatched(unmatched, options, article)
    return replace(article, id=given.id, meta=given.meta)


def _extract(html: bytes | str, url: str | None, options: Options) -> _Extracted:
    try:
        extraction = pipeline.run(html, url, options)
    except MissingExtraError:
        raise
    except Exception as error:
        raise page_error(error, url) from error
    return extraction.article, extraction.unmatched


def _extract_in_time(seconds: float, html: bytes | str, url: str | None, options: Options) -> bytes:
    load_model(options.model)  # not within the first page's time
    with time_limit(seconds):
        extracted = _extract(html, url, options)
        try:
            return pickle.dumps(extracted)  # renders the formats, which may fail or hang as well
        except Exception as error:
            raise page_error(error, url) from error


def _in_worker(
    worker: Worker, page: tuple[bytes | str, str | None, Options], seconds: float
) -> _Extracted:
    crashes = 0
    while True:
        try:
            extracted: _Extracted = pickle.loads(worker.call(_extract_in_time, seconds, *page))
            return extracted
        except WorkerLost as loss:
            crashes += 1
            if loss.timed_out or crashes >= CRASHES_TO_BLAME:
                raise lost_page(loss, seconds, page[1]) from None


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
            waiting.append(pool.submit(_result, _request(page, options), seconds))
            while waiting and (waiting[0].done() or len(waiting) >= _PAGES_PER_WORKER * count):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
        if failure is not None:
            raise failure
