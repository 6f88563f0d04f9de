"""The routes of the service."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from zhengwen import __version__
from zhengwen.errors import OptionError, ZhengwenError
from zhengwen.fetching.client import Fetcher
from zhengwen.fetching.settings import FetchSettings
from zhengwen.service import jobs, schema
from zhengwen.service.guard import AllowList, GuardedTransport
from zhengwen.service.intake import LingeringResponse, read_job
from zhengwen.service.jobs import Job
from zhengwen.service.refusals import CAUSES, RefusalError, cause_of
from zhengwen.service.settings import Settings
from zhengwen.service.workers import Workers

STATIC = Path(__file__).with_name("static")
# The page's frames inherit this: they need inline styles, and images when the user asks.
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src http: https: data:; frame-src blob:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


class _Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.workers = Workers(settings)
        fetching = FetchSettings(timeout=settings.timeout, retries=0, max_bytes=settings.max_bytes)
        guard = GuardedTransport(AllowList(settings.allow_hosts).allows)
        self.fetcher = Fetcher(fetching, transport=guard)
        self.threads = ThreadPoolExecutor(settings.workers + settings.queue)

    @asynccontextmanager
    async def lifespan(self, app: FastAPI) -> AsyncIterator[None]:
        with self.fetcher, self.threads:
            try:
                await self.workers.start()
                yield
            finally:
                self.workers.stop()

    async def answer(self, request: Request, task: Callable[[Job], bytes]) -> bytes:
        with self.workers.place():
            job = await read_job(request, self.settings)
            if job.html is None:
                job = await self._fetched(job)
            return await self.workers.run(task, job)

    async def _fetched(self, job: Job) -> Job:
        if not self.settings.allow_fetch:
            message = "this service fetches no URLs: send 'html', or start it with --allow-fetch"
            raise RefusalError("fetch_refused", message)
        url = (job.url or "").strip()
        if not url.lower().startswith(("http://", "https://")):
            raise OptionError("url: only http and https URLs can be fetched")
        page = await asyncio.wrap_future(self.threads.submit(self.fetcher.get, url))
        options = replace(job.options, fetched_at=job.options.fetched_at or page.fetched_at)
        return Job(page.content, page.url, options)


def create_app(settings: Settings) -> FastAPI:
    service = _Service(settings)
    app = FastAPI(
        title="zhengwen",
        summary="Extracts the article from a web page.",
        version=__version__,
        lifespan=service.lifespan,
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
        responses=schema.failures(),
        openapi_extra=schema.page_request(),
    )
    async def extract(request: Request) -> Response:
        """The article of a page. Options go in the JSON or in the query string."""
        return Response(await service.answer(request, jobs.extract), media_type="application/json")

    @app.post(
        "/explain",
        response_class=Response,
        responses={200: {"content": {"text/html": {}}}} | schema.failures(),
        openapi_extra=schema.page_request(),
    )
    async def explain(request: Request) -> Response:
        """The report of `zhengwen explain`, for the same request as /extract."""
        return HTMLResponse(await service.answer(request, jobs.explain))

    @app.get("/health")
    async def health() -> schema.Health:
        """Answers also while all workers are busy."""
        return schema.Health(
            status="ok",
            version=__version__,
            workers=settings.workers,
            requests=service.workers.requests,
            allow_fetch=settings.allow_fetch,
        )

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        headers = {"Content-Security-Policy": _PAGE_POLICY, "Referrer-Policy": "no-referrer"}
        return FileResponse(STATIC / "index.html", headers=headers)

    return app


async def _failure(request: Request, error: Exception) -> Response:
    cause = cause_of(error)
    is_ours = isinstance(error, ZhengwenError)
    detail = (
        str(error) if is_ours else f"an unexpected {type(error).__name__}: see the server's log"
    )
    return LingeringResponse(
        json.dumps({"error": cause, "detail": detail}),
        CAUSES[cause][0],
        {"Retry-After": "1"} if cause == "overloaded" else None,
        "application/json",
    )
