"""An article as a whole file: its title and date, then its body."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from html import escape
from typing import Any, Protocol

from zhengwen.errors import OptionError
from zhengwen.render.markdown import to_markdown
from zhengwen.render.posts import shown_date
from zhengwen.render.tree import Branch

FORMATS = ("markdown", "text", "html", "json")
FRONT_MATTER = (
    *("title", "url", "authors", "published", "modified", "source", "editor", "site_name"),
    *("language", "description", "tags", "canonical_url", "lead_image", "kind", "confidence"),
    *("access", "word_count"),
)
# JSON may hold these as they are, but a terminal obeys some and UTF-8 cannot hold the others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# The numbers of YAML 1.2, and the shortest booleans of 1.1.
_NO_TEXT_IN_YAML = re.compile(r"(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|[yYnN])$")


class Writable(Protocol):
    """What a document reads of an `Article`."""

    @property
    def title(self) -> str | None: ...
    @property
    def published(self) -> datetime | date | None: ...
    @property
    def language(self) -> str | None: ...
    @property
    def text(self) -> str: ...
    @property
    def html(self) -> str: ...
    @property
    def markdown(self) -> str: ...
    def to_dict(self, fields: Iterable[str] | None = None) -> dict[str, Any]: ...


def document(article: Writable, format: str, front_matter: bool = False) -> str:
    check_format(format, front_matter)
    if format == "json":
        return to_json(article.to_dict())
    if format == "html":
        return _html(article)
    written = _markdown(article) if format == "markdown" else _text(article)
    return _paragraphs(_front_matter(article), written) if front_matter else written


def check_format(format: str, front_matter: bool = False) -> None:
    if format not in FORMATS:
        raise OptionError(f"unknown format {format!r}: use one of {', '.join(FORMATS)}")
    if front_matter and format not in ("markdown", "text"):
        raise OptionError(f"front matter goes with the format markdown or text, not {format}")


def to_json(record: Mapping[str, Any], indent: int | None = 2) -> str:
    """JSON and a line end, safe to print."""
    text = json.dumps(record, ensure_ascii=False, indent=indent)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def _front_matter(article: Writable) -> str:
    import yaml

    class Dumper(yaml.SafeDumper):
        """Also quotes what PyYAML would read as text, but other readers would not."""

    Dumper.add_implicit_resolver("tag:yaml.org,2002:float", _NO_TEXT_IN_YAML, None)
    known = {k: v for k, v in article.to_dict(FRONT_MATTER).items() if v not in (None, [])}
    written = yaml.dump(known, None, Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    return f"---\n{written}---"


def _markdown(article: Writable) -> str:
    # The tree has no top heading, and one level less is one sign less.
    heading = to_markdown(Branch("", [Branch("h2", [" ".join((article.title or "").split())])]))[1:]
    return _paragraphs(heading, shown_date(article.published), article.markdown)


def _text(article: Writable) -> str:
    return _paragraphs(article.title or "", shown_date(article.published), article.text)


def _html(article: Writable) -> str:
    title = escape(article.title or "")
    published = article.published
    lines = (
        "<!DOCTYPE html>",
        f'<html lang="{escape(article.language)}">' if article.language else "<html>",
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>",
        "</head>",
        "<body>",
        "<article>",
        title and f"<h1>{title}</h1>",
        published
        and f'<p><time datetime="{published.isoformat()}">{shown_date(published)}</time></p>',
        article.html,
        "</article>",
        "</body>",
        "</html>",
    )
    return "".join(f"{line}\n" for line in lines if line)


def _paragraphs(*parts: str) -> str:
    return "\n".join(part.rstrip("\n") + "\n" for part in parts if part)
