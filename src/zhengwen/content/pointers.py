"""Tells the headlines of a site's other stories from the links that a text gives its reader."""

from __future__ import annotations

from urllib.parse import urlsplit

from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.page.context import HEADING, LIST_ITEM, QUOTE, TABLE
from zhengwen.page.model import Block, Box, Page
from zhengwen.page.urls import absolute_url

HEADLINE_LENGTH = 30
TEASER_LINES = 3
_SET_APART = TABLE | LIST_ITEM | HEADING | QUOTE


def drop_teasers(draft: Draft) -> None:
    """A lone box inside an article, with a linked headline and a taste of another story."""
    lines, kept = draft.page.lines, draft.kept
    for block in draft.kept_blocks():
        box = block.inner.widen()
        if box.template.count > 1 or box.last_line - box.first_line > TEASER_LINES:
            continue
        head = lines[box.first_line]
        if head.link_length < head.length or head.context & (TABLE | LIST_ITEM):
            continue
        is_inset = kept[block.index] and box.length * 4 < box.widen().prose
        if is_inset and only_points_on(draft.page, head.inner):
            draft.drop(block.index, Role.RELATED, "a teaser of another story")


def drop_linked_headlines(draft: Draft) -> None:
    """A line between two paragraphs that is all one link to another story."""
    lines = draft.page.lines
    for block in draft.kept_blocks():
        if block.link_length < block.length or block.context & _SET_APART:
            continue
        if not 0 < block.line < len(lines) - 1 or block.inner.length > block.length:
            continue
        before, after = lines[block.line - 1], lines[block.line + 1]
        is_between = all(draft.kept[other.index] and other.prose for other in (before, after))
        if is_between and not introduces(before) and only_points_on(draft.page, block.inner):
            draft.drop(block.index, Role.RELATED, "a teaser of another story")


def introduces(block: Block) -> bool:
    return block.text.endswith((":", "："))


def only_points_on(page: Page, box: Box) -> bool:
    """Whether its links are the page's contents, or as long as headlines and all to this site."""
    links = list(box.element.iter_elements("a"))
    if not links and (around := box.element.closest("a")) is not None:
        links = [around]
    targets = [link.attr("href") or "#" for link in links]
    if all(target.startswith("#") for target in targets):
        return len(targets) > 1
    if box.link_length < HEADLINE_LENGTH * len(targets):
        return False
    hosts = {_host(absolute_url(target, page.base_url)) for target in targets}
    return hosts <= {_host(page.base_url), None}


def _host(url: str | None) -> str | None:
    try:
        return urlsplit(url or "").hostname
    except ValueError:
        return None
