"""Words for what a site may show in place of an article."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from zhengwen.errors import FetchError, InputError
from zhengwen.pipeline import extract

# By `Article.access`.
WALLS = {
    "paywall": "the article is behind a paywall",
    "consent": "the page asks for consent before it shows anything",
    "login": "the page asks for a login",
    "challenge": "the page is a challenge to robots",
    "gone": "the page says that its article is gone",
}


@contextmanager
def naming_walls() -> Iterator[None]:
    """Add to an HTTP error what its page says, where that is a wall."""
    try:
        yield
    except FetchError as error:
        with suppress(InputError):
            if (page := getattr(error, "content", "")) and (
                wall := WALLS.get(extract(page).access)
            ):
                error.args = (f"{error}; {wall}",)
        raise
