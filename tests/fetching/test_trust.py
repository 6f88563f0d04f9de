"""Names lead to loopback alone. 127.0.0.2 stands in for the internet, and 127.0.0.1 is private."""

import json
import pickle
import socket
from base64 import b64encode
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.browser.support import need_browser
from tests.fetching.loopback import PNG, paragraph, redirect, reply, running, story
from zhengwen import Browser, extract, extract_url
from zhengwen.cli import main
from zhengwen.fetching.client import Fetcher, FetchSettings
from zhengwen.network import guard
from zhengwen.network.guard import PrivateAddressError
from zhengwen.page.urls import masked

PUBLIC, PRIVATE = "127.0.0.2", "127.0.0.1"
BASIC = f"Basic {b64encode(b'ann:s3cret').decode()}"
NEXT = '<div class="pages"><a href="/page_2.html">下一页</a></div>'


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The resolver's table. A list gives one answer after another."""
    table = {PUBLIC: PUBLIC, PRIVATE: PRIVATE, "news.test": PUBLIC, "wiki.test": PRIVATE}

    def look_up(host, port, *_, **__):
        if host not in table:
            raise socket.gaierror("no such name")
        address = table[host].pop(0) if isinstance(table[host], list) else table[host]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(guard, "is_public", PUBLIC.__eq__)
    monkeypatch.setattr(guard, "_seen_public", deque())
    return table


@pytest.fixture
def public(monkeypatch):
    with socket.socket() as probe:
        try:
            probe.bind((PUBLIC, 0))
        except OSError:
            pytest.skip("this system has one loopback address")
    with running(monkeypatch, PUBLIC) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    need_browser()
    with Browser() as browser:
        yield browser


@pytest.fixture(params=["fetched", "rendered"])
def either(request):
    return {"browser": request.getfixturevalue("browser")} if request.param == "rendered" else {}


def with_login(url):
    return url.replace("//", "//ann:s3cret@")


def picture(url):
    return f'<p><img src="{url}" width="600" height="400"></p>'


@pytest.mark.parametrize("lead", [redirect, lambda url: reply("moved", Refresh=f"0; url={url}")])
def test_a_public_page_may_not_lead_to_a_private_one(public, server, either, lead):
    url = public.serve(lead(server.serve(story())))
    with pytest.raises(PrivateAddressError, match=f"--allow-host {PRIVATE}"):
        extract_url(url, **either)
    assert server.paths == []
    assert paragraph(1) in extract_url(url, allow_hosts=[PRIVATE], **either).text


def test_an_intranet_may_link_within_itself_but_not_by_a_public_page(
    public, server, other_server, either
):
    inner = other_server.serve(story())
    with pytest.raises(PrivateAddressError):
        extract_url(server.serve(redirect(public.serve(redirect(inner)))), **either)
    assert other_server.paths == []
    assert extract_url(server.serve(redirect(inner)), **either).url == inner


def test_private_pictures_and_later_pages_are_refused(public, server, either, tmp_path, caplog):
    inner = server.serve(reply(PNG), "/a.png")
    public.serve(redirect(server.serve(story(4, 5))), "/page_2.html")
    url = public.serve(story(body=picture(inner), after=NEXT))
    article = extract_url(url, save_images=tmp_path, follow_pages=True, **either)
    assert ([image.url for image in article.images], server.paths) == ([inner], [])
    assert caplog.text.count("is not public") == 2


def test_a_saved_public_page_gets_no_private_picture(server, tmp_path, capsys):
    page = tmp_path / "a.html"
    page.write_text(story(body=picture(server.serve(reply(PNG), "/a.png"))), "utf-8")
    assert main([str(page), "--url", "http://news.test/", "--save-images", str(tmp_path)]) == 0
    assert "is not public" in capsys.readouterr().err and server.paths == []


def test_a_list_may_name_a_private_host_only_if_the_user_did(server):
    entry = server.serve(story()).replace(PRIVATE, "wiki.test")
    settings = FetchSettings(cookies={"id": "7"})
    with Fetcher(settings) as fetcher, pytest.raises(PrivateAddressError):
        fetcher.get(entry, home="http://news.test/feed")
    assert server.paths == []
    with Fetcher(pickle.loads(pickle.dumps(settings.naming([with_login(entry)])))) as fetcher:
        fetcher.get(entry, home="http://news.test/feed")
    sent = server.headers_of("/page.html")
    assert (sent["Cookie"], sent["Authorization"]) == ("id=7", BASIC)


