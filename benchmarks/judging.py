"""From answers and labels to figures."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from benchmarks.extractors import Answer
from zhengwen.training.corpus import LabelledPage
from zhengwen.training.measures import RIGHT, harmonic_mean, is_chinese, overlap, tokens_of

# These sets have rows of their own, and stay out of those that pool articles.
APART = ("daniel", "daniel-zh", "fundus-paper", "manuals")


@dataclass
class Verdict:
    set_name: str
    kind: str
    is_chinese: bool
    marks: dict[str, Any]  # only for the fields that the page has labels for


def judge(page: LabelledPage, answer: Answer) -> Verdict:
    label, marks = page.label, {}
    if "text" in label:
        marks["f1"] = harmonic_mean(*overlap(answer.text, label["text"], page.counts_words))
        marks["right"] = marks["f1"] >= RIGHT
        marks["confidence"], marks["kind"] = answer.confidence, answer.kind
    if "has" in label:
        text = " ".join(answer.text.split())
        found, leaked = (
            sum(" ".join(snippet.split()) in text for snippet in label[key])
            for key in ("has", "lacks")
        )
        marks["snippets"] = (found, leaked + len(label["has"]) - found)
    if "title" in label:
        marks["title"] = tokens_of(answer.title or "") == tokens_of(label["title"])
    if "date" in label:
        marks["date"] = answer.date == label["date"]
    elif "title" in label and "text" in label:
        # No set marks a page as undated. Nearest are those whose labellers found all but a date.
        marks["invented"] = answer.date is not None
    if "authors" in label:
        ours, theirs = (
            set(tokens_of(" ".join(n or ()))) for n in (answer.authors, label["authors"])
        )
        marks["authors"] = (
            2 * len(ours & theirs) / (len(ours) + len(theirs)) if theirs else not ours
        )
    return Verdict(page.set_name, label["kind"], is_chinese(label.get("text", "")), marks)


def _in(set_name: str) -> Callable[[Verdict], bool]:
    return lambda verdict: verdict.set_name == set_name


def _article(verdict: Verdict) -> bool:
    return verdict.kind == "article" and "f1" in verdict.marks and verdict.set_name not in APART


def _chinese(verdict: Verdict) -> bool:
    return _article(verdict) and verdict.is_chinese


Measures = dict[str, tuple[str, Callable[[Verdict], bool]]]
BODY: Measures = {
    "`wcxb`, F1": ("f1", _in("wcxb")),
    "`wcxb` articles, F1": ("f1", lambda v: v.set_name == "wcxb" and _article(v)),
    "`fundus` news, F1": ("f1", _in("fundus")),
    "`fundus-paper` news, F1": ("f1", _in("fundus-paper")),
    "`daniel` news, F1": ("f1", _in("daniel")),
    "`daniel-zh` news, F1": ("f1", _in("daniel-zh")),
    "`snippets`, F1": ("snippets", _in("snippets")),
    "`magic-articles`, F1": ("f1", _in("magic-articles")),
    "`magic-forums`, F1": ("f1", _in("magic-forums")),
    "`harvest` forums, F1": ("f1", _in("harvest")),
    "`manuals`, F1": ("f1", _in("manuals")),
    "`manuals` right": ("right", _in("manuals")),
    "Chinese articles, F1": ("f1", _chinese),
    "articles right": ("right", _article),
}
LAYOUT = "`themed`, layout"
METADATA: Measures = {
    "title, all articles": ("title", _article),
    "title, `zh-news`": ("title", _in("zh-news")),
    "title, `postlight`": ("title", _in("postlight")),
    "date, `dates`": ("date", _in("dates")),
    "date, all articles": ("date", _article),
    "date, Chinese articles": ("date", _chinese),
    "authors, all articles": ("authors", _article),
    "authors, Chinese articles": ("authors", _chinese),
    "a date for a page labelled with none": ("invented", _in("wcxb")),
}


def figures(verdicts: Sequence[Verdict], measures: Measures) -> dict[str, tuple[float, int]]:
    """Each measure that some page has a label for: its value and its number of pages."""
    results = {}
    for name, (mark, applies) in measures.items():
        if marks := [v.marks[mark] for v in verdicts if mark in v.marks and applies(v)]:
            results[name] = (_pooled_f1(marks) if mark == "snippets" else fmean(marks), len(marks))
    return results


def layout(pages: Iterable[LabelledPage], write: Callable[[LabelledPage], str]) -> list[float]:
    """For each page with such labels, the share of its structures that its Markdown gives back."""
    shares = []
    for page in pages:
        if patterns := page.label.get("layout"):
            markdown = write(page)
            shares.append(fmean(bool(re.search(p, markdown, re.M)) for p in patterns.values()))
    return shares


def _pooled_f1(counts: Iterable[tuple[int, int]]) -> float:
    found, wrong = map(sum, zip(*counts, strict=True))
    return 2 * found / max(2 * found + wrong, 1)


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()
