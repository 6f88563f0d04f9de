import pytest

from zhengwen.metadata.credits import is_credit_line


@pytest.mark.parametrize(
    "line",
    ["责任编辑：王芳", "（来源：港城市人民政府新闻办公室）", "初审：王芳 复审：李明", "校对｜Ada"],
)
def test_a_credit_line(line):
    assert is_credit_line(line)


@pytest.mark.parametrize(
    "line", ["初审：街道办事处核对材料", "审核：符合条件的，予以公示；", "来源：水从山上来。"]
)
def test_a_step_is_no_credit(line):
    assert not is_credit_line(line)


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("2021-03-07 | 来源<b>港城日报</b> | 16次阅读", "港城日报"),
        ("2021-03-07 来源 港城日报", "港城日报"),
        ("2021-03-07 来源：[<a href='/x'>港城日报</a>]", "港城日报"),
        ("<table><tr><td>来源<td>港城日报</table>", "港城日报"),
        ("作者：王芳来源：港城发布", "港城发布"),
        ("资金来源：市财政", None),
        ('2021-03-07 来源：size="20"', None),
    ],
)
def test_the_source_of_a_story(story, byline, expected):
    assert story(byline, language="zh").source == expected