def test_a_name_that_turns_private_gains_nothing(public, server, names):
    names["shifty.test"] = [PUBLIC, PRIVATE, PRIVATE]
    url = public.serve(redirect(server.serve(story()))).replace(PUBLIC, "shifty.test")
    with pytest.raises(PrivateAddressError):
        extract_url(url)
    assert (public.paths, server.paths) == (["/page.html"], [])


def test_a_rendered_page_reaches_nothing_private(public, server, browser):
    inner = server.url()
    public.serve(redirect(f"{inner}/hop"), "/hop")
    frame = public.serve(f"<img src={inner}/framed><iframe src={inner}/deep></iframe>", "/frame")
    page = f"""<img src={inner}/i><iframe src={inner}/f></iframe><script src=/hop></script>
        <iframe src={frame}></iframe><iframe sandbox src={frame}></iframe>
        <link rel=prefetch href={inner}/p>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{inner}/r"]}}]}}</script>
        <script>
        const talk = "fetch('{inner}/x'); new WebSocket('{inner.replace("http", "ws")}/w')";
        const code = URL.createObjectURL(new Blob([talk]));
        eval(talk); new Worker(code); new SharedWorker(code);
        navigator.sendBeacon("{inner}/b");
        setTimeout(() => document.body.className = "tried", 4000);
        </script>"""
    browser.render_url(public.serve(page), wait_for=".tried")
    assert server.paths == []
    browser.render_html(page, public.url("/saved"), network=True, wait_for=".tried")
    assert server.paths == []


def test_a_login_goes_to_its_host_alone_and_is_never_written(
    server, other_server, either, tmp_path, caplog
):
    caplog.set_level("INFO")
    server.serve(reply(PNG), "/a.png")
    server.serve(story(4, 5), "/page_2.html")
    body = picture("a.png") + picture(other_server.serve(reply(PNG + b"!"), "/b.png"))
    body += (
        f"<p>{paragraph(6)}<a id=a>详情</a></p><script>a.href = new URL('c', document.URL)</script>"
    )
    url = with_login(server.serve(story(body=body, after=NEXT)))
    article = extract_url(url, follow_pages=True, save_images=tmp_path, **either)
    assert paragraph(5) in article.text and len(list(tmp_path.iterdir())) == 2
    assert "s3cret" not in json.dumps(article.to_dict()) + caplog.text
    assert {headers["Authorization"] for _, headers in server.requests} == {BASIC}
    assert {headers["Authorization"] for _, headers in other_server.requests} == {None}


@pytest.mark.parametrize("words", ["{}", "{} --render", "explain {}", "feed {}", "{0} --url {0}"])
@pytest.mark.parametrize("path", ["/page.html", "/missing", ":x/"])
def test_no_command_prints_a_password(server, capsys, words, path):
    if "--render" in words:
        need_browser()
    server.serve(story())
    main([*words.format(with_login(server.url(path))).split(), *["--delay=0"] * ("feed" in words)])
    printed = "".join(capsys.readouterr())
    assert printed and "s3cret" not in printed


def test_a_strangers_script_cannot_use_the_users_headers(public, server, browser):
    inner = server.serve(reply(""), "/a.js")
    url = server.serve(redirect(public.serve(f"<p>text<script src={inner}></script>")))
    browser.render_url(url, headers={"X-Key": "1"})
    assert [sent["X-Key"] for _, sent in server.requests] == ["1", None]


def test_a_given_address_loses_its_login():
    article = extract(story(body=picture("a.png")), with_login("http://news.test/"))
    assert (article.url, article.images[0].url) == ("http://news.test/", "http://news.test/a.png")


@given(st.text("ab1:/?#@%", max_size=8))
def test_a_password_is_masked_whatever_it_holds(rest):
    assert masked(f"no http://ann:x{rest}@news.test/a here") == "no http://news.test/a here"


def test_a_later_page_is_asked_for_in_the_first_pages_encoding(server, either):
    first = story(after=NEXT.replace("/page_2.html", "?k=新闻&page=2")).replace("utf-8", "gbk")
    server.serve(story(4, 5), "/page.html?k=%D0%C2%CE%C5&page=2")
    url = server.serve(first.encode("gbk"), "/page.html?k=%D0%C2%CE%C5")
    assert paragraph(5) in extract_url(url, follow_pages=True, **either).text


def test_without_the_relay_a_pages_own_requests_are_still_checked(
    public, server, browser, monkeypatch
):
    monkeypatch.setattr("zhengwen.browser.checkpoint.getproxies", lambda: {"http": server.url()})
    browser.render_url(public.serve(picture(server.url("/a.png"))))
    with pytest.raises(PrivateAddressError):
        browser.render_url(public.serve(redirect(server.url("/"))))
    assert server.paths == []
