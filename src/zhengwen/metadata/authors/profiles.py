"""Links to a person's own page: an author's archive, or a forum member's profile."""

from __future__ import annotations

import re

from zhengwen.page import context
from zhengwen.page.enclosing import enclosing
from zhengwen.page.model import Box

MAX_ADDRESS_LENGTH = 200

_PROFILE = re.compile(
    r"[/?&;=_.-](?:(?:authors?|autor(?:en|in)?|auteurs?|writers?|contributors?|journalist|staff|team"
    r"|by|people|u)[/=]|(?:users?|members?|memberlist|profiles?|profil|space|uid|user_?(?:id|name)"
    r"|showuser|mitglied(?:er)?|benutzer|membres?)[/.=?-])|/[@~]"
)


def links_to_profile(box: Box) -> bool:
    """Whether the box is, or lies in, a link to a person's page."""
    if not box.context & context.LINK:
        return False
    link = enclosing(box, "a").element
    address = (link.attr("href") or "")[:MAX_ADDRESS_LENGTH].lower()
    return _PROFILE.search(f"/{address}") is not None or link.attr("rel") == "author"
