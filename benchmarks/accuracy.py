"""Accuracy beside the peers. Each page is read by a model that never saw its site."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from benchmarks import SHARED_CORPUS
from benchmarks.extractors import PEERS, Answer, ours
from benchmarks.judging import (
    BODY,
    LAYOUT,
    METADATA,
    Measures,
    Verdict,
    figures,
    judge,
    layout,
    print_table,
)
from zhengwen import extract
from zhengwen.training.corpus import FOLDS, PUBLIC_KINDS, LabelledPage, public_kind, read_corpus
from zhengwen.training.recipe import fold_path, train, write_models

RESULTS = Path("build/benchmarks")
BANDS = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.001)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument("--folds", type=Path, help="models from `zhengwen train --folds`; else it trains")
    parser.add_argument("--results", type=Path, default=RESULTS, help="keeps the peers' answers")
    args = parser.parse_args()
    args.results.mkdir(parents=True, exist_ok=True)
    folds = args.folds or args.results
    if not args.folds:
        write_models(train([args.corpus], seed=0)[:FOLDS], folds)
    pages = list(read_corpus([args.corpus]))

    def ours_by(method: str) -> list[Verdict]:
        return [
            judge(page, ours(page.html, page.url, method=method, model=fold_path(folds, page.fold)))
            for page in pages
        ]

    verdicts = {"zhengwen": ours_by("auto")}
    for peer in PEERS:
        verdicts[peer] = list(map(judge, pages, peer_answers(peer, pages, args.results)))
    verdicts |= {f"`{method}`": ours_by(method) for method in ("vote", "density")}
    print(", ".join(f"{peer} {version(peer)}" for peer in PEERS), end="\n\n")
    compare(BODY, verdicts, lambda name: name != "htmldate")
    compare(METADATA, verdicts, lambda name: not name.startswith("`"))
    print_layout(pages, folds)
    print_reliability(verdicts["zhengwen"])
    print_kinds(verdicts["zhengwen"])
    summary = {name: figures(each, BODY) for name, each in verdicts.items()}
    (args.results / "accuracy.json").write_text(json.dumps(summary))


def peer_answers(peer: str, pages: Sequence[LabelledPage], folder: Path) -> list[Answer]:
    """Peers are slow, so each release of one answers each page once."""
    path = folder / f"{peer}-{version(peer)}.json"
    known = json.loads(path.read_text()) if path.exists() else {}
    failures = 0
    for page in pages:
        if page.name not in known:
            try:
                known[page.name] = asdict(PEERS[peer](page.html, page.url))
            except Exception:  # a peer's crash is an empty answer
                known[page.name] = {}
                failures += 1
    if failures:
        print(f"{peer} failed on {failures} pages", file=sys.stderr)
    path.write_text(json.dumps(known))
    return [Answer(**known[page.name]) for page in pages]


def compare(
    measures: Measures, verdicts: dict[str, list[Verdict]], takes_part: Callable[[str], bool]
) -> None:
    columns = {name: figures(each, measures) for name, each in verdicts.items() if takes_part(name)}
    rows = [
        [
            measure,
            pages,
            *(f"{c[measure][0]:.3f}" if c[measure][0] else "" for c in columns.values()),
        ]
        for measure, (_, pages) in columns["zhengwen"].items()
    ]
    print_table(["", "pages", *columns], rows)


def print_layout(pages: Sequence[LabelledPage], folds: Path) -> None:
    import trafilatura

    def by_us(page: LabelledPage) -> str:
        return extract(page.html, page.url, model=fold_path(folds, page.fold)).markdown

    def by_trafilatura(page: LabelledPage) -> str:
        options = {"output_format": "markdown", "include_images": True, "include_links": True}
        return trafilatura.extract(page.html, url=page.url, **options) or ""

    if shares := layout(pages, by_us):
        means = (f"{fmean(each):.3f}" for each in (shares, layout(pages, by_trafilatura)))
        print_table(["", "pages", "zhengwen", "trafilatura"], [[LAYOUT, len(shares), *means]])


def print_reliability(verdicts: list[Verdict]) -> None:
    marks = [verdict.marks for verdict in verdicts if "f1" in verdict.marks]
    rows = []
    for low, high in pairwise(BANDS):
        if band := [mark for mark in marks if low <= mark["confidence"] < high]:
            means = (f"{fmean(m[key] for m in band):.2f}" for key in ("confidence", "right", "f1"))
            rows.append([f"{low:.1f} to {high:.1f}", len(band), *means])
    print_table(["confidence", "pages", "mean confidence", "share right", "mean F1"], rows)


def print_kinds(verdicts: list[Verdict]) -> None:
    counts = Counter((public_kind(v.kind), v.marks["kind"]) for v in verdicts if "kind" in v.marks)
    rows = [[true, *(counts[true, found] for found in PUBLIC_KINDS)] for true in PUBLIC_KINDS]
    print_table(["labelled as", *(f"`{kind}`" for kind in PUBLIC_KINDS)], rows)


if __name__ == "__main__":
    main()
