"""The body as plain text, straight from the kept blocks."""

from __future__ import annotations

from zhengwen.page.context import LIST_ITEM, TABLE
from zhengwen.page.model import CODE, Block, Box
from zhengwen.page.tables import CELL_TAGS, cells_of
from zhengwen.render.grid import Grids

_EXPONENT = "0123456789+-−"
_RAISED = str.maketrans(_EXPONENT, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_TERM_TAGS = ("dt", "dd")


def plain_text(blocks: list[Block], grids: Grids) -> str:
    """Blank lines part paragraphs, line ends part lines, items and rows, and tabs part cells."""
    cursor = _Cursor(grids)
    parts: list[str] = []
    before: Block | None = None
    for block in blocks:
        if not block.text:
            continue
        in_table = block.box.context & TABLE
        separator = cursor.advance(block, blocks[0], blocks[-1]) if in_table else ""
        if before is not None:
            parts.append(separator or _separator(before, block))
        parts.append(block.text if len(block.pieces) == 1 else _with_exponents(block))
        before = block
    return "".join(parts)


def _separator(before: Block, block: Block) -> str:
    if block.kind == CODE or before.kind == CODE:
        return "\n\n"
    if block.box is before.box:
        return "\n" if block.breaks == 1 and block.index == before.index + 1 else "\n\n"
    if block.box.context & before.box.context & LIST_ITEM:
        # Paragraphs inside list items are often whole posts.
        return "\n\n" if block.box.tag == "p" and before.box.tag == "p" else "\n"
    return "\n" if block.box.tag == "dd" and before.box.tag in _TERM_TAGS else "\n\n"


def _with_exponents(block: Block) -> str:
    pieces: list[str] | None = None
    for position in range(1, len(block.pieces)):
        owner = block.owners[position]
        if block.kind != CODE and (owner.tag == "sup" or owner.up().tag == "sup"):
            pieces = pieces or list(block.pieces)
            pieces[position] = raised(pieces[position], pieces[position - 1])
    return block.text if pieces is None else "".join(pieces)


def raised(superscript: str, before: str) -> str:
    """The superscript, so that 10<sup>3</sup> does not turn into 103."""
    is_exponent = before[-1:].isdigit() and not superscript.strip(_EXPONENT)
    return superscript.translate(_RAISED) if is_exponent else superscript


class _Cursor:
    """Follows the text from cell to cell of the page's data tables."""

    def __init__(self, grids: Grids) -> None:
        self.grids = grids
        self.cell: Box | None = None
        self.table: Box | None = None
        self.columns: dict[Box, int] = {}  # of the current row's cells

    def advance(self, block: Block, first: Block, last: Block) -> str:
        """What parts the block from the one before, or "" if no data table holds both."""
        cell: Box | None = block.box
        while cell is not None and cell.tag not in CELL_TAGS:
            cell = cell.parent
        if cell is None or (cell.first <= first.index and last.index < cell.last):
            return ""  # a cell around all of the text is only its frame
        table = self.grids.table_of(cell)
        if table is None:
            return ""
        last_cell, last_table = self.cell, self.table
        self.cell, self.table = cell, table
        if cell is last_cell:
            return " "
        if last_cell is not None and cell in self.columns:
            return "\t" * (self.columns[cell] - self.columns[last_cell])
        self.columns = {c: n for n, c in enumerate(cells_of(self.grids.page, cell.up()))}
        return ("\n" if table is last_table else "\n\n") + "\t" * self.columns.get(cell, 0)
