"""The output folder's `_state`: what was asked for, what was planned and what is finished.

A plan is stored before any of it runs, and a task always writes the same file names. So a task
that was cut off is simply run again, and its receipt, written last, says that it need not be.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from zhengwen.batch import storage
from zhengwen.batch.accelerators import parse_json
from zhengwen.batch.errors import BatchError
from zhengwen.batch.job import BatchJob, Counts, RecordOptions
from zhengwen.errors import OptionError
from zhengwen.options import Options

STATE_VERSION = 3
_PLAN = "_state/plans/{:06}.plan"
_RECEIPT = "_state/done/{:06}.json"
# These are mended as sites change.
_MAY_CHANGE = ("rules", "entries_selector")


class State:
    def __init__(self, output: str) -> None:
        self.output = output

    def path(self, name: str) -> str:
        return storage.join(self.output, name)

    def writing(self, name: str, *, durable: bool = True) -> AbstractContextManager[BinaryIO]:
        return storage.writing(self.path(name), self.path("_state/drafts"), durable=durable)

    def write(self, name: str, parts: Iterable[bytes], *, durable: bool = True) -> None:
        with self.writing(name, durable=durable) as file:
            file.writelines(parts)

    def rows(self, name: str) -> Iterator[dict[str, Any]]:
        """The records of a shard, which is not written when it has none."""
        path = self.path(name)
        with (
            storage.reporting("read", path),
            suppress(FileNotFoundError),
            storage.open_file(path) as file,
        ):
            try:
                yield from map(parse_json, filter(bytes.strip, file))
            except ValueError:
                raise BatchError(f"{path} is damaged: delete it, and run the job again") from None

    def check(self, job: BatchJob) -> int:
        """The version in which the folder holds this job, or 0. Raises if it holds another."""
        stored = self._read(storage.JOB_FILE)
        if stored is None:
            self._check_unused(job)
            return 0
        version = stored.get("version", 0)
        if version not in range(1, STATE_VERSION + 1):
            raise BatchError(
                f"{self.output} has state of version {version}, which needs a later zhengwen"
            )
        before, now = stored.get("settings", {}), _settings(job)
        if told := "; ".join(
            f"{name} was {_shown(before, name)} and is now {_shown(now, name)}"
            for name in sorted({*before, *now})
            if before.get(name) != now.get(name)
        ):
            raise OptionError(
                f"{self.output} was started with other options: {told}. "
                "Use the same options, or another folder"
            )
        return int(version)

    def _check_unused(self, job: BatchJob) -> None:
        if storage.exists(self.output) and not storage.is_folder(self.output):
            raise OptionError(f"the output {self.output} is a file, not a folder")
        is_markdown = job.format == "markdown"
        for path, _ in storage.listing(self.output):
            name = os.path.basename(path)
            # A crawl's files may lie in a folder of any name.
            is_in_the_way = is_markdown and job.crawl and not name.startswith((".", "_state"))
            if is_in_the_way or name.lower().endswith(".md" if is_markdown else f".{job.format}"):
                raise OptionError(
                    f"{self.output} holds {name}, which no batch wrote and "
                    "which would mix with the results. Use another folder"
                )

    def begin(self, job: BatchJob) -> None:
        self._write(storage.JOB_FILE, [{"version": STATE_VERSION, "settings": _settings(job)}])

    def clear_drafts(self) -> None:
        for path, _ in storage.listing(self.path("_state/drafts")):
            storage.remove(path)

    def has_plan(self, number: int) -> bool:
        with storage.reporting("read", self.output):
            return storage.exists(self.path(_PLAN.format(number)))

    def plan(self, number: int) -> Iterator[dict[str, Any]]:
        path = self.path(_PLAN.format(number))
        with storage.reporting("read", path), storage.open_file(path) as file:
            for line in file:
                yield _parsed(line, path)

    def add_plan(self, number: int, rows: Iterable[dict[str, Any]]) -> None:
        self._write(_PLAN.format(number), rows)

    def receipt_path(self, number: int) -> str:
        return self.path(_RECEIPT.format(number))

    def receipt(self, number: int) -> Counts | None:
        if (stored := self._read(_RECEIPT.format(number))) is None:
            return None
        return Counts(*(stored.get(name, 0) for name in Counts._fields))

    def add_receipt(self, number: int, counts: Counts) -> None:
        self._write(_RECEIPT.format(number), [counts._asdict()])

    def wait(self, host: str) -> float:
        """Until when the host has asked to be left alone. All workers and later runs see it."""
        return float((self._read(_wait_name(host)) or {}).get("until", 0.0))

    def add_wait(self, host: str, until: float) -> None:
        self._write(_wait_name(host), [{"host": host, "until": until}])

    def _read(self, name: str) -> dict[str, Any] | None:
        data = storage.read(self.path(name))
        return None if data is None else _parsed(data, self.path(name))

    def _write(self, name: str, rows: Iterable[dict[str, Any]]) -> None:
        self.write(name, (json.dumps(row).encode() + b"\n" for row in rows))


def _wait_name(host: str) -> str:
    return f"_state/waits/{hashlib.sha256(host.encode()).hexdigest()[:16]}.json"


def _parsed(data: bytes, path: str) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(found := json.loads(data), dict):
            return found
    raise BatchError(f"{path} is damaged, so the job cannot be resumed. Use another folder")


def _settings(job: BatchJob) -> dict[str, Any]:
    """What shapes the records. Defaults are left out, so that new options suit old folders."""
    defaults = asdict(Options()) | asdict(RecordOptions())
    chosen = {
        name: value
        for name, value in (asdict(job.options) | asdict(job.records)).items()
        if value != defaults[name] and name not in _MAY_CHANGE
    }
    if job.options.model is not None:
        with storage.reporting("read", str(job.options.model)):
            chosen["model"] = hashlib.sha256(Path(job.options.model).read_bytes()).hexdigest()[:16]
    if job.render:
        chosen["render"] = True
    if job.crawl:
        chosen["crawl"] = job.crawl.home or "a saved site"  # which may be moved
    return dict(json.loads(json.dumps({"format": job.format, **chosen}, default=str)))


def _shown(settings: dict[str, Any], name: str) -> str:
    return json.dumps(settings[name], ensure_ascii=False) if name in settings else "the default"
