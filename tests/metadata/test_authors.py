import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhengwen.metadata.authors.names import names_in

ADA, BOTH = ("Ada Okafor",), ("Ada Okafor", "Tomas Lind")


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("By Ada Okafor", ADA),
        ("by Ada Okafor on March 7, 2021", ADA),
        ("Written by: Ada Okafor | 4 min read", ADA),
        ("By Ada Okafor, Senior Editor, Harbour Weekly", ADA),
        ("By Ada Okafor Staff Writer", ADA),
        ("<span>By</span><a href=/x>Ada Okafor</a><span>Shipping Desk</span>", ADA),
        ("<p>Written by</p><p>Ada Okafor</p>", ADA),
        ("By Ada Okafor and Tomas Lind", BOTH),
        ("By Ada Okafor, reporter, and Tomas Lind", BOTH),
        ("Von Ada Okafor und Tomas Lind", BOTH),
        ("Par Ada Okafor et Tomas Lind", BOTH),
        ("By Ada Okafor, Jr.", ("Ada Okafor Jr.",)),
        ("By Ada van der Berg", ("Ada van der Berg",)),
        ('<span class="author">Ada Okafor</span>', ADA),
        ('<a href="/author/a">Ada Okafor</a> <a href="/author/t">Tomas Lind</a>', BOTH),
        ("7 March 2021 | Maria Okafor", ("Maria Okafor",)),
        ("김하늘 기자", ("김하늘",)),
        ("김하늘 인턴 기자", ("김하늘",)),
        ("[나루일보 김하늘 한서름기자]", ("김하늘", "한서름")),
        ("Aus Kiel berichtet <a href=/x>Ada Okafor</a>", ADA),
        ('<a href="/@ada">Ada Okafor</a>', ADA),
        ('<p class="authors">Ada Okafor 1,2, Tomas Lind 2</p>', BOTH),
        ('<p class="authors"><i>Ada</i> <i>Okafor</i>, <i>Tomas</i> <i>Lind</i></p>', BOTH),
        ('<p>Illustration by <a href="/author/t">Tomas Lind</a></p>', ()),
        ('<p class="byline">Stand: 7.3.2021</p>', ()),
        ("Licensed as CC BY-NC-SA", ()),
        ("Photo by Ada Okafor", ()),
        ("Reviewed by Ada Okafor", ()),
        ("Shipping News", ()),
    ],
)
def test_bylines(story, byline, expected):
    assert story(byline).authors == expected


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"byline": "作者：王芳"}, "王芳"),
        ({"byline": "作者：王　芳　来源：港城日报"}, "王芳"),
        ({"byline": "作者：王芳来源：港城日报"}, "王芳"),
        ({"byline": "作者：本报记者 王芳"}, "王芳"),
        ({"byline": "作者：海边的猫 2021-03-07"}, "海边的猫"),
        ({"byline": "作者：王芳、欧阳明远"}, "王芳 欧阳明远"),
        ({"byline": "文/王芳 图/李明"}, "王芳"),
        ({"byline": "撰文｜王芳 编辑｜李明"}, "王芳"),
        ({"byline": "本报记者 王芳 通讯员 李明"}, "王芳 李明"),
        ({"byline": "记者 王芳 摄影记者 李明"}, "王芳"),
        ({"byline": "记者 王芳 文/摄"}, "王芳"),
        ({"byline": "<p>本报记者 王芳</p><p>实习生 李明</p>"}, "王芳 李明"),
        ({"byline": "〔記者陳怡君／基隆報導〕"}, "陳怡君"),
        ({"byline": "由 海边的猫 发表于 2021-03-07"}, "海边的猫"),
        ({"lead": "本报讯（记者王芳、李明）"}, "王芳 李明"),
        ({"lead": "港城3月7日电 (记者 王芳)"}, "王芳"),
        ({"lead": "本报记者王芳报道："}, "王芳"),
        ({"last": "<p>工程下月开工。（王芳 李明）</p>"}, "王芳 李明"),
        ({"byline": "<dl><dt>作者<dd>王芳<dt>来源<dd>港城日报</dl>"}, "王芳"),
        ({"byline": "<ul><li>作者王芳<li>来源港城网</ul>"}, "王芳"),
        ({"byline": "【来源】港城日报 【作者】王芳"}, "王芳"),
        ({"byline": "作者：王芳；李明"}, "王芳 李明"),
        ({"byline": "作者：王芳和李明"}, "王芳 李明"),
        ({"byline": "作者：见习编辑 王芳"}, "王芳"),
        ({"byline": "【港城報╱記者王芳／鹿港報導】"}, "王芳"),
        ({"byline": "王芳/文"}, "王芳"),
        ({"lead": "港城网3月7日电 (王芳 李明)"}, "王芳 李明"),
        ({"last": "<p>工程下月开工。(文/图 王芳 李明)</p>"}, "王芳 李明"),
        ({"last": "<p>工程下月开工。(王芳 发自港城)</p>"}, "王芳"),
        ({"last": "<p>（作者王芳系港城大学教授）</p>"}, "王芳"),
        ({"last": "<p>（作者单位：港城大学）</p>"}, ""),
        ({"byline": "图表：北航道 记者 李明 编制"}, ""),
        ({"byline": "时间 2021-03-07 来源 港城网"}, ""),
        ({"lead": "记者高兴地看到，"}, ""),
        ({"lead": "记者从港务局了解到，"}, ""),
        ({"lead": "记者连线港务局"}, ""),
        ({"lead": "由港务局发布的公告称，"}, ""),
        ({"last": "<p>图为北航道。记者 李明 摄</p>"}, ""),
        ({"last": "<p>工程下月开工。（完）</p>"}, ""),
        ({"byline": "作者：佚名"}, ""),
        ({"byline": "作者： 来源：港城日报"}, ""),
        ({"after": "<p>责任编辑：李明</p>"}, ""),
    ],
)
def test_chinese_credits(story, parts, expected):
    assert story(language="zh", **parts).authors == tuple(expected.split())


