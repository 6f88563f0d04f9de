"""A real Dask scheduler and two worker processes, all on 127.0.0.1."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.batch.portal import publish
from tests.batch.samples import free_port, many_pages, numbers, read, start, until, url

distributed = pytest.importorskip("distributed")


@pytest.fixture
def scheduler(tmp_path, faults):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    # Even with no dashboard, Dask serves HTTP at this address.
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    with ExitStack() as stack:
        for command in (["scheduler", "--port", str(port)], worker, worker):
            process = subprocess.Popen([sys.executable, "-m", "dask", *command, *private])
            stack.enter_context(process)
            stack.callback(process.kill)
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield address


def test_a_cluster_that_loses_a_worker_gives_the_local_output(
    tmp_path, out, batch, gate, scheduler
):
    path = many_pages(tmp_path / "a.jsonl", n3=("crash", ""), n9=("hang", ""), n31=("gate", gate))
    limit = ["--page-timeout", 4]
    with start(path, "-o", out, "--scheduler", scheduler, *limit) as job:
        try:
            dask_worker = int(until(lambda: os.listdir(gate))[0].split()[1])
            os.kill(dask_worker, signal.SIGKILL)
            until(lambda: len(os.listdir(gate)) == 2)
            (gate / "open").touch()
            messages = job.communicate(timeout=120)[1]
        finally:
            job.kill()
    assert job.returncode == 0, messages
    assert "38 done, 0 empty, 0 skipped, 2 failed" in messages
    assert numbers(read(out)) == [n for n in range(40) if n not in (3, 9)]
    errors = read(out / "_errors")
    assert [(e["url"], e["cause"]) for e in errors] == [(url(3), "crash"), (url(9), "timeout")]

    local = tmp_path / "local"
    batch(path, "-o", local, "--workers", 2, *limit)
    assert (read(local), read(local / "_errors")) == (read(out), errors)
    assert sorted(os.listdir(local)) == sorted(os.listdir(out))


def test_a_scheduler_that_is_not_there_is_named(tmp_path, batch, monkeypatch):
    monkeypatch.setattr("zhengwen.batch.running.cluster.CONNECT_SECONDS", 0.2)
    address = f"tcp://127.0.0.1:{free_port()}"
    messages = batch(tmp_path, "--scheduler", address, code=1)
    assert f"cannot reach the Dask scheduler at {address}" in messages


def test_a_crawl_runs_on_a_cluster(out, batch, site, scheduler):
    batch(publish(site, 5), "--crawl", "--include", "/story/", "--scheduler", scheduler)
    assert len(read(out)) == 6
