from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.pages import CHINESE, paragraphs
from tests.records.shapes import (
    NAMES,
    PANEL_AND_CELL,
    SUBJECT,
    THREADS,
    WORDS,
    filled,
    framed,
    hot_links,
    site,
)
from zhengwen import extract
from zhengwen.options import Options
from zhengwen.pipeline import run

URL = "https://bbs.example.cn/thread-7414-1-1.html"
STORY = (
    f'<h1>{SUBJECT}</h1><p>2024-08-30 作者：闻小鹿</p><div class="text">{paragraphs(CHINESE)}</div>'
)
STORY_URL = "https://news.example.cn/2024/0830/4471.html"
REPLY = THREADS["a date in an attribute"]
OPENING = f"""<div class="header"><h1>{SUBJECT}</h1><small><a href="/member/1">{NAMES[0]}</a> ·
    2024-08-30 09:00 · 315 次点击</small></div><div class="topic_content">{WORDS[0]}</div>"""


def thread(records, **options):
    html = site(f"<h1>{SUBJECT}</h1>{framed(records)}", side=hot_links())
    return extract(html, URL, **options)


def day(moment):
    return moment.date() if isinstance(moment, datetime) else moment


def said(article):
    return [(post.author, post.text) for post in article.posts]


@pytest.mark.parametrize("shape", THREADS)
def test_a_thread_is_its_posts(shape):
    article = thread(filled(THREADS[shape]))
    assert said(article) == list(zip(NAMES, WORDS, strict=True))
    assert [day(post.published) for post in article.posts] == [
        date(2024, 9, n + 1) for n in range(6)
    ]
    assert {post.parent for post in article.posts} == {None}
    # Where only a `dl` parts bylines from words, the model may keep some of them in the body.
    is_exact = shape != "a number before the name"
    assert [line for line in article.text.split() if is_exact or line in WORDS] == list(WORDS)
    assert (article.kind, article.authors, article.entries) == ("forum", NAMES[:1], ())
    assert day(article.published) == date(2024, 9, 1)


def test_a_post_has_its_own_link_or_else_its_anchor():
    assert thread(filled(PANEL_AND_CELL)).posts[1].url == "https://bbs.example.cn/goto?pid=102"
    assert thread(filled(REPLY)).posts[1].url == f"{URL}#r_102"
    assert thread(filled(THREADS["flat siblings"])).posts[1].url is None


@pytest.mark.parametrize("count", [1, 2, 6])
def test_an_opening_post_may_have_its_own_markup(count):
    replies = filled(REPLY, NAMES[1:count], WORDS[1:count])
    article = extract(
        site(f'<div class="box">{OPENING}</div><div class="box">{replies}</div>'), URL
    )
    assert said(article) == list(zip(NAMES, WORDS, strict=True))[:count]
    assert {post.parent for post in article.posts} == {None}
    assert article.published == datetime(2024, 8, 30, 9)


def test_a_notice_above_the_posts_is_no_opening_post():
    notice = '<div class="rules">本版禁止发布广告，违者将被禁言三天，请大家发帖前先阅读版规。</div>'
    article = extract(site(f"<h1>{SUBJECT}</h1>{notice}<div>{filled(PANEL_AND_CELL)}</div>"), URL)
    assert [post.text for post in article.posts] == list(WORDS)


def test_what_the_forum_adds_to_a_message_is_left_out():
    added = """<i class="pstatus">本帖最后由 {name} 于 2024-10-2 08:00 编辑</i><br>{text}
        <div class="signature">签名{n}：慢慢来，比较快，日子还长着呢。</div>
        <div class="x">来自手机</div>"""
    article = thread(filled(PANEL_AND_CELL.replace("{text}", added)))
    assert said(article) == list(zip(NAMES, WORDS, strict=True))
    assert day(article.posts[1].published) == date(2024, 9, 2)


def test_a_quotation_is_part_of_its_post_and_does_not_sign_it():
    quote = f"""<div class="quote"><blockquote><a href="/space-uid-1.html">{NAMES[0]}</a>
        发表于 2024-9-1 10:12<br>{WORDS[0]}</blockquote></div>"""
    posts = thread(filled(PANEL_AND_CELL).replace(WORDS[3], quote + WORDS[3])).posts
    assert [post.author for post in posts] == list(NAMES)
    assert WORDS[0] in posts[3].text
    assert day(posts[3].published) == date(2024, 9, 4)


