"""A page's kind, posts, entries and next page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from zhengwen.content.records.entries import entries_of, pinned_links
from zhengwen.content.records.pagers import NextLink, next_links
from zhengwen.content.records.posts import FoundPost, posts_of, signatures
from zhengwen.content.selection import Selection
from zhengwen.metadata.dates.grammar import DateReader, day_of
from zhengwen.metadata.model import Metadata
from zhengwen.metadata.ranking import Ranking
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.records.candidates import Candidate
from zhengwen.options import Options
from zhengwen.parts import Entry

SAMPLE = 4  # posts that show where a thread keeps its names, and how it writes dates
LEAST_CHANCE = 0.1  # of an entry, on a page that only its reader calls a list
COMMENT_CHANCE = 0.4  # of the likeliest comment
LEAST_ENTRIES = 3
_DECLARED = ("meta", "json-ld")
NOTICE_LENGTH = 300  # more prose beside pinned entries is an article


@dataclass(frozen=True)
class Records:
    """Their details are read on first use."""

    shown: Selection
    options: Options
    kind: str
    stated: Metadata  # what the page says, whatever its kind
    ranking: Ranking
    links: Sequence[Candidate]  # its entries, if it is a list
    texts: Sequence[Candidate]
    is_list: bool

    @property
    def is_thread(self) -> bool:
        """Whether the posts are the body, and not comments on it."""
        return self.kind == "forum" and bool(self.texts)

    @property
    def thread(self) -> tuple[FoundPost, ...]:
        return self.posts if self.is_thread else ()

    @cached_property
    def posts(self) -> tuple[FoundPost, ...]:
        if not self.texts:
            return ()
        posts = posts_of(self.shown, self.texts, self.ranking, self._reader)
        if not self.is_thread:
            return posts
        author, day = self._starter
        if len(posts) == 1 and not (author or day or self.stated.authors):
            return ()  # one text that nobody signs is no post
        return replace(posts[0], author=author, published=day), *posts[1:]

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        if not self.is_list:
            return ()
        return entries_of(self.shown.page, self.links, self.ranking, self._reader)

    @cached_property
    def next_url(self) -> str | None:
        page = self.shown.page
        links = self.next_links(page.url or page.base_url or "", likely=True)
        return links[0].url if links else None

    def next_links(self, url: str, likely: bool = False) -> list[NextLink]:
        kind = "index" if self.is_list else self.kind
        return next_links(self.shown.page, url, kind, self.ranking, likely)

    def of_known_list(self) -> Records:
        """With the entries that the page has if it is a list."""
        links = [link for link in self.links if link.chance >= LEAST_CHANCE]
        return self if self.is_list else replace(self, links=links, is_list=bool(links))

    @cached_property
    def metadata(self) -> Metadata:
        """A thread is signed by its starter. The names and dates on a list are its entries'."""
        stated, options = self.stated, self.options
        changes: dict[str, object] = {}
        if self.kind == "index" and self._is_surely_list:
            changes = {"authors": (), "published": None, "modified": None}
        elif self.is_thread:
            author, day = self._starter
            changes = {"authors": (author,)} if author else {}
            # The page's own data may give the same day with its time and zone.
            if day and not (stated.published and day_of(stated.published) == day):
                changes["published"] = day
        if options.author_selector:
            changes.pop("authors", None)
        if options.date_selector:
            changes.pop("published", None)
        return stated.replaced("first post", **changes) if changes else stated

    @property
    def _is_surely_list(self) -> bool:
        """A short post with a link or two may pass for one, but declares a date of its own."""
        if len(self.links) < LEAST_ENTRIES and self.stated.origin("published") in _DECLARED:
            return False
        return any(link.chance >= 0.5 for link in self.links)

    @cached_property
    def _starter(self) -> tuple[str | None, date | None]:
        names, days, _ = signatures(
            self.shown.page, self.texts[:SAMPLE], self.ranking, self._reader
        )
        return names[0], days[0]

    @property
    def _reader(self) -> DateReader:
        return DateReader(self.stated.language, self.options.fetched_at)


def find_records(
    shown: Selection, assessment: Assessment, metadata: Metadata, options: Options
) -> Records:
    page, kind, links, texts = shown.page, assessment.kind, assessment.entries, assessment.posts
    pinned = pinned_links(page, options.entries_selector) if options.entries_selector else []
    if pinned:
        links = pinned
        listed = range(pinned[0].first, pinned[-1].last)
        prose = sum(block.prose for block in shown.kept_blocks() if block.line not in listed)
        # A host's rule for its lists also meets its articles.
        is_article = kind == "article" and prose > min(NOTICE_LENGTH, 30 * len(listed))
        kind = kind if is_article else "index"
    apart = [text for text in texts if not _is_kept(shown, text)]
    if kind == "forum" and True in shown.kept and 0 < len(apart) == len(texts):
        kind = "article"  # a thread's posts are its body
    elif kind == "article" and True not in shown.kept and shown.headline is None:
        kind = "other"
    if kind == "index":
        texts = []
    elif kind != "forum":  # comments are what the body does without
        texts = apart
        texts = texts if any(text.chance >= COMMENT_CHANCE for text in texts) else []
    ranking = assessment.model.ranking
    return Records(
        shown, options, kind, metadata, ranking, links, texts, kind == "index" or bool(pinned)
    )


def _is_kept(shown: Selection, text: Candidate) -> bool:
    lines = shown.page.lines
    return True in shown.kept[lines[text.first].index : lines[text.last - 1].index + 1]
