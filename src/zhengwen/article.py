"""The result of an extraction."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any, Protocol

from zhengwen.content.model import Content
from zhengwen.parts import Image
from zhengwen.render.formats import Body


class Formats(Protocol):
    """The selected body in each format."""

    @property
    def text(self) -> str: ...
    @property
    def html(self) -> str: ...
    @property
    def markdown(self) -> str: ...
    @property
    def images(self) -> tuple[Image, ...]: ...


@dataclass(frozen=True, slots=True)
class _Rendered:
    text: str
    html: str
    markdown: str
    images: tuple[Image, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Article:
    """What a page says. Immutable and picklable; the body's formats are rendered on first use."""

    url: str | None
    title: str | None
    authors: tuple[str, ...]
    published: datetime | date | None
    modified: datetime | date | None
    source: str | None
    editor: str | None
    site_name: str | None
    language: str | None
    description: str | None
    tags: tuple[str, ...]
    canonical_url: str | None
    lead_image: str | None
    kind: str
    confidence: float
    _provenance: tuple[tuple[str, str], ...] = field(repr=False)
    _body: Formats = field(repr=False)

    @property
    def text(self) -> str:
        """The body as plain text."""
        return self._body.text

    @property
    def html(self) -> str:
        """The body as an HTML fragment that holds allow-listed markup only."""
        return self._body.html

    @property
    def markdown(self) -> str:
        """The body as GitHub-flavoured Markdown."""
        return self._body.markdown

    @property
    def images(self) -> tuple[Image, ...]:
        """The body's pictures, in order."""
        return self._body.images

    @property
    def provenance(self) -> Mapping[str, str]:
        """Where on the page each metadata field was found."""
        return dict(self._provenance)

    def to_dict(self) -> dict[str, Any]:
        """Every field as JSON-ready data; dates are ISO 8601 strings."""
        record = {f.name: getattr(self, f.name) for f in fields(self) if f.name[0] != "_"}
        return record | {
            "authors": list(self.authors),
            "published": self.published.isoformat() if self.published else None,
            "modified": self.modified.isoformat() if self.modified else None,
            "tags": list(self.tags),
            "provenance": dict(self._provenance),
            "text": self.text,
            "markdown": self.markdown,
            "html": self.html,
            "images": [{"url": i.url, "alt": i.alt, "caption": i.caption} for i in self.images],
        }

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Article) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.url, self.title, self.text))

    def __getstate__(self) -> dict[str, Any]:
        # The lazy body holds the parsed page, which must not travel.
        rendered = _Rendered(self.text, self.html, self.markdown, self.images)
        return self.__dict__ | {"_body": rendered}


def article_of(content: Content) -> Article:
    metadata = content.metadata
    return Article(
        url=content.shown.page.url,
        title=metadata.title,
        authors=metadata.authors,
        published=metadata.published,
        modified=metadata.modified,
        source=metadata.source,
        editor=metadata.editor,
        site_name=metadata.site_name,
        language=metadata.language,
        description=metadata.description,
        tags=metadata.tags,
        canonical_url=metadata.canonical_url,
        lead_image=metadata.lead_image,
        kind=content.kind,
        confidence=content.confidence,
        _provenance=tuple(metadata.provenance.items()),
        _body=Body(content),
    )
