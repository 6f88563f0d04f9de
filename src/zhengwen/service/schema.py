"""The shapes of requests and answers, from which the OpenAPI description is made."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from zhengwen.article import field_names
from zhengwen.service.refusals import CAUSES

MAX_SELECTORS = 100


class Choices(BaseModel):
    """The options of `extract()`, but for those that name files, and the form of the answer."""

    model_config = ConfigDict(extra="forbid")

    url: str | None = Field(None, description="The page's address.", max_length=8192)
    method: Literal["auto", "vote", "density", "visual"] = "auto"
    images: bool = Field(True, description="False leaves out images.")
    videos: bool = Field(True, description="False leaves out video, audio and embeds.")
    links: bool = Field(True, description="False leaves out links and keeps their text.")
    encoding: str | None = Field(None, description="The encoding of a raw body.")
    body_selector: str | None = Field(None, description="CSS for what holds the body.")
    title_selector: str | None = Field(None, description="CSS for what holds the title.")
    date_selector: str | None = Field(None, description="CSS for what holds the date.")
    author_selector: str | None = Field(None, description="CSS for what names the authors.")
    entries_selector: str | None = Field(None, description="CSS for the entries of a list page.")
    remove_selectors: tuple[str, ...] = Field(
        (), description="CSS for elements to remove first.", max_length=MAX_SELECTORS
    )
    fetched_at: datetime | None = Field(None, description="Dates such as '2 days ago' need it.")

    format: Literal["json", "markdown", "text", "html"] = "json"
    front_matter: bool = Field(False, description="Open Markdown or text with metadata as YAML.")
    comments: bool = Field(False, description="Append the comments to a document or to `chunks`.")
    fields: tuple[str, ...] | None = Field(None, description="The fields to give; by default all.")
    chunks: int | None = Field(None, description="Add `chunks` of at most this length.", ge=1)
    lang: Literal["en", "zh"] = Field("en", description="The language of the report.")

    @field_validator("fields", mode="before")
    @classmethod
    def _with_commas(cls, value: object) -> object:
        return field_names(value or None) if isinstance(value, str) else value

    @field_validator("remove_selectors", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value or ()

    @field_validator("method", "format", "lang", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value


class Order(Choices):
    """A page and its options."""

    html: str | None = Field(None, description="Left out, `url` is fetched, if that is allowed.")


class Image(BaseModel):
    url: str
    alt: str
    caption: str


class Attachment(BaseModel):
    url: str
    name: str


class Post(BaseModel):
    author: str | None
    published: str | None
    text: str
    html: str
    markdown: str
    url: str | None
    parent: int | None = Field(description="The index of the post that it is nested under.")


class Entry(BaseModel):
    url: str
    title: str
    published: str | None
    summary: str | None


class Chunk(BaseModel):
    text: str
    markdown: str
    headings: list[str]


class Article(BaseModel):
    """The record of `zhengwen --format json`, or its chosen `fields`. Releases may add some."""

    url: str | None
    title: str | None
    authors: list[str]
    published: str | None = Field(description="An ISO 8601 date, or date and time.")
    modified: str | None = Field(description="An ISO 8601 date, or date and time.")
    source: str | None
    editor: str | None
    site_name: str | None
    language: str | None
    description: str | None
    tags: list[str]
    canonical_url: str | None
    lead_image: str | None
    kind: str
    confidence: float = Field(ge=0, le=1)
    provenance: dict[str, str]
    text: str
    markdown: str
    html: str
    images: list[Image]
    access: str
    word_count: int
    fingerprint: str
    next_url: str | None
    attachments: list[Attachment]
    posts: list[Post]
    entries: list[Entry]
    chunks: list[Chunk] = Field([], description="Only with the option `chunks`.")


class Failure(BaseModel):
    error: str = Field(description=f"One of: {', '.join(CAUSES)}.")
    detail: str = Field(description="The cause, in words.")


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    workers: int
    requests: int = Field(description="How many are being read, queued or extracted.")
    allow_fetch: bool
    max_bytes: int


def page_request() -> dict[str, Any]:
    """The OpenAPI for a body of two types, which FastAPI cannot derive from a signature."""
    choices = Choices.model_json_schema()["properties"]
    return {
        "parameters": [
            {"name": name, "in": "query", "schema": schema} for name, schema in choices.items()
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": {"schema": Order.model_json_schema()},
                "text/html": {"schema": {"type": "string"}},
            },
        },
    }


def failures() -> dict[int | str, dict[str, Any]]:
    meanings: dict[int, list[str]] = {}
    for status, meaning in CAUSES.values():
        meanings.setdefault(status, []).append(meaning)
    return {s: {"model": Failure, "description": " ".join(m)} for s, m in meanings.items()}
