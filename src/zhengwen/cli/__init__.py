"""The `zhengwen` command: picks the subcommand, and turns failures into exit codes."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from enum import IntEnum
from importlib import import_module

from zhengwen.cli.console import say, use_utf8
from zhengwen.errors import FetchError, MissingExtraError, OptionError, RenderError, ZhengwenError

SUBCOMMANDS = ("batch", "feed", "explain", "serve", "mcp", "train")


class Exit(IntEnum):
    DONE = 0
    BAD_FILE = 1
    BAD_USAGE = 2
    NOT_FETCHED = 3
    UNAVAILABLE = 4
    PAGES_FAILED = 5  # of a batch with --fail-on-errors
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_EXIT_BY_ERROR = (
    (OptionError, Exit.BAD_USAGE),
    (FetchError, Exit.NOT_FETCHED),
    ((RenderError, MissingExtraError), Exit.UNAVAILABLE),
    (Exception, Exit.BAD_FILE),
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code."""
    use_utf8()
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else "extract"
    try:
        code: int = import_module(f"{__name__}.{name}").main(arguments)
        if sys.stdout is not None:
            sys.stdout.flush()
    except SystemExit as stop:  # how argparse ends after --help
        if not isinstance(stop.code, int):
            raise
        return stop.code
    except KeyboardInterrupt:
        say("interrupted")
        return Exit.INTERRUPTED.value
    except BrokenPipeError:
        # Python flushes stdout again as it exits, and would complain of the same closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.PIPE_CLOSED.value
    except (ZhengwenError, OSError) as error:
        say(f"error: {error}")
        return next(code for kind, code in _EXIT_BY_ERROR if isinstance(error, kind)).value
    return int(code)
