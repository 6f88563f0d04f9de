"""What a listing is written in, and whether a listing or a term is code at all."""

from __future__ import annotations

import re
from functools import cache

from zhengwen.page.enclosing import enclosing
from zhengwen.page.markup import words
from zhengwen.page.model import Block, Box
from zhengwen.page.text import HAN_LENGTH
from zhengwen.vocabulary.markup import LANGUAGE_ATTRIBUTES, LANGUAGES

MAX_WRAPPERS = 6
# A listing with no markup inside is prose if most of its characters are Chinese.
MIN_PROSE_HAN_SHARE = 0.6

_NAME = r"([a-z][\w+#-]{0,23})(?![\w+#-])"
_IN_CLASS = re.compile(
    r"(?<![\w-])(?:(?:mw-highlight-)?lang(?:uage)?[-:]|highlight-(?:source-|text-)?"
    rf"|brush: ?|src-|enlighter-l-){_NAME}"
)
_ATTRIBUTES = (*LANGUAGE_ATTRIBUTES, "data-enlighter-language", "data-tagsearch-lang")
_NO_LANGUAGE = words("output plain plaintext raw text")
_BEYOND_PYGMENTS = words(
    """apache astro cmd conf csv dot env gitignore gradle jsonc json5 log math mdx mermaid
    plantuml prisma regex shellscript stylus svelte svg tsv vb vue wasm x86asm"""
)
_SIGNATURE_PARTS = ".sig-name, .descname"


def language_of(block: Block) -> str:
    """The language that the listing, its <code> or its wrappers name, or ""."""
    code = enclosing(block.owners[0], "code")
    boxes = [code] if code.index > block.box.index else []
    box: Box | None = block.box
    while box is not None and len(boxes) < MAX_WRAPPERS and box.last - box.first <= MAX_WRAPPERS:
        boxes.append(box)
        box = box.parent
    names = (name for box in boxes for name in _named_languages(box))
    name = next((name for name in names if name in _languages()), "")
    return "" if name in _NO_LANGUAGE else name


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers  # only pages with listings pay for it

    aliases = (lexer[1] for lexer in get_all_lexers(plugins=False))
    return LANGUAGES.union(_BEYOND_PYGMENTS, *aliases)


def _named_languages(box: Box) -> list[str]:
    names = [(box.element.attr(attribute) or "").lower() for attribute in _ATTRIBUTES]
    classes = box.classes.lower()
    # As in `hljs python`. Here and in `lang`, a rare language's name means something else.
    bare = [box.element.attr("lang") or "", *(classes.split() if box.last - box.first < 3 else ())]
    return names + _IN_CLASS.findall(classes) + [name for name in bare if name in LANGUAGES]


def is_signature(term: Box) -> bool:
    """Whether a term declares a function, a class or the like, as in a library's manual."""
    element = term.element
    if "sig" in term.classes.split() or element.select_one(_SIGNATURE_PARTS) is not None:
        return True
    code = element.find("code")
    return code is not None and "(" in code.text and code.text.strip() == element.text.strip()


def is_prose(block: Block) -> bool:
    """Notices and answers are often pasted into a bare <pre>, to keep their line ends."""
    han = (block.length - len(block.text)) / (HAN_LENGTH - 1)
    if han < MIN_PROSE_HAN_SHARE * len(block.text) or "。" not in block.text:
        return False
    return block.box.element.find("code") is None and not language_of(block)
