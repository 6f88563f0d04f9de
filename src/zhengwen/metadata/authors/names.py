"""Cuts a byline into clean names."""

from __future__ import annotations

import re

from zhengwen.metadata.authors.chinese import chinese_names, is_chinese
from zhengwen.metadata.authors.given_names import GIVEN_NAMES
from zhengwen.page.text import tidy

MAX_BYLINE_LENGTH = 400
MAX_NAME_LENGTH = 50
MAX_NAME_WORDS = 6

# What stands before the names. A tab is the edge of an element.
BY = (
    r"(?:(?:written|posted|published|submitted|story|words|text|article|reporting|authored|created"
    r"|geschrieben|verfasst|erstellt|veröffentlicht|gepostet|(?:ein )?(?:artikel|beitrag|kommentar"
    r"|gastbeitrag|interview)|écrit|publié|rédigé|escrito|publicado|scritto)\s+)?"
    r"(?:by|von|par|por|door|av|af|di)\b:?"
    r"|(?:authors?|autor(?:in|en|a|es|e|\(en\))?|auteure?s?|автор|text|words|writer|interview|contributors?|yazar|oleh)\s*:"
    r"|(?:about the |über den |über die )?(?:authors?|autor(?:in)?)(?=\t|$)"
)
_ABOUT = (
    r"(?:about|über|meet|(?:more |all |view all |alle )?(?:articles|posts|beiträge) (?:by|von)) "
)
_PREFIX = re.compile(rf"[\s|·•/–—-]*(?:(?:{BY}|{_ABOUT})\s*){{1,2}}", re.IGNORECASE)
_END = re.compile(
    r"\s(?:on|in|am|at|[Ff]or|für|le|el|from|aus|vom|um|is|ist|under|[-–—])\s|[|·•©»⋅]|\s\d|\t\d|\s@|https?:"
    r"|\b(?i:last updated|updated|published|posted|aktualisiert|veröffentlicht|follow|share"
    r"|reviewed|edited|editing|fact.checked|view all|photos?|fotos?)\b"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d"
)
_BETWEEN = re.compile(
    r"(\s*(?:[,;&、/]|\s(?:and|und|et|y|e|with|и|og|och|en|And|AND)\s)\s*|\s*\t\s*)"
)
_ASIDE = re.compile(r"\([^()]*\)?|\S+@\S+\.\w+")
_ROLE = re.compile(
    r"\b(?:editor|writer|reporter|correspondent|contributor|columnist|journalist|analyst|producer"
    r"|manager|director|founder|ceo|cto|president|specialist|expert|engineer|head|lead|senior"
    r"|chief|professor|redakteur|korrespondent|reporterin|redakteurin|korrespondentin|contributing"
    r"|attorney|program|institute|marketing|associated press|news|times|university|inc|ltd|llc|gmbh)s?\b",
    re.IGNORECASE,
)
_TRAILING_ROLE = re.compile(
    r"(?<=\w\w)\s+(?:(?:senior|staff|chief|contributing|political|associate|managing) )*"
    r"(?:editor|writer|reporter|correspondent|contributor|columnist|기자|특파원)$",
    re.IGNORECASE,
)
_NOT_NAMES = frozenset(
    """author authors autor autorin by von unknown anonymous none null undefined n/a name home
    comments comment more about contact share login profile bio email twitter facebook linkedin
    website text stand human the user default guest posts written""".split()
)
_NOT_IN_NAMES = re.compile(
    r"[{}<>=?!%$#:]|www\.|\[at\]|^\W*\d[\d\W]*$|\b(?:min read|read more|all posts)"
)
_PARTICLES = frozenset(
    "al bin da de del della den der di do dos du el la le ten van von zu".split()
)
_SUFFIXES = frozenset(("jr", "jr.", "sr", "sr.", "ii", "iii"))
_TRIMMED = " \t,;:-–—/|*\"'“”[]"


def names_in(byline: str, is_declared: bool = False) -> tuple[str, ...]:
    """The names at the start of a byline. A declared one holds nothing else, or little."""
    byline = byline[:MAX_BYLINE_LENGTH].strip()
    if is_chinese(byline):
        return chinese_names(byline)
    if prefix := _PREFIX.match(byline):
        byline = byline[prefix.end() :]
    if byline.startswith(("http", "/")):
        return ()
    if "(" in byline or "@" in byline:
        byline = _ASIDE.sub(" ", byline)
    if end := _END.search(byline):
        byline = byline[: end.start()]
    parts = _BETWEEN.split(byline.strip(_TRIMMED))
    names: list[str] = []
    gap = ""
    is_described = False
    for place in range(0, len(parts), 2):
        gap += parts[place - 1] if place else ""
        name = _clean(parts[place])
        if names and gap.strip() == "," and _ROLE.search(parts[place]):
            is_described = True
        if not name or name in ("and", "und", "et"):
            gap += name
            continue
        if not names:
            if not _is_name(name):
                break
            names.append(name)
        elif name.lower() in _SUFFIXES:
            names[-1] += f" {name}"
        elif not gap.strip():
            break
        elif is_described and gap.strip() == "," and not has_given_name(name):
            pass  # the employer that follows a job title
        elif is_personal(name) or (has_given_name(name) and gap.strip() != ","):
            names.append(name)
        elif not name.isascii() and not name[0].isupper() and len(name) < 5:
            names.append(name)
        elif len(parts) == 3 and is_declared and _is_inverted(names[0], gap, name):
            names[0] = f"{name} {names[0]}"
        gap = ""
    return tuple(dict.fromkeys(names))


def is_personal(name: str) -> bool:
    """Whether this looks like a given name and a family name."""
    words = [word for word in name.split() if word not in _PARTICLES and word[-1] != "."]
    if not 2 <= len(words) <= 4 or not all(word[0].isupper() for word in words):
        return False
    return words[0] != "The" and not _ROLE.search(name) and _is_name(name)


def has_given_name(name: str) -> bool:
    return name.partition(" ")[0].lower() in GIVEN_NAMES


def _clean(part: str) -> str:
    name = tidy(part).strip(_TRIMMED).lstrip("@").removesuffix(" and")
    shorter = _TRAILING_ROLE.sub("", name)
    if " " in shorter or not shorter.isascii():
        name = shorter
    return name[:-1] if name.endswith(".") and len(name.rpartition(" ")[2]) > 4 else name


def _is_name(name: str) -> bool:
    lower = name.lower()
    if not 2 <= len(name) <= MAX_NAME_LENGTH or name.count(" ") >= MAX_NAME_WORDS:
        return False
    return lower not in _NOT_NAMES and not _NOT_IN_NAMES.search(lower)


def _is_inverted(family: str, gap: str, given: str) -> bool:
    """ "Okafor, Ada", as catalogues write it."""
    return gap.strip() == "," and " " not in family and given.istitle() and family.istitle()
