from datetime import UTC, date, datetime

import pytest

FETCHED = datetime(2024, 3, 10, 4, 0, tzinfo=UTC)
DAY = "2021-03-07"


def day(value):
    return value and value.isoformat()[:10]


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def teasers(wrapper):
    items = "".join(
        f'<li><a href="/{n}">Another story about boats</a> <span>2023-05-0{n}</span></li>'
        for n in (1, 2, 3)
    )
    return wrapper.format(f"<ul>{items}</ul>")


DATED = {
    "meta": {"head": meta("article:published_time", f"{DAY}T09:30:00+01:00")},
    "the day shown, where UTC has another": {
        "head": meta("article:published_time", "2021-03-06T23:00:00Z"),
        "byline": "By Ada Okafor | March 7, 2021",
    },
    "government meta": {"head": f'<meta name="PubDate" content="{DAY} 09:30">'},
    "dublin core": {"head": f'<meta name="DC.date" content="{DAY}">'},
    "microdata": {"byline": f'<meta itemprop="datePublished" content="{DAY}">'},
    "json-ld": {"json_ld": {"@type": "NewsArticle", "datePublished": DAY}},
    "time": {"byline": f'<time datetime="{DAY}">Sunday</time>'},
    "empty time": {"byline": f'<time datetime="{DAY}"></time>'},
    "title attribute": {"byline": f'<span title="{DAY} 09:30">3 hours ago</span>'},
    "timestamp attribute": {"byline": '<span class="time" data-timestamp="1615109400"></span>'},
    "text": {"byline": "By Ada Okafor | March 7, 2021"},
    "glued to a count": {"byline": f"<span>{DAY}</span><span>315</span>", "language": "zh"},
    "split over elements": {"byline": "<b>2021</b><i>03/07</i><i>09:30</i>", "language": "zh"},
    "above the headline": {"headline": "<p>7 March 2021</p><h1>North channel to be dredged</h1>"},
    "dateline": {"lead": "OSLO, March 7, 2021 (Wire) – "},
    "chinese dateline": {"lead": "本报2021年3月7日讯 ", "language": "zh"},
    "signature": {"last": "<p>港务局</p><p>二〇二一年三月七日</p>", "language": "zh"},
    "minguo": {"byline": "發布日期：110-03-07", "language": "zh-TW"},
    "colophon": {"after": "<p>This entry was posted on March 7, 2021 in Harbour news.</p>"},
    "url": {"url": "https://example.com/2021/03/07/dredging"},
    "compact url": {"url": "https://example.cn/xw/202103/t20210307_51234.html"},
    "year from url": {
        "url": "https://example.cn/2021/a.html",
        "byline": "03月07日 09:30",
        "language": "zh",
    },
    "script": {"after": '<script>var ct = "1615109400";</script>', "language": "zh"},
    "script object": {"after": f'<script>s = {{"publishTime":"{DAY} 09:30"}}</script>'},
    "label in its own cell": {
        "byline": f"<table><tr><td>有效期至<td>2026-01-01<tr><td>发布日期<td>{DAY}</table>",
        "language": "zh",
    },
}
DECOYS = {
    "masthead": {"top": "<header><span>Friday, 5 May 2023</span></header>"},
    "top bar": {"top": '<div class="topbar">2023-05-05</div>'},
    "today": {"top": "<div>今天是：2023年5月5日</div>", "language": "zh"},
    "weekday": {"top": "<div>2023年5月5日 星期五</div>", "language": "zh"},
    "english weekday": {"top": "<div><span>Friday, May 5, 2023</span> <b>Harbour Post</b></div>"},
    "sidebar": {"after": teasers("<aside>{}</aside>")},
    "related": {"after": teasers('<div class="related-posts">{}</div>')},
    "unnamed list": {"after": teasers("<div>{}</div>")},
    "comment": {
        "after": '<div id="comments"><b>Sam</b> <time datetime="2023-05-05">May 5</time></div>'
    },
    "unnamed comment": {
        "after": "<h3>网友评论</h3><div>老船长 2023-05-05 10:00</div><p>早该清淤了</p>",
        "language": "zh",
    },
    "copyright": {"after": "<footer>© 2015-2023 Harbour Post</footer>"},
    "footer": {"after": "<footer>Page generated 2023-05-05 10:00</footer>"},
    "build stamp": {
        "after": '<div class="footer">© Harbour Docs<br>Last updated on May 05, 2023.</div>'
    },
    "chinese build stamp": {
        "after": "<footer><p>最后更新于 2023-05-05</p><p>由 Example 强力驱动</p></footer>",
        "language": "zh",
    },
    "german build stamp": {
        "after": "<footer>Zuletzt aktualisiert am 05.05.2023. Copyright Hafen AG</footer>",
        "language": "de",
    },
    "site's last update": {"after": "<div>Site last updated: 2023-05-05</div>"},
    "section number": {"last": '<a href="#s">4.2.14. Expression Evaluation</a>'},
    "section in a tooltip": {
        "last": '<p>See <a href="#s" title="4.2.14.&nbsp;Expression Evaluation">the rules</a>.</p>'
    },
    "chinese section number": {"last": "<p>12.3.10 术语</p>", "language": "zh"},
    "version": {"headline": "<h1>North channel to be dredged</h1><p>Version 3.11.12</p>"},
    "json-ld of another page": {
        "json_ld": {"@type": "Article", "url": "/z", "datePublished": "2023-05-05T09:30:00"},
        "url": "https://example.com/a",
    },
    "event": {"last": "<p>The last dredging ended on May 5, 2013, after a long dispute.</p>"},
    "opening event": {"lead": "2013年5月5日，上一次疏浚结束。", "language": "zh"},
    "short event": {"last": "<p>会议于2023年5月5日召开。</p>", "language": "zh"},
    "another work": {"last": "<p>A survey by the port, published on May 5, 2013, found silt.</p>"},
    "time and place": {"last": "<p>时间：2023年5月5日</p><p>地点：港务楼</p>", "language": "zh"},
    "headline": {"headline": "<h1>2023年5月5日停航通知</h1>", "title": "", "language": "zh"},
    "deadline": {"last": "<p>报名截止：2023年5月5日</p>", "language": "zh"},
    "expiry": {"head": meta("article:expiration_time", "2023-05-05")},
    "script": {"after": '<script>a = {expires: "2023-05-05", serverTime: 1683280000}</script>'},
    "caption": {"last": "<figure><img src=a.jpg><figcaption>The quay, 5 May 2013</figure>"},
    "json-ld comment": {
        "json_ld": {
            "@type": "Article",
            "comment": {"@type": "Comment", "dateCreated": "2023-05-05"},
        }
    },
    "season in url": {"url": "https://example.com/league/2021-22/transfers"},
    "number in url": {"url": "https://example.com/item/2019115"},
}


