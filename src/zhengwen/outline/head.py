"""What the page says of itself outside its body."""

from __future__ import annotations

import re

from zhengwen.page.model import Page

_SCHEMA_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w{1,40})"')
_SCHEMA_SAMPLE = 20_000
_ORIGIN = re.compile(r"^\w+://[^/]*")


class Head:
    def __init__(self, page: Page) -> None:
        self.title = ""
        self.description = ""
        # Types and URL words, which tell one kind of page from another.
        self.labels = [_ORIGIN.sub("", page.url or "")[:200]]
        shared_title = ""
        for element in page.document.iter_elements(("title", "meta", "script")):
            tag = element.tag
            if tag == "meta":
                name = element.attr("property") or element.attr("name")
                if name == "og:title":
                    shared_title = element.attr("content") or ""
                elif name in ("description", "og:description"):
                    self.description = self.description or element.attr("content") or ""
                elif name in ("og:type", "generator"):
                    self.labels.append((element.attr("content") or "")[:40])
            elif tag == "title":
                self.title = self.title or element.text
            elif element.attr("type") == "application/ld+json":
                self.labels.extend(_SCHEMA_TYPE.findall(element.text, 0, _SCHEMA_SAMPLE))
        self.title = f"{shared_title[:200]} {self.title[:200]}"
