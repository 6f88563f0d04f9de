"""`zhengwen explain PAGE`: a report of what was kept, what was dropped and why."""

from __future__ import annotations

from zhengwen.cli import arguments
from zhengwen.cli.console import Parser, write_result
from zhengwen.cli.extract import extracted
from zhengwen.explain.report import report
from zhengwen.explain.wording import LANGUAGES

_DESCRIPTION = """\
Write one self-contained HTML page that shows how the article was found: each block with
its score and verdict, the methods side by side, and the candidates for title and date."""

_EPILOG = """\
examples:
  zhengwen explain page.html -o report.html
  zhengwen explain https://example.com/a.html --render --method visual -o report.html

The exit codes are those in zhengwen --help."""


def main(argv: list[str]) -> int:
    parser = Parser(prog="zhengwen explain", description=_DESCRIPTION, epilog=_EPILOG)
    arguments.add_page_arguments(parser)
    add = parser.add_argument
    add("--lang", type=str.lower, choices=LANGUAGES, default="en", help="the report's language")
    arguments.add_extraction_arguments(parser)
    arguments.add_fetch_arguments(parser)
    parser.set_defaults(follow_pages=False, save_images=None)
    args = parser.parse_args(argv)
    extraction, _ = extracted(args, arguments.extraction_options(args))
    write_result(report(extraction, args.lang), args.output)
    return 0
