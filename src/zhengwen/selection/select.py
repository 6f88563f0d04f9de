"""Turns a method's scores into a selection."""

from __future__ import annotations

from zhengwen.methods.scoring import Scoring
from zhengwen.page.model import MEDIA, Page
from zhengwen.selection.model import Role, Selection


def select(page: Page, scoring: Scoring) -> Selection:
    kept = [s >= 0.5 and b.kind != MEDIA for b, s in zip(page.blocks, scoring.scores, strict=True)]
    roles = [Role.BODY if k else Role.FURNITURE for k in kept]
    return Selection(page, scoring, kept, roles, ["high score" if k else "low score" for k in kept])
