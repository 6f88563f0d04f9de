"""Mending on the browser page. The tests pin a body first, so that no model's choice matters."""

import json
import re

import pytest

import zhengwen
from tests.service.clicking import (
    article,
    choose,
    clipboard,
    expect,
    paste,
    press,
    report,
    sees,
    settle,
)

URL = "https://www.example.org/a"
FERRY = [
    f"On night {number} the ferry left the north pier at half past ten, with forty passengers and "
    "nine bicycles, and reached the far shore of the estuary twenty minutes later than the "
    "harbour board had planned."
    for number in range(1, 31)
]
FOOTER = "Published by the harbour board"


def story(*lines, title="The night ferry returns", after=""):
    return f"""<title>{title}</title><div class="top-menu"><p>Sections</p></div><h1>{title}</h1>
        <div id="t3_9xk2" class="story">{"".join(f"<p>{line}</p>" for line in lines)}</div>{after}
        <footer><div class="note"><p>{FOOTER}</p><p>All rights reserved</p></div></footer>"""


@pytest.fixture
def ruled(tab, tmp_path):
    """Extracts a page as the command does, with the rule that the page hands out."""

    def ruled(page):
        press(tab, "Copy the rule")
        (rules := tmp_path / "sites.toml").write_text(clipboard(tab), "utf-8")
        return zhengwen.extract(page, URL, rules=rules)

    return ruled


def shown(tab):
    """The record on show."""
    settle(tab)
    press(tab, "JSON")
    record = json.loads(tab.text_content("#document"))
    press(tab, "Explanation")
    return record


def load(tab, page, url=URL):
    tab.fill("#url", "")
    paste(tab, page, url)
    press(tab, "Explanation")
    settle(tab)


def act(tab, name):
    press(tab, name)
    settle(tab)


def click(tab, text):
    line = report(tab).locator("[data-box] .text", has_text=text).first
    line.evaluate("line => line.closest('details')?.setAttribute('open', '')")
    line.click()


def mend(tab, text, action):
    click(tab, text)
    act(tab, action)


def pin(tab, page, url=URL):
    load(tab, page, url)
    tab.fill("#selector", "div.story")
    act(tab, "Make it the body")


def test_a_removed_byline_takes_no_text_from_other_pages(tab, ruled):
    page = story(*FERRY[:2], "Reporting: Ann Lee")
    pin(tab, page)
    mend(tab, "Ann Lee", "Remove it")
    sees(report(tab).locator("#removed"), "Reporting: Ann Lee")
    assert shown(tab) == ruled(page).to_dict() and "Ann Lee" not in ruled(page).text
    other = story(*FERRY[:4], "Reporting: Bo Chen")
    assert ruled(other).text.split("\n\n") == [*FERRY[:4], "Reporting: Bo Chen"]
    tab.get_by_label("lines that start alike (1 here)").check()
    settle(tab)
    assert ruled(other).text.split("\n\n") == FERRY[:4]


def test_a_line_between_breaks_is_removed_alone(tab, ruled):
    page = story(f"{FERRY[0]}<br>It's free to subscribe<br>{FERRY[1]}")
    pin(tab, page)
    mend(tab, "subscribe", "Remove it")
    assert shown(tab)["text"] == ruled(page).text
    assert ruled(page).text.split() == " ".join(FERRY[:2]).split()


def test_a_part_with_only_a_place_is_mended_here_alone_or_with_all_like_it(tab, ruled):
    page = story(*FERRY[:3]).replace("<p>On night 2", "<p class=ad>On night 2")
    page = page.replace("<p>On night 3", "<p class=ad>On night 3")
    pin(tab, page)
    mend(tab, "night 2", "Remove it")
    sees(tab, "1 mend applies to this page alone")
    assert shown(tab)["text"].split("\n\n") == [FERRY[0], FERRY[2]]
    assert ruled(page).text.split("\n\n") == FERRY[:3]
    tab.get_by_label("all like this (2 here)").check()
    assert shown(tab)["text"] == ruled(page).text == FERRY[0]


def test_the_only_paragraph_of_its_element_is_not_taken_for_all_paragraphs(tab, ruled):
    pin(tab, story(FERRY[0]).replace("</p></div>\n", f"</p>{FERRY[1]}</div>"))
    mend(tab, "night 1", "Remove it")
    assert shown(tab)["text"] == FERRY[1]
    assert ruled(story(*FERRY[:2])).text.split("\n\n") == FERRY[:2]


def test_a_rule_holds_the_method_and_no_id_of_one_page(tab, ruled):
    page = story(*FERRY[:3])
    load(tab, page)
    tab.get_by_label("Paragraphs vote").check()
    settle(tab)
    click(tab, "night 1")
    press(tab, "Wider")
    sees(tab, "3 blocks")
    act(tab, "Remove it")
    assert shown(tab) == ruled(page).to_dict()
    assert clipboard(tab).endswith('remove_selectors = ["div.story"]\nmethod = "vote"\n')


