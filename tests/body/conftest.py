import pytest

from zhengwen.content.model import Content
from zhengwen.content.records.model import Records
from zhengwen.content.selection import Selection
from zhengwen.content.structured import structured_selection
from zhengwen.metadata.model import Metadata
from zhengwen.methods.learned.model import load_model
from zhengwen.methods.scoring import Scoring
from zhengwen.options import Options
from zhengwen.page.context import CAPTION, HIDDEN
from zhengwen.page.parsing import parse_page
from zhengwen.render.formats import Body

URL = "https://example.com/news/story.html"


def _render(markup, *, above="", below="", lead_image=None, structured_body=None, **options):
    """Keep the text of `markup` but for captions and `data-drop`, whatever a model would do."""
    page = parse_page(f"<body>{above}<div id=story>{markup}</div>{below}", URL)
    story = next(box for box in page.boxes if box.names == "story")
    kept = [
        story.first <= block.index < story.last
        and bool(block.text)
        and not block.context & (HIDDEN | CAPTION)
        for block in page.blocks
    ]
    for box in page.boxes:
        if "data-drop" in box.element.attrs:
            kept[box.first : box.last] = [False] * (box.last - box.first)
    headline = next((box.first for box in page.boxes[: story.index] if box.tag == "h1"), None)
    metadata = Metadata(page, kept, Options(), load_model().ranking)
    metadata = metadata.replaced("meta", lead_image=lead_image, structured_body=structured_body)
    shown = Selection(page, Scoring([float(k) for k in kept]), tuple(kept), headline)
    body = ("body_selector" not in options and structured_selection(shown, metadata)) or shown
    records = Records(shown, Options(**options), "article", metadata, {}, (), (), False)
    return Body(Content(shown, body, records, records.options, "article", 1.0, "open"))


@pytest.fixture(scope="session")
def render():
    return _render
