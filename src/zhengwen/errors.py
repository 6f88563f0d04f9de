"""The errors that zhengwen raises. Each message names its cause."""


class ZhengwenError(Exception):
    """The base of every error that zhengwen raises."""


class InputError(ZhengwenError):
    """The input is missing, unreadable or not a web page."""


class LimitError(InputError):
    """The input is past a stated limit."""


class OptionError(ZhengwenError, ValueError):
    """An option has a value that cannot be used."""


class FetchError(ZhengwenError):
    """A URL could not be fetched."""

    status: int | None = None  # the HTTP status, where the server sent one


class RenderError(ZhengwenError):
    """The browser is missing, or could not load the page."""


class MissingExtraError(ZhengwenError):
    """A feature needs packages that are not installed."""

    @classmethod
    def naming(cls, feature: str, extra: str) -> "MissingExtraError":
        return cls(
            f"{feature} needs the '{extra}' extra: "
            f'run pip install ".[{extra}]" in a clone of zhengwen'
        )
