from concurrent.futures import ThreadPoolExecutor

import pytest

from zhengwen.vocabulary import bylines, markup, parts, pictures, records

INTRO = "<p>Intro</p>"


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("<h1><b>Part</b> <a href='#p'>one</a></h1>", "## Part one"),
        ("<div role=heading aria-level=3>Part</div>", "### Part"),
        ("<ol start=3><li>a<ul><li>b</ul><li>c</ol>", "3. a\n   - b\n4. c"),
        ("<ol><li data-drop>a<li>b</ol>", "2. b"),
        ("<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c"),
        ("<ul><li>a</li>between<li>b</li></ul>", "- a\n\nbetween\n\n- b"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n>\n> b"),
        ("<hr><p>a</p>", "---\n\na"),
        ("<p>这是<b>重点</b>，<b>“引文”</b>。</p>", "这是**重点**，**“引文”**。"),
        ("<p><b>注意：</b>停水</p>", "<strong>注意：</strong>停水"),
        ("<p>a<img src=/p.jpg width=600>b</p>", "a\n\n![](https://example.com/p.jpg)\n\nb"),
        ("<p>a<b> b </b>c</p>", "a **b** c"),
        ("<p><span style='font-weight: 700'>a</span></p>", "**a**"),
        ("<b style='font-weight:normal'><p>a</p><p>b</p></b>", "a\n\nb"),
        ("<p><code><a href=/f>f</a>()</code></p>", "[`f`](https://example.com/f)`()`"),
        ("<p>H<sub>2</sub>O 10<sup>3</sup></p>", "H<sub>2</sub>O 10<sup>3</sup>"),
        ("<ul><b>a</b><ul><li>b</ul></ul>", "**a**\n\n- b"),
        ("<table><tr><th>a<th>b<tr><td><td>c|d</table>", "| a | b |\n| --- | --- |\n|  | c\\|d |"),
        (
            "<table><tr><td>a<td>b<tr><td>c<td>d</table>",
            "|  |  |\n| --- | --- |\n| a | b |\n| c | d |",
        ),
        ("<table><tr><td><p>a<p>b</table>", "a\n\nb"),
        ("<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>", "a\n\nb\n\nc\n\nd"),
        ("<ul><li>" + "<p data-drop>Reply</p>" * 3 + "<p>a</p><li>b</ul>", "a\n\nb"),
    ],
)
def test_markdown(render, markup, markdown):
    assert render(INTRO + markup).markdown == f"Intro\n\n{markdown}"


def test_a_frame_around_the_whole_article_is_unwrapped(render):
    assert render("<ul><li><blockquote><p>a<p>b</blockquote></ul>").markdown == "a\n\nb"


def test_definition_list(render):
    html = render(INTRO + "<dl><div><dt>a<dd>b</div><div><dt>c<dd>d</div></dl>").html
    assert html.replace("\n", "").endswith("<dl><dt>a</dt><dd>b</dd><dt>c</dt><dd>d</dd></dl>")


def test_spans_are_kept_and_bounded(render):
    body = render(
        "<table><caption>Fares</caption><tr><th colspan=999999999>a"
        "<tr><td rowspan=65000>b<td>c<tr data-drop><td>x<tr><td>d</table>"
    )
    for written in (body.html, body.markdown):
        assert '<th colspan="2">a</th>' in written
        assert '<td rowspan="2">b</td>' in written
        assert "<caption>Fares</caption>" in written


@pytest.mark.parametrize(
    "address", ["javascript:x()", " JaVa\tScript:x()", "data:text/html,x", "vbscript:x", "http://["]
)
def test_unsafe_addresses_are_left_out(render, address):
    body = render(
        f"<p onclick=x() style='color:red'><a href='{address}'>a</a><img src='{address}'></p>"
        f"<iframe allowfullscreen src='{address}'></iframe><video src='{address}'></video><p>b</p>"
    )
    assert body.html == "<p>a</p>\n<p>b</p>"


def test_links_option_keeps_their_text(render):
    assert render("<p>a <a href=/b>b</a></p>", links=False).html == "<p>a b</p>"


@pytest.mark.parametrize(
    "opening", ["<div>", "<blockquote>", "<ul><li>", "<b><i>", "<table><tr><td>", "<math><mrow>"]
)
def test_deep_nesting_keeps_the_text(render, opening):
    body = render(INTRO + opening * 20_000 + "deep")
    assert all("deep" in written for written in (body.text, body.html, body.markdown))


def test_threads_get_equal_results(render):
    markup = "<p>a <b>b</b></p><img src=/a.jpg>" * 200
    body = render(markup)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: body.markdown, range(8))) == {render(markup).markdown}


def test_no_two_vocabularies_claim_one_cue():
    bits = [bit for each in (bylines, markup, parts, pictures, records) for bit in each.IN_NAMES]
    assert len(bits) == len(set(bits))
