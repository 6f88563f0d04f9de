"""Markdown, read back by an independent parser, says what the HTML says."""

import re
from html import escape

import turbohtml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from zhengwen.render.tree import ALLOWED_ATTRIBUTES, ALLOWED_TAGS

PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])

TOKENS = [
    *"*_#<>`~|\\[]()!&-+=:.$\"' 中文，。“”（）a1é",
    *("word", "1. ", "2) ", "- ", "# ", "> ", "**", "```", "---", "===", "<b>", "</td>", "<!--"),
    *("&amp;", "&#42;", "[x](y)", "[x]: y", "<script>", "http://a.b/c_d", "\n", "\n\n", "    "),
]
INLINE_TAGS = ["b", "i", "del", "code", "sup", "sub", "span", "u", "mark"]


def some(random, make, *arguments):
    return "".join(make(random, *arguments) for _ in range(random.randint(1, 3)))


def text(random):
    return escape(some(random, lambda r: r.choice(TOKENS)))


def inline(random, depth):
    match random.randint(0, 9 if depth else 5):
        case 4:
            return "<br>"
        case 5:
            return f'<img src="/p{text(random)}.jpg" alt="{text(random)}">'
        case 6:
            return f'<a href="/to{text(random)}">{some(random, inline, depth - 1)}</a>'
        case 7 | 8 | 9:
            tag = random.choice(INLINE_TAGS)
            return f"<{tag}>{some(random, inline, depth - 1)}</{tag}>"
    return text(random)


def part(random, depth, tag):
    content = some(random, block, depth) if random.randint(0, 3) == 3 else inline(random, 1)
    return f"<{tag}>{content}</{tag.split()[0]}>"


def row(random, depth):
    first = random.choice(["td", "td", "td", "td colspan=2"])
    return f"<tr>{part(random, depth, first)}{part(random, depth, 'td')}</tr>"


def block(random, depth):
    tag = random.choice(["p", "div", "h2", "pre"] + ["blockquote", "ul", "ol", "table"] * depth)
    match tag:
        case "pre":
            content = some(random, text)
        case "blockquote":
            content = some(random, block, depth - 1)
        case "ul" | "ol":
            content = some(random, part, depth - 1, "li")
        case "table":
            content = "<tr><th>a</th><th>b</th></tr>" + some(random, row, depth - 1)
        case _:
            content = some(random, inline, 2)
    return f"<{tag}>{content}</{tag}>"


texts = st.randoms().map(lambda random: some(random, text))
documents = st.randoms().map(lambda random: some(random, block, 2))

STRUCTURE = {"h2", "ul", "ol", "li", "blockquote", "pre", "table", "a"}
MARKS = {"strong", "em", "del", "code", "sup", "sub"}
SAME = {"s": "del", "th": "td"}


def characters(html):
    """Each visible character and picture, with the structure and the marks around it."""
    found = []
    for node in turbohtml.parse_fragment(html).descendants:
        if isinstance(node, turbohtml.Text):
            shown = "".join(node.data.split())
        else:
            shown = ["<img>"] * (getattr(node, "tag", "") == "img")
        tags = [SAME.get(a.tag, a.tag) for a in node.ancestors if isinstance(a, turbohtml.Element)]
        around = [tag for tag in tags if tag in STRUCTURE], MARKS.intersection(tags)
        found += [(character, *around) for character in shown]
    return found


def spoken(html):
    fragment = turbohtml.parse_fragment(html)
    for element in fragment.select("br, p, li, td, th, h2, pre, ul, ol, blockquote"):
        element.insert_before(turbohtml.Text(" "))
        element.insert_after(turbohtml.Text(" "))
    return fragment.text.split()


@given(documents)
@example("<p>他说<b>“可以”</b>就走了，<b>注意：</b>明天<i>（周二）</i>停水</p>")
@example("<p>2 * 3 * 4 &lt;b&gt; #1<br># not a heading<br>- not a list</p>")
def test_markdown_keeps_text_and_structure(render, markup):
    body = render(markup)
    read_back = PARSER.render(body.markdown)
    assert characters(read_back) == characters(body.html)
    assert spoken(read_back) == spoken(body.html)


# An icon's label fills its cell in HTML and Markdown alone.
@given(documents.map(lambda markup: re.sub(' alt="[^"]*"', "", markup)))
@example("<table><tr><th>a<th>b<tr><td><code><img src=/p.jpg alt=*><br></code><td>*</table>")
def test_formats_hold_the_same_text_in_allowed_markup(render, markup):
    body = render(markup)
    fragment = turbohtml.parse_fragment(body.html)
    raised = str.maketrans("¹²⁺⁻", "12+-")
    assert "".join(fragment.text.split()) == "".join(body.text.translate(raised).split())
    for element in fragment.select("*"):
        assert element.tag in ALLOWED_TAGS
        assert ALLOWED_ATTRIBUTES.issuperset(element.attrs)
    assert render(markup, images=False, videos=False, links=False).text == body.text


@given(texts)
def test_a_formula_cannot_become_markup(render, latex):
    body = render(
        f'<p>So <math alttext="x{latex}x"></math> and <math alttext="y{latex}"></math></p>'
    )
    read_back = turbohtml.parse_fragment(PARSER.render(body.markdown))
    assert [element.tag for element in read_back.select("*")] == ["p"]
