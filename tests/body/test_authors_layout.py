"""What authors set with editors and site generators comes back as they typed it."""

import pytest

from zhengwen import extract
from zhengwen.render.chunks import cut
from zhengwen.render.markdown import to_markdown
from zhengwen.render.tree import from_html

PROSE = (
    "<p>The night ferry will run again from spring, the harbour board said, after two winters in"
    " which the last crossing left at six and shift workers slept in their cars.</p>"
)
END = PROSE.replace("night", "day")


def page(markup, end=END):
    return extract(f"<title>Ferry</title><article><h1>Ferry</h1>{PROSE}{markup}{end}</article>")


def word_item(marker, level, text):
    return (
        f"<p style='mso-list:l0 level{level} lfo1'><span style='mso-list:Ignore'>{marker}"
        f"<span>&nbsp;</span></span>{text}</p>"
    )


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("<doc-heading level=3>A</doc-heading><x-p>b</x-p><x-p>c</x-p>", "### A\n\nb\n\nc"),
        ("<div data-slate-type=heading-two>A</div><div data-type=quote>b</div>", "## A\n\n> b"),
        ("<div class='notion-selectable notion-sub_header-block'>A</div>", "### A"),
        ("<div class='notion-numbered_list-block notion-selectable'>a</div>", "1. a"),
        ("<ne-oli><ne-oli-i>3.</ne-oli-i><ne-oli-c>a</ne-oli-c></ne-oli>", "3. a"),
        ("<ne-oli><ne-oli-i>1</ne-oli-i><ne-oli-c>a</ne-oli-c></ne-oli>", "1. a"),
        ("<div data-type=bullet><i>•</i>a</div><div data-type=bullet data-level=1>b", "- a\n  - b"),
        ("<div data-type=ordered-list><div data-type=list-item>a</div></div>", "1. a"),
        ("<div data-type=bullet><b>5</b> ferries</div>", "- **5** ferries"),
        (
            word_item("·", 1, "a") + word_item("o", 2, "b") + word_item("·", 1, "c"),
            "- a\n  - b\n- c",
        ),
        (word_item("1.", 1, "a") + word_item("2.", 1, "b"), "1. a\n2. b"),
        ("<p><font face=Wingdings>Ø</font>a</p>", "- a"),
        ("<p><span style='font-family:Symbol'>p</span> is the ratio</p>", "p is the ratio"),
        ("<p><span class=line-through>a</span> b</p>", "~~a~~ b"),
    ],
)
def test_elements_that_stand_for_others(render, markup, markdown):
    assert render(f"<p>So:</p>{markup}").markdown == f"So:\n\n{markdown}"


@pytest.mark.parametrize(
    ("done", "not_done"),
    [
        ("<li><input type=checkbox checked> a", "<li><input type=checkbox> b"),
        ("<li><p><input type=checkbox checked>a", "<li><label><input type=checkbox></label><p>b"),
        ("<li data-checked=true><div>a</div>", "<li data-checked=false><div>b</div>"),
        ("<li data-list=checked>a", "<li data-list=unchecked>b"),
        ("<li><i role=checkbox aria-checked=true></i>a", "<li><i aria-checked=false></i>b"),
        ("<li>[x] a", "<li>[ ] b"),
    ],
)
def test_tasks_keep_their_state(render, done, not_done):
    assert render(f"<ul>{done}{not_done}</ul>").markdown == "- [x] a\n- [ ] b"


def test_a_task_shows_in_text_and_a_forms_checkbox_is_none(render):
    items = "<li><input type=checkbox checked>a<li><input type=checkbox name=size>b"
    assert render(f"<ul>{items}</ul>").text == "☑ a\nb"


@pytest.mark.parametrize(
    "callout",
    [
        "<div class='admonition warning'><p class=admonition-title>警告</p><p>Mind it.</p></div>",
        "<div class=warning><h3 class=title>Warning</h3><p>Mind it.</p></div>",
        "<div class='alert alert-warning'>Mind it.</div>",
        "<aside class='site-aside--warning'><div class=note>Mind it.</div></aside>",
        "<div class=callout data-callout=warning><div class=callout-body>Mind it.</div></div>",
        "<blockquote><p>[!WARNING]<br>Mind it.</p></blockquote>",
        "<blockquote><p>[!WARNING]\nMind it.</p></blockquote>",
    ],
)
def test_callouts(render, callout):
    body = render(f"<p>So:</p>{callout}")
    assert body.markdown == "So:\n\n> [!WARNING]\n> Mind it."
    assert '<blockquote class="callout-warning">' in body.html
    assert to_markdown(from_html(body.html)) == body.markdown


def test_a_callout_keeps_a_title_of_its_own(render):
    body = render("<p>So:</p><div class='admonition tip'><p>Tides</p><p>Wait.</p></div>")
    assert body.markdown == "So:\n\n> [!TIP]\n> Tides\n>\n> Wait."


def test_a_name_around_the_whole_body_makes_no_callout(render):
    assert render("<div class=note><p>a</p><p>b</p></div>").markdown == "a\n\nb"


