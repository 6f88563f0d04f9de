"""Local inputs, the three formats, and pages that misbehave."""

import json
import os
import re
import subprocess
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zhengwen
from tests.batch import samples
from tests.batch.samples import json_lines, many_pages, numbers, page, read, records, url, zipped
from zhengwen.batch.output.records import markdown_name
from zhengwen.batch.sources.model import Item


def test_every_file_of_a_folder_has_one_outcome(tmp_path, out, batch):
    files = {
        "a.html": page(10).encode("gbk"),
        "deep/B.HTM.GZ": zipped(page(11).encode()),
        "deep/view.php": page(12).encode(),
        "crawl.WARC.gz": b"".join(map(zipped, records(2))),
        "pages.jsonl": json_lines([page(13)], 13),
        "blank.html": b"<html><title>x 14</title><body></body></html>",
        "paper.html": b"%PDF-1.7",
        "logo.png": b"\x89PNG\r\n",
        "sitemap.xml": b"<urlset><url><loc>http://127.0.0.1:1/</loc></url></urlset>",
        ".hidden.html": page(15).encode(),
    }
    (tmp_path / "deep").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    messages = batch(tmp_path, tmp_path / "a.html", tmp_path / "*.jsonl")
    assert "6 done, 1 empty, 2 skipped, 1 failed" in messages
    assert numbers(read(out)) == [0, 1, 10, 11, 12, 13, 14]
    (error,) = read(out / "_errors")
    assert error["origin"] == {"file": str(tmp_path / "paper.html"), "offset": 0}
    assert (error["cause"], "PDF" in error["message"]) == ("input", True)
    assert len(read(out / "_skipped")) == 2

    before = read(out)
    assert "earlier runs wrote 10 of these" in batch(tmp_path, tmp_path / "**/*.jsonl")
    assert read(out) == before, "the output, which lies in the input, is not read"


def test_a_glob_reads_each_match_and_fetches_nothing_that_a_text_mentions(
    tmp_path, out, batch, site
):
    (tmp_path / "a.html").write_text(page(1), "utf-8")
    (tmp_path / "b.html").symlink_to("a.html")
    (tmp_path / "LICENSE").write_text(f"See {site.root}/licence.\n" + "More terms.\n" * 20)
    assert "2 done, 0 empty, 0 skipped, 1 failed" in batch(tmp_path / "*")
    assert "LICENSE is not a page" in read(out / "_errors")[0]["message"]
    assert site.requests == []


def test_a_record_holds_its_origin_and_the_fields_of_json(tmp_path, out, batch):
    first, second = records(2)
    (path := tmp_path / "no-extension").write_bytes(first + second)
    batch(path, "--no-links")
    fetched_at = datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC)
    assert read(out)[1] == {
        "schema_version": 1,
        "origin": {"file": str(path), "offset": len(first)},
        "requested_url": None,
        "fetched_at": "2024-05-06T07:08:09+00:00",
        "revision": 1,
        **dict.fromkeys(["duplicate_of", "id", "meta"]),
        **zhengwen.extract(page(1), url(1), links=False, fetched_at=fetched_at).to_dict(),
    }


def test_parquet_holds_what_json_lines_hold_and_opens_as_it_is(tmp_path, out, batch):
    pandas, duckdb = pytest.importorskip("pandas"), pytest.importorskip("duckdb")
    parquet = pytest.importorskip("pyarrow.parquet")
    (path := tmp_path / "a.warc").write_bytes(b"".join(records(12, 50_000)) + b"junk")
    batch(path, "--format", "parquet")
    batch(path, "--output", tmp_path / "lines")
    rows = parquet.read_table(out).to_pylist(maps_as_pydicts="strict")
    rows = [row | {"fetched_at": row["fetched_at"].isoformat()} for row in rows]
    assert rows == read(tmp_path / "lines")
    assert len(list(out.glob("*.parquet"))) > 1
    assert list(pandas.read_parquet(out).url) == [url(n) for n in range(12)]
    query = f"SELECT count(DISTINCT origin['offset']) FROM '{out}/*.parquet'"
    assert duckdb.sql(query).fetchall() == [(12,)]


