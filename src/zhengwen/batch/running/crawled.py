"""What a crawl reads in a page beside its article."""

from __future__ import annotations

import hashlib
import re
from calendar import day_abbr, day_name, month_abbr, month_name
from itertools import takewhile
from urllib.parse import unquote

import turbohtml

from zhengwen.article import Article
from zhengwen.batch.sources.scope import Scope, followed_key, url_key
from zhengwen.content.fingerprint import words
from zhengwen.page.addresses import host_of, page_key
from zhengwen.page.urls import absolute_url
from zhengwen.pipeline import Extraction
from zhengwen.render.words import count_words

_LINKS = (
    "a[href], area[href], frame[src], iframe[src], "
    'link[href]:is([rel~="next" i], [rel~="prev" i], [rel~="canonical" i])'
)
_FEW_WORDS = 30
_WORDS_OF_A_BYLINE = 12  # an entry's date, author and "Read more"
_COUNTING = re.compile(r"\?|/\d{4}(?:[/-]\d\d?){0,2}/?$")  # a query or a date
_DATE_WORDS = frozenset(words(" ".join([*month_name, *month_abbr, *day_name, *day_abbr])))
_MIN_DATED_ENTRIES = 5  # a short post may be taken for a list of its one download
_LIST_ADDRESS = re.compile(
    r"/(?:(?:tags?|categor(?:y|ies))(?:/[^/]+)?|archives?|page/\d+|(?:19|20)\d\d(?:/\d\d)?)"
    r"(?:/|/index\.html)?$",
    re.IGNORECASE,
)
_BELOW_CATEGORY = re.compile(r"/(?:tags?|categor(?:y|ies))/", re.IGNORECASE)


def links(extraction: Extraction, scope: Scope) -> list[tuple[str, str]]:
    """The key and address of each page that it leads to, from its menus too."""
    page, found = extraction.content.shown.page, dict[str, str]()
    is_whole = not extraction.content.options.remove_selectors
    elements = (page.document if is_whole else turbohtml.parse(page.markup)).select(_LINKS)
    references = (scope.split(e.attr("href") or e.attr("src") or "")[0] for e in elements)
    for reference in dict.fromkeys(references):
        if (url := absolute_url(reference, page.base_url)) and (key := followed_key(scope, url)):
            found.setdefault(key, url)
    return list(found.items())


def gist(extraction: Extraction) -> str:
    """A digest of all that the page says, but for what a server could make up from its address."""
    article, page = extraction.article, extraction.content.shown.page
    texts = [line.text for line in page.lines] + [menu.element.text for menu in page.menus]
    url, text = article.url or "", " ".join(texts)
    if article.word_count < _FEW_WORDS or _COUNTING.search(url):
        echoed = _DATE_WORDS.union(words(unquote(url)))
        text = " ".join(sorted(filter(str.isalpha, set(words(text)) - echoed)))
    return _hash(text, *_media(article))


def names(asked: str, article: Article, scope: Scope) -> list[str]:
    """What the page shares with its copies: two keys, and a digest.

    A canonical link may be wrong, so it joins only pages that also say the same.
    """
    path = page_key(article.canonical_url or article.url or "").partition("?")[0]
    same = _hash(
        *dict.fromkeys(path.split("/")), article.title or "", article.text, *_media(article)
    )
    return [url_key(asked, scope.scripted), url_key(article.url or "", scope.scripted), same]


def addresses(article: Article) -> list[str]:
    """Those of the body's links and pictures. A page has changed when one of them has."""
    found = (branch.attributes for branch in article._body.tree.descendants())
    return [each.get("href") or each.get("src") or "" for each in found if each]


def is_only_a_list(article: Article) -> bool:
    """Entries without dates are a table of contents, unless the address says otherwise."""
    if article.kind != "index" or not (entries := article.entries):
        return False
    host = host_of(url := article.url or "")
    dated = sum(bool(entry.published) and host_of(entry.url) == host for entry in entries)
    lines = article.text.splitlines()
    # Below a category there may be a subcategory, or a post that is taken for a list of its links.
    may_be_post = dated < len(entries) or article.published or article.attachments
    if _LIST_ADDRESS.search(url) or (_BELOW_CATEGORY.search(url) and not may_be_post):
        # What follows its first title is excerpts or whole posts, however long.
        lines = list(takewhile(lambda x: not any(e.title in x for e in entries if e.title), lines))
    elif dated < max(_MIN_DATED_ENTRIES, len(entries) / 2):
        return False
    listed = [count_words(f"{entry.title} {entry.summary or ''}") for entry in entries]
    told = "".join(words(" ".join(f"{entry.title} {entry.summary or ''}" for entry in entries)))
    # A line that holds a title is an entry's, but only as far as the longest entry goes.
    lines = [line for line in lines if "".join(words(line)) not in told]
    own = [count_words(x) - max(listed) * any(e.title in x for e in entries) for x in lines]
    prose = sum(count for count in own if count > _WORDS_OF_A_BYLINE)
    short = sum(count for count in own if 0 < count <= _WORDS_OF_A_BYLINE)
    return prose < _FEW_WORDS and short < _FEW_WORDS + _WORDS_OF_A_BYLINE * len(entries)


def _hash(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]


def _media(article: Article) -> list[str]:
    """A page of few words is told from others by its files."""
    files = article.attachments if article.word_count < _FEW_WORDS else ()
    return [image.url for image in article.images] + [file.url for file in files]
