import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fetching.loopback import redirect, reply, story
from zhengwen.errors import FetchError
from zhengwen.fetching.client import Fetcher, FetchSettings
from zhengwen.fetching.redirects import header_as_url, refresh_target
from zhengwen.fetching.transport import is_exempt

PAGE = story().encode()


def get(url, **keywords):
    with Fetcher(FetchSettings(retries=0)) as fetcher:
        return fetcher.get(url, **keywords)


def on_the_wire(text, encoding="utf-8"):
    return text.encode(encoding).decode("latin-1")


def members_only(cookie, otherwise):
    return lambda h: (reply(PAGE) if h.headers["Cookie"] == cookie else otherwise)(h)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("cookie", ["city=北京", "name=张", "城市=1"])
def test_cookie_goes_back_byte_for_byte(server, cookie, encoding):
    cookie = on_the_wire(cookie, encoding)
    server.serve(members_only(cookie, reply(status=403)), "/in")
    assert get(server.serve(redirect("/in", Set_Cookie=f"{cookie}; Path=/"))).content == PAGE


def test_callers_cookie_stays_utf8_beside_the_servers(server):
    theirs = on_the_wire("b=京", "gbk")
    server.serve(members_only(f"{on_the_wire('a=北')}; {theirs}", reply(status=403)), "/in")
    with Fetcher(FetchSettings(cookies={"a": "北"})) as fetcher:
        assert fetcher.get(server.serve(redirect("/in", Set_Cookie=theirs))).content == PAGE


@pytest.mark.parametrize(
    ("encoding", "path"), [("gbk", "/%D0%C2%CE%C5.html"), ("utf-8", "/%E6%96%B0%E9%97%BB.html")]
)
def test_address_in_a_header_keeps_its_bytes(server, encoding, path):
    final = server.serve(PAGE, path)
    address, noise = on_the_wire("/新闻.html", encoding), on_the_wire("新闻", "gbk")
    assert get(server.serve(redirect(address, X_Site=noise))).url == final
    assert get(server.serve(reply(Refresh=f"0; url={address}"))).url == final


def test_host_in_a_header_becomes_punycode():
    address = "http://例子.example:81/文".encode()
    assert header_as_url(address) == "http://xn--fsqu00a.example:81/%E6%96%87"


@pytest.mark.parametrize(
    "notice",
    [
        reply("Redirecting", Refresh="0; url=/in", Set_Cookie="pass=1"),
        reply(Refresh="1;URL='/in'", Set_Cookie="pass=1"),
        reply('<meta http-equiv=refresh content="0;/in">', Set_Cookie="pass=1"),
        reply('<META CONTENT="0.5, url = /in" HTTP-EQUIV="Refresh">', Set_Cookie="pass=1"),
    ],
)
def test_refresh_is_followed_with_its_cookie(server, notice):
    final = server.serve(members_only("pass=1", reply(status=403)), "/in")
    fetched = get(server.serve(notice))
    assert (fetched.url, fetched.content) == (final, PAGE)


def test_reload_is_followed_only_for_a_new_cookie(server):
    url = server.serve(members_only("pass=1", reply("wait", Refresh="0", Set_Cookie="pass=1")))
    assert get(url).content == PAGE
    assert get(server.serve(reply("score 1:0", Refresh="3"), "/live")).content == b"score 1:0"
    assert server.paths.count("/live") == 1


@pytest.mark.parametrize(
    "route",
    [
        reply(PAGE, Refresh="0; url=/other"),
        reply("Your session ends soon", Refresh="600; url=/other"),
        reply("文章已删除，3 秒后返回首页", Refresh="3; url=/"),
        reply("x", Refresh="0; url=javascript:go()"),
    ],
)
def test_refresh_that_is_no_redirect(server, route):
    url = server.serve(route)
    assert (get(url).url, server.paths) == (url, ["/page.html"])


