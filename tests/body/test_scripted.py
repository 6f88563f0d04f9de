import json

import pytest

from tests.core.pages import CHINESE, ENGLISH, paragraphs
from zhengwen import extract

TITLE = "北航道 明年三月开始疏浚"
RECORD = {"title": TITLE, "id": 7, "content": paragraphs(CHINESE)}
OTHER = {"title": "The oysters", "content": paragraphs(ENGLISH)}


def shell(code, shown=""):
    return f"<title>{TITLE}</title><div id=app>{shown}</div><script>state = {code}</script>"


@pytest.mark.parametrize(
    "code",
    [
        json.dumps(RECORD),
        json.dumps(RECORD, ensure_ascii=False).replace("/", "\\/"),
        json.dumps(RECORD).replace("<", "\\u003C").replace("/", "\\u002F").replace(">", "\\u003E"),
        json.dumps(RECORD).replace("/", "\\u002f"),
        json.dumps(dict(reversed(RECORD.items()))),
        json.dumps([OTHER, RECORD, OTHER]),
        json.dumps(RECORD | {"title": TITLE.replace(" ", "\xa0")}),
    ],
)
def test_the_body_beside_the_title_is_taken(code):
    assert extract(shell(code)).text.split("\n\n") == list(CHINESE)


def test_another_records_body_is_not_taken():
    assert extract(shell(json.dumps(OTHER))).text == ""


def test_links_that_look_like_paragraph_ends_are_no_body():
    links = " ".join(f"See https://example.com/p={number} for more." for number in range(20))
    code = json.dumps({"title": TITLE, "links": links}).replace("=", "\\u003d")
    assert extract(shell(code)).text == ""


def test_a_teaser_is_completed_and_a_short_notice_is_not_replaced():
    teaser = f"<h1>{TITLE}</h1><p>{CHINESE[0]}</p>"
    assert extract(shell(json.dumps(RECORD), teaser)).text.split("\n\n") == list(CHINESE)
    terms = json.dumps({"title": TITLE, "terms": paragraphs(ENGLISH)})
    assert extract(shell(terms, teaser)).text == CHINESE[0]


def test_an_unclosed_string_is_read_once():
    assert extract(shell('"</p>' + '\\"' * 500_000)).text == ""
