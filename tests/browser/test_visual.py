from pathlib import Path

import pytest

import zhengwen
from tests.browser.support import need_browser

PAGES = Path(__file__).with_name("pages")
STORY = "The first boat left the north pier at half past ten with forty passengers on board."
OTHER = "The motor lifts the same iron weights on the same cables, so the clock is unchanged."


def see(html, url=None, **options):
    need_browser()
    return zhengwen.extract(html, url, method="visual", **options)


@pytest.mark.parametrize("path", sorted(PAGES.glob("*.html")), ids=lambda path: path.stem)
def test_layout_wins_where_markup_misleads(path):
    wanted = path.with_suffix(".txt").read_text("utf-8")
    assert see(path.read_bytes()).text.split() == wanted.split()


def test_layout_and_images_are_kept():
    article = see((PAGES / "zh_picture_table_and_list.html").read_bytes(), "https://example.com/a")
    assert article.title == "山区茶园用上单轨运输车"
    assert [image.url for image in article.images] == ["https://example.com/photos/rail.jpg"]
    assert all(tag in article.html for tag in ("<h2>", "<table>", "<ul>"))
    assert "data-zw" not in article.html


def test_no_amount_of_small_print_outweighs_a_story():
    story = [f"{number}. {STORY}" for number in range(4)]
    terms = "".join(f"<p>{number}. {OTHER}" for number in range(120))
    page = f"""<div style="display: flex; gap: 12px">
        <div style="width: 520px; font-size: 13px">{terms}</div>
        <div style="flex: 1"><p>{"<p>".join(story)}</div></div>"""
    assert see(page).text.split("\n\n") == story


def test_a_quotation_in_smaller_type_stays_in_its_story():
    quotation = f'<blockquote style="font-size: 14px">{OTHER}</blockquote>'
    page = f"<div><p>1. {STORY}{quotation}<p>2. {STORY}</div>"
    assert see(page).text.split("\n\n") == [f"1. {STORY}", OTHER, f"2. {STORY}"]


def test_removed_elements_are_not_seen():
    page = f"<div class=first><p>{OTHER * 9}</div><div><p>{STORY}</div>"
    assert see(page, remove_selectors=".first").text == STORY


def test_a_body_that_waits_for_a_missing_script_is_still_found():
    assert see(f"<style>div {{ visibility: hidden }}</style><div><p>{STORY}</div>").text == STORY


def test_an_article_may_go_on_far_below_the_first_screen():
    paragraphs = [f"{number}. {STORY}" for number in range(300)]
    page = "<div>" + "".join(f"<p>{text}" for text in paragraphs)
    assert see(page).text.split("\n\n") == paragraphs


def test_text_under_very_deep_wrappers():
    assert see("<div>" * 2000 + f"<p>{STORY}").text == STORY


def test_a_rendered_url_keeps_the_style_that_hides_a_decoy(browser, site):
    site.add("/site.css", ".story { display: none }", "text/css")
    script = f"<script>real.innerHTML += '<p>{STORY}'</script>"
    page = f"<link rel=stylesheet href=/site.css><p class=story>{OTHER * 9}<div id=real></div>"
    assert see(browser.render_url(site.add("/", page + script)).html).text == STORY


@pytest.mark.parametrize("page", ["", "<img src=a.png>", "<script>document.open()</script>"])
def test_a_page_with_nothing_to_read(page):
    assert see(page).text == ""
