"""Only the tests' own loopback server is ever named in a request; the rest is arithmetic."""

import ssl
from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.browser.support import serve
from tests.service.samples import FIRST, PAGE
from zhengwen.errors import OptionError
from zhengwen.network.guard import AllowList, is_public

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


@pytest.mark.parametrize(
    ("entry", "host", "address", "allowed"),
    [
        ("wiki.corp.example", "wiki.corp.example", "10.1.2.3", True),
        (" Wiki.Corp.Example. ", "wiki.corp.example.", "10.1.2.3", True),
        ("wiki.corp.example", "a.wiki.corp.example", "10.1.2.3", False),
        ("*.corp.example", "a.wiki.corp.example", "10.1.2.3", True),
        ("*.corp.example", "notcorp.example", "10.1.2.3", False),
        ("内网.example", "xn--v6q792i.example", "10.1.2.3", True),
        ("10.1.0.0/16", "any.example", "10.1.2.3", True),
        ("10.1.0.0/16", "any.example", "10.2.2.3", False),
        ("10.1.2.3", "any.example", "10.1.2.3", True),
        ("[fd00::1]", "any.example", "fd00::1", True),
        ("fd00::/8", "any.example", "10.1.2.3", False),
    ],
)
def test_the_allow_list(entry, host, address, allowed):
    assert AllowList([entry]).allows(host, address) == allowed
    assert not AllowList().allows(host, address)


@pytest.mark.parametrize(
    "entry", ["", "*", "*.", "http://wiki", "wiki:8080", "wiki/a", "10.0.0.0/33", "10.1", "a, b"]
)
def test_an_entry_that_could_never_match_is_refused(entry):
    with pytest.raises(OptionError, match="--allow-host"):
        AllowList([entry])


@pytest.fixture(scope="module")
def authority():
    return pytest.importorskip("trustme").CA()


@pytest.fixture(scope="module")
def fetching(start, authority):
    """A service that may fetch from the name localhost, trusts `authority`, and has a proxy set."""
    with (
        pytest.MonkeyPatch.context() as patch,
        authority.cert_pem.tempfile() as bundle,
        serve() as proxy,
    ):
        patch.setenv("SSL_CERT_FILE", bundle)
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            patch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            patch.delenv(name, raising=False)
        yield start(allow_fetch=True, allow_hosts=("localhost",))
    assert proxy.connections == 0


def secure_site(authority, name):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    return serve(context)


def fetch(client, site, path):
    return client.post("/extract", json={"url": f"https://localhost:{site.server_port}{path}"})


def test_an_allowed_name_is_looked_up_and_fetched_over_tls(fetching, authority):
    with secure_site(authority, "localhost") as site:
        site.add("/old", status=301, Location="/new")
        site.add("/new", PAGE)
        article, missing = fetch(fetching, site, "/old").json(), fetch(fetching, site, "/missing")
    host = f"localhost:{site.server_port}"
    assert FIRST in article["text"]
    assert (article["url"], site.requests["/new"]["Host"]) == (f"https://{host}/new", host)
    assert missing.status_code == 502 and "404" in missing.json()["detail"]


def test_the_certificate_must_be_for_the_name_and_not_the_address(fetching, authority):
    with secure_site(authority, "127.0.0.1") as site:
        site.add("/", PAGE)
        response = fetch(fetching, site, "/")
    assert (response.status_code, site.requests) == (502, {})
    assert "certificate" in response.json()["detail"].lower()


@pytest.mark.parametrize("path", ["/redirect", "/refresh"])
def test_a_redirect_to_a_refused_address_is_not_followed(fetching, authority, site, path):
    inner = site.add("/", PAGE)
    with secure_site(authority, "localhost") as outer:
        outer.add("/redirect", status=302, Location=inner)
        outer.add("/refresh", f'<meta http-equiv="refresh" content="0; url={inner}">')
        response = fetch(fetching, outer, path)
    assert (response.status_code, list(outer.requests), site.connections) == (403, [path], 0)
    assert "--allow-host 127.0.0.1" in response.json()["detail"]
