"""The routes of the service."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from zhengwen import __version__
from zhengwen.errors import ZhengwenError
from zhengwen.service import schema, tasks
from zhengwen.service.backend import Backend
from zhengwen.service.intake import LingeringResponse, read_submission
from zhengwen.service.refusals import CAUSES, failure
from zhengwen.service.settings import Settings
from zhengwen.service.tasks import Submission
from zhengwen.service.view import view

STATIC = Path(__file__).with_name("static")
# The page's frames inherit this: they need inline styles, and images when the user asks.
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src http: https: data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_MEDIA_TYPES = {
    "json": "application/json",
    "markdown": "text/markdown",
    "text": "text/plain",
    "html": "text/html",
}


def create_app(settings: Settings) -> FastAPI:
    backend = Backend(settings)

    async def answer(
        request: Request,
        task: Callable[[Submission], bytes],
        format: str | None = None,
        shape: type[schema.Choices] = schema.Choices,
    ) -> Response:
        with backend.place():
            submission = await read_submission(request, settings, shape)
            body = await backend.run(task, submission)
        return Response(body, media_type=_MEDIA_TYPES[format or submission.choices.format])

    app = FastAPI(
        title="zhengwen",
        summary="Extracts the article from a web page.",
        version=__version__,
        lifespan=backend.running,
        # FastAPI's own viewers load from a CDN.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    for kind in (ZhengwenError, Exception):  # the server still logs the second kind
        app.add_exception_handler(kind, _failure)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.post(
        "/extract",
        response_model=schema.Article,
        responses={200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}}}
        | schema.failures(),
        openapi_extra=schema.page_request(),
    )
    async def extract(request: Request) -> Response:
        """The article of a page. Options go in the JSON or in the query string."""
        return await answer(request, tasks.extract)

    @app.post(
        "/explain",
        response_class=Response,
        responses={200: {"content": {"text/html": {}}}} | schema.failures(),
        openapi_extra=schema.page_request(),
    )
    async def explain(request: Request) -> Response:
        """The report of `zhengwen explain`, for the same request as /extract."""
        return await answer(request, tasks.explain, "html")

    @app.post("/view", include_in_schema=False)
    async def page_view(request: Request) -> Response:
        return await answer(request, view, "json", schema.View)

    @app.get("/health")
    async def health() -> dict[str, str | int | bool]:
        """The limits, and how many `requests` are in hand. Answers while all workers are busy."""
        limits = {name: getattr(settings, name) for name in ("workers", "allow_fetch", "max_bytes")}
        return {"status": "ok", "version": __version__, "requests": backend.requests, **limits}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        headers = {"Content-Security-Policy": _PAGE_POLICY, "Referrer-Policy": "no-referrer"}
        return FileResponse(STATIC / "index.html", headers=headers)

    return app


async def _failure(request: Request, error: Exception) -> Response:
    answer = failure(error, request.query_params.get("lang", "").lower())
    status = CAUSES[answer["error"]][0]
    headers = {"Retry-After": "1"} if answer["error"] == "overloaded" else None
    return LingeringResponse(json.dumps(answer), status, headers, "application/json")