@pytest.mark.parametrize(
    "author",
    [
        "Ada Okafor",
        "By Ada Okafor",
        {"@type": "Person", "name": "Ada Okafor"},
        {"@type": "Person", "givenName": "Ada", "familyName": "Okafor"},
        [{"@id": "#ada"}],
        {"@id": "#bare"},
        {"@type": "Role", "roleName": "Reporter", "author": {"@id": "#ada"}},
        {"@list": [{"@type": "Person", "name": "Ada Okafor"}]},
    ],
)
def test_json_ld_authors(story, author):
    person = {"@id": "#ada", "@type": "Person", "name": "Ada Okafor"}
    bare = {"@id": "#bare", "name": "Ada Okafor"}
    found = story(json_ld={"@graph": [person, bare, {"@type": "Article", "author": author}]})
    assert (found.authors, found.provenance["authors"]) == (ADA, "json-ld")


@pytest.mark.parametrize(
    "place", [{"url": "/z"}, {"@id": "/z#article"}, {"mainEntityOfPage": {"@id": "/z/"}}]
)
def test_json_ld_of_another_page_is_passed_over(story, place):
    other = {"@type": "NewsArticle", "headline": "Tides", "author": "Tomas Lind"} | place
    own = {"@type": "NewsArticle", "url": "https://m.example.com/a/", "author": "Ada Okafor"}
    assert story(json_ld=[other, own], url="https://example.com/a?page=2").authors == ADA


@pytest.mark.parametrize(
    "rank",
    [
        '<div class="user-title"><a href="/users/core/">Team Leader</a></div>',
        '<span class="author-rank">Forum Veteran</span>',
        '<a href="/members/groups/4">超级版主</a>',
    ],
)
def test_a_rank_is_no_name(story, rank):
    assert story(rank).authors == ()
    assert story(f'<a href="/u/river">river</a> {rank}').authors == ("river",)


def test_a_byline_completes_a_declared_author(story):
    head = '<meta name="author" content="Ada Okafor">'
    assert story("By Ada Okafor and Tomas Lind", head=head).authors == BOTH


def test_a_catalogue_name_is_turned_round(story):
    head = '<meta name="citation_author" content="Lind, Maria">'
    assert story(head=head).authors == ("Maria Lind",)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Harbour Post", {"head": '<meta property="og:site_name" content="The Harbour Post">'}),
        ("Harbour Post", {"url": "https://www.harbourpost.example/a"}),
        ("港城", {"title": "北航道秋季前完成疏浚_港城新闻", "language": "zh"}),
        ("港城日报", {"byline": "来源：港城日报", "language": "zh"}),
        ("李明", {"after": "<p>责任编辑：李明</p>", "language": "zh"}),
        ("https://social.example/ada", {}),
    ],
)
def test_the_site_the_outlet_and_the_editor_are_no_authors(story, name, parts):
    head = parts.get("head", "") + f'<meta name="author" content="{name}">'
    assert story(**parts | {"head": head}).authors == ()


def test_a_site_may_be_named_for_its_author(story):
    head = '<meta property="og:site_name" content="Ada Okafor">'
    assert story("By Ada Okafor", head=head).authors == ADA


