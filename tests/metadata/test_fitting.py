import json

import pytest

pytest.importorskip("scipy", reason="training needs SciPy")

from zhengwen import pipeline
from zhengwen.metadata.model import Metadata
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.training.corpus import CREDIT_LABELS, read_corpus
from zhengwen.training.metadata import STARTING_RANKING, choices_of, fit


def selection(number, after=""):
    markup = f"<title>Declared words {number}</title><h1>Shown line {number}</h1><p>Some text."
    shown = pipeline.run(markup + after, None, Options()).content.shown
    return shown.page, list(shown.kept)


def labelled(count, label, after=""):
    """The choices of as many pages, each of its own site."""
    labels = [label(n) | {"site": f"site{n}"} for n in range(count)]
    return [each for n in range(count) for each in choices_of(*selection(n, after), labels[n])]


def test_the_ranking_follows_the_labels():
    pages = labelled(8, lambda n: {"title": f"Declared words {n}"})
    ranking = json.loads(json.dumps(fit(pages)))
    assert Metadata(*selection(9), Options(), STARTING_RANKING).title == "Shown line 9"
    assert Metadata(*selection(9), Options(), ranking).title == "Declared words 9"
    assert ranking == fit(pages)
    assert ranking["editor"] == load_model().ranking["editor"]


def test_altered_copies_teach_that_a_build_stamp_is_no_date():
    stamp = "<div class=footer>© Harbour Docs. Last updated on May 5, 2023.</div>"
    pages = labelled(60, lambda n: {"title": f"Shown line {n}", "date": None})
    pages += labelled(8, lambda n: {"date": "2021-03-07"}, "<p>2021-03-07")
    ranking = fit(pages)
    assert Metadata(*selection(9, "<p>2021-03-07"), Options(), ranking).published is not None
    assert Metadata(*selection(9, stamp), Options(), ranking).published is None


def test_the_corpus_gets_its_chinese_credits(tmp_path):
    name, credits = next(iter(json.loads(CREDIT_LABELS.read_bytes()).items()))
    folder, page = tmp_path / name.split("/")[0], name.split("/")[1]
    folder.mkdir()
    (folder / f"{page}.html").write_text("<p>Text")
    (folder / "labels.jsonl").write_text(json.dumps({"id": page, "editor": "Ada"}))
    (read,) = read_corpus([folder])
    assert (read.label["authors"], read.label["editor"]) == (credits["authors"], "Ada")
