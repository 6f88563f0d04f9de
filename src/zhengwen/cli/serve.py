"""`zhengwen serve`: extraction over HTTP."""

from __future__ import annotations

import re
import socket
from argparse import ArgumentParser, ArgumentTypeError
from importlib.util import find_spec
from typing import Any

from zhengwen.cli.arguments import add_valued
from zhengwen.cli.console import Parser, say
from zhengwen.errors import MissingExtraError, OptionError, ZhengwenError
from zhengwen.page.compiled import COMPILED, SLOW_BUILD_NOTICE
from zhengwen.service.settings import Settings, megabytes
from zhengwen.service.tasks import warm_up

_DESCRIPTION = "Run an HTTP service: POST a page to /extract and get its article as JSON."
_EPILOG = """\
examples:
  zhengwen serve --port 8000
  curl --data-binary @page.html -H 'Content-Type: text/html' http://127.0.0.1:8000/extract

/ is a page to try it on, and /openapi.json describes the interface."""


def main(argv: list[str]) -> int:
    chosen = vars(_parser().parse_args(argv))
    host, port = chosen.pop("host"), chosen.pop("port")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise MissingExtraError.naming("zhengwen serve", "serve")
    from zhengwen.service.server import create_server

    server = create_server(checked_settings(**chosen))
    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        say(f"serving on http://{name}:{listener.getsockname()[1]} (Ctrl-C stops it)")
        if not COMPILED:
            say(SLOW_BUILD_NOTICE)
        server.run([listener])
    if not server.started:
        raise ZhengwenError("the service did not start")
    return 0


def checked_settings(allow_host: list[str], **chosen: Any) -> Settings:
    settings = Settings(allow_hosts=tuple(allow_host), **chosen)
    if settings.model or settings.rules:
        warm_up(settings.options())  # a bad file fails here, with its cause
    return settings


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise OptionError(f"--port must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise ZhengwenError(f"cannot listen on {host}:{port}: {error}") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _parser() -> ArgumentParser:
    parser = Parser(prog="zhengwen serve", description=_DESCRIPTION, epilog=_EPILOG)
    usual = Settings()
    add = parser.add_argument
    add_valued(add, "--host", "127.0.0.1", "the address to listen on", metavar="HOST")
    add_valued(add, "--port", 8000, "the port; 0 takes a free one")
    add_valued(add, "--workers", usual.workers, "processes that extract")
    add_valued(add, "--queue", usual.queue, "requests that may wait; more get 503")
    steps = "headers, upload, fetch and extraction"
    add_valued(add, "--timeout", usual.timeout, f"seconds for each of {steps}")
    size = "the largest body, in bytes or as in 5MB"
    add_valued(add, "--max-bytes", megabytes(usual.max_bytes), size, type=_size, metavar="SIZE")
    add("--allow-fetch", action="store_true", help="fetch URLs for callers, if they are public")
    add_operator_arguments(parser)
    return parser


def add_operator_arguments(parser: ArgumentParser) -> None:
    """What callers may not choose, here or through `zhengwen mcp`."""
    add = parser.add_argument
    hosts = "fetch also from this name, *.domain, address or network; may be repeated"
    add("--allow-host", action="append", default=[], metavar="HOST", help=hosts)
    add("--model", metavar="FILE", help="a model that you trained")
    add("--rules", metavar="FILE", help="a TOML file with selectors for each host")


def _size(text: str) -> int:
    if match := re.fullmatch(r"(-?\d+)|(\d+(?:\.\d+)?) ?MB?", text.strip(), re.IGNORECASE):
        return int(match[1] or float(match[2]) * 2**20)
    raise ArgumentTypeError(f"{text!r} is not a size such as 5MB or 5242880")
