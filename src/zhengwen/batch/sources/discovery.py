"""Finds the pages that the command's inputs name, and adds them to the plan."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from zhengwen.batch import storage
from zhengwen.batch.errors import page_error
from zhengwen.batch.robots import robots_parser
from zhengwen.batch.sources import kinds
from zhengwen.batch.sources.feeds import read_feed, read_robots
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import Kind, Piece
from zhengwen.batch.sources.streams import FileStream, Stream, gunzipped, narrowed
from zhengwen.batch.sources.url_lists import Listed, read_list
from zhengwen.errors import InputError, OptionError, ZhengwenError
from zhengwen.fetching.sniffing import BLANK, HEAD_BYTES
from zhengwen.page.urls import is_web, masked, without_login

if TYPE_CHECKING:
    from zhengwen.batch.running.plan import Plan
    from zhengwen.batch.running.visitor import Visitor
    from zhengwen.fetching.client import Fetched

MAX_SITEMAP_DEPTH = 4

_WILDCARD = re.compile(r"[*?[]")
_TABLES = ("csv", "tsv")
_ARCHIVES = (Source.WARC, Source.JSONL)
_LISTS = (Source.FEED, Source.ROBOTS, Source.URL_LIST)
_NAMED_AS_LIST = re.compile(r"map|feed|rss|atom|xml|json|urls|links", re.IGNORECASE)


def check_inputs(inputs: Iterable[str], output: str) -> None:
    """Refuse a mistyped input before anything is written."""
    for given in inputs:
        if is_web(given):
            if without_login(given) != given and kinds.by_name(given.split("?")[0]) in _ARCHIVES:
                raise InputError(f"{without_login(given)} needs a login: download the file first")
            continue
        if os.path.exists(given) and not (os.path.isfile(given) or os.path.isdir(given)):
            raise InputError(f"{given} is a pipe or a device: save its content as a file first")
        path = storage.normal(given)
        with storage.reporting("read", given):
            if not given or not (storage.exists(path) or next(_matches(given), None)):
                what = "no file matches" if _WILDCARD.search(given) else "no such file or folder"
                raise InputError(f"{given}: {what}")
        if path == output:
            raise OptionError(f"{given} is both an input and the output: use another folder")


def _matches(given: str) -> Iterator[str]:
    return storage.matches(given) if _WILDCARD.search(given) else iter(())


def _text(raw: Stream) -> Stream:
    return narrowed(gunzipped(raw))


def links_in(url: str, fetched: Fetched) -> Iterator[Listed] | None:
    """Those of a feed, a sitemap or a list of URLs. None if the response is anything else."""
    text = _text(FileStream(io.BytesIO(fetched.content)))
    source = kinds.by_content(head := text.read_at(0, HEAD_BYTES))
    if source is Source.URL_LIST and "html" in fetched.media_type and not kinds.is_only_urls(head):
        return None
    return _links(url, source, text, fetched) if source in _LISTS else None


def _links(name: str, source: Source, text: Stream, fetched: Fetched | None) -> Iterator[Listed]:
    base, charset = (fetched.url, fetched.charset) if fetched else (None, None)
    if source is Source.URL_LIST:
        return read_list(text, table=kinds.extension(name) in _TABLES, charset=charset)
    return read_feed(text, base, charset) if source is Source.FEED else read_robots(text, base)


@dataclass
class Discovery:
    """With `list_page`, an address that is no feed or sitemap goes there, not into the plan.

    It may answer with the feed or sitemap that the page advertises.
    """

    plan: Plan
    inputs: Sequence[str]
    web: Visitor
    list_page: Callable[[str, Fetched], str | None] | None
    _lists_read: set[str] = field(default_factory=set)

    def add(self, given: str) -> None:
        if is_web(given):
            self._add_address(given)
            return
        with storage.reporting("read", given):
            if storage.exists(path := storage.normal(given)):
                self._add_path(path, named=True)
                return
            for match in map(storage.normal, _matches(given)):
                # What `**` finds is what a walk would, so it is treated alike.
                if not ("**" in given and storage.is_folder(match)):
                    self._add_path(match, named="**" not in given)

    def _add_path(self, path: str, *, named: bool) -> None:
        if storage.is_within(path, output := self.web.job.output):
            return
        if not storage.is_folder(path):
            if storage.is_remote(path) or os.path.isfile(path):
                self._add_file(path, storage.size(path), named=named)
            return
        folders = [path]
        while folders:
            for found, size in storage.listing(folders.pop()):
                if os.path.basename(found).startswith("."):
                    continue
                if size is not None:
                    self._add_file(found, size, named=False)
                elif found != output and not storage.exists(f"{found}/{storage.JOB_FILE}"):
                    folders.append(found)

    def _add_file(self, path: str, size: int, *, named: bool) -> None:
        """Only a list that was `named` is followed: a saved site's sitemap must start no crawl."""
        source = kinds.by_name(path)
        if named and kinds.extension(path) == "md":
            source = None  # it may be a list of links
        if source is Source.PAGE and named and self._may_be_list(path):
            with storage.open_file(path) as file:
                if kinds.by_content(_text(FileStream(file)).read_at(0, HEAD_BYTES)) is Source.FEED:
                    source = None
        if source is None or source in _ARCHIVES:
            try:
                with storage.open_file(path) as file:
                    source = self._add_opened(path, FileStream(file), source, named=named)
            except (FileNotFoundError, PermissionError) as error:
                if named:
                    raise
                self._add_problem(path, None, InputError(f"cannot read the file: {error.strerror}"))
                return
        if source is Source.PAGE or (source is Source.OTHER and named):
            self.plan.add(Piece(Kind.PAGE, path), size)
        elif source is Source.OTHER:
            self.plan.add(Piece(Kind.SKIPPED, path, note="the file is not a page or an archive"))
        elif source is not None:
            note = f"a {source.value} is followed only when it is named as an input"
            self.plan.add(Piece(Kind.SKIPPED, path, note=note))

    def _add_opened(
        self, path: str, raw: FileStream, source: Source | None, *, named: bool
    ) -> Source | None:
        """Plan an archive or a list. For any other file, return what it is."""
        text = _text(raw)
        if source is None:
            head = text.read_at(0, HEAD_BYTES)
            source = kinds.by_content(head)
            if head.lstrip(BLANK).startswith(b"{") and not named:
                return Source.OTHER  # a site's own JSON files
            is_text = kinds.is_plain_text(head) or kinds.extension(path) in _TABLES
            if source is Source.OTHER and named and is_text:
                self._add_unknown(path)
                return None
        if source in _ARCHIVES:
            self.plan.add_archive(path, source, raw)
        elif source in _LISTS and named:
            # The user wrote a list of URLs, but not a feed's links.
            home = None if source is Source.URL_LIST else ""
            self.plan.reopen(path)
            self._add_list(path, _links(path, source, text, None), home, ())
        else:
            return source
        return None

    def _add_unknown(self, path: str) -> None:
        error = InputError(
            f"{path} is not a page, a WARC or JSON Lines file, a feed, a sitemap "
            "or a list of URLs that start with http:// or https://"
        )
        if [path] == list(map(storage.normal, self.inputs[:2])):
            raise error  # it was the only input, so there is no job to save
        self._add_problem(path, None, error)

    def _add_address(self, url: str) -> None:
        page = Piece(Kind.URL, None, url=(url := self.web.name(url)))
        source = kinds.by_name(url.partition("?")[0])
        if source in _ARCHIVES:
            with storage.reporting("read", url):
                self._add_file(url.partition("#")[0], 0, named=True)
        elif self.list_page is not None:
            self._add_fetched_list(url, None, url, ())
        elif (
            (source and not (source is Source.PAGE and self._may_be_list(url)))
            or self.plan.knows(page)
            or not self._add_fetched_list(url, None, url, ())
        ):
            self.plan.add(page)

    def _may_be_list(self, name: str) -> bool:
        """Whether what is named like a page is worth reading twice to find out."""
        path = name.split("/", 3)[-1] if is_web(name) else os.path.basename(name)
        is_alone = len(self.inputs) == 1 and not _WILDCARD.search(self.inputs[0].split("?")[0])
        return is_alone or _NAMED_AS_LIST.search(path) is not None

    def _add_fetched_list(
        self, url: str, index: str | None, home: str, via: tuple[str, ...]
    ) -> bool:
        """Return False if the address leads to a page rather than a list.

        `home` is the user's address that led here, and `via` holds the lists between.
        """
        if url in self._lists_read:
            return True
        self.plan.reopen(url)
        try:
            fetched = self.web.fetcher.get_bytes(url, home, via=via)
        except ZhengwenError as error:
            self._add_problem(index, url, error)
            return True
        via = (*via, fetched.url)
        if items := links_in(url, fetched):
            self._lists_read.add(url)
            self._add_list(url, self._with_next_pages(items, home, via), home, via)
        elif self.list_page and index is None and (feed := self.list_page(url, fetched)):
            self._add_listed(url, Listed(1, feed, is_sitemap=True), home, via)
        return items is not None

    def _with_next_pages(
        self, items: Iterator[Listed], home: str, via: tuple[str, ...]
    ) -> Iterator[Listed]:
        """A feed in several pages is read whole, until a page brings no other link."""
        met: set[str | None] = set()
        before = 0
        while (item := next(items, None)) is not None:
            if not item.is_next_page:
                met.add(item.url)
                yield item
            elif item.url and len(met) > before:
                before, url = len(met), without_login(item.url)
                fetched = self.web.fetcher.get_bytes(url, home, via=via)
                if (following := links_in(url, fetched)) is None:
                    raise InputError(f"the next page, {url}, is not a feed")
                items = following

    def _add_list(
        self, name: str, items: Iterator[Listed], home: str | None, via: tuple[str, ...]
    ) -> None:
        robots_parser()  # a missing package stops the job now, not at its first URL
        try:
            for item in items:
                self._add_listed(name, item, home, via)
        except ZhengwenError as error:
            self._add_problem(name, None, error)

    def _add_listed(self, name: str, item: Listed, home: str | None, via: tuple[str, ...]) -> None:
        if item.url is None:
            self._add_problem(name, None, InputError(item.problem), item.place)
            return
        url = self.web.name(item.url) if home is None else without_login(item.url)
        if home is None and self.list_page:
            self._add_address(url)  # the user's own file of list pages
        elif not item.is_sitemap:
            page = Piece(Kind.URL, name, item.place, url=url, home=home, via=via)
            self.plan.add(page._replace(title=item.title, published=item.published))
        elif len(via) > MAX_SITEMAP_DEPTH:
            error = InputError(f"sitemap indexes nest deeper than {MAX_SITEMAP_DEPTH}")
            self._add_problem(name, url, error, item.place)
        elif not self._add_fetched_list(url, name, home or "", via):
            self._add_problem(name, url, InputError("this is not a sitemap or feed"), item.place)

    def _add_problem(
        self, file: str | None, url: str | None, error: Exception, place: int = 0
    ) -> None:
        cause = page_error(error, url).cause
        if not (url or place):
            self.plan.reopen(str(file))
        self.plan.add(Piece(Kind.PROBLEM, file, place, 0, url, masked(str(error)), cause))
