from html import escape

import pytest
import turbohtml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.browser.support import need_browser, serve, user_tab
from zhengwen import pipeline
from zhengwen.cli import main
from zhengwen.explain.report import inert, report
from zhengwen.options import Options

FIRST = "清明前后是青溪乡最忙的时候。过去，刚采下的鲜叶要靠人背下山，走一趟得四十分钟。"
SECOND = "今年春天，三条单轨运输线在茶园里建成。一台小车一次能运两百公斤，八分钟就到山脚。"
MENU = "".join(f"<li><a href='/{number}'>频道{number}</a>" for number in range(9))
PAGE = f"""<title>山区茶园用上单轨运输车_青溪网</title><div><ul>{MENU}</ul></div>
<h1>山区茶园用上单轨运输车</h1><div class=info>2024年4月12日 09:30 来源：青溪日报</div>
<div class=content><p>{FIRST}</p><p><img src=/rail.jpg width=600 height=400></p>
<p>{SECOND}</p></div><footer>青溪网 版权所有</footer>"""
OWN_ATTRIBUTES = {"class", "id", "style", "title", "lang", "dir", "type", "href"}
OWN_ATTRIBUTES |= {"data-box", "data-method"}


def explained(page=PAGE, url="https://example.com/a", language="en", **options):
    return turbohtml.parse(report(pipeline.run(page, url, Options(**options)), language))


def texts(document, selector):
    return [element.text for element in document.select(selector)]


def test_blocks_have_a_score_a_verdict_and_a_reason():
    document = explained()
    assert texts(document, ".kept .text") == [FIRST, SECOND]
    assert "青溪网 版权所有" in texts(document, ".dropped .text")
    assert "/rail.jpg" in document.select_one(".kept .media").text
    for row in document.select(".row[id]:has(.text)"):
        assert row.attr("style") == f"--score:{row.select_one('.score').text}"
    assert texts(document, ".kept .why")[0] == "kept body high score div.content > p:nth-of-type(1)"
    assert len(document.select("details .row")) == 9


def test_methods_candidates_and_article_are_shown():
    document = explained(method="vote")
    assert texts(document, "#methods td:first-child") == ["vote", "auto", "density"]
    assert texts(document, "#titles .chosen td")[0] == "山区茶园用上单轨运输车"
    assert texts(document, "#dates .chosen td")[0].startswith("2024-04-12 09:30")
    assert FIRST in texts(document, "article p")


def test_a_pinned_body_is_compared_with_every_method():
    document = explained(body_selector="footer")
    assert texts(document, "#methods td:first-child") == ["selector", "auto", "vote", "density"]
    assert texts(document, ".kept .text") == ["青溪网 版权所有"]


def test_what_was_removed_is_listed_with_its_selector():
    document = explained(remove_selectors=("footer", ".content::line-starting('今年')", ".absent"))
    assert texts(document, "#removed .text") == ["1. 青溪网 版权所有", f"2. {SECOND}"]
    assert texts(document, "#removed code")[0] == "footer"


def test_a_selector_that_gives_no_value_is_named():
    assert texts(explained(date_selector="h1"), ".wall") == ["The date_selector h1 gave no value."]


def test_the_visual_method_removes_by_place_once():
    need_browser()
    document = explained(method="visual", remove_selectors=(".content > p:first-child",))
    assert texts(document, "#removed .text") == [f"1. {FIRST}"]
    assert document.select_one("#blocks .media") and SECOND in texts(document, "#blocks .text")


def test_an_empty_page_has_a_report():
    assert texts(explained("<p></p>"), "article") == ["No article was found."]


def test_the_visual_method_says_what_it_did_not_see():
    need_browser()
    document = explained(f"<style>footer {{ display: none }}</style>{PAGE}", method="visual")
    assert texts(document, "#methods td:first-child") == ["visual", "auto", "vote", "density"]
    assert "not seen" in texts(document, ".why")[-1]


def test_the_article_loses_its_addresses_and_keeps_its_shape():
    html = inert(
        '<table><tr><td colspan=2 background=x><a href="/a">1</a><br><img src=b></table>',
        lambda _: "image",
    )
    assert '<td colspan="2">' in html
    assert not turbohtml.parse(html).select("a, img, [background], [href], [src]")


PIECES = ["<script>", "<img src=x>", '"', "'", ">", "</style>", "</title>", " onclick=", "$title"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=6).map("".join))
def test_a_pages_text_stays_text(text):
    value = escape(text)
    page = f"""<html lang="{value}"><title>{value}</title><meta name=author content="{value}">
        <h1>{value}</h1><div class="{value}"><p id="{value}">{FIRST}{value}
        <a href="/{value}">link</a><p><img src="/{value}" alt="{value}"><pre>{value}</pre></div>"""
    document = explained(page, f"https://example.com/{text}")
    assert not document.select("script, img, iframe, link, body style, a:not([href^='#'])")
    assert {
        name for element in document.select("body *") for name in element.attrs
    } <= OWN_ATTRIBUTES


def test_in_a_browser_nothing_of_the_page_runs_or_loads(tmp_path):
    source, output = tmp_path / "page.html", tmp_path / "report.html"
    with serve() as site, user_tab() as (tab, requested):
        extras = f"""<link rel=stylesheet href={site.url}/s><script>window.ran = true</script>
            <video src={site.url}/v poster={site.url}/p></video>
            <iframe src={site.url}/f></iframe>"""
        source.write_bytes(PAGE.replace("<p><img", f"{extras}<p><img").encode("gbk"))
        assert main(["explain", str(source), "--url", site.url, "-o", str(output)]) == 0
        tab.goto(output.as_uri())
        assert (requested, site.connections) == ([output.as_uri()], 0)
        assert tab.evaluate("window.ran") is None
        kept, dropped = tab.locator(".kept").first, tab.locator(".dropped").last
        shade = "row => getComputedStyle(row).backgroundColor"
        assert kept.evaluate(shade) != dropped.evaluate(shade)
        tab.check("#kept-only")
        assert kept.is_visible() and not dropped.is_visible()


def test_the_command_fetches_a_url(capsys):
    with serve() as site:
        assert main(["explain", site.add("/a", PAGE)]) == 0
    assert FIRST in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["absent.html"], "no such file"), (["page.html", "-o", "page.html"], "overwrite")],
)
def test_the_command_names_a_fault(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text(PAGE, "utf-8")
    assert main(["explain", *arguments]) != 0
    assert message in capsys.readouterr().err
    assert (tmp_path / "page.html").read_text("utf-8") == PAGE
