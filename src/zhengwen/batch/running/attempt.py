"""One item, from its bytes to its line in the journal."""

from __future__ import annotations

import pickle
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from html import escape
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, cast

from zhengwen import pipeline
from zhengwen.article import Article, with_comments
from zhengwen.batch.accelerators import json_line
from zhengwen.batch.errors import WALLS, BatchError, PageError, Skipped, page_error
from zhengwen.batch.job import PICKLES, BatchJob, RecordOptions
from zhengwen.batch.output import mirror, records
from zhengwen.batch.output.journal import Fate, Line
from zhengwen.batch.output.state import State
from zhengwen.batch.running import crawled, remarks, soft_errors
from zhengwen.batch.running.visitor import Visitor
from zhengwen.batch.sources.model import SINGLE_PAGES, History, Item, Kind, Loaded, Piece
from zhengwen.batch.sources.scope import Scope, followed_key, url_key
from zhengwen.errors import FetchError, InputError, LimitError, ZhengwenError
from zhengwen.fetching.following import later_pages
from zhengwen.fetching.joining import joined
from zhengwen.fetching.settings import MAX_PAGES
from zhengwen.page.parsing import as_text
from zhengwen.page.urls import is_web
from zhengwen.pipeline import Extraction
from zhengwen.rules import KEYS, for_page
from zhengwen.workers.child import time_limit

