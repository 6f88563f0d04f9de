"""Sees a task through, however many workers its pages end."""

from __future__ import annotations

import os
from collections import Counter

from zhengwen.batch import storage
from zhengwen.batch.errors import CRASHES_TO_BLAME, BatchError, PageError, lost_page
from zhengwen.batch.job import BatchJob, Task, TaskResult
from zhengwen.batch.output.journal import Journal
from zhengwen.batch.running.work import work
from zhengwen.workers.process import Worker, WorkerLost


def supervise(worker: Worker, job: BatchJob, task: Task) -> TaskResult:
    journal = Journal(os.path.join(worker.folder, "journal"))
    with storage.reporting("write", journal.path):
        journal.clear()
    lost: dict[int, PageError] = {}
    losses = Counter[int]()
    while True:
        try:
            return worker.call(work, job, task, journal, lost)
        except WorkerLost as loss:
            index = journal.repair()
            losses[index] += 1
            if losses[index] > 2 * CRASHES_TO_BLAME:
                raise BatchError(f"workers keep ending between pages ({loss})") from None
            if loss.timed_out or losses[index] >= CRASHES_TO_BLAME:
                lost.setdefault(index, lost_page(loss, job.page_timeout))
