"""Shapes of page that every method, or the trained one, must read."""

import pytest

from tests.core.pages import CHINESE, ENGLISH, METHODS, chinese_page, page, paragraphs
from zhengwen import extract

SHAPES = {
    "line breaks": lambda texts: "<br><br>".join(texts),
    "sections": lambda texts: "".join(f"<section><span>{t}</span></section>" for t in texts),
    "a layout table": lambda texts: f"<table><tr><td>{'<br>'.join(texts)}</td></tr></table>",
    "containers": lambda texts: '<div class="ad">Advertisement</div>'.join(
        f'<div class="part"><p>{text}</p></div>' for text in texts
    ),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("build", "texts"), [(page, ENGLISH), (chinese_page, CHINESE)])
def test_paragraphs(method, build, texts):
    assert extract(build(paragraphs(texts)), method=method).text == "\n\n".join(texts)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", ["auto", "density"])
@pytest.mark.parametrize(("build", "texts"), [(page, ENGLISH), (chinese_page, CHINESE)])
def test_bodies_of_other_shapes(shape, method, build, texts):
    text = extract(build(SHAPES[shape](texts)), method=method).text
    assert [line for line in text.split("\n") if line] == list(texts)


@pytest.mark.parametrize("method", ["auto", "density"])
@pytest.mark.parametrize(
    "notice", ["本周六全天停水，请提前储水。", "The pool is closed on Monday."]
)
def test_a_notice_of_one_sentence(method, notice):
    assert extract(page(f"<p>{notice}</p>"), method=method).text == notice


def test_paragraphs_in_links_and_list_items_have_no_vote():
    teasers = "".join(f"<li><p>{text} Read on.</p></li>" for text in ENGLISH * 2)
    html = page(paragraphs(ENGLISH[:2]), f"<div><ul>{teasers}</ul></div>")
    assert extract(html, method="vote").text == "\n\n".join(ENGLISH[:2])


@pytest.mark.parametrize("opening", ["<footer>", "<div hidden>", '<div class="comment">'])
def test_paragraphs_that_stand_aside_do_not_outvote_the_story(opening):
    html = page(paragraphs(ENGLISH[:2])) + f"{opening}{paragraphs(ENGLISH[2:] * 2)}"
    assert extract(html, method="vote").text == "\n\n".join(ENGLISH[:2])


def test_the_vote_of_a_page_without_paragraphs_goes_by_density():
    assert extract(page(ENGLISH[0]), method="vote").text == ENGLISH[0]


def test_the_posts_of_a_thread_are_its_body():
    posts = "".join(
        f'<div class="post"><div class="postprofile"><a href="/member/{n}">sailor{n}</a>'
        f"<div>Posts: {n}7</div><div>Joined: 3 May 2019</div></div>"
        f'<div class="postbody"><div class="author">Posted on 4 June 2021</div>'
        f'<div class="content">{text}</div><a href="/reply">Reply</a> <a href="/q">Quote</a></div>'
        "</div>"
        for n, text in enumerate(ENGLISH)
    )
    thread = extract(page(posts), "https://example.com/forum/viewtopic.php?t=12")
    assert (thread.kind, thread.text) == ("forum", "\n\n".join(ENGLISH))


def test_a_list_of_stories_is_an_index():
    cards = "".join(
        f'<div class="card"><img src="/{n}.jpg"><h2><a href="/news/{n}">The harbour in the news, '
        f"part {n} of many</a></h2><span>4 June 2021</span></div>"
        for n in range(20)
    )
    assert extract(page(cards, title="Latest news"), "https://example.com/news/").kind == "index"
