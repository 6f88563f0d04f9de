from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


def test_removed_elements_are_not_seen():
    page = f"<div class=first><p>{OTHER * 9}</div><div><p>{STORY}</div>"
    assert see(page, remove_selectors=".first").text == STORY


def test_a_body_that_waits_for_a_missing_script_is_still_found():
    assert see(f"<style>div {{ visibility: hidden }}</style><div><p>{STORY}</div>").text == STORY


def test_an_article_may_go_on_below_the_screenshot():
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


@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.integers(0, 90)] * 2, *[st.integers(1, 30)] * 2), max_size=8))
def test_the_cut_puts_all_ink_in_exactly_one_region(patches):
    np = pytest.importorskip("numpy")
    regions = pytest.importorskip("zhengwen.methods.visual.regions")
    ink = np.zeros((120, 120), dtype=bool)
    for x, y, width, height in patches:
        ink[y : y + height, x : x + width] = True
    covered = np.zeros(ink.shape, dtype=int)
    for left, top, right, bottom in regions.cut(ink):
        covered[top:bottom, left:right] += 1
    assert covered.max() <= 1
    assert covered[ink].all()


def test_a_gutter_is_cut_before_a_band():
    np = pytest.importorskip("numpy")
    regions = pytest.importorskip("zhengwen.methods.visual.regions")
    ink = np.zeros((100, 100), dtype=bool)
    ink[:30, :50] = ink[50:, :50] = ink[10:90, 70:] = True
    assert sorted(regions.cut(ink)) == [(0, 0, 50, 30), (0, 50, 50, 100), (70, 10, 100, 90)]
