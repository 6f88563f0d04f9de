# cython: annotation_typing=True
"""The files that a page offers with its article."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from zhengwen.content.selection import Draft, Selection
from zhengwen.page.context import ASIDE, DIALOG, FOOTER, HIDDEN, NAV
from zhengwen.page.enclosing import links_in
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.text import fair_length, tidy
from zhengwen.page.urls import WEB_SCHEMES, absolute_url
from zhengwen.parts import Attachment
from zhengwen.vocabulary import parts

# Between the body and its files stand at most a signature, a label and a few buttons.
MAX_LINES_BETWEEN = 8
MAX_LENGTH_BETWEEN = 300
MAX_LABEL_LENGTH = 40
MAX_NAME_LENGTH = 200

_FILE = re.compile(
    r"\.(?:pdf|ofd|docx?|xlsx?|pptx?|wps|et|dps|od[tsp]|rtf|csv|epub|hwpx?|caj|zip|rar|7z)"
    r"(?=$|[?#&;/\s(（\[])",
    re.IGNORECASE,
)
_HOST = re.compile(r"^(?:\w+:)?//[^/]*")  # .zip and .et also end domains
_DOWNLOAD = re.compile(r"down|attach|file|fujian|[?=]|/\w{16,}$", re.IGNORECASE)
_HEADS_FILES = re.compile(
    r"\W*(?:相[关關]|文[件档檔])?(?:附\s*件|附[录錄檔]|添付|첨부|attachments?\b|anh[aä]ng|anlagen?\b"
    r"|downloads\b|pièces? jointes?|anexos?\b|allegat[oi]\b|приложени|вложени)",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"\W*(?:[点點][击擊此]|click|download|view|open|here|pdf|file|hier|herunterladen"
    r"|下[载載]|查看|[预預][览覽]|[这這][里裡]|此[处處]|[附文]件|\W)*+",
    re.IGNORECASE,
)
_OTHER_PLACES = NAV | FOOTER | ASIDE | DIALOG | HIDDEN
_OTHER_PARTS = parts.COMMENT | parts.ADVERT | parts.MENU | parts.SHARE


def keep_attachments(draft: Draft) -> None:
    """Keep the lines that offer a file, within the body and just below it."""
    page, kept = draft.page, draft.kept
    if True in kept:
        start, end = kept.index(True), len(kept) - 1 - kept[::-1].index(True)
    elif draft.headline is not None:  # a notice may be nothing but its files
        start = end = draft.headline
    else:
        return
    apart = _OTHER_PLACES & ~page.blocks[end].context
    lines = length = 0
    before, offer = None, page.blocks[start]
    for block in page.blocks[start + 1 :]:
        if not block.length:
            continue
        is_open = block.link_length and not kept[block.index] and not block.context & apart
        label = before if is_open and before is not None and _is_label(before) else None
        if is_open and _offers_file(block, label is not None or offer is before, page):
            draft.keep(block.index, "offers a file")
            if label is not None and label.index != draft.headline:
                draft.keep(label.index, "heads a list of files")
            offer = block
            lines = length = 0
        elif block.index > end:
            lines, length = lines + 1, length + block.length
            if lines > MAX_LINES_BETWEEN or length > MAX_LENGTH_BETWEEN:
                return
        before = block


def find_attachments(selection: Selection) -> tuple[Attachment, ...]:
    page = selection.page
    names: dict[str, str] = {}
    for block in selection.kept_blocks():
        for link, text in _file_links(block) if block.link_length else ():
            reference = link.element.attr("href") or ""
            url = absolute_url(reference, page.base_url, (*WEB_SCHEMES, "ftp"))
            if url and not _is_cited(url, text, block, page):
                names.setdefault(url, _name(link, text, block, url))
    for box in _viewers(selection):
        reference = box.element.attr("src") or ""
        # A viewer's address may hold the file's.
        inner = re.search(r"[?&](?:file|url|src)=([^&#]+)", reference)
        reference = unquote(inner[1]) if inner else reference
        if _FILE.search(reference) and (url := absolute_url(reference, page.base_url)):
            names.setdefault(url, tidy(box.element.attr("title") or "") or _file_name(url))
    return tuple(Attachment(url, name) for url, name in names.items())


def _viewers(selection: Selection) -> list[Box]:
    """The frames from the headline to just below the body."""
    kept = [block.index for block in selection.kept_blocks()]
    kept += [] if selection.headline is None else [selection.headline]
    blocks = selection.page.blocks[min(kept) : max(kept) + MAX_LINES_BETWEEN] if kept else []
    media = [block for block in blocks if block.media_inside or not block.text]
    return [box for block in media for box in block.owners if box.tag in ("iframe", "embed")]


def _offers_file(block: Block, is_headed: bool, page: Page) -> bool:
    """Whether the line is there for its file, and is no citation, button or small print."""
    link, text = next(_file_links(block), (None, ""))
    if link is None:
        return False
    if is_headed or _HEADS_FILES.match(block.text) or _FILE.search(text):
        return True
    if block.length > max(2 * fair_length(text), 2 * MAX_LABEL_LENGTH):
        return False
    if (link.cues | block.box.cues | block.box.up().cues) & _OTHER_PARTS:
        return False
    url = absolute_url(link.element.attr("href") or "", page.base_url) or ""
    return _site(url) == _site(page.base_url or "") or _DOWNLOAD.search(url) is not None


def _is_label(block: Block) -> bool:
    is_short = block.length <= MAX_LABEL_LENGTH and not block.link_length
    return is_short and _HEADS_FILES.match(block.text) is not None


def _file_links(block: Block) -> Iterator[tuple[Box, str]]:
    """The links to files, each with its text."""
    line = "".join(block.pieces)  # a listing's text is trimmed
    for link, (start, end) in links_in(block).items():
        element, text = link.element, line[start:end].strip()
        reference = element.attr("href") or ""
        if reference.startswith(("#", "javascript:", "mailto:")):
            continue
        # A script that serves files has the name in the link's text, if anywhere.
        told = f"{text} {element.attr('title')} {element.attr('download')}"
        is_told = "." in told and _FILE.search(told) and _DOWNLOAD.search(reference)
        if is_told or (_FILE.search(reference) and _FILE.search(_HOST.sub("", reference))):
            yield link, text


def _is_cited(url: str, text: str, block: Block, page: Page) -> bool:
    """Whether running text refers to a document on another site."""
    if 2 * block.link_length > block.length or _FILE.search(text) or _HEADS_FILES.match(text):
        return False
    return not _HEADS_FILES.match(block.text) and _site(url) != _site(page.base_url or "")


def _site(url: str) -> list[str]:
    return url.partition("//")[2].partition("/")[0].split(".")[-2:]


def _name(link: Box, text: str, block: Block, url: str) -> str:
    """The link's words, or better ones where it says no more than "download"."""
    stated = (text, link.element.attr("download"), link.element.attr("title"))
    beside = block.text.replace(text, "") if block.length <= MAX_NAME_LENGTH else ""
    for name in (*stated, beside.strip(" :：[]【】()（）|-")):
        if name and not _SAYS_NOTHING.fullmatch(name):
            return tidy(name)
    return _file_name(url)


def _file_name(url: str) -> str:
    return tidy(unquote(urlsplit(url).path.rpartition("/")[2]))