@pytest.mark.parametrize("case", DATED)
def test_finds_the_date(story, case):
    assert day(story(**DATED[case]).published) == DAY


@pytest.mark.parametrize("case", DECOYS)
def test_an_undated_page_gets_no_date(story, case):
    assert story(**DECOYS[case]).published is None


@pytest.mark.parametrize("case", DECOYS)
def test_a_decoy_does_not_displace_the_date(story, case):
    assert day(story(DAY, **DECOYS[case]).published) == DAY


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "Updated May 5, 2023 · Published March 7, 2021"},
        {"byline": "March 7, 2021 (updated May 5, 2023)"},
        {"byline": f"更新时间：2023-05-05 发布时间：{DAY}", "language": "zh"},
        {"byline": "입력 2021.03.07 09:30 수정 2023.05.05 10:00", "language": "ko"},
        {"byline": "March 7, 2021", "head": meta("article:modified_time", "2023-05-05")},
        {"byline": "Updated May 5, 2023", "head": meta("article:published_time", DAY)},
        {"json_ld": {"@type": "Article", "dateModified": "2023-05-05", "datePublished": DAY}},
    ],
)
def test_published_and_modified_stay_apart(story, parts):
    found = story(**parts)
    assert (day(found.published), day(found.modified)) == (DAY, "2023-05-05")


def test_a_version_number_does_not_count_against_an_update(story):
    assert day(story(f"<p>Updated {DAY}</p><h2>1.2.22</h2>").published) == DAY


def test_a_lone_date_of_change_stands_in_and_says_so(story):
    found = story("Last updated March 7, 2021")
    assert found.published == found.modified == date(2021, 3, 7)
    assert found.provenance["published"] == "modified"


def test_the_most_exact_statement_of_the_day_is_returned(story):
    found = story("March 7, 2021", head=meta("article:published_time", f"{DAY}T09:30:00+01:00"))
    assert found.published.isoformat() == f"{DAY}T09:30:00+01:00"
    assert found.provenance["published"] == "meta"


def test_a_day_alone_is_a_date(story):
    assert type(story("March 7, 2021").published) is date


def test_a_stated_date_settles_day_and_month(story):
    found = story("07/03/2021", head=meta("article:published_time", DAY))
    assert found.published == date(2021, 3, 7)


