import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.core.pages import EXAMPLE
from zhengwen import OptionError, extract
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.model import BUNDLED
from zhengwen.page.compiled import COMPILED

WEIGHTS = Path(BUNDLED).read_bytes()
CASES = Path(__file__).with_name("cases")

SCORES_OF_CASES = """
import importlib.machinery as machinery, json, pathlib, sys

class SourceFirst:
    def find_spec(name, path, target=None):
        if name.startswith("zhengwen."):
            finder = machinery.FileFinder(path[0], (machinery.SourceFileLoader, [".py"]))
            return finder.find_spec(name)

if sys.argv[2] == "pure":
    sys.meta_path.insert(0, SourceFirst)
from zhengwen import options, pipeline
from zhengwen.page import compiled
assert compiled.COMPILED == (sys.argv[2] != "pure")
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.html")):
    found = pipeline.run(path.read_bytes(), None, options.Options())
    print(json.dumps([found.content.shown.scoring.scores, found.article.to_dict()]))
"""


def test_the_bundled_weights_are_small():
    assert len(gzip.decompress(WEIGHTS)) < 5_000_000


def test_a_model_loads_from_a_path(tmp_path):
    header, numbers = gzip.decompress(WEIGHTS).split(b"\n", 1)
    fields = json.loads(header)
    fields["settings"]["confidence"] = [0.0]
    path = tmp_path / "mine.gz"
    path.write_bytes(gzip.compress(json.dumps(fields).encode() + b"\n" + numbers, 1))
    assert extract(EXAMPLE.read_bytes(), model=path).confidence == 0.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read the model"),
        (b"<html>", "not a zhengwen model"),
        (WEIGHTS[: len(WEIGHTS) // 2], "not a zhengwen model"),
        (gzip.compress(b'{"format": 99}\n'), "its format is 99"),
        (gzip.compress(b"[]\n"), "not a zhengwen model"),
    ],
    ids=["missing", "a page", "cut short", "newer", "other JSON"],
)
def test_a_bad_model_is_named(tmp_path, content, cause):
    path = tmp_path / "model.gz"
    if content:
        path.write_bytes(content)
    with pytest.raises(OptionError, match=cause):
        extract("<p>Hello.</p>", model=path)


@pytest.mark.parametrize("damage", [{"depth": [2]}, {"features": [0, 7]}, {"values": [1]}])
def test_trees_that_point_outside_themselves_are_refused(damage):
    stump = {"depth": [1], "features": [0, 0], "thresholds": [0, 0.5], "values": [-1, 1]}
    Forest(stump, 1)
    with pytest.raises(ValueError, match="damaged"):
        Forest(stump | damage, 1)


@pytest.mark.skipif(not COMPILED, reason="only the pure Python path is installed")
def test_compiled_and_pure_paths_give_the_same_results():
    def results(path):
        command = [sys.executable, "-c", SCORES_OF_CASES, CASES, path]
        return subprocess.check_output(command, env=os.environ).splitlines()

    assert results("compiled") == results("pure") != []
