"""Posts, comments, entries and next pages, and how their time grows with a thread's length."""

from __future__ import annotations

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any
from urllib.parse import unquote, urldefrag

from benchmarks import SHARED_CORPUS
from benchmarks.judging import print_table
from zhengwen import Article, extract
from zhengwen.training.corpus import LabelledPage, read_corpus
from zhengwen.training.measures import SAME_POST, harmonic_mean, likeness, overlap, tokens_of
from zhengwen.training.recipe import fold_path

# Articles often have comments that no label records. The chapters of a manual have none.
NO_POSTS = ("manuals",)
POST = """<div class="post"><a href="/user/{n}">reader{n}</a> <time>2024-09-02 10:12</time>
    <div class="message"><p>The dredger's trip number {n} took a long time.</p></div></div>"""

Marks = Iterator[tuple[str, float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, nargs="+", default=[SHARED_CORPUS])
    parser.add_argument(
        "--folds", type=Path, help="models from `zhengwen train --folds`; else the bundled"
    )
    args = parser.parse_args()
    marks: dict[tuple[str, str], list[float]] = defaultdict(list)
    for page in filter(is_measured, read_corpus(args.corpus)):
        model = fold_path(args.folds, page.fold) if args.folds else None
        for measure, mark in judge(page, extract(page.html, page.url, model=model)):
            marks[page.set_name, measure].append(mark)
            marks["all sets", measure].append(mark)
    rows = [
        [f"`{name}`", measure, len(m), f"{fmean(m):.3f}"] for (name, measure), m in marks.items()
    ]
    print_table(["set", "measure", "pages", "mean"], rows)
    times = [[count, f"{1000 * seconds_for(count) / count:.2f}"] for count in (50, 500, 5000)]
    print_table(["posts in the thread", "CPU ms a post"], times)


def is_measured(page: LabelledPage) -> bool:
    is_bare = "text" in page.label and page.label["kind"] == "article"
    is_labelled = "posts" in page.label or "entries" in page.label or page.label["kind"] == "forum"
    return is_bare or is_labelled or page.set_name in NO_POSTS


def judge(page: LabelledPage, article: Article) -> Marks:
    label = page.label
    if "posts" in label:
        yield from judge_posts(label["posts"], article)
    if "entries" in label:
        yield from judge_entries(label["entries"], article)
        yield "posts on a list", bool(article.posts)
    if "next_url" in label:
        yield "next page", article.next_url == label["next_url"]
    if label["kind"] == "forum":
        yield "entries on a thread", bool(article.entries)
        if "text" in label:
            f1 = harmonic_mean(*overlap(article.text, label["text"], page.counts_words))
            yield "a thread's body, F1", f1
    elif page.set_name in NO_POSTS:
        yield "posts on a page with none", bool(article.posts)
    elif label["kind"] == "article" and "text" in label:
        yield "an article taken for a list or a thread", article.kind in ("index", "forum")


def judge_posts(wanted: Sequence[dict[str, Any]], article: Article) -> Marks:
    """The poster and the day count among the posts that were found."""
    left = [(Counter(tokens_of(post.text)), post) for post in article.posts]
    pairs = []
    for label in wanted:
        words = Counter(tokens_of(label["text"]))
        for at, (found, post) in enumerate(left):
            if likeness(found, words) >= SAME_POST:
                pairs.append((label, post))
                del left[at]
                break
    yield "posts, F1", 2 * len(pairs) / (len(wanted) + len(article.posts) or 1)
    named = [(label["author"], post.author or "") for label, post in pairs if label.get("author")]
    if named:
        yield "poster", fmean(tokens_of(ours) == tokens_of(theirs) for theirs, ours in named)
    if days := [str(post.published)[:10] == row["date"] for row, post in pairs if row.get("date")]:
        yield "day", fmean(days)


def judge_entries(wanted: Sequence[dict[str, str]], article: Article) -> Marks:
    theirs = {unquote(urldefrag(entry["url"]).url): entry["title"] for entry in wanted}
    ours = {unquote(urldefrag(entry.url).url): entry.title for entry in article.entries}
    common = theirs.keys() & ours.keys()
    yield "entries, F1", 2 * len(common) / (len(theirs) + len(ours))
    if common:
        yield "title", fmean(tokens_of(ours[url]) == tokens_of(theirs[url]) for url in common)


def seconds_for(count: int) -> float:
    html = f"<h1>The dredger</h1>{''.join(POST.format(n=n) for n in range(count))}"
    start = time.process_time()
    found = len(extract(html, "https://example.com/threads/1").posts)
    if found != count:
        raise SystemExit(f"found {found} of {count} posts")
    return time.process_time() - start


if __name__ == "__main__":
    main()