@pytest.mark.parametrize("language", ["ko", "de", "en"])
@pytest.mark.parametrize("written", ["3/07/2021", "7/03/2021"])
@pytest.mark.parametrize(
    "parts", [{"url": "https://example.com/2021/03/a.html"}, {"byline": "2021년 3월 7일 일요일"}]
)
def test_the_rest_of_the_page_settles_day_and_month(story, language, written, parts):
    assert day(story(language=language, after=f"Posted on {written}", **parts).published) == DAY


@pytest.mark.parametrize(
    "label",
    [
        '<i class="icon" title="更新时间"></i> 2023-05-05',
        '<span class="pubtime"><i title="Last updated"></i> 2023-05-05</span>',
        '<span title="修改时间">2023-05-05</span>',
        "最后更新于 2023年5月5日",
        "Aktualisiert am 05.05.2023",
    ],
)
def test_an_update_yields_to_a_bare_date_under_the_story(story, label):
    found = story(label, after=f"<p>{DAY}</p>", language="zh")
    assert (day(found.published), day(found.modified)) == (DAY, "2023-05-05")
    assert story(label, language="zh").provenance["published"] == "modified"


@pytest.mark.parametrize(
    ("byline", "language", "expected"),
    [
        ("<span>作者：王芳</span><span>3小时前</span>", "zh", "2024-03-10"),
        ("发布于 昨天 21:15", "zh", "2024-03-09"),
        ("By Ada Okafor · 2 days ago", "en", "2024-03-08"),
        ("Posted yesterday", "en", "2024-03-09"),
        ("Subscribe today", "en", None),
        ("今天天气晴", "zh", None),
        ("The vote was 2 days ago.", "en", None),
    ],
)
def test_relative_dates_need_the_time_of_the_fetch(story, byline, language, expected):
    assert day(story(byline, language=language, fetched_at=FETCHED).published) == expected
    assert story(byline, language=language).published is None


@pytest.mark.parametrize(
    "element",
    [
        '<p id="d">Filed 7 March 2021</p>',
        f'<meta id="d" content="{DAY}">',
        f'<p id="d"><time datetime="{DAY}">Sunday</time></p>',
    ],
)
def test_date_selector(story, element):
    found = story("May 5, 2023", after=f"<footer>{element}</footer>", date_selector="#d")
    assert (day(found.published), found.provenance["published"]) == (DAY, "selector")
    assert found.date_candidates[0].value == found.published


def test_a_date_selector_that_finds_nothing_is_passed_over(story):
    assert day(story(DAY, date_selector="#absent").published) == DAY


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("zh", {"byline": "2021—03—07 09:30 来源：港城网"}),
        ("zh", {"json_ld": {"@id": "https://example.cn/1", "pubDate": "2021-03-07T09:30:00"}}),
        (
            "zh",
            {
                "byline": "（2020年12月1日港城市人民代表大会第三次会议通过）",
                "head": '<meta name="firstpublishedtime" content="2021-03-07-09:30:00">',
            },
        ),
        ("en", {"byline": "Received 3 June 2020; Accepted 9 January 2021; Online 7 March 2021"}),
        ("en", {"byline": "<p>Last comment: 9 April 2021</p><p>7 March 2021</p>"}),
        ("ru", {"byline": "<p>Последний отзыв 02/04/2021</p><p>Добавлено 07/03/2021</p>"}),
    ],
)
def test_the_day_of_publication_among_others(story, language, parts):
    assert str(story(language=language, **parts).published)[:10] == "2021-03-07"


def test_a_confirmed_date_still_gives_the_change_that_is_shown(story):
    head = '<meta property="article:published_time" content="2021-03-07T09:30:00+01:00">'
    found = story("March 7, 2021. Updated March 9, 2021", head=head)
    assert (str(found.published)[:10], str(found.modified)) == ("2021-03-07", "2021-03-09")


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "成文日期：2021-01-29 <p>发布日期：2021-03-07</p>"},
        {"byline": "（2021年1月29日）", "head": '<meta name="PubDate" content="2021-03-07">'},
        {"byline": "（2021年1月29日市政府令第8号公布）", "after": "<p>时间：2021-03-07</p>"},
        {"byline": "发布时间：20210307"},
        {"byline": '<script>showDate("2021/03/07 01:43")</script>'},
        {"byline": "Received 3 June 2020; Revised 5 May 2020; Available online 7 March 2021"},
        {"byline": "<p>Submitted<br><time datetime=2020-06-03>June</time><p>7 March 2021"},
    ],
)
def test_the_day_of_publication_as_offices_and_journals_give_it(story, parts):
    assert story(language="zh", **parts).published.isoformat()[:10] == "2021-03-07"
