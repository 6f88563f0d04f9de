"""Rules that keep the body whole: inside its region, dropping needs evidence."""

from __future__ import annotations

from zhengwen.content.footnotes import linked_notes
from zhengwen.content.region import Region
from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.page.addresses import host_of
from zhengwen.page.captions import is_marked_caption
from zhengwen.page.context import CONTROL, HEADING, HIDDEN
from zhengwen.page.model import CODE, Block, Box, Page
from zhengwen.page.urls import absolute_url
from zhengwen.page.wholes import FIGURE, LIST, QUOTATION, TABLE, Wholes, container_of
from zhengwen.vocabulary.parts import BYLINE, CREDIT, MENU, NOTE, RELATED, SHARE, SIDE

WHOLE_SHARE = 0.35  # of a table, a list or a quotation, from which the rest of it follows
HOPELESS = 0.1  # a score that is itself evidence
CLOSING_LINES = 3  # a shorter list at either end of the body is its byline or its tags
# Infoboxes are named as sidebars, and quoted posts for their social network.
_NO_EVIDENCE = {TABLE: SIDE, LIST: 0, QUOTATION: SHARE | SIDE}
HEADLINE_LENGTH = 30
CODE_REACH = 4  # lines past the body's ends: a file's name, tabs or a prompt
_CODE_TOOLS = SHARE | SIDE | MENU | CREDIT  # its toolbars and tabs, and `sourceCode`
_DISPLAYED_TEX = ("$$", "\\[", "\\begin{")
_WHOLE = "part of a table, a list or a quotation in the body"


def keep_wholes(draft: Draft, wholes: Wholes) -> None:
    """Tables, lists and quotations are kept or dropped as one. Figures go with their pictures."""
    lines, region = draft.page.lines, draft.region
    line = 0
    while line < len(lines):
        block = lines[line]
        whole, kind = wholes.whole_of(block), wholes.kind_of(block)
        line += 1
        if whole is None or kind == FIGURE or whole.index <= region.box.index < whole.end:
            continue
        line = whole.last_line
        share = region.kept_in(whole) / whole.length
        is_inside = region.box.index < whole.index < region.box.end
        if share == 1 or not (is_inside or (kind == TABLE and share >= WHOLE_SHARE)):
            continue
        is_body = share >= WHOLE_SHARE or _stands_in_body(draft, wholes, block)
        for block in lines[whole.first_line : whole.last_line]:
            if draft.kept[block.index]:
                if not is_body:
                    draft.drop(
                        block.index, Role.FURNITURE, "part of a list or a quotation that is dropped"
                    )
            elif (
                is_body
                and _is_shown(block)
                and (kind != LIST or _lists_facts(whole) or not region.is_marked(block.inner))
            ):
                draft.keep(block.index, _WHOLE)


def keep_listings(draft: Draft) -> None:
    """Code and formulas, within the body and a few lines past its ends."""
    region = draft.region
    first, latest = max(region.box.first_line, region.first - CODE_REACH), region.last
    for block in draft.page.lines[first : region.box.last_line]:
        if block.line > latest + CODE_REACH:
            break
        if block.line >= region.last and block.context & HIDDEN:
            continue  # such as the page again, as Markdown
        is_formula = block.owners[0].is_math or block.text.startswith(_DISPLAYED_TEX)
        if (block.kind == CODE or is_formula) and not region.is_marked(block.inner, _CODE_TOOLS):
            latest = max(latest, block.line)
            if not draft.kept[block.index]:
                draft.keep(block.index, "a listing in the body")


def keep_lines(draft: Draft) -> None:
    """Lines that are set like the body's own, and the headings of what is kept."""
    lines, kept, region = draft.page.lines, draft.kept, draft.region
    for line in range(region.box.last_line - 1, region.box.first_line - 1, -1):
        block = lines[line]
        if kept[block.index] or block.link_length * 2 > block.length:
            continue
        is_after = line > 0 and kept[lines[line - 1].index]
        is_before = line + 1 < len(lines) and kept[lines[line + 1].index]
        if block.box.tag == "figcaption":
            is_beside = is_before if block.box.up().first_line == line else is_after
            if is_beside and not is_marked_caption(block):
                draft.keep(block.index, _WHOLE)
        elif line <= region.first or region.is_marked(block.inner):
            continue
        elif block.context & HEADING:
            if is_before or _opens_kept_text(lines, kept, container_of(block)):
                draft.keep(block.index, "the heading of kept text")
        elif _is_set_alike(region, block):
            draft.keep(block.index, "set like the body around it")


