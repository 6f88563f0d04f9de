"""Runs a job from its inputs to its closing count."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from itertools import islice
from operator import sub
from typing import NamedTuple

from zhengwen.batch import storage
from zhengwen.batch.job import PICKLES, BatchJob, Counts, MarkCounts, Task, TaskResult
from zhengwen.batch.output import migration, records
from zhengwen.batch.output.history import sightings
from zhengwen.batch.output.journal import Journal
from zhengwen.batch.output.ledger import Ledger, open_ledger
from zhengwen.batch.output.locking import in_use, locked
from zhengwen.batch.output.shards import journal_name, publish, results_name
from zhengwen.batch.output.state import STATE_VERSION, State
from zhengwen.batch.running import crawl_start
from zhengwen.batch.running.list_pages import ListFollower
from zhengwen.batch.running.plan import Plan
from zhengwen.batch.running.remarks import REPEATING, closing_remarks
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.running.work import supervise
from zhengwen.batch.sources.discovery import Discovery, check_inputs
from zhengwen.batch.sources.feeds import MAX_FEED_BYTES
from zhengwen.batch.sources.model import Kind, Piece
from zhengwen.batch.sources.scope import Scope, followed_key, url_key
from zhengwen.errors import MissingExtraError
from zhengwen.page.urls import is_web
from zhengwen.workers.pool import WorkerPool

_TASKS_PER_WORKER = 2  # one running, and one ready for the moment that it ends
_POLL_SECONDS = 1.0
_LINKS_PER_PLAN = 5000


class Executor(NamedTuple):
    """Where tasks run: in this machine's `WorkerPool`, or in those of a cluster."""

    submit: Callable[[BatchJob, Task], Future[TaskResult | None]]
    size: Callable[[], int]
    nearby: WorkerPool  # on this machine, to read list pages while planning


@dataclass(slots=True)
class Progress:
    """`tasks` and the pages that a crawl has `found` are those of the whole folder."""

    tasks: int = 0
    finished_tasks: int = 0
    found: int = 0
    added: Counts = Counts()  # noqa: RUF009  (a tuple)
    earlier: Counts = Counts()  # noqa: RUF009
    workers: int = 0
    marks: MarkCounts = field(default_factory=MarkCounts)


@contextmanager
def local_executor(size: int) -> Iterator[Executor]:
    with WorkerPool(size) as workers:
        yield Executor(partial(workers.submit, supervise), lambda: size, workers)


def run(
    job: BatchJob,
    inputs: Sequence[str],
    executor: AbstractContextManager[Executor],
    remark: Callable[[str], None],
) -> Generator[Progress, None, None]:
    """Do whatever of the job is left, and yield whenever the progress may have changed."""
    state = State(job.output)
    _check_needs(job)
    check_inputs(inputs, job.output)
    state.check(job)  # before the lock, which leaves a file
    job = replace(job, fetch=job.fetch.naming(filter(is_web, inputs)))
    with executor as started, locked(state) as lock_lost, open_ledger(job) as ledger:
        state.clear_drafts()
        if 0 < state.check(job) < STATE_VERSION:
            migration.scrub(state)
            state.begin(job)
        ledger.catch_up()
        ledger.check_shards(remark)
        this = _Run(job, ledger, started, remark)
        for _ in this.crawl(job.crawl) if job.crawl else this.read(inputs):
            if lock_lost.is_set():
                raise in_use(state)
            yield this.progress
    for line in closing_remarks(job, this.progress.marks):
        remark(line)


def _check_needs(job: BatchJob) -> None:
    """Fail now on what would fail every page."""
    if job.format == "parquet" and find_spec("pyarrow") is None:
        raise MissingExtraError.naming("Parquet output", "parquet")
    if job.render or job.options.method == "visual":
        from zhengwen.browser.chromium import Browser

        Browser().close()


