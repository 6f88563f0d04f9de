import pytest

from zhengwen.batch.addresses import page_key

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
