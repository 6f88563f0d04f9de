"""A data table's rows and columns."""

from __future__ import annotations

import re
from bisect import bisect_left

from zhengwen.content.icons import sign_in
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import Box, Page
from zhengwen.page.tables import cells_of, is_callout, is_data_table, rows_of
from zhengwen.render.tree import Branch

MAX_SPANNING_COLUMN = 100  # each row steps over the cells that reach down into it
MAX_HEAD_ROWS = 3

_NUMBER = re.compile(r"\s*(\d{1,8})")


class Grids:
    """A page's data tables. Each is read once, though each of a thousand posts may ask."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.is_data: dict[Box, bool] = {}
        self.row_numbers: dict[Box, dict[Box, int]] = {}

    def table_of(self, cell: Box) -> Box | None:
        """The data table that has this cell or caption."""
        table = enclosing(cell, "table")
        if table.tag != "table":
            return None
        if table not in self.is_data:
            self.is_data[table] = is_data_table(self.page, table) and not is_callout(
                self.page, table
            )
        return table if self.is_data[table] else None

    def fill(self, table: Branch) -> None:
        """Turn a flat run of cells into rows. Empty cells return, so that columns stay in line."""
        box = table.origin
        assert isinstance(box, Box)
        if box not in self.row_numbers:
            self.row_numbers[box] = {row: n for n, row in enumerate(rows_of(self.page, box))}
        numbers = self.row_numbers[box]
        filled = {c.origin: c for c in table.branches() if isinstance(c.origin, Box)}
        table.children = [child for child in table.branches() if child.tag == "caption"]
        rows = list(dict.fromkeys(cell.up() for cell in filled if cell.up() in numbers))
        placed = self.place(rows, [numbers[row] for row in rows], filled)
        # A column in which nothing starts is a spacer, or one half of a span that every row has.
        columns = sorted({start for cells in placed for cell, start, _ in cells if cell.children})
        for row, cells in zip(rows, placed, strict=True):
            is_head = row.up().tag == "thead" and (table.last() or table).tag != "tbody"
            line = table.resume("thead" if is_head else "tbody", box).add("tr")
            for cell, start, end in cells:
                if width := bisect_left(columns, end) - bisect_left(columns, start):
                    line.children.append(cell)
                if width > 1:
                    cell.attributes["colspan"] = str(width)

    def place(
        self, rows: list[Box], numbers: list[int], filled: dict[Box, Branch]
    ) -> list[list[tuple[Branch, int, int]]]:
        """Each row's cells, with the columns at which they start and end."""
        placed: list[list[tuple[Branch, int, int]]] = [[] for _ in rows]
        above: dict[int, tuple[int, int]] = {}  # by column: the column and row where a cell ends
        for position, row in enumerate(rows):
            start = 0
            for cell in cells_of(self.page, row):
                while start in above and above[start][1] > position:
                    start = above[start][0]
                branch = filled.get(cell) or _blank(cell)
                end = start + (stated_number(cell, "colspan") or 1)
                if (down := stated_number(cell, "rowspan")) != 1 and start < MAX_SPANNING_COLUMN:
                    below = bisect_left(numbers, numbers[position] + (down or numbers[-1] + 1))
                    above[start] = end, below
                    if below - position > 1:
                        branch.attributes["rowspan"] = str(below - position)
                placed[position].append((branch, start, end))
                start = end
        return placed


def _blank(cell: Box) -> Branch:
    sign = sign_in(cell)
    return Branch(cell.tag, [sign] if sign else [])


def stated_number(box: Box, attribute: str, default: int = 1) -> int:
    value = box.element.attr(attribute)
    stated = value and _NUMBER.match(value)
    return int(stated[1]) if stated else default


def rows_in(table: Branch) -> list[Branch]:
    return [row for group in table.branches() if group.tag != "caption" for row in group.branches()]


def unspanned(rows: list[Branch]) -> list[Branch]:
    """Rows that can be parted: a cell that spans several is in each of them."""
    written = []
    above: dict[int, tuple[Branch, int]] = {}  # by column: a cell, and the last row that it covers
    for number, row in enumerate(rows):
        own, cells = row.branches()[::-1], list[Branch | str]()
        column = 0
        while (is_covered := column in above and above[column][1] >= number) or own:
            if not is_covered:
                attributes = dict(own[-1].attributes)
                last = number + int(attributes.pop("rowspan", 1)) - 1
                above[column] = Branch(own[-1].tag, own.pop().children, attributes), last
            cells.append(above[column][0])
            column += int(above[column][0].attributes.get("colspan", 1))
        written.append(row.around(cells))
    return written


def head_rows(table: Branch) -> list[Branch]:
    """The rows that name the columns. The first pair of a fact sheet does not."""
    for group in table.branches():
        if group.tag == "thead":
            return group.branches()
    rows = rows_in(table)[:1]
    tags = [cell.tag for row in rows for cell in row.branches()]
    is_fact = "td" in tags and (len(tags) == 2 or (tags[0] == "th" and "th" not in tags[1:]))
    depth = max(
        [int(c.attributes.get("rowspan", 1)) for r in rows for c in r.branches()], default=1
    )
    return [] if is_fact else rows_in(table)[: depth if depth <= MAX_HEAD_ROWS else 1]
