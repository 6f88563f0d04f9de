"""Extract the article from any web page: title, date, authors and body."""

from zhengwen.article import Article, Image
from zhengwen.errors import InputError, LimitError, OptionError, ZhengwenError
from zhengwen.pipeline import extract

__version__ = "0.1.0"
__all__ = [
    "Article",
    "Image",
    "InputError",
    "LimitError",
    "OptionError",
    "ZhengwenError",
    "extract",
]
