"""`zhengwen batch`: many pages into a folder."""

from __future__ import annotations

import math
import os
import sys
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NoReturn

from zhengwen.batch import storage
from zhengwen.batch.job import DEFAULT_DELAY, DEFAULT_PAGE_TIMEOUT, FORMATS, BatchJob
from zhengwen.batch.output.shards import ERRORS
from zhengwen.batch.running.runner import Pool, Progress, local_pool, run
from zhengwen.cli.arguments import (
    add_extraction_arguments,
    add_fetch_arguments,
    extraction_options,
    fetch_settings,
)
from zhengwen.cli.console import Parser, say
from zhengwen.errors import OptionError
from zhengwen.workers.child import check_time_limit

if TYPE_CHECKING:
    from tqdm import tqdm

_EPILOG = """\
examples:
  zhengwen batch saved-pages/ --output articles
  zhengwen batch 'crawl/*.warc.gz' --output articles --format parquet
  zhengwen batch urls.txt https://example.org/feed.xml --output articles --delay 2
  zhengwen batch s3://bucket/crawl/ --output s3://bucket/articles --scheduler tcp://10.0.0.5:8786

Run the same command again to resume a job, or to add pages that are new.
The exit code is 0 once every page has a result or an error record in DIR/_errors.
"""


def main(argv: list[str]) -> int:
    args = _parser().parse_intermixed_args(argv)
    job = _job(args)
    display = _Display(job)
    try:
        run(job, args.inputs, _pool(job, args), display.show)
    finally:
        display.close()
    return 0


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen batch",
        usage="%(prog)s INPUT... --output DIR [options]",
        description="Extract many pages into a folder, with one record for each.",
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a page, folder, glob, WARC or JSON Lines file, list of URLs, feed or sitemap",
    )
    add("-o", "--output", required=True, metavar="DIR", help="a folder, or a URL such as s3://...")
    add("-f", "--format", type=str.lower, choices=FORMATS, default="jsonl", help="default: jsonl")
    add("--workers", type=int, metavar="N", help="processes that extract (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    add("--render", action="store_true", help="run each page's scripts in Chromium first")
    add(
        "--page-timeout",
        type=float,
        default=DEFAULT_PAGE_TIMEOUT,
        metavar="SECONDS",
        help="fail a page whose extraction takes longer (default: %(default)g)",
    )
    add(
        "--delay",
        type=float,
        default=DEFAULT_DELAY,
        metavar="SECONDS",
        help="the pause between requests to one host (default: %(default)g)",
    )
    add_extraction_arguments(parser)
    add_fetch_arguments(parser)
    return parser


def _job(args: Namespace) -> BatchJob:
    check_time_limit(args.page_timeout)
    if not 0 <= args.delay < math.inf:
        raise OptionError(f"--delay must be 0 or more, not {args.delay}")
    if not args.output or args.output.lower().startswith(("http://", "https://")):
        raise OptionError(f"--output needs a folder that can be written to, not {args.output!r}")
    if args.model:
        args.model = os.path.abspath(args.model)
    return BatchJob(
        output=storage.normal(args.output),
        format=args.format,
        options=extraction_options(args),
        render=args.render,
        fetch=fetch_settings(args),
        delay=args.delay,
        page_timeout=args.page_timeout,
    )


def _pool(job: BatchJob, args: Namespace) -> AbstractContextManager[Pool]:
    if args.workers is not None and args.workers < 1:
        raise OptionError(f"--workers must be 1 or more, not {args.workers}")
    if args.scheduler:
        from zhengwen.batch.running.cluster import cluster_pool

        return cluster_pool(job, args.scheduler)
    return local_pool(job, args.workers or _cores())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Display:
    """A progress bar on a terminal, and the closing count anywhere."""

    def __init__(self, job: BatchJob) -> None:
        self._job = job
        self._progress: Progress | None = None
        self._bar: tqdm[NoReturn] | None = None
        self._started = time.monotonic()

    def show(self, progress: Progress) -> None:
        if self._progress is None:
            if not progress.workers and progress.finished_tasks < progress.tasks:
                say("waiting for a worker to join the cluster")
            if sys.stderr is not None and sys.stderr.isatty():
                self._bar = _new_bar(progress)
        self._progress = progress
        if self._bar is not None:
            self._bar.set_postfix_str(str(progress.counts), refresh=False)
            self._bar.update(progress.finished_tasks - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        if (progress := self._progress) is None:
            return
        line = f"{progress.counts} in {time.monotonic() - self._started:.1f} s"
        if earlier := sum(progress.earlier):
            line += f" ({earlier} of them from earlier runs)"
        say(line)
        if progress.counts.failed:
            say(f"the causes are in {storage.join(self._job.output, ERRORS)}")
        if progress.finished_tasks < progress.tasks:
            say("the job is not finished: run the same command to resume it")


def _new_bar(progress: Progress) -> tqdm[NoReturn]:
    from tqdm import tqdm  # slow to import

    return tqdm(
        total=progress.tasks,
        initial=progress.finished_tasks,
        bar_format="{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}",
        leave=False,
        miniters=0,
        smoothing=0,
    )
