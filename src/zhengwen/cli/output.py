"""What the command writes for one article."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass

from zhengwen.article import Article, field_names
from zhengwen.cli.arguments import positive
from zhengwen.errors import OptionError
from zhengwen.passages import WHOLE_PAGE_FIELDS, chunk_records
from zhengwen.render.documents import FORMATS, check_format, to_json


def add_output_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-f", "--format", type=str.lower, choices=FORMATS, help="what to write (default: markdown)")
    add("-o", "--output", metavar="FILE", help="write to this file, not to stdout")
    add("--front-matter", action="store_true", help="open with the metadata as YAML")
    add("--comments", action="store_true", help="append the readers' comments")
    add("--fields", metavar="A,B", action="append", help="write JSON with these fields only")
    add(
        "--chunks",
        type=positive,
        metavar="N",
        help="write a line of JSON for each passage of at most N characters",
    )


@dataclass(frozen=True, slots=True)
class OutputChoice:
    format: str
    front_matter: bool
    comments: bool
    fields: tuple[str, ...] | None
    chunks: int | None

    def text_for(self, article: Article) -> str:
        if self.chunks:
            records = chunk_records(article, self.chunks, self.fields)
            return "".join(to_json(record, indent=None) for record in records)
        if self.fields:
            return to_json(article.to_dict(self.fields))
        return article.document(self.format, front_matter=self.front_matter, comments=self.comments)


def chosen_output(args: Namespace) -> OutputChoice:
    fields = None if args.fields is None else field_names(",".join(args.fields))
    if fields == ():
        raise OptionError("--fields names no field")
    json_flag = "--chunks" if args.chunks else "--fields" if fields else None
    format = args.format or ("json" if json_flag else "markdown")
    if json_flag and format != "json":
        raise OptionError(f"{json_flag} writes JSON, so it cannot go with --format {format}")
    if args.chunks and (whole := [name for name in fields or () if name in WHOLE_PAGE_FIELDS]):
        raise OptionError(f"a chunk has no field {whole[0]!r}: that belongs to the whole page")
    if args.chunks and args.comments:
        raise OptionError("--chunks cuts the body alone, so it cannot go with --comments")
    check_format(format, args.front_matter)
    return OutputChoice(format, args.front_matter, args.comments, fields, args.chunks)
