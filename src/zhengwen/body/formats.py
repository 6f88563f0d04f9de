"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from html import escape

from zhengwen.article import Image
from zhengwen.body.text import plain_text
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.selection.model import Selection


class Body:
    def __init__(self, selection: Selection, metadata: Metadata, options: Options) -> None:
        self.text = self.markdown = plain_text(selection.page, selection.kept)
        self.html = "\n".join(f"<p>{escape(text)}</p>" for text in self.text.split("\n\n") if text)
        self.images: tuple[Image, ...] = ()
        self.media_verdicts: dict[int, tuple[bool, str]] = {}
