import json
from datetime import datetime
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, deadline=None, max_examples=200)
PROPERTIES = [
    *("@type", "@id", "@graph", "name", "author", "headline", "datePublished", "dateModified"),
    *("publisher", "image", "url", "keywords", "articleBody", "mainEntity", "inLanguage", "editor"),
]
FRAGMENTS = [
    *"<>&/:：|-_ \t\n\x00\x1b\u202e（）,、",
    *("By ", "作者：", "记者", "来源：", "责编：", "2021-03-07", "3小时前", "王芳", "Ada Okafor"),
    *("<h1>", "</h1>", "<p>", "<br>", "<time datetime=2021-03-07>", "<span class=author>", "<img>"),
    *(
        "</span>",
        "<a href=/author/a>",
        "<div class=text>",
        "</div>",
        "&#27;",
        "<title>",
        "</title>",
    ),
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)
values = st.recursive(
    st.none() | st.integers() | st.floats() | texts | st.sampled_from(["Article", "\ud800"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(PROPERTIES), inner),
    max_leaves=12,
)


def assert_clean(found):
    fields = (found.title, found.source, found.editor, found.site_name, found.description)
    for text in (*fields, found.lead_image, found.canonical_url, *found.authors, *found.tags):
        if text is not None:
            assert text == text.strip() != ""
            assert not any(
                c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in text
            )
    assert all(getattr(found, field) for field in found.provenance)


def test_an_empty_page_has_no_metadata(metadata_of):
    assert metadata_of("").provenance == {}


@seeded
@given(texts, st.none() | st.datetimes())
def test_any_markup_gives_clean_fields(metadata_of, markup, fetched_at):
    assert_clean(metadata_of(markup, fetched_at=fetched_at))
    assert_clean(metadata_of(markup, title_selector="span, h1", date_selector="p, time"))


@seeded
@given(texts)
def test_any_declared_text_gives_clean_fields(story, text):
    names = ("og:title", "author", "description", "keywords", "og:site_name", "og:image", "date")
    head = "".join(f'<meta name="{name}" content="{escape(text)}">' for name in names)
    assert_clean(story(text, head=head, title=escape(text), url="https://example.com/"))


@seeded
@given(st.dictionaries(st.sampled_from(PROPERTIES), values))
def test_json_ld_of_any_shape(story, item):
    assert_clean(story(json_ld=json.dumps(item | {"@type": "Article"}).replace("<", "\\u003c")))


SIZE = 50_000
LARGE = {
    "nested lists": {"json_ld": "[" * SIZE + "]" * SIZE},
    "nested graphs": {"json_ld": '{"@graph":' * SIZE + "1" + "}" * SIZE},
    "open strings": {"json_ld": '"author":{' * SIZE + '"\\' * SIZE},
    "commas": {"json_ld": "{" + ", " * SIZE + " " * SIZE},
    "huge number": {"json_ld": '{"@type":"Article","datePublished":' + "9" * SIZE + "}"},
    "digits": {"byline": "1" * SIZE, "after": f"<script>pubTime={'1' * SIZE}</script>"},
    "date-like digits": {"after": "<p>" + "2020-13-" * SIZE},
    "script names": {"after": f"<script>{'pubtime' * SIZE}</script>"},
    "headings": {"after": "<h1>Heading</h1>" * 5000},
    "lines in a heading": {"after": "<h1>" + "Line<br>" * 5000},
    "pieces": {"byline": "<b class=author></b><time></time><img>" * 5000},
    "labels": {"byline": "作者：" * SIZE, "head": '<meta name=author content=",">' * 5000},
    "separators": {"title": "North channel to be dredged" + " |" * SIZE},
}


@pytest.mark.parametrize("case", LARGE)
def test_large_input_ends_with_the_title_and_no_date(story, case):
    found = story(**LARGE[case], fetched_at=datetime(2024, 1, 1))
    assert (found.title, found.published) == ("North channel to be dredged", None)
