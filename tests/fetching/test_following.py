import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fetching.loopback import TITLE, paragraph, redirect, story
from zhengwen.fetching.articles import extract_url
from zhengwen.fetching.titles import title_key
from zhengwen.options import Options
from zhengwen.page.page_numbers import Step, step
from zhengwen.pipeline import run

OTHER = "城东地铁二号线下月开通试运营"


def follow(url, **options):
    # The pinned body holds the pager, so it is the joining that must drop it.
    return extract_url(url, follow_pages=True, body_selector=".content", **options)


def link(href, text="下一页", attributes=""):
    return f'<div class="pages"><a href="{href}" {attributes}>{text}</a></div>'


def text_of(*numbers):
    return "\n\n".join(map(paragraph, numbers))


@pytest.mark.parametrize(
    "paths",
    [
        ("/n/8123.html", "/n/8123_2.html", "/n/8123_3.html"),
        ("/n/t8123.shtml", "/n/t8123_1.shtml", "/n/t8123_2.shtml"),
        ("/n/8123/", "/n/8123/index_2.html", "/n/8123/index_3.html"),
        ("/story/", "/story/2/", "/story/3/"),
        ("/story", "/story/page/2", "/story/page/3"),
        ("/read?id=8123", "/read?id=8123&page=2", "/read?id=8123&page=3"),
        ("/thread-8123-1-1.html", "/thread-8123-2-1.html", "/thread-8123-3-1.html"),
    ],
    ids=lambda paths: paths[1],
)
@pytest.mark.parametrize("pager", ["words", "rel", "numbers"])
def test_pages_are_joined(server, paths, pager):
    for index, path in enumerate(paths):
        head = after = ""
        if pager == "numbers":
            items = (
                f"<li>{n + 1}</li>" if n == index else f'<li><a href="{p}">[{n + 1}]</a></li>'
                for n, p in enumerate(paths)
            )
            after = f"<ul><li>共3页</li>{''.join(items)}</ul>"
        elif index < 2 and pager == "rel":
            head = f'<link rel="next" href="{paths[index + 1]}">'
        elif index < 2:
            after = link(paths[index + 1], "下一页 &gt;")
        title = f"{TITLE}（{index + 1}）"
        server.serve(story(2 * index, 2 * index + 1, title=title, head=head, after=after), path)
    article = follow(server.url(paths[0]))
    assert article.text == text_of(*range(6))
    assert (article.title, article.url) == (TITLE, server.url(paths[0]))
    assert article.markdown.strip() == article.text
    assert server.paths == list(paths)


def test_default_selection_joins_too(server):
    server.serve(story(4, 5, 6), "/a_2.html")
    url = server.serve(story(1, 2, 3, after=link("a_2.html")), "/a.html")
    article = extract_url(url, follow_pages=True)
    assert article.text == text_of(*range(1, 7))
    assert pickle.loads(pickle.dumps(article)) == article
    assert paragraph(4) not in extract_url(url).text


def test_next_page_at_an_unnumbered_address(server):
    server.serve(story(3, 4), "/read/more")
    url = server.serve(story(1, 2, after=link("/read/more", "Next page")), "/read/start")
    assert follow(url).text == text_of(1, 2, 3, 4)


@pytest.mark.parametrize(
    ("first", "second", "markup", "other"),
    [
        ("/a", "/b", '<link rel="next" href="/b">', {"title": OTHER}),
        ("/a", "/b", '<link rel="next" href="/b">', {"title": f"{TITLE}（2）"}),
        ("/a", "/b", '<link rel="next" href="/b">', {"day": "2024-05-09"}),
        ("/a", "/a-2", '<link rel="next" href="/a-2">', {"day": "2024-05-09"}),
        ("/a", "/a-2", '<link rel="next" href="/a-2">', {"title": OTHER}),
        ("/n/1.html", "/n/2.html", link("2.html"), {"title": OTHER}),
        ("/?p=1", "/?p=2", link("?p=2", "Next", 'rel="next"'), {"title": OTHER}),
        ("/n/8123.html", "/n/8124.html", link("8124.html"), {}),
        ("/n/1.html", "/n/2.html", link("2.html", "下一篇", 'rel="next"'), {}),
        ("/n/1.html", "/n/2.html", '<p>下一篇：<a rel="next" href="2.html">续</a></p>', {}),
        ("/a", "/a/comment-page-2", link("/a/comment-page-2"), {}),
    ],
    ids=range(11),
)
def test_next_article_stays_out(server, first, second, markup, other):
    server.serve(story(7, 8, **other), second)
    article = follow(server.serve(story(1, 2, after=markup), first))
    assert paragraph(2) in article.text
    assert paragraph(7) not in article.text


