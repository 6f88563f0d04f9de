"""A process that runs calls for its parent, so that a hang or a crash ends only that call.

It is a plain subprocess: `multiprocessing` would import the caller's main script again, and
Dask's workers may not use it.
"""

from __future__ import annotations

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

from zhengwen.workers import child
from zhengwen.workers.child import WorkerError

_Result = TypeVar("_Result")
_Process = subprocess.Popen[bytes]

_CHILD_PROGRAM = f"import {child.__name__} as p; p.serve()"
_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "ARROW_IO_THREADS",
)


@dataclass(eq=False)
class WorkerLost(Exception):
    """The process ended in the middle of a call."""

    code: int
    timed_out: bool

    def __str__(self) -> str:
        if self.code < 0:
            return signal.strsignal(-self.code) or f"signal {-self.code}"
        return f"exit code {self.code}"


class Worker:
    """The parent's side. One thread calls; any thread may close."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        # For what must outlive a crash, but not the parent.
        self.folder = tempfile.mkdtemp(prefix="zhengwen-worker-")
        self._report = Path(self.folder, child.TIME_OUT_REPORT)
        self._prepare = prepare
        self._process: _Process | None = None
        self._lock = threading.Lock()
        self.closed = False

    def start(self) -> _Process:
        """Have a process ready, in place of any that has ended."""
        if self._process is not None and self._process.poll() is None:
            return self._process
        environment = os.environ | dict.fromkeys(_THREAD_SETTINGS, "1")
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        with self._lock:
            if self.closed:
                raise WorkerError("the workers were stopped")
            self._end()
            self._report.write_bytes(b"")
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD_PROGRAM, self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
        try:
            self._ask(process, self._prepare or os.getpid)
        except WorkerLost as loss:
            if loss.code < 0:  # killed from outside, so the next one may do
                raise
            raise WorkerError(f"a worker process could not start ({loss})") from None
        return process

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Raises the function's `ZhengwenError`, a `WorkerError` for any other, or `WorkerLost`."""
        return cast(_Result, self._ask(self.start(), function, *arguments))

    def _ask(self, process: _Process, function: object, *arguments: object) -> object:
        request = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # ValueError: pipe closed
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # for its own exit code
            with self._lock:
                self._end()
                timed_out = not self.closed and self._report.stat().st_size > 0
            raise WorkerLost(process.returncode, timed_out) from None
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        """Kill the process, which ends any call with `WorkerLost`, and start no other."""
        with self._lock:
            self.closed = True
            self._end()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _end(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:  # leaving it closes the pipes and waits
                self._process.kill()
