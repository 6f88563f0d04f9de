"""`zhengwen mcp`: web pages for a language model, over the Model Context Protocol."""

from __future__ import annotations

from argparse import ArgumentParser
from importlib.util import find_spec

from zhengwen.cli.console import Parser
from zhengwen.cli.serve import add_operator_arguments, checked_settings
from zhengwen.errors import MissingExtraError


def main(argv: list[str]) -> int:
    chosen = vars(_parser().parse_args(argv))
    if not find_spec("mcp"):
        raise MissingExtraError.naming("zhengwen mcp", "mcp")
    from zhengwen.service.mcp_server import create_server

    create_server(checked_settings(**chosen, workers=1, allow_fetch=True)).run("stdio")
    return 0


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="zhengwen mcp",
        description="Run an MCP server on stdin and stdout, for a client that starts it.\n"
        "read_page and list_entries fetch public addresses, and read no local files.",
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=25.0,  # clients often give up after a minute
        metavar="N",
        help="seconds for each of fetch and extraction (default: %(default)g)",
    )
    add_operator_arguments(parser)
    return parser
