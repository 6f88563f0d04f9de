"""`zhengwen FILE|-|URL`: the article of one page."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

import zhengwen
from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.cli import arguments
from zhengwen.cli.console import Parser, check_destination, say, warn, write_result
from zhengwen.cli.inputs import read_input
from zhengwen.cli.notes import body_note, selector_notes
from zhengwen.cli.output import add_output_arguments, chosen_output
from zhengwen.errors import OptionError
from zhengwen.fetching.settings import MAX_PAGES
from zhengwen.options import Options
from zhengwen.page import compiled
from zhengwen.page.parsing import as_text
from zhengwen.page.urls import is_web
from zhengwen.render.documents import FORMATS

_DESCRIPTION = """\
Extract the article from a web page: title, date and body.

examples:
  zhengwen page.html
  zhengwen page.mhtml --format json -o article.json
  zhengwen https://example.com/a.html --follow-pages --save-images img -o a.md
  zhengwen page.html --body-selector .content --remove-selector .ad"""

_EPILOG = """\
other commands, each with its own --help:
  batch      extract many pages: folders, WARC files, lists of URLs, feeds; monitor a site
  feed       print a full-text Atom feed for a list page or a feed of summaries
  explain    write a report of what was kept, what was dropped and why
  serve      run an HTTP service
  mcp        serve a language model's client over the Model Context Protocol
  train      train a model from labelled pages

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
    args, others = _parser().parse_known_args(argv)
    if flags := [word for word in others if word.startswith("-")]:
        raise OptionError(f"unknown option {flags[0]} (see zhengwen --help)")
    if others:
        raise OptionError("this command takes one page: use `zhengwen batch` for several")
    options = arguments.extraction_options(args)
    text_for = chosen_output(args)
    first, article = extracted(args, options)
    write_result(text_for(article), args.output)
    for note in selector_notes(first, options):
        warn(note)
    if reason := body_note(article, first.content.options, args):
        say(f"note: {reason}")
    return 0


def extracted(args: Namespace, options: Options) -> tuple[pipeline.Extraction, Article]:
    """The input's first page, and its whole article."""
    settings = arguments.fetch_settings(args)
    _check(args)
    with zhengwen.Browser(timeout=args.timeout) if args.render else nullcontext() as browser:
        saved = None if is_web(args.input) else _extract_saved(args, options, browser)
        if saved and not (args.follow_pages or args.save_images):
            return saved, saved.article
        if saved and args.follow_pages and not is_web(saved.article.url):
            raise OptionError("--follow-pages needs the page's address: give it with --url")
        from zhengwen.fetching.articles import fetch_article  # httpx is slow to import

        # The address inside a file is not the user's word, so it gets no headers or cookies.
        home = (args.url or "") if saved else args.input
        folder, max_pages = args.save_images, args.max_pages if args.follow_pages else None
        images = folder and (folder, _seen_from(args.output, folder))
        return fetch_article(home, settings, options, browser, max_pages, images, warn, saved)


def _extract_saved(
    args: Namespace, options: Options, browser: zhengwen.Browser | None
) -> pipeline.Extraction:
    page = read_input(args.input)
    html, url = page.html, args.url or page.url
    if browser is not None:
        markup = as_text(html, options.encoding, page.charset)
        html = browser.render_html(markup, url, network=args.allow_network).html
    return pipeline.run(html, url, options, page.charset)


def _seen_from(output: str | None, folder: Path) -> Path:
    """The folder as an output file must name it for its images to show."""
    if output in (None, "-") or folder.is_absolute():
        return folder
    return Path(os.path.relpath(folder, Path(output or "").parent))


def _check(args: Namespace) -> None:
    """Refuse what cannot work before anything is fetched."""
    if args.url and is_web(args.input):
        raise OptionError("--url is for a saved file: leave it out when the input is a URL")
    if args.allow_network and not args.render:
        raise OptionError("--allow-network works only with --render")
    check_destination(args.output)
    paths = (args.input, args.output or "")
    if all(map(os.path.isfile, paths)) and os.path.samefile(*paths):
        raise OptionError(f"-o would overwrite the input, {args.output}: name another file")


def _parser() -> ArgumentParser:
    parser = Parser(prog="zhengwen", description=_DESCRIPTION, epilog=_EPILOG)
    arguments.add_page_arguments(parser)
    add = parser.add_argument
    add("-f", "--format", type=str.lower, choices=FORMATS, help="what to write (default: markdown)")
    add("--follow-pages", action="store_true", help="join an article that is split over pages")
    add("--save-images", type=Path, metavar="DIR", help="store the images, and point at the files")
    add_output_arguments(parser)
    arguments.add_extraction_arguments(parser)
    arguments.add_fetch_arguments(parser)

    add = parser.add_argument_group("other options").add_argument
    arguments.add_limit(add, "--max-pages", MAX_PAGES, "the most pages that --follow-pages joins")
    speed = "compiled" if compiled.COMPILED else "pure Python"
    add("--version", action="version", version=f"zhengwen {zhengwen.__version__} ({speed})")
    return parser