if TYPE_CHECKING:
    from zhengwen.fetching.client import Fetched, Fetcher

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
        self._page = Loaded(b"")  # until it has been read
        self._url = item.url
        self._earlier_rule: dict[str, Any] | None = None  # of a stored page, if it has changed
        self._is_mended = False  # whether that change alters its result
        self._marks: list[tuple[str, ...]] = []
        self._notes: dict[str, Any] = {"marks": self._marks}

    def run(self) -> Line:
        job = self._job
        seconds = job.page_timeout + (job.fetch.timeout if job.render else 0)
        try:
            # Fetching has time limits of its own, and its pauses are no fault of the page.
            try:
                fetched = self._fetch() if self._item.load is None else None
            except InputError as error:
                self._page = Loaded(b"", fetched_at=datetime.now(UTC))
                return self._result(self._file_as_notice(error))
            if fetched and fetched.not_modified:
                self._history.pop("retried", None)
                return self._line("unchanged", [])
            with time_limit(seconds):
                first = self._first_page(self._load(fetched))
                if not (job.records.follow_pages or job.records.save_images):
                    return self._result(first.article)
            article = self._completed(first)
            with time_limit(seconds):
                return self._result(article)
        except Exception as error:
            return self._no_result(page_error(error, self._url))

    def blame(self, error: PageError) -> Line:
        """The line of an item that has ended earlier workers."""
        if self._item.load and self._piece.kind in (Kind.JSONL, Kind.JSONL_STREAM):
            with suppress(ZhengwenError):
                self._page = self._item.load()
        return self._no_result(error)

    def _fetch(self) -> Fetched:
        url, history = self._item.url or "", self._history
        # With other selectors, or a cookie that opens a paywall, the same page may read otherwise.
        scope, reading = self._job.crawl, self._reading(history.get("validated_url", url))
        is_same = history.get("options") == reading["options"] and not history.get("paywalled")
        # A first page that is unchanged says nothing of the later ones.
        known = history if is_same and not self._job.records.follow_pages else None
        try:
            fetched = self._visitor.get(url, self._piece.home, self._piece.via, known)
        except FetchError as error:
            self._check_error_page(getattr(error, "content", ""), str(error))
            if scope and error.status in (404, 410) and "revision" in history:
                raise PageError(str(error), "gone") from None
            raise
        if scope and not followed_key(scope, fetched.url):
            raise Skipped(f"it leads to {fetched.url}, which is outside the crawl", "scope")
        if scope and fetched.media_type and "html" not in fetched.media_type:
            raise InputError(f"the response is {fetched.media_type}, not an HTML page")
        reading = self._reading(fetched.url)
        if "revision" in history and history.get("options") != reading["options"]:
            self._earlier_rule = history.get("rule", {})
        history |= reading | History(etag=fetched.etag, last_modified=fetched.last_modified)
        history["validated_url"] = fetched.url
        return fetched

    def _reading(self, url: str) -> History:
        options = replace(for_page(self._job.options, url), rules=None, model=None)
        patterns = scope.include + scope.exclude if (scope := self._job.crawl) else ()
        rule = {key: value for key in KEYS if (value := getattr(options, key))}
        return History(options=records.digest(repr(options), *patterns), rule=rule)

    def _read_as_before(self, page: Loaded) -> Article | None:
        """Two readings of one download tell what the user changed from what the site did."""
        if self._earlier_rule is None:
            return None
        rule: dict[str, Any] = {"rules": None, "entries_selector": None}
        rule |= {k: tuple(v) if isinstance(v, list) else v for k, v in self._earlier_rule.items()}
        return page.extract(replace(self._job.options, **rule)).article

    def _stored(self, article: Article) -> object:
        wanted = self._job.records
        article = with_comments(article) if wanted.comments else article
        if self._job.format == "markdown":
            return article.document(front_matter=wanted.front_matter)
        return article.to_dict(wanted.fields)

    def _check_error_page(self, content: str, message: str) -> None:
        access = None
        with suppress(ZhengwenError), time_limit(self._job.page_timeout):
            access = content and pipeline.extract(content, self._url).access
        if access in WALLS:
            raise PageError(f"{message}: {WALLS[access]}", access)

    def _file_as_notice(self, error: InputError) -> Article:
        """A board may link straight to a PDF. Its entry is then all the page that there is."""
        title, url = self._piece.title, self._url
        if self._job.crawl and not isinstance(error, LimitError):
            raise Skipped(str(error))
        if not (self._job.discover and title and url):
            raise error
        markup = f'<p><a href="{escape(url)}">{escape(title)}</a></p>'
        notice = pipeline.extract(markup, url, body_selector="p")
        if not notice.attachments:
            raise error
        notice = replace(notice, title=None, published=None, kind="article", _provenance=())
        _check_wanted(notice, self._job.records)
        return notice

    def _load(self, fetched: Fetched | None) -> Loaded:
        load = partial(self._visitor.page, fetched) if fetched else self._item.load
        assert load is not None
        try:
            page = load()
        except OSError as error:
            raise BatchError(f"cannot read {self._item.file}: {error}") from error
        self._page = page._replace(fetched_at=page.fetched_at or self._job.options.fetched_at)
        self._url = page.url or self._url
        if fetched or not self._job.render:
            return page
        markup = as_text(page.html, self._job.options.encoding, page.charset)
        return page._replace(html=self._visitor.browser.render_html(markup, page.url).html)

    def _result(self, article: Article) -> Line:
        job, article = self._job, _filled_in(article, self._piece)
        fate = _fate(article)
        if self._piece.kind in SINGLE_PAGES:
            fate = self._compared(article, fate)
            if fate == "unchanged":
                for name in ("doubt", "names", "file"):
                    self._notes.pop(name, None)
                return self._line(fate, [])
        revision = self._history.get("revision", 1)
        head = records.result_head(self._item, article.url, self._page, revision)
        may_be_monitored = self._item.load is None and not job.crawl
        if (job.duplicates or may_be_monitored) and _may_be_reprint(article):
            self._notes["text"] = records.text_note(head, article.fingerprint, article.text)
        index = article.to_dict(records.INDEX_FIELDS) if self._name else {}
        if job.records.comments:
            article = with_comments(article)
        if job.format == PICKLES:
            # Protocol 0 is text, in which a saved site's addresses can be replaced as in JSON.
            return self._line(fate, [{"article": pickle.dumps(article, 0).decode("latin-1")}])
        if job.format != "markdown":
            return self._line(fate, list(records.results(head, article, job.records)))
        file = self._notes.setdefault("file", {})
        if job.crawl:
            file["targets"] = mirror.mark_links(article, job.crawl)
        document = article.document("markdown", front_matter=job.records.front_matter)
        file |= {"path": self._name, "document": document}
        return self._line(fate, [head | index | {"path": self._name}])

    def _extract(self, page: Loaded) -> Extraction:
        extraction = page.extract(self._job.options)
        if scope := self._job.crawl:
            self._notes.setdefault("links", []).extend(crawled.links(extraction, scope))
        return extraction

    def _first_page(self, page: Loaded) -> Extraction:
        job, extraction = self._job, self._extract(page)
        article = extraction.article
        if article.access in WALLS:
            raise PageError(WALLS[article.access], article.access)
        if self._item.load is None:
            earlier = self._read_as_before(page)
            self._is_mended = earlier is not None and self._stored(earlier) != self._stored(article)
            soft_errors.check_revision(article, earlier, self._history)
            self._check_entry(article, extraction.content.shown.page.head.title or "")
        self._marks += remarks.selector_marks(job.options, extraction, is_list=False)
        if self._piece.file is None and article.kind == "index" and article.entries:
            self._marks.append(remarks.LIST_AS_PAGE)
        if job.crawl:
            self._note_crawled(extraction, job.crawl)
        _check_wanted(article, job.records)
        return extraction

    def _note_crawled(self, extraction: Extraction, scope: Scope) -> None:
        article, url = extraction.article, self._url or ""
        self._notes["gist"] = crawled.gist(extraction)
        is_start = followed_key(scope, url) == followed_key(scope, scope.first)
        if not (is_start or "revision" in self._history) and crawled.is_only_a_list(article):
            raise Skipped("the page is only a list, and was read for its links", "list")
        self._notes["names"] = crawled.names(self._item.url or "", article, scope)
        if self._job.format == "markdown":
            # A page keeps its folder, from which its images are addressed.
            self._name = self._history.setdefault("name", mirror.file_name(url, scope))
            title = (is_start and article.site_name) or article.title or self._name
            self._notes["file"] = {"title": title, "anchors": mirror.anchors(extraction)}

    def _completed(self, first: Extraction) -> Article:
        """The article with its later pages and its images, as far as the job wants them."""
        job, article, mark = self._job, first.article, self._marks.append
        home = self._piece.home
        if home is None:  # a stored page names no host
            home = self._piece.url if self._item.load is None else ""

        def load(url: str) -> Extraction:
            fetched = self._visitor.get(url, home, (*self._piece.via, self._url or ""))
            with time_limit(job.page_timeout):
                page = self._visitor.page(fetched)._replace(options=self._page.options)
                return self._extract(page)

        if job.records.follow_pages and is_web(article.url) and article.kind != "index":
            later = list(later_pages(first, load, lambda _: mark(remarks.UNFINISHED), MAX_PAGES))
            article = joined(first, later)
            if job.crawl:
                self._notes["names"] += [url_key(p.article.url or "", job.render) for p in later]
        if (folder := job.records.save_images) is None or not article.images:
            return article
        from zhengwen.fetching.images import with_saved_images

        with tempfile.TemporaryDirectory() as nearby:  # the output may be remote
            article = with_saved_images(
                article,
                cast("Fetcher", self._visitor.fetcher),
                Path(nearby),
                shown_as=PurePosixPath("../" * self._name.count("/"), folder),
                home=home,
                warn=lambda _: mark(remarks.UNSAVED),
            )
            for image in Path(nearby).iterdir():
                State(job.output).write(f"{folder}/{image.name}", [image.read_bytes()])
        return article

    def _check_entry(self, article: Article, page_title: str) -> None:
        is_entry = self._job.discover and self._piece.home is not None
        if is_entry and (doubt := soft_errors.check_entry(article, page_title, self._piece)):
            told = "several addresses give this same short text"
            error = PageError(told, soft_errors.CAUSE, self._url)
            self._notes["doubt"] = [*doubt, records.no_result(self._item, error)]

    def _compared(self, article: Article, fate: Fate) -> Fate:
        """Bring the page's history up to date, and tell whether the page is news."""
        history = self._history
        texts = [article.title, records.without_counters(article.text)]
        digest = records.digest(*texts, *(crawled.addresses(article) if self._job.crawl else ()))
        before = None if self._is_mended else history.get("digest")
        revision = history.get("revision", 0)
        # Earlier releases counted the counters, or knew only the whole of a Markdown file.
        if before and (
            before == digest
            or (not self._job.crawl and before == records.digest(article.title, article.text))
            or (self._name and before == records.digest(article.document()))
        ):
            fate = "unchanged"
        else:
            fate, revision = "revised" if revision else fate, revision + 1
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
        if self._piece.kind in SINGLE_PAGES:
            self._notes["history"] = self._history
        return Line(fate, self._notes, list(map(json_line, rows)))

    def _no_result(self, error: PageError) -> Line:
        fate: Fate = "walled" if error.cause in WALLS else "failed"
        is_excluded = self._job.crawl and error.cause == "robots"
        if is_excluded or isinstance(error, Skipped):
            fate = "skipped"
        notes: dict[str, Any] = {"marks": self._marks}
        if fate == "skipped" and self._piece.kind in SINGLE_PAGES:
            notes["history"] = self._piece.history or {}  # it is not owed
            if "gist" in self._notes:
                notes |= {name: self._notes[name] for name in ("links", "gist")}
            if is_excluded or "gist" in notes:  # a refresh looks at it again
                if notes["history"].keys() & {"first_seen", "revision"} == {"first_seen"}:
                    return Line("unchanged", notes, [])  # it has its skip record already
                notes["history"] = {"first_seen": time.time()} | notes["history"]
        elif error.cause == "gone" and "revision" in self._history:
            self._marks.append(remarks.GONE)
        record = records.no_result(self._item, error.carrying(self._page.id, self._page.meta))
        return Line(fate, notes, [json_line(record)])


def _fate(article: Article) -> Fate:
    if article.access == "paywall":
        return "paywalled"
    return "done" if article.text or article.html else "empty"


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
    """With the title and date that its list gives, where the page has none of its own."""
    found: dict[str, Any] = {}
    if piece.title and not article.title:
        found["title"] = piece.title
    if piece.published:  # only then are the page's own dates looked for
        own = article.published.isoformat()[:10] if article.published else None
        is_change = article.provenance.get("published") == "modified"  # it shows no other time
        if not own or (is_change and piece.published[:10] < own):
            kind = datetime if "T" in piece.published else date
            found["published"] = kind.fromisoformat(piece.published)
    if not found:
        return article
    provenance = {**article.provenance, **dict.fromkeys(found, "list")}
    return replace(article, **found, _provenance=tuple(provenance.items()))
