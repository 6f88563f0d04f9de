"""What runs inside a worker process."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from dataclasses import dataclass

from zhengwen import pipeline
from zhengwen.documents import document
from zhengwen.explain.report import report
from zhengwen.fetching.files import unpack_page
from zhengwen.options import Options


@dataclass(frozen=True, slots=True)
class Job:
    html: bytes | str | None
    url: str | None
    options: Options


def extract(job: Job) -> bytes:
    article = pipeline.run(*_page(job), job.options).article
    return document(article, "json").encode()


def explain(job: Job) -> bytes:
    return report(*_page(job), job.options).encode()


def _page(job: Job) -> tuple[bytes | str, str | None]:
    if not isinstance(job.html, bytes):
        return job.html or "", job.url
    page = unpack_page(job.html)
    return page.html, job.url or page.url


def prepare(model: str | None) -> int:
    """Load the model before the first request, and return the worker's process id."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle
    threading.Thread(target=_end_with_server, daemon=True).start()
    extract(Job("<h1>A title</h1><p>A sentence.</p>", None, Options(model=model)))
    return os.getpid()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
