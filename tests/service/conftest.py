import socket
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from tests.browser.support import serve, user_tab
from zhengwen.service.settings import Settings


@pytest.fixture(scope="module")
def start():
    """Starts a real server on loopback, and returns a client for it."""
    pytest.importorskip("uvicorn", reason="the 'serve' extra is not installed")
    pytest.importorskip("fastapi", reason="the 'serve' extra is not installed")
    from zhengwen.service.server import create_server

    def start(**settings):
        server = create_server(Settings(workers=1, **settings))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        while thread.is_alive() and not server.started:
            time.sleep(0.02)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="module")
def client(start):
    return start(max_bytes=100_000, queue=1)


@pytest.fixture
def site():
    with serve() as site:
        yield site


@pytest.fixture(scope="module")
def window():
    permissions = ["clipboard-read", "clipboard-write"]
    with user_tab(locale="en-GB", permissions=permissions) as window:
        yield window


@pytest.fixture(scope="module")
def fetching(start):
    return start(allow_fetch=True, allow_hosts=("127.0.0.1",), max_bytes=2**20)


@pytest.fixture
def tab(fetching, window):
    """The browser page, on which no script may throw."""
    tab, requested = window
    requested.clear()
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.goto(str(fetching.base_url))
    tab.get_by_placeholder("An address to fetch").wait_for()
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    tab.unroute_all(behavior="ignoreErrors")
    if tab.url.startswith("http"):
        tab.evaluate("localStorage.clear()")
    assert not errors
