"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from zhengwen.content.footnotes import Footnotes
from zhengwen.content.media.model import Media
from zhengwen.content.model import Content
from zhengwen.metadata.model import Metadata
from zhengwen.page.model import Box
from zhengwen.parts import Attachment, Entry, Image, Post
from zhengwen.render.building import TreeBuilder
from zhengwen.render.grid import Grids
from zhengwen.render.markdown import to_markdown
from zhengwen.render.posts import section
from zhengwen.render.text import plain_text
from zhengwen.render.tree import Branch, from_html, to_html


@dataclass(frozen=True)
class Rendered:
    """A body apart from its page: pickled, joined from several pages, or rewritten."""

    text: str
    html: str
    markdown: str
    images: tuple[Image, ...]
    attachments: tuple[Attachment, ...] = ()
    posts: tuple[Post, ...] = ()
    entries: tuple[Entry, ...] = ()
    next_url: str | None = None
    is_thread: bool = False

    @cached_property
    def tree(self) -> Branch:
        return from_html(self.html)

    @cached_property
    def post_trees(self) -> Sequence[Branch]:
        return [from_html(post.html) for post in self.posts]

    def __getstate__(self) -> list[Any]:
        # By position, so a field added at the end has its default in an older pickle.
        return [getattr(self, field.name) for field in fields(self)]

    def __setstate__(self, state: list[Any]) -> None:
        self.__dict__.update(vars(Rendered(*state)))


class Body:
    """Rendering only reads the page, so threads that race to a format get equal results."""

    def __init__(self, content: Content, left_out: Container[str] = ()) -> None:
        """`left_out` has the addresses of pictures that an earlier page showed."""
        self._content = content
        self._left_out = left_out

    @property
    def metadata(self) -> Metadata:
        return self._content.metadata

    @cached_property
    def text(self) -> str:
        body = self._content.body
        return plain_text(body.kept_blocks(), Grids(body.page))

    @cached_property
    def html(self) -> str:
        return to_html(self.tree)

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.tree)

    @cached_property
    def tree(self) -> Branch:
        content = self._content
        builder = TreeBuilder(
            content.body.page,
            content.body.kept,
            self._chosen,
            content.options.links,
            content.headings,
            content.footnotes,
        )
        return self._thread(builder) if self.is_thread else builder.build(builder.shown)

    def _thread(self, builder: TreeBuilder) -> Branch:
        posts = self._content.records.posts
        numbers = {index: number for number, post in enumerate(posts) for index in post.blocks}
        root = Branch("")
        for number, blocks in groupby(builder.shown, lambda block: numbers.get(block.index)):
            tree = builder.build(list(blocks))
            if number is None:
                root.children += tree.children
                continue
            post = posts[number]
            answered = None if post.parent is None else posts[post.parent].author
            root.children.append(section(tree, post.author, post.published, answered))
        return root

    @cached_property
    def _chosen(self) -> dict[Box, Media]:
        chosen = self._content.media.chosen
        return {box: media for box, media in chosen.items() if media.url not in self._left_out}

    @cached_property
    def images(self) -> tuple[Image, ...]:
        return tuple(
            Image(media.url, media.alt, " ".join(block.text for block in media.captions))
            for media in self._chosen.values()
            if media.tag == "img"
        )

    @cached_property
    def post_trees(self) -> Sequence[Branch]:
        content, posts = self._content, self._content.records.posts
        if not posts:
            return []
        page = content.shown.page
        inside = {index for post in posts for index in post.blocks}
        kept = [bool(block.text) and block.index in inside for block in page.blocks]
        chosen = self._chosen if self.is_thread else {}
        headings = content.headings if self.is_thread else {}
        builder = TreeBuilder(page, kept, chosen, content.options.links, headings, Footnotes())
        shown = {block.index: block for block in builder.shown}
        return [builder.build([shown[n] for n in post.blocks if n in shown]) for post in posts]

    @cached_property
    def posts(self) -> tuple[Post, ...]:
        page = self._content.shown.page
        grids = Grids(page)
        return tuple(
            Post(
                author=post.author,
                published=post.published,
                text=plain_text([page.blocks[index] for index in post.blocks], grids),
                html=to_html(tree),
                markdown=to_markdown(tree),
                url=post.url,
                parent=post.parent,
            )
            for post, tree in zip(self._content.records.posts, self.post_trees, strict=True)
        )

    @property
    def attachments(self) -> tuple[Attachment, ...]:
        return self._content.attachments

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self._content.records.entries

    @property
    def next_url(self) -> str | None:
        return self._content.records.next_url

    @property
    def is_thread(self) -> bool:
        return self._content.records.is_thread and not self._content.is_from_data

    def __reduce__(self) -> tuple[type[Rendered], tuple[Any, ...]]:
        # The parsed page must not travel.
        return Rendered, tuple(getattr(self, field.name) for field in fields(Rendered))


def rewritten(
    body: Body | Rendered, text: str, tree: Branch, post_trees: Sequence[Branch], **changes: Any
) -> Rendered:
    """The body with other trees, from which its formats and its posts' follow."""
    changes |= {"text": text, "html": to_html(tree), "markdown": to_markdown(tree)}
    changes["posts"] = tuple(
        replace(post, html=to_html(own), markdown=to_markdown(own))
        for post, own in zip(changes.get("posts", body.posts), post_trees, strict=True)
    )
    kept = {f.name: getattr(body, f.name) for f in fields(Rendered) if f.name not in changes}
    rendered = Rendered(**kept, **changes)
    vars(rendered).update(tree=tree, post_trees=post_trees)
    return rendered
