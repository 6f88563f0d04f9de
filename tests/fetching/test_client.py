import gzip
import pickle
import socket
import time
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from email.utils import formatdate

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fetching.loopback import PNG, in_turn, redirect, reply
from zhengwen.errors import FetchError, InputError, LimitError, OptionError, ZhengwenError
from zhengwen.fetching import client
from zhengwen.fetching.client import Fetcher, FetchSettings

PAGE = "<p>正文</p>".encode() * 50
SECRETS = {"headers": {"X-Key": "secret", "User-Agent": "reader"}, "cookies": {"session": "1"}}


def get(url, **options):
    with Fetcher(FetchSettings(**options)) as fetcher:
        return fetcher.get(url)


def raw_deflate(data):
    return zlib.compress(data, wbits=-15)


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(client.time, "sleep", taken.append)
    return taken


def test_redirects_lead_to_the_final_url(server):
    final = server.serve(PAGE, "/b/%E6%96%87.html")
    server.serve(redirect("文.html".encode().decode("latin-1")), "/b/")
    before = datetime.now(UTC)
    fetched = get(server.serve(redirect("/b/"), "/a"))
    assert (fetched.url, fetched.content) == (final, PAGE)
    assert before <= fetched.fetched_at <= datetime.now(UTC)


def test_redirect_loop_ends(server):
    with pytest.raises(FetchError, match="more than 20 redirects"):
        get(server.serve(redirect("/loop"), "/loop"))


@pytest.mark.parametrize("location", ["ftp://127.0.0.1/a", "mailto:a@b.invalid", "http://[", "x:y"])
def test_redirect_out_of_http_is_refused(server, location, pauses):
    with pytest.raises(FetchError):
        get(server.serve(redirect(location)))
    assert set(server.paths) == {"/page.html"}


def test_body_of_a_redirect_is_not_read(server):
    server.serve(PAGE, "/b")
    assert get(server.serve(redirect("/b", Content_Length=10**12))).content == PAGE


@pytest.mark.parametrize(
    ("coding", "data"),
    [
        ("gzip", gzip.compress(PAGE)),
        ("GZIP", gzip.compress(PAGE) + b"\n"),
        ("gzip", gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:])),
        ("deflate", zlib.compress(PAGE)),
        ("deflate", raw_deflate(PAGE)),
        ("deflate, gzip", gzip.compress(zlib.compress(PAGE))),
        ("gzip", PAGE),
        ("utf-8", PAGE),
        (None, gzip.compress(PAGE)),
    ],
    ids=range(9),
)
def test_compression(server, coding, data):
    assert get(server.serve(reply(data, Content_Encoding=coding))).content == PAGE


@pytest.mark.parametrize(
    ("coding", "data", "cause"),
    [
        ("gzip", gzip.compress(PAGE)[:-12], "truncated"),
        ("gzip", gzip.compress(PAGE)[:10] + b"\xff" * 30, "corrupt"),
        ("br", b"abc", "compressed with br"),
    ],
    ids=range(3),
)
def test_unreadable_compression(server, coding, data, cause):
    with pytest.raises(FetchError, match=cause):
        get(server.serve(reply(data, Content_Encoding=coding)))


@pytest.mark.parametrize("layers", [1, 2])
def test_bomb_is_refused_in_little_memory(server, layers):
    data = bytes(50_000_000)
    for _ in range(layers):
        data = gzip.compress(data, 1)
    url = server.serve(reply(data, Content_Encoding=", ".join(["gzip"] * layers)))
    with Fetcher(FetchSettings(max_bytes=2**20)) as fetcher:
        tracemalloc.start()
        try:
            with pytest.raises(LimitError, match="limit of 1 MB"):
                fetcher.get(url)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 10_000_000


