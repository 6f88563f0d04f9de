# cython: annotation_typing=True
"""Reads a page's pager: the links that may lead to its next page, and the blocks that show them."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import urlsplit

from turbohtml import Element

from zhengwen.metadata.ranking import Finding, Ranking, rank
from zhengwen.metadata.scanner import Scanner
from zhengwen.page.addresses import page_key
from zhengwen.page.model import TEXT, Block, Page
from zhengwen.page.page_numbers import Step, article_key, is_sibling, step
from zhengwen.page.urls import absolute_url, address_of

_MAX_WORDING = 40
_MAX_PAGER_TEXT = 1000
_MAX_PAGER_BLOCKS = 250
_MAX_SCRIPT = 10_000
_MAX_LINKS = 2000  # with a pager's label
_LINKS = ':is(a, link)[href]:not([href^="#"]), a[onclick]'
_MARKED = '[rel~="next" i], a[class*="next" i], [class*="next" i] > a'
_ICON = '[class*="right" i], [class*="next" i], [src*="next" i]'
_PAGER_DEPTH = 3
_COMMENT_PAGE = re.compile(r"comment-page|[?&]cpage=")
_ADDRESS_OR_TEXT = re.compile(r'href="[^"]*"|>[^<]*')
_CURRENT = re.compile(r"cur|active|selected|\bon\b|this")
_LABEL_TAGS = ("span", "b", "strong", "em", "i", "label", "font")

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
# What a link's words may say of it. The first that fits counts.
_WORDINGS = re.compile(
    rf"(?P<article>{_NEXT_ARTICLE.pattern})|(?P<page>{_NEXT_PAGE.pattern})"
    rf"|(?P<next>{_NEXT.pattern})"
    r"|(?P<older>\b(?:older|ältere|plus anciens|más antigu|mais antig|oudere)|[更较較][早旧舊])"
    r"|(?P<more>\bmore\b|\bmehr\b|更多|もっと)"
    r"|(?P<previous>\bprev|[上前]一?[页頁]|前の|anterior|précédent)"
    r"|(?P<arrow>^[>›→❯▶]$)|(?P<arrows>^(?:>>|»|››)$)"
    r"|(?P<number>^\W*(?:page|第)? ?\d{1,3} ?[页頁]?\W*$)"
)
# Each wording has one of these, which are far quicker to look for.
_STEMS = Scanner(
    {
        1: """next chste continue weiter suivant segu sigu succ próx older ält anci anti oude more
        mehr prev anter préc след далее 下 后 後 次 다 继 更 较 較 も 上 前"""
    }
)
_SIGNS = re.compile(r"\W*+(?i:page|第)?\s*+\d++\s*+[页頁]?\W*+$|\s*+[>＞›→❯▶»]")
# The same for its markup, which is all that an icon has.
_MARKS = re.compile(r"rel=.?(?:\w+ )?next|next|right|older|prev|last|left|pag(?:e|ing|ination)")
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
_PART = re.compile(r"""["'](?:_|s?html?)["']""")  # either form has one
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


@dataclass(frozen=True, slots=True)
class NextLink:
    url: str
    step: Step
    says_page: bool  # by its words or its number, where "next" may also mean the next article
    is_likely: bool = True


def next_links(page: Page, url: str, kind: str, ranking: Ranking, likely: bool) -> list[NextLink]:
    """The links that may lead on from the page, or only the `likely` ones, likeliest first."""
    return [
        replace(found.value, is_likely=found.score > 0)
        for found in rank(find_next_links(page, url, kind), ranking, "next")
        if (found.score > 0 or not likely) and page_key(found.value.url) != page_key(url)
    ]


def find_next_links(page: Page, url: str, kind: str) -> list[Finding[NextLink]]:
    signs: defaultdict[str, set[str]] = defaultdict(set)
    for element, own in islice(_marked_links(page), _MAX_LINKS):
        signs[(absolute_url(address_of(element), page.base_url) or url).partition("#")[0]] |= own
    for target in [to for to in signs if to == url or not same_site(url, to)]:
        del signs[target]
    if written := _scripted_next(page, url):
        signs[written].add("page")
    findings = []
    for target, own in signs.items():
        how = step(url, target)
        is_other_story = kind != "index" and ("article" in own or is_sibling(url, target))
        if is_other_story or "comments" in own or _COMMENT_PAGE.search(target):
            continue
        is_near = how > Step.NONE or urlsplit(url).path == urlsplit(target).path
        features = [
            f"{sign}{context}"
            for sign in ("link", *sorted(own))
            for context in ("", f" {how.name}", f" {kind == 'index'} {is_near}")
        ]
        link = NextLink(target, how, "page" in own or ("number" in own and how > Step.NONE))
        findings.append(Finding(link, target, "pager", features))
    return findings


def _marked_links(page: Page) -> Iterator[tuple[Element, set[str]]]:
    """The links with some sign of leading on, and all that speaks for or against them."""
    marked = set(page.document.select(_MARKED))
    for element in page.document.select(_LINKS):
        text = element.text.strip()
        if len(text) > _MAX_WORDING and element not in marked:
            continue
        label = text or _stand_in(element)
        wording = (_has_stem(label) or _is_sign(label)) and _WORDINGS.search(_plain(label))
        if not (wording or element in marked or (not text and element.select_one(_ICON))):
            continue
        signs = {(wording and wording.lastgroup) or ("other words" if text else "no words")}
        signs.update([f"marked {mark[:5]}" for mark in _MARKS.findall(_markup(element))])
        if shown := _NUMBER_LABEL.fullmatch(_plain(text).strip(_PUNCTUATION)):
            signs.add(f"number {min(int(shown[1]), 3)}")
            if _follows_own_number(element, int(shown[1])):
                signs.add("after this page's number")
        if _follows_article_label(element):
            signs.add("article")
        for outer in islice(element.ancestors, _PAGER_DEPTH):
            if isinstance(outer, Element):
                names = f"{outer.attr('class') or ''} {outer.attr('id') or ''}".lower()
                signs.update([f"in {mark[:5]}" for mark in _MARKS.findall(names)])
                if names.lstrip().startswith("comment"):
                    signs.add("comments")
        yield element, signs


def _markup(link: Element) -> str:
    """Its attributes and those of its icon, without its address."""
    return _ADDRESS_OR_TEXT.sub(" ", link.html[:_MAX_PAGER_TEXT].lower())


def _follows_own_number(link: Element, number: int) -> bool:
    """A pager shows the number of its own page with no link, or marks it as the current one."""
    item = link.parent if isinstance(link.parent, Element) and link.parent.tag == "li" else link
    before = next((node for node in item.previous_siblings if node.text.strip()), None)
    if before is None or before.text.strip(_PUNCTUATION + "\n").rsplit(" ")[-1] != str(number - 1):
        return False
    return "href" not in before.html or _CURRENT.search(before.html) is not None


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


def is_pager(block: Block) -> bool:
    if not _has_stem(block.text):
        return False
    return _is_pager_text(block) and _NEXT_PAGE.search(_plain(block.text)) is not None


def _has_stem(text: str) -> bool:
    return _STEMS.bits(text, 0, len(text)) != 0


def _is_sign(label: str) -> bool:
    """Whether it is a page's number or an arrow."""
    is_word = label != "" and label[0].isalpha() and label[0] not in "Pp第"
    return not is_word and _SIGNS.match(label) is not None


def same_site(first: str, second: str) -> bool:
    ours, theirs = (urlsplit(url).netloc.lower().removeprefix("www.") for url in (first, second))
    return ours == theirs


def _scripted_next(page: Page, url: str) -> str | None:
    """From `(12, 0, "index", "html")`, or from variables that say as much: index_1.html."""
    for script in page.head.scripts:
        if len(code := script.text) > _MAX_SCRIPT or "htm" not in code or not _PART.search(code):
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


def _stand_in(link: Element) -> str:
    """What names a link that shows no words."""
    image = link.select_one("img[alt]")
    name = (image and image.attr("alt")) or link.attr("aria-label") or link.attr("title")
    return (name or "")[:_MAX_WORDING]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _follows_article_label(element: Element) -> bool:
    """As in `下一篇：<a>its title</a>`."""
    before = element.previous_sibling
    if before is None or (isinstance(before, Element) and before.tag not in _LABEL_TAGS):
        return False
    label = _plain(before.text[-_MAX_WORDING:]).rstrip(_PUNCTUATION)
    return any(match.end() == len(label) for match in _NEXT_ARTICLE.finditer(label))


def _is_pager_text(block: Block) -> bool:
    is_short_text = block.kind == TEXT and len(block.text) <= _MAX_PAGER_TEXT
    return is_short_text and bool(_PAGER_TEXT.fullmatch(_plain(block.text)))
