"""Stores an article's images in a folder."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from multiprocessing.pool import ThreadPool  # its threads, unlike an executor's, heed Ctrl-C
from pathlib import Path, PurePath
from urllib.parse import quote, urlsplit

from zhengwen.article import Article
from zhengwen.errors import FetchError, InputError, ZhengwenError
from zhengwen.fetching.client import Fetcher
from zhengwen.fetching.writing import write_whole
from zhengwen.render.formats import rewritten
from zhengwen.render.tree import readdressed

MAX_IMAGES = 500
MAX_TOTAL_BYTES = 1024**3
_THREADS = 4
_NAME_DIGITS = 20

# SVG is left out: it is a document that can hold scripts.
_SIGNATURES = {
    "jpg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG\r\n\x1a\n",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF.{4}WEBP",
    "avif": rb".{4}ftypavi[fs]",
    "heic": rb".{4}ftyp(?:hei[cx]|mif1)",
    "bmp": rb"BM.{4}\0{4}",
    "tiff": rb"II\*\0|MM\0\*",
}
_NOT_IN_URL = re.compile(r"[^\w./~-]")


def with_saved_images(
    article: Article,
    fetcher: Fetcher,
    folder: Path,
    *,
    shown_as: PurePath,
    home: str | None,
    warn: Callable[[str], None],
) -> Article:
    """The article with its images in `folder`, which its URLs name as `shown_as`.

    An image that cannot be had keeps its URL, with a warning. Only `home`'s host gets the
    caller's headers and cookies.
    """
    via = (article.url,) if article.url else ()

    def download(url: str) -> tuple[str, bytes] | str:
        """The file's name and content, or why there is none."""
        if not urlsplit(url).scheme:
            return f"{url} is relative, and the page's address is not known"
        try:
            # Many image hosts refuse a request that names no referring site.
            data = fetcher.get_bytes(url, home=home or "", via=via, referer=article.url).content
        except (FetchError, InputError) as error:
            return str(error)
        for extension, signature in _SIGNATURES.items():
            if re.match(signature, data, re.DOTALL):
                # Named by content: nothing of the page's gets in, and articles can share a folder.
                return f"{hashlib.sha256(data).hexdigest()[:_NAME_DIGITS]}.{extension}", data
        kinds = ", ".join(_SIGNATURES).upper()
        return f"{url} is none of {kinds}; if the site wants a login, pass its cookie"

    urls = [url for url in dict.fromkeys(i.url for i in article.images) if url[:5] != "data:"]
    local_urls: dict[str, str] = {}
    total = 0
    with ThreadPool(_THREADS) as pool:
        outcomes = pool.imap(download, urls[:MAX_IMAGES])
        for count, (url, outcome) in enumerate(zip(urls, outcomes, strict=False), 1):
            if isinstance(outcome, str):
                warn(f"an image was not saved: {outcome}")
            else:
                name, data = outcome
                _store(folder, name, data)
                local_urls[url] = _as_url(shown_as / name)
                total += len(data)
            if count < len(urls) and (count == MAX_IMAGES or total > MAX_TOTAL_BYTES):
                limit = f"{MAX_IMAGES} images or {MAX_TOTAL_BYTES >> 20} MB"
                warn(f"{len(urls) - count} images past the limit of {limit} were not saved")
                break
    return with_image_urls(article, local_urls)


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


def _store(folder: Path, name: str, data: bytes) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)
    except OSError as error:
        raise ZhengwenError(f"cannot save images in {folder}: {error.strerror or error}") from None


def _as_url(path: PurePath) -> str:
    if path.drive:
        return Path(path).as_uri()
    return _NOT_IN_URL.sub(lambda match: quote(match[0], errors="surrogateescape"), path.as_posix())
