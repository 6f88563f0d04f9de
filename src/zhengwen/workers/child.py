"""The worker's side: it answers calls one at a time, and ends with its parent."""

from __future__ import annotations

import faulthandler
import math
import os
import pickle
import queue
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, BinaryIO

from zhengwen.errors import OptionError, ZhengwenError

# The watchdog writes this file in the worker's folder. Its exit code, 1, tells nothing: a process
# that is killed on Windows has the same.
TIME_OUT_REPORT = "time-out"
_FAILED = 70
_LONGEST_LIMIT = 1e7


class WorkerError(ZhengwenError):
    """A worker could not start, was stopped, or met a bug."""


def check_time_limit(seconds: float) -> None:
    if not (isinstance(seconds, (int, float)) and 0 < seconds < math.inf):
        raise OptionError(f"the time limit must be a positive number, not {seconds!r}")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In a worker: end the process if the block takes longer, even inside compiled code."""
    faulthandler.dump_traceback_later(min(seconds, _LONGEST_LIMIT), exit=True, file=_report())
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def within(seconds: float, function: Callable[..., object], *arguments: object) -> object:
    with time_limit(seconds):
        return function(*arguments)


@cache
def _report() -> int:
    return os.open(os.path.join(sys.argv[1], TIME_OUT_REPORT), os.O_WRONLY | os.O_APPEND)


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # nothing that is printed may get among the answers
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    incoming = os.fdopen(os.dup(0), "rb")
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    try:
        while True:
            answers.write(pickle.dumps(_answer(*requests.get()), pickle.HIGHEST_PROTOCOL))
            answers.flush()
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
        return None, WorkerError(f"a worker failed: {type(error).__name__}: {error}")


def _listen(incoming: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    # The pipe closes however the parent ends, so no worker is left behind.
    try:
        while True:
            requests.put(pickle.load(incoming))
    except (EOFError, pickle.UnpicklingError):
        shutil.rmtree(sys.argv[1], ignore_errors=True)
    finally:
        os._exit(_FAILED)
