"""The report's words, and the core's reasons, in each language."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "zh")


@cache
def chinese(package: str = "zhengwen.explain") -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath("chinese.toml").read_text("utf-8"))
