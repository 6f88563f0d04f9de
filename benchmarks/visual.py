"""Accuracy and time of the visual method: python -m benchmarks.visual [--corpus DIR]"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import zhengwen
from zhengwen.training.corpus import read_corpus
from zhengwen.training.measures import RIGHT, harmonic_mean, overlap

ROOT = Path(__file__).resolve().parent.parent
STYLED_PAGES = ROOT / "tests" / "browser" / "pages"
# The method's thresholds were set on the other folds' sites.
UNTUNED_FOLDS = (3, 4)

Case = tuple[bytes, str | None, str]  # page, URL, the right body


def styled_cases() -> list[Case]:
    return [
        (path.read_bytes(), None, path.with_suffix(".txt").read_text("utf-8"))
        for path in sorted(STYLED_PAGES.glob("*.html"))
    ]


def corpus_cases(corpus: Path, count: int) -> list[Case]:
    cases = [
        (page.html, page.url, page.label["text"])
        for page in read_corpus([corpus])
        if page.fold in UNTUNED_FOLDS and page.label["kind"] == "article" and page.label.get("text")
    ]
    return random.Random(0).sample(cases, min(count, len(cases)))


def report(title: str, cases: Sequence[Case], methods: Sequence[str]) -> None:
    print(f"\n{title}\n\n| method | mean F1 | bodies right | failed | median time |")
    print("|---|---|---|---|---|")
    for method in methods:
        scores, seconds, failed = [], [], 0
        for html, url, wanted in cases:
            start = time.perf_counter()
            try:
                text = zhengwen.extract(html, url, method=method).text
            except zhengwen.ZhengwenError:
                text, failed = "", failed + 1
            seconds.append(time.perf_counter() - start)
            scores.append(harmonic_mean(*overlap(text, wanted)))
        right = sum(score >= RIGHT for score in scores)
        print(
            f"| `{method}` | {statistics.mean(scores):.3f} | {right} of {len(cases)} | {failed} "
            f"| {statistics.median(seconds) * 1000:.1f} ms |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    parser.add_argument("--pages", type=int, default=50, help="the size of the corpus sample")
    args = parser.parse_args()
    zhengwen.extract("<p>Start the browser.</p>", method="visual")
    report("Styled pages", styled_cases(), ("visual", "auto", "density", "vote"))
    if not args.corpus.is_dir():
        print(f"\nNo corpus at {args.corpus}")
        return
    # `auto` is left out: it was trained on these pages.
    cases = corpus_cases(args.corpus, args.pages)
    report("Corpus articles, which lack their style sheets", cases, ("visual", "density", "vote"))


if __name__ == "__main__":
    main()
