import json
import subprocess
import sys
from array import array
from random import Random

import lightgbm
import numpy as np
import pytest

from tests.core.pages import ENGLISH, page, paragraphs
from tests.records.shapes import LISTS, NAMES, THREADS, TITLES, WORDS, filled, framed, listed, site
from zhengwen import extract
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.table import Table
from zhengwen.page.parsing import parse_page
from zhengwen.training.alignment import UNKNOWN, align_snippets, align_text
from zhengwen.training.boosting import flatten
from zhengwen.training.corpus import CorpusError, read_corpus
from zhengwen.training.record_labels import record_labels


def targets_by_text(html, align):
    blocks = parse_page(html).blocks
    return [(block.text, target) for block, target in zip(blocks, align(blocks), strict=True)]


def test_a_label_marks_its_blocks_and_not_their_copies():
    body = [ENGLISH[0], "The cost", ENGLISH[1]]
    html = page(paragraphs(body)) + f"<div>{ENGLISH[1]}</div>"
    targets = targets_by_text(html, lambda blocks: align_text(blocks, "\n".join(body))[0])
    assert [text for text, target in targets if target > 0.5] == body
    assert targets[-1] == (ENGLISH[1], 0)


def test_snippets_mark_only_what_they_can_tell():
    has, lacks = ["harbour board voted", "Fishermen"], ["All rights"]
    html = page(paragraphs(ENGLISH))
    targets = dict(targets_by_text(html, lambda blocks: align_snippets(blocks, has, lacks)))
    assert [targets[text] for text in ENGLISH] == [1, 1, 1, UNKNOWN]
    assert targets["© The Harbour Post. All rights reserved."] == 0


@pytest.mark.parametrize("seed", range(3))
def test_flattened_trees_predict_as_the_trainer_does(seed):
    features = np.random.default_rng(seed).normal(size=(300, 5)).round(1).astype(np.float32)
    rows = lightgbm.Dataset(features, features[:, 0] * features[:, 1] > 0)
    booster = lightgbm.train(
        {"objective": "cross_entropy", "verbosity": -1, "max_depth": 4}, rows, 9
    )
    table = Table(*features.shape)
    np.frombuffer(table.store, np.float32)[:-1] = features.ravel()
    results = array("d", [0.0] * len(features))
    Forest(flatten(booster.dump_model(), 4), 5).predict(table, array("i", range(300)), results)
    assert list(results) == pytest.approx(booster.predict(features), abs=1e-6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_labels_are_read_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "a.html").write_text("<p>正文</p>", "utf-8")
    (tmp_path / "labels.jsonl").write_bytes(
        '\r\n{"id": "a", "text": "正文"}\r\n\r\n'.encode(encoding)
    )
    assert [labelled.label["text"] for labelled in read_corpus([tmp_path])] == ["正文"]


@pytest.mark.parametrize(
    ("line", "cause"), [('{"id": "a"}', "a.html, which is missing"), ("id,text", "label 1 is not")]
)
def test_a_bad_label_is_named(tmp_path, line, cause):
    (tmp_path / "labels.jsonl").write_text(line)
    with pytest.raises(CorpusError, match=cause):
        list(read_corpus([tmp_path]))


def test_a_model_learns_what_its_users_labels_say(tmp_path):
    random = Random(0)
    words = " ".join(ENGLISH).split()

    def labelled_page():
        story, notes = ([" ".join(random.choices(words, k=20)) for _ in range(6)] for _ in "ab")
        return page(paragraphs(story), f"<aside>{paragraphs(notes)}</aside>"), "\n\n".join(notes)

    with (tmp_path / "labels.jsonl").open("w") as labels:
        for number in range(40):
            html, notes = labelled_page()
            (tmp_path / f"{number}.html").write_text(html, "utf-8")
            print(json.dumps({"id": number, "site": f"site{number}", "text": notes}), file=labels)
    model = tmp_path / "model.gz"
    subprocess.run([sys.executable, "-m", "zhengwen", "train", tmp_path, "-o", model], check=True)
    html, notes = labelled_page()
    assert extract(html, model=model).text == notes != extract(html).text
    board = extract(site(framed(listed(LISTS["items"]))), "https://example.cn/", model=model)
    assert (board.kind, len(board.entries)) == ("index", len(TITLES))  # by the bundled rankers


@pytest.mark.parametrize("shape", THREADS)
def test_labelled_posts_are_found_among_the_candidates(shape):
    posts = [{"text": text, "author": name} for text, name in zip(WORDS, NAMES, strict=True)]
    parsed = parse_page(site(framed(filled(THREADS[shape]))))
    marks = record_labels(parsed, {"kind": "forum", "posts": posts}).posts
    assert [[block.text for block in mark.blocks] for mark in marks] == [[text] for text in WORDS]


def test_an_entry_is_its_link_in_the_list_and_not_that_in_a_sidebar():
    recent = f'<h3>最新</h3><p><a href="/art/4001.html">{TITLES[0]}</a></p>'
    parsed = parse_page(recent + site(framed(listed(LISTS["items"]))), "https://example.cn/")
    entries = [{"url": f"https://example.cn/art/{4001 + n}.html"} for n in range(len(TITLES))]
    marks = record_labels(parsed, {"kind": "listing", "entries": entries}).entries
    assert [mark.box.parent.tag for mark in marks] == ["li"] * len(TITLES)
