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
from pathlib import Path
from typing import TypeVar

from zhengwen.workers import child
from zhengwen.workers.child import WorkerError

_Result = TypeVar("_Result")

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "ARROW_IO_THREADS",
)


class WorkerLost(Exception):
    """The process ended in the middle of a call."""

    def __init__(self, code: int, timed_out: bool = False) -> None:
        super().__init__(code, timed_out)
        self.code = code
        self.timed_out = timed_out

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
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self.closed = False

    def start(self) -> subprocess.Popen[bytes]:
        """Have a process ready, in place of any that has ended."""
        if self._process is not None and self._process.poll() is None:
            return self._process
        self.release()
        process = self._spawn()
        if self._prepare is not None:
            self._ask(process, self._prepare, ())
        return process

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Raises the function's `ZhengwenError`, a `WorkerError` for any other, or `WorkerLost`."""
        return self._ask(self.start(), function, arguments)

    def _ask(
        self,
        process: subprocess.Popen[bytes],
        function: Callable[..., _Result],
        arguments: tuple[object, ...],
    ) -> _Result:
        request = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            result: _Result
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerLost(self._reap(process), self._timed_out()) from None
        if error is not None:
            raise error
        return result

    def _timed_out(self) -> bool:
        with self._lock:
            return not self.closed and self._report.stat().st_size > 0

    def close(self) -> None:
        """Kill the process, which ends any call with `WorkerLost`, and start no other."""
        with self._lock:
            self.closed = True
            if (process := self._process) is not None:
                process.kill()
                process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def release(self) -> None:
        """Close the pipes, once no call is running."""
        if self._process is not None:
            self._reap(self._process)

    def _spawn(self) -> subprocess.Popen[bytes]:
        environment = os.environ | dict.fromkeys(_THREAD_SETTINGS, "1")
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        with self._lock:
            if self.closed:
                raise WorkerError("the workers were stopped")
            self._report.write_bytes(b"")
            process = self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-c",
                    f"import {child.__name__} as p; p.serve()",
                    self.folder,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,  # Ctrl-C is for the parent alone
            )
        assert process.stdout
        if not process.stdout.read(1) and (code := self._reap(process)) >= 0:
            raise WorkerError(f"a worker process could not start (exit code {code})")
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
