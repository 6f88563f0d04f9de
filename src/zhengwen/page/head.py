"""What a page says of itself outside its visible text, gathered in one pass over the tree."""

from __future__ import annotations

from turbohtml import Document, Element

MAX_NAME_LENGTH = 60
# Microdata in a comment or a teaser describes that, not the page.
_OTHER_ITEMS = 'aside, [itemprop="comment"], [itemtype$="Comment"], [itemtype$="Answer"]'


class Head:
    """These elements count wherever they stand: broken markup often moves them into the body."""

    def __init__(self, document: Document) -> None:
        self.title: str | None = None
        self.meta: dict[str, list[str]] = {}  # by lower-case name
        self.json_ld: list[str] = []
        self.scripts: list[Element] = []  # the other inline ones
        self.canonical: str | None = None
        self.base: str | None = None
        self.charset = ""  # as declared, rightly or not
        for element in document.iter_elements(("meta", "link", "script", "title", "base")):
            tag = element.tag
            if tag == "meta":
                self.add_meta(element)
            elif tag == "script":
                if "ld+json" in (element.attr("type") or "").lower():
                    self.json_ld.append(element.text)
                elif element.attr("src") is None:
                    self.scripts.append(element)
            elif tag == "link":
                if not self.canonical and "canonical" in (element.attr("rel") or "").lower():
                    self.canonical = element.attr("href")
            elif tag == "base":
                self.base = self.base or element.attr("href")
            elif self.title is None and element.closest("svg") is None:
                self.title = element.text

    def add_meta(self, meta: Element) -> None:
        if content := meta.attr("content"):
            name = meta.attr("property") or meta.attr("name") or _other_name(meta)
            if name and len(name) <= MAX_NAME_LENGTH:
                self.meta.setdefault(name.strip().lower(), []).append(content)
        else:
            self.charset = self.charset or meta.attr("charset") or ""

    def content(self, name: str) -> str:
        return self.meta[name][0] if name in self.meta else ""


def _other_name(meta: Element) -> str | None:
    if name := meta.attr("itemprop"):
        return None if meta.closest(_OTHER_ITEMS) else f"itemprop:{name}"
    name = meta.attr("http-equiv")
    return name and f"http-equiv:{name}"