@dataclass
class _Run:
    job: BatchJob
    ledger: Ledger
    executor: Executor
    remark: Callable[[str], None]
    progress: Progress = field(default_factory=Progress)
    _is_prepared: bool = False

    def read(self, inputs: Sequence[str]) -> Iterator[None]:
        job, ledger = self.job, self.ledger
        plan = Plan(job, ledger)
        with closing(Visitor(job, MAX_FEED_BYTES)) as visitor:
            nearby, marks = self.executor.nearby, self.progress.marks
            lists = ListFollower(ledger, plan, visitor, nearby, self.remark, marks)
            discovery = Discovery(plan, inputs, visitor, lists.follow if job.discover else None)
            for given in inputs:
                discovery.add(given)
        self.job = visitor.job  # with the logins that its inputs hold
        plan.add_revisits(self.remark, ledger.next_number("tasks"))
        yield from self._carry_out(plan)

    def crawl(self, scope: Scope) -> Iterator[None]:
        """Plan the links that are open, read them, and so on until none are left."""
        ledger, site = self.ledger, self.ledger.site
        with closing(Visitor(self.job, MAX_FEED_BYTES)) as visitor:
            scope = crawl_start.located(scope, visitor)
            job = visitor.job = self.job = replace(self.job, crawl=scope)
            site.add_links([(url_key(scope.first, job.render), scope.first)])
            site.add_links(crawl_start.sitemap_links(scope, visitor, self.remark))
        room, earlier = job.max_pages, ledger.next_number("tasks")
        yield from self._carry_out(Plan(job, ledger))  # what a stopped run left
        while True:
            plan = Plan(job, ledger)
            links = (link for link in site.open_links() if followed_key(scope, link[1]))
            # The start goes alone, so that no copy of it comes first.
            wanted = list(islice(links, min(room, _LINKS_PER_PLAN if self.progress.tasks else 1)))
            for place, url in wanted:
                plan.add(
                    Piece(Kind.URL, scope.start, place, url=url, home=scope.home, via=[scope.root])
                )
            room -= len(wanted)
            if not (wanted or earlier):
                break
            if not wanted:
                # Retries come last, so that a stopped crawl numbers its results like any other.
                plan.add_revisits(self.remark, earlier)
                earlier = 0
            yield from self._carry_out(plan)
        if job.format == "markdown":
            site.write_files(ledger.state, scope)
        self.progress.marks[REPEATING] = site.dead_ends
        if left := sum(1 for _ in links):
            told = f"stopped at the limit of {job.max_pages} pages, with {left} more found"
            advice = "run the same command to go on, or raise --max-pages"
            self.remark(f"{told}: {'raise max_pages' if job.format == PICKLES else advice}")

    def _carry_out(self, plan: Plan) -> Iterator[None]:
        ledger, progress = self.ledger, self.progress
        plan.store()
        ledger.catch_up()
        progress.tasks = ledger.next_number("tasks")
        progress.finished_tasks = progress.tasks - ledger.count("unfinished")
        progress.earlier = Counts(*map(sub, ledger.totals(), progress.added))
        if progress.finished_tasks < progress.tasks and not self._is_prepared:
            self._prepare()
        yield from self._dispatch()
        if self.job.crawl:
            ledger.catch_up()

    def _prepare(self) -> None:
        """Make the earlier results ready for those to come."""
        job, ledger, self._is_prepared = self.job, self.ledger, True
        if job.format == "parquet":
            from zhengwen.batch.output.parquet import widen

            shards = [results_name(job.format, number) for number in ledger.with_results()]
            if count := widen(ledger.state, shards, records.columns(job.records)):
                self.remark(
                    f"{count} earlier shards were given the new columns, to read as one table"
                )
        if job.duplicates:
            for task in ledger.tasks(
                "SELECT number FROM receipts EXCEPT SELECT number FROM reviewed"
            ):
                for sighting in sightings(job, task):
                    if "text" in sighting:
                        ledger.review.first_copy(*sighting["text"])
                ledger.review.note(task.number)
            ledger.db.commit()

    def _dispatch(self) -> Iterator[None]:
        """Keep the workers busy until the tasks that are planned are finished."""
        job, ledger, progress = self.job, self.ledger, self.progress
        waiting: dict[int | None, deque[int]] = defaultdict(deque)
        for number, lane in ledger.db.execute(
            "SELECT number, lane FROM unfinished ORDER BY number"
        ):
            waiting[lane].append(number)
        # Files and crawls are published in order, so that any workers find the same first copy.
        ordered = deque(
            sorted(n for lane in waiting if lane is None or job.crawl for n in waiting[lane])
        )
        # URLs go first, since their pauses take longest.
        lanes = sorted(waiting, key=lambda lane: (lane is None, -len(waiting[lane])))
        running: dict[Future[TaskResult | None], Task] = {}
        ended: dict[int, tuple[Task, TaskResult | None]] = {}
        while True:
            progress.workers = self.executor.size()
            room = _TASKS_PER_WORKER * max(progress.workers, 1)
            busy = {task.lane for task in running.values()} - {None}
            for lane in (lane for lane in lanes if lane not in busy):
                while waiting[lane] and len(running) < room:
                    task = next(ledger.tasks("?", waiting[lane].popleft()))
                    running[self.executor.submit(job, task)] = task
                    if lane is not None:
                        break
            while ordered and ordered[0] in ended:
                self._finish(*ended.pop(ordered.popleft()))
            progress.found = ledger.site.found()
            yield
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                task, result = running.pop(future), future.result()
                if job.is_reviewed and (task.lane is None or job.crawl):
                    ended[task.number] = task, result
                else:
                    self._finish(task, result)

    def _finish(self, task: Task, result: TaskResult | None) -> None:
        job = self.job
        if result is None:
            journal = Journal(self.ledger.state.path(journal_name(job, task.number)))
            with storage.reporting("read", journal.path):
                lines = journal.lines()
                if job.duplicates:
                    lines = self.ledger.review.lines(task.number, journal)
                if job.crawl:
                    lines = self.ledger.site.lines(task, lines)
                result = publish(job, task.number, lines)
            storage.remove(journal.path)
        self.progress.added = self.progress.added.plus(result.counts)
        self.progress.marks.update(result.marks)
        self.progress.finished_tasks += 1
