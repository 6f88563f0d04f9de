"""Writes what was fetched or extracted to a file."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a failure leaves it as it was."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".zhengwen-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a rename alone would overwrite a read-only file
                draft.chmod(path.stat().st_mode)
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
