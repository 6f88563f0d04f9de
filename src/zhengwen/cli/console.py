"""Where results and messages go."""

from __future__ import annotations

import io
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any, NoReturn

from zhengwen.errors import OptionError, ZhengwenError
from zhengwen.fetching.writing import write_whole
from zhengwen.page.urls import masked


class Parser(ArgumentParser):
    """Reports a usage error in one line, like any other."""

    def __init__(self, **texts: Any) -> None:
        # An abbreviation would break when a later option shares it.
        super().__init__(allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter, **texts)

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message} (see {self.prog} --help)")


def use_utf8() -> None:
    """Make stdout UTF-8 whatever the locale. Messages stay in the terminal's own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def say(message: str) -> None:
    """Write one line to stderr, with no login, and with what a terminal would obey spelled out."""
    shown = (c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(masked(message).split()))
    if sys.stderr is not None:
        print("zhengwen:", "".join(shown), file=sys.stderr)


def warn(message: str) -> None:
    say(f"warning: {message}")


def check_destination(destination: str | None) -> None:
    """Refuse a file that cannot be written before any work is done for it."""
    if destination is None or destination == "-":
        return
    path = Path(destination)
    if path.is_dir():
        raise ZhengwenError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise ZhengwenError(f"cannot write {path}: there is no folder {path.parent}")


def write_result(text: str, destination: str | os.PathLike[str] | None) -> None:
    """Write to a file, or to stdout if `destination` is None or "-"."""
    if destination is None or destination in ("-", "/dev/stdout"):
        print(text, end="", flush=True)
        return
    try:
        write_whole(Path(destination), text.encode("utf-8", "replace"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ZhengwenError(f"cannot write {destination}: {error.strerror or error}") from None
