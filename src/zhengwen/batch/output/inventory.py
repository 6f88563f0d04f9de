"""Checks that the folder still holds what its receipts say."""

from __future__ import annotations

import os
from collections.abc import Callable

from zhengwen.batch import storage
from zhengwen.batch.job import BatchJob, Counts
from zhengwen.batch.output.shards import ERRORS, INDEX, results_name, shard_name
from zhengwen.batch.output.state import State


def take_inventory(job: BatchJob, remark: Callable[[str], None]) -> dict[int, Counts]:
    """The receipts of the finished tasks. One whose results are gone is finished no longer."""
    state = State(job.output)
    receipts = {number: state.receipt(number) or Counts() for number in sorted(state.finished())}
    present = _files(state, INDEX if job.format == "markdown" else "") if receipts else set()
    lost = {
        number: name
        for number, counts in receipts.items()
        if counts.results and (name := results_name(job.format, number)) not in present
    }
    for number in lost:
        state.remove_receipt(number)
        del receipts[number]
    if lost:
        others = f" and {len(lost) - 1} more" if len(lost) > 1 else ""
        remark(f"missing from the folder, and so done again: {lost[min(lost)]}{others}")
    if job.format == "markdown" and receipts:
        _check_documents(state, sum(counts.results for counts in receipts.values()), remark)
    if job.monitoring.retry_failed:
        present = _files(state, ERRORS)
        gone = (c.errors for n, c in receipts.items() if shard_name(ERRORS, n) not in present)
        if count := sum(gone):
            remark(f"{count} records are missing from {ERRORS}, so their pages cannot be retried")
    return receipts


def _check_documents(state: State, expected: int, remark: Callable[[str], None]) -> None:
    found = sum(path.endswith(".md") for path, _ in storage.listing(state.output))
    if found < expected:
        remark(
            f"{expected - found} of {expected} Markdown files are missing: "
            f"to write one again, delete the file in {INDEX} that names it"
        )


def _files(state: State, folder: str) -> set[str]:
    found = storage.listing(state.path(folder) if folder else state.output)
    return {f"{folder}/{os.path.basename(path)}".lstrip("/") for path, size in found if size}
