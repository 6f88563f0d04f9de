"""The browser page, judged by what a user can see and click."""

import json

import pytest

import zhengwen
from tests.browser.support import user_tab
from tests.service.samples import ATTACHED, COMMENTED, FIRST, LIST, NOTICE, PAGE, REPLY, TITLE, WALL
from zhengwen.cli import main

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 700}
OTHER_TITLE = "湿地迎来第一批越冬的白鹤"
OTHER = PAGE.replace(TITLE, OTHER_TITLE)
DATED = PAGE.replace("</h1>", " *新*</h1><div class=info>2024年4月12日 09:30</div>")
FOOTER = "本网站由青溪乡融媒体中心主办"
WITH_FOOTER = f"{PAGE}<footer><div class=note><p>{FOOTER}</p><p>青溪网 版权所有</p></div></footer>"
PDF = b"%PDF-1.7"


@pytest.fixture(scope="module")
def window():
    permissions = ["clipboard-read", "clipboard-write"]
    with user_tab(locale="en-GB", permissions=permissions) as window:
        yield window


@pytest.fixture(scope="module")
def fetching(start):
    return start(allow_fetch=True, allow_hosts=("127.0.0.1",), max_bytes=2**20)


@pytest.fixture
def tab(fetching, window):
    tab, requested = window
    requested.clear()
    tab.set_viewport_size(DESKTOP)
    tab.goto(str(fetching.base_url))
    expect(tab.get_by_placeholder("An address to fetch")).to_be_visible()
    yield tab
    if tab.url.startswith("http"):
        tab.evaluate("localStorage.clear()")


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def paste(tab, html, url=""):
    tab.fill("#html", html)
    tab.fill("#url", url)
    tab.click("#extract")


def choose(tab, content, name="page.html"):
    data = content if isinstance(content, bytes) else content.encode()
    with tab.expect_file_chooser() as chooser:
        tab.click("#choose")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def article(tab):
    return tab.frame_locator("#article")


def report(tab):
    return tab.frame_locator("#explanation")


def sees(where, text):
    """The text is drawn, and scrolling brings it into the window."""
    found = where.get_by_text(text).locator("visible=true").first
    expect(found).to_be_visible()
    found.evaluate("element => element.scrollIntoView({block: 'center'})")
    expect(found).to_be_in_viewport()
    return found


def clipboard(tab):
    return tab.evaluate("navigator.clipboard.readText()")


def test_nothing_of_a_pasted_page_runs_or_loads(tab, window, fetching, site):
    paste(tab, f"{PAGE}<script>fetch('{site.url}')</script>", site.url)
    sees(article(tab), TITLE)
    press(tab, "Explanation")
    sees(report(tab), FIRST)
    assert all(url.startswith(str(fetching.base_url)) for url in window[1])
    assert site.connections == 0


def test_images_load_when_the_user_asks(tab, site):
    paste(tab, PAGE, site.url)
    tab.get_by_label("Load images").check()
    # Playwright may miss the first requests of a sandboxed frame, so the site is asked.
    for _ in range(300):
        if "/rail.jpg" in site.requests:
            break
        tab.wait_for_timeout(100)
    assert "/rail.jpg" in site.requests


