"""An article as a whole file: its title and date, then its body."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from datetime import date, datetime
from html import escape

from turbohtml import Element, Text

from zhengwen.article import Article
from zhengwen.errors import OptionError

# JSON may hold these as they are, but a terminal obeys some and UTF-8 cannot hold the others.
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def document(article: Article, format: str) -> str:
    """The whole output in one of `FORMATS`."""
    if format not in _WRITERS:
        raise OptionError(f"unknown format {format!r}: use one of {', '.join(FORMATS)}")
    return _WRITERS[format](article)


def _markdown(article: Article) -> str:
    heading = Element("h1", children=[Text(article.title)]).to_markdown() if article.title else ""
    return _paragraphs(heading, _shown(article.published), article.markdown)


def _text(article: Article) -> str:
    return _paragraphs(article.title or "", _shown(article.published), article.text)


def _html(article: Article) -> str:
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
        published and f'<p><time datetime="{published.isoformat()}">{_shown(published)}</time></p>',
        article.html,
        "</article>",
        "</body>",
        "</html>",
    )
    return "".join(f"{line}\n" for line in lines if line)


def _json(article: Article) -> str:
    text = json.dumps(article.to_dict(), ensure_ascii=False, indent=2)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def _shown(moment: datetime | date | None) -> str:
    if isinstance(moment, datetime):
        return moment.isoformat(" ", "seconds" if moment.second else "minutes")
    return moment.isoformat() if moment else ""


def _paragraphs(*parts: str) -> str:
    return "\n".join(part.rstrip("\n") + "\n" for part in parts if part)


_WRITERS: dict[str, Callable[[Article], str]] = {
    "markdown": _markdown,
    "text": _text,
    "html": _html,
    "json": _json,
}
FORMATS = tuple(_WRITERS)
