"""Reads the manual's pages as a Markdown viewer does."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    path.relative_to(ROOT).as_posix() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
)


def tokens(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text("utf-8"))


def inline(page, *kinds):
    found = (child for token in tokens(page) for child in token.children or ())
    return [child for child in found if child.type in kinds]
