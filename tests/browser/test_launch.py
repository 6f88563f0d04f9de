import os
import re
import sys

import pytest

from tests.browser.support import need_browser
from zhengwen.browser.chromium import SETTING, Browser, find_chromium
from zhengwen.errors import MissingExtraError, RenderError


def test_without_a_browser_the_error_says_how_to_install_one(monkeypatch):
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setattr("shutil.which", lambda name: None)
    with pytest.raises(RenderError, match=f"apt install chromium.*{SETTING}"):
        find_chromium()


def test_the_setting_names_the_browser(monkeypatch, tmp_path):
    monkeypatch.setenv(SETTING, sys.executable)
    assert find_chromium() == sys.executable
    monkeypatch.setenv(SETTING, str(tmp_path / "absent"))
    with pytest.raises(RenderError, match=r"no browser at .*absent"):
        find_chromium()


def test_without_playwright_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(MissingExtraError, match="render"):
        Browser()


@pytest.mark.parametrize(("user", "sandboxed"), [(0, False), (1000, True)])
def test_only_root_loses_the_sandbox(monkeypatch, tmp_path, user, sandboxed):
    need_browser()
    program = tmp_path / "browser"
    program.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/switches"\nexit 1\n')
    program.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    with Browser(executable=program) as browser, pytest.raises(RenderError, match="did not start"):
        browser.render_html("<p>")
    assert ("--no-sandbox" not in (tmp_path / "switches").read_text()) == sandboxed


def test_chromium_asks_for_no_host_by_itself(monkeypatch, tmp_path):
    need_browser()
    from zhengwen.browser import launch

    log = tmp_path / "net.json"
    monkeypatch.setattr(launch, "_SEALED", (*launch._SEALED, f"--log-net-log={log}"))
    with Browser() as browser:
        browser.render_html("<form><input name=name><input name=email><input name=city></form>")
    hosts = set(re.findall(r'"url":"https?://([^/:"]+)', log.read_text()))
    assert hosts and all(host.endswith(".invalid") for host in hosts)
