"""White space, control characters and lengths that are fair to every script."""

import re

# One Chinese character says about as much as three Latin letters, a Korean syllable two.
HAN_LENGTH = 3
HANGUL_LENGTH = 2

_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60“”‘’"
_WRAPPED_LINE = re.compile(rf"(?<=[{_WIDE}])[ \t]*\n\s*(?=[{_WIDE}])")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")


def is_unspaced(character: str) -> bool:
    """Whether the character belongs to a script that puts no spaces between words."""
    return 0x3001 <= ord(character) <= 0x9FFF or 0xFF01 <= ord(character) <= 0xFF60


def printable(text: str) -> str:
    """The text without the characters that a terminal obeys or that show nothing."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def tidy(text: str) -> str:
    """The text on one line. A line wrapped in the source leaves no space inside Chinese."""
    text = text.strip()
    if not text.isprintable():
        if not text.isascii() and "\n" in text:
            text = _WRAPPED_LINE.sub("", text)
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
