"""Reads all metadata of a page."""

from __future__ import annotations

from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.selection.model import Selection


def read_metadata(selection: Selection, options: Options) -> Metadata:
    for block in selection.page.blocks:
        if block.box.tag == "h1" and block.text:
            return Metadata(title=block.text, headline_block=block.index)
    return Metadata()
