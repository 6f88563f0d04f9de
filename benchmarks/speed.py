"""CPU time and memory beside the peers, on one thread. The extractors take turns on each page."""

from __future__ import annotations

import argparse
import contextlib
import json
import multiprocessing
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory

from benchmarks import SHARED_CORPUS
from benchmarks.extractors import PEERS, ours, ours_as_markdown, trafilatura
from benchmarks.judging import print_table
from zhengwen import extract
from zhengwen.page.compiled import COMPILED
from zhengwen.training.corpus import LabelledPage, read_corpus

# A peer runs between any two of ours, so that none finds its code in the CPU's cache.
EXTRACTORS: dict[str, Callable[[bytes, str | None], object]] = {
    "zhengwen, text alone": lambda html, url: extract(html, url).text,
    "resiliparse": PEERS["resiliparse"],
    "zhengwen": ours,  # text, title, date and authors
    "trafilatura": trafilatura,  # from bytes, as zhengwen is
    "zhengwen, Markdown": ours_as_markdown,
    "readability-lxml": PEERS["readability-lxml"],
    "zhengwen, to_dict()": lambda html, url: extract(html, url).to_dict(),
    "gne": PEERS["gne"],
}
MEMORY_PAGES = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument("--one-in", type=int, default=7, help="time every Nth page")
    parser.add_argument("--soak", type=int, metavar="PAGES", help="follow memory over a long run")
    parser.add_argument("--results", type=Path, default=Path("build/benchmarks"))
    args = parser.parse_args()
    pages = list(islice(read_corpus([args.corpus]), 0, None, args.one_in))
    print(f"{len(pages)} pages, {'compiled' if COMPILED else 'pure Python'}\n")
    times = time_all(pages)
    means = {name: fmean(each) for name, each in times.items()}
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.html") for number in range(len(pages))]
        for file, page in zip(files, pages, strict=True):
            file.write_bytes(page.html)
        sample = files[:: max(1, len(files) // MEMORY_PAGES)]
        rows = [
            [
                name,
                *(f"{ms:.1f}" for ms in (means[name], median(each), quantiles(each, n=100)[-1])),
                f"{means['trafilatura'] / means[name]:.1f}",
                f"{means[name] / means['resiliparse']:.2f}",
                peak_memory(name, sample, len(sample))[-1],
            ]
            for name, each in sorted(times.items(), key=lambda item: item[0] in PEERS)
        ]
        ratios = ["× trafilatura's speed", "× resiliparse's time"]
        print_table(["", "mean, ms", "median", "99th", *ratios, "peak MB"], rows)
        usual = sorted(files, key=lambda file: file.stat().st_size)[len(files) // 2]
        print(f"the whole command on the median page: {time_command(usual):.2f} s")
        print(f"a page ten times the size: {growth():.1f} times the time")
        if args.soak:
            print(
                "peak MB at each fifth of the long run:", *peak_memory("zhengwen", files, args.soak)
            )
    args.results.mkdir(parents=True, exist_ok=True)
    (args.results / "speed.json").write_text(json.dumps(means))


def time_all(pages: Sequence[LabelledPage]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in EXTRACTORS}
    for page in (pages[0], *pages):
        for name, extractor in EXTRACTORS.items():
            started = time.process_time()
            with contextlib.suppress(Exception if name in PEERS else ()):
                extractor(page.html, page.url)
            times[name].append(1000 * (time.process_time() - started))
    return {name: each[1:] for name, each in times.items()}  # the first call pays for imports


def peak_memory(name: str, files: list[Path], count: int) -> list[int]:
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        return fresh.apply(_peaks, (name, files, count))


def _peaks(name: str, files: list[Path], count: int) -> list[int]:
    peaks = []
    for done, file in enumerate(islice(cycle(files), count), 1):
        with contextlib.suppress(Exception if name in PEERS else ()):
            EXTRACTORS[name](file.read_bytes(), None)
        if done % max(1, count // 5) == 0:
            # getrusage would count the parent's peak too.
            status = Path("/proc/self/status").read_text()
            peaks.append(int(status.split("VmHWM:")[1].split()[0]) // 1024)
    return peaks


def time_command(page: Path) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "zhengwen", page], check=True, capture_output=True)
        return time.perf_counter() - started

    return median(once() for _ in range(9))


def growth() -> float:
    section = "<div><h2>A part</h2><p>Some words, <a href=/a>a link</a> and a full stop.</p></div>"

    def best_time(count: int) -> float:
        html = f"<title>A page</title><h1>A page</h1>{section * count}".encode()
        spent = []
        for _ in range(5):
            started = time.process_time()
            ours(html, None)
            spent.append(time.process_time() - started)
        return min(spent)

    return best_time(10_000) / best_time(1000)


if __name__ == "__main__":
    main()
