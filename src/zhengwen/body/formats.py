"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from zhengwen.article import Image
from zhengwen.body.choice import MediaChoice, choose_media
from zhengwen.body.markdown import to_markdown
from zhengwen.body.nodes import to_html
from zhengwen.body.structured import structured_selection
from zhengwen.body.text import plain_text
from zhengwen.body.tree import build_tree
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.selection.model import Selection


class Body:
    """Rendering only reads the page, so threads that race to a format get equal results."""

    def __init__(self, selection: Selection, metadata: Metadata, options: Options) -> None:
        structured = None if options.body_selector else structured_selection(selection, metadata)
        self.is_structured = structured is not None
        self._selection = structured or selection
        # Block indices belong to the page that they were counted on.
        self._metadata = replace(metadata, headline_block=None) if structured else metadata
        self._options = options

    @cached_property
    def text(self) -> str:
        return plain_text(self._selection.page, self._selection.kept)

    @cached_property
    def html(self) -> str:
        return to_html(build_tree(self._selection, self._media.chosen, self._options.links))

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self.html)

    @cached_property
    def images(self) -> tuple[Image, ...]:
        return tuple(
            Image(media.url, media.alt, " ".join(block.text for block in media.captions))
            for media in self._media.chosen.values()
            if media.tag == "img"
        )

    @property
    def media_verdicts(self) -> dict[int, tuple[bool, str]]:
        """Whether each media block and caption of the page is kept, and why, by block index."""
        return {} if self.is_structured else self._media.verdicts

    @cached_property
    def _media(self) -> MediaChoice:
        return choose_media(self._selection, self._metadata, self._options)
