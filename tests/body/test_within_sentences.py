import random
from html import escape
from urllib.parse import urljoin

import pytest

from zhengwen.page.context import HIDDEN, QUOTE
from zhengwen.page.parsing import parse_page
from zhengwen.page.urls import absolute_url

CARD = "Ann Lee has led the harbour board since the flood, and chairs its fund."


@pytest.mark.parametrize(
    "name",
    [
        "<span class=rollover><a href=/a>Ann</a><span class=rollover-block>Ann Lee</span></span>",
        f"<span class=tooltip><b>Ann</b><span class=box>{CARD}</span></span>",
        f"<a href=/a>Ann</a><span class=HoverCard>{CARD}</span>",
        "Ann<span role=tooltip>Chair</span>",
        "Ann<span popover>Chair</span>",
        "Ann<span hidden><img src=/a.jpg>Chair</span>",
        "<span class=tooltip title=Chair>Ann</span>",
        "<span class=ruby>Ann<span class=rt>アン</span></span>",
    ],
)
def test_a_sentence_is_read_without_its_cards_and_readings(render, name):
    assert render(f"<p>They asked {name} to stay.</p>").text == "They asked Ann to stay."


@pytest.mark.parametrize(
    "post",
    [
        f"<a href=//s.example/ann/status/15><div>Ann</div>{CARD}</a>",
        f"<div class=bluesky-embed><a href=//s.example/3k><p>{CARD}</p></a></div>",
    ],
)
def test_a_post_inside_a_link_is_a_quotation(post):
    block = parse_page(post).blocks[-1]
    assert (block.text, block.link_length, block.context & QUOTE) == (CARD, 0, QUOTE)


def test_a_teaser_inside_a_link_stays_a_link():
    assert parse_page(f"<a href=/story/15><p>{CARD}</p></a>").blocks[0].link_length


def test_a_streamed_part_is_not_hidden():
    assert not parse_page("<div hidden id=S:0><p>Text</p></div>").blocks[0].context & HIDDEN


def test_backslashes_are_slashes_up_to_the_query():
    url = absolute_url("\\upload\\a.jpg?b=\\c", "https://example.com/news/")
    assert url == "https://example.com/upload/a.jpg?b=\\c"


@pytest.mark.parametrize("seed", range(5))
def test_an_address_resolves_as_the_standard_library_has_it(seed):
    chance = random.Random(seed)
    for _ in range(200):
        parts = chance.choices(["/", "a", "b.png", ".", "..", "?q=1", "#f", "%20", "-"], k=5)
        reference = "/a" + "".join(parts)
        base = chance.choice(["https://example.com", "http://example.com:81/n/1.html?x"])
        assert absolute_url(reference, base) == urljoin(base, reference)


@pytest.mark.parametrize("seed", range(20))
def test_a_listing_with_a_box_for_each_line_keeps_every_token(seed):
    chance = random.Random(seed)
    tokens = ["sh", "copy", "go", "1", "2", "<", "复制", "x = 1", "  "]
    lines = [["a", *chance.choices(tokens, k=3), ";"] for _ in range(4)]
    line_tag = chance.choice(["div", "span class=line", "li"])
    markup = "".join(
        f"<{line_tag}>{''.join(f'<span>{escape(t)}</span>' for t in line)}</{line_tag.split()[0]}>"
        for line in lines
    )
    [block] = parse_page(f"<pre><code>{markup}</code></pre>").blocks
    assert block.text == "\n".join(map("".join, lines))
