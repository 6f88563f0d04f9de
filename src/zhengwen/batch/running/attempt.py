"""One item, from its bytes to its line in the journal."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from html import escape
from typing import TYPE_CHECKING, Any

from zhengwen import pipeline
from zhengwen.article import Article
from zhengwen.batch.accelerators import json_line
from zhengwen.batch.errors import WALLS, BatchError, PageError, Skipped, page_error
from zhengwen.batch.job import BatchJob, RecordOptions
from zhengwen.batch.output import records
from zhengwen.batch.output.journal import Fate, Line
from zhengwen.batch.running import remarks, soft_errors
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.given import Given
from zhengwen.batch.sources.model import SINGLE_PAGES, History, Item, Kind, Loaded, Piece
from zhengwen.errors import FetchError, InputError, MissingExtraError, ZhengwenError
from zhengwen.page.parsing import as_text
from zhengwen.rules import for_page
from zhengwen.workers.child import time_limit

if TYPE_CHECKING:
    from zhengwen.fetching.client import Fetched

# Notices such as "see the attached file" are alike without being reprints.
MIN_WORDS_OF_A_REPRINT = 20


class Attempt:
    """`name` is the file for the item's Markdown, in a job that writes such files."""

    def __init__(self, job: BatchJob, visitor: Visitor, piece: Piece, item: Item, name: str):
        self._job = job
        self._visitor = visitor
        self._piece = piece
        self._item = item
        self._name = name
        self._history = History(**piece.history or {})
        self._given = Given()
        self._url = item.url
        self._notes: dict[str, Any] = {}

    def run(self) -> Line:
        job = self._job
        try:
            # Fetching has time limits of its own, and its pauses are no fault of the page.
            try:
                fetched = self._fetch() if self._item.load is None else None
            except InputError:
                if (notice := self._file_as_notice()) is None:
                    raise
                return self._result(notice, datetime.now(UTC))
            if fetched and fetched.not_modified:
                self._history.pop("retried", None)
                return self._line(Fate.UNCHANGED, [])
            with time_limit(job.page_timeout + (job.fetch.timeout if job.render else 0)):
                page = self._load(fetched)
                self._url = page.url or self._url
                fetched_at = page.fetched_at or job.options.fetched_at
                return self._result(self._article(page, fetched_at), fetched_at)
        except (BatchError, MissingExtraError):
            raise
        except Skipped as reason:
            return self._no_result(Fate.SKIPPED, reason)
        except Exception as error:
            return self._failure(page_error(error, self._url))

    def blame(self, error: PageError) -> Line:
        """The line of an item that has ended earlier workers."""
        if self._item.load and self._piece.kind in (Kind.JSONL, Kind.JSONL_STREAM):
            with suppress(ZhengwenError):
                self._given = self._item.load().given
        return self._failure(error)

    def _fetch(self) -> Fetched:
        url, history = self._item.url or "", self._history
        # With other selectors, or a cookie that opens a paywall, the same page may read otherwise.
        options = replace(for_page(self._job.options, url), rules=None, model=None)
        reading = records.digest(repr(options))
        known = history if history.get("options") == reading else History()
        if known.get("paywalled"):
            known = History()
        try:
            fetched = self._visitor.get(url, self._piece.home, self._piece.via, known)
        except FetchError as error:
            self._check_error_page(getattr(error, "content", ""), str(error))
            raise
        history |= History(etag=fetched.etag, last_modified=fetched.last_modified, options=reading)
        history["validated_url"] = fetched.url
        return fetched

    def _check_error_page(self, content: str, message: str) -> None:
        access = None
        with suppress(ZhengwenError), time_limit(self._job.page_timeout):
            access = content and pipeline.extract(content, self._url).access
        if access in WALLS:
            raise PageError(f"{message}: {WALLS[access]}", access)

    def _file_as_notice(self) -> Article | None:
        """A board may link straight to a PDF. Its entry is then all the page that there is."""
        title, url = self._piece.title, self._url
        if not (self._job.monitoring.discover and title and url):
            return None
        markup = f'<p><a href="{escape(url)}">{escape(title)}</a></p>'
        notice = pipeline.extract(markup, url, body_selector="p")
        if not notice.attachments:
            return None
        return replace(notice, title=None, published=None, kind="article", _provenance=())

    def _load(self, fetched: Fetched | None) -> Loaded:
        if fetched is not None:
            return self._visitor.page(fetched)
        assert self._item.load is not None
        try:
            page = self._item.load()
        except OSError as error:
            raise BatchError(f"cannot read {self._item.file}: {error}") from error
        self._given = page.given
        if not self._job.render:
            return page
        markup = as_text(page.html, self._job.options.encoding, page.charset)
        return page._replace(html=self._visitor.browser.render_html(markup, page.url).html)

    def _result(self, article: Article, fetched_at: datetime | None) -> Line:
        job, article = self._job, _filled_in(article, self._piece)
        _check_wanted(article, job.records)
        fate = _fate(article)
        if self._piece.kind in SINGLE_PAGES:
            fate = self._compared(article, fate)
            if fate is Fate.UNCHANGED:
                self._notes.pop("doubt", None)
                return self._line(fate, [])
        revision = self._history.get("revision", 1)
        head = records.result_head(self._item, article.url, self._given, fetched_at, revision)
        if (job.monitoring.duplicates or self._item.load is None) and _may_be_reprint(article):
            self._notes["text"] = records.text_note(head, article.fingerprint, article.text)
        if self._name:
            rows = [records.markdown_result(head, article, job.records, self._name)]
        else:
            rows = list(records.results(head, article, job.records))
        return self._line(fate, rows)

    def _article(self, page: Loaded, fetched_at: datetime | None) -> Article:
        job, piece = self._job, self._piece
        options = replace(self._given.over(job.options), fetched_at=fetched_at)
        extraction = pipeline.run(page.html, page.url, options, page.charset)
        article = extraction.article
        if article.access in WALLS:
            raise PageError(WALLS[article.access], article.access)
        if self._item.load is None:
            self._check_substitute(article, extraction.content.shown.page.head.title or "")
        marks = list(remarks.selector_marks(job.options, extraction, is_list=False))
        if piece.file is None and article.kind == "index" and article.entries:
            marks.append(remarks.LIST_AS_PAGE)
        if marks:
            self._notes["marks"] = marks
        return article

    def _check_substitute(self, article: Article, page_title: str) -> None:
        soft_errors.check_revision(article, self._history)
        is_entry = self._job.monitoring.discover and self._piece.home is not None
        if is_entry and (doubt := soft_errors.check_entry(article, page_title, self._piece)):
            error = PageError("several addresses give this same short text", soft_errors.CAUSE)
            record = records.no_result(self._item, self._url, self._given, error)
            self._notes["doubt"] = [*doubt, record]

    def _compared(self, article: Article, fate: Fate) -> Fate:
        """Bring the page's history up to date, and tell whether the page is news."""
        history = self._history
        digest = records.digest(article.title, records.without_counters(article.text))
        before, revision = history.get("digest"), history.get("revision", 0)
        # Earlier releases counted the counters, or knew only the whole of a Markdown file.
        if before and (
            before in (digest, records.digest(article.title, article.text))
            or (self._name and before == records.digest(article.document()))
        ):
            fate = Fate.UNCHANGED
        else:
            fate, revision = Fate.REVISED if revision else fate, revision + 1
        history |= History(revision=revision, digest=digest)
        if self._item.load is None:
            history.setdefault("first_seen", time.time())
            history["paywalled"] = article.access == "paywall"
            history["fingerprint"] = article.fingerprint if _may_be_reprint(article) else ""
            history["words"] = article.word_count
            if not history["paywalled"]:
                history.pop("retried", None)
        return fate

    def _line(self, fate: Fate, rows: list[dict[str, Any]]) -> Line:
        lines = list(map(json_line, rows))
        if self._piece.kind in SINGLE_PAGES:
            self._notes["history"] = self._history
        return Line(fate, self._notes, lines)

    def _failure(self, error: PageError) -> Line:
        if error.id is not None or error.meta is not None:
            self._given = Given(error.id, error.meta)
        return self._no_result(Fate.WALLED if error.cause in WALLS else Fate.FAILED, error)

    def _no_result(self, fate: Fate, error: PageError | Skipped) -> Line:
        self._notes = {"marks": self._notes.get("marks", ())}
        if fate is Fate.SKIPPED and self._piece.kind in SINGLE_PAGES:
            self._notes["history"] = self._piece.history or {}  # it is not owed
        url = getattr(error, "url", None) or self._url
        record = records.no_result(self._item, url, self._given, error)
        return Line(fate, self._notes, [json_line(record)])


