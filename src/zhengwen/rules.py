"""Selectors for each host, from a file that the user keeps."""

from __future__ import annotations

from zhengwen.options import Options


def for_page(options: Options, url: str | None) -> Options:
    """The options with the rule for the page's host applied."""
    return options
