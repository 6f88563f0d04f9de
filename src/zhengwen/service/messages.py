"""The service's error messages in Chinese."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from importlib.resources import files

MAX_LENGTH = 500  # of a message to match against the patterns


def in_chinese(cause: str, message: str) -> str:
    """A message that the table lacks follows the Chinese for its cause."""
    translated = _translated(message) if len(message) <= MAX_LENGTH else message
    return translated if translated != message else f"{table()['causes'][cause]}（{message}）"


@cache
def table() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("chinese.toml").read_text("utf-8"))


def _translated(message: str) -> str:
    """Each {} of an English message stands for a value, or for another message."""
    for english, chinese in table()["messages"].items():
        if match := re.fullmatch("(.+?)".join(map(re.escape, english.split("{}"))), message):
            return chinese.format(*map(_translated, match.groups()))
    return message