@pytest.mark.parametrize("shape", THREADS)
def test_many_may_reply_with_the_same_words(shape):
    words = (WORDS[0], *("谢谢分享", "顶", "谢谢分享") * 6)
    names = [f"网友{chr(0x4E10 + n)}" for n in range(len(words))]
    article = thread(filled(THREADS[shape], names, words))
    assert said(article) == list(zip(names, words, strict=True))


def test_a_post_with_no_replies_is_signed_by_its_panel():
    assert said(thread(filled(PANEL_AND_CELL, NAMES[:1], WORDS[:1]))) == [(NAMES[0], WORDS[0])]


def test_a_headline_signs_no_post():
    article = extract(site(f"<h1>{SUBJECT}</h1><div>{paragraphs(CHINESE)}</div>"), URL)
    assert (article.authors, article.posts) == ((), ())
    assert article.markdown.split("\n\n") == list(CHINESE)


def test_one_poster_may_write_every_post():
    assert {post.author for post in thread(filled(PANEL_AND_CELL, NAMES[:1] * 6)).posts} == {
        NAMES[0]
    }


def test_a_count_is_no_name():
    counts = [f"共 {n} 篇评论" for n in range(6)]
    posts = thread(filled(PANEL_AND_CELL, counts)).posts
    assert [post.text for post in posts] == list(WORDS)
    assert not {post.author for post in posts} & set(counts)


def test_replies_in_a_style_of_their_own_are_nested():
    inner = """<li class="sub-reply"><a href="/member/{n}">{name}</a>
        <p class="sub-text">{text}</p><span>2024-09-{day} 11:00</span></li>"""
    nested = f"<ul>{filled(inner, NAMES[2:4], WORDS[2:4], 2)}</ul>"
    outer = filled(REPLY, NAMES[:2] + NAMES[4:], WORDS[:2] + WORDS[4:])
    article = thread(outer.replace(f"{WORDS[1]}</div>", f"{WORDS[1]}</div>{nested}"))
    assert said(article) == list(zip(NAMES, WORDS, strict=True))
    assert [post.parent for post in article.posts] == [None, None, 1, 1, None, None]


def test_a_reply_may_share_its_line_with_the_name():
    inner = """<li class="sub"><div class="cnt"><a class="user" href="/member/{n}">{name}</a>:
        <span>{text}</span><div class="meta"><span>2024-09-{day} 11:00</span></div></div></li>"""
    nested = f"<ul>{filled(inner, NAMES[2:4], WORDS[2:4], 2)}</ul>"
    outer = filled(REPLY, NAMES[:2] + NAMES[4:], WORDS[:2] + WORDS[4:])
    posts = thread(outer.replace(f"{WORDS[1]}</div>", f"{WORDS[1]}</div>{nested}")).posts
    assert [post.author for post in posts] == list(NAMES)
    assert all(post.text.endswith(text) for post, text in zip(posts, WORDS, strict=True))


def test_selectors_outrank_the_starter():
    article = thread(
        filled(PANEL_AND_CELL), author_selector="#post_102 .pls a", body_selector="#postmessage_102"
    )
    assert (article.authors, article.text) == (NAMES[1:2], WORDS[1])


def test_dates_are_read_in_the_order_that_keeps_them_together():
    record = """<div class="post"><a href="/user/{n}">{name}</a> <span>0{day}/03/2024 10:00
        </span><div class="message">Post {floor} says that the dredger is back.</div></div>"""
    html = f'<html lang="en"><h1>The dredger</h1>{filled(record)}'
    assert [post.published.month for post in extract(html, URL).posts] == [3] * 6


def comment(number, replies=""):
    record = """<li class="comment" id="comment-{n}"><div class="comment-body">
        <cite class="fn">{name}</cite><a href="#comment-{n}">2024年9月{day}日 10:12</a><p>{text}</p>
        <a class="reply" href="?replytocom={n}">回复</a></div>"""
    text = f"{WORDS[number % 6]}第{number}条。"
    return filled(record, [NAMES[number % 6]], [text], number) + f"{replies}</li>"


