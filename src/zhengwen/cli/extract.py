"""`zhengwen FILE|-|URL`: the article of one page."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from zhengwen import __version__, pipeline
from zhengwen.article import Article
from zhengwen.cli import arguments
from zhengwen.cli.console import Parser, check_destination, say, write_result
from zhengwen.cli.inputs import read_input
from zhengwen.cli.notes import body_note, selector_notes
from zhengwen.cli.output import add_output_arguments, chosen_output
from zhengwen.errors import OptionError
from zhengwen.fetching.settings import MAX_PAGES
from zhengwen.options import Options
from zhengwen.page import compiled
from zhengwen.page.parsing import as_text
from zhengwen.page.urls import is_web_address

if TYPE_CHECKING:
    from zhengwen.browser.chromium import Browser

_USAGE = """\
%(prog)s [options] FILE | - | URL
       %(prog)s batch | feed | explain | serve | mcp | train ..."""

_DESCRIPTION = """\
Extract the article from a web page: title, date and body.

other commands, each with its own --help:
  batch      extract many pages: folders, WARC files, lists of URLs, feeds; monitor a site
  feed       print a full-text Atom feed for a list page or a feed of summaries
  explain    write a report of what was kept, what was dropped and why
  serve      run an HTTP service
  mcp        serve a language model's client over the Model Context Protocol
  train      train a model from labelled pages"""

_EPILOG = """\
examples:
  zhengwen page.html
  zhengwen page.mhtml --format json -o article.json
  zhengwen page.html --front-matter --comments
  zhengwen page.html --chunks 1000 --fields url,title,markdown
  zhengwen - --url https://example.com/a.html --format text < page.html
  zhengwen page.html --body-selector .content --remove-selector .ad --no-links
  zhengwen https://example.com/a.html --follow-pages --save-images img -o a.md

exit codes:
  0    done, also when the page has no article
  1    the input is missing, not a page or too large, or a file cannot be written
  2    an option is wrong
  3    the URL could not be fetched
  4    an extra or the browser is missing, or the browser failed
  5    pages of a batch failed, with --fail-on-errors
  130  interrupted
  141  the output pipe was closed"""


def main(argv: list[str]) -> int:
    args = _parse(argv)
    options = arguments.extraction_options(args)
    output = chosen_output(args)
    first, article = extracted(args, options)
    write_result(output.text_for(article), args.output)
    for note in selector_notes(first, options):
        say(f"warning: {note}")
    if reason := body_note(article.access, not (article.text or article.html), args):
        say(f"note: {reason}")
    return 0


def extracted(args: Namespace, options: Options) -> tuple[pipeline.Extraction, Article]:
    """The input's first page, and its whole article."""
    _check(args)
    with ExitStack() as stack:
        browser = stack.enter_context(_browser(args)) if args.render else None
        if is_web_address(args.input) or args.follow_pages or args.save_images:
            return _extract_online(args, options, browser)
        first = _extract_saved(args, options, browser)
        return first, first.article


def _parse(argv: list[str]) -> Namespace:
    parser = _parser()
    args, unknown = parser.parse_known_args(argv)
    if flags := [word for word in unknown if word.startswith("-")]:
        parser.error(f"unknown option {flags[0]}")
    if unknown:
        raise OptionError("this command takes one page: use `zhengwen batch` for several")
    return args


def _extract_saved(
    args: Namespace, options: Options, browser: Browser | None
) -> pipeline.Extraction:
    page = read_input(args.input)
    html, url = page.html, args.url or page.url
    if browser is not None:
        markup = as_text(html, options.encoding, page.charset)
        html = browser.render_html(markup, url, network=args.allow_network).html
    return pipeline.run(html, url, options, page.charset)


def _extract_online(
    args: Namespace, options: Options, browser: Browser | None
) -> tuple[pipeline.Extraction, Article]:
    """The first page, and the article with its later pages and its images."""
    from zhengwen.fetching.articles import ArticleLoader  # httpx is slow to import
    from zhengwen.fetching.client import Fetcher

    # The address inside a file is not the user's word, so it gets no headers or cookies.
    home = args.input if is_web_address(args.input) else args.url
    with Fetcher(arguments.fetch_settings(args)) as fetcher:
        loader = ArticleLoader(
            home, fetcher, options, browser, lambda message: say(f"warning: {message}")
        )
        first = (
            loader.load(home)
            if is_web_address(args.input)
            else _extract_saved(args, options, browser)
        )
        article = first.article
        if args.follow_pages:
            if not is_web_address(article.url or ""):
                raise OptionError("--follow-pages needs the page's address: give it with --url")
            article = loader.whole_article(first, args.max_pages)
        if args.save_images:
            folder = args.save_images
            article = loader.save_images(article, folder, _seen_from(args.output, folder))
        return first, article


def _browser(args: Namespace) -> Browser:
    from zhengwen.browser.chromium import Browser

    return Browser(timeout=args.timeout)


def _seen_from(output: str | None, folder: Path) -> Path:
    """The folder as the output must name it for its images to show."""
    if output in (None, "-") or folder.is_absolute():
        return folder
    return Path(os.path.relpath(folder, Path(output or "").parent))


def _check(args: Namespace) -> None:
    """Refuse what cannot work before anything is fetched."""
    arguments.fetch_settings(args)
    if args.url and is_web_address(args.input):
        raise OptionError("--url gives the address of a file; a fetched page has its own")
    if args.allow_network and not args.render:
        raise OptionError("--allow-network works only with --render")
    check_destination(args.output)
    paths = (args.input, args.output or "")
    if all(map(os.path.isfile, paths)) and os.path.samefile(*paths):
        raise OptionError(f"the output would overwrite the input, {args.output}")


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen",
        usage=_USAGE,
        description=_DESCRIPTION,
        epilog=_EPILOG,
    )
    add = parser.add_argument
    add("input", metavar="FILE | - | URL", help="an HTML, .gz or .mhtml file, stdin, or a URL")
    add(
        "--url",
        type=arguments.address,
        help="a file's address, to make its links and images absolute",
    )
    speed = "compiled" if compiled.COMPILED else "pure Python"
    add("--version", action="version", version=f"zhengwen {__version__} ({speed})")
    add_output_arguments(parser)
    arguments.add_extraction_arguments(parser)
    arguments.add_fetch_arguments(parser)

    add = parser.add_argument_group("beyond one page").add_argument
    add("--follow-pages", action="store_true", help="join an article that is split over pages")
    add(
        "--max-pages",
        type=arguments.positive,
        default=MAX_PAGES,
        metavar="N",
        help="the most pages to join (default: %(default)s)",
    )
    add("--save-images", type=Path, metavar="DIR", help="store the images, and point at the files")

    add = parser.add_argument_group("rendering").add_argument
    add("--render", action="store_true", help="run the page's scripts in headless Chromium first")
    add("--allow-network", action="store_true", help="let a rendered file use the network")
    return parser
