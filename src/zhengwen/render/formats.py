"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from zhengwen.content.model import Content
from zhengwen.parts import Attachment, Entry, Image, Post
from zhengwen.render.markdown import to_markdown
from zhengwen.render.nodes import to_html
from zhengwen.render.text import plain_text
from zhengwen.render.tree import build_tree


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

    def __getstate__(self) -> list[Any]:
        # By position, so a field added at the end has its default in an older pickle.
        return [getattr(self, field.name) for field in fields(self)]

    def __setstate__(self, state: list[Any]) -> None:
        self.__dict__.update(vars(Rendered(*state)))


class Body:
    """Rendering only reads the page, so threads that race to a format get equal results."""

    def __init__(self, content: Content) -> None:
        self._content = content

    @cached_property
    def text(self) -> str:
        return plain_text(self._content.body.page, self._content.body.kept)

    @cached_property
    def html(self) -> str:
        return to_html(
            build_tree(self._content.body, self._content.media.chosen, self._content.options.links)
        )

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.html)

    @cached_property
    def images(self) -> tuple[Image, ...]:
        return tuple(
            Image(media.url, media.alt, " ".join(block.text for block in media.captions))
            for media in self._content.media.chosen.values()
            if media.tag == "img"
        )

    @cached_property
    def posts(self) -> tuple[Post, ...]:
        posts = []
        for found in self._content.records.posts:
            shown, own = self._content.shown, set(found.blocks)
            kept = tuple(b.index in own and bool(b.text) for b in shown.page.blocks)
            html = to_html(build_tree(replace(shown, kept=kept), {}, self._content.options.links))
            posts.append(
                Post(
                    author=found.author,
                    published=found.published,
                    text=plain_text(shown.page, kept),
                    html=html,
                    markdown=to_markdown(html),
                    url=found.url,
                    parent=found.parent,
                )
            )
        return tuple(posts)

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
        return self._content.records.is_thread

    def __reduce__(self) -> tuple[type[Rendered], tuple[Any, ...]]:
        # The parsed page must not travel.
        return Rendered, tuple(getattr(self, field.name) for field in fields(Rendered))
