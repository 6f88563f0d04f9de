"""Runs each page's examples in order, in a fresh folder, with example.org on loopback.

Output is shown after `$` in a `console` block, or in the block right below the code. In it, `...`
stands for anything. Recipes have their own tests, in tests/batch.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

import pytest

from tests.batch.samples import free_port
from tests.browser.support import need_browser
from tests.docs import example_site
from tests.docs.manual import PAGES, inline, tokens
from tests.fetching.loopback import running
from zhengwen.cli import main

SITE = "https://example.org"
SERVICE = "127.0.0.1:8000"
# Installing, training and measuring take minutes, and a cluster needs other machines.
NOT_RUN = re.compile(r"\bpip |-m (benchmarks|labelling|build)|zhengwen train|\bdask |\.ci/run")
FETCHES = re.compile(r"^(zhengwen|curl) |_url\(|crawl\(", re.MULTILINE)
# These make a batch quick, and are all that differs from a reader's run.
QUICK = {"batch": ["--delay", "0", "--workers", "1"], "feed": ["--delay", "0"]}


def examples(page):
    """Each example's language, its code, and the output that is shown for it."""
    for block, below in pairwise([*tokens(page), None]):
        if block.type != "fence":
            continue
        if block.info == "console":
            for step in re.split(r"^\$ ", block.content, flags=re.MULTILINE)[1:]:
                yield "sh", *step.split("\n", 1)
        elif block.info in ("sh", "python", "sql", "toml", "crontab"):
            is_output = below and below.info in ("text", "markdown")
            code = re.sub(r"^python3 -m venv .*/(?=zhengwen )", "", block.content)
            if not NOT_RUN.search(code):
                yield block.info, code, below.content if is_output else None
    if page.startswith("README"):
        spans = (code.content for code in inline(page, "code_inline"))
        yield from (("sh", span, None) for span in spans if span.startswith("zhengwen "))


class Reader:
    """Does with each kind of example what a reader would."""

    def __init__(self, address, stack):
        self.stack = stack
        self.names = {"html": example_site.FERRY, "url": f"{address}/news/ferry.html"}

    def sh(self, code):
        if "--render" in code or "visual" in code:
            need_browser()
        if SERVICE in code:
            code = code.replace("curl ", "curl -sSf ").replace(SERVICE, self._serve())
        for line in code.replace("\\\n", "").splitlines():
            match shlex.split(line, comments=True):
                case ["zhengwen", *arguments]:
                    assert exit_code(arguments + QUICK.get(arguments[0], [])) == 0, line
                case [_, *_] as command:
                    subprocess.run(command, check=True, timeout=60)

    def crontab(self, line):
        command = line.split(maxsplit=5)[5].partition(" 2>")[0]
        self.sh(command.replace("/opt/zhengwen/.venv/bin/", "").replace("/srv/", ""))

    def python(self, code):
        if "Browser" in code:
            need_browser()
        exec(code, self.names)

    def sql(self, query):
        assert pytest.importorskip("duckdb").sql(query).fetchall()

    def toml(self, rules):
        Path("sites.toml").write_text(rules, "utf-8")
        self.python("import zhengwen; zhengwen.extract(html, url, rules='sites.toml')")

    def _serve(self):
        port = free_port()
        command = [sys.executable, "-m", "zhengwen", "serve", "--port", str(port), "--workers", "1"]
        service = self.stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE))
        self.stack.callback(service.terminate)
        assert any(str(port).encode() in line for line in service.stderr)
        return f"127.0.0.1:{port}"


def exit_code(arguments):
    try:
        return main(arguments)
    except SystemExit as leaving:
        return leaving.code


def matches(shown, printed):
    pattern = re.escape(re.sub(r"in [\d.]+ s$", "in ... s", shown.strip(), flags=re.MULTILINE))
    return re.fullmatch(pattern.replace(re.escape("..."), ".*"), printed.strip(), re.DOTALL)


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page)) and page != "docs/recipes.md"]
)
def test_examples(page, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    with running(monkeypatch) as server, ExitStack() as stack:
        address = server.url()
        server.routes.update(example_site.routes())
        example_site.write_files(tmp_path, address)
        reader = Reader(address, stack)
        for language, code, shown in examples(page):
            code = code.replace(SITE, address).replace('["example.org"]', '["127.0.0.1"]')
            if FETCHES.search(code) or language == "crontab":
                assert not re.search(r"://(?!127\.0\.0\.1:)", code), f"use {SITE} in: {code}"
            getattr(reader, language)(code)
            printed = "".join(capfd.readouterr())
            if shown is not None:
                assert matches(shown, printed.replace(address, SITE)), f"{code}\n{printed}"
