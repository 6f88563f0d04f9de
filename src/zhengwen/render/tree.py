"""The body as a small tree. Only this vocabulary can be written, so no page markup gets through."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

import turbohtml

from zhengwen.page.markup import words

HEADING_TAGS = words("h2 h3 h4 h5 h6")
LIST_TAGS = words("ol ul")
_INLINE_TAGS = words("a br code del em img mark q span strong sub sup time u video audio iframe")
_CONTAINER_TAGS = LIST_TAGS | words("blockquote div dl figure section table tbody thead")
BLOCK_TAGS = HEADING_TAGS | _CONTAINER_TAGS | words("caption dd dt figcaption hr li p pre td th tr")
ALLOWED_TAGS = _INLINE_TAGS | BLOCK_TAGS
ALLOWED_ATTRIBUTES = words(
    """allowfullscreen alt class colspan controls datetime href id poster rowspan sandbox src start
    title"""
)
_VOID_TAGS = words("br hr img")
_ADDRESSING = ("href", "src", "poster", "id")

# A footnote is the branch with this `id` and its number, and its marks are links to it.
NOTE_ID = "fn-"
# The classes that the tree uses.
MATH = "math"
NOTE_MARK = "footnote-ref"
NOTE_LABEL = "footnote-label"
BYLINE = "byline"
SIGNATURE = "signature"  # a term that declares a function or a class
CALLOUT = "callout-"  # and then its kind, on a quotation
CALLOUT_LABEL = "label"


class Branch:
    """An element of the body. With no tag, it only holds its children, as the root does."""

    def __init__(
        self,
        tag: str,
        children: list[Branch | str] | None = None,
        attributes: dict[str, str] | None = None,
    ) -> None:
        self.tag = tag
        self.children = [] if children is None else children
        self.attributes = {} if attributes is None else attributes
        self.depth = 0
        self.origin: object = None  # what on the page it stands for

    def add(self, tag: str, origin: object = None) -> Branch:
        child = Branch(tag)
        child.depth = self.depth + 1
        child.origin = origin
        self.children.append(child)
        return child

    def last(self) -> Branch | None:
        child = self.children[-1] if self.children else None
        return child if isinstance(child, Branch) else None

    def resume(self, tag: str, origin: object) -> Branch:
        """The last child if it stands for `origin`, else a new one: order is never changed."""
        last = self.last()
        if last is not None and last.origin is origin and last.tag == tag:
            return last
        return self.add(tag, origin)

    def resume_at(self, number: int, origin: object) -> Branch:
        """The numbered list for `origin` whose next item has this number."""
        listed = self.resume("ol", origin)
        if number != int(listed.attributes.get("start", 1)) + len(listed.children):
            listed = self.add("ol", origin) if listed.children else listed
            listed.attributes["start"] = str(number)
        return listed

    def branches(self) -> list[Branch]:
        return [child for child in self.children if isinstance(child, Branch)]

    def descendants(self) -> list[Branch]:
        """In no set order."""
        found = self.branches()
        for branch in found:
            found.extend(branch.branches())
        return found

    def text(self) -> str:
        return "".join([c.text() if isinstance(c, Branch) else c for c in self.children])

    def around(self, children: list[Branch | str]) -> Branch:
        """A copy with other children."""
        return Branch(self.tag, children, self.attributes)


def readdressed(branch: Branch, addresses: Mapping[str, str]) -> Branch:
    """A copy in which each URL or id that is among `addresses` has its new value."""
    return Branch(
        branch.tag,
        [c if isinstance(c, str) else readdressed(c, addresses) for c in branch.children],
        {k: addresses.get(v, v) if k in _ADDRESSING else v for k, v in branch.attributes.items()},
    )


def to_html(root: Branch) -> str:
    parts: list[str] = []
    _write_children(root, "\n", parts)
    return "".join(parts[1:])


def _write_children(parent: Branch, separator: str, parts: list[str]) -> None:
    """Recursive, since the builder bounds the depth."""
    for child in parent.children:
        parts.append(separator)
        if isinstance(child, str):
            parts.append(_escaped(child, False))
        else:
            _write(child, parts)


def _write(branch: Branch, parts: list[str]) -> None:
    assert branch.tag in ALLOWED_TAGS
    parts.append(f"<{branch.tag}")
    for name, value in branch.attributes.items():
        assert name in ALLOWED_ATTRIBUTES
        parts.append(f' {name}="{_escaped(value, True)}"')
    parts.append(">")
    if branch.tag not in _VOID_TAGS:
        separator = "\n" if branch.tag in _CONTAINER_TAGS else ""
        _write_children(branch, separator, parts)
        parts.append(f"{separator}</{branch.tag}>")


def _escaped(text: str, quote: bool) -> str:
    for character in text:  # compiled, this is quicker than the searches that it spares
        if character in "&<>" or (quote and character in "\"'"):
            return escape(text, quote)
    return text


def from_html(html: str) -> Branch:
    """The tree that `to_html` wrote, for an article that has travelled without it."""
    return Branch("", _read(turbohtml.parse_fragment(html), ""))


def _read(parent: turbohtml.Node, tag: str) -> list[Branch | str]:
    children: list[Branch | str] = []
    for node in parent:
        if isinstance(node, turbohtml.Text):
            if node.data != "\n" or (tag and tag not in _CONTAINER_TAGS):
                children.append(node.data)
        elif isinstance(node, turbohtml.Element):
            inner = _read(node, node.tag)
            attributes = {n: node.attr(n) or "" for n in node.attrs if n in ALLOWED_ATTRIBUTES}
            children += [Branch(node.tag, inner, attributes)] if node.tag in ALLOWED_TAGS else inner
    return children
