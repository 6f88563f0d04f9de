"""Writes records as Parquet, under one schema for a whole folder."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from zhengwen.batch import storage
from zhengwen.batch.accelerators import parse_json
from zhengwen.batch.errors import BatchError
from zhengwen.batch.output.state import State
from zhengwen.batch.sources.splitting import packed

ROW_GROUP_BYTES = 16 * 1024 * 1024

_TEXT = pa.string()


def _structs(names: str, **others: Any) -> Any:
    return pa.list_(pa.struct(dict.fromkeys(names.split(), _TEXT) | others))


# The rest is text. So are the dates, since a page may give a day, a local time or a zoned one.
_TYPES = {
    "schema_version": pa.int32(),
    "origin": pa.struct({"file": _TEXT, "offset": pa.int64()}),
    "fetched_at": pa.timestamp("us", "UTC"),
    "revision": pa.int32(),
    "authors": pa.list_(_TEXT),
    "tags": pa.list_(_TEXT),
    "confidence": pa.float64(),
    "provenance": pa.map_(_TEXT, _TEXT),
    "word_count": pa.int64(),
    "images": _structs("url alt caption"),
    "posts": _structs("author published text html markdown url", parent=pa.int32()),
    "entries": _structs("url title published summary"),
    "attachments": _structs("url name"),
    "chunk": pa.int32(),
    "headings": pa.list_(_TEXT),
}


def write_parquet(lines: Iterable[bytes], file: BinaryIO, columns: Sequence[str]) -> None:
    _write(packed(((_row(line), len(line)) for line in lines), ROW_GROUP_BYTES), file, columns)


def _write(groups: Iterable[list[dict[str, Any]]], file: BinaryIO, columns: Sequence[str]) -> None:
    """A column or a nested field that a row lacks is null."""
    with pq.ParquetWriter(file, _schema(columns), compression="zstd") as writer:
        for rows in groups:
            writer.write_table(pa.Table.from_pylist(rows, writer.schema))


def read_parquet(path: str) -> Iterator[dict[str, Any]]:
    with storage.reporting("read", path), suppress(FileNotFoundError), _opened(path) as shard:
        for group in shard.iter_batches(256):
            yield from group.to_pylist()


def widen(state: State, shards: Sequence[str], columns: Sequence[str]) -> int:
    """Give an earlier release's shards the columns of this one; return how many were rewritten.

    Readers take a folder's schema from its first file, and need those columns in all others. So
    the first goes last: until then the folder reads as before, and a stopped run is noticed.
    """
    if not shards or not _lacks_columns(state.path(shards[0]), columns):
        return 0
    narrow = [name for name in shards if _lacks_columns(state.path(name), columns)]
    for name in reversed(narrow):
        with state.writing(name) as copy, _opened(state.path(name)) as shard:
            groups = (shard.read_row_group(n).to_pylist() for n in range(shard.num_row_groups))
            _write(([{"revision": 1} | row for row in rows] for rows in groups), copy, columns)
    return len(narrow)


def _lacks_columns(path: str, columns: Sequence[str]) -> bool:
    with storage.reporting("read", path), _opened(path) as shard:
        return set(_field_paths(shard.schema_arrow)) < set(_field_paths(_schema(columns)))


def _field_paths(fields: Iterable[Any], above: str = "") -> Iterator[str]:
    """The columns, and the fields of the structs in them."""
    for field in fields:
        yield above + field.name
        inner = field.type.value_type if pa.types.is_list(field.type) else field.type
        if pa.types.is_struct(inner):
            yield from _field_paths(inner, f"{above}{field.name}.")


@contextmanager
def _opened(path: str) -> Iterator[Any]:
    with storage.open_file(path) as file:
        try:
            shard = pq.ParquetFile(file)
        except pa.ArrowInvalid:
            raise BatchError(f"{path} is damaged: delete it, and the job writes it again") from None
        yield shard


def _schema(columns: Sequence[str]) -> Any:
    return pa.schema({name: _TYPES.get(name, _TEXT) for name in columns})


def _row(line: bytes) -> dict[str, Any]:
    row: dict[str, Any] = parse_json(line)
    row["fetched_at"] = row["fetched_at"] and datetime.fromisoformat(row["fetched_at"])
    # The caller's values may be of any type, and a column has one.
    if row["id"] is not None and not isinstance(row["id"], str):
        row["id"] = json.dumps(row["id"], ensure_ascii=False)
    if row["meta"] is not None:
        row["meta"] = json.dumps(row["meta"], ensure_ascii=False)
    return row
