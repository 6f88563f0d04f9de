"""Plans the pages that earlier runs have met: those to retry, and those to refresh."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from time import time as now

from zhengwen.batch.errors import WALLS
from zhengwen.batch.job import BatchJob, Counts
from zhengwen.batch.output.history import ErrorRecord, failures, sightings
from zhengwen.batch.output.state import State
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.sources.model import RANGES, History, Kind, Piece

# A page that was retried for this long is then retried only this often. Otherwise a monitor would
# ask for every dead link that it has ever met, on every run.
PATIENCE_SECONDS = 7 * 24 * 3600
# The bytes of an archived page stay the same, so its other causes would only come again.
_PASSING_CAUSES = ("timeout", "crash", "render", "internal", *WALLS)


class Revisits:
    def __init__(self, job: BatchJob, plan: Plan, receipts: Mapping[int, Counts]) -> None:
        self._job = job
        self._plan = plan
        self._receipts = receipts
        self._now = now()
        self._resting = 0

    def add(self, remark: Callable[[str], None]) -> None:
        state = State(self._job.output)
        # Newest first, since only the last word on a page counts.
        for task in self._plan.stored_tasks():
            if (receipt := self._receipts.get(task.number)) is None:
                for piece in task.pieces:
                    self._plan.is_last_word(piece)  # it is about to be fetched anyway
                continue
            for failure in failures(state, task) if receipt.errors else ():
                if again := self._after_failure(failure):
                    self._plan.hand_on(failure.task, failure.spot)
                    self._plan.add_again(again)
            if task.lane is not None:
                for sighting in sightings(self._job, task.number):
                    if "piece" in sighting and (again := self._seen(Piece(*sighting["piece"]))):
                        self._plan.add_again(again)
        if self._resting:
            remark(f"{self._resting} pages have failed for over a week, and are retried weekly")

    def _after_failure(self, failure: ErrorRecord) -> Piece | None:
        piece = failure.piece
        if piece.kind == Kind.URL:
            return self._due(piece, has_failed=True) if self._plan.is_last_word(piece) else None
        if not self._job.monitoring.retry_failed:
            return None
        if piece.kind in RANGES and failure.cause in _PASSING_CAUSES:
            # The records of one gzip member share an offset, and their URLs tell them apart.
            url = failure.url if piece.kind == Kind.WARC_MEMBERS else None
            return Piece(piece.kind, piece.file, failure.offset, failure.offset + 1, url)
        return piece if piece.kind == Kind.PAGE else None

    def _seen(self, piece: Piece) -> Piece | None:
        if not self._plan.is_last_word(piece):
            return None
        return self._due(piece, has_failed=(piece.history or History()).get("paywalled", False))

    def _due(self, piece: Piece, *, has_failed: bool) -> Piece | None:
        monitoring, history = self._job.monitoring, piece.history or History()
        if monitoring.refresh and self._now - history.get("first_seen", 0) <= monitoring.refresh:
            return piece
        if not (has_failed and monitoring.retry_failed):
            return None
        first, last = history.get("retried", (self._now, self._now))
        if last - first > PATIENCE_SECONDS > self._now - last:
            self._resting += 1
            return None
        return piece._replace(history=history | History(retried=(first, self._now)))
