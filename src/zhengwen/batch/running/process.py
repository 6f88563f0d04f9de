"""A process that runs calls for its parent, so that a hang or a crash ends only that call.

It is a plain subprocess: `multiprocessing` would import the caller's main script again, and
Dask's workers may not use it.
"""

from __future__ import annotations

import faulthandler
import math
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, BinaryIO, TypeVar

from zhengwen.batch.errors import BatchError, PageError
from zhengwen.errors import OptionError, ZhengwenError

_Result = TypeVar("_Result")

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "ARROW_IO_THREADS",
)
_TIMED_OUT = 1  # the exit code of faulthandler's watchdog
_FAILED = 70
_LONGEST_LIMIT = 1e7


class WorkerLost(Exception):
    """The process ended in the middle of a call."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code
        self.timed_out = code == _TIMED_OUT

    def as_page_error(self, limit: float, url: str | None = None) -> PageError:
        if self.timed_out:
            return PageError(f"the page took longer than the limit of {limit:g} s", "timeout", url)
        return PageError(f"the page ended its worker ({self})", "crash", url)

    def __str__(self) -> str:
        if self.code < 0:
            return signal.strsignal(-self.code) or f"signal {-self.code}"
        return f"exit code {self.code}"


class Worker:
    """The parent's side. One thread calls; any thread may close."""

    def __init__(self) -> None:
        self.folder = tempfile.mkdtemp(
            prefix="zhengwen-worker-"
        )  # outlives a crash, not the parent
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._closed = False

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        request = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result: _Result
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerLost(self._reap(process)) from None
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if (process := self._process) is not None:
                process.kill()
                process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def release(self) -> None:
        """Close the pipes, once no call is running."""
        if self._process is not None:
            self._reap(self._process)

    def _start(self) -> subprocess.Popen[bytes]:
        environment = os.environ | dict.fromkeys(_THREAD_SETTINGS, "1")
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        with self._lock:
            if self._closed:
                raise BatchError("the job was stopped")
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"import {__name__} as p; p.serve()", self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
        assert process.stdout
        if not process.stdout.read(1) and (code := self._reap(process)) >= 0:
            raise BatchError(f"a worker process could not start (exit code {code})")
        if self._process is None:
            raise WorkerLost(process.returncode)
        return process

    def _reap(self, process: subprocess.Popen[bytes]) -> int:
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        process.kill()
        for pipe in (process.stdin, process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        self._process = None
        return process.wait()


class Workers:
    """One worker for each thread that asks."""

    def __init__(self) -> None:
        self._by_thread: dict[int, Worker] = {}
        self._lock = threading.Lock()
        self._closed = False

    def mine(self) -> Worker:
        with self._lock:
            if self._closed:
                raise BatchError("the job was stopped")
            if (thread := threading.get_ident()) not in self._by_thread:
                self._by_thread[thread] = Worker()
            return self._by_thread[thread]

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._by_thread.values():
            worker.close()

    def release(self) -> None:
        for worker in self._by_thread.values():
            worker.release()


@contextmanager
def worker_threads(count: int) -> Iterator[tuple[ThreadPoolExecutor, Workers]]:
    """Threads that each wait on a worker. Leaving the block ends the workers at once."""
    workers, threads = Workers(), ThreadPoolExecutor(count, "zhengwen")
    try:
        yield threads, workers
    finally:
        workers.close()
        threads.shutdown(cancel_futures=True)
        workers.release()


def check_time_limit(seconds: float) -> None:
    if not (isinstance(seconds, (int, float)) and 0 < seconds < math.inf):
        raise OptionError(f"the time limit must be a positive number, not {seconds!r}")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In a worker: end the process if the block takes longer, even inside compiled code."""
    faulthandler.dump_traceback_later(min(seconds, _LONGEST_LIMIT), exit=True, file=_nowhere())
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)


def serve() -> None:
    """The worker's side."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # nothing that is printed may get among the answers
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    incoming = os.fdopen(os.dup(0), "rb")
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    try:
        answers.write(b"!")
        while True:
            answers.flush()
            answers.write(pickle.dumps(_answer(*requests.get()), pickle.HIGHEST_PROTOCOL))
    except BrokenPipeError:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
    finally:
        os._exit(_FAILED)


def _answer(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[Any, Any]:
    try:
        return function(*arguments), None
    except ZhengwenError as error:
        return None, error
    except Exception as error:
        return None, BatchError(f"a worker failed: {type(error).__name__}: {error}")


def _listen(incoming: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    # The pipe closes however the parent ends, so no worker is left behind.
    try:
        while True:
            requests.put(pickle.load(incoming))
    except (EOFError, pickle.UnpicklingError):
        shutil.rmtree(sys.argv[1], ignore_errors=True)
    finally:
        os._exit(_FAILED)
