"""Tells the headlines of a site's other stories from the links that a text gives its reader."""

from __future__ import annotations

from urllib.parse import urlsplit

from zhengwen.page.model import Block, Box, Page
from zhengwen.page.urls import absolute_url

HEADLINE_LENGTH = 30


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
