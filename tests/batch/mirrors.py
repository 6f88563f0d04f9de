"""Follows the links of a folder of Markdown files, as GitHub would."""

import re
import unicodedata
from collections import Counter
from urllib.parse import unquote, urlsplit

import turbohtml
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown_files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8")
        for path in sorted(folder.rglob("*.md"))
    }


def _anchors(document):
    taken = Counter()
    for heading in document.select("h1, h2, h3, h4, h5, h6"):
        kept = (c for c in heading.text.lower() if c in " -" or _is_of_a_word(c))
        slug = plain = "".join(kept).replace(" ", "-")
        while slug in taken:
            taken[plain] += 1
            slug = f"{plain}-{taken[plain]}"
        taken[slug] = 0
    return set(taken)


def _is_of_a_word(character):
    return re.match("L|M|Nd|Nl|Pc", unicodedata.category(character))


def relative_links(folder):
    """Each as its file, its address, and whether it resolves."""
    anchors, links = {}, []
    for path in (*folder.rglob("*.md"), *folder.glob("llms.txt")):
        # This parser has no footnotes, and would read one as a link's definition.
        text = re.sub(r"(?m)^\[\^\w+\]: ", "", path.read_text("utf-8"))
        document = turbohtml.parse(_MARKDOWN.render(text))
        anchors[path.resolve()] = _anchors(document)
        found = document.select("a[href]:not(.footnote-ref), img[src]")
        links += [(path, each.attr("href") or each.attr("src") or "") for each in found]
    for path, address in links:
        if not (parts := urlsplit(address)).scheme:
            target = (path.parent / unquote(parts.path) if parts.path else path).resolve()
            has_anchor = not parts.fragment or unquote(parts.fragment) in anchors.get(target, ())
            yield path, address, target.is_file() and has_anchor
