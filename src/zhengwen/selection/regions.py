"""Cleans a region that a rule chose whole: its menus, teasers, bylines and captions go."""

from __future__ import annotations

from itertools import accumulate

from zhengwen.outline import cues
from zhengwen.outline.build import Outline
from zhengwen.outline.units import Node, Row
from zhengwen.page import context
from zhengwen.selection.model import Role, Selection
from zhengwen.selection.roles import role_of

PARAGRAPH_LENGTH = 100
_NAMES = cues.COMMENT | cues.RELATED | cues.SHARE | cues.MENU | cues.FOOT | cues.ADVERT
_NAMES |= cues.BYLINE | cues.SIGN_UP | cues.SIDE | cues.CREDIT
_PLACES = context.NAV | context.ASIDE | context.FOOTER | context.FORM | context.CONTROL
_PLACES |= context.CAPTION | context.DIALOG | context.NOSCRIPT


def clean_region(selection: Selection, outline: Outline) -> None:
    rows, kept = outline.rows, selection.kept
    before = [0.0, *accumulate(row.prose * kept[row.block] for row in rows)]
    # A name or a place that covers most of the region says nothing against it.
    named: dict[Node, int] = {}
    for node in outline.nodes:
        is_minor = (before[node.last] - before[node.first]) * 3 < before[-1]
        named[node] = (node.cues & _NAMES) | named.get(node.parent, 0) if is_minor else 0
    middle = next((r for n, r in enumerate(rows) if before[n + 1] * 2 > before[-1]), None)
    places = _PLACES & ~middle.context if middle else _PLACES
    headline = outline.headline
    has_headline = headline >= 0 and kept[rows[headline].block]
    start = headline if has_headline and before[headline] * 4 <= before[-1] else 0
    for line, row in enumerate(rows):
        if not kept[row.block]:
            continue
        role = role_of(row, line - headline)
        if line < start:
            selection.drop(row.block, role, "above the headline")
        elif row.context & places or named[row.node]:
            selection.drop(row.block, role, "its markup names another role")
        elif _is_links(row):
            selection.drop(row.block, role, "mostly links")
        elif role in (Role.BYLINE, Role.CAPTION) and not _is_sentence(row):
            selection.drop(row.block, role, f"reads as a {role}")


def _is_links(row: Row) -> bool:
    is_cell = row.context & context.TABLE and row.length < 30
    return row.link_length > 0.6 * row.length and not (is_cell or _is_sentence(row))


def _is_sentence(row: Row) -> bool:
    own_length = row.length - row.link_length
    return own_length > PARAGRAPH_LENGTH or (own_length > 15 and row.ends_sentence)