def test_last_page_that_links_on_to_another_article(server):
    server.serve(story(7, 8), "/gallery.html")
    server.serve(story(3, 4, after=link("gallery.html")), "/a_2.html")
    article = follow(server.serve(story(1, 2, after=link("a_2.html")), "/a.html"))
    assert article.text == text_of(1, 2, 3, 4)
    assert "/gallery.html" not in server.paths


def test_other_site_is_not_asked(server, other_server):
    away = other_server.serve(story(7, 8), "/a_2.html")
    assert paragraph(7) not in follow(server.serve(story(after=link(away)), "/a.html")).text
    assert other_server.paths == []


def test_redirect_to_another_site_is_not_joined(server, other_server):
    server.serve(redirect(other_server.serve(story(7, 8), "/a_2.html")), "/a_2.html")
    url = server.serve(story(after=link("a_2.html")), "/a.html")
    assert paragraph(7) not in follow(url, cookies={"a": "b"}).text
    assert other_server.headers_of("/a_2.html")["Cookie"] is None


def test_loop_ends(server):
    server.serve(story(3, 4, after=link("/start#top")), "/more")
    assert follow(server.serve(story(1, 2, after=link("/more")), "/start")).text == text_of(
        1, 2, 3, 4
    )
    assert server.paths == ["/start", "/more"]


def test_server_that_repeats_the_last_page(server):
    for number in range(1, 9):
        server.serve(story(min(number, 2), after=link(f"?page={number + 1}")), f"/a?page={number}")
    assert follow(server.url("/a?page=1")).text == text_of(1, 2)
    assert len(server.paths) == 3


def test_page_limit(server, caplog):
    for number in range(1, 9):
        server.serve(story(number, after=link(f"?page={number + 1}")), f"/a?page={number}")
    assert follow(server.url("/a?page=1"), max_pages=3).text == text_of(1, 2, 3)
    assert "limit of 3 pages" in caplog.text


def test_missing_page_keeps_the_others_and_warns(server, caplog):
    server.serve(story(3, 4, after=link("a_3.html")), "/a_2.html")
    article = follow(server.serve(story(1, 2, after=link("a_2.html")), "/a.html"))
    assert article.text == text_of(1, 2, 3, 4)
    assert "page 3 is missing" in caplog.text
    assert "404" in caplog.text


def test_repeats_go_but_recurring_lines_and_cells_stay(server):
    def page(number, after=""):
        body = (
            '<p><img src="/hall.png" width="800" height="600"></p>'
            f"<p>{paragraph(number)}</p><h2>要点</h2>"
            f"<table><tr><th>层</th><th>座位</th></tr><tr><td>{number}</td><td>2</td></tr></table>"
        )
        return story(0, number + 4, body=body, after=f"<p>未经许可不得转载</p>{after}")

    server.serve(page(2), "/a_2.html")
    article = follow(server.serve(page(1, link("a_2.html")), "/a.html"))
    for body in (article.text, article.html, article.markdown):
        counts = [body.count(part) for part in (paragraph(0), "未经许可", "要点", "层")]
        assert counts == [1, 1, 2, 2]
    assert article.html.count("hall.png") == article.markdown.count("hall.png") == 1
    assert len(article.images) == 1
    assert "<p></p>" not in article.html


def test_own_heading_of_a_later_page_heads_a_section(server):
    server.serve(story(3, 4, title="屋顶花园的故事"), "/a_2.html")
    article = follow(server.serve(story(1, 2, after=link("a_2.html")), "/a.html"))
    assert article.title == TITLE
    assert f"## 屋顶花园的故事\n\n{paragraph(3)}" in article.markdown


@pytest.mark.parametrize(
    "mark", ["(2)", "（二）", "_第2页", " - Page 2 of 3", "【2/3】", "_2", "(第2页)"]
)
def test_page_numbers_in_titles(mark):
    assert title_key(TITLE + mark) == title_key(TITLE)


def test_numbers_that_belong_to_titles():
    assert title_key("第2章 出发") != title_key("第3章 出发")
    assert title_key("Apollo-12") != title_key("Apollo-13")


@given(st.integers(1000, 10**12), st.integers(2, 150), st.sampled_from(["_", "-", "/", "?page="]))
def test_only_the_very_next_number_is_a_step(article, number, separator):
    def url(article, number):
        return f"https://news.example/{article}{separator}{number}"

    assert step(url(article, number), url(article, number + 1))
    for other in (url(article, number + 2), url(article, number - 1), url(article + 1, number + 1)):
        assert step(url(article, number), other) == Step.NONE


_HREF_PARTS = [*"/?#=&_2[]:@%\\²", "page", "a", "http://", "//", "news.example", "javascript:"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_HREF_PARTS)).map("".join), st.sampled_from(["下一页", "2", "»"]))
def test_links_never_leave_the_site(href, label):
    url = "https://news.example/a"
    for found in run(link(href, label), url, Options()).content.records.next_links(url):
        assert found.url.partition("://")[2].startswith("news.example")
        assert found.url != url
