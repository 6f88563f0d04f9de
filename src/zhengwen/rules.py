"""Selectors for each host, from a file that the user keeps."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from zhengwen.article import Article
from zhengwen.errors import OptionError
from zhengwen.options import PINS, Options
from zhengwen.page.decoding import decode

VERSION = 2  # adds `method`, and lines by their wording
MAX_BYTES = 10 * 1024 * 1024
KEYS = (*PINS, "remove_selectors", "method")

# Selectors and a method, by the name of their option.
Rule: TypeAlias = Mapping[str, Any]

_HOST = re.compile(
    r"(?:https?://)?(?P<any>\*\.)?(?P<name>[^\s/:*?#@\[\]]+|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?/?"
)
_PORTS = {"http": 80, "https": 443}
_ERROR_LINE = re.compile(r"at line (\d+)")
_MAX_SHOWN = 120


def for_page(options: Options, url: str | None) -> Options:
    """The options with the rule for the page's host applied. The caller's own choices win."""
    if options.rules is None:
        return options
    rules = load_rules(options.rules)
    if (host := host_with_rule(rules, url)) is None:
        return options
    rule = rules[host]
    chosen: dict[str, Any] = {name: getattr(options, name) or rule.get(name) for name in PINS}
    if options.method == "auto":
        chosen["method"] = rule.get("method", "auto")
    # Removals run in order, so a rule may hold `p:nth-of-type(1)` twice and mean two paragraphs.
    more = [css for css in rule.get("remove_selectors", ()) if css not in options.remove_selectors]
    return replace(options, remove_selectors=(*options.remove_selectors, *more), **chosen)


def suits(name: str, kind: str) -> bool:
    """Whether a rule's selector is meant for this kind of page: a host has lists and articles."""
    return (name == "entries_selector") == (kind == "index")


def warn_of_unmatched(unmatched: Mapping[str, str], given: Options, article: Article) -> None:
    """Log the selectors that came from a rule and match nothing."""
    for name, selector in unmatched.items():
        if getattr(given, name) is None and suits(name, article.kind):
            import logging  # slow to import

            message = "the rule's %s %r matches nothing on %s"
            logging.getLogger("zhengwen").warning(
                message, name, selector, article.url or "the page"
            )


def host_with_rule(rules: Mapping[str, Rule], url: str | None) -> str | None:
    """The key of the closest rule that covers the address."""
    try:
        parts = urlsplit((url or "").strip())
        name, port = _plain_name(parts.hostname or ""), parts.port or _PORTS.get(parts.scheme)
    except ValueError:
        return None
    labels = name.split(".")
    names = (name.removeprefix("www."), *(f"*.{'.'.join(labels[n:])}" for n in range(len(labels))))
    return next((key for each in names for key in (f"{each}:{port}", each) if key in rules), None)


def load_rules(path: str | os.PathLike[str]) -> Mapping[str, Rule]:
    """The rules of a file, by host. Each file is read once, until it changes."""
    if not isinstance(path, (str, os.PathLike)):
        raise OptionError(f"rules must be the path of a TOML file, not {type(path).__name__}")
    try:
        status = os.stat(path)
        return _read(os.path.abspath(path), status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise OptionError(f"cannot read the rules {path}: {error.strerror}") from None
    except ValueError as error:
        raise OptionError(f"{path}: {error}") from None


def host_of(url: str | None) -> str | None:
    """The key of the rule that covers the address, and no other host."""
    try:
        return _host_key(urlsplit((url or "").strip()).netloc.rpartition("@")[2])
    except ValueError:
        return None


def rule_as_toml(host: str, options: Options) -> str:
    """A rules file that gives the choices of `options` to a host. It may be appended to another."""
    chosen = [key for key in KEYS if getattr(options, key) != getattr(Options(), key)]
    lines = [f"{key} = {_as_toml(getattr(options, key))}" for key in chosen]
    return "\n".join([f"version = {VERSION}", "", f"[{_as_toml(host)}]", *lines, ""])


def _as_toml(value: str | tuple[str, ...]) -> str:
    # JSON's strings and arrays are TOML's too, but for characters that would not read back.
    written = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f\xa0\u3000]", lambda found: f"\\u{ord(found[0]):04x}", written)


