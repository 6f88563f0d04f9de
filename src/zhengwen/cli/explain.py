"""`zhengwen explain PAGE`: a report of what was kept, what was dropped and why."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from datetime import UTC, datetime

from zhengwen import pipeline
from zhengwen.browser.chromium import Browser
from zhengwen.cli import arguments
from zhengwen.cli.console import Parser, write_result
from zhengwen.cli.inputs import read_input
from zhengwen.errors import OptionError
from zhengwen.explain.report import report
from zhengwen.explain.wording import LANGUAGES
from zhengwen.fetching.files import SavedPage
from zhengwen.options import Options
from zhengwen.page.parsing import as_text
from zhengwen.page.urls import is_web_address

_DESCRIPTION = """\
Write one self-contained HTML page that shows how the article was found: each block with
its score and verdict, the methods side by side, and the candidates for title and date."""

_EPILOG = """\
examples:
  zhengwen explain page.html -o report.html
  zhengwen explain https://example.com/a.html --render --method visual -o report.html

The exit codes are those in zhengwen --help."""


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    options = arguments.extraction_options(args)
    _check(args)
    if is_web_address(args.input):
        page = _fetched(args)
        options = replace(options, fetched_at=options.fetched_at or datetime.now(UTC))
    else:
        page = _saved(args, options)
    extraction = pipeline.run(page.html, page.url, options, page.charset)
    write_result(report(extraction, args.lang), args.output)
    return 0


def _fetched(args: Namespace) -> SavedPage:
    from zhengwen.fetching.client import Fetcher  # httpx is slow to import

    with Fetcher(arguments.fetch_settings(args)) as fetcher:
        if args.render:
            with Browser(timeout=args.timeout) as browser:
                fetched = fetcher.render(browser, args.input)
            return SavedPage(fetched.content.decode(), fetched.url)
        fetched = fetcher.get(args.input)
    return SavedPage(fetched.content, fetched.url, fetched.charset)


def _saved(args: Namespace, options: Options) -> SavedPage:
    page = read_input(args.input)
    url = args.url or page.url
    if not args.render:
        return replace(page, url=url)
    with Browser(timeout=args.timeout) as browser:
        markup = as_text(page.html, options.encoding, page.charset)
        return SavedPage(browser.render_html(markup, url, network=args.allow_network).html, url)


def _check(args: Namespace) -> None:
    if args.url and is_web_address(args.input):
        raise OptionError("--url gives the address of a file; a fetched page has its own")
    if args.allow_network and not args.render:
        raise OptionError("--allow-network works only with --render")
    paths = (args.input, args.output or "")
    if all(map(os.path.isfile, paths)) and os.path.samefile(*paths):
        raise OptionError(f"the report would overwrite the input, {args.output}")


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen explain",
        usage="%(prog)s [options] FILE | - | URL",
        description=_DESCRIPTION,
        epilog=_EPILOG,
    )
    add = parser.add_argument
    add("input", metavar="FILE | - | URL", help="an HTML, .gz or .mhtml file, stdin, or a URL")
    add("-o", "--output", metavar="FILE", help="write the report to this file, not to stdout")
    add("--lang", type=str.lower, choices=LANGUAGES, default="en", help="the report's language")
    add("--url", type=arguments.address, help="a file's address")
    add("--render", action="store_true", help="run the page's scripts in headless Chromium first")
    add("--allow-network", action="store_true", help="let a rendered file use the network")
    arguments.add_extraction_arguments(parser)
    arguments.add_fetch_arguments(parser)
    return parser
