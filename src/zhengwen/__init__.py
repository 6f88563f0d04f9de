"""Extract the article from any web page: title, date, authors and body."""

from importlib import import_module
from typing import TYPE_CHECKING

from zhengwen.article import Article, by_date
from zhengwen.errors import (
    FetchError,
    InputError,
    LimitError,
    MissingExtraError,
    OptionError,
    RenderError,
    ZhengwenError,
)
from zhengwen.parts import Attachment, Chunk, Entry, Image, Post
from zhengwen.pipeline import extract
from zhengwen.version import __version__ as __version__

if TYPE_CHECKING:
    from zhengwen.batch.crawl import crawl
    from zhengwen.batch.many import PageError, extract_many
    from zhengwen.browser.chromium import Browser
    from zhengwen.fetching.articles import extract_url

__all__ = [
    "Article",
    "Attachment",
    "Browser",
    "Chunk",
    "Entry",
    "FetchError",
    "Image",
    "InputError",
    "LimitError",
    "MissingExtraError",
    "OptionError",
    "PageError",
    "Post",
    "RenderError",
    "ZhengwenError",
    "by_date",
    "crawl",
    "extract",
    "extract_many",
    "extract_url",
]

# The layers that do I/O are slow to import, so each loads when it is first named.
_LAYERS = {
    "Browser": "zhengwen.browser.chromium",
    "PageError": "zhengwen.batch.many",
    "crawl": "zhengwen.batch.crawl",
    "extract_many": "zhengwen.batch.many",
    "extract_url": "zhengwen.fetching.articles",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAYERS:
            raise AttributeError(f"module 'zhengwen' has no attribute {name!r}")
        return getattr(import_module(_LAYERS[name]), name)