def test_a_dropped_file_keeps_its_encoding(tab):
    dropped = tab.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "page.html"));
            return transfer;
        }""",
        list(PAGE.encode("gbk")),
    )
    tab.dispatch_event("#html", "drop", {"dataTransfer": dropped})
    sees(article(tab), TITLE)


def test_a_good_file_shows_after_a_bad_one_and_back_leaves_the_page(tab, fetching, site):
    tab.goto(site.add("/before", "<p>Elsewhere"))
    tab.goto(str(fetching.base_url))
    choose(tab, PAGE)
    sees(article(tab), TITLE)
    choose(tab, PDF)
    sees(tab, "the input is a PDF")
    expect(tab.locator("#article")).to_be_hidden()
    choose(tab, OTHER)
    sees(article(tab), OTHER_TITLE)
    press(tab, "Explanation")
    report(tab).get_by_role("link", name="Methods").click()
    tab.go_back()
    sees(tab, "Elsewhere")


def test_copy_and_download_give_what_the_command_prints(tab, tmp_path, capsys):
    (path := tmp_path / "page.html").write_text(DATED, "utf-8")

    def printed(*options):
        assert main([str(path), *options]) == 0
        return capsys.readouterr().out

    def downloaded():
        with tab.expect_download() as download:
            press(tab, "Download")
        return download.value.suggested_filename, download.value.path().read_text("utf-8")

    choose(tab, DATED)
    press(tab, "Copy Markdown")
    assert clipboard(tab) == printed() and "2024-04-12" in printed()
    press(tab, "Markdown")
    tab.get_by_label("Front matter").check()
    sees(tab, "published:")
    assert downloaded() == (f"{TITLE} 新.md", printed("--front-matter"))
    press(tab, "JSON")
    assert downloaded()[1] == printed("--format", "json")


def test_the_latest_source_takes_over(tab, site):
    choose(tab, PAGE)
    sees(article(tab), TITLE)
    tab.fill("#url", site.add("/other", OTHER))
    press(tab, "Extract")
    sees(article(tab), OTHER_TITLE)

    address = "https://example.com/saved"
    head = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n--B\n"
    part = f"Content-Type: text/html; charset=utf-8\nContent-Location: {address}\n\n{PAGE}\n--B--\n"
    choose(tab, head + part, "saved.mhtml")
    sees(article(tab), TITLE)
    press(tab, "Copy Markdown")
    assert "https://example.com/rail" in clipboard(tab)
    press(tab, "Remove the file")
    expect(tab.get_by_text("saved.mhtml")).to_be_hidden()
    expect(tab.locator("#html")).to_be_visible()


def test_an_address_in_the_large_box_is_fetched_once(tab, site):
    paste(tab, site.add("/story", PAGE.encode("gbk"), "text/html; charset=gbk"))
    sees(article(tab), TITLE)
    site.add("/story", OTHER)
    tab.get_by_label("Paragraphs vote").check()
    press(tab, "Explanation")
    sees(report(tab), "vote keeps")
    sees(report(tab), TITLE)
    assert site.connections == 1


def test_chinese_lasts_and_reaches_errors_and_reasons(tab):
    press(tab, "中文")
    tab.reload()
    choose(tab, PDF)
    sees(tab, "输入是 PDF 文件，不是 HTML 网页")
    press(tab, "示例")
    sees(article(tab), TITLE)
    press(tab, "提取依据")
    why = sees(report(tab), "舍弃").locator("..")
    assert not any(word.isascii() for word in why.inner_text().split()[:3])


def test_a_server_that_is_gone_is_named_until_it_is_back(tab):
    tab.route("**/view?*", lambda route: route.abort("connectionrefused"), times=1)
    paste(tab, PAGE)
    message = sees(tab, "Check that zhengwen serve is running")
    press(tab, "Extract")
    sees(article(tab), TITLE)
    expect(message).to_have_count(0)


def test_refusals_name_a_remedy_and_sizes_are_in_megabytes(tab, site):
    paste(tab, f"http://[::ffff:127.0.0.1]:{site.server_port}/")
    sees(tab, "can allow it with --allow-host")
    choose(tab, b" " * (3 * 2**19))
    sees(tab, "The file has 1.5 MB, and this server takes at most 1 MB.")


@pytest.mark.parametrize(
    ("page", "name", "text"),
    [
        (COMMENTED, "Posts (3)", REPLY),
        (LIST, "Entries (12)", NOTICE),
        (ATTACHED, "Attachments (1)", "https://example.com/plan.pdf"),
    ],
    ids=["posts", "entries", "attachments"],
)
def test_records_have_a_tab_and_a_section_of_the_report(tab, page, name, text):
    paste(tab, page, "https://example.com/list.html")
    press(tab, name)
    sees(article(tab), text)
    press(tab, "Explanation")
    sees(report(tab).locator(f"#{name.split()[0].lower()}"), text)


def test_a_wall_and_a_low_confidence_come_with_a_next_step(tab):
    paste(tab, WALL)
    wall = sees(tab, "Open the page in your browser, save it and drop it here.")

    def doubted(route):  # a page that the model doubts would change with each model
        view = route.fetch().json()
        record = json.loads(view["documents"]["json"]) | {"confidence": 0.3}
        view["documents"]["json"] = json.dumps(record)
        route.fulfill(json=view)

    tab.route("**/view?*", doubted, times=1)
    paste(tab, PAGE)
    sees(tab, "The confidence is low, so the body may be wrong. Try another method")
    expect(wall).to_have_count(0)


def test_clicks_mend_the_result_and_give_a_rule_that_works(tab, tmp_path):
    url = "https://www.example.org/a"
    paste(tab, f"<link rel=canonical href={url}>{WITH_FOOTER}")
    press(tab, "Explanation")
    sees(report(tab), FOOTER).click()
    press(tab, "Wider")
    sees(tab, "2 blocks")
    press(tab, "Make it the body")
    sees(article(tab), FOOTER)
    expect(article(tab).get_by_text(FIRST)).to_be_hidden()
    sees(report(tab), "青溪网 版权所有").click()
    press(tab, "Remove it")
    sees(tab, "remove_selectors")
    sees(article(tab), FOOTER)
    expect(article(tab).get_by_text("版权所有")).to_be_hidden()

    press(tab, "Copy the rule")
    (rules := tmp_path / "sites.toml").write_text(clipboard(tab), "utf-8")
    assert zhengwen.extract(WITH_FOOTER, url, rules=rules).text == FOOTER
    press(tab, "Undo all")
    sees(article(tab), FIRST)


def test_a_phone_shows_readable_text_and_can_mend(tab):
    tab.set_viewport_size(PHONE)
    paste(tab, WITH_FOOTER)
    press(tab, "Explanation")
    assert sees(report(tab), FIRST).bounding_box()["width"] > 280
    report(tab).get_by_role("link", name="Title candidates").click()
    expect(report(tab).get_by_role("heading", name="Title candidates")).to_be_in_viewport()
    fits = "root => root.scrollWidth <= root.clientWidth"
    assert tab.locator("html").evaluate(fits) and report(tab).locator("html").evaluate(fits)
    sees(report(tab), FOOTER).click()
    press(tab, "Make it the body")
    sees(article(tab), FOOTER)
