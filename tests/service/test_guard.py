"""Only the tests' own loopback server is ever named in a request; the rest is arithmetic."""

from ipaddress import IPv6Address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.browser.support import serve
from tests.service.samples import FIRST, PAGE
from zhengwen.fetching.client import Fetcher
from zhengwen.service import guard
from zhengwen.service.guard import GuardedTransport, is_public
from zhengwen.service.refusals import RefusalError

NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.100
    192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1
    64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1
    fe80::1%1 fec0::1 ff0e::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.215.14", "172.32.0.1", "2400:3200::1"])
def test_public_addresses(address):
    assert is_public(address)


@settings(derandomize=True)
@given(st.ip_addresses(v=4), st.sampled_from(["::ffff:0:0", "64:ff9b::"]))
def test_an_ipv4_address_inside_ipv6_is_judged_as_itself(address, prefix):
    assert is_public(str(IPv6Address(prefix) + int(address))) == is_public(str(address))


def test_nothing_is_fetched_unless_the_operator_allows_it(client, site):
    response = client.post("/extract", json={"url": site.add("/", PAGE)})
    assert (response.status_code, site.connections) == (403, 0)
    assert "--allow-fetch" in response.json()["detail"]


def test_loopback_is_refused_in_every_spelling(start, site):
    client = start(allow_fetch=True)
    for host in ("127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"):
        response = client.post("/extract", json={"url": f"http://{host}:{site.server_port}/"})
        assert response.status_code == 403
        assert "not public" in response.json()["detail"]
    assert site.connections == 0
    assert client.post("/extract", json={"url": "file:///page.html"}).status_code == 422


def test_an_allowed_address_is_fetched_under_its_name_and_past_any_proxy(start, site, monkeypatch):
    monkeypatch.setattr(guard, "_resolve", lambda host: ["127.0.0.1"])
    with serve() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        client = start(GuardedTransport(lambda address: True), allow_fetch=True)
        site.add("/old", status=301, Location="/new")
        site.add("/new", PAGE)
        host = f"news.invalid:{site.server_port}"
        article = client.post("/extract", json={"url": f"http://{host}/old"}).json()
        missing = client.post("/extract", json={"url": f"http://{host}/missing"})
    assert FIRST in article["text"]
    assert (article["url"], site.requests["/new"]["Host"]) == (f"http://{host}/new", host)
    assert missing.status_code == 502 and "404" in missing.json()["detail"]
    assert proxy.connections == 0


def assert_refused(url, allows):
    fetcher = Fetcher(transport=GuardedTransport(allows))
    with fetcher, pytest.raises(RefusalError, match="not public"):
        fetcher.get(url)


def test_each_redirect_is_checked(site):
    with serve() as inner:
        url = site.add("/", status=302, Location=inner.add("/", PAGE))
        assert_refused(url, lambda address: not site.requests)
        assert (list(site.requests), inner.connections) == (["/"], 0)


def test_the_connected_peer_is_checked_before_anything_is_sent(site):
    answers = iter([True, False])
    assert_refused(site.add("/", PAGE), lambda address: next(answers))
    assert not site.requests
