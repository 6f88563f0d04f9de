"""`zhengwen batch`: many pages into a folder."""

from __future__ import annotations

import math
import os
import re
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from zhengwen.article import field_names
from zhengwen.batch import storage
from zhengwen.batch.job import (
    DEFAULT_LIST_PAGES,
    DEFAULT_PAGE_TIMEOUT,
    FORMATS,
    BatchJob,
    RecordOptions,
    crawl_scope,
)
from zhengwen.batch.output.records import CHUNK_FIELDS, HEAD_FIELDS
from zhengwen.batch.output.shards import ERRORS
from zhengwen.batch.running.remarks import NO_ENTRIES
from zhengwen.batch.running.runner import Executor, Progress, local_executor, run
from zhengwen.batch.sources.scope import DEFAULT_CRAWL_PAGES, Scope
from zhengwen.cli import Exit
from zhengwen.cli.arguments import (
    add_delay_argument,
    add_extraction_arguments,
    add_fetch_arguments,
    extraction_options,
    fetch_settings,
    positive,
)
from zhengwen.cli.console import Parser, say
from zhengwen.errors import OptionError
from zhengwen.page import compiled
from zhengwen.page.urls import is_web, masked
from zhengwen.passages import WHOLE_PAGE_FIELDS
from zhengwen.workers.child import check_time_limit

if TYPE_CHECKING:
    from tqdm import tqdm

_DESCRIPTION = """\
Extract many pages into a folder, with one record for each.

examples:
  zhengwen batch saved-pages/ -o articles
  zhengwen batch urls.txt https://example.org/feed.xml -o articles -f markdown
  zhengwen batch https://example.org/news/ -o news --discover
  zhengwen batch https://docs.example.org/guide/ -o guide --crawl -f markdown
  zhengwen batch 'crawl/*.warc.gz' -o corpus -f parquet --language zh

Run the same command again to resume a job, or to add pages that are new.
"""
_EPILOG = """\
The exit code is 0 once every page has a result or an error record in DIR/_errors.
It is 5 if a list was read and had no entries, and with --fail-on-errors if anything failed.
"""
_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
_KINDS = ("article", "forum", "index", "other")
_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}
_DURATION = re.compile(r"(\d+(?:\.\d+)?)\s*([a-z]+?)s?")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*")


def main(argv: list[str]) -> int:
    args = _parser().parse_intermixed_args(argv)
    job = _job(args)
    display = _Display(job.output)
    if not compiled.COMPILED:
        say(compiled.SLOW_BUILD_NOTICE)
    try:
        with closing(run(job, args.inputs, _executor(args), display.remark)) as steps:
            for step in steps:
                display.show(step)
    finally:
        display.close()
    has_failed = step.marks[NO_ENTRIES] or (args.fail_on_errors and step.added.errors)
    return Exit.PAGES_FAILED if has_failed else Exit.DONE


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen batch",
        usage="%(prog)s INPUT... --output DIR [options]",
        description=_DESCRIPTION,
        epilog=_EPILOG,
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
    add("--render", action="store_true", help="run each page's scripts in Chromium first")
    add_delay_argument(parser)
    _add_monitoring_arguments(parser)
    _add_record_arguments(parser)
    add = parser.add_argument_group("workers").add_argument
    add(
        "--workers", type=positive, metavar="N", help="processes that extract (default: one a core)"
    )
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    add(
        "--page-timeout",
        type=float,
        default=DEFAULT_PAGE_TIMEOUT,
        metavar="SECONDS",
        help="fail a page whose extraction takes longer (default: %(default)g)",
    )
    add_extraction_arguments(parser)
    add_fetch_arguments(parser)
    return parser


