"""The report's words, and the core's reasons, in each language."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "zh")

Say = Callable[[str], str]


def wording(language: str) -> Say:
    """Translates an English phrase. One that the table lacks stays as it is."""
    table = chinese() if language == "zh" else {}
    return lambda phrase: table.get(phrase, phrase)


@cache
def chinese() -> Mapping[str, str]:
    return tomllib.loads(files(__package__).joinpath("chinese.toml").read_text("utf-8"))
