"""Labels that real blogs give away: by their posts' addresses and their engine's markup."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from urllib.parse import quote, unquote, urljoin, urlsplit

import turbohtml

from labelling.sites import Page
from zhengwen.page.parsing import as_text
from zhengwen.training.corpus import LabelledPage

PAGES_OF_A_BLOG = 16
COMMENTED_OF_A_SITE = 2
_COMMENT = ':is(li, div, article):is([id^="comment-"], [id^="li-comment-"]).comment'
_WORDS = ".comment-content, .comment-text, .comment_text, .commenttext"
_NAME = ".fn, .comment-author-name, .comment-author cite, .comment-author"
_DATE = "time, .comment-meta > a, .commentmetadata a, .comment-date"


def _blogs(folder: Path) -> Iterator[tuple[Path, str, list[str], set[str]]]:
    """Each blog's folder, its host, the paths of its pages, and those of its posts."""
    for about in sorted(folder.glob("*/site.json")):
        facts, home = json.loads(about.read_text()), about.parent
        paths = sorted(str(file.relative_to(home)) for file in home.rglob("index.html"))
        yield home, facts["hosts"][0], paths, {p for p in paths if re.fullmatch(facts["posts"], p)}


def blog_posts(folder: Path) -> Iterator[Page]:
    """Without its posts, a blog's lists teach that any short page in its theme is a list."""
    for home, host, _, posts in _blogs(folder):
        by_size = sorted(posts, key=lambda path: ((home / path).stat().st_size, path))
        half = PAGES_OF_A_BLOG // 2
        for path in by_size[:half] + by_size[half :: max(len(posts) // half, 1)][:half]:
            url = f"https://{host}/{quote(path.removesuffix('index.html'))}"
            label = {"url": url, "site": host, "kind": "article", "entries": []}
            yield label, as_text((home / path).read_bytes())


def blog_lists(folder: Path) -> Iterator[Page]:
    """A list page's entries are its links to posts, but for those that posts' pages show too."""
    for home, host, paths, posts in _blogs(folder):
        root = f"https://{host}/"
        others = [path for path in paths if path not in posts]
        Random(0).shuffle(others)
        others.sort(key=lambda path: path.count("/") > 0 and not path.startswith("page/2"))
        on_posts = Counter(
            place for path in sorted(posts)[:20] for place in _post_links(home, root, path, posts)
        )
        count = 0
        for path in others:
            places = _post_links(home, root, path, posts)
            own = [links for place, links in places.items() if on_posts[place] < 3]
            if not own or (count := count + 1) > PAGES_OF_A_BLOG:
                continue
            titles = max(own, key=lambda links: len(set(links.values())) + len(str(links)) / 1e6)
            here = path.removesuffix("index.html")
            start, number = re.fullmatch(r"(.*?)(?:page/(\d+)/)?", here).groups("1")
            following = f"{start}page/{int(number) + 1}/"
            label = {
                "url": root + quote(here),
                "site": host,
                "kind": "listing",
                "entries": [{"url": url, "title": title} for url, title in titles.items()],
                "next_url": root + quote(following) if f"{following}index.html" in paths else None,
            }
            yield label, as_text((home / path).read_bytes())


def _post_links(home: Path, root: str, path: str, posts: set[str]) -> dict[tuple, dict[str, str]]:
    """The titles of the posts that a page links to, by the links' place in the markup."""
    places: dict[tuple, dict[str, str]] = defaultdict(dict)
    for link in turbohtml.parse(as_text((home / path).read_bytes())).select("a[href]"):
        url = urljoin(root + quote(path), link.attr("href"))
        target = unquote(urlsplit(url).path).strip("/") + "/index.html"
        text = " ".join((link.select_one("h1, h2, h3, [class*=title]") or link).text.split())
        if target in posts and text and "#" not in url and not link.closest("p"):
            around = [link, *link.ancestors][:3]
            place = tuple((e.tag, (e.attr("class") or "").split(" ")[0]) for e in around)
            places[place].setdefault(url, text)
    return places


def commented(pages: Iterable[LabelledPage]) -> Iterator[Page]:
    """The comments of articles whose engine marks them as WordPress does."""
    seen: Counter[str] = Counter()
    for page in pages:
        if page.set_name == "comments" or b"comment-" not in page.html:
            continue
        html = as_text(page.html)
        posts = [_comment(each) for each in turbohtml.parse(html).select(_COMMENT)]
        is_usable = page.label["kind"] == "article" and 0 < len(posts) < 60 and all(posts)
        if is_usable and seen[page.site] < COMMENTED_OF_A_SITE:
            seen[page.site] += 1
            once = list({post["text"]: post for post in posts}.values())
            yield {"url": page.url, "site": page.site, "kind": "article", "posts": once}, html


def _comment(element: turbohtml.Element) -> dict[str, str | None] | None:
    body = element.select_one(".comment-body") or element
    words = element.select_one(_WORDS)
    paragraphs = (words or body).select(":scope > :is(p, blockquote, pre, ul:not(.children))")
    name, day = element.select_one(_NAME), element.select_one(_DATE)
    if not paragraphs or name is None:
        return None
    author = " ".join(name.text.split())
    return {
        "text": "\n".join(paragraph.text for paragraph in paragraphs),
        "author": author if name.has_class("fn") or author.count(" ") < 2 else None,
        "date_text": day and " ".join(day.text.split()),
    }
