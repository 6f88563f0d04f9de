"""The extraction from end to end: parse, score, select, read metadata, render."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from os import PathLike

from zhengwen.article import Article
from zhengwen.body.formats import Body
from zhengwen.errors import OptionError
from zhengwen.metadata.model import Metadata
from zhengwen.metadata.read import read_metadata
from zhengwen.methods import density, vote
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import load_model
from zhengwen.methods.scoring import Scoring
from zhengwen.options import Options
from zhengwen.page.model import Page
from zhengwen.page.parsing import as_text, parse_page
from zhengwen.selection.model import Role, Selection
from zhengwen.selection.select import select, select_pinned


@dataclass(frozen=True, slots=True)
class Extraction:
    """An article with the steps that led to it."""

    selection: Selection
    metadata: Metadata
    body: Body
    article: Article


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
    remove_selectors: str | Iterable[str] = (),
    fetched_at: datetime | None = None,
    model: str | PathLike[str] | None = None,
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
        remove_selectors: CSS selectors for elements to remove first.
        fetched_at: When the page was fetched; dates such as "2 days ago" need it.
        model: A model file that you trained, in place of the bundled one.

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
        remove_selectors=tuple(removed or ()),
        fetched_at=fetched_at,
        model=model,
    )
    return run(html, url, options).article


def run(html: bytes | str, url: str | None, options: Options) -> Extraction:
    if url is not None and not isinstance(url, str):
        raise OptionError(f"url must be a str, not {type(url).__name__}")
    markup = as_text(html, options.encoding)
    if options.method == "visual":
        from zhengwen.methods import visual  # loads the browser layer

        page, scoring = visual.see(markup, url, options)
    else:
        page = parse_page(markup, url, options.remove_selectors, bool(options.body_selector))
        scoring = score(page, options)
    return finish(page, scoring, options)


def score(page: Page, options: Options) -> Scoring:
    """Score the page's blocks by any method that needs no browser."""
    if options.method == "vote":
        return vote.score(page)
    if options.method == "density":
        return density.score(page)
    assessment = Assessment(page, load_model(options.model))
    return Scoring(assessment.scores, False, assessment.threshold, assessment)


def finish(page: Page, scoring: Scoring, options: Options) -> Extraction:
    """Everything after scoring, which all methods share."""
    # Whatever method chose the body, the model judges the choice and the page's kind.
    assessment = scoring.assessment or Assessment(page, load_model(options.model))
    if options.body_selector is None:
        selection = select(page, scoring, assessment)
    else:
        selection = select_pinned(page, options.body_selector, assessment.outline)
    metadata = read_metadata(selection, options, assessment.model.ranking)
    if metadata.headline_block is not None:
        selection.drop(metadata.headline_block, Role.HEADLINE, "the headline")
    summary = assessment.summary(selection.kept)
    body = Body(selection, metadata, options)
    # The model never sees a body that comes from structured data, so it cannot judge one.
    kind = "article" if body.is_structured else assessment.kind(summary)
    confidence = 0.5 if body.is_structured else round(assessment.confidence(summary), 3)
    article = Article(
        url=page.url,
        title=metadata.title,
        authors=metadata.authors,
        published=metadata.published,
        modified=metadata.modified,
        source=metadata.source,
        editor=metadata.editor,
        site_name=metadata.site_name,
        language=metadata.language,
        description=metadata.description,
        tags=metadata.tags,
        canonical_url=metadata.canonical_url,
        lead_image=metadata.lead_image,
        kind=kind,
        confidence=confidence,
        _provenance=tuple(metadata.provenance.items()),
        _body=body,
    )
    return Extraction(selection, metadata, body, article)
