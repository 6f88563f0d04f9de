"""Gives an article another body, from which every format follows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

import turbohtml

from zhengwen.article import Article
from zhengwen.parts import Image
from zhengwen.render.formats import Rendered
from zhengwen.render.markdown import to_markdown


def with_body(article: Article, text: str, html: str, images: Iterable[Image]) -> Article:
    return replace(article, _body=Rendered(text, html, to_markdown(html), tuple(images)))


def with_image_urls(article: Article, urls: Mapping[str, str]) -> Article:
    """The article with each image that is in `urls` at its new address."""
    if not urls:
        return article
    fragment = turbohtml.parse_fragment(article.html)
    for selector, name in (("img", "src"), ("a:has(img)", "href"), ("video", "poster")):
        for element in fragment.select(selector):
            if url := urls.get(element.attr(name) or ""):
                element.attrs[name] = url
    images = (replace(image, url=urls.get(image.url, image.url)) for image in article.images)
    article = replace(article, lead_image=urls.get(article.lead_image or "", article.lead_image))
    return with_body(article, article.text, fragment.inner_html, images)


def without_images(html: str, urls: set[str]) -> str:
    """The body without these images, their captions, and the elements that held only them."""
    if not urls:
        return html
    fragment = turbohtml.parse_fragment(html)
    for element in fragment.select("img"):
        if element.attr("src") not in urls:
            continue
        while (parent := element.parent) is not None and parent.matches("a, p, figure"):
            has_text = parent.text.strip() and not parent.matches("figure")
            if has_text or len(parent.select("img, video, audio, iframe")) > 1:
                break
            assert isinstance(parent, turbohtml.Element)
            element = parent
        element.extract()
    return fragment.inner_html.strip()
