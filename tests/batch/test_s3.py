"""Remote storage, against moto's stand-in for S3 on loopback."""

import json
import os

import pytest

from tests.batch.portal import publish
from tests.batch.samples import numbers, page, records, start, until, url, zipped
from zhengwen.batch.output import locking
from zhengwen.batch.output.state import State

s3fs = pytest.importorskip("s3fs")
moto_server = pytest.importorskip("moto.server")


@pytest.fixture(scope="module")
def s3():
    import fsspec.config

    server = moto_server.ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("AWS_", "FSSPEC_")) or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setattr(fsspec.config, "conf", {})
        for name, value in {
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_ENDPOINT_URL": endpoint,
        }.items():
            patch.setenv(name, value)
        system = s3fs.S3FileSystem(endpoint_url=endpoint, use_listings_cache=False)
        system.mkdir("crawl")
        yield system
    s3fs.S3FileSystem.clear_instance_cache()
    server.stop()


def rows(s3, folder):
    shards = s3.glob(f"{folder}/*.jsonl")
    return [json.loads(line) for shard in shards for line in s3.cat(shard).splitlines()]


def test_a_job_on_s3_is_killed_and_resumed(s3, batch, gate, monkeypatch):
    s3.pipe("crawl/in/a.warc.gz", b"".join(zipped(part, 0) for part in records(12, 60_000)))
    reprint = page(0, fault="gate", argument=gate).replace("报道 0", "报道 12")
    s3.pipe("crawl/in/deep/b.html", reprint.encode())
    s3.pipe("crawl/in/deep/c.html", b"%PDF-1.7")
    output = ["--output", "s3://crawl/in/out"]
    with start("s3://crawl/in/", *output, "--workers", 1) as process:
        try:
            until(lambda: os.listdir(gate))
        finally:
            process.kill()
    assert 0 < len(rows(s3, "crawl/in/out")) < 13

    (gate / "open").touch()
    monkeypatch.setattr(locking, "HEARTBEAT_SECONDS", 0.2)
    messages = batch("s3://crawl/in", "s3://crawl/in/*.gz", *output, "--duplicates")
    assert "13 done, 0 empty, 0 skipped, 1 failed" in messages
    assert numbers(rows(s3, "crawl/in/out")) == list(range(13))
    assert rows(s3, "crawl/in/out")[-1]["duplicate_of"] == url(0)
    (error,) = rows(s3, "crawl/in/out/_errors")
    assert error["origin"]["file"] == "s3://crawl/in/deep/c.html"


def test_a_second_run_on_s3_is_refused(s3, batch, tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(locking, "MISSED_HEARTBEATS", 600)
    with locking.locked(State("s3://crawl/busy")):
        assert "another run is writing" in batch(tmp_path, "-o", "s3://crawl/busy", code=1)
    assert not s3.exists("crawl/busy/_state/lease")


def test_a_missing_object_or_bucket_is_named(s3, batch, tmp_path):
    assert "s3://crawl/no.warc: no such file" in batch("s3://crawl/no.warc", code=1)
    assert "cannot write s3://nowhere/out" in batch(tmp_path, "-o", "s3://nowhere/out", code=1)


def test_a_crawl_writes_linked_files(s3, batch, site):
    options = ("--crawl", "--include", "/story/", "-f", "markdown", "-o", "s3://crawl/site")
    assert "6 done" in batch(publish(site, 5), *options)
    assert b"](127.0.0.1/story/1.md)" in s3.cat("crawl/site/index.md")
