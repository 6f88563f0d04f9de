"""The report's list of the page's blocks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from zhengwen.explain.comparison import Outcome
from zhengwen.explain.inert import as_text, media_label
from zhengwen.page.model import CODE, MEDIA, Block, Box

MAX_TEXT = 600
MAX_NAME = 32
PATH_DEPTH = 2
# A longer run of blocks that no method wants, such as a menu, is folded.
FOLD_FROM = 7
DOUBTFUL_SCORE = 0.2


def block_list(outcomes: Sequence[Outcome]) -> str:
    blocks = outcomes[0].extraction.content.shown.page.blocks
    if not blocks:
        return '<p class="none">The page has no text and no pictures.</p>'

    def is_unwanted(block: Block) -> bool:
        verdict = outcomes[0].verdicts[block.index]
        is_notable = verdict.score >= DOUBTFUL_SCORE or verdict.role in ("headline", "byline")
        return not (is_notable or any(o.verdicts[block.index].kept for o in outcomes))

    names = "".join(f"<span>{outcome.method}</span>" for outcome in outcomes)
    parts = [f'<div class="row head"><span>score</span><span>block</span>{names}</div>']
    for unwanted, group in groupby(blocks, is_unwanted):
        run = list(group)
        rows = "".join(_row(block, outcomes) for block in run)
        if unwanted and len(run) >= FOLD_FROM:
            taste = as_text(" · ".join(block.text[:30] for block in run[:12] if block.text), 90)
            summary = f"<b>{len(run):,} blocks that no method keeps</b> {taste}"
            rows = f"<details><summary>{summary}</summary>{rows}</details>"
        parts.append(rows)
    return f'<div class="blocks" style="--methods:{len(outcomes)}">{"".join(parts)}</div>'


def _row(block: Block, outcomes: Sequence[Outcome]) -> str:
    verdict = outcomes[0].verdicts[block.index]
    word = "kept" if verdict.kept else "dropped"
    score = "" if block.kind == MEDIA else f"{verdict.score:.2f}"
    marks = "".join(_mark(outcome, block) for outcome in outcomes)
    return (
        f'<div class="row {word}" id="b{block.index}" style="--score:{verdict.score:.2f}">'
        f'<span class="score">{score}</span><div>{_content(block)}'
        f'<p class="why"><b>{word}</b> <i>{verdict.role}</i> {as_text(verdict.reason)} '
        f"<code>{as_text(_path(block.box))}</code></p></div>{marks}</div>\n"
    )


def _mark(outcome: Outcome, block: Block) -> str:
    verdict = outcome.verdicts[block.index]
    word, sign = ("yes", "✓") if verdict.kept else ("no", "–")
    hint = f"{outcome.method} {verdict.score:.2f}: {as_text(verdict.reason)}"
    return f'<span class="{word}" title="{hint}">{sign}</span>'


def _content(block: Block) -> str:
    if block.kind == MEDIA:
        return media_label(block.owners[0].element)
    tag = "pre" if block.kind == CODE else "p"
    return f'<{tag} class="text" dir="auto">{as_text(block.text, MAX_TEXT)}</{tag}>'


def _path(box: Box | None) -> str:
    """The end of a CSS path, as a start for --body-selector or --remove-selector."""
    steps: list[str] = []
    while box is not None and len(steps) < PATH_DEPTH:
        name, classes = box.element.attr("id"), box.classes.split(None, 1)
        suffix = f"#{name}" if name else f".{classes[0]}" if classes else ""
        steps.append(f"{box.tag}{suffix}"[:MAX_NAME])
        box = box.parent
    return " > ".join(reversed(steps))
