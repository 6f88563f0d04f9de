"""Cuts the body into passages."""

from __future__ import annotations

from zhengwen.parts import Chunk
from zhengwen.render.formats import Body, Rendered


def cut(body: Body | Rendered, max_chars: int) -> tuple[Chunk, ...]:
    markdown = body.markdown
    passages = (markdown[n : n + max_chars] for n in range(0, len(markdown), max_chars))
    return tuple(Chunk(text=passage, markdown=passage, headings=()) for passage in passages)
