"""Each rule of the selection, on scores that the test sets, so that no model can mask it."""

import pytest

from tests.core.pages import CHINESE, ENGLISH, chinese_page, page, paragraphs
from zhengwen import extract
from zhengwen.content.after_article import drop_comments
from zhengwen.content.decide import decide
from zhengwen.content.selection import Draft
from zhengwen.methods.clues import Clues
from zhengwen.methods.learned.assessment import Assessment
from zhengwen.methods.learned.model import load_model
from zhengwen.methods.scoring import Scoring
from zhengwen.options import Options
from zhengwen.page.parsing import parse_page
from zhengwen.pipeline import run

FIRST, SECOND = paragraphs(ENGLISH[:2]), paragraphs(ENGLISH[2:])


def kept(html, scored=".story", missed=()):
    """The texts that are kept when all inside `scored` has a high score, but for `missed`."""
    parsed = parse_page(html)
    scores = [
        float(block.box.element.closest(scored) is not None and block.text not in missed)
        for block in parsed.blocks
    ]
    assessment = Assessment(parsed, load_model())
    content = decide(Scoring(scores, is_region=False), assessment, Options())
    return [block.text for block in content.shown.kept_blocks()]


@pytest.mark.parametrize(
    ("part", "missed"),
    [
        ("<table><tr><th>Route<th>Fare<tr><td>North Quay<td>8.40<tr><td>Gull<td>9</table>", "9"),
        ("<ul><li>A dredger</li><li>Two barges</li><li>Tea</li></ul>", "Tea"),
        ("<h2>The cost</h2>", "The cost"),
        ('<a href="#cost"><h2 id="cost">The cost</h2></a>', "The cost"),
        ("<pre>depth = 7</pre>", "depth = 7"),
        ("<p>Not so.</p>", "Not so."),
    ],
)
def test_a_hole_is_mended(part, missed):
    assert missed in kept(page(FIRST + part + SECOND), missed=[missed])


@pytest.mark.parametrize(
    "part",
    [
        '<p style="display:none">Saved to your list.</p>',
        "<p>（责任编辑：周望）</p>",
        "<p>本文来源：港口晚报</p>",
        "<p>- Advertisement -</p>",
        '<p>Read more: <a href="/x">The ferry that waits for the tide</a></p>',
        '<p>共3页 1 <a href="2.html">2</a> <a href="2.html">下一页</a></p>',
        f'<div class="pull">{ENGLISH[0]}</div>',
    ],
)
def test_an_intruder_is_cut(part):
    assert kept(page(FIRST + part + SECOND)) == list(ENGLISH)


@pytest.mark.parametrize(
    "line",
    [
        "编辑：这是他做了三十年的工作。",
        "来源不明的泥沙不得倾倒",
        "法院认为，未经授权转载构成侵权，被告应当删除文章并承担法律责任。",
        "Advertising is how the ferry company pays for its timetable.",
        ENGLISH[0],
    ],
)
def test_what_only_looks_like_an_intruder_stays(line):
    assert kept(page(FIRST + SECOND + f"<p>{line}</p>")) == [*ENGLISH, line]


def test_a_second_copy_of_the_body_is_cut_whole():
    first, second = (*ENGLISH, *CHINESE[:2]), CHINESE[2:]
    body = f"{paragraphs(first)}<h2>The cost</h2><ul><li>Tea</li></ul>{paragraphs(second)}"
    table = "<table><tr><th>Tea<th>Coffee<tr><td>1<td>2</table>"
    cells = ["Tea", "Coffee", "1", "2"]
    assert kept(page(body + body + table)) == [*first, "The cost", "Tea", *second, *cells]


def test_a_refrain_stays():
    refrain = [f"And the ferry waits for tide number {n}" for n in range(30)]
    song = [ENGLISH[0], *refrain, ENGLISH[1], *refrain]
    assert kept(page(paragraphs(song))) == song


