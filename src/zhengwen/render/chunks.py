"""Cuts the body's tree into passages: at sections, then at paragraphs, then at sentences."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from zhengwen.errors import OptionError
from zhengwen.parts import Chunk
from zhengwen.render.grid import head_rows, rows_in, unspanned
from zhengwen.render.markdown import to_markdown
from zhengwen.render.text import raised
from zhengwen.render.tree import (
    BLOCK_TAGS,
    BYLINE,
    HEADING_TAGS,
    LIST_TAGS,
    MATH,
    SIGNATURE,
    Branch,
)

LEAST_LIMIT = 2  # one character and its escape

Part = Branch | str
# Puts some of a branch's parts back into what surrounds them, given the position of the first.
Wrap = Callable[[list[Part], int], list[Part]]

_SENTENCE_END = re.compile(r"[。！？；…]++[”’」』）)]*+ ?|[.!?]++[\"”’)]*+ (?![a-z])")
_WORD_END = re.compile(r"\s++|[，、：。！？；]++")
_NO_END = re.compile("(?!)")
_LINE_END = re.compile(r"\n")
# Runs of inline parts. The writers pass through tags that they do not know.
_SENTENCE, _WORD = "sentence", "word"
_SEPARATORS = {"tr": "\n", "li": "\n", "dd": "\n", "td": "\t", "th": "\t"}


def cut(tree: Branch, max_chars: int) -> tuple[Chunk, ...]:
    if type(max_chars) is not int or max_chars < LEAST_LIMIT:
        raise OptionError(
            f"max_chars must be a whole number from {LEAST_LIMIT} up, not {max_chars!r}"
        )
    cutter = _Cutter(max_chars)
    cutter.cut_sections(tree, [], [])
    return tuple(cutter.chunks)


class _Cutter:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.chunks: list[Chunk] = []
        self.headings: tuple[str, ...] = ()
        self.lead: list[Part] = []  # headings or a byline, which wait for the text below them

    def cut_sections(self, parent: Branch, path: list[Branch], lead: list[Part]) -> None:
        """Each heading, each post and each signature starts a chunk."""
        blocks: list[Part] = []
        for child in _runs(parent, "p", _NO_END) if parent.tag == "dd" else parent.children:
            tag = child.tag if isinstance(child, Branch) else ""
            if isinstance(child, Branch) and (tag in HEADING_TAGS or tag == "section"):
                if blocks or tag == "section" or (lead and path and path[-1].tag >= tag):
                    self.cut_section(lead, blocks, path)
                    lead, blocks = [], []
                if tag == "section":
                    self.cut_sections(child, path, [])
                else:
                    path = [*(above for above in path if above.tag < tag), child]
                    lead.append(child)
            elif isinstance(child, Branch) and tag == "dl" and _is_signature(child.children[0]):
                self.cut_section(lead, blocks, path)
                lead, blocks = [], []
                self.cut_declarations(child, path)
            elif isinstance(child, Branch) and child.attributes.get("class") == BYLINE:
                lead.append(child)
            elif tag != "hr":
                blocks.append(child)
        self.cut_section(lead, blocks, path)

    def cut_declarations(self, terms: Branch, path: list[Branch]) -> None:
        """A signature heads its description. Several may share one."""
        lead: list[Part] = []
        inner = path
        for child in terms.branches():
            if child.tag == "dt":
                inner = inner if lead else [*path, child]
                lead.append(child)
            else:
                self.cut_sections(child, inner, lead)
                lead = []
        self.cut_section(lead, [], inner)

    def cut_section(self, lead: list[Part], blocks: list[Part], path: list[Branch]) -> None:
        self.headings = tuple(_text([heading]) for heading in path)
        self.lead = lead
        self.pack(blocks, _as_they_are)
        self.flush_lead()

    def flush_lead(self) -> None:
        lead, self.lead = self.lead, []
        self.pack(lead, _as_they_are)

    def pack(self, parts: Sequence[Part], wrap: Wrap) -> None:
        """Fill each chunk with as many of the parts as fit, and divide a part that never does."""
        start = 0
        while start < len(parts):
            if count := self.most_that_fit(parts, start, wrap):
                self.emit(wrap(list(parts[start : start + count]), start))
                start += count
            elif self.lead and self.fits(wrap([parts[start]], start)):
                self.flush_lead()
            else:
                self.divide(parts[start], wrap, start)
                start += 1

    def most_that_fit(self, parts: Sequence[Part], start: int, wrap: Wrap) -> int:
        """By doubling and halving: escapes and markers make only the written length exact."""
        fitting, too_many = 0, len(parts) - start + 1
        step = 1
        while fitting + 1 < too_many:
            count = min(fitting + step, (fitting + too_many + 1) // 2, too_many - 1)
            if self.fits(self.lead + wrap(list(parts[start : start + count]), start)):
                fitting, step = count, step * 4
            else:
                too_many = count
        return fitting

    def divide(self, part: Part, wrap: Wrap, position: int) -> None:
        def outer(parts: list[Part], _: int) -> list[Part]:
            return wrap(parts, position)

        is_unit = isinstance(part, str) or _is_unit(part)
        if is_unit and wrap is not _as_they_are and self.fits([part]):
            self.pack([part], _as_they_are)  # better whole than in its list or quotation
        elif isinstance(part, str):
            self.pack(part, outer if len(part) > 1 else _as_they_are)
        elif part.tag in (_SENTENCE, _WORD):
            self.pack(
                _runs(part, _WORD, _WORD_END) if part.tag == _SENTENCE else part.children, outer
            )
        elif part.tag == "table":
            self.divide_table(part, outer)
        else:
            parts, shell = _opened(part)

            def inner(parts: list[Part], start: int) -> list[Part]:
                return wrap([shell(parts, start)], position)

            if self.fits(inner(["x" * (self.limit // 4 + 1)], 0)):
                self.pack(parts, inner)
            else:  # its markers, or a link's address, would crowd out its text
                self.pack(
                    _unwrapped(part, parts), _as_they_are if part.tag in BLOCK_TAGS else outer
                )

    def divide_table(self, table: Branch, wrap: Wrap) -> None:
        """Each piece repeats the head. A row that is too long for that gives its cells as text."""
        head = head_rows(table)
        given = rows_in(table)[len(head) :]
        rows = unspanned(given)

        def headed(parts: list[Part], _: int) -> list[Part]:
            groups: list[Part] = [Branch("thead", list(head))] if head else []
            return wrap([Branch("table", [*groups, Branch("tbody", parts)])], 0)

        captions = [Branch("p", c.children) for c in table.branches() if c.tag == "caption"]
        self.lead = [*self.lead, *captions]
        fitting = [self.fits(headed([row], 0)) for row in rows]
        if not fitting or not fitting[0]:
            self.pack([Branch("p", cell.children) for row in head for cell in row.branches()], wrap)
        ends = [n for n in range(1, len(rows)) if fitting[n] != fitting[n - 1]]
        for start, end in pairwise([0, *ends, len(rows)] if rows else []):
            if fitting[start]:
                self.pack(rows[start:end], headed)
            else:
                cells = (cell for row in given[start:end] for cell in row.branches())
                self.pack([Branch("div", cell.children) for cell in cells], wrap)

    def fits(self, parts: list[Part]) -> bool:
        return len(_text(parts)) <= self.limit and len(to_markdown(Branch("", parts))) <= self.limit

    def emit(self, parts: list[Part]) -> None:
        parts, self.lead = self.lead + parts, []
        text, markdown = _text(parts), to_markdown(Branch("", parts))
        if markdown:
            self.chunks.append(Chunk(text=text, markdown=markdown, headings=self.headings))


def _as_they_are(parts: list[Part], _: int) -> list[Part]:
    return parts


def _is_signature(part: Part) -> bool:
    return isinstance(part, Branch) and part.attributes.get("class") == SIGNATURE


def _is_unit(branch: Branch) -> bool:
    return branch.tag in ("table", "pre", _WORD) or branch.attributes.get("class") == MATH


def _opened(branch: Branch) -> tuple[Sequence[Part], Callable[[list[Part], int], Branch]]:
    """The branch's largest parts, and how to put a copy of it around some of them."""
    if branch.tag == "pre":
        code = branch.last() or branch
        lines = _split(branch.text(), _LINE_END)
        words = [Branch(_SENTENCE, [line]) for line in lines]
        return words, lambda parts, _: Branch("pre", [Branch("code", parts, code.attributes)])
    if branch.tag == "ol":
        first = int(branch.attributes.get("start", 1))
        return branch.children, lambda parts, n: Branch("ol", parts, {"start": str(first + n)})
    if branch.tag in ("img", "video", "audio", "iframe"):
        name = branch.attributes.get("alt") or branch.attributes.get("title", "")
        return _runs(Branch("", [name]), _WORD, _WORD_END), lambda parts, _: Branch("", parts)
    return _runs(branch, _SENTENCE, _SENTENCE_END), lambda parts, _: branch.around(parts)


