"""What a user does on the browser page."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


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


def settle(tab):
    """Waits until the answer has come, and the frames show it."""
    expect(tab.locator("body")).not_to_have_class(re.compile("busy"))
    tab.wait_for_function("() => [0, 1].every(n => frames[n].document.ondrop)")


def paste_by_key(tab, text):
    tab.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.click("#html")
    tab.keyboard.press("ControlOrMeta+v")
