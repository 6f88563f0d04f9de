import json
from html import escape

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


def test_a_list_of_links_is_not_replaced_by_less():
    links = "".join(f'<h2><a href="/{n}">{n}: {ENGLISH[0]}</a></h2>' for n in range(12))
    body = extract(shell(json.dumps(RECORD), links), "https://example.com/topic/").text
    assert f"11: {ENGLISH[0]}" in body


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


BODY = paragraphs(CHINESE)


@pytest.mark.parametrize(
    "code",
    [
        f"{{title: '{TITLE}', content: '{BODY}'}}",
        f"{{title: '{TITLE}', content: `\n{BODY}`}}",
        f"{{title: '{TITLE}', content: '{escape(BODY)}'}}",
        f"{{title: '{TITLE}', content: '{BODY}'}}".replace("<", "\\x3c").replace(">", "\\x3e"),
    ],
)
def test_strings_that_are_no_json(code):
    assert extract(shell(code)).text.split("\n\n") == list(CHINESE)


@pytest.mark.parametrize(
    "template",
    [
        f"<script type=text/template>{BODY}</script>",
        f"<script type=text/html>{escape(BODY)}</script>",
        f"<template>{BODY}</template>",
        f"<textarea hidden>{escape(BODY)}</textarea>",
    ],
)
def test_a_template_in_the_place_of_the_body(template):
    page = f"<title>{TITLE}</title><h1>{TITLE}</h1><div class=%s>{template}</div>"
    assert extract(page % "box").text.split("\n\n") == list(CHINESE)
    assert extract(page % "cookie-consent").text == ""


def test_a_template_with_slots_is_no_body():
    assert extract(f"<h1>{TITLE}</h1><div><template>{BODY}{{{{ x }}}}</template></div>").text == ""


@pytest.mark.parametrize(
    "code",
    [
        f"0; t = '{TITLE}'; desc = decode('一行\\x0a二行'); pic_list = [{{w: 9, url: '//p.cn/1'}},"
        " {url: '//p.cn/2', small: ['//p.cn/s', '//p.cn/t']}]; more = ['//p.cn/3']",
        json.dumps({"images": ["//p.cn/1", "//p.cn/2"], "title": TITLE, "text": "一行\n二行"}),
    ],
)
def test_a_picture_post(code):
    article = extract(shell(code))
    assert article.text == "一行\n\n二行"
    assert [image.url for image in article.images] == ["https://p.cn/1", "https://p.cn/2"]


def test_a_summary_is_no_post():
    assert extract(shell(json.dumps({"title": TITLE, "description": CHINESE[0]}))).text == ""


def element(tag, *children, **props):
    return ["$", tag, None, {"children": list(children), **props}]


def streamed(stream):
    parts = (stream[start : start + 150] for start in range(0, len(stream), 150))
    return "".join(f"<script>self.f.push([1,{json.dumps(part)}])</script>" for part in parts)


MENU = element("nav", element("$L9", "Home", href="/"))


@pytest.mark.parametrize(
    "stream",
    [
        '1:I[5,["a.js"],""]\n'
        f"3:{json.dumps(element('p', CHINESE[-1]))}\n"
        f"0:{json.dumps({'f': [MENU, element('article', '$L2', '$undefined', '$L3')]})}\n"
        f"2:{json.dumps([element('p', line) for line in CHINESE[:-1]])}\n",
        f"a:T{len(BODY.encode()):x},{BODY}"
        f"0:{json.dumps([MENU, element('div', dangerouslySetInnerHTML={'__html': '$a'})])}\n",
        f"a:T{len(BODY.encode()):x},{BODY}0:{json.dumps([MENU, element('$L7', content='$a')])}\n",
    ],
)
def test_a_body_in_reacts_stream(stream):
    assert extract(f"<p>Loading</p>{streamed(stream)}").text.split("\n\n") == list(CHINESE)


@pytest.mark.parametrize("stream", ['1:["$2"]\n2:["$1"]\n', "1:" + "[" * 5000, "1:Tffffff,x"])
def test_a_broken_stream_gives_no_body(stream):
    assert extract(streamed(stream)).text == ""
