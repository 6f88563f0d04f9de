"""White space, control characters and lengths that are fair to every script."""

import re

# One Chinese character says about as much as three Latin letters, a Korean syllable two.
HAN_LENGTH = 3
HANGUL_LENGTH = 2

_JOINERS = " \u200c\u200d\u2060"  # with nothing to join, they hold an empty paragraph open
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


def is_blank(text: str) -> bool:
    for character in text:  # noqa: SIM110 (a loop compiles to C)
        if not character.isspace():
            return False
    return True


def printable(text: str) -> str:
    """The text without the characters that a terminal obeys or that show nothing."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def _unwrap(gap: re.Match[str]) -> str:
    return "" if joins_unspaced(gap.string[gap.start() - 1], gap.string[gap.end()]) else " "


def tidy(text: str) -> str:
    """The text on one line. A line wrapped in the source leaves no space inside Chinese."""
    text = text.strip()
    if _is_tidy(text):
        return text
    if not text.isascii() and "\n" in text:
        text = _WRAPPED_LINE.sub(_unwrap, text)
    text = " ".join(text.split())
    if not _is_tidy(text):
        text = " ".join(printable(text).split())
    return text if text.strip(_JOINERS) else ""


def _is_tidy(text: str) -> bool:
    before = 0
    for character in text:
        code = ord(character)
        if code < 32 or code == before == 32:
            return False
        if code >= 127 and not (
            0xAD < code < 0x1680 or 0x2010 <= code < 0x2028 or 0x3000 < code < 0xD800
        ):
            return text.isprintable() and "  " not in text
        before = code
    return True


def count_of(sign: str, text: str) -> int:
    """As `text.count(sign)` for one character, which compiles to a far quicker loop."""
    count = 0
    for character in text:
        count += character == sign
    return count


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
