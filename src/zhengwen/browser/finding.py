"""Where the user's Chromium is."""

from __future__ import annotations

import os
import shutil

from zhengwen.errors import RenderError

SETTING = "ZHENGWEN_CHROMIUM"
_USUAL_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_HINT = (
    "Install Chromium (on Debian: apt install chromium fonts-noto-cjk) or Google Chrome, "
    f"and put it on PATH or set {SETTING} to its path"
)


def find_chromium(executable: str | os.PathLike[str] | None = None) -> str:
    """The given program, else the one in the setting, else the first usual one."""
    if chosen := executable or os.environ.get(SETTING):
        if found := shutil.which(os.path.expanduser(chosen)):
            return found
        raise RenderError(f"no browser at {os.fspath(chosen)!r}. {_HINT}")
    for name in _USUAL_PROGRAMS:
        if found := shutil.which(name):
            return found
    raise RenderError(f"no browser was found. {_HINT}")
