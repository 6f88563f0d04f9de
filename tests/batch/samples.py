"""Makes inputs for batches, and reads their output."""

import gzip
import json
import socket
import subprocess
import sys
import time

DATE = "2024-05-06T07:08:09Z"


def url(number):
    return f"https://news.example/{number}"


def page(number, *, padding=0, fault=None, argument=""):
    sentence = f"第{number}号报道说，城南的新图书馆今天开放，许多市民一早就来排队借书。"
    mark = f"<!--fault:{fault}:{argument}-->" if fault else ""
    return (
        f"<!DOCTYPE html><html><head><title>报道 {number}</title></head><body>{mark}<article>"
        f"<h1>报道 {number}</h1><p>{sentence * 3}</p><p>馆长介绍，{sentence * 2}</p></article>"
        f"<!--{' ' * padding}--></body></html>"
    )


def record(
    body, target="", *, kind="response", http="Content-Type: text/html", status=200, warc=""
):
    block = body.encode() if isinstance(body, str) else body
    if kind == "response":
        block = f"HTTP/1.1 {status} X\r\n{http}\r\n\r\n".encode() + block
    header = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {target}\r\nWARC-Date: {DATE}\r\n"
        f"{warc}Content-Length: {len(block)}\r\n\r\n"
    )
    return header.encode() + block + b"\r\n\r\n"


def records(count, padding=0):
    return [record(page(n, padding=padding), url(n)) for n in range(count)]


def zipped(data, level=6):
    return gzip.compress(data, level, mtime=0)


def json_lines(pages, first=0):
    rows = ({"url": url(n), "html": html} for n, html in enumerate(pages, first))
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def many_pages(path, count=40, **faults):
    """A file of several tasks. `n30=("gate", folder)` gives page 30 a fault."""
    pages = []
    for n in range(count):
        fault, argument = faults.get(f"n{n}", (None, ""))
        pages.append(page(n, padding=40_000, fault=fault, argument=argument))
    path.write_bytes(json_lines(pages))
    return path


def read(folder):
    shards = sorted(folder.glob("*.jsonl"))
    return [json.loads(line) for path in shards for line in path.read_text("utf-8").splitlines()]


def numbers(rows):
    return sorted(int(row["title"].split()[-1]) for row in rows)


def start(*arguments, **options):
    command = [sys.executable, "-m", "zhengwen", "batch", *map(str, arguments)]
    return subprocess.Popen(command, **{"stderr": subprocess.PIPE, "text": True} | options)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "the awaited thing never happened"
        time.sleep(0.02)
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
