"""Runs the code of docs/recipes.md as it stands there."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import zhengwen
from tests.batch.samples import json_lines, numbers, page, read, records, url
from tests.fetching.loopback import TITLE, listing, paragraph, story

RECIPES = Path(__file__).parents[2] / "docs" / "recipes.md"


def recipe(heading):
    section = RECIPES.read_text("utf-8").split(f"## {heading}\n")[1]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def run_python(folder, *arguments):
    command = [sys.executable, *arguments]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert (run.returncode, "ERROR" in run.stderr) == (0, False), run.stderr


def test_langchain(site):
    pytest.importorskip("langchain_core")
    site.pages["/1"] = story(*range(30), body="<h2>各个区域</h2>")
    scope = {"urls": [f"{site.root}/1"]}
    exec(recipe("LangChain"), scope)
    documents = scope["documents"]
    assert max(len(document.page_content) for document in documents) <= 1000
    assert all(any(paragraph(n) in each.page_content for each in documents) for n in range(30))
    assert documents[-1].metadata["title"] == TITLE
    assert documents[-1].metadata["section"].endswith("各个区域")


def test_datatrove(tmp_path):
    pytest.importorskip("datatrove")
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/a.jsonl").write_bytes(json_lines([page(0), listing(range(12)), "<p>"]))
    (tmp_path / "pages/b.jsonl").write_bytes(json_lines([page(3)], first=3))
    (tmp_path / "corpus.py").write_text(recipe("datatrove"), "utf-8")
    run_python(tmp_path, "corpus.py")
    written = (gzip.decompress(path.read_bytes()) for path in (tmp_path / "articles").iterdir())
    rows = [json.loads(line) for data in written for line in data.splitlines()]
    assert numbers(row["metadata"] for row in rows) == [0, 3]
    assert all(row["text"].startswith("第") for row in rows)


def test_scrapy(tmp_path, site):
    pytest.importorskip("scrapy")
    site.pages.update({f"/news/{n}.html": page(n) for n in range(24)})
    site.pages["/news/"] = listing(range(8), "/news/index_2.html")
    site.pages["/news/index_2.html"] = listing(range(8, 16))
    site.pages["/news/3.html"] = b"%PDF-1.7\0\1"
    site.pages["/news/9.html"] = listing(range(16, 24))
    (tmp_path / "spider.py").write_text(recipe("Scrapy"), "utf-8")
    command = f"scrapy runspider spider.py -a index={site.root}/news/ -O articles.jsonl"
    settings = "-s TELNETCONSOLE_ENABLED=0 -s REMOTE_CONTROL_ENABLED=0 -s DOWNLOAD_DELAY=0"
    run_python(tmp_path, "-m", *command.split(), *settings.split())
    assert numbers(read(tmp_path)) == [n for n in range(24) if n not in (3, 9)]


def test_each_call_in_the_table_of_equivalents_works(site):
    table = RECIPES.read_text("utf-8").split("| zhengwen |")[1]
    calls = re.findall(r"`((?:article|zhengwen)\.[^`]+)`", table)
    html = site.pages["/1"] = story(after='<b class="by">王小明</b><time>2024-05-01</time>')
    scope = {"zhengwen": zhengwen, "html": html, "url": f"{site.root}/1"}
    scope["article"] = zhengwen.extract(html, author_selector=".by")
    assert len(calls) > 15
    assert [call for call in calls if eval(call, scope) is None] == []


def test_pandas_column():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"html": [page(0), None], "url": [url(0), None]}, index=[7, 9])
    scope = {"pages": frame}
    exec(recipe("pandas: a column of pages"), scope)
    assert scope["articles"].title[7] == "报道 0"
    assert "bytes or str" in scope["articles"].error[9]


def test_pandas_output(tmp_path, batch, monkeypatch):
    pytest.importorskip("pandas")
    monkeypatch.chdir(tmp_path)
    Path("a.warc").write_bytes(b"".join(records(2)))
    batch("a.warc", "--output", "articles", "--format", "parquet")
    scope = {}
    exec(recipe("pandas: the output of a batch"), scope)
    assert list(scope["articles"].title) == ["报道 0", "报道 1"]
    assert scope["articles"].day.isna().all()