@lru_cache(maxsize=8)
def _read(path: str, changed_at: int, size: int) -> Mapping[str, Rule]:
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise OptionError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    rules: dict[str, Rule] = {}
    for site, table in _tables(_parsed(decode(data)), ""):
        if not site:
            raise OptionError(f'{min(table)} must stand under a host, such as ["example.com"]')
        if (host := _host_key(site)) in rules:
            raise OptionError(f"there are two rules for {host}")
        try:
            rules[host] = _rule(table)
        except OptionError as error:
            raise OptionError(f"in the rule for {site}: {error}") from None
    return rules


def _parsed(text: str) -> dict[str, Any]:
    # Web pages and Chinese keyboards give spaces that neither TOML nor CSS takes for such.
    lines = re.split(r"\r\n?|\n", re.sub("[\xa0\u3000]", " ", text))
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise OptionError("not valid TOML: it is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        place = _ERROR_LINE.search(str(error))
        line = lines[int(place[1]) - 1] if place else lines[-1]
        raise OptionError(f"not valid TOML: {error}: {line.strip()[:_MAX_SHOWN]!r}") from None


def _tables(table: dict[str, Any], site: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each host and its keys. To TOML, `[example.com]` without quotes is a table within a table."""
    if len(site) > 2 * _MAX_SHOWN:
        raise OptionError(f"{site[:_MAX_SHOWN]!r}... is too long for a host")
    own = {key.lower().replace("-", "_"): v for key, v in table.items() if not isinstance(v, dict)}
    # Where one file was appended to another, its version stands under the other's last host.
    version = own.pop("version", VERSION)
    if str(version).removesuffix(".0") not in map(str, range(1, VERSION + 1)):
        raise OptionError(f"the file has version {version!r}; this release reads 1 to {VERSION}")
    if own or (site and not table):
        yield site, own
    for name, inner in table.items():
        if isinstance(inner, dict):
            yield from _tables(inner, f"{site}.{name}" if site else name)


def _rule(table: dict[str, Any]) -> Rule:
    rule: dict[str, Any] = {}
    for written, value in table.items():
        key = "remove_selectors" if written == "remove_selector" else written
        if key not in KEYS:
            meant = get_close_matches(f"{key.removesuffix('_selector')}_selector", KEYS, 1, 0.85)
            advice = f"did you mean {meant[0]}?" if meant else f"use {', '.join(KEYS)}"
            raise OptionError(f"unknown key {written!r}: {advice}")
        if key == "method":
            rule[key] = str(value).strip().lower()
            continue
        selectors = value if isinstance(value, list) else [value]
        if not all(isinstance(selector, str) for selector in selectors):
            raise OptionError(f"{key} must be a CSS selector in quotes, or a list of them")
        if given := tuple(filter(None, map(str.strip, selectors))):
            rule[key] = ", ".join(given) if key in PINS else rule.get(key, ()) + given
    Options(**rule)  # checks the values
    return rule


def _host_key(site: str) -> str:
    if not (found := _HOST.fullmatch(site.strip().lower())):
        raise OptionError(f'{site!r} is not a host such as "example.com" or "*.example.com"')
    name = _plain_name(found["name"].strip("[]"))
    host = f"*.{name}" if found["any"] else name.removeprefix("www.")
    return f"{host}:{int(found['port'])}" if found["port"] else host


def _plain_name(name: str) -> str:
    try:
        return f"[{name}]" if ":" in name else name.strip(".").encode("idna").decode()
    except UnicodeError:
        raise OptionError(f"{name!r} is not the name of a host") from None
