import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhengwen.page.addresses import page_key

PAGE = "https://a.example/新闻?id=1&p=2"


@pytest.mark.parametrize(
    "other",
    [
        f"{PAGE}#top",
        f"{PAGE}&utm_source=x&UTM_Medium=&fbclid=1",
        f"{PAGE}&spm=1.2&from=timeline&isappinstalled=0",
        "https://A.example:443/%E6%96%B0%E9%97%BB;jsessionid=9?p=2&id=1",
    ],
)
def test_tracking_and_spelling_make_no_other_page(other):
    assert page_key(other) == page_key(PAGE)


@pytest.mark.parametrize("query", ["cid=2", "pk_id=2", "from=20", "from=beijing", "source=7"])
def test_what_may_name_an_article_does(query):
    assert page_key(f"{PAGE}&{query}") != page_key(PAGE)


def test_a_route_counts_only_where_scripts_run():
    assert page_key(f"{PAGE}#/a") == page_key(f"{PAGE}#/b")
    assert page_key(f"{PAGE}#/a", scripted=True) != page_key(f"{PAGE}#/b", scripted=True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("/s?q=新", "/s?q=%e6%96%b0"),
        ("/s?q=a+b", "/s?q=a%20b"),
        ("/guide", "/guide/index.html"),
        ("/guide/", "/guide"),
        ("/view?id=1", "/view?id=1&PHPSESSID=a1"),
        ("/view?id=1", "/view?jsessionid=A1&id=1"),
        ("/view?id=1", "/view?id=1&sid=9f86d081884c7d659a2feaa0c55ad015"),
        ("/a/story.html", "/a/story.html?sid=Ab3xYz"),
        ("/view.aspx?id=1", "/(S(lit3py55t21z5v55vlm25s55))/view.aspx?id=1"),
    ],
)
def test_one_page(first, second):
    assert page_key(f"http://www.a.example{first}") == page_key(f"https://u:p@a.example{second}")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("/?ref=REC-001", "/?ref=REC-002"),
        ("/?source=apple", "/?source=appendix"),
        ("/2024/view?sid=101", "/2024/view?sid=102"),
        ("/view?sid=9f86d081884c7d65", "/view?sid=60303ae22b998861"),
        ("/s?q=%D0%C2", "/s?q=%B9%AB"),
        ("/aB", "/Ab"),
        ("/a%2Fb", "/a/b"),
    ],
)
def test_two_pages(first, second):
    assert page_key(f"https://a.example{first}") != page_key(f"https://a.example{second}")


@given(st.text(st.characters() | st.sampled_from("/?&=%#[@:\ud800")))
def test_any_text_has_a_key_that_ignores_a_fragment(tail):
    address = f"https://a.example/{tail}"
    assert page_key(address) in (address, page_key(f"{address}#top"))
