"""What a record holds, which pages get one, and which are reprints."""

import json
import shutil

import pytest

from tests.batch.portal import story, story_text
from tests.batch.samples import numbers, page, read, url
from zhengwen.batch.output.records import HEAD_FIELDS
from zhengwen.page import compiled

ENGLISH = (
    "<html lang=en-GB><title>Report 3</title><article><h1>Report 3</h1>"
    + "<p>The new library in the south of the town opened today, and many came to borrow books.</p>"
    + "<p>Its director said that the reading rooms will stay open until late in the evening.</p>"
)
COMMENTS = "<section id=comments><h2>评论</h2><ol>{}</ol></section>".format(
    "".join(
        f"<li class=comment><span class=author>{name}</span> <time>2024-05-0{n} 10:00</time>"
        f"<p>这是第{n}条留言，我觉得这个图书馆非常好，周末一定去看看。</p></li>"
        for n, name in enumerate(("小王", "老李", "阿芳"), 1)
    )
)


@pytest.fixture
def lines(tmp_path):
    def write(*rows, name="a.jsonl"):
        rows = (row if isinstance(row, dict) else {"html": row} for row in rows)
        text = "".join(json.dumps({"url": url(n)} | row) + "\n" for n, row in enumerate(rows))
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_chosen_fields_come_with_the_head_alone_in_any_spelling(out, batch, lines):
    batch(path := lines(page(1)), "--fields", "Title， text,id")
    assert list(read(out)[0]) == [*HEAD_FIELDS, "title", "text"]
    batch(path, "--fields", "text", "--fields", "title")
    assert "fields was" in batch(path, "--fields", "text", code=2)


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_each_chunk_is_a_record(out, batch, lines, format):
    parquet = pytest.importorskip("pyarrow.parquet")
    path = lines({"html": story(1), "id": "a"}, "<title>x</title>")
    assert "1 done, 1 empty" in batch(path, "--chunks", 100, "--format", format)
    *chunks, empty = read(out) or parquet.read_table(out).to_pylist()
    assert [(row["id"], row["chunk"], row["text"]) for row in chunks] == [
        ("a", n, text) for n, text in enumerate(story_text(1))
    ]
    assert (empty["chunk"], empty["text"], "html" in empty) == (None, "", False)


def test_comments_and_front_matter(tmp_path, out, batch, lines):
    path = lines({"html": story(1).replace("</body>", COMMENTS), "id": 7})
    batch(path, "--format", "markdown", "--front-matter", "--comments")
    (entry,) = read(out / "_index")
    document = (out / entry["path"]).read_text("utf-8")
    assert (entry["id"], document[:4], "第3条留言" in document) == (7, "---\n", True)
    for flags in ([], ["--comments"]):
        batch(path, "--output", folder := tmp_path / f"lines{len(flags)}", *flags)
        (row,) = read(folder)
        assert ("第3条留言" in row["text"], len(row["posts"])) == (bool(flags), 3)


@pytest.mark.parametrize(
    ("flags", "kept", "skipped"),
    [
        (["--language", "ZH"], [1], ["language", "language"]),
        (["--language", "en_gb,fr"], [3], ["language", "language"]),
        (["--min-confidence", 0.01], [1, 3], ["confidence"]),
        (["--kind", "forum"], [], ["kind"] * 3),
    ],
)
def test_a_filter_skips_with_its_cause(out, batch, lines, flags, kept, skipped):
    batch(lines(page(1), {"html": "<title>2</title>", "id": "b"}, ENGLISH), *flags)
    assert numbers(read(out)) == kept
    assert [row["cause"] for row in read(out / "_skipped")] == skipped
    assert "b" in [row["id"] for row in read(out / "_skipped")]


def test_the_keys_of_a_line_are_applied_passed_on_or_refused(out, batch, lines, faults):
    meta = {"duplicate_of": None, "tags": ["a"]}
    path = lines(
        {"html": page(0), "id": 2**70, "meta": meta},
        {"html": page(1), "Body_Selector": "p:last-of-type"},
        {"html": page(2), "method": "GET", "links": ["/a"], "Status": 200},
        {"html": page(3), "id": "misspelt", "body-selector": "p"},
        {"html": page(4), "id": "invalid", "body_selector": "p["},
        {"html": page(5, fault="crash"), "id": "crash"},
        {"id": "bare", "meta": 1},
    )
    batch(path)
    own, pinned, dump = read(out)
    assert (own["id"], own["meta"]) == (2**70, meta)
    assert pinned["text"].startswith("馆长介绍")
    assert dump["meta"] == {"method": "GET", "links": ["/a"], "Status": 200}
    errors = read(out / "_errors")
    assert [row["id"] for row in errors] == ["misspelt", "invalid", "crash", "bare"]
    assert 'did you mean "body_selector"' in errors[0]["message"]