def _fate(article: Article) -> Fate:
    if article.access == "paywall":
        return Fate.PAYWALLED
    return Fate.DONE if article.text or article.html else Fate.EMPTY


def _may_be_reprint(article: Article) -> bool:
    # Teasers are short, and share the wall's own words.
    return article.access == "open" and article.word_count >= MIN_WORDS_OF_A_REPRINT


def _check_wanted(article: Article, wanted: RecordOptions) -> None:
    if wanted.kind and article.kind not in wanted.kind:
        raise Skipped(f"the kind is {article.kind}, not {' or '.join(wanted.kind)}", "kind")
    if wanted.language:
        tag = f"{article.language or ''}-".lower()
        if not any(tag.startswith(f"{language}-") for language in wanted.language):
            told = f"{article.language or 'unknown'}, not {' or '.join(wanted.language)}"
            raise Skipped(f"the language is {told}", "language")
    if wanted.min_confidence and article.confidence < wanted.min_confidence:
        told = f"{article.confidence:g}, below {wanted.min_confidence:g}"
        raise Skipped(f"the confidence is {told}", "confidence")


def _filled_in(article: Article, piece: Piece) -> Article:
    """With the title and date that its list gives, where the page has none."""
    found: dict[str, Any] = {}
    if piece.title and not article.title:
        found["title"] = piece.title
    if piece.published and not article.published:
        kind = datetime if "T" in piece.published else date
        found["published"] = kind.fromisoformat(piece.published)
    if not found:
        return article
    provenance = {**article.provenance, **dict.fromkeys(found, "list")}
    return replace(article, **found, _provenance=tuple(provenance.items()))
