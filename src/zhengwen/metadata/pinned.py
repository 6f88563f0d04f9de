"""The title, date and authors that the caller's CSS selectors point at."""

from __future__ import annotations

from datetime import date

from turbohtml import Element

from zhengwen.metadata.authors.names import MAX_NAME_LENGTH, names_in
from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.dates.numerals import with_plain_digits
from zhengwen.metadata.dates.shown import attribute_date
from zhengwen.metadata.ranking import CONFIRMED, Finding
from zhengwen.metadata.strings import MAX_LENGTH, letters, plain
from zhengwen.page.model import Page
from zhengwen.page.text import tidy

ORIGIN = "selector"
MAX_MATCHES = 20


def title(page: Page, selector: str | None) -> Finding[str] | None:
    for element in _matches(page, selector):
        box = next((box for box in page.boxes if box.element == element), None)
        lines = page.blocks[box.first : box.last] if box is not None and box.is_block else []
        text = "\n".join(line.text for line in lines) if lines else element.text
        if words := tidy(text[:MAX_LENGTH]) or plain(element.attr("content") or ""):
            # An inline element may share its block with text that must stay in the body.
            shown = lines or (page.blocks[box.first : box.first + 1] if box is not None else [])
            index = next((b.index for b in shown if b.text and b.text in words), None)
            return Finding(words, letters(words), ORIGIN, [ORIGIN], index)
    return None


def authors(page: Page, selector: str | None) -> Finding[tuple[str, ...]] | None:
    """The names in every match. What does not read as a byline is taken as it stands."""
    names: list[str] = []
    for element in _matches(page, selector):
        text = tidy(element.text[:MAX_LENGTH]) or plain(element.attr("content") or "")
        names += names_in(text) or ([text] if 0 < len(text) <= MAX_NAME_LENGTH else [])
    return Finding(tuple(dict.fromkeys(names)), None, ORIGIN, [ORIGIN]) if names else None


def day(page: Page, selector: str | None, reader: DateReader) -> Finding[date] | None:
    for element in _matches(page, selector):
        value = attribute_date(element, reader)
        if value is None and (inner := element.select_one("time[datetime]")) is not None:
            value = attribute_date(inner, reader)
        if value is None:
            text = with_plain_digits(tidy(" ".join(element.strings)[:MAX_LENGTH]))
            mention = next(iter(reader.mentions(text)), None) or reader.relative(text)
            value = mention.value if mention else reader.value(text)
        if value is not None:
            return Finding(value, value, ORIGIN, [ORIGIN], score=CONFIRMED)
    return None


def _matches(page: Page, selector: str | None) -> list[Element]:
    return page.document.select(selector)[:MAX_MATCHES] if selector else []