def _add_monitoring_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("monitoring and crawling")
    add = partial(group.add_mutually_exclusive_group().add_argument, action="store_true")
    add("--discover", help="take each URL as a list, and collect its entries")
    add("--crawl", help="take every page under the URL, or of the site saved with this index.html")
    add = partial(group.add_argument, action="append", default=[], metavar="PATTERN")
    add("--include", help="crawl the addresses like '/blog/*' in place of the start's folder")
    add("--exclude", help="leave out the addresses like this; both may be repeated")
    add = partial(group.add_argument)
    add(
        "--max-pages",
        type=positive,
        metavar="N",
        help=f"pages of new entries to take from a list (default: {DEFAULT_LIST_PAGES}), "
        f"or new pages that a crawl takes in one run (default: {DEFAULT_CRAWL_PAGES})",
    )
    add("--retry-failed", action="store_true", help="try failed, walled and paywalled pages again")
    add(
        "--refresh",
        type=_duration,
        nargs="?",
        const=math.inf,
        metavar="AGE",
        help="fetch again all pages, or those first seen within a time such as 2d; record changes",
    )
    add("--duplicates", action="store_true", help="mark reprints, as --discover does")
    add(
        "--fail-on-errors",
        action="store_true",
        help=f"exit with {Exit.PAGES_FAILED.value} if a page or a list failed",
    )


def _add_record_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("records").add_argument
    add_list = partial(add, type=_words, action="extend")
    add_list("--fields", metavar="A,B", help="write only these fields of the article")
    add("--chunks", type=positive, metavar="N", help="a record for each passage of N characters")
    add("--front-matter", action="store_true", help="open each Markdown file with YAML metadata")
    add("--comments", action="store_true", help="append the readers' comments to the body")
    add("--follow-pages", action="store_true", help="join an article that is split over pages")
    add(
        "--save-images",
        nargs="?",
        const="",
        metavar="DIR",
        help="store the images (in OUTPUT/_images)",
    )
    add_list("--language", metavar="zh,en", help="skip pages in other languages")
    add_list("--kind", metavar="A,B", help=f"skip pages of other kinds: {', '.join(_KINDS)}")
    add("--min-confidence", type=float, default=0.0, metavar="X", help="skip pages below this")


def _words(text: str) -> list[str]:
    if not (words := re.findall(r"[^\s,，]+", text.lower())):
        raise ArgumentTypeError("name at least one")
    return words


def _duration(text: str) -> float:
    if found := _DURATION.fullmatch(text.strip().lower()):
        for name, seconds in _UNITS.items():
            if name.startswith(found[2]) and float(found[1]) and found[0][-2:] != "ms":
                return float(found[1]) * seconds
    raise ArgumentTypeError(f"{text!r} is not a length of time such as 30m, 12h, 2d or 1w")


def _job(args: Namespace) -> BatchJob:
    check_time_limit(args.page_timeout)
    if not args.output or is_web(args.output):
        raise OptionError(
            f"--output needs a folder that can be written to, not {masked(args.output)!r}"
        )
    if args.max_pages and not (args.discover or args.crawl):
        raise OptionError(
            "--max-pages counts the pages of a list or site: it needs --discover or --crawl"
        )
    # Workers may run in other folders.
    args.model = args.model and os.path.abspath(args.model)
    args.rules = args.rules and os.path.abspath(args.rules)
    return BatchJob(
        output=storage.normal(args.output),
        format=args.format,
        options=extraction_options(args),
        records=_record_options(args),
        discover=args.discover,
        max_pages=args.max_pages or (DEFAULT_CRAWL_PAGES if args.crawl else DEFAULT_LIST_PAGES),
        retry_failed=args.retry_failed,
        refresh=args.refresh,
        duplicates=args.duplicates or args.discover,
        crawl=_scope(args),
        render=args.render,
        fetch=fetch_settings(args),
        delay=args.delay,
        page_timeout=args.page_timeout,
    )


def _scope(args: Namespace) -> Scope | None:
    if not args.crawl:
        if args.include or args.exclude:
            raise OptionError("--include and --exclude choose among a site's pages: add --crawl")
        return None
    if len(args.inputs) > 1:
        raise OptionError("a crawl has one start: name other folders or hosts with --include")
    return crawl_scope(args.inputs[0], tuple(args.include), tuple(args.exclude), args.render)


