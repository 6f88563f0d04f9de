"""White space, control characters and lengths that are fair to every script."""

import re

# One Chinese character says about as much as three Latin letters, a Korean syllable two.
HAN_LENGTH = 3
HANGUL_LENGTH = 2

_WRAPPED_LINE = re.compile(r"(?<=[^\s!-~])[ \t]*+\n\s*+(?=[^!-~])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\ud800-\udfff\u200b\ufeff]")


def is_unspaced(character: str) -> bool:
    """Whether the character belongs to a script that puts no spaces between words."""
    return 0x3001 <= ord(character) <= 0x9FFF or 0xFF01 <= ord(character) <= 0xFF60


def joins_unspaced(before: str, after: str) -> bool:
    """Whether two neighbouring characters stand within Chinese or Japanese text."""
    if is_unspaced(before):
        return is_unspaced(after) or after in "“”‘’…—"
    return is_unspaced(after) and before in "“”‘’…—"


def printable(text: str) -> str:
    """The text without the characters that a terminal obeys or that show nothing."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def _unwrap(gap: re.Match[str]) -> str:
    return "" if joins_unspaced(gap.string[gap.start() - 1], gap.string[gap.end()]) else " "


def tidy(text: str) -> str:
    """The text on one line. A line wrapped in the source leaves no space inside Chinese."""
    text = text.strip()
    if not text.isprintable():
        if not text.isascii() and "\n" in text:
            text = _WRAPPED_LINE.sub(_unwrap, text)
        text = printable(" ".join(text.split()))
    return " ".join(text.split()) if "  " in text else text.strip()


def fair_length(text: str) -> int:
    length = len(text)
    if text.isascii():
        return length
    han = hangul = 0
    for character in text:
        if 0x3040 <= ord(character) <= 0x9FFF:
            han += 1
        elif 0xAC00 <= ord(character) <= 0xD7AF:
            hangul += 1
    if han or hangul:
        length += han * (HAN_LENGTH - 1) + hangul * (HANGUL_LENGTH - 1)
    return length
