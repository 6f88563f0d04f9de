"""What the tests of rendering, the report and the service share."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

from zhengwen.browser.chromium import find_chromium
from zhengwen.errors import RenderError


def need_browser():
    try:
        find_chromium()
        reason = None if find_spec("playwright") else "the 'render' extra is not installed"
    except RenderError as error:
        reason = str(error)
    if reason and os.environ.get("ZHENGWEN_REQUIRE_BROWSER"):
        pytest.fail(reason)
    if reason:
        pytest.skip(reason)


@contextmanager
def user_tab(**settings):
    """A tab as a user would have it, with the list of all that it requests."""
    need_browser()
    from playwright.sync_api import sync_playwright

    from zhengwen.browser.launch import keeps_sandbox, switches

    with sync_playwright() as driver:
        chromium = driver.chromium.launch(
            executable_path=find_chromium(),
            args=[
                *switches(network=True),
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
            chromium_sandbox=keeps_sandbox(),
        )
        tab = chromium.new_page(**settings)
        requested = []
        tab.on("request", lambda request: requested.append(request.url))
        yield tab, requested
        chromium.close()


class Site(ThreadingHTTPServer):
    """A loopback server that notes every connection and request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = {}
        self.requests = {}
        self.connections = 0

    def add(self, path, body="", kind="text/html; charset=utf-8", status=200, **headers):
        data = body.encode() if isinstance(body, str) else body
        self.answers[path] = (status, {"Content-Type": kind, **headers}, data)
        return self.url + path

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """A browser drops connections as it pleases."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests[self.path] = self.headers
        status, headers, body = self.server.answers.get(self.path, (404, {}, b"Not here"))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serve(tls=None):
    with Site() as site:
        if tls is not None:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
