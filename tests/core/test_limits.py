"""Pages built to hurt. A slow path shows here as a test that never ends."""

import random

import pytest

from tests.core.pages import ENGLISH, METHODS, page, paragraphs
from zhengwen import InputError, LimitError, extract, extract_many
from zhengwen.page.compiled import COMPILED

STORY = paragraphs(ENGLISH)
SIBLINGS = 60_000 if COMPILED else 3000
JSON_LD = '<script type="application/ld+json">{}</script>'
HARD_PAGES = {
    "nested tags": lambda: page("<div>" * 100_000 + STORY),
    "nested closed tags": lambda: page("<div>" * 20_000 + STORY + "</div>" * 20_000),
    "tags left open": lambda: page(STORY, "<div><p><font><a href=/>a</a></div>" * 11_000),
    "nested inline tags": lambda: page("<b><i>" * 20_000 + STORY),
    "attributes": lambda: page(f"<div {' '.join(f'a{n}=1' for n in range(50_000))}>{STORY}</div>"),
    "spans": lambda: page(
        STORY + "<table>" + "<tr><td colspan=99999999 rowspan=99999999>a<td>b" * 40 + "</table>"
    ),
    "nested JSON-LD": lambda: page(STORY, JSON_LD.format('{"a":[' * 50_000 + "]}" * 50_000)),
    "unclosed frames": lambda: page(STORY, "<noscript><iframe/></noscript>" + "<iframe " * 100_000),
    "digits": lambda: page(STORY, f"<div>{'2020-01-' * 50_000}</div><div>{'1' * 200_000}</div>"),
}


@pytest.mark.parametrize("name", HARD_PAGES)
@pytest.mark.parametrize("method", METHODS)
def test_a_hard_page_keeps_its_text(name, method):
    record = extract(HARD_PAGES[name](), method=method).to_dict()
    assert all(ENGLISH[1] in record[output] for output in ("text", "html", "markdown"))


def test_every_one_of_very_many_paragraphs_is_kept():
    lines = [f"This is paragraph number {n}, and it ends here." for n in range(SIBLINGS)]
    assert extract(page(paragraphs(lines))).text.split("\n\n") == lines


@pytest.mark.parametrize(
    ("build", "limit"),
    [
        (lambda: b"a" * (21 << 20), "20 MB"),
        (lambda: "字" * (21 << 20), "20 MB"),
        (lambda: "<p>a" * 260_000, "500,000 nodes"),
        (lambda: "<div>" * 600 + "<p>a</p>" * 100_000, "depth of 500"),
        (lambda: "<table><td>" * 150 + "<b>a</b>" * 100_000, "depth of 500"),
    ],
)
def test_a_limit_is_named(build, limit):
    with pytest.raises(LimitError, match=limit):
        extract(build())


def test_too_many_nodes_are_refused_before_parsing(monkeypatch):
    monkeypatch.delattr("turbohtml.parse")
    with pytest.raises(LimitError, match="500,000 nodes"):
        extract("<p>a</p>" * 260_000)


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ("https://a.example/新闻/1.html", "extract_url"),
        (" HTTP://a.example/?a=1\n", "extract_url"),
        ("a.example/news/1", "extract_url"),
        ("page.html", "read_bytes"),
        ("C:\\My pages\\新闻.HTM", "read_bytes"),
        ("./saved/1", "read_bytes"),
    ],
)
def test_an_address_in_place_of_a_page_names_the_right_call(given, advice):
    with pytest.raises(InputError, match=advice):
        extract(given)
    [error] = extract_many([given], workers=0)
    assert advice in str(error)


def test_plain_text_that_mentions_an_address_is_a_page():
    text = "https://a.example/ has moved, and the ferry times are now on the harbour's own site."
    assert extract(text).text == text


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("start", [b"", b"<"])
def test_random_bytes_are_no_page(seed, start):
    with pytest.raises(InputError, match="binary data"):
        extract(start + random.Random(seed).randbytes(50_000))


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("rest", ["<div><p>{}</p></div>", "<p>{}"])
def test_a_frame_left_open_swallows_nothing(case, rest):
    assert extract(case(f'<iframe src="a"/>{rest}').format(ENGLISH[1])).text == ENGLISH[1]
