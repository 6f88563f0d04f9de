"""What a page says of itself outside its visible text: title, meta tags and JSON-LD."""

from __future__ import annotations

from zhengwen.metadata.json_ld import JsonLd
from zhengwen.metadata.strings import plain
from zhengwen.page.model import Page

Fact = tuple[str | None, str]  # a value and its origin


class Declared:
    def __init__(self, page: Page) -> None:
        self.meta = page.head.meta
        self.title = plain(page.head.title or "")
        self.canonical = page.head.canonical
        addresses = [url for url in (page.url, self.canonical, self.first("og:url")) if url]
        self.url = addresses[0] if addresses else ""
        self.json_ld = JsonLd(page.head.json_ld, addresses, self.title)
        root = page.document.root
        self.language = (root is not None and (root.attr("lang") or root.attr("xml:lang"))) or ""

    def first(self, *names: str) -> str | None:
        """The content of the first of these meta tags that the page has."""
        for name in names:
            if name in self.meta and (content := plain(self.meta[name][0])):
                return content
        return None
