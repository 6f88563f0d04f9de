"""Tells tables of data from tables that only lay out a page."""

from __future__ import annotations

from zhengwen.page.context import NAV
from zhengwen.page.markup import words
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.vocabulary.markup import STEPS

CELL_TAGS = words("td th")
ROW_GROUP_TAGS = words("thead tbody tfoot")
_LAYOUT_TAGS = words("table h1 article nav")
# A cell past either limit holds an article, a post or a menu.
MAX_CELL_LENGTH = 700
MAX_CELL_BLOCKS = 12
# Header cells vouch for a table, so its cells may be this many times as large.
HEADED_ALLOWANCE = 4
# A table that leads through a manual has a few links, and the titles of the pages around.
MAX_NAVIGATION_BOXES, MAX_NAVIGATION_LENGTH = 80, 400


def children(page: Page, box: Box) -> list[Box]:
    found = []
    index = box.index + 1
    while index < box.end:
        child = page.boxes[index]
        found.append(child)
        index = child.end
    return found


def rows_of(page: Page, table: Box) -> list[Box]:
    rows = []
    for child in children(page, table):
        rows += children(page, child) if child.tag in ROW_GROUP_TAGS else [child]
    return [row for row in rows if row.tag == "tr"]


def cells_of(page: Page, row: Box) -> list[Box]:
    return [cell for cell in children(page, row) if cell.tag in CELL_TAGS]


def is_data_table(page: Page, box: Box) -> bool:
    """Whether the table's rows and columns carry meaning. Linear over all of a page's tables."""
    if is_navigation(box) or "presentation" in box.names or box.last - box.first < 2:
        return False
    boxes = page.boxes
    rows = [cells_of(page, line) for line in rows_of(page, box)]
    headed = sum([cell.tag == "th" for row in rows for cell in row])
    nested = 0  # blocks in the tables inside it, which only a well-headed table may have
    for index in range(box.index + 1, box.end):
        if boxes[index].tag in _LAYOUT_TAGS:
            nested += boxes[index].last - boxes[index].first
            if boxes[index].tag != "table" or headed < 2 or 2 * nested > box.last - box.first:
                return False
    allowance = HEADED_ALLOWANCE if headed else 1
    full_rows = 0
    for row in rows:
        filled = 0
        for cell in row:
            blocks = page.blocks[cell.first : cell.last]
            length = sum([block.length for block in blocks])
            if length > MAX_CELL_LENGTH * allowance or len(blocks) > MAX_CELL_BLOCKS * allowance:
                return False
            if not headed and [b for b in blocks if b.kind == CODE and "\n" in b.text]:
                return False
            filled += length > 0 or (headed and bool(blocks))
        full_rows += filled > 1
    if headed:
        return full_rows > 0 or (len(rows) > 2 and set(map(len, rows)) == {1})
    return full_rows > 1


def mark_navigation(table: Box, boxes: list[Box], blocks: list[Block]) -> None:
    """Read a small table with links to the pages before, above and after this one as a <nav>."""
    if table.end - table.index > MAX_NAVIGATION_BOXES:
        return
    inside, lines = boxes[table.index : table.end], blocks[table.first : table.last]
    if sum([block.length for block in lines]) > MAX_NAVIGATION_LENGTH:
        return
    if sum([box.tag == "a" and _is_step(box) for box in inside]) > 1:
        for box in inside:
            box.context |= NAV
        for block in lines:
            block.context |= NAV


def is_navigation(table: Box) -> bool:
    return table.context & ~table.up().context & NAV != 0


def _is_step(link: Box) -> bool:
    element = link.element
    if "accesskey" in element.attrs or element.attr("rel") in STEPS:
        return True
    arrow = element.find("img")
    label = element.text if arrow is None else arrow.attr("alt") or ""
    return label.strip(" \n\xa0[]<>«»←→").lower() in STEPS


def is_callout(page: Page, table: Box) -> bool:
    """A tip or a warning: a label above a text, with at most an icon beside the two."""
    rows = [cells_of(page, row) for row in rows_of(page, table)]
    return len(rows) == 2 and all(
        sum(any(block.text for block in page.blocks[c.first : c.last]) for c in row) == 1
        for row in rows
    )
