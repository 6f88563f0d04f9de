"""What a worker process does with a task: read, extract, note in the journal, publish."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from zhengwen.batch import storage
from zhengwen.batch.errors import CRASHES_TO_BLAME, BatchError, PageError, lost_page
from zhengwen.batch.job import BatchJob, Task, TaskResult
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import RESULTS, Journal, Line
from zhengwen.batch.output.shards import journal_name, publish
from zhengwen.batch.output.state import State
from zhengwen.batch.running.attempt import Attempt
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.model import Item, Kind
from zhengwen.batch.sources.reading import Reader
from zhengwen.methods.learned.model import load_model
from zhengwen.workers.process import Worker, WorkerLost

# What a worker keeps from one task of a job to the next.
_kept: dict[BatchJob, tuple[Reader, Visitor]] = {}


def supervise(worker: Worker, job: BatchJob, task: Task) -> TaskResult | None:
    """In the command: see a task through, however many workers its pages end."""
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


def work(
    job: BatchJob, task: Task, journal: Journal, lost: Mapping[int, PageError]
) -> TaskResult | None:
    """Go on where the journal ends. The items in `lost` have ended earlier workers.

    Without a result, the journal waits in the folder for the command to publish it.
    """
    reader, visitor = _tools(job)
    if task.lane is not None:
        visitor.fetcher.take_over()
    try:
        with storage.reporting("write", journal.path):
            items = enumerate(_items(reader, task))
            for index, (part, item) in islice(items, journal.repair(), None):
                if (part, item.offset) in task.handed_on:
                    journal.add(Line("handed_on", {}, []))
                    continue
                name = ""
                if job.format == "markdown" and not job.crawl:
                    name = records.markdown_name(item, task.number, index)
                attempt = Attempt(job, visitor, task.pieces[part], item, name)
                line = attempt.blame(lost[index]) if index in lost else attempt.run()
                journal.add(line._replace(notes=line.notes | {"part": part}))
                if name and item.load is None and line.fate not in RESULTS:
                    # A try that was cut off may have fetched it.
                    storage.remove(storage.join(job.output, name))
            if not job.is_reviewed:
                return publish(job, task.number, journal.lines())
            with open(journal.path, "rb") as file:
                State(job.output).write(journal_name(job, task.number), file, durable=False)
            return None
    except BaseException:
        reader.forget()
        raise


def _items(reader: Reader, task: Task) -> Iterator[tuple[int, Item]]:
    for part, piece in enumerate(task.pieces):
        for item in reader.items(piece):
            if piece.kind != Kind.WARC_MEMBERS or piece.url in (None, item.url):
                yield part, item


def _tools(job: BatchJob) -> tuple[Reader, Visitor]:
    if job not in _kept:
        # On a cluster, a worker outlives its job.
        while _kept:
            reader, visitor = _kept.popitem()[1]
            reader.forget()
            visitor.close()
        load_model(job.options.model)  # a failure here is no page's fault
        _kept[job] = Reader(), Visitor(job)
    return _kept[job]
