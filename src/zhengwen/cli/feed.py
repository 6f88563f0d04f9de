"""`zhengwen feed URL`: a full-text Atom feed."""

from __future__ import annotations

from argparse import ArgumentParser
from contextlib import closing
from dataclasses import replace

from zhengwen.batch.politeness import PoliteFetcher
from zhengwen.batch.sources.feeds import MAX_FEED_BYTES
from zhengwen.cli import arguments
from zhengwen.cli.console import Parser, check_destination, warn, write_result
from zhengwen.feed.collecting import FeedMaker

_EPILOG = """\
examples:
  zhengwen feed https://example.com/news/ -o news.atom
  zhengwen feed https://example.com/rss.xml --max-entries 10

The exit codes are those in zhengwen --help."""


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    options = arguments.extraction_options(args)
    check_destination(args.output)
    settings = replace(arguments.fetch_settings(args), max_bytes=MAX_FEED_BYTES).naming([args.url])
    with closing(PoliteFetcher(settings, args.delay)) as fetcher:
        maker = FeedMaker(args.url, fetcher, options, warn)
        write_result(maker.make(args.max_entries, args.max_pages), args.output)
    return 0


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen feed",
        usage="%(prog)s [options] URL",
        description="Print a full-text Atom feed for a list page, or for a feed of summaries.",
        epilog=_EPILOG,
    )
    add = parser.add_argument
    add("url", type=arguments.address, metavar="URL", help="a list page, a feed or a sitemap")
    add("-o", "--output", metavar="FILE", help="write to this file, not to stdout")
    arguments.add_limit(add, "--max-entries", 50, "the most entries")
    arguments.add_limit(add, "--max-pages", 1, "the most pages of a list page to read")
    arguments.add_delay_argument(parser)
    arguments.add_extraction_arguments(parser)
    arguments.add_fetch_arguments(parser)
    return parser
