"""Knows the boxes in which an author sets a note or a warning apart."""

from __future__ import annotations

import re
from functools import lru_cache

from zhengwen.page.markup import words
from zhengwen.page.model import Block, Box
from zhengwen.render.inline import Piece
from zhengwen.render.tree import CALLOUT, CALLOUT_LABEL, Branch

MAX_BLOCKS = 40

# GitHub's five kinds, the gravest first, and the class names that stand for each.
_KINDS = {
    "caution": words("caution danger error"),
    "warning": words("warning warn attention"),
    "important": words("important"),
    "tip": words("tip success"),
    "note": words("note info"),
}
_FRAME = re.compile(
    r"(?:^|[ -])(?:admonition|admonitionblock|callout|notecard)(?:-block)?(?= |$)"
    r"|(?:alert|aside|block|box|callout|hint|macro|notice)[-_ ]+(?:is-)?"
    r"(?:note|info|tip|success|important|warn|caution|danger)"
)
_ALONE = words("note tip important warning caution danger")
_TAGS = words("div aside section blockquote details p")
# A title that says no more than the kind does.
LABEL = re.compile(
    r"\W*(?:note|info|tip|hint|important|warning|caution|danger|attention|hinweis|tipp|wichtig"
    r"|warnung|achtung|remarque|astuce|avertissement|nota|consejo|advertencia|примечание|совет"
    r"|важно|внимание|предупреждение|注|注意|注记|注解|注释|备注|備註|说明|信息|提示|小技巧|重要|警告"
    r"|小心|危险|危險|注記|ヒント|참고|주의|경고)\W*",
    re.IGNORECASE,
)
_TYPED = re.compile(rf"\[!({'|'.join(_KINDS)})\] ?", re.IGNORECASE)


def callout_kind(box: Box) -> str:
    """Which of the five kinds of callout the box is named as, or ""."""
    if box.tag not in _TAGS or box.last - box.first > MAX_BLOCKS:
        return ""
    if not _names_callout(box.classes):
        return ""
    stated = (box.element.attr(name) or "" for name in ("data-callout", "data-type", "type"))
    named = re.findall("[a-z]+", " ".join((box.classes, *stated)).lower())
    return next((kind for kind, names in _KINDS.items() if names.intersection(named)), "note")


@lru_cache(maxsize=512)  # a page repeats its classes
def _names_callout(classes: str) -> bool:
    return not _ALONE.isdisjoint(classes.lower().split()) or bool(_FRAME.search(classes.lower()))


def without_label(quotation: Branch, block: Block, pieces: list[Piece]) -> list[Piece]:
    """Move the words that only name a callout's kind from its first block to a label."""
    if typed := _TYPED.match(block.pieces[0]):  # Markdown that the site did not render
        quotation.attributes["class"] = CALLOUT + typed[1].lower()
        label, rest = typed[0].strip(), block.pieces[0][typed.end() :]
        pieces = [(rest, block.owners[0]), *pieces[1:]] if rest else pieces[1:]
    elif quotation.attributes and LABEL.fullmatch(block.text):
        label, pieces = block.text, []
    else:
        return pieces
    quotation.children.append(Branch("p", [label], {"class": CALLOUT_LABEL}))
    return pieces
