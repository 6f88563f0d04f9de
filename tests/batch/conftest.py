import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from zhengwen.cli import main


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def batch(out, capsys):
    """Runs the command into `out`, checks its exit code and returns its messages."""

    def run(*arguments, code=0):
        given = ["batch", "--output", out, "--workers", 1, "--delay", 0, *arguments]
        actual = main([str(argument) for argument in given])
        messages = capsys.readouterr().err
        assert actual == code, messages
        return messages

    return run


@pytest.fixture
def faults(monkeypatch):
    """New processes obey the marks of `samples.page`."""
    folder = str(Path(__file__).parent / "faults")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", folder, prepend=os.pathsep)


@pytest.fixture
def gate(tmp_path, faults):
    """A page with this fault leaves a file named for its process here, and waits for "open"."""
    folder = tmp_path / "gate"
    folder.mkdir()
    yield folder
    (folder / "open").touch()


@pytest.fixture
def site():
    yield from serve()


@pytest.fixture
def other_site():
    yield from serve()


def serve():
    """A server. `pages` maps a path to a body, a status, or a status and where it leads.

    A function of the request's headers gives such an answer, or a status, headers and a body.
    Under "*" is a function that answers any other path.
    """
    pages, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, time.monotonic()))
            answer = pages.get(self.path) or pages.get(self.path.partition("?utm")[0])
            answer = answer or pages.get("*", lambda _: 404)(self.path)
            match answer(self.headers) if callable(answer) else answer:
                case int(status):
                    headers, body = {}, b""
                case status, location:
                    headers, body = {"Location": location}, b""
                case status, headers, body:
                    pass
                case body:
                    status, headers = 200, {}
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            if body.startswith(b"<!DOCTYPE html"):
                headers = {"Content-Type": "text/html; charset=utf-8"} | headers
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}"
        yield SimpleNamespace(root=root, pages=pages, requests=requests)
        server.shutdown()