def test_mends_stay_for_the_site_and_the_preview_is_the_commands(tab, ruled):
    pin(tab, story(*FERRY[:2]))
    for method in ("Paragraphs vote", "A trained model"):
        tab.get_by_label(method).check()
        settle(tab)
    load(tab, story(*FERRY[:2], title="Elsewhere"), "https://example.net/")
    expect(tab.locator("#mends")).to_be_hidden()
    other = story(*FERRY[3:7]).replace("story", "feature")
    choose(tab, f"<link rel=canonical href={URL}>{other}")
    sees(tab, "The rule finds no body on this page")
    assert shown(tab)["text"] == ruled(other).text and FERRY[4] in ruled(other).text
    act(tab, "Undo")
    expect(tab.locator("#mends")).to_be_hidden()


def test_a_pick_does_not_move_when_a_sibling_is_removed(tab):
    cells = ("Developer", "Pier Games", "Publisher", "Harbour Press")
    facts = f"<div class=facts>{''.join(f'<div>{cell}</div>' for cell in cells)}</div>"
    pin(tab, story(FERRY[0], after=facts))
    mend(tab, "Pier Games", "Use as author")
    mend(tab, "Developer", "Remove it")
    assert shown(tab)["authors"] == ["Pier Games"]
    tab.get_by_label("this page alone").check()  # which removes the element itself
    assert shown(tab)["authors"] == ["Pier Games"]


def test_a_body_of_several_parts_leaves_the_title(tab, ruled):
    page = story(*FERRY[:4], after="<h2>Season tickets</h2><div id=fares><p>Ten pounds.</p></div>")
    load(tab, page)
    mend(tab, "Ten pounds", "Make it the body")
    click(tab, FOOTER)
    press(tab, "Wider")
    act(tab, "Add it to the body")
    assert shown(tab) == ruled(page).to_dict()
    assert ruled(page).title == "The night ferry returns"
    assert ruled(page).text.split("\n\n") == ["Ten pounds.", FOOTER, "All rights reserved"]
    act(tab, "Undo all")
    sees(article(tab), FERRY[0])


@pytest.mark.parametrize(
    ("selector", "action", "message"),
    [
        ("h1", "Use as date", "No date could be read there, so nothing was changed."),
        (".absent", "Remove it", "That matches nothing on this page"),
        ("p[", "Remove it", "bad CSS selector"),
    ],
)
def test_a_mend_that_does_nothing_says_so_and_enters_no_rule(tab, selector, action, message):
    load(tab, story(*FERRY[:3]))
    tab.fill("#selector", selector)
    act(tab, action)
    sees(tab, message)
    expect(tab.locator("#mends")).to_be_hidden()
    sees(article(tab), FERRY[0])


def test_a_file_gets_its_rule_once_it_has_an_address(tab, ruled):
    choose(tab, page := story(*FERRY[:3]))
    press(tab, "Explanation")
    settle(tab)
    mend(tab, "Sections", "Make it the body")
    sees(tab, "To get a rule for the site, type the page's address")
    expect(tab.locator("#copy-rule")).to_be_hidden()
    tab.fill("#url", URL)
    act(tab, "Extract")
    assert shown(tab)["text"] == ruled(page).text == "Sections"


def test_the_readers_place_survives_a_mend(tab):
    pin(tab, story(*FERRY))
    lines = [frame(tab).get_by_text(FERRY[20]).first for frame in (report, article)]
    for line in lines:
        line.evaluate("line => scrollBy(0, line.getBoundingClientRect().top - 150)")
    before = [line.bounding_box()["y"] for line in lines]
    tab.fill("#selector", ".story > p:nth-of-type(-n+5)")
    act(tab, "Remove it")
    expect(article(tab).get_by_text(FERRY[0])).to_have_count(0)
    assert [line.bounding_box()["y"] for line in lines] == pytest.approx(before, abs=2)


def test_a_phone_shows_every_reason_and_can_mend(tab):
    tab.set_viewport_size({"width": 375, "height": 700})
    pin(tab, story(*FERRY[:3]))
    assert sees(report(tab), FERRY[0]).bounding_box()["width"] > 280
    sees(report(tab), 'named as a menu <div class="top-menu">')
    report(tab).get_by_label("all reasons").check()
    sees(report(tab), re.compile(r"vote 1.00\s+kept: inside the region"))
    report(tab).get_by_role("link", name="Title candidates").click()
    expect(report(tab).get_by_role("heading", name="Title candidates")).to_be_in_viewport()
    mend(tab, FOOTER, "Make it the body")
    fits = "root => root.scrollWidth <= root.clientWidth"
    assert tab.locator("html").evaluate(fits) and report(tab).locator("html").evaluate(fits)
    press(tab, "Article")
    sees(article(tab), FOOTER)
