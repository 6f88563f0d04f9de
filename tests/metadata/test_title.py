import pytest

from zhengwen.metadata.ranking import distinct

ENGLISH, CHINESE = "North channel to be dredged", "北航道秋季前完成疏浚"


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        (f"{ENGLISH} | Harbour Post", ENGLISH),
        (f"{ENGLISH} - Local - Harbour Post", ENGLISH),
        (f"Harbour Post » {ENGLISH}", ENGLISH),
        (f"{CHINESE}_本地新闻_港城网", CHINESE),
        (f"{CHINESE}-港城网", CHINESE),
        (f"{CHINESE}--港城日报--港城网", CHINESE),
        ("COVID-19 delays the north-east channel | Post", "COVID-19 delays the north-east channel"),
        ("Fish &amp;amp; chips cost more this year", "Fish & chips cost more this year"),
    ],
)
def test_a_declared_title_loses_its_suffix(story, title, expected):
    assert story(title=title, headline="").title == expected


@pytest.mark.parametrize(
    "headline",
    [
        "Review | The harbour at night",
        "Oslo - Bergen line reopens - at last",
        "视频丨北航道开始疏浚",
        "港城 | 北航道疏浚——六周完工",
        "The <blink> tag is gone",
        "Tides",
    ],
)
def test_a_headline_is_not_cut_at_its_own_marks(story, headline):
    escaped = headline.replace("<", "&lt;")
    found = story(title=f"{escaped} - Harbour Post", headline=f"<h1>{escaped}</h1>")
    assert (found.title, found.provenance["title"]) == (headline, "h1")


@pytest.mark.parametrize("title", ["港城网", f"{CHINESE}_港城网", ""])
@pytest.mark.parametrize("logo", ["", '<div><h1><a href="/">港城网</a></h1></div>'])
@pytest.mark.parametrize(
    "headline",
    ["<h1>{}</h1>", "<h2>{}</h2>", '<div class="title">{}</div>', "<center><b>{}</b></center>"],
)
def test_the_headline_is_not_the_site(story, title, logo, headline):
    found = story(
        "2021-03-07 09:30", language="zh", title=title, top=logo, headline=headline.format(CHINESE)
    )
    assert found.title == CHINESE
    assert found.headline_block is not None


def test_the_readers_headline_beats_one_for_search_engines(story):
    assert story(title="Dredging 2021: all you need to know | Harbour Post").title == ENGLISH


@pytest.mark.parametrize(
    "headline",
    [
        "<h1>North channel<br>to be dredged</h1>",
        f'<h1>{ENGLISH}<a href="#top">¶</a></h1>',
        f"<h1><span>Exclusive</span> {ENGLISH}</h1>",
        "<h1>\n North  channel <em>to be</em>\tdredged\x1b </h1>",
    ],
)
def test_the_headlines_markup_is_no_part_of_it(story, headline):
    assert story(headline=headline).title == ENGLISH


@pytest.mark.parametrize("name", ["harbour.tide_tables.shared_memory", "tides"])
def test_a_headline_keeps_the_code_that_it_opens_with(story, name):
    words = "— Shared tables of tides for direct access across ports"
    headline = f'<h1><a href="#m"><code>{name}</code></a> {words}<a href="#m">¶</a></h1>'
    found = story(headline=headline, title=f"{name} {words} — Harbour 3.2 documentation")
    assert found.title == f"{name} {words}"


def test_candidates_are_ranked_and_distinct(story):
    found = story(title=f"{ENGLISH} | Harbour Post", headline=f"<h2>{ENGLISH}</h2>")
    candidates = distinct(found.title_candidates)
    assert candidates[0].value == ENGLISH
    assert len({each.value for each in candidates}) == len(candidates) > 1
    assert [each.score for each in candidates] == sorted(
        (c.score for c in candidates), reverse=True
    )


def test_the_headline_block_shows_the_title(metadata_of):
    found = metadata_of("<title>Tides | Post</title><p>Menu</p><h1>Tides</h1><p class=text>Sea.")
    assert found.headline_block == 1


def test_an_icons_title_is_not_the_pages(metadata_of):
    assert metadata_of("<svg><title>Search</title></svg>").title is None


def test_title_selector(story):
    found = story('<p class="alt">Another line</p>', title_selector=".alt")
    assert (found.title, found.provenance["title"]) == ("Another line", "selector")
    assert story(title_selector=".absent").title == ENGLISH


def test_title_selector_reads_a_meta_tag(story):
    found = story(head='<meta name="t" content="Pinned">', title_selector="meta[name=t]")
    assert found.title == "Pinned"


@pytest.mark.parametrize("separator", ["│", " │ ", "┃"])
def test_a_drawn_bar_parts_the_site_from_the_title(story, separator):
    found = story(language="zh", headline="", title=f"北航道秋季前完成疏浚{separator}港城网")
    assert found.title == "北航道秋季前完成疏浚"


@pytest.mark.parametrize("tag", ["span", "div"])
def test_a_kicker_is_no_part_of_the_headline(story, tag):
    headline = f'<h1><{tag} class="kicker">Harbour</{tag}><{tag}>{ENGLISH}</{tag}></h1>'
    assert story(headline=headline, title="Harbor Post").title == ENGLISH
    assert story(headline=headline, title=f"{ENGLISH} | Harbour Post").title == ENGLISH


@pytest.mark.parametrize("title", ["{}", "{} - Harbour Post", "{} | Harbour Post"])
@pytest.mark.parametrize("own", ["Dredging - what it means for the fleet", "Storms ahead – again"])
@pytest.mark.parametrize("headline", ["", "<h1>{}</h1>"])
def test_a_title_keeps_a_separator_of_its_own(story, title, own, headline):
    head = '<meta property="og:site_name" content="Harbour Post">'
    assert story(title=title.format(own), headline=headline.format(own), head=head).title == own


@pytest.mark.parametrize(
    ("title", "top", "headline"),
    [
        ("通知公告_港城市航运学会", "<h2>通知公告</h2>", "<div>{}</div>"),
        ("港城市第二人民医院", "<h1>港城市第二人民医院</h1>", "<h4>{}</h4>"),
        ("新闻详情", "<h1>新闻中心</h1>", '<p style="font-size:22px">{}</p>'),
        ("港城论坛", "", "<div>标题：{}</div>"),
    ],
)
def test_the_headline_beats_the_name_of_its_section(story, title, top, headline):
    words = "北航道秋季前完成疏浚"
    parts = {"title": title, "headline": top + headline.format(words)}
    assert story("发布日期：2021-03-07", language="zh", **parts).title == words


@pytest.mark.parametrize(
    "headline", ["<p>【标题】{}</p>", "<p>帖子主题: {}</p>", "<h2>媒体聚焦</h2><p>{}</p>"]
)
def test_a_headline_under_the_name_of_its_section(story, headline):
    words = "北航道将在秋季风暴之前完成疏浚"
    found = story("2021-03-07", language="zh", headline=headline.format(words), title="媒体聚焦")
    assert found.title == words
