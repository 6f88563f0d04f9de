"""With the bundled model: what stands in the body stays whole, in any language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.pages import CHINESE, ENGLISH, chinese_page, page, paragraphs
from zhengwen import extract
from zhengwen.options import Options
from zhengwen.pipeline import run

URL = "https://harbour.example/news/1"
SHIPS = "".join(f'<li><a href="/wiki/{n}">Keep the ship {n}</a></li>' for n in range(8))
FOLDED = paragraphs(f"Keep this too. {text[::-1]}." for text in ENGLISH[:2])
KEPT = {
    "a class that starts like a menu's": f'<ul class="navy-ships">{SHIPS}</ul>',
    "links under a heading": f"<h2>Keep the ships</h2><ul>{SHIPS}</ul>",
    "dates": f"<ul>{''.join(f'<li>Keep 0{n}/05/2024, Leeds</li>' for n in range(1, 8))}</ul>",
    "products": "<div class=products><ul>"
    + "".join(f'<li><a href="//shop.example/{n}">Keep Mk {n}</a>, $1{n}9</li>' for n in range(5))
    + "</ul></div>",
    "a quoted post": '<div class="social-embed"><blockquote class="twitter-tweet">'
    '<p>Keep: at last, the channel!</p>Keep Ada <a href="//x.example/1">May 3</a>'
    "</blockquote></div>",
    "an infobox": '<table class="infobox sidebar"><tr><th colspan=2>Keep channel'
    "<tr><th>Keep depth<td>Keep 7 m<tr><th>Keep opened<td><a href=/1901>Keep 1901</a></table>",
    "a table in a figure": "<figure><table><tr><td>Keep a<td>Keep 1<tr><td>Keep b<td>Keep 2</table>"
    "<figcaption>Keep fares</figcaption></figure>",
    "a listing": '<div class="code-toolbar"><pre>depth = Keep(7)</pre></div>',
    "a listing named as source": '<div class="sourceCode"><pre><code>Keep(7)</code></pre></div>',
    "a formula": '<div class="equation" data-tex="Keep = 7"></div>',
    "a sortable table": "<table><tr><th><button>Keep port</button><th><button>Keep m</button>"
    "<tr><td>Keep Leith<td>Keep 7</table>",
    "terms": '<div class="basic-info"><dl><dt>Keep depth<dd>Keep 7 m<dt>Keep use<dd>Keep ferry'
    "</dl></div>",
    "a folded half": f'<div class="readmore"><div hidden>{FOLDED}</div><button>More</button></div>',
}
DROPPED = {
    "an appeal": "<div><h3>Drop: support us</h3><p>Drop: our journalism is free because readers "
    'pay for it. If you can, please give a little.</p><a href="/give">Give now</a></div>',
    "a newsletter": "<div><p>Drop: get the best of the Harbour Post every morning, free.</p>"
    "<form><input type=email><button>Sign up</button></form></div>",
    "a placeholder": "<div><p>Drop: here stands content provided by a video site, which may set "
    "cookies once it is loaded.</p><button>Allow</button></div>",
}
FRAMES = {"en": (page, ENGLISH), "zh": (chinese_page, CHINESE)}


def verdicts(html):
    shown = run(html, URL, Options()).content.shown
    return [(block.text, shown.kept[block.index]) for block in shown.page.lines]


def with_part(language, part, place):
    frame, texts = FRAMES[language]
    return frame(paragraphs(texts[:place]) + part + paragraphs(texts[place:]))


@pytest.mark.parametrize("language", FRAMES)
@pytest.mark.parametrize("name", KEPT)
def test_a_whole_inside_the_body_is_kept(name, language):
    found = verdicts(with_part(language, KEPT[name], 2))
    assert {is_kept for text, is_kept in found if "Keep" in text} == {True}


@pytest.mark.parametrize("place", [0, 4], ids=["opening", "closing"])
@pytest.mark.parametrize("name", ["an infobox", "a table in a figure", "a listing", "a formula"])
def test_a_whole_at_either_end_is_kept(name, place):
    found = verdicts(with_part("en", KEPT[name], place))
    assert {is_kept for text, is_kept in found if "Keep" in text} == {True}


@pytest.mark.parametrize("place", [2, 4], ids=["inside", "closing"])
@pytest.mark.parametrize("name", DROPPED)
def test_what_asks_something_of_the_reader_is_dropped(name, place):
    found = verdicts(with_part("en", DROPPED[name], place))
    assert {is_kept for text, is_kept in found if "Drop" in text} == {False}


@pytest.mark.parametrize("method", ["auto", "vote", "density"])
def test_a_commentary_is_no_comment(method):
    others = paragraphs(text[::-1] for text in ENGLISH[:2])
    html = (
        f'<h1>Dredging</h1><div class="commentary">{paragraphs(ENGLISH)}</div><div>{others}</div>'
    )
    assert "\n\n".join(ENGLISH) in extract(html, method=method).text


SYLLABLES = {
    "en": (" ", ". ", ["har", "bour", "sand", "tide", "fer", "ry", "quay", "lock"], 2),
    "ru": (" ", ". ", ["га", "вань", "пе", "сок", "при", "лив", "па", "ром"], 2),
    "zh": ("", "。", ["港", "沙", "潮", "渡", "轮", "岸", "闸", "泥"], 2),
    "ko": (" ", ". ", ["항", "구", "모", "래", "물", "때", "나", "루"], 3),
}
PARTS = {
    "paragraph": "<p>{long}</p>",
    "section": "<h2>{short}</h2><p>{long}</p>",
    "list": "<ul><li>{short}</li><li>{short}</li><li>{short}</li></ul>",
    "table": "<table><tr><th>{short}<th>{short}<tr><td>{short}<td>12<tr><td>{short}<td>7</table>",
    "listing": "<pre>depth = 7</pre>",
    "quotation": "<blockquote><p>{long}</p></blockquote>",
}


def translated(template, language, random):
    space, stop, syllables, size = SYLLABLES[language]

    def words(count):
        return space.join("".join(random.choices(syllables, k=size)) for _ in range(count))

    pieces = template.replace("{", "}").split("}")
    texts = {"short": lambda: words(3), "long": lambda: words(12) + stop + words(10) + stop}
    return "".join(texts[piece]().strip() if piece in texts else piece for piece in pieces)


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(list(PARTS.values())), max_size=6), st.randoms(use_true_random=True)
)
def test_translating_a_page_does_not_change_what_is_kept(parts, random):
    links = "".join(f'<li><a href="/{n}">{{short}}</a></li>' for n in range(5))
    template = (
        f'<title>Dredging</title><ul class="menu">{links}</ul><h1>Dredging</h1><div class="story">'
        f"<p>{{long}}</p><p>{{long}}</p>{''.join(parts)}<p>{{long}}</p></div>"
        f'<div class="side"><ul>{links}</ul></div><div class="footer">© {{short}}</div>'
    )
    english, *others = (
        [is_kept for _, is_kept in verdicts(translated(template, language, random))]
        for language in SYLLABLES
    )
    assert all(english[6:-6]) and all(other == english for other in others)
