import pytest

from tests.fetching.loopback import running


@pytest.fixture
def server(monkeypatch):
    with running(monkeypatch) as server:
        yield server


@pytest.fixture
def other_server(monkeypatch):
    with running(monkeypatch) as server:
        yield server