def test_captions_and_pointers_are_no_running_text():
    parts = (
        "<figure><img src=a.jpg><figcaption>The ferry at low tide.</figcaption></figure>"
        '<img src=b.jpg><p class="photo-caption">The dredger at work.</p>'
        '<p>Zobacz też: <a href="/x">The ferry that has to wait for the tide every day</a></p>'
        "<p>Photo credit: The Harbour Post</p>"
    )
    assert kept(page(f"{FIRST}{parts}{SECOND}<h3>More on this</h3>")) == list(ENGLISH)


def test_the_text_for_readers_without_scripts_is_not_given_twice():
    assert kept(page(f"{FIRST}<noscript>{FIRST}</noscript>")) == list(ENGLISH[:2])
    assert kept(page(f"{FIRST}<noscript>{SECOND}</noscript>")) == list(ENGLISH)


def test_a_legal_notice_at_the_end_is_cut():
    notice = "<p>声明：本文仅代表作者观点，与本站立场无关，如有侵权请告知删除。</p>"
    assert kept(chinese_page(paragraphs(CHINESE) + notice)) == list(CHINESE)


def test_a_body_that_a_script_would_unfold_stays():
    assert kept(page(f"<p>{ENGLISH[0]}</p><div hidden>{paragraphs(ENGLISH[1:])}</div>")) == [
        *ENGLISH
    ]


def test_only_footnotes_that_the_body_points_to_are_kept():
    notes = '<ol class="footnotes"><li id="n1">At low tide.</li><li id="n2">Stray.</li></ol>'
    html = page(f'{FIRST}<p>It is shallow.<sup><a href="#n1">1</a></sup></p>', notes)
    assert kept(html)[-2:] == ["It is shallow.1", "At low tide."]


@pytest.mark.parametrize(
    "below",
    [
        f'<div id="comments">{SECOND}</div>',
        f"<div><h3>2 replies</h3>{SECOND}</div>",
        f"<div><b>共2条评论</b>{SECOND}</div>",
    ],
)
def test_what_follows_an_article_is_cut(below):
    assert kept(page(FIRST, f"<section>{below}</section>"), ".story, section") == list(ENGLISH[:2])


@pytest.mark.parametrize(("belief", "count"), [(0.55, 41), (0.95, 1)])
def test_a_doubtful_line_makes_no_comments_of_all_that_follows(belief, count):
    report = paragraphs(f"Minute {minute}: {ENGLISH[1]}" for minute in range(40))
    parsed = parse_page(page(paragraphs(ENGLISH[:1]), f'<div id="comments">{report}</div>'))
    scores = [
        belief if b.text == ENGLISH[0] else 0.9 * (ENGLISH[1] in b.text) for b in parsed.blocks
    ]
    draft = Draft(parsed, Scoring(scores, is_region=False))
    drop_comments(draft, Clues(parsed))
    assert len(draft.kept_blocks()) == count


def test_cards_under_an_article_are_cut_and_cards_in_it_are_not():
    cards = "".join(f'<li><h3><a href="/x">A story</a></h3><p>{t}</p></li>' for t in ENGLISH[2:])
    opening = f"<article><h1>The channel</h1>{FIRST}"
    assert kept(f"{opening}</article><ul>{cards}</ul>", "p") == list(ENGLISH[:2])
    assert set(ENGLISH) <= set(kept(f"{opening}<ul>{cards}</ul></article>", "p"))


def test_the_next_article_is_cut_and_the_next_chapter_is_not():
    def frames(line):
        return "".join(
            f'<article><h1>{title}</h1><div>{line}</div><div class="story">{body}</div></article>'
            for title, body in (("The channel", FIRST), ("The oysters", SECOND))
        )

    assert kept("<title>The channel</title>" + frames("4 June 2021")) == list(ENGLISH[:2])
    assert kept("<title>The channel</title>" + frames("")) == [
        *ENGLISH[:2],
        "The oysters",
        *ENGLISH[2:],
    ]


