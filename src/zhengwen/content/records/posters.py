"""Who wrote a post: the short text beside it that is most like a name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from zhengwen.content.records.stamps import MOMENTS, is_stamp
from zhengwen.page import context
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import Block, Box
from zhengwen.page.runs import ancestors, slot_of
from zhengwen.vocabulary.records import (
    MESSAGE,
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
    r"^(?:.{0,30}?\b(?:by|von|par|por|door)[: ]+|#?\d+ ?[楼樓.:：#] ?(?=\D)|[-–—·•|@+\s]+"
    r"|(?:作者|[发發][帖布表言][人者]|[楼樓]主|网友|用户名?|author|from|name) ?[:：] ?|网友 )",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(
    r"(?: (?:says|said|wrote|writes|replied|commented|sagt|sagte|schrieb|schreibt|meint|dit|dice"
    r"|a écrit|hat gesagt|on|am|at|le)\b"
    r"| ?(?:[说說]道?[:：]|[发發][表布][于於]|回复于| 于|时间[:：])"
    r"| ?[|·•»（(,，]| [-–—] | \d{1,4}[-./年:] ?\d| \d\d?\.? \w+ \d{4}| \w+ \d\d?, \d{4}"
    r"| \d+ ?\w+(?: ago|前)).*|[\s:：…]+$"
)
_NO_NAME = re.compile(
    r"[\W_]*(?:[第#]? ?[\d.,]{1,4}k? ?[楼樓层F#]?|沙发|板凳|地板|[楼樓]主|作者|回[复覆]|引用"
    r"|[举舉][报報]|[发發][表布][于於]|发布时间|只看该作者|published|updated|date|reply|quote"
    r"|report|permalink|share|says|said|sagt|wrote|by|von|on|am|posted|post|op|ts|author|edit"
    r"|共? ?\d+ ?[篇条個个则]\w*|re:.*|\d+ \w+|.*\b(?:19|20)\d\d\b.*)?[\W_]*",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"作者[:：]|[发發]表|网友| [·•] \d|\b(?:[bB]y|said|wrote|schrieb)\b")
_COLON = re.compile(r" ?(?:回复.{,30})?[:：] ?\D")
_NOT_BY = re.compile(r"(?:\b(?:in|to)|[于於]|回[复覆])\W*$")  # a board or an addressee follows
_EDITED = re.compile(r"(?:last )?(?:edited|updated|modified)\b|.{,6}(?:编辑|最后由)", re.IGNORECASE)


@dataclass(slots=True)
class Byline:
    """What stands around a message, which starts in block `place`."""

    lines: Sequence[Block]
    boxes: Sequence[Box]
    place: int


@dataclass(slots=True)
class _Candidate:
    name: str
    slot: str
    score: float


def is_name_line(block: Block, is_dated: bool) -> bool:
    """Whether a line holds what its markup calls a user, a link to one, or a name by a date."""
    if block.length > LINE_LENGTH or (block.prose and block.ends_sentence):
        return False
    if _is_named_for_user(block.inner) or _is_named_for_user(block.inner.up()):
        return True
    if block.text[0] == "@":
        return False
    if block.inner_cues & (POSTER | NAMING) or any(map(_links_to_profile, block.owners)):
        return True
    for piece, owner in zip(block.pieces[: 3 * is_dated], block.owners, strict=False):
        if name := _name_in(piece := piece.strip()):
            is_apart = owner is not block.inner and name == piece
            return len(name) <= 20 and (is_apart or _SIGNED.search(block.text) is not None)
    return False


def opens_with_name(block: Block) -> bool:
    """As in `<a class=user>Ann</a>: I agree`, where one line is both."""
    if len(block.pieces) < 2 or not _COLON.match("".join(block.pieces[1:6])[:LINE_LENGTH]):
        return False
    return bool(block.owners[0].cues & (POSTER | NAMING)) or _links_to_profile(block.owners[0])


def _name_in(piece: str) -> str | None:
    name = _AFTER_NAME.sub("", _BEFORE_NAME.sub("", piece + " ")).strip()
    is_name = len(name) <= LONGEST_NAME and not (_NO_NAME.fullmatch(name) or MOMENTS.search(name))
    return name if is_name else None


def _is_named_for_user(box: Box) -> bool:
    is_small = box.last_line - box.first_line <= 3 and box.length <= 2 * LINE_LENGTH
    return is_small and bool(box.cues & NAMING or box.cues & (POSTER | MESSAGE) == POSTER)


def _links_to_profile(box: Box) -> bool:
    if not box.context & context.LINK:
        return False
    return _PROFILE.search(enclosing(box, "a").element.attr("href") or "") is not None


def name_posters(bylines: Sequence[Byline], known: Container[str | None]) -> list[str | None]:
    """A name for each post of a run. The posts of other runs have the `known` names."""
    found = [list(_candidates(byline, is_alone=len(bylines) == 1)) for byline in bylines]
    names: dict[str, Counter[str]] = {}
    for candidates in found:
        for candidate in candidates:
            names.setdefault(candidate.slot, Counter())[candidate.name] += 1

    def score(candidate: _Candidate) -> float:
        # A label never varies, and what few posts have is no name.
        peers = names[candidate.slot]
        is_label = peers[candidate.name] > max(0.8 * len(found), 1)
        variety = min(len(peers) / max(0.4 * len(found), 1), 1)
        fit = variety * min(peers.total() / len(found), 1) - (is_label and candidate.score < 3.5)
        return candidate.score + fit + (candidate.name in known)

    best = (max(candidates, key=score, default=None) for candidates in found)
    return [one.name if one and score(one) >= LEAST_SCORE else None for one in best]


def _candidates(byline: Byline, is_alone: bool) -> Iterator[_Candidate]:
    # A portrait's text and a profile's address often repeat the name.
    marks = (box.element.attr("alt") or box.element.attr("href") or "" for box in byline.boxes)
    echoes = " ".join(unquote(mark[-80:]) for mark in marks).casefold()
    seen: Counter[str] = Counter()
    before = ""
    for block in byline.lines:
        if is_alone and _is_menu_item(block):
            continue
        is_edit, before = _EDITED.match(block.text) or _EDITED.match(before), block.text
        nearness = 0.4 * is_stamp(block) - 0.5 * (block.index > byline.place) - 2 * bool(is_edit)
        lead = 0.0  # what the words before a piece say of it
        for piece, owner in zip(block.pieces, block.owners, strict=True):
            piece = piece.strip()[:LINE_LENGTH]
            rest = _BEFORE_NAME.sub("", piece + " ")
            if name := _name_in(piece):
                slot = slot_of(owner)
                # A run's records open with the name. A lone post's may reach far above it.
                rank = abs(block.index - byline.place) / 3 if is_alone else seen.total()
                seen[slot] += 1
                score = _score(name, owner, block) + nearness + 0.8 / (1 + rank)
                score += 1.0 if len(rest) < len(piece) - 1 else lead
                score += 0.7 * (len(name) > 2 and name.casefold() in echoes)
                yield _Candidate(name, f"{slot}{seen[slot]}", score - (block.length > LINE_LENGTH))
            lead = -2.0 if _NOT_BY.search(piece) else float(not rest and len(piece) > 1)


def _is_menu_item(block: Block) -> bool:
    is_listed = block.box.tag == "li" and block.template.count > 2
    return is_listed and block.link_length == block.length and not is_name_line(block, False)


def _score(name: str, owner: Box, block: Block) -> float:
    near = owner.up().cues
    for box in ancestors(owner):
        near |= box.cues
        if box.is_block:
            break
    wide = near | owner.up().up().cues | block.box.up().cues
    score = 2.0 * _links_to_profile(owner) + 0.5 * bool(owner.context & context.LINK)
    score += 1.5 * bool(near & NAMING) + (1.5 if near & POSTER else 0.7 * bool(wide & POSTER))
    score += 0.5 * bool(owner.context & (context.STRONG | context.HEADING) or owner.tag == "cite")
    score -= 2.0 * bool(owner.cues & (STANDING | MOMENT) and not owner.cues & NAMING)
    score -= 1.0 * bool(wide & (SIGNATURE | TOOLS | QUOTED))
    score -= 4.0 * bool(owner.context & context.TIME)
    score -= 1.5 * (len(name) == 1 and name.isascii()) + 1.5 * (name.count(" ") > 3)
    return score - 2.5 * (":" in name or "：" in name)
