"""How well the article's pictures are chosen, on model-labelled corpus pages.

A label lists the article's pictures by their place among the page's <img> elements, from 0.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from pathlib import Path

from benchmarks import SHARED_CORPUS
from benchmarks.judging import print_table
from zhengwen.content.media.model import picture_key
from zhengwen.content.media.sources import image_url
from zhengwen.options import Options
from zhengwen.pipeline import run
from zhengwen.training.corpus import LabelledPage, read_corpus
from zhengwen.training.recipe import fold_path

LABELS = Path(__file__).with_name("media_labels.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument(
        "--folds", type=Path, help="models from `training --folds`; else the bundled"
    )
    parser.add_argument("--faults", action="store_true", help="list each wrong or missed picture")
    args = parser.parse_args()
    groups: dict[str, dict[str, list[int]]] = json.loads(LABELS.read_text("utf-8"))
    group_of = {name: group for group, labels in groups.items() for name in labels}
    counts: dict[str, Counter[str]] = {group: Counter() for group in groups}
    for page in read_corpus([args.corpus]):
        if group := group_of.get(page.name):
            model = fold_path(args.folds, page.fold) if args.folds else None
            found, wanted = pictures(page, groups[group][page.name], model)
            counts[group].update(
                pages=1,
                exact=int(found == wanted),
                found=len(found),
                wanted=len(wanted),
                right=len(found & wanted),
            )
            for key in sorted(found ^ wanted) if args.faults else ():
                print(page.name, "missed" if key in wanted else "wrong", key)
    counts["all"] = sum(counts.values(), Counter())
    header = ["", "pages", "pictures", "precision", "recall", "pages exactly right"]
    print_table(header, [row(group, count) for group, count in counts.items()])


def pictures(page: LabelledPage, label: list[int], model: Path | None) -> tuple[set[str], set[str]]:
    """The pictures that were chosen and those that should be; renditions of one count once."""
    extraction = run(page.html, page.url, Options(model=model))
    parsed = extraction.content.shown.page
    elements = parsed.document.select("img")
    wanted = {picture_key(image_url(elements[n], parsed.base_url) or f"#{n}") for n in label}
    return {picture_key(image.url) for image in extraction.article.images}, wanted


def row(group: str, count: Counter[str]) -> list[object]:
    shares = (f"{count['right'] / (count[total] or 1):.2f}" for total in ("found", "wanted"))
    return [group, count["pages"], count["wanted"], *shares, count["exact"]]


if __name__ == "__main__":
    main()
