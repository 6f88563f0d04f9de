"""Points an article at other copies of its images."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from zhengwen.article import Article
from zhengwen.render.formats import rewritten
from zhengwen.render.tree import readdressed


def with_image_urls(article: Article, urls: Mapping[str, str]) -> Article:
    """The article with each image that is in `urls` at its new address."""
    if not urls:
        return article
    body = article._body
    moved = rewritten(
        body,
        body.text,
        readdressed(body.tree, urls),
        [readdressed(tree, urls) for tree in body.post_trees],
        images=tuple(replace(image, url=urls.get(image.url, image.url)) for image in body.images),
    )
    lead_image = urls.get(article.lead_image or "", article.lead_image)
    return replace(article, lead_image=lead_image, _body=moved)
