"""Faster gzip and JSON from the `batch` extra, with the standard library where it is missing."""

from __future__ import annotations

import json
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from zhengwen.page.decoding import decode

zlib: Any = import_module("zlib_ng.zlib_ng" if find_spec("zlib_ng") else "zlib")
orjson: Any = import_module("orjson") if find_spec("orjson") else None

# JSON may hold these as they are, but some readers of lines take them for line ends.
_LINE_BREAKS = (("\x85", "\\u0085"), ("\u2028", "\\u2028"), ("\u2029", "\\u2029"))


def json_line(record: dict[str, Any]) -> bytes:
    line = _dumped(record)
    text = line.decode()  # quicker to search than the bytes
    for character, escape in _LINE_BREAKS:
        if character in text:
            line = line.replace(character.encode(), escape.encode())
    return line + b"\n"


def _dumped(record: dict[str, Any]) -> bytes:
    if orjson is not None:
        with suppress(TypeError):  # a lone surrogate
            return bytes(orjson.dumps(record))
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")


def parse_json(data: bytes) -> Any:
    if orjson is not None:
        with suppress(ValueError):  # it takes nothing but strict JSON in UTF-8
            found = orjson.loads(data)
            # It rounds an integer of more than 64 bits, which a caller's id may be.
            if not (isinstance(found, dict) and isinstance(found.get("id"), float)):
                return found
    return json.loads(decode(data), strict=False)
