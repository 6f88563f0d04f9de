"""Proposes the short texts beside a post as the name of who wrote it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from zhengwen.content.records.margins import Margin, note_regularity
from zhengwen.metadata.authors.names import is_rank
from zhengwen.metadata.authors.profiles import links_to_profile
from zhengwen.metadata.ranking import Finding
from zhengwen.methods.learned.records.candidates import tells_time
from zhengwen.page import context
from zhengwen.page.model import Box
from zhengwen.vocabulary import records

LONGEST_NAME = 40
MOST_PIECES = 12
_BEFORE_NAME = re.compile(
    r"^(?:.{0,30}?\b(?:by|von|par|por|door)[: ]+|#?\d+ ?[楼樓.:：#] ?(?=\D)|[-–—·•|@+\s]+"
    r"|(?:作者|[发發][帖布表言][人者]|[楼樓]主|网友|用户名?|author|from|name) ?[:：] ?|网友 )+",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(
    r"(?=[\s说說发發回时|·•»（(,，:：…])(?:(?: (?:says|said|wrote|writes|replied|commented"
    r"|sagt|sagte|schrieb|schreibt|meint|dit|dice|a écrit|hat gesagt|on|am|at|le|posted)\b"
    r"| ?(?:[说說]道?[:：]|[发發][表布][于於]|回复于| 于|时间[:：])"
    r"| ?[|·•»（(,，]| [-–—] | \d{1,4}[-./年:] ?\d| \d\d?\.? \w+ \d{4}| \w+ \d\d?, \d{4}"
    r"| \d+ ?\w+(?: ago|前)).*|[\s:：…]+$)",
    re.IGNORECASE,
)
_COUNT = re.compile(r"共? ?\d+ ?[篇条條个個则]")
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d]+")
_CUES = [(bit, f"named {words.split()[0]}") for bit, words in records.IN_NAMES.items()]
_APART = context.CONTROL | context.NAV | context.HEADER
_PLACES = (context.LINK, context.STRONG | context.HEADING, context.TIME, context.HIDDEN, _APART)

# Of a text: the name in it, the features of its spelling and cutting, and one for the next text.
_Reading = tuple[str, list[str], str, str]


def find_posters(margins: Sequence[Sequence[Margin]]) -> list[list[Finding[str]]]:
    """For each post, the names that it may have."""
    found = [_names(own) for own in margins]
    note_regularity([[(place, f.value, f.features) for place, f in own] for own in found])
    return [[finding for _, finding in own] for own in found]


def _names(margins: Sequence[Margin]) -> list[tuple[Hashable, Finding[str]]]:
    found: list[tuple[Hashable, Finding[str]]] = []
    seen: dict[Hashable, int] = {}
    after = "after "
    for margin in margins:
        block, side = margin.block, margin.side
        if block.box.tag == "h1" or (block.length > 5 * LONGEST_NAME and side != "opening"):
            continue
        dated = f"dated {tells_time(block)} {len(block.pieces) == 1}"
        for position in range(min(len(block.pieces), MOST_PIECES)):
            owner, piece = block.owners[position], block.pieces[position].strip()
            if not piece:
                continue
            name, spelling, cut, last = _read(piece[: 4 * LONGEST_NAME])
            if name:
                place = (side, block.box.look, owner.tag, owner.up().tag, owner.cues)
                count = seen[place] = seen.get(place, 0) + 1
                rank = f"rank {side} {(len(found) + 1).bit_length()}"
                markup = _markup(owner, block.box)
                features = [*margin.features, *spelling, *markup, rank, after, cut, dated]
                found.append(((place, count), Finding(name, name, "byline", features, block.index)))
            after = last
    return found


@lru_cache(maxsize=256)  # labels and buttons recur beside each post
def _read(piece: str) -> _Reading:
    rest = _BEFORE_NAME.sub("", piece + " ")
    name = _AFTER_NAME.sub("", rest).strip()
    word = _WORD.search(piece.lower()[::-1])
    last = f"after {word[0][5::-1] if word else ''}"
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)) or _COUNT.match(name):
        return "", [], "", last
    cut = f"cut {len(rest) <= len(piece)} {len(name) < len(rest) - 1}"
    return name, [*_spelling(name)], cut, last


def _spelling(name: str) -> Iterator[str]:
    form = _DIGITS.sub("0", name.lower())
    yield f"is {form}"
    yield from [f"has {word}" for word in form.split()[:4]]
    yield f"length {len(name).bit_length()}"
    yield f"spaces {min(name.count(' '), 4)}"
    yield f"letters {3 * sum(map(str.isalpha, name)) // len(name)}"
    if is_rank(name):
        yield "a rank"
    if ":" in name or "：" in name:
        yield "colon"


def _markup(owner: Box, holder: Box) -> tuple[str, ...]:
    near, wide = owner.cues | owner.up().cues, holder.cues | holder.up().cues
    found = _named(owner.tag, owner.cues, near, wide, owner.context)
    return (*found, "profile") if links_to_profile(owner) else found


@lru_cache(maxsize=256)
def _named(tag: str, own: int, near: int, wide: int, places: int) -> tuple[str, ...]:
    named = [f"{n} {(own & b != 0) + (near & b != 0)}" for b, n in _CUES if (near | wide) & b]
    return *named, f"tag {tag}", *[f"place {bits}" for bits in _PLACES if places & bits]