def test_markdown_gives_a_file_for_each_page_and_an_index(tmp_path, out, batch):
    rows = [{"url": "https://a.example/../%2e%2e%2f新闻.html", "html": page(n)} for n in (1, 2)]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    batch(path, "--format", "markdown")
    index = read(out / "_index")
    assert sorted(row["path"] for row in index) == sorted(p.name for p in out.glob("新闻-*.md"))
    assert (out / index[1]["path"]).read_text("utf-8").startswith("# 报道 2\n\n第2号报道说")


@given(st.text(st.characters() | st.sampled_from("/\\.%:\0\udc80"), max_size=300), st.booleans())
def test_markdown_names_are_safe(text, is_url):
    name = markdown_name(Item(text, 0, text if is_url else None, None), 1, 2)
    assert re.fullmatch(r"[^\W_][\w-]*-[0-9a-f]{16}\.md", name)
    assert len(name.encode()) < 255


def test_text_that_could_break_a_line_or_utf8_does_not(tmp_path, out, batch):
    row = {"url": "https://a.example/\u2028\x85\ud800", "html": page(1)}
    (path := tmp_path / "a.jsonl").write_text(json.dumps(row))
    batch(path)
    assert numbers(read(out)) == [1]


def test_a_page_that_hangs_crashes_or_raises_costs_that_page_alone(tmp_path, out, batch, faults):
    marks = {"n0": ("crash", ""), "n9": ("hang", ""), "n10": ("raise", "")}
    path = many_pages(tmp_path / "a.jsonl", 14, n12=("crash_once", tmp_path / "once"), **marks)
    assert "3 failed" in batch(path, "--page-timeout", 3, "--workers", 2)
    errors = [(row["url"], row["cause"]) for row in read(out / "_errors")]
    assert errors == [(url(0), "crash"), (url(9), "timeout"), (url(10), "internal")]
    assert numbers(read(out)) == [n for n in range(14) if n not in (0, 9, 10)]


def test_one_warc_is_shared_by_all_workers(tmp_path, out, gate):
    pages = (page(n, padding=100_000, fault="gate", argument=gate) for n in range(9))
    (path := tmp_path / "a.warc.gz").write_bytes(
        b"".join(zipped(samples.record(p), 0) for p in pages)
    )
    with samples.start(path, "-o", out, "--workers", 2) as process:
        samples.until(lambda: len(os.listdir(gate)) == 2)
        (gate / "open").touch()
        assert "9 done" in process.communicate()[1]


def test_a_terminal_gets_a_progress_bar(tmp_path, out):
    termios = pytest.importorskip("termios")
    (path := tmp_path / "a.html").write_text(page(1), "utf-8")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    assert samples.start(path, "-o", out, stderr=terminal, stdin=subprocess.DEVNULL).wait() == 0
    shown = os.read(screen, 1 << 16)
    os.close(screen), os.close(terminal)
    assert b"%|" in shown
    assert b"1 done, 0 empty" in shown


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["missing.warc"], 1, "missing.warc: no such file"),
        (["*.warc"], 1, "no file matches"),
        (["notes.txt"], 1, "start with http://"),
        (["a.html", "--workers", 0], 2, "--workers: must be a whole number from 1 up"),
        (["a.html", "--page-timeout", "nan"], 2, "positive number"),
        (["a.html", "--output", "notes.txt"], 2, "is a file"),
        ([".", "--output", "."], 2, "both an input and the output"),
        (["a.html", "--output", "."], 2, "mine.jsonl, which no batch wrote"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(
    tmp_path, monkeypatch, batch, arguments, code, message
):
    monkeypatch.chdir(tmp_path)
    for name in ("a.html", "notes.txt", "mine.jsonl"):
        (tmp_path / name).write_text("www.a.example/1")
    assert message in batch(*arguments, code=code)
    assert not list(tmp_path.rglob("job.json"))


def test_render_runs_scripts_of_saved_and_fetched_pages(tmp_path, out, batch, site):
    from zhengwen.browser.chromium import Browser

    try:
        Browser().close()
    except zhengwen.ZhengwenError as error:
        if os.environ.get("ZHENGWEN_REQUIRE_BROWSER"):
            raise
        pytest.skip(str(error))
    scripted = "<!DOCTYPE html><body><script>document.write({})</script>".format
    (path := tmp_path / "a.html").write_text(scripted(json.dumps(page(1))))
    site.pages["/2.html"] = scripted(json.dumps(page(2)))
    assert "2 done" in batch(path, f"{site.root}/2.html", "--render")
    assert numbers(read(out)) == [1, 2]
