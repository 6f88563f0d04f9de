"""Stores an article's images in a folder."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable
from multiprocessing.pool import ThreadPool  # its threads, unlike an executor's, heed Ctrl-C
from pathlib import Path, PurePath
from urllib.parse import quote, urlsplit

from zhengwen.article import Article
from zhengwen.errors import FetchError, InputError, ZhengwenError
from zhengwen.fetching.client import Fetcher
from zhengwen.fetching.rewriting import with_image_urls
from zhengwen.fetching.writing import write_whole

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

    def download(url: str) -> tuple[str, bytes] | ZhengwenError:
        try:
            return _download(url, fetcher, home, article.url)
        except (FetchError, InputError) as error:
            return error

    urls = [url for url in dict.fromkeys(i.url for i in article.images) if url[:5] != "data:"]
    local_urls: dict[str, str] = {}
    total = 0
    with ThreadPool(_THREADS) as pool:
        outcomes = pool.imap(download, urls[:MAX_IMAGES])
        for count, (url, outcome) in enumerate(zip(urls, outcomes, strict=False), 1):
            if isinstance(outcome, ZhengwenError):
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


def _download(url: str, fetcher: Fetcher, home: str | None, page: str | None) -> tuple[str, bytes]:
    if not urlsplit(url).scheme:
        raise FetchError(f"{url} is relative, and the page's address is not known")
    # Many image hosts refuse a request that names no referring site.
    via = (page,) if page else ()
    data = fetcher.get_bytes(url, home=home or "", via=via, referer=page).content
    for extension, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            # Named by content: nothing of the page's gets in, and articles can share a folder.
            return f"{hashlib.sha256(data).hexdigest()[:_NAME_DIGITS]}.{extension}", data
    raise InputError(f"{url} is none of {', '.join(_SIGNATURES).upper()}")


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