def keep_footnotes(draft: Draft) -> None:
    """Notes that the kept text points to."""
    for box in draft.page.boxes:
        if box.cues & NOTE or box.tag == "sup":
            break
    else:
        return
    for note in linked_notes(draft.page, draft.kept_blocks()):
        for block in draft.page.blocks[note.first : note.last]:
            if block.text and not draft.kept[block.index]:
                draft.keep(block.index, "a footnote to the body")


def _stands_in_body(draft: Draft, wholes: Wholes, opening: Block) -> bool:
    """For the whole that opens with the block, of which little or nothing is kept."""
    whole, kind, region = wholes.whole_of(opening), wholes.kind_of(opening), draft.region
    assert whole is not None
    if kind == TABLE and region.kept_in(whole):
        return True
    is_linked = whole.link_length * 2 > whole.length
    is_enclosed = region.encloses(whole)
    if _lists_facts(whole) and is_enclosed and not is_linked:
        return not region.is_marked(whole, SIDE | BYLINE)  # named as an infobox is
    if region.is_marked(whole, _NO_EVIDENCE[kind]):
        return False
    if kind == QUOTATION:
        return not is_linked and (is_enclosed or _is_among_paragraphs(draft, wholes, whole))
    if kind == TABLE and is_enclosed:
        return True
    if not _is_among_paragraphs(draft, wholes, whole):
        return False
    if kind == TABLE and opening.box.tag in ("th", "caption"):
        return True
    before = draft.page.lines[max(opening.line - 1, 0)]
    is_introduced = draft.kept[before.index] and (
        before.context & HEADING != 0 or before.text.endswith((":", "："))
    )
    is_short = whole.last_line - whole.first_line < CLOSING_LINES and not is_enclosed
    if not is_introduced and (is_short or _mean_score(draft, whole) < HOPELESS):
        return False
    is_announced = before.cues & RELATED and not before.prose
    return not is_linked or not (is_announced or _only_points_on(draft.page, whole))


def _only_points_on(page: Page, box: Box) -> bool:
    """Whether its links are the page's contents, or as long as headlines and all to this site."""
    links = list(box.element.iter_elements("a"))
    if not links and (around := box.element.closest("a")) is not None:
        links = [around]
    targets = [link.attr("href") or "#" for link in links]
    if all(target.startswith("#") for target in targets):
        return len(targets) > 1
    if box.link_length < HEADLINE_LENGTH * len(targets):
        return False
    hosts = {host_of(absolute_url(target, page.base_url) or "") for target in targets}
    return hosts <= {host_of(page.base_url or ""), ""}


def _lists_facts(whole: Box) -> bool:
    return whole.tag == "dl" and whole.last_line - whole.first_line > CLOSING_LINES


def _is_among_paragraphs(draft: Draft, wholes: Wholes, whole: Box) -> bool:
    """Whether, but for wrappers and a title, it is the sibling of a kept line beside it."""
    lines = draft.page.lines
    wrapper = wholes.child_of(lines[whole.first_line])
    if wrapper.last_line - wrapper.first_line > whole.last_line - whole.first_line + 1:
        wrapper = whole
    start = wrapper.first_line - 1
    if start > 0 and lines[start].context & HEADING and not draft.kept[lines[start].index]:
        start -= 1
    beside = [lines[line] for line in (start, wrapper.last_line) if 0 <= line < len(lines)]
    return wrapper.widen() in [container_of(block) for block in beside if draft.kept[block.index]]


def _is_set_alike(region: Region, block: Block) -> bool:
    if not region.looks_kept(block) or block.copies > 1:
        return False
    return block.line < region.last or region.is_section(container_of(block))


def _opens_kept_text(lines: list[Block], kept: list[bool], wrapper: Box) -> bool:
    """For a heading that shares a wrapper with a tool, such as a link to edit its section."""
    is_pair = wrapper.last_line - wrapper.first_line == 2 and wrapper.last_line < len(lines)
    return is_pair and kept[lines[wrapper.last_line].index]


def _mean_score(draft: Draft, whole: Box) -> float:
    lines = draft.page.lines[whole.first_line : whole.last_line]
    return sum([draft.scoring.scores[block.index] for block in lines]) / len(lines)


def _is_shown(block: Block) -> bool:
    if block.box.tag == "th":  # a column's name is often the button that sorts it
        return True
    return not block.context & (CONTROL | HIDDEN & ~block.inner.widen().context)
