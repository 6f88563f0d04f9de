"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from functools import cached_property

from zhengwen.content.model import Content
from zhengwen.parts import Image
from zhengwen.render.markdown import to_markdown
from zhengwen.render.nodes import to_html
from zhengwen.render.text import plain_text
from zhengwen.render.tree import build_tree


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
