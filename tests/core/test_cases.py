"""Small pages, each with a kind of fault that extractors are known for, and the right answers."""

import json
import re
from pathlib import Path

import pytest

from zhengwen import extract

FOLDER = Path(__file__).with_name("cases")
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    article = extract((FOLDER / f"{case['name']}.html").read_bytes(), case["url"])
    text = " ".join(article.text.split())

    for field in case.keys() & {"title", "source", "editor", "access", "kind", "next_url"}:
        assert getattr(article, field) == case[field]
    for field in case.keys() & {"posts", "entries"}:
        assert len(getattr(article, field)) == case[field]
    if "date" in case:
        assert (article.published and article.published.isoformat()[:10]) == case["date"]
    if "author" in case:
        assert case["author"] in article.authors
    if "authors_lack" in case:
        assert case["authors_lack"] not in " ".join(article.authors)
    assert re.search(".*".join(map(re.escape, case.get("text_has", []))), text)
    assert [part for part in case.get("text_once", []) if text.count(part) != 1] == []
    for name, output in (("text", text), ("html", article.html), ("markdown", article.markdown)):
        assert [part for part in case.get(f"{name}_has", []) if part not in output] == []
        assert [part for part in case.get(f"{name}_lacks", []) if part in output] == []
