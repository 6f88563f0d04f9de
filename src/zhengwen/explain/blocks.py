"""The report's list of the page's blocks, with the menus that were passed over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from zhengwen.content.roles import NAMED
from zhengwen.explain.comparison import Outcome, Verdict
from zhengwen.explain.paths import box_of
from zhengwen.page.markup import NAMING_ATTRIBUTES
from zhengwen.page.model import TEXT, Box

MAX_MENU_ITEMS = 12
DOUBTFUL_SCORE = 0.2
# For a reason that speaks of an element's name, what that name means.
CUES = {reason: cue for cue, (_, reason) in NAMED.items()}
_MENU = Verdict(None, False, "menu", "a long list of short links, passed over before scoring")


@dataclass(frozen=True, slots=True)
class Row:
    place: int  # among the blocks
    anchor: str
    kind: int
    box: Box
    inner: Box  # the innermost box around its text
    text: str
    verdicts: Sequence[Verdict]  # one for each method

    @property
    def is_unwanted(self) -> bool:
        first = self.verdicts[0]
        is_notable = first.role in ("headline", "byline", "menu")
        is_doubtful = (first.score or 0) >= DOUBTFUL_SCORE
        return not (is_notable or is_doubtful or any(verdict.kept for verdict in self.verdicts))

    def tag_with(self, cue: int) -> str:
        """The start tag of the nearest element around it whose names have the cue."""
        box = self.inner
        while box.parent is not None and not box.cues & cue:
            box = box.parent
        keys = (key for key in box.element.attrs if key == "class" or key in NAMING_ATTRIBUTES)
        names = "".join(f' {key}="{box.element.attr(key)}"' for key in keys)
        return f"<{box.tag}{names}>"


def runs(outcomes: Sequence[Outcome]) -> list[list[Row]]:
    """The rows in source order, in runs that some method wants or that none does."""
    rows = sorted(_rows(outcomes), key=lambda row: row.place)
    return [list(run) for _, run in groupby(rows, lambda row: row.is_unwanted)]


def _rows(outcomes: Sequence[Outcome]) -> Iterator[Row]:
    page = outcomes[0].extraction.content.shown.page
    for box in page.menus:
        names = (" ".join(link.text.split()) for link in box.element.iter_elements("a"))
        text = " · ".join(islice(filter(None, names), MAX_MENU_ITEMS)) + " …"
        yield Row(box.first, f"m{box.index}", TEXT, box, box, text, [_MENU] * len(outcomes))
    for index, block in enumerate(page.blocks):
        verdicts = [outcome.verdicts[index] for outcome in outcomes]
        yield Row(index, f"b{index}", block.kind, box_of(block), block.inner, block.text, verdicts)
