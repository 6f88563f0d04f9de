"""The options that the commands share."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import datetime

from zhengwen.fetching.settings import DEFAULT_DELAY, FetchSettings
from zhengwen.options import METHODS, Options
from zhengwen.page.urls import absolute_url, is_web_address, without_login
from zhengwen.rules import load_rules


def add_extraction_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("extraction").add_argument
    add(
        "--method",
        type=str.lower,
        choices=METHODS,
        default="auto",
        help="how to find the body (default: auto, the trained model)",
    )
    add("--no-images", dest="images", action="store_false", help="leave out images")
    add("--no-videos", dest="videos", action="store_false", help="leave out video and embeds")
    add("--no-links", dest="links", action="store_false", help="leave out links, keep their text")
    add("--encoding", metavar="NAME", help="the page's encoding (default: detect it)")
    add("--body-selector", metavar="CSS", help="take the body from these elements")
    add("--title-selector", metavar="CSS", help="take the title from this element")
    add("--date-selector", metavar="CSS", help="take the date from this element")
    add("--author-selector", metavar="CSS", help="take the authors from these elements")
    add("--entries-selector", metavar="CSS", help="take a list page's entries from these elements")
    add(
        "--remove-selector",
        dest="remove_selectors",
        metavar="CSS",
        action="append",
        default=[],
        help="remove these elements first; may be repeated",
    )
    add("--rules", metavar="FILE", help="a TOML file with such selectors for each host")
    add(
        "--fetched-at",
        type=_moment,
        metavar="TIME",
        help="when the page was fetched, in ISO 8601; dates such as '2 days ago' need it",
    )
    add("--model", metavar="FILE", help="a model that you trained, in place of the bundled one")


def extraction_options(args: Namespace) -> Options:
    if args.rules is not None:
        load_rules(args.rules)  # a bad file is no page's fault
    return Options(
        method=args.method,
        images=args.images,
        videos=args.videos,
        links=args.links,
        encoding=args.encoding,
        body_selector=args.body_selector,
        title_selector=args.title_selector,
        date_selector=args.date_selector,
        author_selector=args.author_selector,
        entries_selector=args.entries_selector,
        remove_selectors=tuple(args.remove_selectors),
        fetched_at=args.fetched_at,
        model=args.model,
        rules=args.rules,
    )


def add_fetch_arguments(parser: ArgumentParser) -> None:
    defaults = FetchSettings()
    add = parser.add_argument_group("fetching").add_argument
    add(
        "--timeout",
        type=float,
        default=defaults.timeout,
        metavar="SECONDS",
        help="give up a download that takes longer (default: %(default)g)",
    )
    add(
        "--retries",
        type=int,
        default=defaults.retries,
        metavar="N",
        help="further tries after a lost connection or a busy server (default: %(default)s)",
    )
    add(
        "-H",
        "--header",
        dest="headers",
        type=_header,
        action="append",
        default=[],
        metavar="'NAME: VALUE'",
        help="send this header; may be repeated",
    )
    add(
        "--cookie",
        dest="cookies",
        type=_cookies,
        action="extend",
        default=[],
        metavar="NAME=VALUE",
        help="send this cookie, or several joined by ';'; may be repeated",
    )
    add(
        "--allow-host",
        dest="allow_hosts",
        action="append",
        default=[],
        metavar="HOST",
        help="let public pages lead to this private name, *.domain or network; may be repeated",
    )


def add_delay_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--delay",
        type=_pause,
        default=DEFAULT_DELAY,
        metavar="SECONDS",
        help="the pause between requests to one host (default: %(default)g)",
    )


def fetch_settings(args: Namespace) -> FetchSettings:
    return FetchSettings(
        timeout=args.timeout,
        retries=args.retries,
        headers=tuple(args.headers),
        cookies=tuple(args.cookies),
        allow_hosts=tuple(args.allow_hosts),
    )


def address(text: str) -> str:
    if is_web_address(text) and (url := absolute_url(text, None)):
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
