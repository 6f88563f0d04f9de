"""The trained model and its file: gzip around one line of JSON, then arrays of plain numbers."""

from __future__ import annotations

import gzip
import json
import os
import sys
import zlib
from array import array
from functools import lru_cache
from typing import Any

from zhengwen.errors import OptionError
from zhengwen.methods.learned.features import WIDTH
from zhengwen.methods.learned.forest import Forest
from zhengwen.methods.learned.records.features import GROUP_WIDTH, MEMBER_WIDTH
from zhengwen.methods.learned.words import Words

# Users keep the models that they train, so a column never changes its meaning. A format that reads
# more columns takes the next number.
FORMAT = 3
BUNDLED = os.path.join(os.path.dirname(__file__), "weights.gz")
MAX_BYTES = 256 << 20
KINDS = ("index", "forum", "other")  # a page that is none of them is an article
KIND_WIDTH = 79
# The trees that find records and tell a page's kind, with the width of their tables.
RANKERS = {
    "entries.groups": GROUP_WIDTH,
    "entries.members": MEMBER_WIDTH,
    "posts.groups": GROUP_WIDTH,
    "posts.members": MEMBER_WIDTH,
    **dict.fromkeys(KINDS, KIND_WIDTH),
}

Arrays = dict[str, "array[Any]"]


class Model:
    """`settings` holds the small linear models: of confidence, and of metadata and other choices.

    A model that was trained without enough lists and threads has no `rankers`.
    """

    def __init__(self, arrays: Arrays, settings: dict[str, Any]) -> None:
        self.words = Words(arrays["words.pairs"], arrays["words.kinds"])
        self.first = Forest(_part(arrays, "first."), WIDTH)
        self.second = Forest(_part(arrays, "second."), WIDTH)
        parts = {name: _part(arrays, f"{name}.") for name in RANKERS}
        self.rankers = {name: Forest(part, RANKERS[name]) for name, part in parts.items() if part}
        self.confidence: list[float] = settings["confidence"]
        self.ranking: dict[str, Any] = settings["ranking"]


def load_model(path: str | os.PathLike[str] | None = None) -> Model:
    """The model in a file, or the bundled one. Each file is read once, until it changes."""
    if path is None:
        return _read(BUNDLED, 0)
    try:
        return _read(os.path.abspath(path), os.stat(path).st_mtime_ns)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise OptionError(f"{path} is not a zhengwen model: {error}") from None
    except OSError as error:
        raise OptionError(f"cannot read the model {path}: {error.strerror}") from None


def pack_model(arrays: Arrays, settings: dict[str, Any]) -> bytes:
    layout = [[name, values.typecode, len(values)] for name, values in arrays.items()]
    header = json.dumps({"format": FORMAT, "arrays": layout, "settings": settings})
    numbers = b"".join(_little_endian(values).tobytes() for values in arrays.values())
    return gzip.compress(header.encode() + b"\n" + numbers, mtime=0)


@lru_cache(maxsize=8)
def _read(path: str, changed_at: int) -> Model:
    with gzip.open(path) as file:
        header = json.loads(file.readline(MAX_BYTES))
        if header["format"] not in range(1, FORMAT + 1):
            found = header["format"]
            raise ValueError(f"its format is {found!r}, and this release reads 1 to {FORMAT}")
        arrays: Arrays = {}
        for name, typecode, length in header["arrays"]:
            values = array(typecode)
            values.frombytes(file.read(min(length * values.itemsize, MAX_BYTES)))
            if len(values) != length:
                raise ValueError("the file is cut short")
            arrays[name] = _little_endian(values)
    return Model(arrays, header["settings"])


def _part(arrays: Arrays, prefix: str) -> Arrays:
    return {name.removeprefix(prefix): v for name, v in arrays.items() if name.startswith(prefix)}


def _little_endian(values: array[Any]) -> array[Any]:
    if sys.byteorder == "big":
        values = values[:]
        values.byteswap()
    return values
