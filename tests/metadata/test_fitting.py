import json

import pytest

pytest.importorskip("scipy", reason="training needs SciPy")

from zhengwen import pipeline
from zhengwen.metadata.model import Metadata
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.training.metadata import STARTING_RANKING, examples_of, fit


def selection(number):
    markup = f"<title>Declared words {number}</title><h1>Shown line {number}</h1><p>Some text."
    shown = pipeline.run(markup, None, Options()).content.shown
    return shown.page, list(shown.kept)


def test_the_ranking_follows_the_labels():
    pages = [
        examples_of(*selection(n), {"title": f"Declared words {n}", "site": f"site{n}"})
        for n in range(8)
    ]
    ranking = json.loads(json.dumps(fit(pages)))
    assert Metadata(*selection(9), Options(), STARTING_RANKING).title == "Shown line 9"
    assert Metadata(*selection(9), Options(), ranking).title == "Declared words 9"
    assert ranking == fit(pages)
    assert ranking["editor"] == load_model().ranking["editor"]
