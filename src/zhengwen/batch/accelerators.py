"""Reads and writes JSON with orjson, and with the standard library what orjson refuses."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

import orjson

from zhengwen.page.decoding import decode

# JSON may hold these as they are, but some readers of lines take them for line ends.
_LINE_BREAKS = (("\x85", "\\u0085"), ("\u2028", "\\u2028"), ("\u2029", "\\u2029"))


def json_line(record: dict[str, Any]) -> bytes:
    try:
        line = orjson.dumps(record)
    except TypeError:  # a lone surrogate, or a very long integer
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(
            errors="replace"
        )
    text = line.decode()  # quicker to search than the bytes
    for character, escape in _LINE_BREAKS:
        if character in text:
            line = line.replace(character.encode(), escape.encode())
    return line + b"\n"


def parse_json(data: bytes) -> Any:
    with suppress(ValueError):  # it takes nothing but strict JSON in UTF-8
        found = orjson.loads(data)
        # It rounds an integer of more than 64 bits, which a caller's id may be.
        if not (isinstance(found, dict) and isinstance(found.get("id"), float)):
            return found
    return json.loads(decode(data), strict=False)