@pytest.mark.parametrize(
    "after",
    [
        '<ol class="comment-list"><li><b class="author">Maria Lind</b><p>At last.</ol>',
        '<div class="related"><a href=/x>Tides</a><p>By Maria Lind</div>',
    ],
)
def test_commenters_and_other_stories_do_not_count(story, after):
    assert story(after=after).authors == ()
    assert story("By Ada Okafor", after=after).authors == ADA


names = st.builds(
    "{} {}".format,
    st.sampled_from(["Ada", "Tomas", "Zoë", "J. R.", "Anne-Marie", "Олег"]),
    st.sampled_from(["Okafor", "O'Neil", "de Vries", "Núñez", "McKay"]),
)


@given(
    st.lists(names, min_size=1, max_size=6, unique=True),
    st.sampled_from(["", "By ", "BY: ", "Written by "]),
    st.sampled_from([", ", " and ", " & ", ", and ", "; "]),
    st.sampled_from(["", " | 7 March", " on March 7, 2021", " (Oslo)"]),
)
def test_every_name_of_a_list_comes_back(people, prefix, joiner, suffix):
    assert names_in(prefix + joiner.join(people) + suffix) == tuple(people)


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("2021-03-07 | 来源港城网 | 作者王芳", ("王芳",)),
        ("<i>2021-03-07</i> <i>作者</i><b>河边柳</b>", ("河边柳",)),
        ("文/小港、河边柳&amp;南山小石头", ("小港", "河边柳", "南山小石头")),
        ("本报记者王芳李小明发自港城", ("王芳", "李小明")),
        ("【港城晚報╱記者王芳／整理】", ("王芳",)),
        ("王芳／台北報導", ("王芳",)),
        ("王芳", ("王芳",)),
        ("全文", ()),
        ('<a href="/u/77">河边柳2024</a> 发布于 2021-03-07', ("河边柳2024",)),
        ('<a class="nickName" href="/u1">河边柳-笔记</a> 于 2021-03-07 发布', ("河边柳-笔记",)),
        ('2021-03-07 <span class="author">编辑：<b class="author">王芳</b></span>', ()),
        ('2021-03-07 作者：size="20" 来源：size="20"', ()),
    ],
)
def test_chinese_bylines_as_sites_vary_them(story, byline, expected):
    assert story(byline, language="zh").authors == expected


def test_a_desk_editor_is_no_author(story):
    head, after = '<meta name="author" content="周明">', "<p>编辑：周明 责任编辑：吴亮</p>"
    assert story(language="zh", head=head, after=after).authors == ()
    assert story(language="zh", head=head, after="<p>(责编：吴亮、周明)</p>").authors == ()
    assert story(language="zh", head=head, after="<p>值班编辑 周明</p>").authors == ()


def test_a_catalogue_turns_a_name_around(story):
    head = "".join(
        f'<meta name="citation_author" content="{n}">' for n in ("Li, Wei", "Oyo, K. T.")
    )
    assert story(head=head).authors == ("Wei Li", "K. T. Oyo")


def test_a_paper_lists_its_authors_with_their_marks(story):
    items = "<li><a>Orsa Penhale</a><sup>1,2</sup></li><li><a>Tovin Ash</a><sup>*</sup></li>"
    assert story(f'<ol class="authors">{items}</ol>').authors == ("Orsa Penhale", "Tovin Ash")


def test_the_photographer_beside_the_writer_is_left_out(story):
    byline = "Eine Reportage von Maren Wiese (Text) und Joris Tann (Fotos), 07.03.2021"
    assert story(byline, language="de").authors == ("Maren Wiese",)


def test_a_selector_pins_the_authors(story):
    byline = 'By Ada Okafor <i class="w">By Kim Lind and Sam Roy</i> <i class="w">港城观察</i>'
    found = story(byline, author_selector=".w")
    assert found.authors == ("Kim Lind", "Sam Roy", "港城观察")
    assert found.provenance["authors"] == "selector"
    assert story("By Ada Okafor", author_selector=".none").authors == ("Ada Okafor",)


@pytest.mark.parametrize(
    "line",
    [
        "需要使用新版工具，编译时指定编译参数即可",
        "而原作者（Tomas Lind）的阐述方式更多元一些：",
        "《港口的故事》，作者是 Tomas Lind",
    ],
)
def test_a_name_or_a_label_in_a_chinese_sentence_is_no_credit(story, line):
    assert story(line, language="zh", body_selector="h1 + div, .text").authors == ()


def test_a_translator_is_credited(story):
    assert story("编译：王芳", language="zh").authors == ("王芳",)
