"""Batch against bare extraction: python -m benchmarks.batch [--corpus DIR]

Rates are pages a second of CPU time, the command's and its workers' together, start-up included.
"""

from __future__ import annotations

import argparse
import gzip
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import zhengwen
from zhengwen.training.corpus import read_corpus

ROOT = Path(__file__).resolve().parent.parent
DISTINCT_PAGES = 500
BILLION = 1e9

Page = tuple[bytes, str]


def write_warc(path: Path, pages: Sequence[Page], count: int) -> None:
    """One file, gzipped record by record as crawlers write it."""
    members = []
    for html, url in pages:
        block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + html
        header = (
            f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
            f"WARC-Date: 2024-01-01T00:00:00Z\r\nContent-Length: {len(block)}\r\n\r\n"
        )
        members.append(gzip.compress(header.encode() + block + b"\r\n\r\n", 6))
    with path.open("wb") as file:
        file.writelines(islice(cycle(members), count))


def write_files(folder: Path, pages: Sequence[Page], count: int) -> None:
    folder.mkdir()
    for number, (html, _) in enumerate(pages):
        (first := folder / f"{number:07}.html").write_bytes(html)
        for again in range(number + len(pages), count, len(pages)):
            os.link(first, folder / f"{again:07}.html")


def bare_rate(pages: Sequence[Page], read: Callable[[zhengwen.Article], object]) -> float:
    started = time.process_time()
    for html, url in pages:
        read(zhengwen.extract(html, url))
    return len(pages) / (time.process_time() - started)


def batch_rate(source: Path, count: int, sizes: list[int], *flags: str) -> float:
    """Adds the size of what was written to `sizes`."""
    with tempfile.TemporaryDirectory() as output:
        command = ["zhengwen", "batch", str(source), "-o", output, *flags]
        started = _time_of_children()
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        seconds = _time_of_children() - started
        shards = [shard.read_bytes() for shard in Path(output).glob("*.jsonl")]
    if (written := sum(shard.count(b"\n") for shard in shards)) != count:
        sys.exit(f"the batch wrote {written} records for {count} pages")
    sizes.append(sum(map(len, shards)))
    return count / seconds


def _time_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def compare(pages: list[Page], count: int, rounds: int) -> None:
    bare_rate(pages[:50], zhengwen.Article.to_dict)  # loads the model
    sizes: list[int] = []
    with tempfile.TemporaryDirectory() as folder:
        write_warc(warc := Path(folder, "pages.warc.gz"), pages, count)
        write_files(files := Path(folder, "pages"), pages, count)
        text_only = ("--workers=1", "--fields=text")
        measures = (
            partial(bare_rate, pages * 2, lambda article: article.text),
            partial(batch_rate, files, count, [], *text_only),
            partial(batch_rate, warc, count, [], *text_only),
            partial(bare_rate, pages * 2, zhengwen.Article.to_dict),
            partial(batch_rate, warc, count, sizes, "--workers=1"),
            partial(batch_rate, warc, count, sizes, "--workers=2"),
        )
        found = [[measure() for measure in measures] for _ in range(rounds)]
        input_size = warc.stat().st_size
    text, of_files, of_warc, whole, one, two = map(statistics.median, zip(*found, strict=True))

    print(f"| {count} pages | pages a second | share of the bare loop |\n|---|---|---|")
    for name, rate, bare in (
        ("`extract().text`", text, text),
        ("one worker, `--fields text`, from files", of_files, text),
        ("one worker, `--fields text`, from gzipped WARC", of_warc, text),
        ("`extract().to_dict()`", whole, whole),
        ("one worker, all fields, from gzipped WARC", one, whole),
        ("each of two workers", two, whole),
    ):
        print(f"| {name} | {rate:.0f} | {rate / bare:.0%} |")
    core_hours = BILLION / two / 3600
    print("\n| a billion pages | |\n|---|---|")
    print(f"| core-hours | {core_hours:,.0f} |")
    print(f"| hours on 256 cores | {core_hours / 256:.1f} |")
    print(f"| cost at $0.04 a core-hour | ${core_hours * 0.04:,.0f} |")
    print(f"| gzipped WARC read | {input_size / count * BILLION / 1e12:.0f} TB |")
    print(f"| JSON Lines written | {sizes[0] / count * BILLION / 1e12:.0f} TB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--pages", type=int, default=5000, help="the size of each job")
    parser.add_argument("--rounds", type=int, default=1, help="report the median of this many")
    args = parser.parse_args()
    corpus = [(page.html, page.url) for page in read_corpus([args.corpus]) if page.url]
    pages = random.Random(0).sample(corpus, min(DISTINCT_PAGES, args.pages, len(corpus)))
    del corpus
    compare(pages, args.pages // len(pages) * len(pages), args.rounds)


if __name__ == "__main__":
    main()
