"""Whether a page shows its article, or a wall in its place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from zhengwen.content.roles import Role
from zhengwen.content.selection import Draft
from zhengwen.content.structured import structured_selection
from zhengwen.metadata.model import Metadata
from zhengwen.page import context
from zhengwen.page.model import Block
from zhengwen.page.text import fair_length
from zhengwen.vocabulary import walls
from zhengwen.vocabulary.walls import Phrases, has

OPEN, PAYWALL = "open", "paywall"

# Lengths are fair lengths.
SENTENCE = 80  # a body with less than this is none
NOTICE = 260
LONGEST_TEASER = 3000  # unless the page says how much of the article it withholds
LONGEST_WALL = 2500
LONGEST_TITLE = 30  # beside a wall's own words: the site's name, or "Sorry"
LAST_LINES = 6
LINES_AFTER = 7
MOST_LINES = 60
OPENING = 4  # characters
OPENING_LENGTH = 400

_QUOTED = re.compile(r'"[^"]{1,80}"|[“„«「『‘][^“”«»「」『』]{1,80}[”“»」』’](?![a-z])')
_REMAINDER = re.compile(walls.REMAINDER)
_ELLIPSES = ("…", "...", "…]", "...]", "…)", "...)")
_OFFERS = walls.PAYING + walls.SIGNING_IN
_ANY_OFFER = _OFFERS + walls.PAID_ONLY
_AWAY = context.HIDDEN | context.NAV | context.FOOTER | context.ASIDE


@dataclass(frozen=True)
class _Wall:
    name: str
    says: Sequence[Sequence[Phrases]]  # a line says so with a phrase from each list of one entry
    topic: Phrases  # what its other lines speak of
    longest: int

    def is_said(self, text: str) -> bool:
        return any(all(has(text, phrases) for phrases in lists) for lists in self.says)


_CHALLENGE = _Wall("challenge", [[walls.CHALLENGE]], walls.OF_CHALLENGES, 1600)
_GONE = _Wall("gone", [[walls.GONE]], walls.OF_GONE, 700)
_LOGIN = _Wall(
    "login",
    [[walls.SIGNING_IN, walls.TO_SEE], [walls.SIGNING_IN, walls.THIS_ARTICLE, walls.RESERVED]],
    walls.OF_LOGIN,
    700,
)
_CONSENT = _Wall("consent", [[walls.CONSENT]], walls.OF_CONSENT, LONGEST_WALL)
_WALLS = (_CHALLENGE, _GONE, _LOGIN, _CONSENT)
_LOOSELY_WORDED = (
    replace(_CHALLENGE, says=[[walls.VISITOR, walls.CHECKED]], longest=NOTICE),
    replace(_GONE, says=[[walls.PAGE, walls.MISSING]], longest=NOTICE),
    replace(_LOGIN, says=[[walls.SIGNING_IN, walls.MEMBERS]], longest=NOTICE),
    replace(_CONSENT, says=[[walls.COOKIES, walls.AGREEING]], longest=3 * NOTICE),
)


def settle_access(draft: Draft, metadata: Metadata) -> str:
    """Name the wall, if there is one, and take its words out of the body."""
    body = draft.kept_blocks()
    length = sum([block.length - block.link_length for block in body])
    notice = _paywall_notice(draft, body, length, metadata)
    if notice is not None:
        teaser = sum(block.length for block in body if block.index < notice.index)
        if teaser >= SENTENCE or metadata.is_paid or not _is_members_door(_wording(notice)):
            for block in body:
                if block.index >= notice.index:
                    draft.drop(block.index, Role.FURNITURE, "a paywall's notice")
            return PAYWALL
    if length <= LONGEST_WALL and (wall := _wall_in_place(draft, body, length, metadata)):
        for block in body:
            draft.drop(block.index, Role.FURNITURE, "the words of a wall")
        return wall.name
    return PAYWALL if metadata.is_paid and _withholds(draft, body, length, metadata) else OPEN


def _paywall_notice(
    draft: Draft, body: list[Block], length: int, metadata: Metadata
) -> Block | None:
    """The line at the body's end that asks to pay, or to sign in, for the rest."""
    is_likely = metadata.is_paid or length < 2 * NOTICE
    lines = _closing_lines(draft, body, _AWAY & ~context.ASIDE if is_likely else _AWAY)
    if length > LONGEST_TEASER:
        return next((b for b in lines if b.digits and _counts_the_rest(b, draft)), None)
    if not metadata.is_paid and not has(" ".join([b.text for b in lines]).lower(), _ANY_OFFER):
        return None
    last = next((block for block in reversed(body) if block.length >= SENTENCE), None)
    is_cut = any(block.text.endswith(_ELLIPSES) for block in body[-2:])
    for block in lines:
        text = _wording(block)
        is_kept = draft.kept[block.index]
        if block.digits and _counts_the_rest(block, draft):
            return block
        is_sure = is_cut or metadata.is_paid
        # A story about paywalls has these words too, in paragraphs like its others.
        is_like_prose = is_kept and block.template.count > 1 and 2 * block.length >= SENTENCE
        if is_like_prose and not is_sure and not _opens_as_notice(text):
            continue
        if _asks_to_pay(text) or (
            is_likely and not block.link_length and has(text, walls.PAID_ONLY)
        ):
            return block
        if (is_kept and block.length >= SENTENCE) or block.link_length or last is None:
            continue
        is_near = is_sure or length < 2 * NOTICE
        if (is_near and has(text, walls.READING_ON)) or (is_cut and has(text, walls.PAYING)):
            return block
    return None


