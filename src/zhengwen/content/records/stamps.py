"""The dates on posts and entries."""

from __future__ import annotations

from datetime import date

from zhengwen.metadata.dates.grammar import DateReader
from zhengwen.metadata.dates.numerals import with_plain_digits


def date_in(text: str, reader: DateReader) -> date | None:
    text = with_plain_digits(text)
    mention = next(iter(reader.mentions(text)), None) or reader.relative(text)
    return mention.value if mention else None
