"""A user's model keeps its meaning. Each model and its results were written by the first release
of its format: `model-1.gz` by `0ab9237`."""

import json
import zlib
from pathlib import Path

import pytest

from tests.core.test_cases import CASES, FOLDER
from tests.records.shapes import (
    LISTS,
    NAMES,
    PANEL_AND_CELL,
    SUBJECT,
    TITLES,
    WORDS,
    filled,
    framed,
    listed,
    site,
)
from zhengwen.options import Options
from zhengwen.pipeline import run
from zhengwen.vocabulary import parts

STORED = Path(__file__).with_name("stored")
URLS = {case["name"]: case["url"] for case in CASES}
RESULTS = [
    (number, json.loads(line))
    for number in (1, 2, 3)
    for line in (STORED / f"model-{number}-results.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(
    ("number", "stored"), RESULTS, ids=[f"{number}-{each['case']}" for number, each in RESULTS]
)
def test_a_stored_model_scores_and_ranks_as_it_did(number, stored):
    html = (FOLDER / f"{stored['case']}.html").read_bytes()
    found = run(html, URLS[stored["case"]], Options(model=STORED / f"model-{number}.gz"))
    shown, article = found.content.shown, found.article
    scores = {block.text[:40]: shown.scoring.scores[block.index] for block in shown.page.lines}

    assert scores == pytest.approx(stored["scores"], abs=0.002)
    assert article.kind == stored.get("kind", article.kind)
    assert article.title == stored["title"]
    assert (article.published and article.published.isoformat()[:10]) == stored["date"]
    assert list(article.authors) == stored["authors"]


@pytest.mark.parametrize("number", [1, 2])
def test_an_older_model_takes_the_bundled_rankers(number):
    options = Options(model=STORED / f"model-{number}.gz")
    html = site(f"<h1>{SUBJECT}</h1>{framed(filled(PANEL_AND_CELL))}")
    thread = run(html, "https://bbs.example.cn/thread-7414-1-1.html", options).article
    html = site(framed(listed(LISTS["items"])) + '<a href="index_2.html">下一页</a>')
    board = run(html, "https://example.cn/", options).article

    assert [(post.author, post.text) for post in thread.posts] == [*zip(NAMES, WORDS, strict=True)]
    assert tuple(entry.title for entry in board.entries) == TITLES
    assert board.next_url == "https://example.cn/index_2.html"


def test_the_cue_words_that_stored_models_read_are_unchanged():
    """To add a word, first measure stored models on the corpus: they may lose at most 0.005 F1."""
    entries = [
        (bit, sorted(words.split()))
        for vocabulary in (parts.IN_NAMES, parts.IN_TEXT)
        for bit, words in vocabulary.items()
        if bit < 1 << parts.BITS
    ]
    assert zlib.crc32(repr(entries).encode()) == 557815161
