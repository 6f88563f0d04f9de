"""What a page says of itself outside its visible text: title, meta tags and JSON-LD."""

from __future__ import annotations

from turbohtml import Element

from zhengwen.metadata.json_ld import JsonLd
from zhengwen.metadata.strings import plain
from zhengwen.page.model import Page

MAX_NAME_LENGTH = 60
# Microdata in a comment or a teaser describes that, not the page.
_OTHER_ITEMS = 'aside, [itemprop="comment"], [itemtype$="Comment"], [itemtype$="Answer"]'


class Declared:
    def __init__(self, page: Page) -> None:
        document = page.document
        self.meta: dict[str, list[str]] = {}  # by lower-case name
        for element in document.select("meta[content]"):
            name = element.attr("property") or element.attr("name") or _other_name(element)
            if name and len(name) <= MAX_NAME_LENGTH and (content := element.attr("content")):
                self.meta.setdefault(name.strip().lower(), []).append(content)
        title = document.select_one("title:not(svg title)")
        self.title = plain(title.text) if title is not None else ""
        scripts = document.select('script[type*="ld+json" i]')
        self.json_ld = JsonLd([script.text for script in scripts])
        link = document.select_one('link[rel~="canonical" i][href]')
        self.canonical = link.attr("href") if link is not None else None

    def first(self, *names: str) -> str | None:
        """The content of the first of these meta tags that the page has."""
        for name in names:
            if name in self.meta and (content := plain(self.meta[name][0])):
                return content
        return None


def _other_name(meta: Element) -> str | None:
    if name := meta.attr("itemprop"):
        return None if meta.closest(_OTHER_ITEMS) else f"itemprop:{name}"
    name = meta.attr("http-equiv")
    return name and f"http-equiv:{name}"
