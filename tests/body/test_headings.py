"""Chinese articles head their sections with bold or numbered lines."""

import pytest

TEXT = "<p>今年汛期来得早，沿江各乡镇已经完成了堤防巡查，并且补足了沙袋、水泵和照明设备。</p>"


def headings(render, *lines):
    markdown = render(TEXT + "".join(f"<p>{line}</p>{TEXT}" for line in lines)).markdown
    return [line for line in markdown.split("\n") if line.startswith("#")]


def test_numbers_give_levels(render):
    assert headings(render, "一、总体要求", "（一）指导思想", "（二）工作目标", "二、重点任务") == [
        "## 一、总体要求",
        "### （一）指导思想",
        "### （二）工作目标",
        "## 二、重点任务",
    ]


@pytest.mark.parametrize(
    "bold",
    [
        "<strong>{}</strong>",
        "　　<b><span>{}</span></b>",
        '<span style="font-weight: 700">{}</span>',
    ],
)
def test_bold_lines(render, bold):
    lines = ("堤防怎样巡查", "物资从哪里来？")
    assert headings(render, *map(bold.format, lines)) == [f"## {line}" for line in lines]


def test_chapters_hold_numbered_sections(render):
    found = headings(render, "第一章 总则", "一、目的", "二、范围", "第二章 职责")
    assert [line.split()[0] for line in found] == ["##", "###", "###", "##"]


def test_a_line_goes_under_a_tagged_heading(render):
    body = render(f"<h2>防汛方案</h2>{TEXT}<p>一、巡查</p>{TEXT}<p>二、物资</p>{TEXT}")
    assert "### 一、巡查" in body.markdown
    assert "<h3>二、物资</h3>" in body.html


@pytest.mark.parametrize(
    "lines",
    [
        ("一、只有一个编号",),
        ("<b>请各单位注意，堤防巡查不得间断。</b>",),
        ("<b>记者：今年有何不同</b>", "<b>记者：物资够不够</b>"),
        ("<b>来源：江城日报</b>",),
        ("<b>重点</b>在于巡查",),
        ("<b>An English line in bold</b>",),
    ],
)
def test_what_is_no_heading(render, lines):
    assert headings(render, *lines) == []


@pytest.mark.parametrize(
    "markup",
    [
        f"<p><b>江城市人民政府关于禁止</b></p><p><b>在堤防范围内取土的通告</b></p>{TEXT}",
        f"<p><b>本报记者周岚发自江城</b></p>{TEXT}",
        f"{TEXT}<p><img src=/a.jpg width=800></p><p><b>巡堤队员正在查看水位</b></p>{TEXT}",
    ],
)
def test_title_blocks_bylines_and_captions_are_no_headings(render, markup):
    assert "#" not in render(markup).markdown


def test_a_numbered_list_stays_a_list(render):
    assert "#" not in render(f"{TEXT}<p>一、沙袋</p><p>二、水泵</p><p>三、照明</p>{TEXT}").markdown


def test_text_is_as_it_was(render):
    assert render(f"<p>一、巡查</p>{TEXT}<p>二、物资</p>{TEXT}").text.startswith("一、巡查\n\n今年")
