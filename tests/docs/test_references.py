"""The manual's links lead somewhere, and it names the options and classes that exist."""

import re
from contextlib import suppress
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

import zhengwen
from tests.docs.manual import PAGES, ROOT, inline, tokens
from zhengwen.cli import main

FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


def links(page):
    found = inline(page, "link_open", "image")
    addresses = (urlsplit(link.attrGet("href") or link.attrGet("src")) for link in found)
    for address in addresses:
        if not address.scheme:
            target = (ROOT / page).parent / address.path if address.path else ROOT / page
            yield target.resolve(), unquote(address.fragment)


def anchors(page):
    pairs = pairwise(tokens(page))
    headings = (text.content for token, text in pairs if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_resolve(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readmes_lead_to_every_page():
    linked = {target for page in ("README.md", "README.zh.md") for target, _ in links(page)}
    assert [page for page in PAGES if (ROOT / page).resolve() not in linked] == []


def test_every_option_and_public_name_is_in_the_manual(capsys):
    for command in ([], ["batch"], ["feed"], ["explain"], ["serve"], ["mcp"], ["train"]):
        with suppress(SystemExit):
            main([*command, "--help"])
    flags = set(FLAG.findall(capsys.readouterr().out)) - {"--help"}
    manual = "".join(path.read_text("utf-8") for path in ROOT.glob("docs/*.md"))
    assert len(flags) > 40
    assert flags - set(FLAG.findall(manual)) == set()
    assert set(zhengwen.__all__) - set(re.findall(r"\w+", manual)) == set()
