"""Joins an article's pages into one, without what each page repeats."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, takewhile

from zhengwen.article import Article
from zhengwen.fetching.rewriting import with_body, without_images
from zhengwen.fetching.titles import title_key, without_page_number
from zhengwen.options import Options
from zhengwen.page.context import TABLE
from zhengwen.page.model import TEXT, Block
from zhengwen.page.pagers import pager_blocks
from zhengwen.parts import Image
from zhengwen.pipeline import Extraction
from zhengwen.render.formats import Body

# A shorter line, such as "Ingredients", may well recur in the midst of an article.
MIN_REPEATED_LENGTH = 80
# These often stand on the last page only.
_CREDITS = ("authors", "source", "editor")


def joined(first: Extraction, later: Iterable[Extraction], options: Options) -> Article:
    """The first page's metadata with the body of all."""
    later = iter(later)
    second = next(later, None)
    if second is None:
        return first.article
    article = first.article
    if article.title and article.title != second.article.title:
        article = replace(article, title=without_page_number(article.title))
    said: set[str] = set()
    texts: list[str] = []
    fragments: list[str] = []
    images: dict[str, Image] = {}
    for page in chain((first, second), later):
        body = _own_body(page, title_key(article.title), said, options)
        said.update(block.text for block in page.content.shown.kept_blocks())
        texts.append(body.text)
        fragments.append(without_images(body.html, images.keys() & {i.url for i in body.images}))
        for image in body.images:
            images.setdefault(image.url, image)
        article = _with_credits(article, page.article)
    text, html = "\n\n".join(filter(None, texts)), "\n".join(filter(None, fragments))
    return with_body(article, text, html, images.values())


def _own_body(page: Extraction, title: str, said: set[str], options: Options) -> Body:
    """The page's body without its pager, the title, and what earlier pages said."""
    if page.content.is_from_data:
        return Body(page.content)

    def is_repeat(block: Block) -> bool:
        is_prose = block.kind == TEXT and not (block.context & TABLE and _is_short(block))
        return is_prose and (block.text in said or (bool(title) and title_key(block.text) == title))

    dropped = pager_blocks(page.content.shown.page, page.article.url or "")
    blocks = [b for b in page.content.shown.kept_blocks() if b.text and b.index not in dropped]
    edges = chain(takewhile(is_repeat, blocks), takewhile(is_repeat, reversed(blocks)))
    dropped.update(block.index for block in edges)
    dropped.update(block.index for block in blocks if not _is_short(block) and is_repeat(block))
    kept = [keep and index not in dropped for index, keep in enumerate(page.content.shown.kept)]
    headline = page.content.shown.headline
    if said and headline is not None and title not in title_key(page.article.title):
        kept[headline] = True  # a later page's own heading heads a section
    body = replace(page.content.shown, kept=tuple(kept))
    return Body(replace(page.content, shown=body, body=body))


def _is_short(block: Block) -> bool:
    return block.length < MIN_REPEATED_LENGTH


def _with_credits(article: Article, page: Article) -> Article:
    found = {n: getattr(page, n) for n in _CREDITS if getattr(page, n) and not getattr(article, n)}
    origins = tuple(item for item in page.provenance.items() if item[0] in found)
    return replace(article, _provenance=(*article.provenance.items(), *origins), **found)
