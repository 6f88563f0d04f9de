"""How well the article's pictures are chosen.

The `fundus` set labels each picture with the addresses of its sizes. The model-labelled pages of
media_labels.json list theirs by place among the page's <img> elements, from 0.
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks import SHARED_CORPUS
from benchmarks.judging import print_table
from zhengwen.content.media.model import picture_key
from zhengwen.content.media.sources import image_url
from zhengwen.options import Options
from zhengwen.pipeline import run
from zhengwen.training.corpus import LabelledPage, read_corpus
from zhengwen.training.recipe import fold_path

LABELS = Path(__file__).with_name("media_labels.json")

Outcome = dict[str, str]  # for each picture: "right", "wrong" or "missed"


def pictures_f1(pages: Iterable[LabelledPage], folds: Path | None = None) -> float:
    """F1 over all the pictures of those pages whose labels have `images`."""
    count: Counter[str] = Counter()
    for page in pages:
        if "images" in page.label:
            count.update(_by_addresses(page, _options(page, folds)).values())
    return _f1(count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument(
        "--folds", type=Path, help="models from `training --folds`; else the bundled"
    )
    parser.add_argument("--faults", action="store_true", help="list each wrong or missed picture")
    args = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for group, page, outcome in _outcomes(read_corpus([args.corpus]), args.folds):
        faults = {key: kind for key, kind in outcome.items() if kind != "right"}
        counts[group].update([*outcome.values(), "pages", *["exact"] * (not faults)])
        for key, kind in faults.items() if args.faults else ():
            print(page.name, kind, key)
    header = ["", "pages", "pictures", "precision", "recall", "F1", "pages exactly right"]
    print_table(header, [_row(group, count) for group, count in sorted(counts.items())])


def _outcomes(
    pages: Iterable[LabelledPage], folds: Path | None
) -> Iterator[tuple[str, LabelledPage, Outcome]]:
    groups: dict[str, dict[str, list[int]]] = json.loads(LABELS.read_text("utf-8"))
    for page in pages:
        if "images" in page.label:
            yield page.set_name, page, _by_addresses(page, _options(page, folds))
        for group, labels in groups.items():
            if page.name in labels:
                yield group, page, _by_places(page, _options(page, folds), labels[page.name])


def _options(page: LabelledPage, folds: Path | None) -> Options:
    return Options(model=fold_path(folds, page.fold) if folds else None)


def _by_addresses(page: LabelledPage, options: Options) -> Outcome:
    """Any size of a picture will do, and the cover is optional."""
    found = {_file(image.url) for image in run(page.html, page.url, options).article.images}
    outcome = dict.fromkeys(found, "wrong")
    for number, picture in enumerate(page.label["images"]):
        sizes = set(map(_file, picture["urls"]))
        for size in sizes:
            outcome.pop(size, None)
        if not picture["cover"]:
            outcome[f"{number} {min(sizes, default='')}"] = "right" if sizes & found else "missed"
    return outcome


def _file(url: str) -> str:
    address = urlsplit(unquote(url))
    is_named = re.search(r"\.\w{3,4}$", address.path)
    return address.path if is_named else f"{address.path}?{address.query}"


def _by_places(page: LabelledPage, options: Options, places: list[int]) -> Outcome:
    extraction = run(page.html, page.url, options)
    parsed = extraction.content.shown.page
    elements = parsed.document.select("img")
    wanted = {picture_key(image_url(elements[n], parsed.base_url) or f"#{n}") for n in places}
    found = {picture_key(image.url) for image in extraction.article.images}
    return dict.fromkeys(wanted, "missed") | {k: "right" if k in wanted else "wrong" for k in found}


def _f1(count: Counter[str]) -> float:
    return 2 * count["right"] / (2 * count["right"] + count["wrong"] + count["missed"] or 1)


def _row(group: str, count: Counter[str]) -> list[object]:
    right = count["right"]
    shares = [right / (right + count[fault] or 1) for fault in ("wrong", "missed")] + [_f1(count)]
    pictures = right + count["missed"]
    return [group, count["pages"], pictures, *(f"{s:.3f}" for s in shares), count["exact"]]


if __name__ == "__main__":
    main()