@pytest.mark.parametrize("method", ["auto", "vote", "density"])
def test_a_portal_story_loses_what_the_portal_put_inside_it(method):
    parts = (
        '<div class="gg300"><iframe src="https://ads.example.com/slot" width="300"></iframe></div>'
        "<div><span>本文来源：港口晚报</span> <span>责任编辑：周望</span></div>"
    )
    article = extract(chinese_page(paragraphs(CHINESE) + parts), method=method)
    assert article.text == "\n\n".join(CHINESE)
    assert "<iframe" not in article.html


def test_blocks_have_roles():
    html = page(
        f'<div class="byline">By Ada Quill, 4 June 2021</div>{FIRST}'
        f"<figure><img src=a.jpg><figcaption>The ferry</figcaption></figure>{SECOND}"
        "<p>责任编辑：周望</p>",
        '<div class="comments"><p>About time too!</p></div>',
    )
    selection = run(html, None, Options()).content.shown
    roles = {block.text[:9]: selection.roles[block.index] for block in selection.page.blocks}
    assert roles.items() >= {
        ("Home", "furniture"),
        ("Northern ", "headline"),
        ("By Ada Qu", "byline"),
        ("The harbo", "body"),
        ("The ferry", "caption"),
        ("责任编辑：周望", "credit"),
        ("About tim", "comment"),
    }


@pytest.mark.parametrize(("host", "stays"), [("//gov.example", True), ("", False)])
def test_links_to_other_sites_stay_under_a_heading_of_the_body(host, stays):
    title = "The board's report on the northern channel"
    sources = f'<h2>Sources</h2><ul><li><a href="{host}/report">{title}</a></li></ul>'
    assert (title in kept(page(FIRST + SECOND + sources), missed=[title])) == stays


def test_a_table_above_the_main_text_is_not_cut_after_its_head():
    table = (
        "<table><tr class=story><th>Pier<th>Depth<tr><td>North<td>4 m<tr><td>South<td>6 m</table>"
    )
    assert "North" in kept(f"{table}<div class=story>{paragraphs(ENGLISH)}</div>")


@pytest.mark.parametrize("footer", ["", "<footer>© 2024 Harbour Post</footer>"])
@pytest.mark.parametrize("waiting", ["", "Loading..."])
@pytest.mark.parametrize(
    "notice", ["You need to enable JavaScript to run this app.", "请启用 JavaScript 以继续访问。"]
)
def test_a_page_that_waits_for_its_scripts_has_no_article(notice, waiting, footer):
    html = "<title>Harbour Post</title><nav><a href=/>Home</a></nav>"
    html += f"<noscript>{notice}</noscript><div>{waiting}</div>{footer}"
    assert kept(html, "noscript, div, footer") == []
    assert (extract(html).text, extract(html).kind) == ("", "other")


def test_a_story_of_one_line_may_end_in_loading():
    line = "The ferry has finished unloading."
    assert kept(page(f"<p>{line}</p>")) == [line]


def test_a_story_may_say_how_to_enable_javascript():
    line = "Enable JavaScript under Settings, and then reload the timetable."
    assert kept(page(f"{FIRST}<p>{line}</p>")) == [*ENGLISH[:2], line]


@pytest.mark.parametrize(
    ("label", "link", "is_kept"),
    [
        ("Sources:", 'href="https://tides.example.net/a"', True),
        ("Sources:", 'href="/another-story"', False),
        ("Sources:", 'href="https://shop.example.net/a" class="button"', False),
        ("That is all.", 'href="https://tides.example.net/a"', False),
    ],
)
def test_outside_links_stay_under_the_line_that_announces_them(label, link, is_kept):
    names = ["Tide tables", "The survey of the northern channel"]
    links = "".join(f"<p><a {link}>{name}</a></p>" for name in names)
    found = kept(page(f"{FIRST}<p>{label}</p>{links}"), missed=names)
    assert found == [*ENGLISH[:2], label, *names * is_kept]