def test_endless_body_is_cut_at_the_limit(server):
    def endless(handler):
        reply(Content_Length=None)(handler)
        while not server.closing.is_set():
            handler.wfile.write(b"<p>x</p>" * 1000)

    with pytest.raises(LimitError, match="100,000 bytes"):
        get(server.serve(endless), max_bytes=100_000)


def test_declared_size_is_refused_unread(server):
    with pytest.raises(LimitError, match="20 MB"):
        get(server.serve(reply(Content_Length=10**10)))


@pytest.mark.parametrize(
    "start", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"], ids=["headers", "body"]
)
def test_slow_drip_times_out(server, start):
    def drip(handler):
        handler.wfile.write(start)
        while not server.closing.wait(0.02):
            handler.wfile.write(b"x")

    with pytest.raises(FetchError, match=r"timed out after 0\.3 s"):
        get(server.serve(drip), timeout=0.3)


def test_silence_times_out(server):
    with pytest.raises(FetchError, match="timed out"):
        get(server.serve(lambda handler: server.closing.wait()), timeout=0.2)


def test_404_is_not_retried(server):
    with pytest.raises(FetchError, match="/gone: HTTP 404 Not Found") as caught:
        get(server.url("/gone"))
    assert pickle.loads(pickle.dumps(caught.value)).status == 404
    assert server.paths == ["/gone"]


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(b"x", Content_Type="Application/PDF; a=b"), "a PDF"),
        (reply(b"%PDF-1.7"), "a PDF"),
        (reply(PNG, Content_Type="image/png"), "an image"),
        (reply(PNG, Content_Type=None), "PNG image"),
        (reply(b""), "empty"),
    ],
)
def test_what_is_not_a_page(server, route, cause):
    with pytest.raises(InputError, match=cause):
        get(server.serve(route))


def test_retries_are_bounded_and_back_off(server, pauses):
    with pytest.raises(FetchError, match="HTTP 503"):
        get(server.serve(reply(status=503)), retries=3)
    assert (len(server.paths), pauses) == (4, [0.5, 1, 2])


def test_retry_after_in_seconds(server, pauses):
    assert get(server.serve(in_turn(reply(status=429, Retry_After=7), reply(PAGE)))).content == PAGE
    assert pauses == [7]


def test_retry_after_as_a_date(server, pauses, monkeypatch):
    now = int(time.time())
    monkeypatch.setattr(time, "time", lambda: now)
    busy = reply(status=503, Retry_After=formatdate(now + 20, usegmt=True))
    get(server.serve(in_turn(busy, reply(PAGE))))
    assert pauses == [20]


def test_long_retry_after_is_reported_not_waited(server, pauses):
    with pytest.raises(FetchError, match=r"429.*wait 3600 s"):
        get(server.serve(reply(status=429, Retry_After=3600)))
    assert (len(server.paths), pauses) == (1, [])


def test_truncated_body_is_retried(server, pauses):
    url = server.serve(in_turn(reply(PAGE[:20], Content_Length=len(PAGE)), reply(PAGE)))
    assert get(url).content == PAGE


def test_refused_connection(server, pauses):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(FetchError, match="could not connect"):
            get(f"http://127.0.0.1:{closed.getsockname()[1]}/")


def test_secrets_stay_with_their_host(server, other_server):
    server.serve(redirect(other_server.serve(PAGE, "/c")), "/b")
    get(server.serve(redirect("/b"), "/a"), **SECRETS)
    home, away = server.headers_of("/b"), other_server.headers_of("/c")
    assert (home["X-Key"], home["Cookie"]) == ("secret", "session=1")
    assert (away["X-Key"], away["Cookie"], away["User-Agent"]) == (None, None, "reader")


