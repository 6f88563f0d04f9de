import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zhengwen
from tests.core.pages import ENGLISH, EXAMPLE, METHODS, page, paragraphs
from zhengwen import InputError, OptionError, extract

STORY = page(paragraphs(ENGLISH))


@pytest.mark.parametrize("method", METHODS)
def test_the_example_page(method):
    article = extract(EXAMPLE.read_bytes(), method=method)
    assert article.title == "河口湿地迎来今冬第一批白鹤"
    assert article.published == datetime(2025, 11, 8, 9, 30)
    assert article.authors == ("林小满",)
    assert article.text.startswith("七日清晨")
    assert article.text.endswith("一直住到明年三月。")
    assert "## 观鸟须知" in article.markdown
    assert [image.url for image in article.images] == [
        "https://daily.example.com/photos/cranes.jpg"
    ]
    assert article.kind == "article"


def test_an_article_is_immutable_picklable_and_json_ready():
    article = extract(EXAMPLE.read_bytes())
    with pytest.raises(FrozenInstanceError):
        article.title = "Another"
    copy = pickle.loads(pickle.dumps(article))
    assert copy == article
    assert hash(copy) == hash(article)
    assert json.loads(json.dumps(article.to_dict())) == article.to_dict()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("body", ["", "<nav><a href=/a>Home</a> <a href=/b>News</a></nav>"])
def test_a_page_without_an_article_keeps_its_metadata(method, body):
    article = extract(f"<title>Nothing here</title>{body}", method=method)
    assert (article.title, article.text, article.markdown) == ("Nothing here", "", "")
    assert article.confidence == 0
    assert article.kind != "article"


@pytest.mark.parametrize("frame", ['<iframe src="/count"/>', "<IFRAME src=/count>\n"])
def test_an_unclosed_frame_in_noscript_does_not_swallow_the_page(frame):
    html = page(f"<noscript>{frame}</noscript>{paragraphs(ENGLISH)}")
    assert extract(html).text.split("\n\n") == list(ENGLISH)
    for selector in ("iframe", "noscript"):
        assert extract(html, remove_selectors=selector).text.split("\n\n") == list(ENGLISH)


def test_a_plain_story_is_trusted_more_than_a_jumble():
    jumble = page("".join(f"<div><a href=/{n}>Offer {n}</a> from 9.99</div>" for n in range(9)))
    assert extract(STORY).confidence > 0.7 > extract(jumble).confidence


def test_selectors_pin_and_remove():
    assert extract(STORY, body_selector=".footer").text.startswith("© The Harbour Post")
    assert extract(STORY, body_selector=".absent").text == ""
    assert extract(STORY, title_selector=".side li").title == "Another story, number 0"
    assert extract(STORY, remove_selectors=".story p:last-child").text == "\n\n".join(ENGLISH[:-1])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "guess"}, "unknown method 'guess'"),
        ({"encoding": "klingon"}, "unknown encoding 'klingon'"),
        ({"body_selector": "p[["}, "bad CSS selector"),
        ({"fetched_at": "today"}, "must be a datetime"),
        ({"url": b"https://example.com/"}, "url must be"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(OptionError, match=cause):
        extract(STORY, **options)


def test_what_is_no_page_is_named():
    with pytest.raises(InputError, match="a PDF"):
        extract(b"%PDF-1.7 ...")
    with pytest.raises(InputError, match="bytes or str"):
        extract(EXAMPLE)


def test_threads_get_the_results_of_one():
    pages = [page(paragraphs(ENGLISH[: n % 4 + 1]), title=f"Story {n}") for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(extract, pages)) == list(map(extract, pages))


def test_the_core_loads_no_heavy_library():
    code = "import sys, zhengwen; zhengwen.extract('<p>Hi.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "lightgbm", "httpx", "playwright", "fsspec"} & set(loaded)


def test_every_public_name_resolves():
    assert all(getattr(zhengwen, name).__name__ == name for name in zhengwen.__all__)


TAGS = ["p", "div", "a", "li", "ul", "table", "tr", "td", "h1", "h2", "pre", "b", "br", "img"]
TAGS += ["span", "section", "nav", "noscript", "figcaption"]
ATTRIBUTES = ["", " hidden", " href=#a", " href=/b", " class=comment", " class=footnotes id=a"]
SOUP = st.lists(
    st.one_of(
        st.builds("<{}{}>".format, st.sampled_from(TAGS), st.sampled_from(ATTRIBUTES)),
        st.sampled_from(TAGS).map("</{}>".format),
        st.sampled_from(ENGLISH),
        st.text(max_size=12),
    ),
    max_size=40,
).map("".join)


@settings(max_examples=120)
@given(SOUP, st.sampled_from(METHODS))
def test_any_markup_gives_an_article_whose_text_no_option_changes(html, method):
    article = extract(html, method=method)
    assert 0 <= article.to_dict()["confidence"] <= 1
    assert article.kind in ("article", "forum", "index", "other")
    assert extract(html, method=method, images=False, links=False).text == article.text
