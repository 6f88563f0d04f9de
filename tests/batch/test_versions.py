"""Folders that earlier releases wrote. Each has since moved, along with its inputs."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.batch.mirrors import markdown_files
from tests.batch.portal import asked, number_of, publish, story
from tests.batch.samples import json_lines, numbers, page, read, url
from tests.batch.test_crawl import page as guide_page
from tests.batch.test_crawl import sentence

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def stored(tmp_path, site):
    """Copies a fixture, with the local server in place of the one that it was written from."""

    def copy(name):
        root = shutil.copytree(STORED / name, tmp_path / "moved")
        for path in (*root.glob("feed-*/**/*.jsonl"), *root.glob("feed-*/**/*.plan")):
            path.write_bytes(
                path.read_bytes().replace(b"http://127.0.0.1:18080", site.root.encode())
            )
        for path in root.glob("crawl-*/**/*.*"):  # a page's key has no scheme
            host = site.root.removeprefix("http://").encode()
            path.write_bytes(path.read_bytes().replace(b"127.0.0.1:18080", host))
        for path in root.glob("pages/*"):
            os.utime(path, (0, 0))  # a checkout would pass for an edit
        return root

    return copy


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}


def version(folder):
    return json.loads((folder / "_state/job.json").read_text())["version"]


def serve_feed(site):
    items = "".join(f"<item><link>/{n}.html</link></item>" for n in range(3))
    site.pages.update({f"/{n}.html": page(n) for n in range(3)})
    site.pages["/feed.xml"] = f"<rss><channel>{items}</channel></rss>"
    return f"{site.root}/feed.xml"


def test_a_half_done_folder_of_version_1_resumes(batch, stored):
    out = (root := stored("v1")) / "articles"
    before = read(out)
    assert numbers(before) == [0, 1]
    messages = batch(root / "pages", "--output", out, "--no-images")
    assert "the folder: 11 done, 0 empty, 1 skipped, 1 failed" in messages
    assert (read(out)[:2], version(out)) == (before, 3)
    assert numbers(read(out)) == list(range(11))
    assert all(row.keys() >= before[0].keys() for row in read(out))
    duckdb = pytest.importorskip("duckdb")
    query = f"SELECT count(title), count(word_count) FROM '{out}/*.jsonl'"
    assert duckdb.sql(query).fetchall() == [(11, 9)]


@pytest.mark.parametrize("format", ["jsonl", "parquet", "markdown"])
def test_a_finished_folder_of_version_1_is_left_alone_until_it_has_news(batch, stored, format):
    parquet = pytest.importorskip("pyarrow.parquet")
    out = (root := stored("v1-formats")) / format
    before, options = contents(out), (root / "pages", "--output", out, "--format", format)
    assert "the folder: 8 done, 0 empty, 1 skipped, 1 failed" in batch(*options)
    del before[out / "_state/job.json"]
    assert before.items() <= contents(out).items()

    (root / "pages/paper.html").write_text(page(0), "utf-8")
    messages = batch(*options, "--retry-failed", "--duplicates")
    assert "the folder: 9 done, 0 empty, 1 skipped, 0 failed" in messages
    rows = read(out) or read(out / "_index") or parquet.read_table(out).to_pylist()
    assert (rows[-1]["duplicate_of"], read(out / "_errors")) == (url(0), [])


@pytest.mark.parametrize("stopped", [False, True])
def test_parquet_of_version_1_resumes_as_one_table(batch, stored, stopped):
    pandas, duckdb = pytest.importorskip("pandas"), pytest.importorskip("duckdb")
    parquet = pytest.importorskip("pyarrow.parquet")
    out = (root := stored("v1-formats")) / "parquet-half-done"
    before, first = parquet.read_table(out), (out / "part-000000.parquet").read_bytes()
    options = (root / "pages", "--output", out, "--format", "parquet")
    assert "2 earlier shards were given the new columns" in batch(*options)
    if stopped:
        (out / "part-000000.parquet").write_bytes(first)
        (out / "_state/done/000002.json").unlink()
        assert "1 earlier shards" in batch(*options)
    after = parquet.read_table(out, columns=before.column_names)
    assert after.to_pylist()[: len(before)] == before.to_pylist()
    assert list(pandas.read_parquet(out).revision) == [1] * 8
    query = f"SELECT count(title), count(posts) FROM '{out}/*.parquet'"
    assert duckdb.sql(query).fetchall() == [(8, 1)]


@pytest.mark.parametrize("format", ["jsonl", "markdown"])
def test_a_feed_of_version_1_is_retried_and_refreshed(batch, stored, site, format):
    out = stored("v1-formats") / f"feed-{format}"
    options = (serve_feed(site), "--output", out, "--format", format)
    site.pages["/1.html"] = story(1)
    messages = batch(*options, "--retry-failed", "--refresh", "9999w")
    assert "this run: 1 done, 0 empty, 0 skipped, 0 failed, 1 revised, 1 unchanged" in messages
    assert read(out / "_errors") == []


def test_a_monitor_of_version_2_goes_on(batch, stored, site):
    """Page 2 failed twice, page 1 was revised, and the last task was cut off."""
    out = stored("v2") / "feed-monitor"
    before = read(out)
    options = (serve_feed(site), "--output", out, "--fields", "title,text", "--duplicates")
    assert "this run: 1 done, 0 empty, 0 skipped, 0 failed in" in batch(*options)
    assert asked(site) == ["/feed.xml", "/2.html"]
    assert "1 revised, 2 unchanged" in batch(*options, "--refresh", "9999w")
    assert read(out)[:3] == before
    assert [(row["url"][-6], row["revision"]) for row in read(out)[2:]] == [
        ("1", 2),
        ("2", 1),
        ("1", 3),
    ]
    assert read(out / "_errors") == []


def test_a_list_of_version_2_remembers_where_its_limit_left_off(batch, stored, site):
    out = stored("v2") / "feed-list"
    options = (publish(site, 10), "--output", out, "--fields", "title", "--discover")
    assert "this run: 5 done" in batch(*options)
    assert sorted(map(number_of, read(out))) == list(range(1, 11))


@pytest.mark.parametrize("flags", [["parquet"], ["markdown", "--front-matter"]])
def test_the_other_formats_of_version_2_grow(batch, stored, flags):
    parquet = pytest.importorskip("pyarrow.parquet")
    out = (root := stored("v2")) / flags[0]
    with (root / "pages.jsonl").open("ab") as file:
        file.write(json_lines([page(2)], first=2))
    assert "this run: 1 done" in batch(root / "pages.jsonl", "--output", out, "--format", *flags)
    assert numbers(read(out / "_index") or parquet.read_table(out).to_pylist()) == [0, 1, 2]


@pytest.mark.parametrize("stored_version", ["v2", "v3"])
def test_a_monitor_with_a_gap_fills_it_and_forgets_its_password(
    batch, stored, site, stored_version
):
    """Stories 1 to 5 were read, then 11 to 20 of fifteen new ones. Story 18 failed."""
    out = stored(stored_version) / "feed-gap"
    front = publish(site, 21).replace("//", "//reader:s3cret@")
    options = (front, "--output", out, "--fields", "title,text", "--discover")
    assert "this run: 7 done, 0 empty, 0 skipped, 0 failed in" in batch(*options)
    assert "21 unchanged" in batch(*options, "--refresh", "9999w")
    assert (sorted(map(number_of, read(out))), read(out / "_errors")) == (list(range(1, 22)), [])
    assert not any(b"s3cret" in data for data in contents(out / "_state").values())


def serve_guide(site):
    """Each page's text links to the next."""
    names = ("", "a", "b", "deep/c", "d")
    for name, following in zip(names, (*names[1:], ""), strict=True):
        site.pages[f"/{name}"] = guide_page(f"Guide {name}", body=sentence(f"/{following}"))
    return f"{site.root}/"


def test_a_half_done_crawl_of_version_3_resumes(batch, stored, site, out):
    """The start and /a were read, and the task of /b was cut off before its receipt."""
    folder = stored("v3") / "crawl-guide"
    options = (serve_guide(site), "--crawl", "--format", "markdown")
    assert "this run: 3 done, 0 empty, 0 skipped, 0 failed" in batch(*options, "--output", folder)
    assert [path for path in asked(site) if path[-1] in "abcd"] == ["/b", "/deep/c", "/d"]
    assert "](deep/c.md)" in (folder / "b.md").read_text("utf-8")
    batch(*options)
    assert markdown_files(folder) == markdown_files(out)
    assert (folder / "llms.txt").read_bytes() == (out / "llms.txt").read_bytes()