def test_a_signature_is_code_and_heads_its_chunk(render):
    def entry(name, inner=""):
        term = f"<dt class='sig py'><span class=sig-name>{name}</span>(<em>*a</em>)</dt>"
        return f"<dl>{term}<dd><p>About {name}.</p>{inner}</dd></dl>"

    body = render(f"<h2>Use</h2><p>So.</p>{entry('dump')}{entry('Box', entry('open'))}<p>End.</p>")
    chunks = cut(body.tree, 2000)
    assert chunks[1].markdown == "`dump(*a)`\n\nAbout dump."
    assert [chunk.headings[1:] for chunk in chunks] == [
        (),
        ("dump(*a)",),
        ("Box(*a)",),
        ("Box(*a)", "open(*a)"),
        (),
    ]


@pytest.mark.parametrize(
    "step",
    [
        "<a href={0}.html accesskey={0}>Voltar</a>",
        "<a href={0}.html><img alt=上一页 src=a.gif></a>",
    ],
)
def test_a_table_that_leads_through_a_manual_goes(step):
    cells = f"<td>{step.format('p')}<th>Part II. Crossings<td>{step.format('n')}"
    table = f"<table><tr><th colspan=3>Timetables<tr>{cells}</table>"
    assert "Crossings" not in page("", END + table).markdown


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("see http://h.example/a_b_c.", "see http://h.example/a_b_c."),
        ("see http://h.example/~a/_b, or", "see <http://h.example/~a/_b>, or"),
        ("http://h.example/苹果_(果)。", "<http://h.example/苹果_(果)>。"),
        ("见http://h.example/a*b*c。", "见<http://h.example/a*b*c>。"),
    ],
)
def test_a_bare_address_gains_no_backslash(render, text, markdown):
    assert render(f"<p>{text}</p>").markdown == markdown


@pytest.mark.parametrize(("name", "language"), [("fallback", ""), ("1", ""), ("elixir", "elixir")])
def test_a_language_is_a_real_one_or_none(render, name, language):
    listing = f"<pre><code class=language-{name} data-lang={name}>a</code></pre>"
    assert render(listing).markdown == f"```{language}\na\n```"


@pytest.mark.parametrize(
    "tools",
    [
        "<div class=code-actions><span>Zeilenumbruch</span></div>",
        "<button>Zeilenumbruch</button><button>Ausführen</button>",
    ],
)
def test_a_listings_tools_go_and_its_file_name_stays(render, tools):
    markup = (
        f"<div><div class=toolbar>tide.py</div><pre>a</pre></div><div>{tools}<pre>b</pre></div>"
    )
    assert render(markup).text == "tide.py\n\na\n\nb"


def test_a_folded_listing_stays_and_a_hidden_copy_goes():
    folded = "<button>Show</button><div hidden><pre>tide = read(1)</pre></div>"
    assert page(folded).text.count("tide = read(1)") == 1
    assert page("<pre>tide = read(1)</pre>" + folded).text.count("tide = read(1)") == 1


def test_a_closing_heading_stays_over_its_picture():
    markdown = page(END + "<h2>The route</h2><p><img src=/route.png></p>", "").markdown
    assert markdown.endswith("## The route\n\n![](/route.png)")


def test_a_link_card_that_is_no_link_yet():
    card = "<div class=link-card data-url=https://a.example/t data-title='Tide tables'></div>"
    assert "[Tide tables](https://a.example/t)" in page(card).markdown


def test_a_masked_address(render):
    mask = "/cdn-cgi/l/email-protection#01604163"
    link = f"<a href={mask}><span data-cfemail=01604163>[email protected]</span></a>"
    assert render(f"<p>{link} <i data-cfemail=z>x</i></p>").markdown == "[a@b](mailto:a@b) *x*"


@pytest.mark.parametrize(
    "facade",
    [
        "<div class=youtube-player data-video-id=aB3><img src=/poster.jpg></div>",
        "<div class=youtube data-embed=aB3><button>Play</button></div>",
        "<lite-youtube videoid=aB3></lite-youtube>",
    ],
)
def test_a_player_that_waits_for_a_click(render, facade):
    markdown = render(f"<p>a</p>{facade}<p>b</p>").markdown
    assert markdown == "a\n\n<https://www.youtube.com/embed/aB3>\n\nb"


def test_a_players_controls_go(render):
    controls = "<div class=ap-controls>Lecture 0:00</div><p class=caption>The quay</p>"
    body = render(
        f"<p>a</p><div class=player><div><audio src=/a.mp3></audio></div>{controls}</div>"
    )
    assert body.text == "a\n\nThe quay"


def test_pictures_that_share_a_placeholder(render):
    strips = "".join(f"<img src=/wait.png data-img=/{n}.jpg>" for n in "12")
    images = render(f"<p>a</p><div>{strips}</div><p>b</p>").images
    assert [image.url[-5:] for image in images] == ["1.jpg", "2.jpg"]


@pytest.mark.parametrize(
    "mark",
    [
        "<sup title='Minutes of the board, 1911.'>1</sup>",
        "<span class=footnote data-content='<p>Minutes of the board, 1911.</p>'>*</span>",
    ],
)
def test_a_note_in_an_attribute(render, mark):
    markdown = render(f"<p>It ran.{mark}</p>").markdown
    assert markdown == "It ran.[^1]\n\n[^1]: Minutes of the board, 1911."


def test_a_note_in_an_aside_with_a_long_label():
    mark = "<a class=footnote-reference href=#n id=m role=doc-noteref>[734914]</a>"
    note = "<aside class=footnote id=n><span class=label>[<a href=#m>734914</a>]</span><p>Minutes."
    assert page(f"<p>It ran.{mark}</p>", END + note).markdown.endswith("[^734914]: Minutes.")
