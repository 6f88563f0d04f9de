"""Reads labelled pages. The format is described in docs/training.md."""

from __future__ import annotations

import json
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from zhengwen.errors import ZhengwenError
from zhengwen.page.decoding import decode

FOLDS = 5
# Each learner is fitted once without each fold, and then once with all: without fold FOLDS.
FITS = range(FOLDS + 1)
LABELS = "labels.jsonl"
LISTS = ("listing", "collection", "index")
PUBLIC_KINDS = ("article", "forum", "index", "other")
# The authors, sources and editors of the corpus's Chinese articles. They are model-labelled.
CREDIT_LABELS = Path(__file__).with_name("credit_labels.json")


class CorpusError(ZhengwenError):
    """The corpus cannot be read."""


@dataclass(frozen=True)
class LabelledPage:
    set_name: str
    label: dict[str, Any]
    html: bytes

    @property
    def name(self) -> str:
        return f"{self.set_name}/{self.label['id']}"

    @property
    def url(self) -> str | None:
        return self.label.get("url")

    @property
    def counts_words(self) -> bool:
        """WCXB's published figures compare single words; other sets compare runs of four."""
        return self.set_name == "wcxb"

    @property
    def weight(self) -> float:
        return float(self.label.get("weight", 1))

    @property
    def site(self) -> str:
        return self.label.get("site") or urlsplit(self.url or "").hostname or self.name

    @property
    def fold(self) -> int:
        """All pages of one site share a fold, whatever set they are in."""
        return zlib.crc32(self.site.encode()) % FOLDS


def public_kind(kind: str) -> str:
    """What `Article.kind` calls a label's kind."""
    kind = "index" if kind in LISTS else "article" if kind == "documentation" else kind
    return kind if kind in PUBLIC_KINDS else "other"


def read_corpus(folders: Iterable[Path]) -> Iterator[LabelledPage]:
    """The pages of each folder: a set itself, or a folder of sets as archives or folders."""
    credits = json.loads(CREDIT_LABELS.read_bytes())
    for folder in folders:
        sets = {path.name.split(".")[0]: path for path in sorted(folder.glob("*.tar*"))}
        for labels in (*folder.glob(f"*/{LABELS}"), *folder.glob(LABELS)):
            sets[labels.parent.resolve().name] = labels.parent
        if not sets:
            raise CorpusError(f"{folder} holds no {LABELS} and no set of pages")
        for name, path in sorted(sets.items()):
            for page in _read_folder(name, path) if path.is_dir() else _read_archive(name, path):
                yield replace(page, label=credits.get(page.name, {}) | page.label)


def _read_folder(name: str, folder: Path) -> Iterator[LabelledPage]:
    for page_id, label in _parse_labels((folder / LABELS).read_bytes(), folder).items():
        path = folder / f"{page_id}.html"
        if not path.is_file():
            raise CorpusError(f"{folder / LABELS} names {path.name}, which is missing")
        yield LabelledPage(name, label, path.read_bytes())


def _read_archive(name: str, archive: Path) -> Iterator[LabelledPage]:
    labels: dict[str, dict[str, Any]] = {}
    with tarfile.open(archive, "r|*") as tar:
        for member in tar:
            if (file := tar.extractfile(member)) is None:
                continue
            if member.name.endswith(LABELS):
                labels = _parse_labels(file.read(), archive)
            elif label := labels.get(Path(member.name).stem):
                yield LabelledPage(name, label, file.read())


def _parse_labels(data: bytes, origin: Path) -> dict[str, dict[str, Any]]:
    labels = {}
    for number, line in enumerate(decode(data).split("\n"), 1):
        if line.strip():
            try:
                label = json.loads(line)
                labels[str(label["id"])] = {"kind": "article"} | label
            except (ValueError, KeyError, TypeError):
                raise CorpusError(f"{origin}: label {number} is not JSON with an id") from None
    return labels
