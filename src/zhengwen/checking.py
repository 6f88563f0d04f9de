"""Checks the options for many pages or a fetch, so that a bad one is no page's fault."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from zhengwen.errors import OptionError
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.rules import load_rules

OPTION_NAMES = tuple(field.name for field in fields(Options))


def checked_options(given: Mapping[str, Any]) -> Options:
    """From the keyword arguments of `extract`. The files that they name are read too."""
    if unknown := given.keys() - OPTION_NAMES:
        raise OptionError(f"unknown option {min(unknown)!r}")
    removed = given.get("remove_selectors") or ()
    selectors = (removed,) if isinstance(removed, str) else tuple(removed)
    options = Options(**{**given, "remove_selectors": selectors})
    if options.model is not None:
        load_model(options.model)
    if options.rules is not None:
        load_rules(options.rules)
    return options
