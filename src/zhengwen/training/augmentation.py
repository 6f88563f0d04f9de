"""Altered copies of labelled pages, for the kinds of page that the corpus is short of."""

from __future__ import annotations

import zlib
from random import Random

from zhengwen.page import context
from zhengwen.page.model import Page

_LANDMARKS = {"article", "main", "nav", "aside", "header", "footer", "section"}
_LANDMARK_BITS = context.ARTICLE | context.MAIN | context.NAV | context.ASIDE
_LANDMARK_BITS |= context.HEADER | context.FOOTER | context.ARTICLE_BODY
QUOTE_LENGTH = 10
_ALPHABETS = ((ord("a"), 26), (ord("A"), 26), (ord("а"), 32), (ord("α"), 25), (ord("一"), 2000))


def alter(
    page: Page, targets: list[float], records: list[range], is_article: bool, random: Random
) -> list[float]:
    """Change the page in place, and return the targets of the blocks that are left.

    `records` has the blocks of each entry of a list, or of each post of a thread.
    """
    naming = random.random()
    if naming < 0.5:
        _hide_names(page, scramble=naming < 0.25)
    if random.random() < 0.4:
        _flatten_landmarks(page)
    if random.random() < 0.5:
        page.url = None
        page.head.meta.clear()
        page.head.json_ld.clear()
    left = set(range(len(targets)))
    if is_article:
        shape = random.random()
        if shape < 0.15:
            _break_lines(page, targets)
        elif shape < 0.3:
            _retag_paragraphs(page, random.choice(["div", "section"]))
        if random.random() < 0.45:
            left -= _cut_short(page, targets, random.choice([1, 1, 2, 3, 4, 5]))
    elif random.random() < 0.4:  # as on a last page
        left.difference_update(*records[random.choice([1, 1, 2, 3, 5]) :])
    if random.random() < 0.45:
        left -= _prune_furniture(page, targets, random).difference(*records)
    page.blocks = [page.blocks[index] for index in sorted(left)]
    targets = [targets[block.index] for block in page.blocks]
    for index, block in enumerate(page.blocks):
        block.index = index
    return targets


def translate(page: Page, random: Random) -> None:
    """As in a language that the corpus lacks: each word becomes one that no model knows."""
    cipher: dict[int, int] = {}
    for first, count in _ALPHABETS:
        shift = random.randrange(1, count)
        cipher |= {first + place: first + (place + shift) % count for place in range(count)}
    # The lines that the head quotes stay, or they would no longer match it.
    head = page.head
    quoted = f"{head.title} {head.content('og:title')} {head.content('description')}"
    for block in page.blocks:
        if len(block.text) < QUOTE_LENGTH or block.text[:QUOTE_LENGTH] not in quoted:
            block.text = block.text.translate(cipher)


def _hide_names(page: Page, scramble: bool) -> None:
    """As on a site with generated class names, or with none."""
    for box in page.boxes:
        digest = f"{zlib.crc32(box.classes.encode()):x}".translate(_AS_LETTERS)
        box.classes = digest if scramble and box.classes else ""
        box.names = ""
        box.cues = 0


_AS_LETTERS = str.maketrans("0123456789", "qzxjkwvyhg")


def _flatten_landmarks(page: Page) -> None:
    for box in page.boxes:
        box.context &= ~_LANDMARK_BITS
        if box.tag in _LANDMARKS:
            box.tag = "div"
    for block in page.blocks:
        block.context &= ~_LANDMARK_BITS


def _break_lines(page: Page, targets: list[float]) -> None:
    """As if the paragraphs were parted by <br> alone."""
    paragraphs = {
        block.box: block.box.up()
        for block, target in zip(page.blocks, targets, strict=True)
        if target > 0.5 and block.box.tag == "p" and block.box.up().is_block
    }
    for block in page.blocks:
        if block.box in paragraphs:
            block.box, block.breaks = paragraphs[block.box], 2
            block.owners = tuple(paragraphs.get(box, box) for box in block.owners)
    for box in page.boxes:
        if box.parent in paragraphs:
            box.parent = paragraphs[box.parent]


def _retag_paragraphs(page: Page, tag: str) -> None:
    for box in page.boxes:
        if box.tag == "p":
            box.tag = tag


def _cut_short(page: Page, targets: list[float], paragraphs: int) -> set[int]:
    """As a notice or a news flash: all after the first paragraphs of the body goes."""
    body = [block for block in page.blocks if targets[block.index] > 0.5]
    long = [block.index for block in body if block.length > 80]
    if len(long) <= paragraphs:
        return set()
    return set(range(long[paragraphs - 1] + 1, body[-1].index + 1))


def _prune_furniture(page: Page, targets: list[float], random: Random) -> set[int]:
    """As a plain site: most of what holds no body goes, and menus are short."""
    gone: set[int] = set()
    rate = random.uniform(0.3, 0.8)
    for box in page.boxes:
        inside = range(box.first, box.last)
        if len(inside) > 2 and box.first not in gone and random.random() < rate:
            holds_headline = any(page.blocks[index].box.tag == "h1" for index in inside)
            if max(targets[box.first : box.last]) < 0.5 and not holds_headline:
                gone.update(inside[random.choice([0, 0, 1, 3]) :])
    return gone
