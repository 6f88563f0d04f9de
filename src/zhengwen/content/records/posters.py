"""Who wrote a post: the short text beside it that is most like a name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zhengwen.page import context
from zhengwen.page.model import Block, Box
from zhengwen.page.runs import slot_of
from zhengwen.vocabulary.records import (
    AVATAR,
    MOMENT,
    NAMING,
    POSTER,
    QUOTED,
    SIGNATURE,
    STANDING,
    TOOLS,
)

LONGEST_NAME = 40
LINE_LENGTH = 160
LEAST_SCORE = 1.0
_PROFILE = re.compile(
    r"(?<![a-z])(?:users?|members?|memberlist|profiles?|profil|people|space|authors?|u|uid"
    r"|user_?(?:id|name)|showuser|mitglied(?:er)?|benutzer|membres?)[/.=?-]|/[@~]",
    re.IGNORECASE,
)
_BEFORE_NAME = re.compile(
    r"^(?:.{0,30}?\b(?:by|von|par|por|door)[: ]+|(?:作者|[发發][帖布表言][人者]|[楼樓]主|网友|用户名?|author"
    r"|from|name) ?[:：] ?|#?\d+ ?[楼樓.:：#] ?(?=\D)|[-–—·•|@\s]+)",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(
    r"(?: (?:says|said|wrote|writes|replied|commented|sagt|sagte|schrieb|schreibt|meint|dit|dice"
    r"|a écrit|hat gesagt|on|am|at|le)\b| ?(?:[说說]道?[:：]|[发發][表布][于於]|回复于| 于|[|·•»（(,，]| [-–—] )"
    r"| \d{1,4}[-./年:]\d).*|[\s:：…]+$"
)
_NO_NAME = re.compile(
    r"[\W_]*(?:[第#]? ?[\d.,]{1,4}k? ?[楼樓层F#]?|沙发|板凳|地板|[楼樓]主|作者|回[复覆]|引用|[举舉][报報]"
    r"|只看该作者|reply|quote|report|permalink|share|says|said|sagt|wrote|by|von|on|am|posted|post|op"
    r"|author|edit|re:.*|\d+ \w+)?[\W_]*",
    re.IGNORECASE,
)


@dataclass(slots=True)
class _Candidate:
    name: str
    slot: str
    score: float


def is_name_line(block: Block) -> bool:
    """Whether a line holds something that its markup calls a user, or links to one."""
    if block.length > LINE_LENGTH or (block.prose and block.ends_sentence):
        return False
    inner = block.inner
    if block.length <= LONGEST_NAME and (inner.cues | inner.up().cues) & (POSTER | NAMING):
        return True
    if block.text[0] == "@":
        return False
    return bool(block.inner_cues & (POSTER | NAMING)) or (
        block.links > 0 and any(map(_links_to_profile, block.owners))
    )


def _links_to_profile(box: Box) -> bool:
    if not box.context & context.LINK:
        return False
    while box.tag != "a":
        box = box.up()
    return _PROFILE.search(box.element.attr("href") or "") is not None


def name_posters(bylines: Sequence[tuple[Sequence[Block], int]]) -> list[str | None]:
    """A name for each post of a run, from the lines around its message and where that starts."""
    found = [list(_candidates(lines, start)) for lines, start in bylines]
    names: dict[str, Counter[str]] = {}
    for candidates in found:
        for candidate in candidates:
            names.setdefault(candidate.slot, Counter())[candidate.name] += 1

    def score(candidate: _Candidate) -> float:
        # A label never varies, and what few posts have is no name.
        peers = names[candidate.slot]
        is_label = peers[candidate.name] > max(0.8 * len(found), 1)
        variety = min(len(peers) / max(0.4 * len(found), 1), 1)
        return candidate.score + variety * min(peers.total() / len(found), 1) - 1.5 * is_label

    best = (max(candidates, key=score, default=None) for candidates in found)
    return [one.name if one and score(one) >= LEAST_SCORE else None for one in best]


def _candidates(lines: Sequence[Block], start: int) -> Iterator[_Candidate]:
    seen: Counter[str] = Counter()
    rank = 0
    for block in lines:
        if block.length > LINE_LENGTH:
            continue
        is_introduced = False
        for piece, owner in zip(block.pieces, block.owners, strict=True):
            piece = piece.strip()
            rest = _BEFORE_NAME.sub("", piece + " ")
            name = _AFTER_NAME.sub("", rest).strip()
            if name and len(name) <= LONGEST_NAME and not _NO_NAME.fullmatch(name):
                slot = slot_of(owner)
                seen[slot] += 1
                score = _score(name, owner, block) + (is_introduced or len(rest) < len(piece) - 1)
                score += 0.8 / (1 + rank) - 0.5 * (block.index > start)
                rank += 1
                yield _Candidate(name, f"{slot}{seen[slot]}", score)
            is_introduced = not rest and any(map(str.isalpha, piece))


def _score(name: str, owner: Box, block: Block) -> float:
    near = owner.cues | owner.up().cues
    wide = near | owner.up().up().cues | block.box.cues
    score = 2.0 * _links_to_profile(owner) + 0.5 * bool(owner.context & context.LINK)
    score += 1.5 * bool(near & NAMING) + (1.5 if near & POSTER else 0.7 * bool(wide & POSTER))
    score += 0.5 * bool(owner.context & (context.STRONG | context.HEADING) or owner.tag == "cite")
    score -= 2.0 * bool(owner.cues & (STANDING | MOMENT) and not owner.cues & NAMING)
    score -= 1.0 * bool(wide & (SIGNATURE | TOOLS | QUOTED))
    score -= 4.0 * bool(owner.context & context.TIME or (len(name) <= 2 and near & AVATAR))
    score -= 1.0 * bool(owner.context & (context.HIDDEN | context.CONTROL))
    score -= 1.5 * (len(name) == 1 and name.isascii()) + 1.5 * (name.count(" ") > 3)
    return score - 2.5 * (":" in name or "：" in name)
