"""Where results and messages go."""

from __future__ import annotations

import io
import os
import shutil
import sys
from pathlib import Path

from zhengwen.errors import ZhengwenError


def use_utf8() -> None:
    """Make stdout UTF-8 whatever the locale. Messages stay in the terminal's own encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def say(message: str) -> None:
    """Write one line to stderr, with whatever a terminal would obey spelled out."""
    shown = (c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(message.split()))
    if sys.stderr is not None:
        print("zhengwen:", "".join(shown), file=sys.stderr)


def write_result(text: str, destination: str | os.PathLike[str] | None) -> None:
    """Write to a file, or to stdout if `destination` is None or "-"."""
    if destination is None or destination == "-":
        print(text, end="", flush=True)
        return
    try:
        _replace(Path(destination), text.encode("utf-8", "replace"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ZhengwenError(f"cannot write {destination}: {error.strerror or error}") from None


def _replace(path: Path, data: bytes) -> None:
    """Leave the file either as it was or whole."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".zhengwen-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a rename alone would overwrite a read-only file
                shutil.copymode(path, draft)
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
