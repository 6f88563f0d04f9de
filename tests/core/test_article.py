import copy
import dataclasses
import json
import pickle
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.fetching.loopback import TITLE, paragraph, story
from zhengwen import Article, Entry, Image, OptionError, by_date, extract
from zhengwen.render import formats
from zhengwen.render.words import count_words

PAGE = story(body='<h2>开放时间</h2><p><img src="/hall.jpg" width="800" height="600"></p>')
URL = "https://news.example/a.html"
ARTICLE = extract(PAGE, URL)


def test_it_is_immutable():
    for name in ("title", "text", "posts", "word_count"):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(ARTICLE, name, None)


def test_copies_are_equal_and_leave_the_page_behind():
    pickled = pickle.dumps(extract(PAGE, URL))
    assert "版权所有".encode() not in pickled
    for other in (pickle.loads(pickled), copy.deepcopy(ARTICLE), dataclasses.replace(ARTICLE)):
        assert (other, hash(other)) == (ARTICLE, hash(ARTICLE))
        assert other.chunks(100) == ARTICLE.chunks(100)
    assert dataclasses.asdict(ARTICLE)["title"] == TITLE


@pytest.mark.parametrize("name", ["article-0.1.pickle", "article-0.1-second.pickle"])
def test_a_pickle_of_an_earlier_release_opens(name):
    article = pickle.loads((Path(__file__).parent / "stored" / name).read_bytes())
    assert isinstance(article, Article)
    assert article.images == (Image("https://news.example/hall.jpg"),)
    assert (article.title, article.posts, article.access) == (TITLE, (), "open")
    assert article.chunks()[1].headings == ("开放时间",)
    assert json.loads(article.document("json"))["text"].endswith(paragraph(3))


def test_only_the_fields_asked_for_are_worked_out(monkeypatch):
    for name in ("tree", "images", "posts", "entries", "next_url", "attachments"):
        monkeypatch.delattr(formats.Body, name)
    record = extract(PAGE, URL).to_dict(["text", "title"])
    assert list(record.items()) == [("text", ARTICLE.text), ("title", TITLE)]


def test_fields_may_be_typed_as_one_string():
    assert list(ARTICLE.to_dict("Title, url，text")) == ["title", "url", "text"]
    with pytest.raises(OptionError, match="unknown field 'body'"):
        ARTICLE.to_dict(["body"])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        ("It's a well-known fact — 3.5 of them.", 7),
        ("图书馆5月1日开放，Wi-Fi免费。", 12),
        ("今日はコーヒー。", 5),
        ("도서관이 문을 열었다", 3),
    ],
)
def test_word_count(text, count):
    assert count_words(text) == count


_YAML_PIECES = [*":#-'\"{[&*!|>%@`\n\\ 文", "---", "\n---\n", "no", "null", "1e3", "2024-05-01"]


@given(st.lists(st.sampled_from(_YAML_PIECES), min_size=1).map("".join))
def test_front_matter_keeps_any_title_as_text(title):
    article = dataclasses.replace(ARTICLE, title=title, authors=(title,))
    opening, front, rest = f"\n{article.document(front_matter=True)}".split("\n---\n", 2)
    stated = yaml.safe_load(front)
    assert (opening, stated["title"], stated["authors"]) == ("", title, [title])
    assert rest == f"\n{article.document()}"


def test_front_matter_needs_a_format_that_can_hold_it():
    with pytest.raises(OptionError, match="front matter"):
        ARTICLE.document("html", front_matter=True)


@pytest.mark.parametrize("tag", ["0912", "1e3", "-.5", "0o17", "1.E5", "y"])
def test_front_matter_quotes_what_any_reader_could_take_for_no_text(tag):
    written = dataclasses.replace(ARTICLE, tags=(tag,)).document(front_matter=True)
    assert f"\n- '{tag}'\n" in written
    assert f"\nword_count: {ARTICLE.word_count}\n" in written


def test_days_local_times_and_zoned_times_sort_together():
    in_order = [
        None,
        date(2024, 5, 1),
        datetime(2024, 5, 1, 9),  # in Beijing, as the article is Chinese
        datetime(2024, 5, 1, 2, tzinfo=UTC),
        date(2024, 5, 2),
    ]
    articles = [dataclasses.replace(ARTICLE, published=when) for when in reversed(in_order)]
    assert [article.published for article in sorted(articles, key=by_date)] == in_order
    assert [by_date(each.to_dict()) for each in articles] == list(map(by_date, articles))
    entry = Entry(url=URL, title="", published=date(2024, 5, 1))
    assert by_date(entry) == datetime(2024, 5, 1, tzinfo=UTC)


def test_a_subclass_of_str_is_a_page_or_an_address_like_any_other():
    class Cell(str):
        """As a data frame or another parser gives."""

    assert extract(Cell(PAGE), Cell(URL)) == ARTICLE
