"""Each way in which a request can fail, with its HTTP status."""

from __future__ import annotations

from zhengwen import errors
from zhengwen.network.guard import PrivateAddressError

# The `error` field of an answer: its status, and what it means.
CAUSES = {
    "bad_json": (400, "The body is not valid JSON."),
    "fetch_refused": (403, "Fetching is off, or the address is not public."),
    "slow_upload": (408, "The body did not arrive in time."),
    "too_large": (413, "The body or the page is past a limit."),
    "bad_media_type": (415, "The body is a form upload or has an unknown Content-Encoding."),
    "bad_option": (422, "An option is unknown or has a value that cannot be used."),
    "bad_page": (422, "The input is empty or is not an HTML page."),
    "failed": (500, "The extraction or the browser failed on this page."),
    "not_installed": (501, "The visual method needs packages that this server lacks."),
    "fetch_failed": (502, "The URL could not be fetched."),
    "overloaded": (503, "All workers are busy and the queue is full."),
    "timed_out": (504, "The extraction ran past the time limit."),
}
_CAUSE_BY_ERROR = (
    (errors.LimitError, "too_large"),
    (errors.InputError, "bad_page"),
    (errors.OptionError, "bad_option"),
    (PrivateAddressError, "fetch_refused"),
    (errors.FetchError, "fetch_failed"),
    (errors.MissingExtraError, "not_installed"),
)


class RefusalError(errors.ZhengwenError):
    """A failure that only the service knows. `cause` is a key of CAUSES."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause


def cause_of(error: Exception) -> str:
    if isinstance(error, RefusalError):
        return error.cause
    return next((cause for kind, cause in _CAUSE_BY_ERROR if isinstance(error, kind)), "failed")
