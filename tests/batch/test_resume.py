import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from tests.batch.samples import json_lines, many_pages, numbers, page, read, start, until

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
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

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


def test_a_folder_of_version_1_opens_and_resumes(tmp_path, batch):
    """The stored job was stopped after its first run, and has since moved with its inputs."""
    root = shutil.copytree(Path(__file__).parent / "stored" / "v1", tmp_path / "moved")
    out = root / "articles"
    before = read(out)
    assert [(row["schema_version"], row["title"]) for row in before] == [
        (1, "报道 0"),
        (1, "报道 1"),
    ]
    messages = batch(root / "pages", "--output", out, "--no-images")
    assert "11 done, 0 empty, 1 skipped, 1 failed" in messages
    assert read(out)[:2] == before
    assert numbers(read(out)) == list(range(11))
    assert all(row.keys() >= before[0].keys() for row in read(out))
