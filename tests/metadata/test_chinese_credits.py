"""Credit lines as Chinese sites vary them: in their labels, marks, markup, script and place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zhengwen.metadata.credits import is_credit_line

WRITERS = [
    "作者",
    "作 者",
    "撰稿",
    "撰稿人",
    "撰文",
    "执笔",
    "采写",
    "文",
    "文字",
    "记者",
    "本文作者",
]
SOURCES = ["来源", "來源", "来 源", "文章来源", "信息来源", "稿源", "出处", "转载自"]
EDITORS = ["编辑", "編輯", "责编", "责任编辑", "責任編輯", "值班编辑", "本期编辑", "网络编辑"]
STAFF = ["审核", "校对", "摄影", "终审", "美编", "统筹"]
SHAPES = [
    "{}：{}",
    "{}: {}",
    "{} ： {}",
    "【{}：{}】",
    "（{}：{}）",
    "[{}:{}]",
    "<span>{}：</span><a href=/x>{}</a>",
    "<b>{}：{}</b>",
]
BARRED = ["{}/{}", "{}｜{}", "{} | {}", "{}丨{}", "【{}】{}", "{}︰{}", "{} · {}"]


def credits_of(found):
    return " ".join(found.authors), found.source, found.editor


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.tuples(*map(st.sampled_from, (WRITERS, SOURCES, EDITORS, STAFF))),
    st.permutations(range(4)),
    st.sampled_from([(s, gap) for s in SHAPES for gap in ("", " ", "　", " | ", "<br>", "</p><p>")])
    | st.sampled_from([(shape, gap) for shape in BARRED for gap in (" ", "<br>")]),
    st.sampled_from(["王芳", "闻小鹿", "欧阳明远", "林示甲"]),
    st.sampled_from(["byline", "last", "after"]),
)
def test_labelled_fields_in_any_order_and_markup(story, labels, order, style, name, place):
    shape, gap = style
    if not gap and labels[0] in ("文", "文字"):
        gap = " "  # run together, 文 could be the end of the name before it
    values = (name, "港城日报", "李明", "赵小海")
    line = gap.join(shape.format(labels[at], values[at]) for at in order)
    found = story(language="zh", **{place: f"<p>{line}</p>"})
    assert credits_of(found) == (name, "港城日报", "李明")


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><th>作者<th>来源<th>编辑<tr><td>王芳<td>港城日报<td>李明</table>",
        "<table><tr><td>作者<td>来源<td>责任编辑<tr><td>王芳<td>港城日报<td>李明</table>",
        "<table><tr><td>作　者：<td>王芳<td>来　源：<td>港城日报<tr><td>责任编辑：<td>李明</table>",
        "<dl><dt>撰稿人<dd>王芳<dt>信息来源<dd>港城日报<dt>责编<dd>李明</dl>",
        "<p>2021-03-07 作者 王芳 来源 港城日报 编辑 李明</p>",
        "<p>2021年3月7日作者王芳来源港城日报编辑李明</p>",
        "<p>来源：港城日报/记者：王芳/编辑：李明</p>",
        "<p>来源：港城日报，作者：王芳，编辑：李明</p>",
        "<p>（来源：港城日报；作者：王芳；编辑：李明）</p>",
        "<p>（港城日报记者 王芳 编辑 李明 来源 港城日报）</p>",
        "<p>本文来源于《港城日报》 作者：王芳 责编：李明</p>",
        "<p>核发：赵小海来源：港城日报会签：周明作者：王芳承办：吴亮编辑：李明</p>",
        "<p>供稿：港城日报 撰稿：王芳 编辑：李明</p>",
        "<p>发布人：赵小海 作者：王芳 来源：港城日报 编辑：李明</p>",
        "<p>作者：王芳 图片来源：港城图库 来源：港城日报 视频编辑：赵小海 编辑：李明</p>",
        "<p>作者：王芳；来源：港城日报；责任编辑：李明。</p>",
        "<ul><li><i>作者</i>王芳<li><i>来源</i>港城日报<li><i>编辑</i>李明</ul>",
    ],
)
@pytest.mark.parametrize("place", ["byline", "after"])
def test_a_whole_credit_block(story, markup, place):
    assert credits_of(story(language="zh", **{place: markup})) == ("王芳", "港城日报", "李明")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("□ 本报记者 王芳", "王芳"),
        ("港城日报全媒体记者 王芳 李明 通讯员 赵小海", "王芳 李明 赵小海"),
        ("本报记者 格桑边觉", "格桑边觉"),
        ("本报记者 阿依古丽·买买提", "阿依古丽·买买提"),
        ("特约记者王芳 实习生李明", "王芳 李明"),
        ("記者：陳怡君 台北報導", "陳怡君"),
        ("【本報記者陳怡君台北報導】", "陳怡君"),
        ("【陳怡君、林志明／綜合報導】", "陳怡君 林志明"),
        ("港城新聞／陳怡君", "陳怡君"),
        ("（港城网 王芳）", "王芳"),
        ("（记者 王芳 文/图）", "王芳"),
        ("（文/王芳 摄/李明）", "王芳"),
        ("（通讯员：王芳，李明）", "王芳 李明"),
        ("[记者 王芳]", "王芳"),
        ("文 | 港城日报记者 王芳", "王芳"),
        ("文/本报记者 王芳 图/本报记者 李明", "王芳"),
        ("图/李明 文/王芳", "王芳"),
        ("文、图/王芳", "王芳"),
        ("图文：王芳", "王芳"),
        ("文 王芳", "王芳"),
        ("文／王芳（港城大学教授）", "王芳"),
        ("王芳 文", "王芳"),
        ("王芳 撰文", "王芳"),
        ("王芳/文 李明/摄", "王芳"),
        ("记者 王芳/文 通讯员 李明/图", "王芳"),
        ("供稿：王芳", "王芳"),
        ("供稿：市水务局 王芳", "王芳"),
        ("供稿：市水务局", ""),
        ("作者：市水务局 王芳", "王芳"),
        ("作者：王芳 港城大学教授", "王芳"),
        ("作者：港城大学研究员王芳", "王芳"),
        ("作者：王芳，港城大学教授", "王芳"),
        ("作者：王芳等", "王芳"),
        ("作者：王芳 李明 赵小海", "王芳 李明 赵小海"),
        ("作者：王芳/李明", "王芳 李明"),
        ("作者：Ada Okafor、Tomas Lind", "Ada Okafor Tomas Lind"),
        ("作者：river_42 阅读：35", "river_42"),
        ("原创作者：海边的猫", "海边的猫"),
        ("作者简介：王芳，港城大学教授。", "王芳"),
        ("本文由 海边的猫 原创", "海边的猫"),
        ("发布者：王芳 浏览：35", "王芳"),
        ("By 王芳", "王芳"),
        ("Author: 王芳", "王芳"),
        ("摄影：李明", ""),
        ("摄影记者 李明", ""),
        ("港城日报记者 李明 摄", ""),
        ("记者 李明／摄影", ""),
        ("图/本报记者 李明", ""),
        ("作者单位：港城大学", ""),
        ("（作者系港城大学教授）", ""),
        ("编辑：李明 审核：赵小海", ""),
    ],
)
@pytest.mark.parametrize("place", ["byline", "last"])
def test_who_wrote_it(story, line, expected, place):
    assert " ".join(story(language="zh", **{place: f"<p>{line}</p>"}).authors) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "这个说法来自原作者（Stephen R. Example），他在第三章里举了很多例子来说明。",
        "《海港》的作者：周明，在书里写过这条航道的来历。",
        "这本书的作者周明是一位老船长。",
        "港务局（周明）负责这一段航道的养护和日常的巡查工作。",
        "十年前，记者 周明 在书里写过这条航道的来历，很多人都读过。",
        "I finished the new novel by Maria Stone on the ferry, and began it again.",
    ],
)
@pytest.mark.parametrize("place", ["byline", "last"])
def test_someone_whom_the_story_speaks_of_did_not_write_it(story, sentence, place):
    assert story(language="zh", **{place: f"<p>{sentence}</p>"}).authors == ()


def test_an_outlet_after_the_time_is_the_source(story):
    assert story("2021-03-07 09:30 港城日报", language="zh").source == "港城日报"


@pytest.mark.parametrize(
    "line",
    [
        "文/王芳 编辑/李明",
        "撰稿：王芳 审核：李明",
        "（责任编辑 李明）",
        "责任编辑李明",
        "【供稿：市水务局】",
        "統籌｜李明",
        "本文来源于：港城日报",
    ],
)
def test_a_closing_credit_is_no_part_of_the_body(line):
    assert is_credit_line(line)
