"""The browser page, judged by what a user can see and click."""

import json

import pytest

from tests.service.clicking import (
    article,
    choose,
    clipboard,
    expect,
    paste,
    paste_by_key,
    press,
    report,
    sees,
    settle,
)
from tests.service.samples import ATTACHED, COMMENTED, FIRST, LIST, NOTICE, PAGE, REPLY, TITLE, WALL
from zhengwen.cli import main

OTHER_TITLE = "湿地迎来第一批越冬的白鹤"
OTHER = PAGE.replace(TITLE, OTHER_TITLE)
DATED = PAGE.replace(
    "</h1>", " *新*</h1><div class=info>2024年4月12日 09:30 作者：林一舟 来源：青溪日报</div>"
)
PDF = b"%PDF-1.7"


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


@pytest.mark.parametrize("target", ["#html", "#article", "#explanation"])
def test_a_file_dropped_anywhere_is_extracted_in_its_encoding(tab, tmp_path, target):
    paste(tab, OTHER)
    press(tab, "Explanation")
    settle(tab)
    (path := tmp_path / "page.html").write_bytes(PAGE.encode("gbk"))
    tab.locator(target).scroll_into_view_if_needed()
    box = tab.locator(target).bounding_box()
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    mouse = tab.context.new_cdp_session(tab)
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 50, "y": box["y"] + box["height"] / 2}
        mouse.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})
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
    paste(tab, PAGE)
    sees(article(tab), TITLE)
    tab.fill("#url", site.add("/other", OTHER))
    press(tab, "Extract")
    sees(article(tab), OTHER_TITLE)
    press(tab, "Use it as the address of my page instead")
    sees(article(tab), TITLE)
    press(tab, "Fetch this address instead")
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


@pytest.mark.parametrize("is_address_first", [False, True])
def test_a_file_and_its_address_both_count(tab, site, is_address_first):
    if is_address_first:
        tab.fill("#url", f"{site.url}/story")
    choose(tab, PAGE)
    sees(article(tab), TITLE)
    if not is_address_first:
        tab.fill("#url", f"{site.url}/story")
        press(tab, "Extract")
    settle(tab)
    press(tab, "Copy Markdown")
    assert f"{site.url}/rail" in clipboard(tab) and site.connections == 0
    choose(tab, OTHER, "other.html")
    sees(article(tab), OTHER_TITLE)
    expect(tab.locator("#url")).to_have_value("")


def test_a_paste_replaces_the_example(tab):
    press(tab, "Example")
    sees(article(tab), "The night ferry returns")
    paste_by_key(tab, PAGE)
    expect(tab.locator("#html")).to_have_value(PAGE)


@pytest.mark.parametrize(
    "shared", ["【山区茶园】 {}", "看看这篇：{}，来自青溪网", "Read this ({})."]
)
def test_shared_text_is_read_as_its_address(tab, site, shared):
    paste_by_key(tab, shared.format(site.add("/story", PAGE)))
    sees(article(tab), TITLE)


def test_an_address_with_no_scheme_is_fetched_and_http_is_suggested(tab, site):
    address = site.add("/story", PAGE)
    paste_by_key(tab, address.removeprefix("http://"))
    sees(tab, f"The site may not have HTTPS. Try {address}")


def test_a_refused_fetch_advises_saving_the_page_and_keeps_its_address(tab, site):
    paste(tab, site.add("/story", WALL, status=403))
    sees(tab, "Open the page in your browser, save it and drop it here.")
    choose(tab, PAGE)
    sees(article(tab), TITLE)
    expect(tab.locator("#url")).to_have_value(f"{site.url}/story")


def test_the_result_can_be_used_while_the_next_is_extracted(tab):
    paste(tab, DATED)
    sees(article(tab), "Author: 林一舟 · Source: 青溪日报")
    tab.route("**/view?*", lambda route: None)  # never answered
    paste(tab, OTHER)
    sees(tab, "Extracting…")
    for name in ("Explanation", "JSON", "Markdown", "Copy Markdown"):
        press(tab, name)
    assert TITLE in clipboard(tab)


def test_the_article_stays_when_the_language_changes_with_no_server(tab):
    paste(tab, PAGE)
    sees(article(tab), TITLE)
    tab.route("**/view?*", lambda route: route.abort("connectionrefused"))
    press(tab, "中文")
    sees(tab, "服务没有响应")
    sees(article(tab), TITLE)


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
    press(tab, "Copy Markdown")
    assert text in clipboard(tab) and FIRST not in clipboard(tab)
    press(tab, "Explanation")
    sees(report(tab).locator(f"#{name.split()[0].lower()}"), text)


def test_an_entry_of_a_saved_list_can_be_extracted(tab, site):
    site.add("/notice/10.html", PAGE)
    choose(tab, LIST)
    press(tab, "Entries (12)")
    sees(article(tab), "To open these entries, type the page's address")
    tab.fill("#url", f"{site.url}/list.html")
    press(tab, "Extract")
    settle(tab)
    article(tab).get_by_role("button", name="Extract").first.click()
    sees(article(tab), FIRST)


def test_a_wall_and_a_low_confidence_come_with_a_next_step(tab):
    paste(tab, WALL)
    wall = sees(tab, "Open the page in your browser, save it and drop it here.")
    expect(tab.locator("#status")).to_have_text("A check for robots")

    def doubted(route):  # a page that the model doubts would change with each model
        view = route.fetch().json()
        record = json.loads(view["documents"]["json"]) | {"confidence": 0.3}
        view["documents"]["json"] = json.dumps(record)
        route.fulfill(json=view)

    tab.route("**/view?*", doubted, times=1)
    paste(tab, PAGE)
    sees(tab, "The confidence is low, so the body may be wrong. Try another method")
    expect(wall).to_have_count(0)
