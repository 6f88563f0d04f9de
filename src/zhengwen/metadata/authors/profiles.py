# cython: annotation_typing=True
"""Links to a person's own page: an author's archive, or a forum member's profile."""

from __future__ import annotations

import re
from functools import lru_cache

from zhengwen.page import context
from zhengwen.page.enclosing import enclosing
from zhengwen.page.markup import words
from zhengwen.page.model import Box

MAX_ADDRESS_LENGTH = 200

# Each is a folder, a script or a parameter, and the person's name or number follows it.
_PLACES = words(
    """author authors autor autoren autorin auteur auteurs writer writers contributor contributors
    journalist staff team by people u user users member members memberlist profile profiles profil
    space uid userid user_id username user_name showuser mitglied mitglieder benutzer
    membre membres"""
)
_PROFILE = re.compile(
    rf"[/?&;=.](?:{'|'.join(sorted(_PLACES))})[/?&;=.]|/[@~]|/(?:user|member|profile)-"
    r"|space-(?:uid|username)-"
)


def links_to_profile(box: Box) -> bool:
    """Whether the box is, or lies in, a link to a person's page."""
    if not box.context & context.LINK:
        return False
    link = enclosing(box, "a").element
    address = (link.attr("href") or "")[:MAX_ADDRESS_LENGTH]
    return _is_profile(address) or link.attr("rel") == "author"


@lru_cache(maxsize=32)  # the pieces of one link are asked about in turn
def _is_profile(address: str) -> bool:
    address = address.lower()
    if address.startswith(("http", "//")):
        address = address.partition("//")[2].partition("/")[2]
    return _PROFILE.search(f"/{address}") is not None
