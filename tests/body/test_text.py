import pytest

from zhengwen.page.parsing import parse_page


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>one</p><div>two</div>three", "one\n\ntwo\n\nthree"),
        ("one<br>two<br><br>three", "one\ntwo\n\nthree"),
        ("<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul><p>d</p>", "a\nb\nc\n\nd"),
        ("<dl><dt>a</dt><dd>b</dd><dt>c</dt><dd>d</dd></dl>", "a\nb\n\nc\nd"),
        ("<table><tr><th>a<th>b<th>c<tr><td>d<br>e<td><td>f</table>", "a\tb\tc\nd e\t\tf"),
        ("<table><tr><td>menu<td><p>a<p>b</table>", "menu\n\na\n\nb"),
        ("<p>un<b>believ</b>able <i>and</i> true</p>", "unbelievable and true"),
        ("<p>中文\n  换行<span>\n“引号”\n</span>\n<b>结束</b></p>", "中文换行“引号”结束"),
        ("<p>\u3000\u3000新华社电 记者报道</p>", "新华社电 记者报道"),
        ("<p>he said\n“yes”\n“no”</p>", "he said “yes” “no”"),
        ("<p>한국어\n문장</p>", "한국어 문장"),
        ("<p><ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>字</p>", "漢字"),
        ("<p><span>the quay</span><span class=credit>Ann</span></p>", "the quay Ann"),
        ("<p>Java<span class=x>Script</span></p>", "JavaScript"),
        ("<p><code>a\n b</code> runs</p>", "a b runs"),
        ("<p>in 1990<sup><a href='#n2'>2</a></sup></p>", "in 1990²"),
        ("<p>10<sup>-3</sup> m<sup>2</sup></p>", "10⁻³ m2"),
        ("<span style='display:block'>a</span><span style='display: block'>b</span>", "a\n\nb"),
        ("<div>a <div style='display:inline'>b</div> c</div>", "a b c"),
        ("<div style='white-space: pre-line'>a\nb\n\nc</div><p>d\ne</p>", "a\nb\n\nc\n\nd e"),
        ("<p>Well done <img class=emoji alt='🎉' src=/1f389.png></p>", "Well done 🎉"),
        ("<h2>Setup<a href='#setup'>¶</a></h2>", "Setup"),
        ("<p>a\x1b[31m b\u200bc&shy;d</p>", "a[31m bcd"),
    ],
)
def test_separators(render, markup, text):
    assert render(markup).text == text


@pytest.mark.parametrize(
    "hidden",
    [
        "<span style='DISPLAY: none'>noise</span>",
        "<span hidden>noise</span>",
        "<span class='sr-only'>noise</span>",
        "<span class='hidden'>noise</span>",
        "<font class='jammer'>noise</font>",
        "<span style='font-size:0px'>noise</span>",
        "<template>noise</template>",
    ],
)
def test_hidden_text_is_left_out(render, hidden):
    assert render(f"<p>{hidden}正文{hidden}继续</p>").text == "正文继续"


@pytest.mark.parametrize("attribute", ["class='hidden md:inline'", "style='font-size:0.9em'"])
def test_text_that_only_looks_hidden_stays(render, attribute):
    assert render(f"<p>a <span {attribute}>b</span></p>").text == "a b"


STORY = "The gates will shut from a control room this winter. " * 3


@pytest.mark.parametrize(
    "source",
    [
        f"{STORY}\n\nR&amp;D: 1 < 2",
        f"<p>{STORY}</p><script>x</script><p>R&amp;D: 1 &lt; 2</p>",
        f"&lt;p&gt;{STORY}&lt;/p&gt;&lt;p&gt;R&amp;amp;D: 1 &amp;lt; 2&lt;/p&gt;",
    ],
)
def test_structured_body_replaces_a_teaser(render, source):
    body = render("<p>Loading</p>", structured_body=source)
    assert body.text == f"{STORY.strip()}\n\nR&D: 1 < 2"
    assert body.html.endswith("<p>R&amp;D: 1 &lt; 2</p>")


def test_visible_body_wins_over_structured_body(render):
    assert render(f"<p>Seen. {STORY}</p>", structured_body=STORY).text.startswith("Seen.")
    assert render("<p>Pinned</p>", structured_body=STORY, body_selector="p").text == "Pinned"


def test_no_article_gives_an_empty_body(render):
    body = render("<p data-drop>Sign in</p><img src=/photo.jpg width=800>")
    assert (body.text, body.html, body.markdown, body.images) == ("", "", "", ())


def test_a_heading_that_links_to_itself_is_no_link():
    page = parse_page("<a href=#a><h2>One</h2></a><h2><a href=#b>Two</a></h2><a href=#a>One</a>")
    assert [block.link_length for block in page.blocks] == [0, 0, 3]


def test_a_joiner_alone_is_an_empty_paragraph(render):
    family = "👩\u200d👧"
    assert render(f"<p>a</p><p>\u200d</p><p>{family}</p>").markdown == f"a\n\n{family}"
