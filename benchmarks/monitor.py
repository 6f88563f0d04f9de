"""A monitor against a site that misbehaves, and its speed after many runs.

python -m benchmarks.monitor faults [--rounds 200] [--seed 0]
python -m benchmarks.monitor age [--runs 1000]
"""

from __future__ import annotations

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median

from zhengwen.batch.job import BatchJob
from zhengwen.batch.running.runner import local_executor, run

PER_PAGE = 10
ERROR_PAGES = {
    "maintenance": "<title>Maintenance</title><h1>We will be back soon</h1><p>The site is down for "
    "planned maintenance. Please try again in a few minutes.</p>",
    "database": "<p>Warning: mysqli_connect(): (HY000/1040): Too many connections in db.php on "
    "line 12. Error establishing a database connection.</p>",
    "rejected": "<title>Request Rejected</title>The requested URL was rejected. Please consult "
    "with your administrator.<br><br>Your support ID is: 8841",
    "busy": "<title>提示</title><p>服务器繁忙，请稍后再试。</p>",
    "reload": "<script>location.reload()</script>",
}
FAULTS = (*ERROR_PAGES, "404", "500", "to the list")
_HAN = "城市图书馆开放居民学校道路建设交通医院社区公园服务发展经济文化科技农业环境安全教育项目工程"


def headline(number: int) -> str:
    return "".join(random.Random(-number).choices(_HAN, k=14))


def paragraphs(number: int) -> list[str]:
    """Every fifth is a notice on one form, with its own place and day."""
    chance = random.Random(number)
    if number % 5 == 0:
        return [
            f"因管网改造施工，{headline(number)[:3]}路沿线将于{number % 12 + 1}月{number}日停水。",
            f"请{headline(number)}相关单位和居民提前做好储水准备，停水期间关好家中的用水设施。",
            "恢复供水初期可能出现短时水质浑浊，放水片刻即可正常使用。由此带来的不便，敬请谅解。",
        ]
    clauses = ("".join(chance.choices(_HAN, k=12)) for _ in range(24))
    return ["，".join(next(clauses) for _ in range(6)) + "。" for _ in range(4)]


class Site:
    """A list of stories, newest first. Each answer is a fault with the chance `fault_rate`."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.stories = 0
        self.fault_rate = 0.0
        self.faults = Counter[str]()
        self.on_request: Callable[[], None] = lambda: None

    def answer(self, path: str) -> tuple[int, str]:
        self.on_request()
        if path == "/robots.txt":
            return 404, ""
        if self.chance.random() < self.fault_rate:
            self.faults[fault := self.chance.choice(FAULTS)] += 1
            if fault in ERROR_PAGES:
                return 200, ERROR_PAGES[fault]
            return (int(fault), "") if fault.isdigit() else (302, "")
        number = int((re.findall(r"(?:story/|page=)(\d+)", path) or [1])[0])
        return 200, self._story(number) if "story" in path else self._list(number)

    def _story(self, number: int) -> str:
        counter = f"This article has been read {self.chance.randrange(9999)} times."
        body = "".join(f"<p>{text}</p>" for text in (*paragraphs(number), counter))
        title = headline(number)
        return f"<title>{title}</title><article><h1>{title}</h1>{body}</article>"

    def _list(self, page: int) -> str:
        session = f"{self.chance.getrandbits(128):032x}"
        link = self.chance.choice(
            ["/story/{}.html" + tail for tail in (f"?PHPSESSID={session}", f"?sid={session}", "")]
        )
        numbers = range(self.stories, 0, -1)[(page - 1) * PER_PAGE : page * PER_PAGE]
        items = "".join(
            f'<li><a href="{link.format(n)}">{headline(n)}</a> <span>2024-05-{n % 28 + 1:02}</span>'
            for n in numbers
        )
        pager = f'<div class="pager"><a href="/news/?page={page + 1}">下一页</a></div>'
        return (
            f'<title>通知公告</title><h1>通知公告</h1><ul class="news">{items}</ul>'
            f"{pager if page * PER_PAGE < self.stories else ''}"
        )


@contextmanager
def serving(site: Site) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            status, markup = site.answer(self.path)
            with suppress(ConnectionError):  # the client was killed
                self.send_response(status)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Location", "/news/")
                self.end_headers()
                self.wfile.write(f"<!DOCTYPE html>{markup}".encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/news/"
        finally:
            server.shutdown()


def run_command(site: Site, arguments: list[str], *, killed: bool) -> int:
    """The kill comes a moment after some request, so that it may meet any step of the run."""
    command = [sys.executable, "-m", "zhengwen", "batch", *arguments]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    countdown = iter(range(site.chance.randrange(8) if killed else -1, -1, -1))
    timer = threading.Timer(site.chance.random() ** 3 / 5, process.kill)
    site.on_request = lambda: timer.start() if next(countdown, None) == 0 else None
    messages = process.communicate()[1]
    if process.returncode > 0 and process.returncode != 5:
        raise RuntimeError(messages)
    return process.returncode


def simulate(output: Path, rounds: int, seed: int) -> Counter[str]:
    """Count what happened. Stories are `lost` or `doubled`, and any other record is `wrong`."""
    site, outcome = Site(seed), Counter[str]()
    with serving(site) as address:
        arguments = [address, "-o", str(output), "--discover", "--delay", "0", "--retries", "0"]
        site.stories = 25
        run_command(site, arguments, killed=False)
        site.fault_rate = 0.15
        for number in range(rounds):
            site.stories += 65 if number % 40 == 1 else site.chance.randrange(5)
            refresh = ["--refresh", "2d"] if number % 50 == 2 else []
            killed = site.chance.random() < 0.25
            outcome["kills"] += run_command(site, arguments + refresh, killed=killed) < 0
        site.fault_rate = 0.0
        for _ in range(3):
            if not run_command(site, [*arguments, "--fail-on-errors"], killed=False):
                break
    stored = Counter[int]()
    for shard in output.glob("*.jsonl"):
        for record in map(json.loads, shard.read_text("utf-8").splitlines()):
            number = int(re.findall(r"story/(\d+)", record["requested_url"])[0])
            is_right = all(text in record["text"] for text in paragraphs(number)[:2])
            stored[number] += is_right
            outcome["wrong"] += not is_right or bool(record["duplicate_of"])
    outcome["lost"] = sum(not stored[number] for number in range(1, site.stories + 1))
    outcome["doubled"] = sum(count > 1 for count in stored.values())
    outcome["errors left"] = len(list(output.glob("_errors/*")))
    outcome.update(stories=site.stories, faults=site.faults.total())
    return outcome


def time_runs(output: Path, runs: int) -> None:
    """Each run finds one new story and refreshes those of the two runs before it."""
    site, starts, seconds = Site(0), [time.time()] * 2, []
    print("| earlier runs | ms of CPU in the command, median of 20 runs |\n|---|---|")
    with serving(site) as address, local_executor(1) as executor:
        site.stories = PER_PAGE
        for number in range(-19, runs + 1):
            site.stories += 1
            starts.append(time.time())
            age = starts[-1] - starts[-3]
            job = BatchJob(str(output), discover=True, refresh=age, duplicates=True, delay=0)
            before = time.thread_time()
            list(run(job, [address], nullcontext(executor), lambda _: None))
            seconds.append(time.thread_time() - before)
            if number in (runs // 10, runs):
                print(f"| {number:,} | {median(seconds[-20:]) * 1000:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", choices=("faults", "age"))
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.test == "age":
            time_runs(Path(folder), args.runs)
        else:
            print(dict(simulate(Path(folder), args.rounds, args.seed)))


if __name__ == "__main__":
    main()
