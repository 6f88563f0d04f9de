"""Writes records as Parquet, under one schema whatever they hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from zhengwen.batch.accelerators import parse_json

ROW_GROUP_BYTES = 16 * 1024 * 1024

_TEXT = pa.string()
SCHEMA = pa.schema(
    {
        "schema_version": pa.int32(),
        "url": _TEXT,
        "origin": pa.struct({"file": _TEXT, "offset": pa.int64()}),
        "requested_url": _TEXT,
        "fetched_at": pa.timestamp("us", "UTC"),
        "title": _TEXT,
        "authors": pa.list_(_TEXT),
        # Text, since a page may give a day, a local time or a time with its zone.
        "published": _TEXT,
        "modified": _TEXT,
        "source": _TEXT,
        "editor": _TEXT,
        "site_name": _TEXT,
        "language": _TEXT,
        "description": _TEXT,
        "tags": pa.list_(_TEXT),
        "canonical_url": _TEXT,
        "lead_image": _TEXT,
        "kind": _TEXT,
        "confidence": pa.float64(),
        "provenance": pa.map_(_TEXT, _TEXT),
        "text": _TEXT,
        "markdown": _TEXT,
        "html": _TEXT,
        "images": pa.list_(pa.struct({"url": _TEXT, "alt": _TEXT, "caption": _TEXT})),
    }
)


def write_parquet(lines: Iterable[bytes], file: BinaryIO) -> None:
    with pq.ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for rows in _row_groups(lines):
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))


def _row_groups(lines: Iterable[bytes]) -> Iterator[list[dict[str, Any]]]:
    rows, size = [], 0
    for line in lines:
        row = parse_json(line)
        row["fetched_at"] = row["fetched_at"] and datetime.fromisoformat(row["fetched_at"])
        rows.append(row)
        size += len(line)
        if size >= ROW_GROUP_BYTES:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows
