"""The options that the commands share."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain
from typing import Any

from zhengwen.checking import OPTION_NAMES, checked_options
from zhengwen.fetching.settings import DEFAULT_DELAY, FetchSettings
from zhengwen.options import METHODS, Options
from zhengwen.page.urls import absolute_url, is_web, without_login


def add_page_arguments(parser: ArgumentParser) -> None:
    """The one page that a command reads, and the file that it writes."""
    parser.usage = "%(prog)s [options] FILE | - | URL"
    add = parser.add_argument
    add("input", metavar="FILE | - | URL", help="an HTML, .gz or .mhtml file, stdin, or a URL")
    add("-o", "--output", metavar="FILE", help="write to this file, not to stdout")
    add("--url", type=address, help="a file's address, to make its links absolute")
    add("--render", action="store_true", help="run the page's scripts in headless Chromium first")
    add("--allow-network", action="store_true", help="let a file use the network under --render")


def add_extraction_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("what to keep").add_argument
    add("--no-images", dest="images", action="store_false", help="leave out images")
    add("--no-videos", dest="videos", action="store_false", help="leave out video and embeds")
    add("--no-links", dest="links", action="store_false", help="leave out links, keep their text")

    add = parser.add_argument_group("mending a wrong result").add_argument
    add_css = partial(add, metavar="CSS")
    add_css("--body-selector", help="take the body from these elements")
    add_css("--title-selector", help="take the title from this element")
    add_css("--date-selector", help="take the date from this element")
    add_css("--author-selector", help="take the authors from these elements")
    add_css("--entries-selector", help="take a list page's entries from these elements")
    add_css(
        "--remove-selector",
        dest="remove_selectors",
        action="append",
        help="remove these elements first; may be repeated",
    )
    add("--rules", metavar="FILE", help="a TOML file with such selectors for each host")
    add("--encoding", metavar="NAME", help="the page's encoding (default: detect it)")
    add("--fetched-at", type=_moment, metavar="TIME", help="ISO 8601; '2 days ago' counts from it")
    add("--method", type=str.lower, choices=METHODS, default="auto", help="how to find the body")
    add("--model", metavar="FILE", help="a model that you trained, in place of the bundled one")


def extraction_options(args: Namespace) -> Options:
    return checked_options({name: getattr(args, name) for name in OPTION_NAMES})


def add_fetch_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("fetching").add_argument
    add_valued(add, "--timeout", FetchSettings().timeout, "for one download", metavar="SECONDS")
    add_valued(add, "--retries", FetchSettings().retries, "after a failed try")

    add = parser.add_argument_group("logins and private hosts (may be repeated)").add_argument
    add = partial(add, action="append", default=[])
    add("-H", "--header", type=_header, metavar="'NAME: VALUE'", help="send this header")
    add("--cookie", type=_cookies, metavar="NAME=VALUE", help="send cookies, joined by ';'")
    add("--allow-host", metavar="HOST", help="let pages lead to this private name or network")


def add_delay_argument(parser: ArgumentParser) -> None:
    add = parser.add_argument
    meaning = "the pause between requests to one host"
    add_valued(add, "--delay", DEFAULT_DELAY, meaning, type=_pause, metavar="SECONDS")


def add_limit(add: Callable[..., object], flag: str, default: int, meaning: str) -> None:
    add_valued(add, flag, default, meaning, type=positive)


def add_valued(add: Callable[..., object], flag: str, default: Any, help: str, **how: Any) -> None:
    """An option of the type of its default, which its help names."""
    how = {"type": type(default), "metavar": "N"} | how
    add(flag, default=default, help=f"{help} (default: {str(default).removesuffix('.0')})", **how)


def fetch_settings(args: Namespace) -> FetchSettings:
    cookies, hosts = tuple(chain(*args.cookie)), tuple(args.allow_host)
    return FetchSettings(args.timeout, args.retries, tuple(args.header), cookies, allow_hosts=hosts)


def address(text: str) -> str:
    if is_web(text) and (url := absolute_url(text, None)):
        return url if without_login(text) == text else text.strip()  # a fetch needs the login
    raise ArgumentTypeError(f"{text!r} is not a URL that begins with http:// or https://")


def _pause(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0 up")


def positive(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) > 0):
        raise ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise ArgumentTypeError(
            f"{text!r} is not an ISO 8601 time such as 2024-05-01 or 2024-05-01T08:30+08:00"
        ) from None


def _header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    if not colon:
        raise ArgumentTypeError("write a header as 'Name: value'")
    return name.strip(), value.strip()


def _cookies(text: str) -> list[tuple[str, str]]:
    pairs = [part.partition("=") for part in text.split(";") if part.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise ArgumentTypeError("write a cookie as name=value")
    return [(name.strip(), value.strip()) for name, _, value in pairs]
