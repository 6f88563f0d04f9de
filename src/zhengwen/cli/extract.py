"""`zhengwen FILE|-|URL`: the article of one page."""

from __future__ import annotations

from argparse import ArgumentParser

from zhengwen import pipeline
from zhengwen.cli.arguments import add_extraction_arguments, extraction_options
from zhengwen.cli.console import write_result
from zhengwen.documents import FORMATS, document
from zhengwen.files import read_page


def main(argv: list[str]) -> int:
    parser = ArgumentParser(prog="zhengwen")
    parser.add_argument("input")
    parser.add_argument("--format", choices=FORMATS, default="markdown")
    add_extraction_arguments(parser)
    args = parser.parse_args(argv)
    page = read_page(args.input)
    article = pipeline.run(page.html, page.url, extraction_options(args)).article
    write_result(document(article, args.format), None)
    return 0
