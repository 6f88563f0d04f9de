"""From a URL to its article."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.checking import checked_options
from zhengwen.errors import OptionError
from zhengwen.fetching.client import Fetched, Fetcher
from zhengwen.fetching.following import later_pages
from zhengwen.fetching.images import with_saved_images
from zhengwen.fetching.joining import joined
from zhengwen.fetching.settings import MAX_PAGES, FetchSettings
from zhengwen.fetching.walls import naming_walls
from zhengwen.options import Options
from zhengwen.pipeline import Extraction
from zhengwen.rules import warn_of_unmatched

if TYPE_CHECKING:
    from zhengwen.browser.chromium import Browser

_log = logging.getLogger("zhengwen")


def extract_url(
    url: str,
    *,
    timeout: float = 30.0,
    retries: int = 2,
    headers: Mapping[str, str] | None = None,
    cookies: Mapping[str, str] | None = None,
    allow_hosts: Iterable[str] = (),
    follow_pages: bool = False,
    max_pages: int = MAX_PAGES,
    save_images: str | PathLike[str] | None = None,
    browser: Browser | None = None,
    **options: Any,
) -> Article:
    """Fetch a page and return its article, whose `url` is the address after redirects.

    A later page or an image that cannot be had is logged as a warning on the "zhengwen" logger.

    Args:
        url: An http or https URL.
        timeout: The seconds that one download may take, redirects included.
        retries: Further tries after a lost connection or a busy server.
        headers: Sent to the URL's own host only, but for User-Agent, Accept and Accept-Language.
        cookies: Names and values, sent to the URL's own host only.
        allow_hosts: Private names and networks to which a public page may lead.
        follow_pages: True joins an article that is split over pages.
        max_pages: The most pages to join.
        save_images: A folder to store the images in; the article then points at the files.
        browser: Loads the pages in this browser, so that their scripts run.
        **options: The keyword arguments of `extract`; `fetched_at` defaults to now.

    Raises:
        FetchError: The page could not be fetched. After an HTTP error, `status` holds its code.
        InputError: The URL does not lead to a page, or to one past a limit (`LimitError`).
        OptionError: An option cannot be used.
    """
    checked = checked_options(options)
    if not (isinstance(max_pages, int) and max_pages >= 1):
        raise OptionError(f"max_pages must be a whole number from 1 up, not {max_pages!r}")
    hosts = (allow_hosts,) if isinstance(allow_hosts, str) else tuple(allow_hosts)
    settings = FetchSettings(timeout, retries, headers or (), cookies or (), allow_hosts=hosts)
    pages = max_pages if follow_pages else None
    images = None if save_images is None else (Path(save_images), Path(save_images))
    first, article = fetch_article(url, settings, checked, browser, pages, images, _log.warning)
    warn_of_unmatched(first.unmatched, checked, first.article)
    return article


def extraction_of(page: Fetched, options: Options) -> Extraction:
    options = replace(options, fetched_at=options.fetched_at or page.fetched_at)
    return pipeline.run(page.content, page.url, options, page.charset)


def fetch_article(
    home: str,
    settings: FetchSettings,
    options: Options,
    browser: Browser | None,
    max_pages: int | None,
    images: tuple[Path, Path] | None,
    warn: Callable[[str], None],
    saved: Extraction | None = None,
) -> tuple[Extraction, Article]:
    """The first page, which is `saved` or at `home`, and the article of up to `max_pages`.

    `images` is the folder for its pictures, and the name that their URLs give that folder.
    Only `home`'s host gets headers and cookies.
    """

    def load(url: str, via: tuple[str, ...] = ()) -> Extraction:
        if browser is None:
            with naming_walls():
                return extraction_of(fetcher.get(url, home=home, via=via), options)
        page = fetcher.render(browser, url, home=home, via=via)
        return extraction_of(page, replace(options, encoding=None))

    with Fetcher(settings) as fetcher:
        first = saved or load(home)
        article = first.article
        if max_pages:
            load_later = partial(load, via=(article.url or "",))
            article = joined(first, later_pages(first, load_later, warn, max_pages))
        if images:
            folder, name = images
            article = with_saved_images(
                article, fetcher, folder, shown_as=name, home=home, warn=warn
            )
    return first, article