@given(st.lists(st.sampled_from([*"0;,'\" /[:文.", "url=", "http://"])).map("".join))
def test_any_refresh_gives_a_web_address_or_none(header):
    target = refresh_target(b"", "http://a.example/b", header_as_url(header.encode()))
    assert target is None or target.startswith(("http:", "https:"))


def test_unchanged_page_is_not_downloaded_again(server):
    day = "Wed, 01 May 2024 00:00:00 GMT"
    fresh = reply(PAGE, ETag='"1"', Last_Modified=day)

    def route(handler):
        asked = (handler.headers["If-None-Match"], handler.headers["If-Modified-Since"])
        (reply(status=304) if asked == ('"1"', day) else fresh)(handler)

    first = get(url := server.serve(route))
    again = get(url, etag=first.etag, last_modified=first.last_modified)
    assert (first.not_modified, again.not_modified, again.etag) == (False, True, '"1"')
    assert get(url, etag='"0"').content == PAGE


def test_page_behind_a_refresh_is_never_asked_for_conditionally(server):
    server.serve(reply(PAGE, ETag='"1"'), "/in")
    assert get(server.serve(reply(Refresh="0; url=/in"))).etag is None


@pytest.mark.parametrize(
    "route", [reply(status=304), reply(PAGE, 206, Content_Range="bytes 0-9/99")]
)
def test_part_of_a_page_is_no_page(server, route):
    with pytest.raises(FetchError, match="HTTP"):
        get(server.serve(route))


@pytest.mark.parametrize(
    "exempt",
    ["localhost,[::1],127.0.0.1", "[::1]:80; 127.0.0.0/8", "fe80::/10 <local> 127.0.0.1", "a:b,*"],
)
def test_no_proxy_as_people_write_it(server, other_server, monkeypatch, exempt):
    monkeypatch.setenv("HTTP_PROXY", other_server.url())
    monkeypatch.setenv("NO_PROXY", exempt)
    assert get(server.serve(PAGE)).content == PAGE


@pytest.mark.parametrize(
    ("entry", "covered", "other"),
    [
        ("[::1]", "http://[::1]:81/", "http://[::2]/"),
        ("::1", "http://[::1]/", "http://a.example/"),
        ("[::1]:81", "http://[::1]:81/", "http://[::1]/"),
        ("*.a.example", "http://b.a.example/", "http://ba.example/"),
        ("a.example:443", "https://a.example/", "http://a.example/"),
        ("http://a.example/", "http://a.example/", "https://a.example/"),
        ("例子.example", "http://xn--fsqu00a.example/", "http://example/"),
    ],
)
def test_what_a_no_proxy_entry_covers(entry, covered, other):
    assert is_exempt(httpx.URL(covered), entry)
    assert not is_exempt(httpx.URL(other), entry)


@pytest.mark.parametrize(
    ("attributes", "returned"),
    [
        *[(each, True) for each in ("Domain=", "domain= ; Path=/", "Path=in", "Path=", "Path= /")],
        *[(each, True) for each in ("Domain=localhost", "Domain=.LOCALHOST; HttpOnly")],
        *[(each, False) for each in ("Domain=other", "Path= /else", "Max-Age=0", "Secure")],
    ],
)
def test_a_cookie_goes_back_by_rfc_6265(server, attributes, returned):
    server.serve(PAGE, "/in")
    url = server.serve(redirect("/in", Set_Cookie=f'pass="%41 b"; {attributes}'))
    get(url.replace("127.0.0.1", "localhost"))
    assert server.headers_of("/in")["Cookie"] == ('pass="%41 b"' if returned else None)


def test_validators_go_only_to_the_address_that_gave_them(server):
    url, target = server.serve(redirect("/new")), server.serve(PAGE, "/new")
    with Fetcher() as fetcher:
        fetcher.get(url, etag='"1"')
        fetcher.get(url, etag='"1"', validated_url=target)
    assert [sent["If-None-Match"] for _, sent in server.requests] == ['"1"', None, None, '"1"']
