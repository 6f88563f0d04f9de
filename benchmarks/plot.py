"""Draws accuracy against speed, from what the `accuracy` and `speed` benchmarks last wrote."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from matplotlib.figure import Figure

MEASURES = {"`wcxb`, F1": "All kinds of page (WCXB)", "Chinese articles, F1": "Chinese articles"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("-o", "--output", type=Path, default=Path("docs/images/speed.png"))
    args = parser.parse_args()
    accuracy = json.loads((args.results / "accuracy.json").read_text())
    times = json.loads((args.results / "speed.json").read_text())
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, (measure, title) in zip(figure.subplots(1, 2), MEASURES.items(), strict=True):
        for name in filter(accuracy.__contains__, times):
            point = (1000 / times[name], accuracy[name][measure][0])
            axes.scatter(*point, s=50, color="#c0392b" if name == "zhengwen" else "#607080")
            axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
        axes.set(title=title, xscale="log", xlabel="pages a second on one core", ylabel="body F1")
        axes.margins(0.18)
        axes.grid(alpha=0.25)
    figure.savefig(args.output, dpi=100, metadata={"Software": None})


if __name__ == "__main__":
    main()
