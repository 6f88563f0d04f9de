import pytest

from tests.browser.support import user_tab
from tests.service.samples import FIRST, PAGE, TITLE


@pytest.fixture(scope="module")
def window():
    with user_tab(locale="en-GB") as window:
        yield window


@pytest.fixture
def tab(client, window):
    tab, requested = window
    requested.clear()
    tab.goto(str(client.base_url))
    return tab


def article(tab):
    return tab.frame_locator("#article")


def test_pasted_html_gives_article_markdown_and_explanation(tab, window, client, site):
    tab.fill("#html", f"{PAGE}<script>fetch('{site.url}')</script>")
    tab.fill("#url", site.url)
    tab.click("#extract")
    assert article(tab).locator("h1").inner_text() == TITLE
    tab.click("[data-panel=markdown]")
    assert tab.inner_text("#markdown").startswith(f"# {TITLE}\n\n{FIRST}")
    tab.click("[data-panel=explanation]")
    assert tab.frame_locator("#explanation").locator(".kept .text").first.inner_text() == FIRST
    assert all(url.removeprefix("blob:").startswith(str(client.base_url)) for url in window[1])
    assert site.connections == 0


def test_images_load_when_the_user_asks(tab, site):
    tab.fill("#html", PAGE)
    tab.fill("#url", site.url)
    tab.click("#extract")
    with tab.expect_response(f"{site.url}/rail.jpg"):
        tab.check("#images")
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
    assert article(tab).locator("h1").inner_text() == TITLE


def test_the_page_speaks_chinese_too(tab):
    assert tab.inner_text("#extract") == "Extract"
    tab.click("#language")
    assert tab.inner_text("#extract") == "提取"
    tab.click("#example")
    assert article(tab).locator("h1").inner_text() == TITLE


def test_a_refusal_is_shown_with_its_cause(tab):
    tab.set_input_files("#file", {"name": "a.pdf", "mimeType": "", "buffer": b"%PDF-1.7"})
    assert "PDF" in tab.inner_text("#status.failed")
