"""The report's list of the page's blocks, with the menus that were passed over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import groupby, islice

from zhengwen.explain.comparison import Outcome, Verdict
from zhengwen.explain.inert import as_text, media_label
from zhengwen.explain.paths import Paths, box_of
from zhengwen.explain.wording import Say
from zhengwen.page.model import CODE, MEDIA, Block, Box

MAX_TEXT = 600
MAX_MENU_ITEMS = 12
# A longer run of blocks that no method wants is folded.
FOLD_FROM = 7
DOUBTFUL_SCORE = 0.2
_MENU = Verdict(None, False, "menu", "a long list of short links, passed over before scoring")


@dataclass(frozen=True, slots=True)
class _Row:
    place: int  # among the blocks
    anchor: str
    box: Box
    text: str
    markup: str
    verdicts: Sequence[Verdict]  # one for each method

    @property
    def is_unwanted(self) -> bool:
        first = self.verdicts[0]
        is_notable = first.role in ("headline", "byline", "menu")
        is_doubtful = (first.score or 0) >= DOUBTFUL_SCORE
        return not (is_notable or is_doubtful or any(verdict.kept for verdict in self.verdicts))


def block_list(outcomes: Sequence[Outcome], paths: Paths, say: Say) -> str:
    rows = list(merge(_menus(outcomes), _blocks(outcomes, say), key=lambda row: row.place))
    if not rows:
        return f'<p class="none">{say("The page has no text and no pictures.")}</p>'
    methods = [say(outcome.method) for outcome in outcomes]
    heads = "".join(f"<span>{head}</span>" for head in (say("score"), say("block"), *methods))
    parts = [f'<div class="row head">{heads}</div>']
    for is_unwanted, group in groupby(rows, lambda row: row.is_unwanted):
        run = list(group)
        markup = "".join(_written(row, methods, paths.of(row.box), say) for row in run)
        if is_unwanted and len(run) >= FOLD_FROM:
            taste = as_text(" · ".join(row.text[:30] for row in run[:12] if row.text), 90)
            count = say("{:,} blocks that no method keeps").format(len(run))
            markup = f"<details><summary><b>{count}</b> {taste}</summary>{markup}</details>"
        parts.append(markup)
    return f'<div class="blocks" style="--methods:{len(outcomes)}">{"".join(parts)}</div>'


def _blocks(outcomes: Sequence[Outcome], say: Say) -> Iterator[_Row]:
    for block in outcomes[0].extraction.content.shown.page.blocks:
        box = box_of(block)
        markup = media_label(box.element, say) if block.kind == MEDIA else _text(block)
        verdicts = [outcome.verdicts[block.index] for outcome in outcomes]
        yield _Row(block.index, f"b{block.index}", box, block.text, markup, verdicts)


def _text(block: Block) -> str:
    tag = "pre" if block.kind == CODE else "p"
    return f'<{tag} class="text" dir="auto">{as_text(block.text, MAX_TEXT)}</{tag}>'


def _menus(outcomes: Sequence[Outcome]) -> Iterator[_Row]:
    for box in outcomes[0].extraction.content.shown.page.menus:
        names = (" ".join(link.text.split()) for link in box.element.iter_elements("a"))
        text = " · ".join(islice(filter(None, names), MAX_MENU_ITEMS))
        markup = f'<p class="text" dir="auto">{as_text(text + " …", MAX_TEXT)}</p>'
        yield _Row(box.first, f"m{box.index}", box, text, markup, [_MENU] * len(outcomes))


def _written(row: _Row, methods: Sequence[str], path: str, say: Say) -> str:
    verdict = row.verdicts[0]
    word = "kept" if verdict.kept else "dropped"
    shade = verdict.kept if verdict.score is None else verdict.score
    marks = "".join(_mark(*pair, say) for pair in zip(methods, row.verdicts, strict=True))
    return (
        f'<div class="row {word}" id="{row.anchor}" data-box="{row.box.index}" '
        f'style="--score:{shade:.2f}"><span class="score">{_score(verdict)}</span>'
        f'<div>{row.markup}<p class="why"><b>{say(word)}</b> <i>{say(verdict.role)}</i> '
        f"{as_text(say(verdict.reason))} <code>{as_text(path)}</code></p></div>{marks}</div>\n"
    )


def _mark(method: str, verdict: Verdict, say: Say) -> str:
    word, sign = ("yes", "✓") if verdict.kept else ("no", "–")
    hint = f"{method} {_score(verdict)}: {as_text(say(verdict.reason))}"
    return f'<span class="{word}" data-method="{method}" title="{hint}">{sign}</span>'


def _score(verdict: Verdict) -> str:
    return "" if verdict.score is None else f"{verdict.score:.2f}"
