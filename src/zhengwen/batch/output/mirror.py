"""A crawl's Markdown files: their names, and the links between them.

Where a link leads is known only when its target has been read. So a document is kept with its
links marked, and the files are written again from those when a run ends.
"""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

from turbohtml import Element, Node

from zhengwen.article import Article
from zhengwen.batch.sources.scope import Scope, followed_key
from zhengwen.page.addresses import host_of
from zhengwen.page.model import Box
from zhengwen.pipeline import Extraction
from zhengwen.render.markdown import to_markdown
from zhengwen.render.tree import HEADING_TAGS, Branch

PAGE_SUFFIX = re.compile(r"(?:\.(?:[sxm]?html?|mht|php|aspx?|jsp))?(?:\.gz)?$", re.IGNORECASE)
_MAX_NAME_BYTES = 200
_MAX_PATH = 180  # Windows allows 260 characters, with the output folder's own
_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?![^.])", re.IGNORECASE)
_TAKEN = re.compile(r"_(?:state|index|errors|skipped|images)|llms\.txt|.*\.md")
_MARK = re.compile(r"\0(\d+)\0([^\0]*)\0")  # no page's text can hold a null


def file_name(url: str, scope: Scope) -> str:
    """The path below the start's folder, or else below the host, as any system can store it."""
    parts, base = urlsplit(scope.split(url)[0]), urlsplit(scope.root).path
    if host_of(url) == host_of(scope.root) and f"{parts.path}/".startswith(base):
        path = parts.path[len(base) :]
    else:
        path = f"{host_of(url)}/{parts.path}"
    if parts.fragment:
        path = f"{PAGE_SUFFIX.sub('', path, 1).removesuffix('index')}/{parts.fragment}"
    *above, last = path.split("/")
    folders = [f"{n}_" if _TAKEN.fullmatch(folded(n)) else n for n in map(_safe, above) if n]
    stem = _safe(PAGE_SUFFIX.sub("", last, 1).removesuffix(".md")) or "index"
    stem = _safe(f"{stem}-{parts.query}")[:_MAX_PATH]
    while folders and len("/".join([*folders, stem])) > _MAX_PATH:
        folders.pop()
    return "/".join([*folders, f"{stem}.md"])


def folded(path: str) -> str:
    """The same for the names that some file system takes for one."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", path).upper().casefold())


def _safe(name: str) -> str:
    letters = unicodedata.normalize("NFC", unquote(name))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "._+" else " " for c in letters)
    cut = "-".join(kept.split()).encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip(".-")
    return _DEVICE.sub(r"\g<0>_", cut, 1) if _DEVICE.match(cut) else cut


def anchors(extraction: Extraction) -> dict[str, str]:
    """For each id of the page, GitHub's anchor for the heading that it stands at or under."""
    title = " ".join((extraction.article.title or "").split())
    taken: dict[str, int] = {_slug(title): 0} if title else {}
    starts: dict[Node, str] = {}
    for heading in _headings(extraction.article._body.tree):
        slug = plain = _slug(heading.text())
        while slug in taken:
            taken[plain] += 1
            slug = f"{plain}-{taken[plain]}"
        taken[slug] = 0
        if isinstance(heading.origin, Box):
            starts.update(dict.fromkeys(_starting_at(heading.origin.element), slug))
    found, slug = {}, ""
    for element in extraction.content.body.page.document.select("[id],a[name],h1,h2,h3,h4,h5,h6"):
        slug = starts.get(element, slug)
        for name in (element.attr("id"), element.attr("name")):
            if name and slug and name not in found:
                found[name] = slug
    # Scripts often give headings such ids.
    return {slug: slug for slug in taken} | found


def _headings(parent: Branch) -> Iterator[Branch]:
    for branch in parent.branches():
        if branch.tag in HEADING_TAGS and (branch.text().strip() or branch.branches()):
            yield branch
        elif branch.tag not in ("p", "pre"):
            yield from _headings(branch)


def _starting_at(node: Node | None) -> Iterator[Node]:
    """The heading, the sections that it opens, and the empty elements just before it."""
    while node is not None:
        yield node
        before = node.previous_sibling
        if before is not None and before.text.strip():
            return
        if isinstance(before, Element):
            yield from before.select("[id],a[name]")
        node = node.parent if before is None else before


def _slug(text: str) -> str:
    line = text.strip().lower().replace(" ", "-")
    kinds = ("L", "M", "Nd", "Nl", "Pc")
    return "".join(c for c in line if c == "-" or unicodedata.category(c).startswith(kinds))


def mark_links(article: Article, scope: Scope) -> list[tuple[str, str]]:
    """Mark the article's own Markdown. Return the key and fragment that each mark stands for."""
    tree, targets = article._body.tree, list[tuple[str, str]]()
    for link in tree.descendants():
        if link.tag == "a":
            address, fragment = scope.split(url := link.attributes.get("href", ""))
            if key := followed_key(scope, address):
                link.attributes = {"href": f"\0{len(targets)}\0{url}\0"}
                targets.append((key, unquote(fragment)))
    vars(article._body)["markdown"] = to_markdown(tree)
    return targets


def unmarked(document: str) -> str:
    return _MARK.sub(r"\2", document)


def linked(file: dict[str, Any], find: Callable[[str], tuple[str, dict[str, str]] | None]) -> str:
    """The file's text. `find` gives the path and the `anchors` of the page with a key."""
    own, paths = file["path"], dict[str, str]()

    def resolve(mark: re.Match[str]) -> str:
        key, fragment = file["targets"][int(mark[1])]
        if (target := find(key)) is None:
            return mark[2]
        path, slug = target[0], target[1].get(fragment)
        if path not in paths:
            paths[path] = relative(path, own)
        return f"{'' if path == own else paths[path]}#{slug}" if slug else paths[path]

    return _MARK.sub(resolve, file["document"])


def relative(path: str, seen_from: str) -> str:
    """Both are relative to the output folder."""
    return posixpath.relpath(f"/{path}", posixpath.dirname(f"/{seen_from}"))


def list_line(title: str, path: str) -> str:
    item = Branch("li", [Branch("a", [title], {"href": path})])
    return to_markdown(Branch("", [Branch("ul", [item])]))