def _closing_lines(draft: Draft, body: list[Block], away: int) -> list[Block]:
    """The short lines that no long paragraph of the body follows."""
    lines = draft.page.lines
    if not body:
        return [b for b in lines[:MOST_LINES] if b.length <= NOTICE and not b.context & away]
    closing: list[Block] = []
    end = body[-1].line + 1
    for block in lines[max(end - LAST_LINES, 0) : end + LINES_AFTER]:
        if block.length > NOTICE:
            if draft.kept[block.index]:
                closing.clear()
        elif not block.context & away and block.index != draft.headline:
            closing.append(block)
    # A label above the teaser says that the article is paid, not that it is cut.
    return [block for block in closing if block.index >= body[0].index]


def _counts_the_rest(block: Block, draft: Draft) -> bool:
    """As "78% of this article is left" does, beside an offer."""
    if not _REMAINDER.search(text := block.text.lower()):
        return False
    after = draft.page.lines[block.line : block.line + LINES_AFTER]
    is_prose = draft.kept[block.index] and block.length >= SENTENCE
    return has(text if is_prose else " ".join(map(_wording, after)), _OFFERS)


def _asks_to_pay(text: str) -> bool:
    if has(text, _OFFERS) and has(text, walls.READING_ON):
        return True
    return all(has(text, each) for each in (walls.PAYING, walls.THIS_ARTICLE, walls.RESERVED))


def _is_members_door(text: str) -> bool:
    """Signing in is all that it asks: membership may be free."""
    return has(text, walls.SIGNING_IN) and not has(text, walls.FOR_MONEY)


def _opens_as_notice(text: str) -> bool:
    openers = (*_OFFERS, *walls.READING_ON, *walls.THIS_ARTICLE)
    return any(text.startswith(openers, start) for start in range(OPENING))


def _withholds(draft: Draft, body: list[Block], length: int, metadata: Metadata) -> bool:
    """Whether an article that is declared as paid stops short, with no word of why."""
    if length > LONGEST_TEASER:
        return False
    if not body or body[-1].text.endswith(_ELLIPSES):
        return True
    if fair_length(metadata.structured_body or "") > 2 * sum(block.length for block in body):
        return True
    return structured_selection(draft.freeze(), metadata) is not None


def _wall_in_place(
    draft: Draft, body: list[Block], length: int, metadata: Metadata
) -> _Wall | None:
    """The wall whose words are most of what the page has to say."""
    lines, is_bare = body, length < NOTICE
    if length < SENTENCE:
        lines = [block for block in draft.page.lines if not block.context & _AWAY]
    title = _plain(metadata.title or "")
    if is_bare and title.strip("!. ") in ("404", "not found", "gone"):
        return _GONE
    # A wall comes to the point at once.
    plain = [
        block.text[:NOTICE] for block in lines[:MOST_LINES] if block.length > block.link_length
    ]
    opening = f"{title} {' '.join(plain)[:OPENING_LENGTH].lower()}".replace("’", "'")
    is_small = draft.page.boxes[0].length <= LONGEST_WALL
    for wall in _WALLS + _LOOSELY_WORDED if is_small else _WALLS:
        if length > wall.longest or not wall.is_said(opening):
            continue
        is_dated = length > NOTICE and metadata.origin("published") in ("text", "time")
        if is_dated or (wall not in _WALLS and metadata.published):
            return None  # a wall shows no date
        is_titled = wall in _WALLS and _is_title_of(wall, title)
        if is_titled and is_bare:
            return wall
        texts = [(_wording(block), block) for block in lines[:MOST_LINES]]
        topical = [(text, block) for text, block in texts if has(text, wall.topic)]
        if not is_bare and not is_titled and 2 * len(topical) < len(texts) - OPENING:
            continue
        said = [(text, block) for text, block in texts if wall.is_said(text)]
        own = sum(b.length - b.link_length for b in {block for _, block in said + topical})
        # A banner may ask for consent on any page, so it must outweigh the links too.
        whole = sum(b.length - (0 if wall is _CONSENT else b.link_length) for b in lines)
        if (said or is_titled) and 2 * own > whole:
            return wall
    return None


def _is_title_of(wall: _Wall, title: str) -> bool:
    """As "404: Page not found" is, and "Why your readers see Page not found" is not."""
    said = [phrase for phrase in wall.says[0][0] if phrase in title] if wall.is_said(title) else []
    return bool(said) and fair_length(title.replace(max(said, key=len), "")) <= LONGEST_TITLE


def _wording(block: Block) -> str:
    return _plain(block.text[:LONGEST_WALL])


def _plain(text: str) -> str:
    """Without what is quoted: a story cites a wall's words, and a wall says them."""
    return _QUOTED.sub("", text.lower()).replace("’", "'")
