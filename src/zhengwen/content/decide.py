"""From a method's scores to the frozen Content."""

from __future__ import annotations

from zhengwen.content import after_article, mending, trimming
from zhengwen.content.access import settle_access
from zhengwen.content.cleaning import clean_region, drop_above_headline, drop_navigation_tables
from zhengwen.content.enclosed import keep_enclosed
from zhengwen.content.media.attachments import keep_attachments
from zhengwen.content.model import Content
from zhengwen.content.records.model import find_records
from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.content.structured import structured_selection
from zhengwen.metadata.model import Metadata
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.scoring import Scoring
from zhengwen.options import Options

FROM_DATA_CONFIDENCE = 0.5  # the model never sees such a body, so it cannot judge one


def decide(scoring: Scoring, assessment: Assessment, options: Options) -> Content:
    """Whatever method gave the scores, the model judges the choice and the page's kind."""
    page = assessment.page
    is_pinned = options.body_selector is not None
    draft = first_draft(scoring, assessment, is_pinned)
    # A pinned body may lie far from the headline, so that is still sought from the model's.
    found = first_draft(assessment.scoring, assessment).kept if is_pinned else draft.kept
    links = assessment.entries if assessment.kind == "index" else ()
    metadata = Metadata(
        page,
        found if True in found else draft.kept,
        options,
        assessment.model.ranking,
        entries={page.lines[link.first].index for link in links},
    )
    draft.headline = metadata.headline_block
    if draft.headline is not None:
        draft.drop(draft.headline, Role.HEADLINE, "the headline")
    if not is_pinned:
        refine(draft, assessment)
        keep_attachments(draft)
    access = settle_access(draft, metadata)
    shown = draft.freeze()
    records = find_records(shown, assessment, metadata, options)
    may_use_data = not is_pinned and access == "open"
    if may_use_data and (body := structured_selection(shown, metadata)):
        return Content(shown, body, records, options, "article", FROM_DATA_CONFIDENCE, access)
    confidence = round(assessment.confidence(assessment.summary(draft.kept)), 3)
    return Content(shown, shown, records, options, records.kind, confidence, access)


def first_draft(scoring: Scoring, assessment: Assessment, is_pinned: bool = False) -> Draft:
    """The body as far as it can be told without the headline, which is sought above it."""
    draft = Draft(assessment.page, scoring)
    if scoring.is_region:
        clean_region(draft)
    trimming.drop_hidden(draft)
    if is_pinned or True not in draft.kept:
        return draft
    if assessment.kind != "forum":  # between posts stand their posters' details
        mending.keep_wholes(draft, assessment.clues.wholes)
        mending.keep_listings(draft)
        mending.keep_lines(draft)
        trimming.drop_repeats(draft)
    trimming.drop_fallbacks(draft)
    trimming.drop_set_phrases(draft)
    trimming.drop_empty_shell(draft)
    return draft


def refine(draft: Draft, assessment: Assessment) -> None:
    if draft.scoring.is_region:
        drop_above_headline(draft)
    is_article = assessment.kind == "article" and True in draft.kept
    if is_article:
        after_article.drop_next_articles(draft)
        after_article.drop_comments(draft, assessment.clues)
        after_article.drop_feed(draft)
    trimming.drop_captions(draft)
    if is_article:
        trimming.drop_datelines(draft)
        trimming.drop_appeals(draft)
        trimming.drop_closing_notices(draft)
    drop_navigation_tables(draft)
    keep_enclosed(draft)
    mending.keep_footnotes(draft)
