"""Requests a second and latency of the service: python -m benchmarks.service [--corpus DIR]"""

from __future__ import annotations

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path

from zhengwen.training.corpus import read_corpus

SAMPLE = 300
LOADS = ((1, 1), (1, 4), (2, 4), (2, 16))  # workers, and clients that each wait for their answer


@contextmanager
def running_service(workers: int) -> Iterator[int]:
    command = [sys.executable, "-m", "zhengwen", "serve", "--port=0", f"--workers={workers}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            line = server.stderr.readline()
            if "serving on" not in line:
                raise SystemExit(line)
            yield int(line.rpartition(":")[2].split()[0])
        finally:
            server.terminate()


def client(port: int, path: str, pages: Sequence[bytes], seconds: float) -> list[tuple[float, int]]:
    """The latency and status of each request, sent one after another on one connection."""
    answers = []
    end = time.perf_counter() + seconds
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for page in cycle(pages):
            if (start := time.perf_counter()) > end:
                break
            connection.request("POST", path, page, {"Content-Type": "text/html"})
            response = connection.getresponse()
            response.read()
            answers.append((time.perf_counter() - start, response.status))
    return answers


def measure(workers: int, clients: int, path: str, pages: Sequence[bytes], seconds: float) -> str:
    with running_service(workers) as port, ThreadPoolExecutor(clients) as threads:
        client(port, path, pages, 4)  # the service starts, and warms up
        start = time.perf_counter()
        runs = threads.map(lambda n: client(port, path, pages[n::clients], seconds), range(clients))
        answers = [answer for run in runs for answer in run]
        elapsed = time.perf_counter() - start
    latencies = [latency * 1000 for latency, status in answers if status == 200]
    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
    return (
        f"| {workers} | {clients} | {len(latencies) / elapsed:.0f} | {percentiles[49]:.1f} ms "
        f"| {percentiles[98]:.1f} ms | {len(answers) - len(latencies)} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    parser.add_argument("--seconds", type=float, default=10, help="the length of each run")
    parser.add_argument("--fields", default="", help="ask for these fields alone, with commas")
    args = parser.parse_args()
    if not args.corpus.is_dir():
        parser.error(f"no corpus at {args.corpus}")
    corpus = [page.html for page in read_corpus([args.corpus])]
    pages = random.Random(0).sample(corpus, min(SAMPLE, len(corpus)))
    print(f"{len(pages)} pages, median {statistics.median(map(len, pages)) / 1000:.0f} KB\n")
    print("| workers | clients | requests a second | median | 99th percentile | failed |")
    print("|---|---|---|---|---|---|")
    for workers, clients in LOADS:
        print(
            measure(workers, clients, f"/extract?fields={args.fields}", pages, args.seconds),
            flush=True,
        )


if __name__ == "__main__":
    main()
