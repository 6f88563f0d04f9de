"""Writes out the elements that React's server components stream into a page's scripts."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from html import escape
from typing import Any

MAX_DEPTH = 200

_PUSH = re.compile(r'\.push\(\[1, ?("(?:[^"\\]++|\\.)*+")\]\)', re.DOTALL)
# A row is JSON up to the end of its line, or text of a stated number of bytes.
_ROW = re.compile(rb"([0-9a-f]*+):(?:T([0-9a-f]{1,8}),)?")
_REFERENCE = re.compile(r"\$[L@]?([0-9a-f]+)")
_TAG = re.compile(r"[a-z][a-z0-9]*")
_UNSHOWN = ("script", "style", "title", "meta", "link", "svg")
_ATTRIBUTES = ("id", "href", "src", "srcSet", "alt", "width", "height", "colSpan", "rowSpan")


def _joined(scripts: Iterable[str]) -> str:
    """The stream may be cut into scripts anywhere."""
    try:
        return "".join(json.loads(push) for code in scripts for push in _PUSH.findall(code))
    except ValueError:
        return ""


def _rows(text: str) -> dict[str, Any]:
    stream = text.encode("utf-8", "replace")
    rows: dict[str, Any] = {}
    position = 0
    while position < len(stream):
        row = _ROW.match(stream, position)
        if row and row[2]:
            position = row.end() + int(row[2], 16)
            rows[row[1].decode()] = stream[row.end() : position].decode("utf-8", "replace")
            continue
        position = stream.find(b"\n", position) + 1 or len(stream)
        if row:
            try:
                rows[row[1].decode()] = json.loads(stream[row.end() : position])
            except (ValueError, RecursionError):
                continue  # an import or a hint
    return rows


def streamed_markup(scripts: Iterable[str]) -> str:
    stream = _joined(scripts)
    rows, referred = _rows(stream), set(_REFERENCE.findall(stream))
    left = dict(rows)  # each row is written once, which also ends a circle of references
    written: list[str] = []

    def resolved(value: Any) -> Any:
        if isinstance(value, str) and value.startswith("$"):
            reference = _REFERENCE.fullmatch(value)
            return left.pop(reference[1], "") if reference else value[1:] * value.startswith("$$")
        return value

    def write(value: Any, depth: int, is_child: bool) -> None:
        value = resolved(value)
        if depth > MAX_DEPTH:
            return
        if isinstance(value, list) and len(value) > 3 and value[0] == "$":
            if isinstance(value[3], dict):
                write_element(str(value[1]), value[3], depth + 1)
        elif isinstance(value, (list, dict)):
            for item in value if isinstance(value, list) else value.values():
                write(item, depth + 1, is_child and isinstance(value, list))
        elif is_child and type(value) in (str, int, float):
            written.append(escape(str(value)))

    def write_element(tag: str, props: dict[str, Any], depth: int) -> None:
        if not _TAG.fullmatch(tag):  # a component of the client's, known only by what it is given
            is_picture = "src" in props and "alt" in props
            tag = "img" if is_picture else "a" if "href" in props else "span"
        if tag in _UNSHOWN:
            return
        stated = {name: props[name] for name in _ATTRIBUTES if type(props.get(name)) in (str, int)}
        stated["class"] = props.get("className") or ""
        attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in stated.items())
        written.append(f"<{tag}{attributes}>")
        inner = props.get("dangerouslySetInnerHTML")
        if isinstance(inner, dict):
            written.append(str(resolved(inner.get("__html", ""))))
        write(props.get("children"), depth, True)
        for name in ("content", "html", "body") if tag == "span" else ():
            if isinstance(given := resolved(props.get(name)), str) and "</p>" in given:
                written.append(f"<div>{given}</div>")
        if tag not in ("br", "img", "hr"):
            written.append(f"</{tag}>")

    # A row comes before or after the one that refers to it: begin with those that none does.
    for key in sorted(rows, key=referred.__contains__):
        if not isinstance(left.get(key), str):
            write(left.pop(key, None), 0, False)
    return "".join(written)
