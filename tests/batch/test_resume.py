import json
import os
import random
import shutil
import signal

import pytest

from tests.batch.samples import (
    json_lines,
    many_pages,
    numbers,
    page,
    read,
    record,
    start,
    until,
    url,
    zipped,
)

psutil = pytest.importorskip("psutil")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_job_resumes_with_nothing_lost_or_doubled(tmp_path, out, batch, gate, stop, code):
    path = many_pages(tmp_path / "a.jsonl", n24=("gate", gate))
    with start(path, "-o", out, "--workers", 1) as process:
        try:
            worker = int(until(lambda: os.listdir(gate))[0].split()[0])
            assert "another run is writing" in batch(path, code=1)
        finally:
            process.send_signal(stop)
        messages = process.communicate()[1]
    assert (process.returncode, "Traceback" in messages) == (code, False)
    until(lambda: has_ended(worker))
    kept = {shard: shard.stat().st_ino for shard in out.glob("*.jsonl")}
    assert 0 < len(read(out)) < 24

    (gate / "open").touch()
    assert "40 done" in batch(path, "--workers", 2)
    assert numbers(read(out)) == list(range(40))
    assert kept == {shard: shard.stat().st_ino for shard in kept}


@pytest.mark.parametrize("format", ["jsonl", "markdown"])
def test_a_stop_between_a_shard_and_its_receipt_doubles_nothing(tmp_path, out, batch, format):
    path = many_pages(tmp_path / "a.jsonl", 14)
    batch(path, "--format", format)
    before = {file: file.read_bytes() for file in out.glob("*.*")}
    (out / "_state/done/000001.json").unlink()
    (out / "_state/drafts/half-written").write_text("{")
    assert "14 done" in batch(path, "--format", format)
    assert {file: file.read_bytes() for file in out.glob("*.*")} == before
    assert not os.listdir(out / "_state/drafts")


def test_a_full_disk_stops_the_job_and_fails_no_page(tmp_path, out, batch):
    resource = pytest.importorskip("resource")
    pages = [page(n, padding=100_000) for n in range(9)]
    pages[7] = pages[7].replace("馆长介绍，", "馆长介绍了许多新书。" * 3000)
    (path := tmp_path / "a.jsonl").write_bytes(json_lines(pages))

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    with start(path, "-o", out, "--workers", 1, preexec_fn=limit_files) as process:
        messages = process.communicate()[1]
    assert process.returncode == 1
    assert "cannot write" in messages
    assert "same command to resume" in messages
    assert numbers(read(out)) == list(range(6))
    assert "9 done, 0 empty, 0 skipped, 0 failed" in batch(path)
    assert numbers(read(out)) == list(range(9))


def test_a_folder_that_changed_adds_only_its_new_pages(tmp_path, out, batch):
    (folder := tmp_path / "in").mkdir()
    for n in (2, 4):
        (folder / f"{n}.html").write_text(page(n), "utf-8")
    (lines := folder / "a.jsonl").write_bytes(json_lines([page(5)]))
    batch(folder)
    (folder / "2.html").unlink()
    for n in (1, 3, 4):
        (folder / f"{n}.html").write_text(page(n) + " ", "utf-8")
    lines.write_bytes(json_lines([page(5), page(6)]))
    assert "6 done" in batch(folder)
    assert numbers(read(out)) == [1, 2, 3, 4, 5, 6]

    lines.write_bytes(json_lines([page(6), page(5)]))
    assert "a.jsonl has changed" in batch(folder, code=1)


def test_other_options_are_refused_with_the_reason(tmp_path, out, batch):
    (path := tmp_path / "a.html").write_text(page(1), "utf-8")
    batch(path, "--remove-selector", "nav")
    messages = batch(path, "--format", "markdown", "--method", "vote", code=2)
    assert 'format was "jsonl" and is now "markdown"' in messages
    assert 'method was the default and is now "vote"' in messages
    assert 'remove_selectors was ["nav"]' in messages

    (out / "_state/job.json").write_text(json.dumps({"version": 99}))
    assert "needs a later zhengwen" in batch(path, code=1)


