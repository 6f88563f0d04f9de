"""Write more sets of labelled pages, for `zhengwen train` to read beside the corpus."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from random import Random

from benchmarks import SHARED_CORPUS
from labelling import articles, lists, threads
from labelling.blogs import blog_lists, blog_posts, commented
from labelling.sites import Page, Site, Stock
from zhengwen.training.corpus import LABELS, read_corpus

# How each set is made, its number of pages, and the weight of each against a real page.
MADE = {
    "made-lists": (lists.page, 700, 0.2),
    "made-threads": (threads.page, 1000, 0.2),
    "made-articles": (articles.page, 1400, 0.35),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="a folder outside the project")
    parser.add_argument("--corpus", type=Path, default=SHARED_CORPUS)
    parser.add_argument("--sites", type=Path, help="whole blogs, each with a site.json")
    args = parser.parse_args()
    pages = list(read_corpus([args.corpus]))
    write_set(args.output / "made-comments", commented(pages))
    if args.sites:
        write_set(args.output / "made-blog-lists", blog_lists(args.sites))
        write_set(args.output / "made-blog-posts", blog_posts(args.sites))
    stock = Stock(pages)
    for name, (make, count, weight) in MADE.items():
        sites = (Site(stock, Random(f"{name} {number}")) for number in range(count))
        write_set(args.output / name, map(make, sites), weight)


def write_set(folder: Path, pages: Iterable[Page], weight: float = 1) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    labels = []
    for number, (label, html) in enumerate(pages):
        (folder / f"{number}.html").write_text(html, "utf-8-sig")
        labels.append(json.dumps(label | {"id": str(number), "weight": weight}, ensure_ascii=False))
    (folder / LABELS).write_text("\n".join(labels), "utf-8")
    print(f"{folder.name}: {len(labels)} pages")


if __name__ == "__main__":
    main()
