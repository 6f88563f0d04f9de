"""A crawl against a batch over the same files: python -m benchmarks.crawl [FOLDER | PAGES]...

Each site, saved or generated with so many pages, is served on loopback. Times are the CPU time of
the command and its workers, start-up included; memory is that of the largest process.
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_CHILDREN = 10
_WORDS = [f"{a}{b}{c}" for a in "bdfgklmnprst" for b in "aeiou" for c in ("n", "ter", "ling", "ck")]


def generate(folder: Path, count: int) -> None:
    """A tree of pages, each with a menu, three sections and links to sections of other pages."""
    chance = random.Random(0)

    def path(number: int) -> str:
        return f"/part{number // 1000}/page{number}.html" if number else "/index.html"

    def links(numbers: range) -> str:
        return "".join(f'<li><a href="{path(n)}">Page {n}</a></li>' for n in numbers if n < count)

    def section(name: str) -> str:
        text = " ".join(f"The {' '.join(chance.choices(_WORDS, k=14))}." for _ in range(6))
        other = f'<a href="{path(chance.randrange(count))}#{name}">another page</a>'
        return f'<h2 id="{name}">About {name}</h2><p>{text} See {other}.</p>'

    for number in range(count):
        (file := folder / path(number)[1:]).parent.mkdir(exist_ok=True)
        first = number * _CHILDREN + 1
        file.write_text(
            f"<!DOCTYPE html><title>Page {number}</title><nav><ul>{links(range(20))}</ul></nav>"
            f"<main><h1>Page {number}</h1>{''.join(map(section, ('one', 'two', 'three')))}</main>"
            f"<footer><ul>{links(range(first, first + _CHILDREN))}</ul></footer>"
        )


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def measure(name: str, source: str, format: str, *flags: str) -> float:
    """Print a row, and return the seconds for each page."""
    with tempfile.TemporaryDirectory() as output:
        command = ["-m", "zhengwen", "batch", source, "-o", output, "-f", format, *flags]
        process = subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        shards = Path(output, "_index" if format == "markdown" else "").glob("*.jsonl")
        pages = sum(shard.read_bytes().count(b"\n") for shard in shards)
    if status or not pages:
        sys.exit(f"{name} failed")
    each = (usage.ru_utime + usage.ru_stime) / pages
    print(f"| {name} | {pages:,} | {each * 1000:.2f} | {usage.ru_maxrss >> 10} |", flush=True)
    return each


def compare(folder: Path, format: str, with_batch: bool) -> None:
    print("| | pages | ms a page | MB |\n|---|---|---|---|")
    flags = ("--crawl", "--delay=0", "--max-pages=1000000")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        crawl = measure("crawl", f"http://127.0.0.1:{server.server_port}/", format, *flags)
        server.shutdown()
    if with_batch:
        batch = measure("batch of the files", f"{folder}/**/*.html", format)
        print(f"\nThe crawl runs at {batch / crawl:.0%} of the batch's speed.\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", default=["10000", "100000"])
    parser.add_argument("--format", choices=("markdown", "jsonl"), default="markdown")
    parser.add_argument("--no-batch", dest="batch", action="store_false")
    args = parser.parse_args()
    for site in args.sites:
        with tempfile.TemporaryDirectory() as folder:
            if site.isdecimal():
                generate(Path(folder), int(site))
            compare(Path(folder if site.isdecimal() else site), args.format, args.batch)


if __name__ == "__main__":
    main()
