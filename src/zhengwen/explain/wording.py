"""The report's words, and the core's reasons, in each language."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = ("en", "zh")


def wording(language: str) -> Callable[[str], str]:
    """Translates an English phrase of the report. One that the table lacks stays as it is."""
    table = chinese() if language == "zh" else {}
    return lambda phrase: table.get(phrase, phrase)


@cache
def chinese(package: str = "zhengwen.explain") -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath("chinese.toml").read_text("utf-8"))
