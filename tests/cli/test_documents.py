import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.fetching.loopback import TITLE, story
from zhengwen import extract
from zhengwen.render.documents import document

ARTICLE = extract(story())
_PIECES = [*"*_`~#<>[]()!&\\|-+=.:1a文 \"'$", "<b>", "&amp;", "</title>", "](x)", "<!--", "**"]
TITLES = (
    st.lists(st.sampled_from(_PIECES), min_size=1)
    .map(lambda pieces: " ".join("".join(pieces).split()))
    .filter(bool)
)


@settings(max_examples=500)
@given(TITLES)
def test_title_stays_text(title):
    article = replace(ARTICLE, title=title)
    from_markdown = MarkdownIt().enable("strikethrough").render(document(article, "markdown"))
    for html in (from_markdown, document(article, "html")):
        [heading] = turbohtml.parse(html).select("h1")
        assert (heading.text, heading.select("*")) == (title, [])


@pytest.mark.parametrize(
    ("published", "line"),
    [
        (date(2024, 5, 1), "2024-05-01"),
        (datetime(2024, 5, 1, 8, 30), "2024-05-01 08:30"),
        (datetime(2024, 5, 1, 8, 30, 5, tzinfo=UTC), "2024-05-01 08:30:05+00:00"),
    ],
)
def test_heading(published, line):
    article = replace(ARTICLE, published=published)
    assert document(article, "markdown").startswith(f"# {TITLE}\n\n{line}\n\n记者")
    assert document(article, "text") == f"{TITLE}\n\n{line}\n\n{article.text}\n"


def test_missing_title_and_date_leave_no_gap():
    assert document(replace(ARTICLE, title=None, published=None), "text") == f"{ARTICLE.text}\n"


@given(st.text(st.sampled_from("\x1b\x7f\x9b\u2028\udc80文\\u")))
def test_json_is_exact_and_inert(url):
    article = replace(ARTICLE, url=url)
    written = document(article, "json")
    assert json.loads(written.encode()) == article.to_dict()
    assert written.replace("\n", "").isprintable()
