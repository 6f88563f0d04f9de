"""Pages built to hurt. A slow path shows here as a test that never ends."""

import pytest

from tests.core.pages import ENGLISH, METHODS, page, paragraphs
from zhengwen import LimitError, extract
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
