"""What the command tells of a page beside its article."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator

from zhengwen.article import Article
from zhengwen.fetching.walls import WALLS
from zhengwen.options import Options
from zhengwen.page.urls import is_web
from zhengwen.pipeline import Extraction
from zhengwen.rules import host_with_rule, load_rules, suits


def selector_notes(extraction: Extraction, given: Options) -> Iterator[str]:
    """The selectors and rules that had no effect."""
    if given.rules is not None:
        url = extraction.article.url or extraction.content.shown.page.base_url
        if url is None:
            yield "no rule applies, as the page's address is unknown: give it with --url"
        elif host_with_rule(load_rules(given.rules), url) is None:
            yield f"{given.rules} has no rule for {url}"
    for name, selector in extraction.unmatched.items():
        if getattr(given, name):
            yield f"--{name.replace('_', '-')} {selector!r} matches nothing on this page"
        elif suits(name, extraction.article.kind):
            yield f"the rule's {name} {selector!r} matches nothing on this page"


def body_note(article: Article, options: Options, args: Namespace) -> str | None:
    """Why the body is missing or cut short."""
    is_empty = not (article.text or article.html)
    if article.access != "open":
        effect = "there is no body" if is_empty else "only its teaser is given"
        return f"{WALLS[article.access]}, so {effect}"
    return f"no article was found on this page{_hint(options, args)}" if is_empty else None


def _hint(options: Options, args: Namespace) -> str:
    if options.body_selector:
        name = "--body-selector" if args.body_selector else "the rule's body_selector"
        return f"; check that {name} matches it"
    if not args.render:
        return "; if scripts build it, try --render"
    if not (is_web(args.input) or args.allow_network):
        return "; if its scripts need the network, add --allow-network"
    return ""
