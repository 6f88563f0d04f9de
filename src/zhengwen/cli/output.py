"""What the command writes for one article."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from zhengwen.article import Article, field_names
from zhengwen.cli.arguments import positive
from zhengwen.errors import OptionError
from zhengwen.passages import WHOLE_PAGE_FIELDS, chunk_records
from zhengwen.render.documents import check_format, to_json


def add_output_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("more output").add_argument
    add("--front-matter", action="store_true", help="open with the metadata as YAML")
    add("--comments", action="store_true", help="append the readers' comments")
    add("--fields", metavar="A,B", action="append", help="write JSON with these fields only")
    add("--chunks", type=positive, metavar="N", help="write JSON passages of up to N characters")


def chosen_output(args: Namespace) -> Callable[[Article], str]:
    """Options that do not go together are refused before there is an article."""
    fields = None if args.fields is None else field_names(",".join(args.fields))
    if fields == ():
        raise OptionError("--fields names no field: give some, as in --fields title,text")
    json_flag = "--chunks" if args.chunks else "--fields" if fields else None
    format = args.format or ("json" if json_flag else "markdown")
    if json_flag and format != "json":
        raise OptionError(f"{json_flag} writes JSON, so leave out --format {format}")
    if args.chunks and (whole := [name for name in fields or () if name in WHOLE_PAGE_FIELDS]):
        raise OptionError(f"{whole[0]!r} is a field of the whole page: leave it out with --chunks")
    if args.chunks and args.comments:
        raise OptionError("--chunks splits the body alone: leave out --comments")
    check_format(format, args.front_matter)

    def text_for(article: Article) -> str:
        if args.chunks:
            records = chunk_records(article, args.chunks, fields)
            return "".join(to_json(record, indent=None) for record in records)
        if fields:
            return to_json(article.to_dict(fields))
        return article.document(format, front_matter=args.front_matter, comments=args.comments)

    return text_for
