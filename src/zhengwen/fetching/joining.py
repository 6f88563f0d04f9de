"""Joins an article's pages into one, without what each page repeats."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, takewhile

from zhengwen.article import Article
from zhengwen.content.model import Content
from zhengwen.content.records.pagers import pager_blocks
from zhengwen.content.selection import Selection
from zhengwen.fetching.titles import title_key, without_page_number
from zhengwen.page.context import TABLE
from zhengwen.page.model import TEXT, Block
from zhengwen.parts import Attachment, Entry, Image, Post
from zhengwen.pipeline import Extraction
from zhengwen.render.formats import Body, rewritten
from zhengwen.render.notes import renumbered
from zhengwen.render.tree import Branch

# A shorter line, such as "Ingredients", may well recur in the midst of an article.
MIN_REPEATED_LENGTH = 80
# These often stand on the last page only.
_CREDITS = ("authors", "source", "editor")


def joined(first: Extraction, later: Iterable[Extraction]) -> Article:
    """The first page's metadata with the body, the posts and the entries of all."""
    later = iter(later)
    second = next(later, None)
    if second is None:
        return first.article
    article = first.article
    if article.title and article.title != second.article.title:
        article = replace(article, title=without_page_number(article.title))
    whole = _Whole(title_key(article.title))
    for page in chain((first, second), later):
        whole.add(page)
        if not page.content.records.is_thread:  # a later page's starter is no author
            article = _with_credits(article, page.article)
    body = rewritten(
        article._body,
        "\n\n".join(filter(None, whole.texts)),
        whole.tree,
        whole.post_trees,
        images=tuple(whole.images.values()),
        attachments=tuple(whole.attachments.values()),
        posts=whole.posts,
        entries=tuple(whole.entries.values()),
        next_url=page.article.next_url,
    )
    return replace(article, _body=body)


class _Whole:
    """What the pages so far have given."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.texts: list[str] = []
        self.tree = Branch("")
        self.images: dict[str, Image] = {}
        self.attachments: dict[str, Attachment] = {}
        self.entries: dict[str, Entry] = {}
        self.posts: list[Post] = []
        self.post_trees: list[Branch] = []
        self._post_numbers: dict[object, int] = {}
        self._note_numbers: set[int] = set()
        self._said: set[str] = set()
        self._said_in_data = ""  # it may hold the later pages too, and with no paragraphs

    def add(self, page: Extraction) -> None:
        content = self._own_part(page, self._add_posts(page))
        body = Body(content, frozenset(self.images))
        self.texts.append(body.text)
        self.tree.children += renumbered(body.tree, self._note_numbers).children
        self.images |= {image.url: image for image in body.images}
        for attachment in page.article.attachments:
            self.attachments.setdefault(attachment.url, attachment)
        for entry in page.article.entries:
            self.entries.setdefault(entry.url, entry)
        said = [_key(block) for block in content.body.kept_blocks()]
        self._said.update(said)
        if content.is_from_data:
            self._said_in_data += "".join(said)

    def _add_posts(self, page: Extraction) -> list[bool]:
        """Add the page's new posts, and tell of each post whether an earlier page had it."""
        known = len(self.posts)
        numbers: list[int] = []
        keys = [(post.author, post.published, post.html) for post in page.article.posts]
        for key, post, tree in zip(
            keys, page.article.posts, page.article._body.post_trees, strict=True
        ):
            numbers.append(self._post_numbers.get(key, len(self.posts)))
            if numbers[-1] >= known:
                parent = None if post.parent is None else numbers[post.parent]
                self.posts.append(replace(post, parent=parent))
                self.post_trees.append(tree)
        self._post_numbers.update(zip(keys, numbers, strict=True))
        return [number < known for number in numbers]

    def _own_part(self, page: Extraction, is_old_post: list[bool]) -> Content:
        """The page without its pager, the title, and what earlier pages said."""
        content = page.content
        if content.is_from_data:
            own = _without(
                content.body, {b.index for b in content.body.kept_blocks() if self._was_said(b)}
            )
            rest = "".join(map(_key, own.kept_blocks()))
            # Data that still holds an earlier page is not cut where the pages are.
            if not any(len(said) > MIN_REPEATED_LENGTH / 3 and said in rest for said in self._said):
                return replace(content, body=own)
        shown = content.shown
        pager = pager_blocks(shown.page, page.article.url or "")
        dropped = self._repeats([b for b in shown.kept_blocks() if b.index not in pager])
        if not content.is_from_data:  # "Ibid." answers another mark on each page
            dropped -= content.footnotes.notes.keys()
        if content.records.is_thread:  # posts quote one another, so only a whole one is a repeat
            for post, is_old in zip(content.records.posts, is_old_post, strict=True):
                (dropped.update if is_old else dropped.difference_update)(post.blocks)
        own = _without(shown, dropped | pager)
        headline = shown.headline
        if self._said and headline is not None and self.title not in title_key(page.article.title):
            # A later page's own heading heads a section.
            own = replace(own, kept=(*own.kept[:headline], True, *own.kept[headline + 1 :]))
        return replace(content, shown=own, body=own)

    def _repeats(self, blocks: list[Block]) -> set[int]:
        def is_repeat(block: Block) -> bool:
            is_prose = block.kind == TEXT and not (block.context & TABLE and _is_short(block))
            is_title = bool(self.title) and title_key(block.text) == self.title
            return is_prose and (is_title or self._was_said(block))

        if self._said_in_data and all(self._was_said(b) for b in blocks if not _is_short(b)):
            return {block.index for block in blocks if _key(block) in self._said_in_data}
        edges = chain(takewhile(is_repeat, blocks), takewhile(is_repeat, reversed(blocks)))
        long = (block for block in blocks if not _is_short(block) and is_repeat(block))
        return {block.index for block in chain(edges, long)}

    def _was_said(self, block: Block) -> bool:
        key = _key(block)
        return key in self._said or (not _is_short(block) and key in self._said_in_data)


def _key(block: Block) -> str:
    return "".join(block.text.split())


def _without(selection: Selection, dropped: set[int]) -> Selection:
    kept = (keep and index not in dropped for index, keep in enumerate(selection.kept))
    return replace(selection, kept=tuple(kept))


def _is_short(block: Block) -> bool:
    return block.length < MIN_REPEATED_LENGTH


def _with_credits(article: Article, page: Article) -> Article:
    found = {n: getattr(page, n) for n in _CREDITS if getattr(page, n) and not getattr(article, n)}
    origins = tuple(item for item in page.provenance.items() if item[0] in found)
    return replace(article, _provenance=(*article.provenance.items(), *origins), **found)