def _record_options(args: Namespace) -> RecordOptions:
    if args.format == "markdown" and (args.fields or args.chunks):
        raise OptionError("--fields and --chunks shape records: use --format jsonl or parquet")
    if args.format != "markdown" and args.front_matter:
        raise OptionError("--front-matter needs --format markdown: records hold the metadata")
    if not 0 <= args.min_confidence <= 1:
        raise OptionError(f"--min-confidence must be from 0 to 1, not {args.min_confidence}")
    languages = sorted({tag.replace("_", "-") for tag in args.language or ()})
    if wrong := [tag for tag in languages if not _LANGUAGE.fullmatch(tag)]:
        raise OptionError(f"--language takes codes such as zh, en or pt-BR, not {wrong[0]!r}")
    if wrong := [kind for kind in args.kind or () if kind not in _KINDS]:
        raise OptionError(f"unknown kind {wrong[0]!r}: use any of {', '.join(_KINDS)}")
    return RecordOptions(
        fields=args.fields and _fields(args.fields, chunked=bool(args.chunks)),
        chunks=args.chunks,
        comments=args.comments,
        front_matter=args.front_matter,
        language=tuple(languages),
        kind=tuple(sorted(set(args.kind or ()))),
        min_confidence=args.min_confidence,
        follow_pages=args.follow_pages,
        save_images=None if args.save_images is None else _image_folder(args),
    )


def _image_folder(args: Namespace) -> str:
    """As seen from the output folder."""
    if not args.save_images:
        return "_images"
    folder, output = storage.normal(args.save_images), storage.normal(args.output)
    if any(map(storage.is_remote, (folder, output))) and not storage.is_within(folder, output):
        raise OptionError(f"--save-images needs a folder within the output, not {masked(folder)!r}")
    return os.path.relpath(folder, output).replace(os.sep, "/")


def _fields(names: list[str], *, chunked: bool) -> tuple[str, ...]:
    if chunked and (whole := [name for name in names if name in WHOLE_PAGE_FIELDS]):
        raise OptionError(f"a chunk has no field {whole[0]!r}: that belongs to the whole page")
    always = (*HEAD_FIELDS, *(CHUNK_FIELDS if chunked else ()))
    return field_names(sorted(name for name in names if name not in always))


def _executor(args: Namespace) -> AbstractContextManager[Executor]:
    if args.scheduler:
        from zhengwen.batch.running.cluster import cluster_executor

        return cluster_executor(args.scheduler)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return local_executor(args.workers or cores)


class _Display:
    """A progress bar on a terminal, and the closing count anywhere."""

    def __init__(self, output: str) -> None:
        self.progress: Progress | None = None
        self._output = output
        self._bar: tqdm[NoReturn] | None = None
        self._started = time.monotonic()

    def show(self, progress: Progress) -> None:
        reached, total = progress.finished_tasks, progress.tasks
        if self.progress is None and not progress.workers and reached < total:
            say("waiting for a worker to join the cluster")
        self.progress = progress
        if sys.stderr is None or not sys.stderr.isatty():
            return
        counts = str(progress.added)
        if progress.found:  # a crawl's tasks are not known ahead, so its bar counts pages
            total, counts = progress.found, f"{progress.found} found, {counts}"
            reached = min(progress.earlier.records + progress.added.records, total)
        if self._bar is None:
            from tqdm import tqdm  # slow to import

            self._bar = tqdm(initial=reached, bar_format=_BAR, leave=False, miniters=0, smoothing=0)
        self._bar.total = total
        self._bar.set_postfix_str(counts, refresh=False)
        self._bar.update(reached - self._bar.n)

    def remark(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        say(message)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        if (progress := self.progress) is None:
            return
        added, earlier = progress.added, progress.earlier
        line = f"{added} in {time.monotonic() - self._started:.1f} s"
        if added.duplicates:
            line += f"; reprints among them: {added.duplicates}"
        if earlier.records:
            say(f"this run: {line}")
            total = earlier.plus(added)._replace(unchanged=0)
            say(f"the folder: {total}; earlier runs wrote {earlier.records} of these")
        else:
            say(line)
        if added.errors or earlier.errors:
            say(f"the causes are in {storage.join(self._output, ERRORS)}")
        if progress.finished_tasks < progress.tasks:
            say("the job is not finished: run the same command to resume it")
