"""Posts in a body. Finding them is tested with the records."""

import json
import pickle
from datetime import datetime

import turbohtml

from tests.body.test_round_trip import PARSER
from tests.fetching.loopback import paragraph, story
from zhengwen import extract

URL = "https://bbs.example.com/thread-8123-1-1.html"
NAMES = ("青禾", "老周", "a_b*c*", "石桥居民", "渡口", "南岸")


def post(number):
    return f"""<div class="post" id="post{number}">
<div class="user"><a class="username" href="/u/{number}">{NAMES[number]}</a></div>
<div class="date">发表于 2024-05-0{number + 1} 09:30</div>
<div class="message"><p>{paragraph(number)}<b>第{number}条</b></p></div>
<div class="tools"><a href="/reply?{number}">回复</a></div></div>"""


def thread(*numbers, after=""):
    return f"""<html lang="zh-CN"><title>新馆怎么样 - 江城论坛</title>
<nav><a href="/">论坛</a> <a href="/forum-2.html">城市生活</a></nav><h1>新馆怎么样</h1>
<div id="postlist" class="thread">{"".join(map(post, numbers))}</div>{after}"""


THREAD = extract(thread(0, 1, 2, 3), URL)
COMMENTED = extract(
    story(*range(7, 19))
    .replace("</article>", f'</article><div id="comments">{post(0)}{post(1)}{post(2)}</div>')
    .replace('class="post"', 'class="comment"')
)


def test_a_post_has_each_format():
    second = THREAD.posts[1]
    assert (second.author, second.published) == ("老周", datetime(2024, 5, 2, 9, 30))
    assert second.text == f"{paragraph(1)}第1条"
    assert second.markdown == f"{paragraph(1)}**第1条**"
    assert second.html == f"<p>{paragraph(1)}<strong>第1条</strong></p>"


def test_a_thread_says_who_wrote_each_post_and_when():
    assert f"---\n\n**老周** · 2024-05-02 09:30\n\n{paragraph(1)}" in THREAD.markdown
    assert "老周" not in THREAD.text
    for html in (THREAD.html, PARSER.render(THREAD.markdown)):
        bold = turbohtml.parse_fragment(html).select("strong")
        assert tuple(element.text for element in bold[::2]) == NAMES[:4]


def test_pictures_beside_the_posts_stay_out():
    page = thread(0, 1, 2).replace("<b>第1条</b>", '<img src="/hall.jpg" width="800">')
    article = extract(
        page.replace('<div class="user">', '<div class="user"><img src="/7.jpg">'), URL
    )
    assert [image.url for image in article.images] == ["https://bbs.example.com/hall.jpg"]


def test_each_post_starts_a_chunk():
    assert [chunk.text for chunk in THREAD.chunks(5000)] == [post.text for post in THREAD.posts]
    assert THREAD.chunks(5000)[1].markdown.startswith("**老周**")


def test_comments_are_appended_on_request():
    for format in ("markdown", "text", "html"):
        assert paragraph(1) not in COMMENTED.document(format)
        written = COMMENTED.document(format, comments=True)
        places = [written.index(s) for s in (paragraph(18), "评论", "老周", paragraph(1))]
        assert places == sorted(places)
    assert len(json.loads(COMMENTED.document("json"))["posts"]) == 3


def test_a_thread_has_its_posts_once():
    assert THREAD.document(comments=True) == THREAD.document()


def test_posts_travel():
    for article in (THREAD, COMMENTED):
        copy = pickle.loads(pickle.dumps(article))
        assert (copy.posts, copy.chunks(150)) == (article.posts, article.chunks(150))
        assert copy.document(comments=True) == article.document(comments=True)
