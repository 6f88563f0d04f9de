"""The shapes of requests and answers, from which the OpenAPI description is made."""

from __future__ import annotations

from datetime import datetime
from itertools import groupby
from typing import Annotated, Any, Literal, Self, get_type_hints

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    Json,
    create_model,
    field_validator,
    model_validator,
)

from zhengwen import article
from zhengwen.errors import OptionError
from zhengwen.parts import Chunk
from zhengwen.render.documents import check_format
from zhengwen.service.refusals import CAUSES

MAX_SELECTORS = 100


class Choices(BaseModel):
    """The options of `extract()`, but for those that name files, and the form of the answer."""

    model_config = ConfigDict(extra="forbid", frozen=True)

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
        return article.field_names(value or None) if isinstance(value, str) else value

    @field_validator("remove_selectors", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value or ()

    @field_validator("method", "format", "lang", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _suit_each_other(self) -> Self:
        check_format(self.format, self.front_matter)
        article.field_names(self.fields)
        if self.format != "json" and (self.fields is not None or self.chunks):
            raise OptionError(f"fields and chunks go with the format json, not {self.format}")
        return self


class Mend(BaseModel):
    """A part that the user picked on the browser page. Only the scope "page" stays out of rules."""

    option: str = Field(pattern="^((body|title|date|author)_selector|remove_selectors)$")
    selector: str
    scope: str
    count: int = 0  # of matches, when it was offered


class View(Choices):
    """What the browser page asks. `pick` is a new mend, whose scope is yet to be settled."""

    mends: Json[Annotated[list[Mend], Field(max_length=MAX_SELECTORS)]] = []
    pick: Json[Mend] | None = None
    charset: str | None = None  # of a page that was fetched before


def _record_field(name: str) -> Any:
    types = get_type_hints(article.Article)
    if name in types:
        return types[name], ...
    member = getattr(article.Article, name)
    getter = member.fget if isinstance(member, property) else member.func
    return get_type_hints(getter)["return"], Field(description=member.__doc__)


Article = create_model(
    "Article",
    __doc__="The record of `zhengwen --format json`, or its chosen `fields`. More may come.",
    **{name: _record_field(name) for name in article.FIELDS},
    chunks=(list[Chunk], Field([], description="Only with the option `chunks`.")),
)


class Failure(BaseModel):
    error: str = Field(description=f"One of: {', '.join(CAUSES)}.")
    detail: str = Field(description="The cause, in words.")


def page_request() -> dict[str, Any]:
    """The OpenAPI for a body of two types, which FastAPI cannot derive from a signature."""
    choices = Choices.model_json_schema()["properties"]
    html = {"type": "string", "description": "Left out, `url` is fetched, if that is allowed."}
    order = {"type": "object", "properties": {"html": html} | choices}
    return {
        "parameters": [
            {"name": name, "in": "query", "schema": schema} for name, schema in choices.items()
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": {"schema": order},
                "text/html": {"schema": {"type": "string"}},
            },
        },
    }


def failures() -> dict[int | str, dict[str, Any]]:
    causes = groupby(CAUSES, lambda cause: CAUSES[cause][0])
    return {status: {"model": Failure, "description": ", ".join(of)} for status, of in causes}
