"""Keeps what an author sets among the paragraphs, though it has little or no running text."""

from __future__ import annotations

from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.page.addresses import host_of
from zhengwen.page.context import DETAILS, HEADING, HIDDEN
from zhengwen.page.enclosing import links_in
from zhengwen.page.model import CODE, MEDIA, Block
from zhengwen.page.wholes import container_of
from zhengwen.vocabulary.parts import ADVERT, COMMENT, RELATED
from zhengwen.vocabulary.pictures import ICON

_ANNOUNCED = "a link that the text announces"
_KEPT_LINK = Role.BODY, _ANNOUNCED


def keep_enclosed(draft: Draft) -> None:
    lines, kept = draft.page.lines, draft.kept
    for block in lines[max(draft.region.first, 0) + 1 : draft.region.box.last_line]:
        before = lines[block.line - 1]
        if kept[block.index] or not kept[before.index]:
            continue
        if block.context & HEADING:
            if _heads_picture(draft, block, before):
                draft.keep(block.index, "the heading of a picture")
        elif block.index not in draft.rulings and _is_announced(draft, block, before):
            draft.keep(block.index, _ANNOUNCED)
        elif block.line < draft.region.last:
            if block.kind == CODE and _is_folded(draft, block):
                draft.keep(block.index, "a folded listing")
            elif block.link_length == block.length and _is_link_card(block):
                draft.keep(block.index, "a card for a page that the text cites")


def _heads_picture(draft: Draft, heading: Block, before: Block) -> bool:
    """Whether the heading is set as the text's own, and has a plain picture under it."""
    below = draft.page.blocks[heading.index + 1 : heading.index + 2]
    if heading.link_length or not below or below[0].kind != MEDIA:
        return False
    if draft.region.is_marked(heading.inner):
        return False
    picture, section = below[0].owners[0], container_of(before)
    return (below[0].box.tag in ("p", "figure") or picture.up() is section) and (
        section in (heading.box.up(), heading.box.up().up())
    )


def _is_announced(draft: Draft, block: Block, before: Block) -> bool:
    """Whether it is a paragraph that leads to another site, under "Sources:" or another such."""
    follows = before.text.endswith((":", "：")) or draft.rulings.get(before.index) == _KEPT_LINK
    is_beside = block.box.tag == "p" and block.box.parent is before.box.parent
    if not (follows and is_beside and block.link_length):
        return False
    hosts = {host_of(link.element.attr("href") or "") for link in links_in(block)}
    is_foreign = block.inner.cues & ICON or draft.region.is_marked(block.inner)  # or a button
    return not is_foreign and hosts.isdisjoint((host_of(draft.page.base_url or ""), ""))


def _is_folded(draft: Draft, listing: Block) -> bool:
    """Whether a hidden listing waits for a click, and is no copy or variant of one beside it."""
    beside = draft.page.lines[listing.line - 1 : listing.line + 2]
    is_alone = listing.copies == 1 and sum(line.kind == CODE for line in beside) == 1
    is_foreign = draft.region.is_named(listing.inner, ~(ADVERT | COMMENT))
    return is_alone and listing.context & (HIDDEN | DETAILS) == HIDDEN and not is_foreign


def _is_link_card(block: Block) -> bool:
    """The walk has taken its title from an attribute."""
    link = block.owners[0]
    return not link.cues & RELATED and next(link.element.stripped_strings, None) is None
