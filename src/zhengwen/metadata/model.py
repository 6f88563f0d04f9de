"""What was found about the article, and the candidates that it was chosen from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from zhengwen.metadata.ranking import Finding


@dataclass(slots=True)
class Metadata:
    title: str | None = None
    authors: tuple[str, ...] = ()
    published: datetime | date | None = None
    modified: datetime | date | None = None
    source: str | None = None
    editor: str | None = None
    site_name: str | None = None
    language: str | None = None
    description: str | None = None
    tags: tuple[str, ...] = ()
    canonical_url: str | None = None
    lead_image: str | None = None
    provenance: Mapping[str, str] = field(default_factory=dict)
    # Best first.
    title_candidates: Sequence[Finding[str]] = ()
    date_candidates: Sequence[Finding[date]] = ()
    headline_block: int | None = None
    # The article as the page's structured data gives it: plain text or HTML.
    structured_body: str | None = None
    is_paid: bool = False  # as declared; its text may still be all there
