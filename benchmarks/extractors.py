"""zhengwen and its peers behind one interface. Each peer runs with its default options."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import zhengwen
from zhengwen.page.decoding import decode


@dataclass(frozen=True)
class Answer:
    text: str = ""
    title: str | None = None
    date: str | None = None  # YYYY-MM-DD
    authors: tuple[str, ...] = ()
    kind: str | None = None
    confidence: float | None = None


def ours(html: bytes, url: str | None, **options: Any) -> Answer:
    found = zhengwen.extract(html, url, **options)
    return _answer(found, found.text)


def ours_as_markdown(html: bytes, url: str | None) -> Answer:
    found = zhengwen.extract(html, url)
    return _answer(found, found.markdown)


def _answer(found: zhengwen.Article, body: str) -> Answer:
    day = found.published.isoformat()[:10] if found.published else None
    return Answer(body, found.title, day, found.authors, found.kind, found.confidence)


def trafilatura(html: bytes | str, url: str | None) -> Answer:
    from trafilatura import bare_extraction

    logging.disable(logging.ERROR)
    found = bare_extraction(html, url=url, with_metadata=True)
    if found is None:
        return Answer()
    authors = tuple(found.author.split("; ")) if found.author else ()
    return Answer(found.text or "", found.title, found.date, authors)


def resiliparse(html: bytes, url: str | None) -> Answer:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import detect_encoding
    from resiliparse.parse.html import HTMLTree

    tree = HTMLTree.parse_from_bytes(html, detect_encoding(html))
    return Answer(extract_plain_text(tree, main_content=True), tree.title)


def readability(html: bytes, url: str | None) -> Answer:
    import turbohtml
    from readability import Document

    from zhengwen.page.walk import walk

    logging.disable(logging.ERROR)
    document = Document(decode(html), url=url)
    _, blocks = walk(turbohtml.parse(document.summary()))
    return Answer("\n".join(block.text for block in blocks), document.short_title())


def gne(html: bytes, url: str | None) -> Answer:
    import re

    from gne import GeneralNewsExtractor

    found = GeneralNewsExtractor().extract(decode(html))
    parts = re.search(r"(\d{4})\D(\d\d?)\D(\d\d?)", found["publish_time"] or "")
    day = "{}-{:0>2}-{:0>2}".format(*parts.groups()) if parts else None
    return Answer(found["content"], found["title"], day, tuple(filter(None, [found["author"]])))


def chromerag(html: bytes, url: str | None) -> Answer:
    import turbohtml
    from chromerag import ChromeRAG
    from markdown_it import MarkdownIt

    from zhengwen.page.walk import walk

    # It gives only Markdown, whose front matter and addresses would count as wrong words.
    markdown = ChromeRAG().extract(decode(html), url=url).markdown
    body = markdown.split("\n---\n", 1)[-1] if markdown.startswith("---\n") else markdown
    _, blocks = walk(turbohtml.parse(MarkdownIt("js-default").render(body)))
    return Answer("\n".join(block.text for block in blocks))


def htmldate(html: bytes, url: str | None) -> Answer:
    from htmldate import find_date

    logging.disable(logging.ERROR)
    return Answer(date=find_date(decode(html), url=url, original_date=True))


# By the name of each peer's package.
PEERS: dict[str, Callable[[bytes, str | None], Answer]] = {
    # From bytes it misreads some Chinese pages, which would hide how well it extracts.
    "trafilatura": lambda html, url: trafilatura(decode(html), url),
    "resiliparse": resiliparse,
    "readability-lxml": readability,
    "gne": gne,
    "chromerag": chromerag,
    "htmldate": htmldate,
}
