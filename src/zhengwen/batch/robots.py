"""Reads robots.txt by RFC 9309: with Protego, and around the places where it departs from that."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote_to_bytes

from zhengwen.errors import MissingExtraError
from zhengwen.page.decoding import decode

if TYPE_CHECKING:
    from protego import Protego

AGENT = "zhengwen"
MAX_ROBOTS_BYTES = 512 * 1024
_OWN_GROUP = re.compile(rf"^\s*user[- ]?agent[\s:]+{AGENT}(?![\w-]).*", re.IGNORECASE)
_AGENT_OR_RULE = re.compile(r"\s*(?:user|allow|di[as])", re.IGNORECASE)
_HIGH_BYTE = re.compile(rb"[\x80-\xff]|%[89a-fA-F][0-9a-fA-F]")


class Rules:
    def __init__(self, data: bytes) -> None:
        parse, data = robots_parser().parse, data[:MAX_ROBOTS_BYTES]
        # Protego takes "zh" for a name of "zhengwen", where the RFC matches the whole token.
        own = f"User-agent: {AGENT}"
        lines = [_OWN_GROUP.sub(own, line) for line in decode(data).splitlines()]
        self._agent = AGENT if own in lines else "*"
        self.delay = parse("\n".join(lines)).crawl_delay(self._agent) or 0.0
        # It ends a group at any line, where only a rule may.
        rules = "\n".join(filter(_AGENT_OR_RULE.match, lines))
        self._rules = parse(_opaque(rules.encode()))

    def allows(self, path: bytes) -> bool:
        return self._rules.can_fetch(f"http://host{_opaque(path)}", self._agent)


def _opaque(text: bytes) -> str:
    """Hides the bytes above ASCII. Protego reads them as UTF-8, which makes all GBK look alike."""
    return _HIGH_BYTE.sub(lambda byte: b"%%25%02X" % unquote_to_bytes(byte[0])[0], text).decode()


def robots_parser() -> type[Protego]:
    try:
        from protego import Protego
    except ImportError:
        raise MissingExtraError.naming("A batch of URLs", "batch") from None
    return Protego
