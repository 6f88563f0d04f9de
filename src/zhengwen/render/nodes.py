"""The body as a small tree. Only this vocabulary can be written, so no page markup gets through."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from zhengwen.page.markup import words

HEADING_TAGS = words("h2 h3 h4 h5 h6")
_INLINE_TAGS = words("a br code del em img kbd mark q span strong sub sup u video audio iframe")
_CONTAINER_TAGS = words("blockquote dl figure ol table tbody thead ul")
_BLOCK_TAGS = words("caption dd dt figcaption hr li p pre td th tr")
ALLOWED_TAGS = HEADING_TAGS | _INLINE_TAGS | _CONTAINER_TAGS | _BLOCK_TAGS
ALLOWED_ATTRIBUTES = words(
    "allowfullscreen alt class colspan controls href poster rowspan sandbox src start title"
)
_VOID_TAGS = words("br hr img")


@dataclass(slots=True, eq=False)
class Node:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Node | str] = field(default_factory=list)
    depth: int = 0
    origin: object = None  # what on the page it stands for

    def add(self, tag: str, origin: object = None, **attributes: str) -> Node:
        child = Node(tag, attributes, [], self.depth + 1, origin)
        self.children.append(child)
        return child

    def last(self) -> Node | None:
        child = self.children[-1] if self.children else None
        return child if isinstance(child, Node) else None

    def resume(self, tag: str, origin: object) -> Node:
        """The last child if it stands for `origin`, else a new one: order is never changed."""
        last = self.last()
        if last is not None and last.origin is origin and last.tag == tag:
            return last
        return self.add(tag, origin)


def to_html(root: Node) -> str:
    parts: list[str] = []
    for child in root.children:
        _write(child, parts)
        parts.append("\n")
    return "".join(parts[:-1])


def _write(node: Node | str, parts: list[str]) -> None:
    """Recursive, since the builder bounds the depth."""
    if isinstance(node, str):
        parts.append(escape(node, quote=False))
        return
    assert node.tag in ALLOWED_TAGS and ALLOWED_ATTRIBUTES.issuperset(node.attributes)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.attributes.items())
    parts.append(f"<{node.tag}{attributes}>")
    if node.tag in _VOID_TAGS:
        return
    separator = "\n" if node.tag in _CONTAINER_TAGS else ""
    for child in node.children:
        parts.append(separator)
        _write(child, parts)
    parts.append(f"{separator}</{node.tag}>")
