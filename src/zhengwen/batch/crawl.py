"""A crawl from Python: a batch into a temporary folder, which is read as it fills."""

from __future__ import annotations

import logging
import pickle
import tempfile
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from os import PathLike, fspath
from typing import Any

from zhengwen.article import Article
from zhengwen.batch import storage
from zhengwen.batch.job import PICKLES, BatchJob, RecordOptions, crawl_scope
from zhengwen.batch.output.shards import ERRORS, results_name, shard_name
from zhengwen.batch.output.state import State
from zhengwen.batch.running.runner import local_executor, run
from zhengwen.batch.sources.scope import DEFAULT_CRAWL_PAGES
from zhengwen.checking import checked_options
from zhengwen.errors import OptionError
from zhengwen.fetching.settings import DEFAULT_DELAY, FetchSettings

_log = logging.getLogger("zhengwen")


def crawl(
    url: str | PathLike[str],
    *,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    max_pages: int = DEFAULT_CRAWL_PAGES,
    delay: float = DEFAULT_DELAY,
    workers: int = 1,
    render: bool = False,
    follow_pages: bool = False,
    timeout: float = 30.0,
    retries: int = 2,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    allow_hosts: str | Iterable[str] = (),
    **options: Any,
) -> Generator[Article, None, None]:
    """Yield the article of each page under `url`, or of the saved site whose index.html it is.

    The arguments are the options of `zhengwen batch --crawl`, and those of `extract`. A page that
    fails is logged as a warning on the "zhengwen" logger; a start that fails raises its error.
    """
    if not (max_pages >= 1 and workers >= 1 and delay >= 0):
        raise OptionError("max_pages and workers must be 1 or more, and delay 0 or more")
    hosts = _several(allow_hosts)
    with tempfile.TemporaryDirectory() as folder:
        job = BatchJob(
            output=storage.normal(folder),
            format=PICKLES,
            options=checked_options(options),
            records=RecordOptions(follow_pages=follow_pages),
            max_pages=max_pages,
            crawl=crawl_scope(fspath(url), _several(include), _several(exclude), render),
            render=render,
            fetch=FetchSettings(timeout, retries, headers or (), cookies or (), allow_hosts=hosts),
            delay=delay,
        )
        read = 0
        with closing(run(job, [fspath(url)], local_executor(workers), _log.warning)) as steps:
            for progress in steps:
                for task in range(read, read := progress.finished_tasks):
                    for row in State(folder).rows(shard_name(ERRORS, task)):
                        _log.warning("%s gave no article: %s", row["url"], row["message"])
                    for row in State(folder).rows(results_name(PICKLES, task)):
                        yield pickle.loads(row["article"].encode("latin-1"))


def _several(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
