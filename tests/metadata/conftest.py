import json

import pytest

from zhengwen.metadata.model import Metadata
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.page.parsing import parse_page

BODIES = {
    "en": [
        "The harbour board voted to dredge the north channel before the autumn storms arrive, "
        "and the work should take six weeks if the weather holds.",
        "Fishing crews have asked for it since two boats ran aground at low water, although "
        "oyster growers fear the silt that it will stir up.",
        "The spoil will be used to raise the sea wall along the eastern marsh.",
    ],
    "zh": [
        "港务部门决定在秋季风暴来临之前疏浚北航道，如果天气允许，整个工程预计需要六个星期。",
        "自从两条渔船在低潮时搁浅以后，船员们一直在呼吁清淤，养殖户则担心泛起的泥沙影响收成。",
        "挖出的淤泥将用于加高东侧滩涂的海堤。",
    ],
}
HEADLINES = {"en": "North channel to be dredged", "zh": "北航道秋季前完成疏浚"}


def metadata_of(markup, url=None, **options):
    """The body is what lies in class "text", so that no test here depends on the body's model."""
    page = parse_page(markup, url)
    kept = [False] * len(page.blocks)
    for box in page.boxes:
        if box.classes == "text":
            kept[box.first : box.last] = [True] * (box.last - box.first)
    return Metadata(page, kept, Options(**options), load_model().ranking)


def story(
    byline="",
    *,
    language="en",
    head="",
    json_ld=None,
    top="",
    headline=None,
    lead="",
    last="",
    after="",
    title=None,
    **options,
):
    """The metadata of a small news page with the given parts."""
    script = json.dumps(json_ld) if not isinstance(json_ld, str) else json_ld
    head += f'<script type="application/ld+json">{script}</script>' if json_ld else ""
    first, *others = BODIES["zh" if language in ("zh", "zh-TW") else "en"]
    words = HEADLINES["zh" if language in ("zh", "zh-TW") else "en"]
    paragraphs = "".join(f"<p>{text}</p>" for text in (lead + first, *others))
    return metadata_of(
        f'<html lang="{language}"><title>{words if title is None else title}</title>{head}'
        f'<body>{top}<ul><li><a href="/">Home</a><li><a href="/n">News</a></ul>'
        f"<div>{f'<h1>{words}</h1>' if headline is None else headline}<div>{byline}</div>"
        f'<div class="text">{paragraphs}{last}</div></div>{after}',
        **options,
    )


@pytest.fixture(name="story", scope="session")
def story_fixture():
    return story


@pytest.fixture(name="metadata_of", scope="session")
def metadata_of_fixture():
    return metadata_of
