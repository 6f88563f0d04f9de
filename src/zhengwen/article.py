"""The result of an extraction."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from dataclasses import fields as fields_of
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from typing import TYPE_CHECKING, Any

from zhengwen.content.fingerprint import fingerprint
from zhengwen.content.model import Content
from zhengwen.errors import OptionError
from zhengwen.metadata.dates.clock import home_zone
from zhengwen.metadata.model import FIELDS as METADATA_FIELDS
from zhengwen.parts import Attachment, Chunk, Entry, Image, Post
from zhengwen.render import chunks, documents
from zhengwen.render.formats import Body, Rendered, rewritten
from zhengwen.render.posts import appended
from zhengwen.render.words import count_words

FIELDS = (
    *("url", "title", "authors", "published", "modified", "source", "editor", "site_name"),
    *("language", "description", "tags", "canonical_url", "lead_image", "kind", "confidence"),
    *("provenance", "text", "markdown", "html", "images"),
    *("access", "word_count", "fingerprint", "next_url", "attachments", "posts", "entries"),
)
_METADATA = frozenset((*METADATA_FIELDS, "_provenance"))
_Rendered = Rendered  # its name in the first release's pickles


@dataclass(frozen=True, eq=False, kw_only=True)
class Article:
    """What a page says. Immutable and picklable; each field is worked out on first use."""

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
    access: str = "open"
    id: Any = None  # these two are the caller's own, from a page given to `extract_many`
    meta: Any = None
    _provenance: tuple[tuple[str, str], ...] = field(repr=False)
    _body: Body | Rendered = field(repr=False)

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
    def attachments(self) -> tuple[Attachment, ...]:
        """The files that the page offers with its article."""
        return self._body.attachments

    @property
    def posts(self) -> tuple[Post, ...]:
        """A thread's posts, the opening one first, or the readers' comments on an article."""
        return self._body.posts

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The items of a list page, in order."""
        return self._body.entries

    @property
    def next_url(self) -> str | None:
        """The next page of the list, thread or article."""
        return self._body.next_url

    @property
    def provenance(self) -> Mapping[str, str]:
        """Where on the page each metadata field was found."""
        return dict(self._provenance)

    @cached_property
    def word_count(self) -> int:
        """The words of the text. In Chinese and Japanese, each character is one."""
        return count_words(self.text)

    @cached_property
    def fingerprint(self) -> str:
        """A sketch of the text that a reprint with small changes largely shares."""
        return fingerprint(self.text)

    def chunks(self, max_chars: int = 2000) -> tuple[Chunk, ...]:
        """The body in passages, none of which has more than `max_chars` of text or Markdown."""
        return chunks.cut(self._body.tree, max_chars)

    def document(
        self, format: str = "markdown", *, front_matter: bool = False, comments: bool = False
    ) -> str:
        """The whole file that the command prints.

        Args:
            format: "markdown", "text", "html" or "json".
            front_matter: Open Markdown or text with the metadata as YAML.
            comments: Append the readers' comments. JSON always has them, as `posts`.
        """
        article = with_comments(self) if comments and format != "json" else self
        return documents.document(article, format, front_matter)

    def to_dict(self, fields: str | Iterable[str] | None = None) -> dict[str, Any]:
        """The fields as JSON-ready data; dates are ISO 8601 strings.

        Args:
            fields: The names to give, in this order; by default all. The rest is not worked out.
        """
        own = {name: value for name in ("id", "meta") if (value := getattr(self, name)) is not None}
        return own | {name: _as_data(getattr(self, name)) for name in field_names(fields)}

    if not TYPE_CHECKING:  # or any misspelt name would pass

        def __getattr__(self, name: str) -> Any:
            if name not in _METADATA:
                raise AttributeError(f"'Article' object has no attribute {name!r}")
            metadata = self._body.metadata
            is_field = name != "_provenance"
            value = getattr(metadata, name) if is_field else tuple(metadata.provenance.items())
            return vars(self).setdefault(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields_of(self)}

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Article) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.url, self.title, self.text))


def by_date(item: Article | Entry | Post | Mapping[str, Any]) -> datetime:
    """A key for `sorted`: `published` as a zoned time, with undated items first.

    A day counts from its midnight. With no zone, a Chinese, Japanese or Korean article is taken
    to be in that of its language, and anything else in UTC.
    """
    if isinstance(item, Mapping):  # a record, from `to_dict` or a batch
        moment: date = datetime.fromisoformat(item["published"] or "0001-01-01")
    else:
        moment = item.published or date.min
    if not isinstance(moment, datetime):
        moment = datetime(moment.year, moment.month, moment.day)
    return moment.replace(tzinfo=moment.tzinfo or zone_of(item) or UTC)


def zone_of(item: object) -> tzinfo | None:
    """The zone that an article's language implies, if any."""
    language = item.get("language") if isinstance(item, Mapping) else getattr(item, "language", "")
    return home_zone((language or "").partition("-")[0])


def with_comments(article: Article) -> Article:
    """The article with its readers' comments at the end of its body."""
    body = article._body
    if body.is_thread or not body.posts:
        return article
    text, tree = appended(body.text, body.tree, body.posts, body.post_trees, article.language)
    return replace(article, _body=rewritten(body, text, tree, body.post_trees))


def field_names(fields: str | Iterable[str] | None) -> tuple[str, ...]:
    """The names in a caller's choice of fields, which may be one string with commas."""
    if fields is None:
        return FIELDS
    if isinstance(fields, str):
        fields = fields.lower().replace(",", " ").replace("，", " ").split()
    names = tuple(fields)
    for name in names:
        if name not in FIELDS:
            raise OptionError(f"unknown field {name!r}: use any of {', '.join(FIELDS)}")
    return tuple(dict.fromkeys(names))


def _as_data(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    if isinstance(value, date):
        return value.isoformat()
    names = getattr(value, "__dataclass_fields__", None)
    return {name: _as_data(getattr(value, name)) for name in names} if names else value


def article_of(content: Content) -> Article:
    """The article without its metadata, which `Article.__getattr__` reads on first use."""
    article = object.__new__(Article)
    vars(article).update(
        url=content.shown.page.url,
        kind=content.kind,
        confidence=content.confidence,
        access=content.access,
        _body=Body(content),
    )
    return article