def test_parquet_holds_ids_and_meta_of_any_type(out, batch, lines):
    parquet = pytest.importorskip("pyarrow.parquet")
    rows = [{"id": 1, "meta": {"栏目": "本市"}}, {"id": "a", "meta": "b"}, {}]
    batch(lines(*(row | {"html": page(1)} for row in rows)), "--format", "parquet")
    assert parquet.read_table(out, columns=["id", "meta"]).to_pydict() == {
        "id": ["1", "a", None],
        "meta": ['{"栏目": "本市"}', '"b"', None],
    }


@pytest.mark.parametrize("cache", ["kept", "deleted", "damaged"])
def test_a_reprint_names_the_first_copy_of_any_run(out, batch, lines, cache):
    def reprint(n):
        return story(n, ["转载自本市日报。", *story_text(n)]) + " " * 100_000

    batch(lines(story(0), story(1)))
    stories = [story(n) + " " * 100_000 for n in range(2, 8)]
    rows = [{"html": html, "url": url(n)} for n, html in enumerate([*stories, reprint(2)], 2)]
    batch(lines(*rows, name="b.jsonl"), "--duplicates", "--workers", 2)
    if cache == "deleted":
        shutil.rmtree(out / "_state/sightings")
        (out / "_state/ledger-1.cache").unlink()
    elif cache == "damaged":
        (out / "_state/ledger-1.cache").write_text("junk" * 100)
    notice = story(9, ["详见附件。"])
    last = lines(reprint(1), reprint(2), notice, notice, name="c.jsonl")
    assert "reprints among them: 2" in batch(last, "--duplicates")
    found = [row["duplicate_of"] for row in read(out)]
    assert found == [*[None] * 8, url(2), url(1), url(2), None, None]


def test_the_slow_build_is_told_once(batch, lines, monkeypatch):
    monkeypatch.setattr(compiled, "COMPILED", False)
    assert batch(lines(page(1), page(2))).count(compiled.SLOW_BUILD_NOTICE) == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--fields", "txet"], "unknown field 'txet'"),
        (["--fields", ","], "at least one"),
        (["--chunks", 9, "--fields", "html"], "a chunk has no field"),
        (["--chunks", 9, "-f", "markdown"], "use --format jsonl"),
        (["--front-matter"], "needs --format markdown"),
        (["--language", "Chinese"], "codes such as zh"),
        (["--kind", "news"], "unknown kind"),
        (["--min-confidence", 80], "from 0 to 1"),
        (["--refresh", 2], "such as 30m"),
        (["--refresh", "2 months"], "such as 30m"),
        (["--max-pages", 2], "needs --discover"),
        (["--rules", "missing.toml"], "cannot read the rules"),
    ],
)
def test_a_wrong_flag_is_refused_before_anything_is_written(out, batch, lines, flags, message):
    assert message in batch(lines(page(1)), *flags, code=2)
    assert not out.exists()


FORMS = [
    "因管网改造施工，{}沿线将于{}日上午停水。请相关单位和居民提前做好储水准备，停水期间关好家中的用水"
    "设施。恢复供水初期可能出现短时水质浑浊，放水片刻即可正常使用。由此带来的不便，敬请谅解。",
    "Because of resurfacing work, {} will be closed to all traffic on {} May. Drivers must follow "
    "the signed diversion and allow extra time for their journeys. Access for residents and the "
    "emergency services will be kept at all times. We apologise for any inconvenience caused.",
]


@pytest.mark.parametrize(
    ("form", "places"), [(FORMS[0], ("中山路", "解放街")), (FORMS[1], ("Mill Lane", "Park Lane"))]
)
def test_notices_on_one_form_are_no_reprints(out, batch, lines, form, places):
    texts = [form.format(place, day) for place in places for day in (3, 4, 5)]
    copy = story(9, ["Xinhua 2024", texts[4]])
    batch(lines(*(story(n, [text]) for n, text in enumerate(texts)), copy), "--duplicates")
    assert [row["duplicate_of"] for row in read(out)] == [*[None] * 6, url(4)]
