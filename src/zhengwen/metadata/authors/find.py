"""Weighs up who may have written the article."""

from __future__ import annotations

import re
from collections.abc import Sequence

from zhengwen.metadata.authors import east_asian
from zhengwen.metadata.authors.bylines import IN_SENTENCE, UNLABELLED, Names
from zhengwen.metadata.authors.names import has_given_name, is_personal, is_rank
from zhengwen.metadata.credits import Credits
from zhengwen.metadata.landmarks import IN_BYLINE, LINE_LENGTH, Landmarks
from zhengwen.metadata.ranking import CONFIRMED, Finding, note_agreement
from zhengwen.metadata.site_names import SiteNames
from zhengwen.metadata.strings import letters

MIN_SCORE = -0.6
MIN_BYLINE_SCORE = -2.0
BEFORE_HEADLINE = 3
AFTER_HEADLINE = 20

_CREDITS = ("credit opening", "credit closing")
_MORE_NAMES = re.compile(r"\s*(?:[,&]|and|und|et|y)\s")


def confirmed_authors(
    declared: list[Finding[Names]], marks: Landmarks, site: SiteNames
) -> list[Finding[Names]]:
    """People whom the page declares, and shows by the headline with no one else after them."""
    if not declared or any(len(each.value) > len(declared[0].value) for each in declared):
        return []
    best = declared[0]
    name = best.value[-1]
    is_person = "typed person" in best.features or has_given_name(name) or is_personal(name)
    if not is_person or east_asian.is_chinese(name):
        return []
    for block, _ in marks.lines:
        if block.index > marks.start:
            break
        if len(block.text) <= LINE_LENGTH and name in block.text:
            if _MORE_NAMES.match(block.text.partition(name)[2]) or site.is_named(letters(name)):
                break
            best.score = CONFIRMED
            return [best]
    return []


def find_authors(
    read: list[Finding[Names]], marks: Landmarks, site: SiteNames, credits: Credits
) -> list[Finding[Names]]:
    found = [each for each in read if _without_site(each, site) and _is_credible(each, credits)]
    note_agreement([each for each in found if not is_rank(each.value[0])])
    top = marks.blocks[max(marks.anchor - BEFORE_HEADLINE, 0) : marks.anchor + AFTER_HEADLINE]
    opening = " ".join([block.text[:LINE_LENGTH] for block in top]) if found else ""
    for each in found:
        each.features += (shape := _shape(each.value[0], opening, site))
        script = "chinese" if east_asian.is_chinese(each.value[0]) else "other"
        each.features.append(f"{each.origin} {script} {'personal' in shape}")
    return found


def choose_authors(ranked: Sequence[Finding[Names]]) -> Finding[Names] | None:
    """The best names. Where another place lists them with co-authors, that list."""
    if not ranked or ranked[0].score < MIN_SCORE:
        return next(filter(_is_plain_credit, ranked), None)
    best = ranked[0]
    for other in ranked:
        is_declared = other.origin != "byline" and other.score >= MIN_SCORE
        if is_declared and set(best.value) < set(other.value):
            return other
    return best


def _is_credible(found: Finding[Names], credits: Credits) -> bool:
    """Portals declare the outlet or the editor as author. A byline that says so is believed."""
    if found.features[0].startswith(("by", "credit")) or is_personal(found.value[0]):
        return True
    others = credits.editors + (credits.sources if found.origin != "byline" else [])
    return not {each.value for each in others}.issuperset(found.value)


def _is_plain_credit(found: Finding[Names]) -> bool:
    """记者 before a name leaves no doubt, nor does a short "by" line under the headline."""
    features = found.features
    if features[0] != "by opening":
        return features[0] in _CREDITS and {UNLABELLED, IN_SENTENCE}.isdisjoint(features)
    is_name = "personal" in features or ("said by" in features and "after word" not in features)
    return is_name and IN_BYLINE in features and found.score > MIN_BYLINE_SCORE


def _without_site(found: Finding[Names], site: SiteNames) -> bool:
    """Take the site out of the names, unless a byline credits it or it is named for its writer."""
    is_shown = found.origin == "byline"
    is_credited = is_shown or "typed person" in found.features
    keys = {}
    for name in found.value:
        key = letters(name)
        is_site = site.is_named(key)
        if not name.isascii() and not east_asian.is_personal(name):
            is_site = is_site or (not is_shown and site.is_affix(name))
        if is_site and name.isascii() and found.features[0].startswith(("by", "box", "link")):
            found.features.append("is site")
        elif is_site and not (has_given_name(name) or (is_credited and is_personal(name))):
            # A blog's address is often its writer's handle.
            key = key if is_credited and name.isascii() and not site.is_declared(key) else ""
        if key:
            keys[name] = key
    found.value, found.key = tuple(keys), frozenset(keys.values())
    return bool(keys)


def _shape(name: str, opening: str, site: SiteNames) -> list[str]:
    features = ["any"]
    if is_personal(name) or east_asian.is_personal(name):
        features.append("personal")
        if east_asian.is_surely_personal(name):
            features.append("common surname")
    else:
        features.append(f"words {min(name.count(' '), 4)} {name[0].islower()}")
    if has_given_name(name):
        features.append("given name")
    elif is_rank(name):
        features.append("rank")
    if name in opening:
        features.append("seen in opening")
    if site.is_mentioned(letters(name)):
        features.append("mentions site")
    return features
