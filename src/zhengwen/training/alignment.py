"""From a page's label, which is text, to a target for each block."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from zhengwen.page.context import HIDDEN, NOSCRIPT
from zhengwen.page.model import Block
from zhengwen.training.measures import GRAM, grams_of, harmonic_mean, tokens_of

UNKNOWN = -1.0
NEIGHBOURS = 4
_UNSEEN = HIDDEN | NOSCRIPT


def align_text(blocks: Sequence[Block], text: str) -> tuple[list[float], float]:
    """Each block's target from 0 to 1, and the F1 that following the targets would reach."""
    wanted = tokens_of(text)
    if not wanted:
        return [0.0] * len(blocks), 1.0
    budget = Counter(grams_of(wanted))
    lines = {tuple(tokens_of(line)) for line in text.split("\n")}
    words = [tokens_of(block.text) for block in blocks]
    starts = [0, *accumulate(map(len, words))]
    grams = grams_of([word for block in words for word in block])
    # Runs cross the blocks' edges, so that a short heading is known by its neighbours.
    hits = np.array([gram in budget for gram in grams] or [False])
    covered = [0, *accumulate((np.convolve(hits, np.ones(GRAM)) > 0).tolist())]
    cover = [covered[starts[i + 1]] - covered[starts[i]] for i in range(len(blocks))]

    def support(index: int) -> float:
        """Of a text that the page repeats, the copy among other body is the one meant."""
        around = sum(cover[max(index - NEIGHBOURS, 0) : index + NEIGHBOURS + 1])
        block = blocks[index]
        return around * (0.3 if block.context & _UNSEEN else 1) / (1 + (block.link_length > 0) / 4)

    targets = [0.0] * len(blocks)
    for index in sorted(range(len(blocks)), key=support, reverse=True):
        count = len(words[index])
        share = cover[index] / count if count else 0.0
        if not count:  # the label says nothing of a row of stars or a lone bracket
            targets[index] = UNKNOWN
        elif count < GRAM:
            is_own_line = tuple(words[index]) in lines and _is_beside(cover, words, index)
            targets[index] = float(share == 1 or is_own_line)
        elif share > 0.4:
            own = [gram for gram in grams[starts[index] : starts[index + 1] - 3] if gram in budget]
            unspent = sum(budget[gram] > 0 for gram in own)
            if own and unspent * 2 >= len(own):
                budget.subtract(own)
                targets[index] = min(1.0, (share - 0.4) / 0.4)
    found = sum(c for c, target in zip(cover, targets, strict=True) if target >= 0.5)
    taken = sum(len(w) for w, target in zip(words, targets, strict=True) if target >= 0.5)
    return targets, harmonic_mean(found / max(taken, 1), min(1.0, found / max(len(wanted), 1)))


def align_snippets(blocks: Sequence[Block], has: list[str], lacks: list[str]) -> list[float]:
    """Targets for the blocks that hold a snippet, and for their like between them."""
    texts = [" ".join(block.text.split()) for block in blocks]
    targets = [UNKNOWN] * len(blocks)
    body = []
    for snippet in has:
        holders = [i for i, text in enumerate(texts) if " ".join(snippet.split()) in text]
        if len(holders) == 1:
            body += holders
    parents = {blocks[index].box.parent for index in body}
    for block in blocks[min(body, default=0) : max(body, default=0)]:
        if block.box.tag == "p" and block.box.parent in parents and block.length > 100:
            targets[block.index] = 1.0
    for snippet in lacks:
        for index, text in enumerate(texts):
            if " ".join(snippet.split()) in text:
                targets[index] = 0.0
    for index in body:
        targets[index] = 1.0
    return targets


def _is_beside(cover: list[int], words: list[list[str]], index: int) -> bool:
    near = range(max(index - 2, 0), min(index + 3, len(cover)))
    return any(len(words[i]) >= GRAM and cover[i] > 0.8 * len(words[i]) for i in near)
