"""Finds the article as an eye does: by where and how large text is drawn."""

from __future__ import annotations

import atexit
from functools import cache

from zhengwen.browser.chromium import Browser
from zhengwen.browser.model import Visit
from zhengwen.methods import density
from zhengwen.methods.scoring import Scoring
from zhengwen.methods.visual.column import score_blocks
from zhengwen.methods.visual.sights import look_at
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.parsing import parse_page


def see(markup: str, url: str | None, options: Options) -> tuple[Page, Scoring]:
    """The page as it was rendered, with no network, and a score for each of its blocks."""
    browser = _shared_browser()
    # Parsing first refuses a page past the limits before the browser labours on it.
    source = parse_page(markup, url, options.remove_selectors, whole=True)
    snapshot = browser.visit(Visit(url, markup, measure=True, remove=options.remove_selectors))
    page, sights = look_at(snapshot, url, options.remove_selectors)
    if (scores := score_blocks(page, sights)) is None:
        # Nothing to read was drawn: the page waits for a script that it could not load.
        return source, density.score(source)
    return page, Scoring(scores)


@cache
def _shared_browser() -> Browser:
    browser = Browser()
    atexit.register(browser.close)
    return browser