@pytest.mark.parametrize(
    ("home", "url", "is_trusted"),
    [
        ("http://a.example/", "https://www.a.example/x", True),
        ("https://a.example/", "http://a.example/", False),
        ("https://a.example/", "https://img.a.example/", False),
        ("https://a.example/", "https://a.example:8443/", False),
        ("https://a.example/", "https://a.example@b.example/", False),
        ("", "https://a.example/", False),
    ],
)
def test_which_host_is_trusted(home, url, is_trusted):
    transport = httpx.MockTransport(lambda r: httpx.Response(200, text=str(dict(r.headers))))
    with Fetcher(FetchSettings(**SECRETS), transport=transport) as fetcher:
        sent = fetcher.get(url, home=home).content
    assert (b"secret" in sent, b"session" in sent) == (is_trusted, is_trusted)


def test_cookies_of_the_server_last_for_one_fetch(server):
    server.serve(PAGE, "/in")
    with Fetcher() as fetcher:
        fetcher.get(server.serve(redirect("/in", Set_Cookie="pass=1")))
        fetcher.get(server.url("/in"))
    assert [headers["Cookie"] for _, headers in server.requests] == [None, "pass=1", None]


def test_password_in_the_url_is_sent_but_never_shown(server):
    server.serve(PAGE, "/b")
    with_password = server.serve(redirect("/b")).replace("//", "//me:hush@")
    assert get(with_password).url == server.url("/b")
    assert server.headers_of("/b")["Authorization"] == "Basic bWU6aHVzaA=="
    with pytest.raises(FetchError) as caught:
        get(f"{with_password}x")
    assert "hush" not in str(caught.value)


def test_proxy_from_the_environment(server, other_server, monkeypatch):
    url = other_server.serve("<p>direct</p>")
    server.routes[url] = PAGE
    monkeypatch.setenv("HTTP_PROXY", server.url())
    assert get(url).content == PAGE
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert get(url).content == b"<p>direct</p>"


def test_unusable_proxy_setting(server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "gopher://127.0.0.1")
    with pytest.raises(OptionError, match="proxy"):
        Fetcher()


def test_threads_share_a_fetcher(server):
    urls = [server.serve(f"<p>{n}</p>", f"/{n}") for n in range(12)]
    with Fetcher() as fetcher, ThreadPoolExecutor(3) as pool:
        bodies = [fetched.content.decode() for fetched in pool.map(fetcher.get, urls)]
    assert bodies == [f"<p>{n}</p>" for n in range(12)]


@pytest.mark.parametrize(
    "options",
    [
        {"timeout": 0},
        {"timeout": float("nan")},
        {"retries": -1},
        {"headers": {"A B": "c"}},
        {"headers": {"A": "b\r\nC: d"}},
        {"cookies": "a=b"},
    ],
)
def test_bad_settings(options):
    with pytest.raises(OptionError):
        FetchSettings(**options)


def test_settings_pickle_and_hide_their_secrets():
    chosen = FetchSettings(**SECRETS)
    assert pickle.loads(pickle.dumps(chosen)) == chosen
    assert "secret" not in repr(chosen)


_ODD_TEXT = st.lists(
    st.sampled_from([*"/:@[]%.?#\\ \x1b\x00文é9-", "http://", "https://", "xn--", "a", "99999"]),
    max_size=8,
).map("".join)


@settings(max_examples=400)
@given(
    url=st.just("http://a.example/") | _ODD_TEXT.map("http://{}".format),
    status=st.sampled_from([200, 302, 429]),
    headers=st.dictionaries(
        st.sampled_from(["Location", "Retry-After", "Content-Encoding", "Set-Cookie"]), _ODD_TEXT
    ),
    body=st.binary(max_size=8),
)
def test_any_exchange_gives_a_page_or_a_printable_error(url, status, headers, body):
    def answer(request):
        encoded = {name: value.encode() for name, value in headers.items()}
        return httpx.Response(status, headers=encoded, stream=httpx.ByteStream(body))

    with Fetcher(FetchSettings(retries=0), transport=httpx.MockTransport(answer)) as fetcher:
        try:
            assert fetcher.get(url).content == body
        except ZhengwenError as error:
            assert str(error).isprintable()
