from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.pages import CHINESE, paragraphs
from tests.records.shapes import LISTS, TITLES, WORDS, framed, hot_links, listed, site
from zhengwen import extract

HOME = "https://www.example.cn"
URL = f"{HOME}/tzgg/index.html"
BOARD = framed(listed(LISTS["items"]))


def board(main, url=URL, **options):
    return extract(site(f"<h2>通知公告</h2>{main}", "通知公告", hot_links()), url, **options)


def titles(article):
    return tuple(entry.title for entry in article.entries)


@pytest.mark.parametrize("shape", LISTS)
def test_a_list_gives_its_entries(shape):
    article = board(framed(listed(LISTS[shape])))
    assert [(entry.url, entry.title, entry.published) for entry in article.entries] == [
        (f"{HOME}/art/{4001 + n}.html", title, date(2024, 9, 28 - n))
        for n, title in enumerate(TITLES)
    ]
    assert all(title[:12] in article.text for title in TITLES)
    assert (article.kind, article.posts) == ("index", ())


@pytest.mark.parametrize("shape", LISTS)
def test_a_board_may_have_few_notices(shape):
    article = board(framed(listed(LISTS[shape], TITLES[:3])))
    assert (article.kind, titles(article)) == ("index", TITLES[:3])


def test_a_notice_with_only_a_dateline_is_not_the_list_beside_it():
    notice = "<h1>航道疏浚完工</h1><p>发布时间：2024-08-30 来源：港务局</p><p>详见附件。</p>"
    assert extract(site(notice, "航道疏浚完工", BOARD), f"{HOME}/art/1.html").entries == ()


def test_a_featured_entry_comes_first_and_summaries_are_read():
    card = f"""<div class="card"><a href="/art/{{n}}.html"><img src="/{{n}}.jpg"></a>
        <h3><a href="/art/{{n}}.html">{{title}}</a></h3><p>第{{n}}期：{WORDS[3]}</p>
        <a href="/tag/{{day}}">政务</a> <time>2024-09-{{day}}</time>
        <a href="/art/{{n}}.html">阅读全文</a></div>"""
    featured = f"""<div class="lead"><img src="/0.jpg">
        <h2><a href="/art/3999.html">{TITLES[0]}</a></h2>
        <p>{WORDS[0]}</p></div>"""
    article = board(f"{featured}<div>{listed(card, TITLES[1:])}</div>")
    assert titles(article) == TITLES
    assert [entry.summary for entry in article.entries[:2]] == [WORDS[0], f"第4001期：{WORDS[3]}"]


@pytest.mark.parametrize("rounds", [1, 8])
def test_links_that_only_a_style_sheet_parts_are_entries(rounds):
    order = tuple(f"{title}（{number}）" for number in range(rounds) for title in TITLES)
    links = listed('<a class="item" href="/art/{n}.html">{title}</a>', order)
    assert titles(board(f"<div>{links}</div>")) == order
    assert titles(board(f"<div>{links}</div>", entries_selector=".item")) == order


def test_a_date_in_a_title_is_not_the_entrys():
    rows = listed(LISTS["items"], [f"2019年3月5日{title}" for title in TITLES])
    assert board(framed(rows)).entries[0].published == date(2024, 9, 28)


@pytest.mark.parametrize("body", [CHINESE, CHINESE[:1]])
def test_an_article_above_a_list_has_no_entries(body):
    story = f"<h1>航道疏浚完工</h1><p>2024-08-30 来源：港口晚报</p><div>{paragraphs(body)}</div>"
    article = extract(
        site(f"{story}<h3>相关新闻</h3>{BOARD}", "航道疏浚完工"), f"{HOME}/art/1.html"
    )
    assert (article.entries, article.text.split()) == ((), list(body))


@pytest.mark.parametrize("selector", [".right li", ".right li a"])
def test_a_selector_names_the_entries_or_their_links(selector):
    article = board(BOARD, entries_selector=selector)
    assert [entry.url for entry in article.entries] == [f"{HOME}/n/{n}77.html" for n in range(3)]


