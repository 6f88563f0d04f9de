"""The one result of a page, which every format, page joining and `explain` only read."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from zhengwen.content.footnotes import Footnotes, find_footnotes
from zhengwen.content.media.attachments import find_attachments
from zhengwen.content.media.choice import MediaChoice, choose_media
from zhengwen.content.records.model import Records
from zhengwen.content.sections import implied_headings
from zhengwen.content.selection import Selection
from zhengwen.metadata.model import Metadata
from zhengwen.options import Options
from zhengwen.parts import Attachment


@dataclass(frozen=True)
class Content:
    """What text does not need is decided on first use, from frozen facts, and so only one way."""

    shown: Selection  # the verdicts on the page's own blocks
    body: Selection  # the same, unless the body comes from the page's data
    records: Records
    options: Options
    kind: str
    confidence: float
    access: str

    @property
    def is_from_data(self) -> bool:
        return self.body.page is not self.shown.page

    @property
    def metadata(self) -> Metadata:
        return self.records.stated if self.is_from_data else self.records.metadata

    @cached_property
    def footnotes(self) -> Footnotes:
        return find_footnotes(self.body.page, self.body.kept)

    @cached_property
    def headings(self) -> dict[int, int]:
        """The level of each block that heads a section without a heading's tag."""
        return implied_headings(self.body, self.media.chosen.values())

    @cached_property
    def media(self) -> MediaChoice:
        thread = () if self.is_from_data else self.records.thread
        in_posts = {index for post in thread for index in post.blocks}
        return choose_media(self.body, self.records.stated, self.options, in_posts)

    @cached_property
    def attachments(self) -> tuple[Attachment, ...]:
        return find_attachments(self.body)
