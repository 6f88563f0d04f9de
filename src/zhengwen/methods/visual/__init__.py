"""Finds the article as an eye does: by where and how large text is drawn."""

from __future__ import annotations

import atexit
import threading
from importlib.util import find_spec

from zhengwen.browser.chromium import Browser
from zhengwen.browser.model import Visit
from zhengwen.errors import MissingExtraError
from zhengwen.methods import density
from zhengwen.methods.scoring import Scoring
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.parsing import parse_page

_lock = threading.Lock()
_browser: Browser | None = None


def see(markup: str, url: str | None, options: Options) -> tuple[Page, Scoring]:
    """The page as it was rendered, with no network, and a score for each of its blocks."""
    if not all(find_spec(name) for name in ("playwright", "numpy", "PIL")):
        raise MissingExtraError.naming("The visual method", "render")
    from zhengwen.methods.visual.column import score_blocks
    from zhengwen.methods.visual.regions import segment
    from zhengwen.methods.visual.sights import look_at

    # Parsing first refuses a page past the limits before the browser labours on it.
    source = parse_page(markup, url, options.remove_selectors, whole=True)
    if not source.blocks and source.document.find("script") is None:
        return source, Scoring([])
    visit = Visit(url, markup, measure=True, remove=options.remove_selectors)
    snapshot = _shared_browser()._visit(visit)
    page, sights = look_at(snapshot, url, options.remove_selectors)
    scores = score_blocks(page, sights, segment(snapshot.screenshot, sights))
    if scores is None:
        # Nothing to read was drawn: the page waits for a script that it could not load.
        return source, density.score(source)
    return page, Scoring(scores, is_region=True)


def _shared_browser() -> Browser:
    global _browser
    with _lock:
        if _browser is None:
            _browser = Browser()
            atexit.register(_browser.close)
        return _browser
