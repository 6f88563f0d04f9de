"""The body as plain text, straight from the kept blocks."""

from __future__ import annotations

from zhengwen.page.context import LIST_ITEM, TABLE
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.page.tables import CELL_TAGS, cells_of, is_data_table

_EXPONENT = "0123456789+-−"
_RAISED = str.maketrans(_EXPONENT, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_TERM_TAGS = ("dt", "dd")


def plain_text(page: Page, kept: tuple[bool, ...]) -> str:
    """Blank lines part paragraphs, line ends part lines, items and rows, and tabs part cells."""
    grid = _Grid(page)
    parts: list[str] = []
    before: Block | None = None
    for block in page.blocks:
        if not kept[block.index] or not block.text:
            continue
        separator = grid.advance(block) if block.box.context & TABLE else ""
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
    """The block's text, in which 10<sup>3</sup> does not turn into 103."""
    pieces = list(block.pieces)
    for position in range(1, len(pieces)):
        owner = block.owners[position]
        if (
            (owner.tag == "sup" or (owner.parent is not None and owner.parent.tag == "sup"))
            and pieces[position - 1][-1:].isdigit()
            and not pieces[position].strip(_EXPONENT)
        ):
            pieces[position] = pieces[position].translate(_RAISED)
    return block.text if block.kind == CODE else "".join(pieces)


class _Grid:
    """Follows the text from cell to cell of the page's data tables."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.is_data: dict[Box, bool] = {}
        self.cell: Box | None = None
        self.table: Box | None = None
        self.columns: dict[Box, int] = {}  # of the current row's cells

    def advance(self, block: Block) -> str:
        """What parts the block from the one before, or "" if no data table holds both."""
        cell = _enclosing(block.box, CELL_TAGS)
        table = _enclosing(cell, ("table",))
        if cell is None or table is None or cell.parent is None:
            return ""
        if table not in self.is_data:
            self.is_data[table] = is_data_table(self.page, table)
        if not self.is_data[table]:
            return ""
        last_cell, last_table = self.cell, self.table
        self.cell, self.table = cell, table
        if cell is last_cell:
            return " "
        if last_cell is not None and cell in self.columns:
            return "\t" * (self.columns[cell] - self.columns[last_cell])
        self.columns = {c: column for column, c in enumerate(cells_of(self.page, cell.parent))}
        return ("\n" if table is last_table else "\n\n") + "\t" * self.columns.get(cell, 0)


def _enclosing(box: Box | None, tags: frozenset[str] | tuple[str]) -> Box | None:
    while box is not None and box.tag not in tags:
        box = box.parent
    return box
