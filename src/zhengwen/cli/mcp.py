"""`zhengwen mcp`: web pages for a language model, over the Model Context Protocol."""

from __future__ import annotations

from importlib.util import find_spec

from zhengwen.cli.arguments import add_valued
from zhengwen.cli.console import Parser
from zhengwen.cli.serve import add_operator_arguments, checked_settings
from zhengwen.errors import MissingExtraError

TIMEOUT = 25.0  # clients often give up after a minute
_DESCRIPTION = """\
Run an MCP server on stdin and stdout, for a client that starts it.
read_page and list_entries fetch public addresses, and read no local files."""


def main(argv: list[str]) -> int:
    parser = Parser(prog="zhengwen mcp", description=_DESCRIPTION)
    add = parser.add_argument
    add_valued(add, "--timeout", TIMEOUT, "seconds for each of fetch and extraction")
    add_operator_arguments(parser)
    chosen = vars(parser.parse_args(argv))
    if not find_spec("mcp"):
        raise MissingExtraError.naming("zhengwen mcp", "mcp")
    from zhengwen.service.mcp_server import create_server

    create_server(checked_settings(**chosen, workers=1, allow_fetch=True)).run("stdio")
    return 0
