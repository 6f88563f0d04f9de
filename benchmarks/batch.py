"""Batch against bare extraction, in pages a second: python -m benchmarks.batch [--corpus DIR]"""

from __future__ import annotations

import argparse
import gzip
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


def bare_rate(pages: Sequence[Page], read: Callable[[zhengwen.Article], object]) -> float:
    started = time.perf_counter()
    for html, url in pages:
        read(zhengwen.extract(html, url))
    return len(pages) / (time.perf_counter() - started)


def batch_rate(warc: Path, count: int, workers: int, output_sizes: list[int]) -> float:
    """Of the whole command, from the start of Python to its exit."""
    with tempfile.TemporaryDirectory() as output:
        command = ["zhengwen", "batch", str(warc), "-o", output, "--workers", str(workers)]
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        seconds = time.perf_counter() - started
        shards = [shard.read_bytes() for shard in Path(output).glob("*.jsonl")]
    if (written := sum(shard.count(b"\n") for shard in shards)) != count:
        sys.exit(f"the batch wrote {written} records for {count} pages")
    output_sizes.append(sum(map(len, shards)))
    return count / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--pages", type=int, default=3000, help="the size of the WARC file")
    parser.add_argument("--rounds", type=int, default=1, help="report the median of this many")
    args = parser.parse_args()

    corpus = [(page.html, page.url) for page in read_corpus([args.corpus]) if page.url]
    pages = random.Random(0).sample(corpus, min(DISTINCT_PAGES, args.pages, len(corpus)))
    del corpus
    count = args.pages // len(pages) * len(pages)
    bare_rate(pages[:50], zhengwen.Article.to_dict)  # loads the model
    output_sizes: list[int] = []
    with tempfile.TemporaryDirectory() as folder:
        warc = Path(folder, "pages.warc.gz")
        write_warc(warc, pages, count)
        measures = (
            partial(bare_rate, pages * 2, lambda article: article.text),
            partial(bare_rate, pages * 2, zhengwen.Article.to_dict),
            partial(batch_rate, warc, count, 1, output_sizes),
            partial(batch_rate, warc, count, 2, output_sizes),
        )
        rounds = [[measure() for measure in measures] for _ in range(args.rounds)]
        input_size = warc.stat().st_size
    text, bare, one, two = map(statistics.median, zip(*rounds, strict=True))

    print(f"{count} pages in one gzipped WARC file, written as JSON Lines\n")
    print("| | pages a second | ratio |\n|---|---|---|")
    print(f"| `extract()`, reading `text` | {text:.0f} | |")
    print(f"| `extract().to_dict()`, the fields that a batch writes | {bare:.0f} | |")
    print(
        f"| one worker | {one:.0f} | {one / bare:.0%} of `to_dict()`, {one / text:.0%} of `text` |"
    )
    print(f"| two workers | {two:.0f} | {two / one:.2f} times one |\n")
    core_hours = BILLION / (two / 2) / 3600
    print("| a billion pages | |\n|---|---|")
    print(f"| core-hours | {core_hours:,.0f} |")
    print(f"| hours on 256 cores | {core_hours / 256:.1f} |")
    print(f"| cost at $0.04 a core-hour | ${core_hours * 0.04:,.0f} |")
    print(f"| gzipped WARC read | {input_size / count * BILLION / 1e12:.0f} TB |")
    print(f"| JSON Lines written | {output_sizes[0] / count * BILLION / 1e12:.0f} TB |")


if __name__ == "__main__":
    main()
