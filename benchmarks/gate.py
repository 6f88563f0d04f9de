"""Fails when the bundled model does worse than before on a quick sample of the corpus.

The model was trained on these pages, so the figures catch regressions and say nothing of accuracy.
"""

from __future__ import annotations

import argparse
import json
import sys
import zlib
from pathlib import Path
from statistics import fmean

from benchmarks import SHARED_CORPUS
from benchmarks.extractors import ours, ours_as_markdown
from benchmarks.judging import BODY, LAYOUT, METADATA, figures, judge, layout
from benchmarks.media import pictures_f1
from zhengwen.training.corpus import read_corpus

BASELINE = Path(__file__).with_name("gate.json")
ONE_IN = 4
TOLERANCE = 0.004


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument("--update", action="store_true", help="take today's figures as the floor")
    args = parser.parse_args()
    pages = [p for p in read_corpus([args.corpus]) if zlib.crc32(p.name.encode()) % ONE_IN == 0]
    verdicts = [judge(page, ours(page.html, page.url)) for page in pages]
    measures = {name: how for name, how in (BODY | METADATA).items() if how[0] != "invented"}
    now = {name: round(value, 4) for name, (value, _) in figures(verdicts, measures).items()}
    now["`fundus` pictures, F1"] = round(pictures_f1(pages), 4)
    now[LAYOUT] = round(fmean(layout(pages, lambda p: ours_as_markdown(p.html, p.url).text)), 4)
    if args.update:
        BASELINE.write_text(json.dumps(now, indent=2) + "\n")
    floors = json.loads(BASELINE.read_text())
    drops = [name for name, floor in floors.items() if now.get(name, 0) < floor - TOLERANCE]
    for name in drops:
        print(f"{name} fell from {floors[name]} to {now.get(name)}", file=sys.stderr)
    print(f"{len(floors) - len(drops)} of {len(floors)} figures hold on {len(verdicts)} pages")
    return int(bool(drops))


if __name__ == "__main__":
    sys.exit(main())
