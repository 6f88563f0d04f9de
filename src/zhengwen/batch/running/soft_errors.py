"""Tells an article from an error page that came with status 200, without knowing its language.

Such a page is short, and is not what was promised: by the list, or by the page's last revision.
"""

from __future__ import annotations

import re
import unicodedata
from itertools import pairwise

from zhengwen.article import Article
from zhengwen.batch.errors import PageError
from zhengwen.batch.output.records import digest
from zhengwen.batch.sources.model import History, Piece
from zhengwen.content.fingerprint import similarity, slots, words
from zhengwen.page.addresses import host_of, page_key

CAUSE = "substitute"
_SHORT_WORDS = 200
_TINY_WORDS = 30
_MIN_TERMS = 3  # "Read more" promises nothing
_MIN_SHARED_TERMS = 1 / 3
_MAX_UNRELATED_SIMILARITY = 0.1
_MIN_SAME_SIMILARITY = 0.5
_FIGURES = re.compile(r"\w*\d\w*", re.ASCII)


def check_revision(article: Article, earlier: Article | None, history: History) -> None:
    """`earlier` is the same download, read by the rule that the stored revision was read by."""
    before = slots(history.get("fingerprint", ""))
    if earlier and similarity(before, slots(earlier.fingerprint)) >= _MIN_SAME_SIMILARITY:
        return  # the site still has the text, and the user's rule leaves it out
    limit = min(max(history.get("words", _SHORT_WORDS) // 2, _TINY_WORDS), _SHORT_WORDS)
    is_short = before and article.access == "open" and article.word_count < limit
    if is_short and similarity(before, slots(article.fingerprint)) <= _MAX_UNRELATED_SIMILARITY:
        raise PageError("a short, unrelated page stands in place of the article", CAUSE)


def check_entry(article: Article, page_title: str, piece: Piece) -> list[str] | None:
    """Raise if the page is not the one that was listed.

    If it is still in doubt, return a digest of its text and what that text claims to be. An error
    page gives itself away by claiming to be many things.
    """
    url, reached = piece.url or "", page_key(article.url or "")
    fronts = (piece.file, piece.home, "/".join(url.split("/")[:3]))
    if reached != page_key(url) and reached in map(page_key, filter(None, fronts)):
        raise PageError("the address redirects to its list or to the home page", CAUSE)
    promised = piece.title if len(_terms(piece.title or "")) >= _MIN_TERMS else None
    if article.word_count >= _SHORT_WORDS:
        return None
    media = [image.url for image in article.images] + [file.url for file in article.attachments]
    is_named = piece.title and piece.title in f"{page_title} {article.title}"
    if promised:
        if not agrees(promised, f"{page_title} {article.title or ''} {article.text}"):
            raise PageError(f"a short page that is not {promised!r}, which was listed", CAUSE)
        if article.word_count >= _TINY_WORDS or not article.text:
            return None
    elif article.word_count < _TINY_WORDS and not (media or article.published or is_named):
        raise PageError("the page has next to no text, and no sign of an article", CAUSE)
    # Error pages often show the time, or a number for the request.
    text = article.text if promised or article.published else _FIGURES.sub("", article.text)
    return [digest(host_of(url), text, *media), digest(promised or reached)]


def agrees(title: str, text: str) -> bool:
    terms = _terms(title)
    return len(terms & _terms(text)) >= max(1, len(terms) * _MIN_SHARED_TERMS)


def _terms(text: str) -> set[str]:
    """The longer words, and the pairs of characters in scripts without spaces."""
    found = words(text)
    pairs = (a + b for a, b in pairwise(found) if len(a) == len(b) == 1)
    is_wide = (w for w in found if len(w) > 1 and unicodedata.east_asian_width(w[0]) == "W")
    return {*pairs, *is_wide, *(word for word in found if len(word) > 3)}
