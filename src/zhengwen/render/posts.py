"""Posts as parts of a body: each under a line that says who wrote it and when."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime

from zhengwen.parts import Post
from zhengwen.render.tree import BYLINE, Branch

_COMMENTS = {"zh": "评论", "ja": "コメント", "ko": "댓글"}


def shown_date(moment: datetime | date | None) -> str:
    if isinstance(moment, datetime):
        return moment.isoformat(" ", "seconds" if moment.second else "minutes")
    return moment.isoformat() if moment else ""


def section(
    tree: Branch, author: str | None, published: datetime | date | None, answered: str | None
) -> Branch:
    """`answered` wrote the post that this one is nested under."""
    line: list[Branch | str] = [Branch("strong", [author])] if author else []
    if answered:
        line.append(f"{' ' if line else ''}→ {answered}")
    if published:
        line += [" · "] if line else []
        line.append(Branch("time", [shown_date(published)], {"datetime": published.isoformat()}))
    byline = [Branch("p", line, {"class": BYLINE})] if line else []
    return Branch("section", [*byline, *tree.children])


def appended(
    text: str, tree: Branch, posts: Sequence[Post], trees: Sequence[Branch], language: str | None
) -> tuple[str, Branch]:
    """A body's text and tree with comments, which have the `trees`, under a heading."""
    heading = _COMMENTS.get((language or "").partition("-")[0], "Comments")
    texts, children = [text, heading], [*tree.children, Branch("h2", [heading])]
    for post, own in zip(posts, trees, strict=True):
        answered = None if post.parent is None else posts[post.parent].author
        children.append(section(own, post.author, post.published, answered))
        byline = section(Branch(""), post.author, post.published, answered).text()
        texts.append(f"{byline}\n{post.text}".strip("\n"))
    return "\n\n".join(filter(None, texts)), Branch("", children)
