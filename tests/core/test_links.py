import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fetching.loopback import paragraph, story
from zhengwen import extract
from zhengwen.page.urls import absolute_url

BASE = "http://news.test/x/y.html"


@pytest.mark.parametrize(
    ("reference", "url"),
    [
        ("b//c", "http://news.test/x/b//c"),
        ("%2e%2e/a", "http://news.test/a"),
        ("///other.test/a", "http://other.test/a"),
        ("../新闻/1.html?k=新#甲", "http://news.test/新闻/1.html?k=新#甲"),
        ("//ann:s3cret@news.test/a", "http://news.test/a"),
        ("javascript:go()", None),
        ("//[", None),
    ],
)
def test_a_link_is_resolved_as_in_a_browser(reference, url):
    assert absolute_url(reference, BASE) == url


@given(st.text("ab/.?#:@\\ 新%", max_size=12))
def test_a_resolved_link_stays_as_it_is(reference):
    url = absolute_url(reference, BASE)
    assert url is None or absolute_url(url, BASE) == url


@pytest.mark.parametrize(
    ("label", "encoding", "query"),
    [("gb2312", "gbk", "%D0%C2%CE%C5"), ("utf-8", "utf-8", "新闻"), ("gb2312", "utf-8", "新闻")],
)
def test_a_query_is_spelled_in_the_pages_encoding(label, encoding, query):
    page = story(body=f'<p>{paragraph(4)}<a href="/新?k=新闻#甲">详情</a></p>')
    article = extract(page.replace("utf-8", label).encode(encoding), BASE)
    assert f'href="http://news.test/新?k={query}#甲"' in article.html
