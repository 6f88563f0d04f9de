"""Reads a request, within limits, into a page and its options."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import Any

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from zhengwen.errors import InputError, LimitError, OptionError
from zhengwen.service.refusals import RefusalError
from zhengwen.service.schema import Choices
from zhengwen.service.settings import Settings, megabytes
from zhengwen.service.tasks import Submission

MAX_FAULTS = 5
MAX_NAME = 60
LINGER_SECONDS = 5


class LingeringResponse(Response):
    """Is sent at once, but ends only when the rest of an unread body has been thrown away.

    Many clients read no answer until they have sent everything, and would see a broken pipe.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        more = not getattr(Request(scope).state, "has_ended", False)
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while more:
                    more = (await receive()).get("more_body", False)
        await send({"type": "http.response.body"})


async def read_submission(request: Request, settings: Settings, shape: type[Choices]) -> Submission:
    """Any body but JSON is the page itself."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    is_json = kind == "application/json" or kind.endswith("+json")
    _check_form(kind, request.headers.get("content-encoding", "").lower(), is_json)
    fields: dict[str, Any] = dict(request.query_params)
    if selectors := request.query_params.getlist("remove_selectors"):
        fields["remove_selectors"] = selectors
    if names := request.query_params.getlist("fields"):
        fields["fields"] = ",".join(names)
    body = await _read_body(request, settings)
    if is_json:
        fields |= _json_fields(body)
    html = fields.pop("html", None) if is_json else body
    if not isinstance(html, (str, bytes, type(None))):
        raise OptionError("html: must be a string")
    try:
        choices = shape.model_validate(fields)
    except ValidationError as error:
        raise OptionError(_faults(error)) from None
    if html is None and not choices.url:
        raise InputError("the JSON has neither 'html' nor 'url'")
    if isinstance(html, str) and (not html or html.isspace()):
        raise InputError("the input is empty")
    return Submission(html, choices, settings.options(choices), getattr(choices, "charset", None))


def _check_form(kind: str, coding: str, is_json: bool) -> None:
    if kind == "multipart/form-data":
        message = "send the page as the body itself or in JSON, not as a form upload"
        raise RefusalError("bad_media_type", message)
    if coding not in ("", "identity") and (is_json or coding != "gzip"):
        message = f"Content-Encoding {coding!r} is not read here: only a raw page may be gzip"
        raise RefusalError("bad_media_type", message)


async def _read_body(request: Request, settings: Settings) -> bytes:
    limit = megabytes(settings.max_bytes)
    too_large = LimitError(f"the body is larger than the limit of {limit}")
    if int(request.headers.get("content-length", 0)) > settings.max_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(settings.timeout):
            while not getattr(request.state, "has_ended", False):
                part = await request.receive()
                request.state.has_ended = not part.get("more_body")
                if part["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += part.get("body", b"")
                if len(body) > settings.max_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        message = f"the body did not arrive within {settings.timeout:g} s"
        raise RefusalError("slow_upload", message) from None
    return bytes(body)


def _json_fields(body: bytes) -> dict[str, Any]:
    """The options may stand beside `html`, or in an object named `options`."""
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise RefusalError("bad_json", f"the body is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError("the JSON must be an object with 'html' or 'url'")
    nested = fields.pop("options", None) or {}
    if not isinstance(nested, dict):
        raise OptionError("options: must be an object")
    if len(nested) + len(fields) > 2 * len(Choices.model_fields):
        raise OptionError("the JSON has more fields than there are options")
    return nested | fields


def _faults(error: ValidationError) -> str:
    """Pydantic's own report would send the whole page back."""
    return "; ".join(
        str(fault["ctx"]["error"])
        if fault["type"] == "value_error"
        else f"{'.'.join(map(str, fault['loc']))[:MAX_NAME]}: "
        + ("no such option" if fault["type"] == "extra_forbidden" else fault["msg"])
        for fault in error.errors(include_input=False)[:MAX_FAULTS]
    )
