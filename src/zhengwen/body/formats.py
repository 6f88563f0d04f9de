"""The selected body in each format, rendered on first use."""

from __future__ import annotations

from html import escape

from zhengwen.article import Image
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.selection.model import Selection


class Body:
    def __init__(self, selection: Selection, metadata: Metadata, options: Options) -> None:
        texts = [block.text for block in selection.kept_blocks()]
        self.text = self.markdown = "\n\n".join(texts)
        self.html = "\n".join(f"<p>{escape(text)}</p>" for text in texts)
        self.images: tuple[Image, ...] = ()
