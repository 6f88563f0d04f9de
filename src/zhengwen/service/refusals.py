"""Each way in which a request can fail, with its HTTP status and its words in Chinese."""

from __future__ import annotations

import re

from zhengwen import errors
from zhengwen.explain.wording import chinese
from zhengwen.network.guard import PrivateAddressError

MAX_TRANSLATED = 500  # the length of a message to match against the patterns
# The `error` field of an answer: its status, and the errors that mean it, the narrowest first.
CAUSES: dict[str, tuple[int, type[Exception] | tuple[()]]] = {
    "bad_json": (400, ()),
    "fetch_refused": (403, PrivateAddressError),
    "slow_upload": (408, ()),
    "too_large": (413, errors.LimitError),
    "bad_media_type": (415, ()),
    "bad_option": (422, errors.OptionError),
    "bad_page": (422, errors.InputError),
    "not_installed": (501, errors.MissingExtraError),
    "fetch_failed": (502, errors.FetchError),
    "overloaded": (503, ()),
    "timed_out": (504, ()),
    "failed": (500, Exception),
}


class RefusalError(errors.ZhengwenError):
    """A failure that only the service knows. `cause` is a key of CAUSES."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def failure(error: Exception, language: str) -> dict[str, str]:
    """The answer's JSON. An error that is not ours may hold what a caller must not see."""
    fitting = (cause for cause, (_, kind) in CAUSES.items() if isinstance(error, kind))
    cause = error.cause if isinstance(error, RefusalError) else next(fitting)
    unexpected = f"an unexpected {type(error).__name__}: see the server's log"
    detail = str(error) if isinstance(error, errors.ZhengwenError) else unexpected
    return {"error": cause, "detail": in_chinese(cause, detail) if language == "zh" else detail}


def in_chinese(cause: str, message: str) -> str:
    """A message that the table lacks follows the Chinese for its cause."""
    if len(message) <= MAX_TRANSLATED and (translated := _translated(message)) != message:
        return translated
    return f"{chinese(__package__)['causes'][cause]}（{message}）"


def _translated(message: str) -> str:
    """Each {} of an English message stands for a value, or for another message."""
    for english, translation in chinese(__package__)["messages"].items():
        if match := re.fullmatch("(.+?)".join(map(re.escape, english.split("{}"))), message):
            return str(translation).format(*map(_translated, match.groups()))
    return message
