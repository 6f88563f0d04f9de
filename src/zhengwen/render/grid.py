"""Puts a data table's kept cells back into their rows and columns."""

from __future__ import annotations

import re
from itertools import accumulate

from zhengwen.page.model import Box, Page
from zhengwen.page.tables import cells_of, rows_of
from zhengwen.render.nodes import Node

MAX_COLSPAN = 50

_SPAN = re.compile(r"\s*(\d{1,9})")


def fill_table(page: Page, table: Node) -> None:
    """Turn a flat run of cells into rows. Empty cells return, so that columns stay in line."""
    assert isinstance(table.origin, Box)
    nodes = [node for node in table.children if isinstance(node, Node)]
    filled = {node.origin: node for node in nodes}
    table.children = [node for node in nodes if node.tag == "caption"]
    rows = [(row, cells_of(page, row)) for row in rows_of(page, table.origin)]
    is_shown = [any(cell in filled for cell in cells) for _, cells in rows]
    shown_before = [0, *accumulate(is_shown)]
    widest = max(
        (n for _, cells in rows for n, cell in enumerate(cells, 1) if cell in filled), default=0
    )
    for number, (row, cells) in enumerate(rows):
        if not is_shown[number]:
            continue
        is_head = row.parent is not None and row.parent.tag == "thead"
        is_head = is_head and (table.last() or table).tag != "tbody"
        line = table.resume("thead" if is_head else "tbody", table).add("tr")
        for cell in cells[:widest]:
            node = filled.get(cell) or Node(cell.tag)
            columns = min(_span(cell, "colspan") or 1, max(widest, MAX_COLSPAN))
            end = min(number + (_span(cell, "rowspan") or len(rows)), len(rows))
            spans = {"colspan": columns, "rowspan": shown_before[end] - shown_before[number]}
            node.attributes = {name: str(span) for name, span in spans.items() if span > 1}
            line.children.append(node)


def _span(cell: Box, attribute: str) -> int:
    stated = _SPAN.match(cell.element.attr(attribute) or "")
    return int(stated[1]) if stated else 1