def _unwrapped(branch: Branch, parts: Sequence[Part]) -> Sequence[Part]:
    if branch.tag in LIST_TAGS:
        return [Branch("div", item.children) for item in branch.branches()]
    if branch.tag == "pre":
        return [Branch("p", [line.strip()]) for line in branch.text().split("\n")]
    return parts


def _runs(branch: Branch, tag: str, end: re.Pattern[str]) -> list[Part]:
    """The branch's blocks, and its inline children in runs that stop at each `end`."""
    runs: list[Part] = []
    run: Branch | None = None
    for child in branch.children:
        if isinstance(child, Branch) and child.tag in BLOCK_TAGS:
            runs.append(child)
            run = None
            continue
        for part in _split(child, end) if isinstance(child, str) else [child]:
            if part and run is None:
                run = Branch(tag)
                runs.append(run)
            if part and run is not None:
                run.children.append(part)
            if part == "" or (isinstance(part, Branch) and part.tag == "br"):
                run = None
    return runs


def _split(text: str, end: re.Pattern[str]) -> list[str]:
    """The text's stretches, with an empty string after each that an `end` closes."""
    stretches, start = [], 0
    for match in end.finditer(text):
        stretches += [text[start : match.end()], ""]
        start = match.end()
    return [*stretches, text[start:]] if start < len(text) else stretches


def _text(parts: list[Part]) -> str:
    written: list[str] = []
    _write_text(Branch("", parts), written)
    is_listing = parts and isinstance(parts[0], Branch) and parts[0].tag == "pre"
    return "".join(written).rstrip().lstrip("\n" if is_listing else None)


def _write_text(parent: Branch, written: list[str]) -> None:
    """As `Article.text` has it: with no pictures, bylines or markers."""
    gap = ""
    for position, child in enumerate(parent.children):
        if isinstance(child, str):
            written += [gap, child] if gap else [child]
            gap = ""
        elif child.tag == "sup":
            written.append(gap + raised(child.text(), written[-1] if written and not gap else ""))
            gap = ""
        elif child.tag not in BLOCK_TAGS:
            written += ["\n"] if child.tag == "br" else [gap] if gap else []
            _write_text(child, written)
            gap = ""
        elif child.attributes.get("class") != BYLINE and (
            child.tag in ("td", "th") or child.text()
        ):
            is_close = parent.tag in ("li", "table")
            gap = _SEPARATORS.get(child.tag, "\n" if is_close else "\n\n")
            written += [gap] if position else []
            _write_text(child, written)
