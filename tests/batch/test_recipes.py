"""Runs the code of docs/recipes.md as it stands there."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.batch.samples import numbers, page, read, records, url

RECIPES = Path(__file__).parents[2] / "docs" / "recipes.md"


def recipe(heading):
    section = RECIPES.read_text("utf-8").split(f"## {heading}\n")[1]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def test_scrapy(tmp_path, site):
    pytest.importorskip("scrapy")
    site.pages["/"] = '<!DOCTYPE html><a href="/1">1</a><a href="/2">2</a><a href="/3">3</a>'
    site.pages.update({"/1": page(1), "/2": page(2), "/3": b"%PDF-1.7\0\1"})
    (tmp_path / "spider.py").write_text(recipe("Scrapy"), "utf-8")
    command = f"scrapy runspider spider.py -a index={site.root}/ -O articles.jsonl"
    settings = "-s TELNETCONSOLE_ENABLED=0 -s REMOTE_CONTROL_ENABLED=0 -s DOWNLOAD_DELAY=0"
    run = subprocess.run(
        [sys.executable, "-m", *command.split(), *settings.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "ERROR" not in run.stderr
    assert numbers(read(tmp_path)) == [1, 2]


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