@pytest.mark.parametrize("format", ["jsonl", "parquet", "markdown"])
def test_a_deleted_shard_is_done_again(tmp_path, out, batch, format):
    pytest.importorskip("pyarrow")
    batch(path := many_pages(tmp_path / "a.jsonl", 14), "--format", format)
    before = {file: file.read_bytes() for file in out.glob("**/part-*")}
    (shard := max(before)).unlink()
    messages = batch(path, "--format", format)
    assert f"done again: {shard.relative_to(out).as_posix()}" in messages
    assert "the folder: 14 done" in messages
    assert {file: file.read_bytes() for file in out.glob("**/part-*")} == before
    if format == "markdown":
        next(out.glob("*.md")).unlink()
        assert "1 of 14 Markdown files are missing" in batch(path, "--format", format)


def stored_pages(count):
    return [page(n, padding=20_000) for n in range(count)]


def warc_records(count):
    return [record(html, url(n)) for n, html in enumerate(stored_pages(count))]


ARCHIVES = {
    "a.warc": lambda count: b"".join(warc_records(count)),
    "members.warc.gz": lambda count: b"".join(zipped(each, 0) for each in warc_records(count)),
    "whole.warc.gz": lambda count: zipped(b"".join(warc_records(count)), 0),
    "a.jsonl": lambda count: json_lines(stored_pages(count)),
    "a.jsonl.gz": lambda count: zipped(json_lines(stored_pages(count)), 0),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_that_was_cut_and_then_completed_gives_each_page_once(
    tmp_path, out, batch, name
):
    data, path = ARCHIVES[name](40), tmp_path / name
    inside = len(data) * 41 // 80
    for size in (inside, inside + 100):
        path.write_bytes(data[:size])
        assert "20 done, 0 empty, 0 skipped, 1 failed" in batch(path)
    path.write_bytes(data)
    assert "the folder: 40 done, 0 empty, 0 skipped, 0 failed" in batch(path)
    assert (numbers(read(out)), read(out / "_errors")) == (list(range(40)), [])
    shutil.rmtree(out / "_state/done")
    batch(path)
    assert (numbers(read(out)), read(out / "_errors")) == (list(range(40)), [])


@pytest.mark.parametrize("name", ["a.warc", "members.warc.gz", "a.jsonl"])
@pytest.mark.parametrize("seed", range(2))
def test_an_archive_may_grow_by_any_steps_and_a_run_may_be_cut_off(
    tmp_path, out, batch, name, seed
):
    chance, path, data = random.Random(seed), tmp_path / name, ARCHIVES[name](6)
    ends = [len(ARCHIVES[name](n)) + chance.randint(-6, 40) for n in chance.sample(range(1, 6), 3)]
    for size in sorted([*ends, chance.randrange(30_000, len(data)), len(data)]):
        path.write_bytes(data[:size])
        batch(path)
        if size < len(data) and chance.random() < 0.3:
            max((out / "_state/done").iterdir()).unlink()
    assert (numbers(read(out)), read(out / "_errors")) == (list(range(6)), [])


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz"])
def test_only_what_may_pass_is_retried_in_an_archive(
    tmp_path, out, batch, faults, monkeypatch, name
):
    data = json_lines([page(0), page(1, fault="raise"), page(2)]) + b"{broken\n"
    (path := tmp_path / name).write_bytes(zipped(data) if name.endswith("gz") else data)
    assert "2 done, 0 empty, 0 skipped, 2 failed" in batch(path)
    monkeypatch.undo()
    assert "this run: 1 done, 0 empty, 0 skipped, 0 failed" in batch(path, "--retry-failed")
    assert [row["cause"] for row in read(out / "_errors")] == ["corrupt"]
    (out / "part-000000.jsonl").unlink()
    batch(path)
    assert numbers(read(out)) == [0, 1, 2]
