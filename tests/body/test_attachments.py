import pytest

from tests.core.pages import CHINESE, paragraphs
from zhengwen import Attachment, extract

SITE = "https://www.example.cn"
FORM = Attachment(f"{SITE}/f/1.doc", "申报表")


def notice(inside="", below="", text=CHINESE):
    return extract(
        f"<title>关于疏浚北航道的通知</title><nav><a href=/guide.pdf>办事指南</a></nav>"
        f"<h1>关于疏浚北航道的通知</h1><div>{paragraphs(text)}{inside}</div>{below}"
        "<footer><a href=/terms.pdf>使用条款</a></footer>",
        f"{SITE}/news/7.html",
    )


@pytest.mark.parametrize(
    "files",
    [
        "<p>附件：<a href=/f/1.doc>申报表</a></p>",
        "<div><a href=#>打印</a></div><h4>相关附件</h4><ul><li><a href=../f/1.doc>申报表</a></ul>",
        "<table><tr><td>附件下载<td><a href=\\f\\1.doc><img src=/i.gif width=16>申报表</a></table>",
        "<p>申报表 <a href=/f/1.doc>[下载]</a></p>",
        "<p><a href=/f/1.doc title=申报表>点击下载</a> <a href=/f/1.doc>预览</a></p>",
    ],
)
@pytest.mark.parametrize("place", ["inside", "below"])
def test_a_file_is_listed_and_stays_a_link(files, place):
    article = notice(**{place: files})
    assert article.attachments == (FORM,)
    assert f"]({FORM.url})" in article.markdown


def test_a_script_serves_the_file_that_the_link_names():
    article = notice(below="<p><a href=/get.jsp?id=4>名单.XLSX</a></p>")
    assert article.attachments == (Attachment(f"{SITE}/get.jsp?id=4", "名单.XLSX"),)


def test_a_notice_that_is_only_its_file():
    assert notice("<p><a href=/f/1.doc>申报表</a></p>", text=()).attachments == (FORM,)


def test_a_file_in_a_viewer():
    article = notice("<iframe src='/viewer.html?file=%2Ff%2F2.pdf'></iframe>")
    assert article.attachments == (Attachment(f"{SITE}/f/2.pdf", "2.pdf"),)


def test_cited_and_distant_files_are_no_attachments():
    cited = f"<p>{CHINESE[0]}见<a href=//journal.example/7.pdf>这项研究</a>。</p>"
    links = "".join(f"<li><a href=/n/{n}.html>第{n}条消息</a>" for n in range(12))
    article = notice(cited, f"<ul>{links}<li><a href=/old.pdf>去年的通知</a></ul>")
    assert article.attachments == ()