@pytest.mark.parametrize(
    ("pager", "page", "following"),
    [
        ('<a href="index_2.html">下一页</a>', "index.html", "index_2.html"),
        ('<a href="?page=2">2</a> <a href="?page=3">3</a>', "", "?page=2"),
        ('<a href="?start=0">1</a> 2 <a href="?start=40">3</a>', "?start=20", "?start=40"),
        ('<a href="?after=t3_9x">More</a>', "", "?after=t3_9x"),
        ('<a href="older/9041">Older posts</a>', "", "older/9041"),
        ("""<a href="javascript:;" onclick="go('list_2.html')">下一页</a>""", "", "list_2.html"),
        ('<script>pager(12, 0, "index", "html");</script>', "index.html", "index_1.html"),
        ('<script>pager(12, 11, "index", "html");</script>', "index_11.html", None),
        (
            "<script>pager('box', 3, 2, 'list', 'shtml', 60)</script>",
            "list_2.shtml",
            "list_3.shtml",
        ),
        (
            """<script>var currentPage = 1; var countPage = 9;
            document.write("<a href='" + "index" + "_" + next + "." + "html'>下一页</a>")
            </script>""",
            "index_1.html",
            "index_2.html",
        ),
        ('<a href="/other/">More</a>', "", None),
        ('<a href="index.html">上一页</a> <span>下一页</span>', "index_2.html", None),
    ],
)
def test_the_next_page_of_a_list(pager, page, following):
    article = board(f"{BOARD}<div>{pager}</div>", f"{HOME}/tzgg/{page}")
    assert article.next_url == (following and f"{HOME}/tzgg/{following}")


def test_the_next_article_is_no_next_page():
    html = site(f'<h1>航道</h1>{paragraphs(CHINESE)}<a rel="next" href="/art/ferry.html">渡轮</a>')
    assert extract(html, f"{HOME}/art/channel.html").next_url is None


@settings(max_examples=30)
@given(st.sampled_from(list(LISTS.values())), st.permutations(TITLES))
def test_entries_keep_the_order_of_the_page(shape, order):
    assert titles(board(framed(listed(shape, order)))) == tuple(order)


@pytest.mark.parametrize("shape", ["items", "rows", "terms and definitions"])
def test_a_last_page_may_have_one_entry(shape):
    pager = '<div><a href="index.html">首页</a> <a href="index_6.html">上一页</a> 8</div>'
    article = board(framed(listed(LISTS[shape], TITLES[:1])) + pager, f"{HOME}/tzgg/index_7.html")
    assert (article.kind, titles(article), article.next_url) == ("index", TITLES[:1], None)


def test_a_list_has_no_date_or_author_of_its_own_and_is_trusted():
    post = f"""<article><h2><a href="/2024/09/{{day}}/{{n}}/">{{title}}</a></h2>
        <div class="meta"><span class="author">闻小鹿</span> 发表于 2024-09-{{day}}</div>
        <div class="content"><p>第{{n}}篇：{WORDS[3]}</p></div></article>"""
    article = extract(site(listed(post), "闻小鹿的博客"), f"{HOME}/")
    assert (article.kind, titles(article)) == ("index", TITLES)
    assert (article.published, article.authors) == (None, ())
    assert article.confidence > 0.2


def test_a_tag_cloud_is_not_the_list():
    tags = " ".join(f'<a href="/tags/{n}/">{TITLES[n % 10][n // 10 :][:4]}</a>' for n in range(80))
    article = extract(site(framed(listed(LISTS["items"], TITLES[:5])), side=tags), f"{HOME}/")
    assert titles(article) == TITLES[:5]


def test_a_pager_may_be_only_an_icon():
    icon = '<nav><a href="/page/2/"><i class="fa fa-angle-right"></i></a></nav>'
    assert board(BOARD + icon, f"{HOME}/").next_url == f"{HOME}/page/2/"


def test_entries_that_share_one_line_do_not_all_take_its_first_date():
    rows = (
        f'<a href="/art/{n}.html">{TITLES[0]}{n}</a> 2024-09-{n % 28 + 1:02}\n' for n in range(40)
    )
    article = board(f"<pre>{''.join(rows)}</pre>", entries_selector="pre a")
    assert [entry.published for entry in article.entries] == [None] * 40


def test_a_list_does_not_take_its_first_entry_as_its_title():
    head = '<h1 class="title"><a href="/art/{n}.html">{title}</a></h1><time>2024-09-{day}</time>'
    cards = listed(f'<article class="post">{head}<p>{CHINESE[0]}</p></article>')
    article = extract(f"<title>临澜随笔</title><main>{cards}</main>", HOME)
    assert (article.kind, titles(article), article.title) == ("index", TITLES, "临澜随笔")


@pytest.mark.parametrize(("count", "published"), [(2, date(2024, 5, 6)), (6, None)])
def test_a_post_of_a_link_or_two_keeps_the_date_that_it_declares(count, published):
    head = '<meta property="article:published_time" content="2024-05-06">'
    html = site(listed(LISTS["items"], TITLES[:count])).replace("<title>", head + "<title>")
    article = extract(html, URL, entries_selector=".left a")
    assert (article.kind, article.published) == ("index", published)
