"""The body's tree as GitHub-flavoured Markdown."""

from __future__ import annotations

import re
import unicodedata

from zhengwen.page.editors import DONE, NOT_DONE
from zhengwen.page.markup import words
from zhengwen.render.grid import head_rows, rows_in
from zhengwen.render.tree import (
    BLOCK_TAGS,
    CALLOUT,
    CALLOUT_LABEL,
    HEADING_TAGS,
    LIST_TAGS,
    MATH,
    NOTE_ID,
    NOTE_LABEL,
    NOTE_MARK,
    Branch,
    to_html,
)

MAX_FILLED_WIDTH = 30

_BREAK = "  \n"
_DELIMITERS = {"strong": "**", "em": "*", "del": "~~"}
_PLAYER_TAGS = words("video audio iframe")
_WRITTEN_TAGS = _PLAYER_TAGS | words("a br code del em img q span strong sub sup")
_TAGGED_IN_CELL = words("blockquote li ol ul") | HEADING_TAGS
_GROUPING_TAGS = words("dd dl figure")
_BEYOND_PIPES = words("pre table")

# An underscore within a word is no emphasis.
_ACTIVE = re.compile(r"[\\`*\[\]~]|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w*(?:;|$))")
# GitHub makes a link of an address up to the next space, backslashes and all.
_ADDRESS = re.compile(
    r"(?<![A-Za-z])(https?://(?>[!-'*-;=?-~]|\([\w.,%-]*+\)|(?<=[/=_#-])\w++)+"
    r"(?<![.,;:!?'\"*~]))"
)
_TASKS = {f"{DONE} ": "[x] ", f"{NOT_DONE} ": "[ ] ", r"\[x\] ": "[x] ", r"\[ \] ": "[ ] "}
_OPENS_BLOCK = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=[-+#>=|:])")
_CLOSES_HEADING = re.compile(r"(?<![^ ])(?=#+$)")
_ACTIVE_IN_URL = re.compile(r"[\\()]|&(?=#?\w+;)")
_PLAIN_PARENTHESES = re.compile(r"[^\\()&]*+(?:\([^\\()&]*+\)[^\\()&]*+)*+")
_BARE_URL = re.compile(r"https?://[!-;=?-~]+")
_BACKTICKS = re.compile("`+")
# LaTeX ignores spaces, and a space disarms what Markdown would read as a tag, link or emphasis.
_ACTIVE_IN_FORMULA = re.compile(
    r"<(?=\S)|&(?=#?\w+;)|\](?=[(\[:])|\[(?=\^)|(?<![^\W_])_(?=\S)|~(?=\S)"
    r"|(?<=\S)(?=\*)(?!(?<=[a-z])\*[{}])|(?!(?<=[a-z])\*[{}])\*(?=\S)"  # but `align*` is a name
)
_BLANK_LINE = re.compile(r"\n(?=[ \t]*+\n)")
_BRACKETED_MARKS = re.compile(r"\\\[((?:\[\^\d+\][-–,;]? ?)+)\\\](?![(:])")


def to_markdown(root: Branch) -> str:
    return _Writer().blocks(root, False)


class _Writer:
    def __init__(self) -> None:
        self.in_cell = self.in_link = False
        self.marks = 0  # how many footnote marks have been written
        # A parser sees no mark inside an HTML table, and drops a note that has none.
        self.cited: set[str] = set()
        self.cited_in_html: set[str] = set()

    def blocks(self, parent: Branch, is_tight: bool) -> str:
        parts: list[str] = []
        before = ""
        is_twin = False
        for block in _blocks_of(parent):
            # Two lists in a row are told apart by their markers.
            is_twin = block.tag == before and not is_twin
            if not (written := self.block(block, is_twin)):
                continue
            if parts and block.tag == before == "section":
                parts.append("\n\n---")
            if parts:
                can_interrupt = block.tag in LIST_TAGS and "start" not in block.attributes
                parts.append("\n" if is_tight and can_interrupt else "\n\n")
            parts.append(written)
            before = block.tag
        return "".join(parts)

    def block(self, block: Branch, is_twin: bool) -> str:
        tag = block.tag
        if tag == "p":
            return self.paragraph(block)
        if tag in HEADING_TAGS:
            line = self.line(block).replace(_BREAK, " ")
            line = _CLOSES_HEADING.sub(r"\\", line) if line.endswith("#") else line
            return line and "#" * int(tag[1]) + " " + line
        if tag in LIST_TAGS:
            return self.items(block, is_twin)
        if tag == "pre":
            return _listing(block)
        if tag == "table":
            return self.table(block)
        if tag == "blockquote":
            return _prefixed(self.quotation(block), "> ", "> ")
        if tag == "hr":
            return "---"
        if tag == "dt" and not block.branches():
            return self.paragraph(Branch("p", [Branch("strong", block.children)]))
        return self.note(block) if self.is_note(block) else self.blocks(block, False)

    def quotation(self, quotation: Branch) -> str:
        kind = quotation.attributes.get("class", "").removeprefix(CALLOUT)
        text = self.blocks(_without(quotation, CALLOUT_LABEL) if kind else quotation, False)
        return f"[!{kind.upper()}]\n{text}".rstrip() if kind else text

    def items(self, listed: Branch, is_twin: bool) -> str:
        items = listed.branches()
        is_tight = True
        for item in items:
            is_tight = is_tight and not self.is_note(item)
            for child in item.branches():
                is_tight = is_tight and (child.tag in LIST_TAGS or child.tag not in BLOCK_TAGS)
        written = []
        for number, item in enumerate(items, int(listed.attributes.get("start", 1))):
            if self.is_note(item):
                written.append(self.note(item))
                continue
            if listed.tag == "ol":
                marker = f"{number}) " if is_twin else f"{number}. "
            else:
                marker = "* " if is_twin else "- "
            written.append(
                _prefixed(_as_task(self.blocks(item, is_tight)), marker, " " * len(marker))
            )
        return ("\n" if is_tight else "\n\n").join(written)

    def is_note(self, branch: Branch) -> bool:
        name = branch.attributes.get("id", "")
        return name.startswith(NOTE_ID) and (name in self.cited or name not in self.cited_in_html)

    def note(self, note: Branch) -> str:
        label = f"[^{note.attributes['id'].removeprefix(NOTE_ID)}]: "
        return _prefixed(self.blocks(_without(note, NOTE_LABEL), False), label, "    ")

    def table(self, table: Branch) -> str:
        rows = rows_in(table)
        width = max([len(row.children) for row in rows], default=0)
        if not _fits_pipes(rows):
            for link in table.descendants():
                if link.attributes.get("class") == NOTE_MARK:
                    self.cited_in_html.add(link.attributes["href"][1:])
            # A blank line would end the HTML and hand the rest to Markdown.
            return _BLANK_LINE.sub("&#10;", to_html(Branch("", [table])))
        parts = [self.paragraph(child) for child in table.branches() if child.tag == "caption"]
        self.in_cell = True
        lines = [[_in_pipes(self.cell(cell)) for cell in row.branches()] for row in rows]
        self.in_cell = False
        if lines:
            if not head_rows(table):
                lines.insert(0, [])  # a pipe table must have a head
            # Only the head must be full, and to fill every row of a vast table would be quadratic.
            for cells in lines if width <= MAX_FILLED_WIDTH else lines[:1]:
                cells += [""] * (width - len(cells))
            lines.insert(1, ["---"] * width)
            parts.append("\n".join(["| " + " | ".join(cells) + " |" for cells in lines]))
        return "\n\n".join(parts)

    def cell(self, cell: Branch) -> str:
        """A cell is one line, so its lists and quotations are tags around Markdown."""
        written = ""
        follows_line = False
        for block in _blocks_of(cell):
            is_line = block.tag not in _TAGGED_IN_CELL
            if is_line:
                written += ("<br>" if follows_line else "") + self.line(block)
            else:
                start = (
                    f' start="{block.attributes["start"]}"' if "start" in block.attributes else ""
                )
                written += f"<{block.tag}{start}>{self.cell(block)}</{block.tag}>"
            follows_line = is_line
        return written

    def paragraph(self, paragraph: Branch) -> str:
        text = self.line(paragraph)
        if "\n" not in text:
            return _as_line(text)
        return _BREAK.join([_as_line(line.strip()) for line in text.split(_BREAK) if line.strip()])

    def line(self, parent: Branch) -> str:
        marks = self.marks
        text = self.spans(parent).strip()
        return text if self.marks == marks else _BRACKETED_MARKS.sub(r"\1", text)

    def spans(self, parent: Branch) -> str:
        if len(parent.children) == 1 and isinstance(only := parent.children[0], str):
            return self.text(only)
        children = _spans_of(parent, [])
        parts: list[str] = []
        marks = self.marks
        for position, child in enumerate(children):
            if isinstance(child, str):
                written = self.text(child)
                if marks != self.marks and written[0] in "(:" and parts[-1].endswith("]"):
                    written = "\\" + written  # it would make the mark a link or a note
            else:
                before = children[position - 1] if position else None
                after = children[position + 1] if position + 1 < len(children) else None
                written = self.span(child, before, after)
                if written.startswith("[") and parts and parts[-1].endswith("!"):
                    parts[-1] = parts[-1][:-1] + "\\!"
            parts.append(written)
        return "".join(parts)

    def text(self, text: str) -> str:
        return _with_addresses(text) if "://" in text and not self.in_link else _escaped(text)

    def span(self, span: Branch, before: Branch | str | None, after: Branch | str | None) -> str:
        tag = span.tag
        if tag == "a":
            return self.link(span)
        if tag == "br":
            return _BREAK
        if tag == "img":
            alt = _escaped(span.attributes.get("alt", ""))
            return f"![{alt}]({_destination(span.attributes.get('src', ''))})"
        if tag in _PLAYER_TAGS:  # Markdown has no players, so it links to them
            url = span.attributes.get("src", "")
            return self.link(Branch("a", [span.attributes.get("title") or url], {"href": url}))
        if tag == "span":
            return self.formula(span.text())
        if tag == "code" and not (isinstance(before, Branch) and before.tag == "code"):
            return _code(span.text())
        content = self.spans(span)
        if tag == "q":
            return f'"{content}"'
        if (
            tag in _DELIMITERS
            and _flanks(content[:1], before, -1)
            and _flanks(content[-1:], after, 0)
        ):
            return _DELIMITERS[tag] + content + _DELIMITERS[tag]
        if not content or (tag == "sup" and content.startswith("[^")):
            return content
        return f"<{tag}>{content}</{tag}>"

    def link(self, link: Branch) -> str:
        url = link.attributes.get("href", "")
        if link.attributes.get("class") == NOTE_MARK:
            self.marks += 1
            self.cited.add(url[1:])
            return f"[^{url[1:].removeprefix(NOTE_ID)}]"
        if len(link.children) == 1 and link.children[0] == url and _BARE_URL.fullmatch(url):
            return f"<{url}>"
        self.in_link = True
        text = self.spans(link)
        self.in_link = False
        # `[^` opens a footnote's mark.
        return ("[\\" if text.startswith("^") else "[") + f"{text}]({_destination(url)})"

    def formula(self, latex: str) -> str:
        latex = _ACTIVE_IN_FORMULA.sub(r"\g<0> ", latex).replace("`", "'")
        return latex.replace("\\|", "\\Vert ").replace("|", "\\vert ") if self.in_cell else latex


def _blocks_of(parent: Branch) -> list[Branch]:
    """Its blocks. Text beside them is a paragraph, and what Markdown cannot group is spread."""
    blocks: list[Branch] = []
    loose: Branch | None = None
    for child in parent.children:
        if isinstance(child, Branch) and child.tag in BLOCK_TAGS:
            blocks += _blocks_of(child) if child.tag in _GROUPING_TAGS else [child]
            loose = None
            continue
        if loose is None:
            loose = Branch("p")
            blocks.append(loose)
        loose.children.append(child)
    return blocks


def _spans_of(parent: Branch, spans: list[Branch | str]) -> list[Branch | str]:
    """Its children as a parser will see them, without the marks that Markdown lacks."""
    for child in parent.children:
        if isinstance(child, str):
            if spans and isinstance(before := spans[-1], str):
                spans[-1] = before + child
            elif child:
                spans.append(child)
        elif child.tag == "span" and child.attributes.get("class") != MATH:
            _spans_of(child, spans)
        elif child.tag in _WRITTEN_TAGS:
            spans.append(child)
        else:
            _spans_of(child, spans)
    return spans


def _without(parent: Branch, label: str) -> Branch:
    children: list[Branch | str] = []
    for child in parent.children:
        if isinstance(child, str):
            children.append(child)
        elif child.attributes.get("class") != label:
            children.append(child if child.tag == "blockquote" else _without(child, label))
    return parent.around(children)


def _as_task(item: str) -> str:
    for sign, box in _TASKS.items():
        if item.startswith(sign):
            return box + item.removeprefix(sign)
    return item


def _with_addresses(text: str) -> str:
    """The escaped text, with each address that an escape would spoil in angle brackets."""
    parts = _ADDRESS.split(text)
    written = [_escaped(part) for part in parts]
    for n in range(1, len(parts), 2):
        if "\\" in written[n] + written[n + 1].partition(" ")[0]:
            written[n] = f"<{parts[n]}>"
    return "".join(written)


def _escaped(text: str) -> str:
    # This loop, compiled, is ten times as fast as the pattern's own search.
    for character in text:
        if character in "\\`*_[]~<&":
            return _ACTIVE.sub(r"\\\g<0>", text)
    return text


def _as_line(line: str) -> str:
    """The line, so that its start opens no list, heading, quotation or table."""
    opening = _OPENS_BLOCK.match(line) if line < "A" or line.startswith("|") else None
    return line if opening is None else line[: opening.end()] + "\\" + line[opening.end() :]


def _flanks(inner: str, neighbour: Branch | str | None, side: int) -> bool:
    """Whether CommonMark reads a delimiter here.

    Beside inner punctuation, it needs a space or punctuation on its outside.
    """
    if inner in "*~ \n" or (isinstance(neighbour, Branch) and neighbour.tag in _DELIMITERS):
        return False
    if inner.isalnum() or not isinstance(neighbour, str):
        return True
    outer = neighbour[side]
    return outer == " " or unicodedata.category(outer).startswith("P")


def _destination(url: str) -> str:
    is_plain = not ("(" in url or ")" in url or "\\" in url or ";" in url)
    return (
        url
        if is_plain or _PLAIN_PARENTHESES.fullmatch(url)
        else _ACTIVE_IN_URL.sub(r"\\\g<0>", url)
    )


def _fence(code: str, least: int) -> str:
    longest = max(map(len, _BACKTICKS.findall(code))) if "`" in code else 0
    return "`" * max(least, longest + 1)


def _code(code: str) -> str:
    fence = _fence(code, 1)
    padding = " " if code.startswith("`") or code.endswith("`") else ""
    return fence + padding + code + padding + fence


def _listing(listing: Branch) -> str:
    code, inner = listing.text(), listing.last() or listing
    language = inner.attributes.get("class", "").removeprefix("language-")
    fence = _fence(code, 3)
    return f"{fence}{language}\n{code.removesuffix(chr(10))}\n{fence}"


def _prefixed(text: str, first: str, others: str) -> str:
    if "\n" not in text:
        return first + text
    lines = text.split("\n")
    rest = [others + line if line else others.rstrip() for line in lines[1:]]
    return first + lines[0] + "\n" + "\n".join(rest)


def _in_pipes(cell: str) -> str:
    return cell.replace(_BREAK, "<br>").replace("|", "\\|")


def _fits_pipes(rows: list[Branch]) -> bool:
    """A pipe table's cells hold no listings, and the one span that it can show is a whole row."""
    for row in rows:
        for cell in row.branches():
            if "rowspan" in cell.attributes or (
                "colspan" in cell.attributes and len(row.children) > 1
            ):
                return False
            for inner in cell.descendants():
                if inner.tag in _BEYOND_PIPES:
                    return False
    return True
