"""Reads a page's pager: the links that may lead to its next page, and the blocks that show them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from urllib.parse import urldefrag, urlsplit

from turbohtml import Element

from zhengwen.page.addresses import page_key
from zhengwen.page.model import TEXT, Block, Page
from zhengwen.page.page_numbers import Step, article_key, is_sibling, step
from zhengwen.page.urls import absolute_url

_MAX_LABEL = 200
_MAX_PAGER_TEXT = 1000
_MAX_PAGER_BLOCKS = 250
_MAX_SCRIPT = 10_000
_MAX_LINKS = 2000  # with a pager's label
_LINKS = ':is(a, link)[href]:not([href^="#"]), a[onclick]'
_LABEL_TAGS = ("span", "b", "strong", "em", "i", "label", "font")
_COMMENT_DEPTH = 3
_COMMENT_AREA = ':is(div, nav, ul):is([class^="comment" i], [id^="comment" i])'

_NEXT_PAGE = re.compile(
    r"[下后後]一?[页頁]|次の?ページ|次頁|다음 ?페이지|next ?page|n(?:ä|ae)chste seite|page suivante"
    r"|p[aá]gina (?:siguiente|seguinte|successiva)|(?:siguiente|próxima) página|следующая страница"
)
_NEXT_ARTICLE = re.compile(
    r"[下后後]一?[篇条條章则則]|下一?[个個组組]|下一?图集|下一?(?:主[题題]|[帖贴])"
    r"|次の記事|다음 ?(?:글|기사)"
    r"|next ?(?:article|post|story|entry|chapter|episode|gallery|topic|thread)"
    r"|n(?:ä|ae)chster (?:artikel|beitrag)|article suivant|(?:artículo|entrada) siguiente"
)
_NEXT = re.compile(r"next|continue|weiter|suivant|siguiente|далее|次へ|다음|下一[张張]|继续阅读")
# On a list these lead on as well, and no link leads to a next article.
_ONWARD = re.compile(
    r"(?:(?:load|show|view|see) )?(?:more|older|next)(?: (?:posts|entries|stories|articles|news"
    r"|results|\d+))?|ältere \w+|(?:加[载載]|查看)更多"
)
_QUOTED_ADDRESS = re.compile(r"""['"]([^'"\s]*(?:\.s?html?|[/?])[^'"\s]*)['"]""")
# What scripts write pagers from: the count of pages, this one's number, an address's parts.
_PAGER_CALL = re.compile(
    r"""(?P<count>\d{1,5})["']?, ?["']?(?P<at>\d{1,5})["']?, ?["'](?P<stem>[\w-]{1,40})["'], ?"""
    r"""["'](?P<ending>s?html?)["']"""
)
_PAGER_PARTS = re.compile(
    r"""(?i:cur(?:rent)?_?page) ?= ?(?P<at>\d{1,5})"""
    r"""|(?i:count_?page|page_?count) ?= ?(?P<count>\d{1,5})"""
    r"""|["'](?P<stem>\w{1,40})["'] ?\+ ?["']_["'][^;\n]{1,40}?["']\.?(?P<ending>s?html?)\b"""
)
_ARROWS = frozenset({">", ">>", "›", "»", "→"})
_NUMBER_LABEL = re.compile(r"(?:page|第)? ?([0-9]{1,3}) ?[页頁]?")
_PAGER_TEXT = re.compile(
    rf"(?>(?:{_NEXT_PAGE.pattern}|{_NEXT.pattern}|[上前]一?[页頁张張]|[首尾末][页頁]"
    r"|最[后後]一?[页頁]|本文|[当當]前|分[页頁]|[页頁][码碼次]|[导導]航"
    r"|(?:阅读|显示|查看|余下|剩余)?全文|[单單][页頁](?:阅读|显示)?|[第共页頁]"
    r"|前の?ページ|前へ|ページ|이전|페이지"
    r"|prev(?:ious)?|first|last|pages?|of|(?:view|show) all|single"
    r"|vorherige|zurück|seiten?|von|précédente?|anterior|p[aá]gina|[\W\d_]+)*)"
)
_PUNCTUATION = " \t[]()【】<>«»‹›←→.:|"


class Label(IntEnum):
    """What a link says of itself, weakest sign first."""

    NEXT = 1  # rel=next, "Next" or an arrow, all of which blogs also put on the next article
    NUMBER = 2
    NEXT_PAGE = 3


@dataclass(frozen=True, slots=True)
class NextLink:
    url: str
    label: Label
    step: Step

    @property
    def is_likely(self) -> bool:
        return self.step > Step.NONE or self.label > Label.NEXT


def next_links(page: Page, url: str, number: int, is_list: bool = False) -> list[NextLink]:
    """The links that may lead on from the `number`th page read, likeliest first."""
    labels: dict[str, Label] = {}
    other_articles: set[str] = set()
    for element, text, target in _labelled_links(page, url):
        if _NEXT_ARTICLE.search(text) or _follows_article_label(element):
            other_articles.add(target)
            continue
        label = _label(element, text, step(url, target), number)
        if label is None and is_list and _leads_onward(element, text, url, target):
            label = Label.NEXT
        if label is not None:
            labels[target] = max(label, labels.get(target, label))
    links = [
        NextLink(target, label, step(url, target))
        for target, label in labels.items()
        if is_list or (target not in other_articles and not is_sibling(url, target))
    ]
    if not links and (written := _scripted_next(page, url)):
        return [NextLink(written, Label.NEXT_PAGE, step(url, written))]
    return sorted(links, key=lambda link: (link.step > Step.NONE, link.label), reverse=True)


def pager_blocks(page: Page, url: str) -> set[int]:
    """The indexes of the blocks that hold nothing but a pager."""
    found: set[int] = set()
    article = article_key(url)
    for block in page.blocks:
        if not _is_pager_text(block):
            continue
        hrefs = (box.element.attr("href") or "" for box in block.owners if box.tag == "a")
        targets = (absolute_url(href, page.base_url) for href in hrefs if href[:1] != "#")
        if _NEXT_PAGE.search(_plain(block.text)) or any(
            t and article_key(t) == article for t in targets
        ):
            found.add(block.index)
    # The current page's number and "page 2 of 3" have no link, and stand beside those that do.
    holders = {box.index: box for i in found if (box := page.blocks[i].box.parent) is not None}
    for box in holders.values():
        if box.last - box.first <= _MAX_PAGER_BLOCKS and all(
            map(_is_pager_text, page.blocks[box.first : box.last])
        ):
            found.update(range(box.first, box.last))
    return found


def same_site(first: str, second: str) -> bool:
    ours, theirs = (urlsplit(url).netloc.lower().removeprefix("www.") for url in (first, second))
    return ours == theirs


def _labelled_links(page: Page, url: str) -> Iterator[tuple[Element, str, str]]:
    here = page_key(url)
    texts = ((element, _text(element)) for element in page.document.select(_LINKS))
    labelled = (pair for pair in texts if _may_lead_on(*pair))
    for element, text in islice(labelled, _MAX_LINKS):
        target = urldefrag(absolute_url(address_of(element), page.base_url) or url).url
        if same_site(url, target) and page_key(target) != here and not _pages_comments(element):
            yield element, text, target


def address_of(element: Element) -> str:
    """Where a link leads, by its address or by one that its script quotes."""
    href = element.attr("href") or "#"
    if not href.lower().startswith(("#", "javascript:")):
        return href
    quoted = _QUOTED_ADDRESS.search(f"{href} {element.attr('onclick') or ''}"[:_MAX_PAGER_TEXT])
    return quoted[1] if quoted else ""


def _scripted_next(page: Page, url: str) -> str | None:
    """From `(12, 0, "index", "html")`, or from variables that say as much: index_1.html."""
    for script in page.document.iter_elements("script"):
        if len(code := script.text) > _MAX_SCRIPT or "htm" not in code:
            continue
        call = _PAGER_CALL.search(code)
        matches = [call] if call else reversed(list(_PAGER_PARTS.finditer(code)))
        said = {
            key: value for match in matches for key, value in match.groupdict().items() if value
        }
        if len(said) == len(_PAGER_CALL.groupindex):
            at, count = int(said["at"]), int(said["count"])
            # Calls that count from 0 open with the count, and end one page sooner.
            last = (
                count if call and code[: call.start()].rstrip("'\" ").endswith(",") else count - 1
            )
            address = f"{said['stem']}_{at + 1}.{said['ending']}"
            return absolute_url(address, url) if at < last else None
    return None


def _leads_onward(element: Element, text: str, url: str, target: str) -> bool:
    """A plain "More" mostly leads to another section, so it must keep to this one's address."""
    word = text.strip(_PUNCTUATION)
    if text in _ARROWS or _NEXT.fullmatch(word) or _is_marked_next(element):
        return True
    ours, theirs = (page_key(address.partition("?")[0]) for address in (url, target))
    is_near = ours == theirs or step(url, target) > Step.NONE
    return bool(_ONWARD.fullmatch(word)) and (is_near or word.startswith(("older", "next", "ält")))


def _may_lead_on(element: Element, text: str) -> bool:
    patterns = (_NEXT_PAGE, _NEXT_ARTICLE, _NEXT, _ONWARD)
    return bool(
        _is_marked_next(element)
        or text in _ARROWS
        or any(pattern.search(text) for pattern in patterns)
        or _NUMBER_LABEL.fullmatch(text.strip(_PUNCTUATION))
    )


def _label(element: Element, text: str, how: Step, number: int) -> Label | None:
    word = text.strip(_PUNCTUATION)
    if _NEXT_PAGE.search(text):
        return Label.NEXT_PAGE
    if _has_rel_next(element):
        return Label.NUMBER if how and word == str(number + 1) else Label.NEXT
    if not how:
        return None
    if shown := _NUMBER_LABEL.fullmatch(word):
        # Where the second page is _1, the link to _2 is the third.
        is_second = int(shown[1]) == 2
        return Label.NUMBER if is_second or (how != Step.ADDED and int(shown[1]) > 2) else None
    is_next = text in _ARROWS or _NEXT.match(word) or _is_marked_next(element)
    return Label.NEXT if is_next else None


def _text(element: Element) -> str:
    text = element.text.strip()
    if not text and (image := element.select_one("img[alt]")):
        text = image.attr("alt") or ""
    return _plain((text or element.attr("aria-label") or element.attr("title") or "")[:_MAX_LABEL])


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _has_rel_next(element: Element) -> bool:
    return element.matches('[rel~="next" i]')


def _is_marked_next(element: Element) -> bool:
    return element.matches('[rel~="next" i], a[class*="next" i]')


def _follows_article_label(element: Element) -> bool:
    """As in `下一篇：<a>its title</a>`."""
    before = element.previous_sibling
    if before is None or (isinstance(before, Element) and before.tag not in _LABEL_TAGS):
        return False
    label = _plain(before.text[-_MAX_LABEL:]).rstrip(_PUNCTUATION)
    return any(match.end() == len(label) for match in _NEXT_ARTICLE.finditer(label))


def _pages_comments(element: Element) -> bool:
    if re.search(r"comment-page|[?&]cpage=", element.attr("href") or ""):
        return True
    around = (e for e in islice(element.ancestors, _COMMENT_DEPTH) if isinstance(e, Element))
    return any(e.matches(_COMMENT_AREA) for e in around)


def _is_pager_text(block: Block) -> bool:
    is_short_text = block.kind == TEXT and len(block.text) <= _MAX_PAGER_TEXT
    return is_short_text and bool(_PAGER_TEXT.fullmatch(_plain(block.text)))
