"""The extraction from end to end: read the page once, score it, decide once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from os import PathLike

from zhengwen.article import Article, article_of
from zhengwen.content.decide import decide
from zhengwen.content.model import Content
from zhengwen.errors import OptionError
from zhengwen.methods import density, pinned, vote
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import load_model
from zhengwen.methods.scoring import Scoring
from zhengwen.options import PINS, Options
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.page.queries import encode_queries
from zhengwen.page.urls import without_login
from zhengwen.rules import for_page, warn_of_unmatched


@dataclass(frozen=True, slots=True)
class Extraction:
    """An article with the decisions behind it."""

    content: Content
    article: Article
    # The selectors that match nothing on the page, by the name of their option.
    unmatched: Mapping[str, str] = field(default_factory=dict)


def extract(
    html: bytes | str,
    url: str | None = None,
    *,
    method: str = "auto",
    images: bool = True,
    videos: bool = True,
    links: bool = True,
    encoding: str | None = None,
    body_selector: str | None = None,
    title_selector: str | None = None,
    date_selector: str | None = None,
    author_selector: str | None = None,
    entries_selector: str | None = None,
    remove_selectors: str | Iterable[str] = (),
    fetched_at: datetime | None = None,
    model: str | PathLike[str] | None = None,
    rules: str | PathLike[str] | None = None,
) -> Article:
    """Return the article of a page. A page with no article gives an empty body.

    Args:
        html: The page. Bytes may be in any common encoding.
        url: The page's address, against which links and images are made absolute.
        method: "auto" (the trained model), "vote", "density" or "visual" (needs a browser).
        images: False leaves out images.
        videos: False leaves out video, audio and embeds.
        links: False leaves out links and keeps their text.
        encoding: The encoding of `html`, where detection gets it wrong.
        body_selector: A CSS selector for the elements that hold the body.
        title_selector: A CSS selector for the element that holds the title.
        date_selector: A CSS selector for the element that holds the date.
        author_selector: A CSS selector for the elements that name the authors.
        entries_selector: A CSS selector for the entries of a list page, or for their links.
        remove_selectors: CSS selectors for elements to remove first.
        fetched_at: When the page was fetched; dates such as "2 days ago" need it.
        model: A model file that you trained, in place of the bundled one.
        rules: A TOML file with such selectors for each host.

    Raises:
        InputError: The input is not a page, or is past a limit (`LimitError`).
        OptionError: An option cannot be used.
    """
    removed = (remove_selectors,) if isinstance(remove_selectors, str) else remove_selectors
    options = Options(
        method=method,
        images=images,
        videos=videos,
        links=links,
        encoding=encoding,
        body_selector=body_selector,
        title_selector=title_selector,
        date_selector=date_selector,
        author_selector=author_selector,
        entries_selector=entries_selector,
        remove_selectors=tuple(removed or ()),
        fetched_at=fetched_at,
        model=model,
        rules=rules,
    )
    extraction = run(html, url, options)
    warn_of_unmatched(extraction.unmatched, options, extraction.article)
    return extraction.article


def run(
    html: bytes | str, url: str | None, given: Options, charset: str | None = None
) -> Extraction:
    """`charset` is what the header that came with the page declares."""
    if url is not None and not isinstance(url, str):
        raise OptionError(f"url must be a str, not {type(url).__name__}")
    url = url and without_login(str(url))  # compiled code takes no subclass of `str`
    markup = as_text(html, given.encoding, charset)
    # A saved page often names its own address.
    options = for_page(given, url or parse_page(markup).base_url) if given.rules else given
    if options.method == "visual":
        from zhengwen.methods import visual  # loads the browser layer

        page, seen = visual.see(markup, url, options)
    else:
        page, seen = parse_page(markup, url, options.remove_selectors, options.pins_part), None
    if isinstance(html, bytes):
        encode_queries(page, html, given.encoding, charset)
    pins = {name: css for name in PINS if (css := getattr(options, name))}
    unmatched = {name: css for name, css in pins.items() if page.document.select_one(css) is None}
    if "body_selector" in unmatched:  # a host's rule also meets pages that it was not written for
        options = replace(options, body_selector=given.body_selector)
    extraction = finish(Assessment(page, load_model(options.model)), options, seen)
    return Extraction(extraction.content, extraction.article, unmatched)


def finish(assessment: Assessment, options: Options, seen: Scoring | None = None) -> Extraction:
    """Everything after the page is read. `seen` is what the visual method made of it."""
    content = decide(_score(assessment, options, seen), assessment, options)
    return Extraction(content, article_of(content))


def _score(assessment: Assessment, options: Options, seen: Scoring | None) -> Scoring:
    if options.body_selector is not None:
        return pinned.score(assessment.page, options.body_selector)
    if options.method == "vote":
        return vote.score(assessment.page)
    if options.method == "density":
        return density.score(assessment.page)
    return seen or assessment.scoring
