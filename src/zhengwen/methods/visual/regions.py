"""Cuts the screenshot into regions along its blank bands."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from zhengwen.browser.model import SCREENSHOT_SCALE
from zhengwen.methods.visual.sights import Sight
from zhengwen.page.model import MEDIA

# In pixels of the screenshot.
MIN_GUTTER = 7
MIN_BAND = 9
# A step in brightness, out of 255, that counts as the edge of a stroke.
MIN_EDGE = 12

Mask = NDArray[np.bool_]
Area = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, slots=True)
class Region:
    """A patch of ink with blank space all round, in pixels of the page."""

    left: float
    top: float
    right: float
    bottom: float
    sights: Sequence[Sight]


def segment(screenshot: bytes, sights: Sequence[Sight]) -> list[Region]:
    """The regions that hold blocks. A block that left no ink is a region by itself."""
    with Image.open(io.BytesIO(screenshot)) as image:
        ink = _ink(np.asarray(image.convert("L"), dtype=np.int16), sights)
    areas = list(cut(ink))
    labels = np.zeros(ink.shape, dtype=np.int32)
    for label, (left, top, right, bottom) in enumerate(areas, 1):
        labels[top:bottom, left:right] = label
    members: dict[int, list[Sight]] = {}
    regions = []
    for sight in sights:
        under = labels[_window(sight)][::2, ::4]
        if (found := under[under > 0]).size:
            names, counts = np.unique(found, return_counts=True)
            members.setdefault(int(names[counts.argmax()]), []).append(sight)
        else:
            regions.append(Region(sight.left, sight.top, sight.right, sight.bottom, [sight]))
    for label, inside in members.items():
        x0, y0, x1, y1 = (side / SCREENSHOT_SCALE for side in areas[label - 1])
        # A region may end where the screenshot does, and its last block go on.
        regions.append(Region(x0, y0, x1, max(y1, *(s.bottom for s in inside)), inside))
    return regions


def _ink(brightness: NDArray[np.int16], sights: Sequence[Sight]) -> Mask:
    """Strokes and pictures. Borders, shadows and wallpaper lie outside the blocks, and go."""
    edges = np.zeros(brightness.shape, dtype=bool)
    edges[:, 1:] = np.abs(np.diff(brightness, axis=1)) >= MIN_EDGE
    inside = np.zeros_like(edges)
    for sight in sights:
        inside[_window(sight)] = True
        if sight.block.kind == MEDIA:
            edges[_window(sight)] = True
    return edges & inside


def _window(sight: Sight) -> tuple[slice, slice]:
    left, top, right, bottom = (
        max(0, round(side * SCREENSHOT_SCALE))
        for side in (sight.left, sight.top, sight.right, sight.bottom)
    )
    return slice(top, bottom), slice(left, right)


def cut(ink: Mask) -> Iterator[Area]:
    """The recursive XY cut. Gutters go first, so that a column stays whole."""
    stack = [(0, 0, ink.shape[1], ink.shape[0])]
    while stack:
        left, top, right, bottom = stack.pop()
        part = ink[top:bottom, left:right]
        columns = _inked_runs(part.any(axis=0), MIN_GUTTER, left)
        if len(columns) > 1:
            stack += [(start, top, end, bottom) for start, end in columns]
            continue
        rows = _inked_runs(part.any(axis=1), MIN_BAND, top)
        if len(rows) > 1:
            stack += [(left, start, right, end) for start, end in rows]
        elif rows:
            yield columns[0][0], rows[0][0], columns[0][1], rows[0][1]


def _inked_runs(profile: Mask | np.bool_, min_gap: int, offset: int) -> list[tuple[int, int]]:
    inked = np.flatnonzero(profile) + offset
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > min_gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if run.size]