FORM = (
    """<form><p>您的电子邮箱地址不会被公开，必填项已用星号标注。</p><textarea></textarea></form>"""
)


def commented(comments):
    return extract(site(f'{STORY}<div id="comments"><ol>{comments}</ol>{FORM}</div>'), STORY_URL)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_comments_stay_out_of_the_body(count):
    article = commented("".join(map(comment, range(count))))
    assert said(article) == [(NAMES[n], f"{WORDS[n]}第{n}条。") for n in range(count)]
    assert [post.url for post in article.posts] == [
        f"{STORY_URL}#comment-{n + 101}" for n in range(count)
    ]
    assert article.text.split() == list(CHINESE)
    assert (article.kind, article.authors) == ("article", ("闻小鹿",))


def test_a_declared_article_stays_one_under_a_hundred_comments():
    declared = '<script type="application/ld+json">{"@type": "BlogPosting"}</script>'
    article = commented(declared + "".join(map(comment, range(100))))
    assert (len(article.posts), article.text.split()) == (100, list(CHINESE))


def test_comments_outweigh_a_short_article_and_stay_comments():
    story = f"<h1>{SUBJECT}</h1><p>2024-08-30 作者：闻小鹿</p><div>{paragraphs(CHINESE[:1])}</div>"
    html = site(f"{story}<h3>网友评论</h3><ol>{''.join(map(comment, range(6)))}</ol>")
    article = extract(html, STORY_URL)
    assert (article.kind, article.text, len(article.posts)) == ("article", CHINESE[0], 6)


def test_the_answers_of_a_faq_are_no_comments():
    item = """<div class="item"><div class="name">问题{floor}</div>
        <div class="answer">{text}</div></div>"""
    assert extract(site(f"{STORY}<div>{filled(item)}</div>"), STORY_URL).posts == ()


def test_whole_posts_of_a_blog_are_no_thread():
    post = """<div class="entry"><h2>第{floor}篇随笔</h2>
        <p><span class="author">闻小鹿</span> 2024-09-{day}</p>
        <div class="text">{text}</div></div>"""
    html = site(filled(post, NAMES[:3], CHINESE[:3]))
    assert extract(html, "https://example.cn/notes/").kind != "forum"


def test_teasers_with_authors_and_dates_are_no_comments():
    teaser = """<div class="card">
        <h3><a href="/n/{n}.html">第{floor}座老剧院的修缮工程进入收尾阶段</a></h3>
        <p>{text}</p><span class="author">{name}</span> <time>2024-09-{day}</time></div>"""
    article = extract(site(f"{STORY}<div>{filled(teaser)}</div>"), STORY_URL)
    assert (article.posts, article.entries) == ((), ())


@settings(max_examples=25)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=10))
def test_any_nesting_is_read_back(climbs):
    parents, path = [None], [0]
    for number, climb in enumerate(climbs, 1):
        path = path[: max(len(path) - climb, 0)]
        parents.append(path[-1] if path else None)
        path.append(number)

    def under(parent):
        numbers = [number for number, above in enumerate(parents) if above == parent]
        return "".join(comment(n, f'<ol class="children">{under(n)}</ol>') for n in numbers)

    assert [post.parent for post in commented(under(None)).posts] == parents


@settings(max_examples=40)
@given(
    st.sampled_from(list(THREADS.values())),
    st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 300)), max_size=5),
)
def test_posts_of_a_damaged_page_are_in_order_and_share_no_block(shape, cuts):
    records = filled(shape)
    for at, length in cuts:
        records = records[: at % len(records)] + records[at % len(records) + length :] or "<p>"
    html = site(f"<h1>{SUBJECT}</h1>{framed(records)}")
    posts = run(html, URL, Options()).content.records.posts
    blocks = [index for post in posts for index in post.blocks]
    assert blocks == sorted(set(blocks))
    assert all(post.blocks and (post.parent or 0) <= max(n - 1, 0) for n, post in enumerate(posts))


def test_a_frame_that_closes_itself_does_not_swallow_the_thread():
    assert len(thread('<iframe src="/ad"/>' + filled(REPLY)).posts) == 6
