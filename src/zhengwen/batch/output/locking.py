"""Keeps two runs out of one folder, and never outlives a run that was killed."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from zhengwen.batch import storage
from zhengwen.batch.errors import BatchError
from zhengwen.batch.output.state import State

HEARTBEAT_SECONDS = 2.0
MISSED_HEARTBEATS = 5


@contextmanager
def locked(state: State) -> Iterator[threading.Event]:
    """Hold the folder. The event is set if another run has taken it all the same."""
    hold = _leased if storage.is_remote(state.output) else _held
    yield from hold(state)


def in_use(state: State) -> BatchError:
    return BatchError(
        f"another run is writing to {state.output}: wait for it, or use another folder"
    )


def _held(state: State) -> Iterator[threading.Event]:
    # SQLite has the standard library's only file lock that works on every system.
    path = state.path("_state/lock")
    with storage.reporting("write", state.output):
        os.makedirs(os.path.dirname(path), exist_ok=True)
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
            held.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise in_use(state) from None
            raise BatchError(f"cannot lock {path}: {error}") from None
        yield threading.Event()


def _leased(state: State) -> Iterator[threading.Event]:
    """Remote storage has no locks. The holder keeps changing a file; no clocks are compared."""
    name, owner = "_state/lease", uuid.uuid4().hex.encode()
    path = state.path(name)
    if (seen := storage.read(path)) is not None:
        for _ in range(MISSED_HEARTBEATS):
            time.sleep(HEARTBEAT_SECONDS)
            if storage.read(path) not in (seen, None):
                raise in_use(state)
        storage.remove(path)
    if not storage.create(path, owner):
        raise in_use(state)
    released, lost = threading.Event(), threading.Event()

    def renew() -> None:
        while not released.wait(HEARTBEAT_SECONDS):
            with suppress(BatchError):  # the next beat may get through
                if not (storage.read(path) or b"").startswith(owner):
                    lost.set()
                    return
                state.write(name, [owner, uuid.uuid4().hex.encode()])

    heart = threading.Thread(target=renew, daemon=True)
    heart.start()
    try:
        yield lost
    finally:
        released.set()
        heart.join()
        if not lost.is_set():
            with suppress(BatchError):
                storage.remove(path)
