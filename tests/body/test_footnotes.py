import pytest
import turbohtml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

PARSER = MarkdownIt("commonmark").enable("table").use(footnote_plugin)

# For each kind of markup: a mark, a note, and what surrounds the notes. N is the number.
KINDS = {
    "pandoc": (
        '<a href="#fnN" class="footnote-ref" id="fnrefN" role="doc-noteref"><sup>N</sup></a>',
        '<li id="fnN"><p>TEXT<a href="#fnrefN" class="footnote-back">↩︎</a></p></li>',
        '<section class="footnotes"><ol>{}</ol></section>',
    ),
    "kramdown": (
        '<sup id="fnref:N"><a href="#fn:N" rel="footnote">N</a></sup>',
        '<li id="fn:N"><p>TEXT&nbsp;<a href="#fnref:N">&#8617;</a></p></li>',
        "<div><ol>{}</ol></div>",
    ),
    "wiki": (
        '<sup id="ref-N"><a href="#note-N"><span>[</span>N<span>]</span></a></sup>',
        '<li id="note-N"><span><b><a href="#ref-N">^</a></b></span> <span>TEXT</span></li>',
        '<ol class="references">{}</ol>',
    ),
    "wiki, cited twice": (
        '<sup id="ref-N-0"><a href="#note-N">[N]</a></sup>',
        '<li id="note-N"><span>^ <a href="#ref-N-0"><sup><i><b>a</b></i></sup></a> '
        '<a href="#ref-N-1"><sup><i><b>b</b></i></sup></a></span> <span>TEXT</span></li>',
        "<ol>{}</ol>",
    ),
    "word processor": (
        '<a href="#_ftnN" name="_ftnrefN"><span><span>[N]</span></span></a>',
        '<div id="ftnN"><p><a href="#_ftnrefN" name="_ftnN"><span>[N]</span></a> TEXT</p></div>',
        "<div>{}</div>",
    ),
    "shared document": (
        '<sup><a href="#ftntN" id="ftnt_refN">[N]</a></sup>',
        '<div><p><a href="#ftnt_refN" id="ftntN">[N]</a><span>&nbsp;TEXT</span></p></div>',
        "{}",
    ),
    "newsletter": (
        '<a class="footnote-anchor" id="footnote-anchor-N" href="#footnote-N">N</a>',
        '<div class="footnote"><a id="footnote-N" href="#footnote-anchor-N">N</a>'
        "<div><p>TEXT</p></div></div>",
        "{}",
    ),
    "sphinx": (
        '<a class="footnote-reference" href="#fN" id="idN"><span>[</span>N<span>]</span></a>',
        '<aside class="footnote" id="fN"><span class="label"><span>[</span><a href="#idN">N</a>'
        "<span>]</span></span><p>TEXT</p></aside>",
        "{}",
    ),
    "terms": (
        '<a href="#fN" id="idN">[N]</a>',
        '<dt id="fN"><a href="#idN">N</a></dt><dd><p>TEXT</p></dd>',
        "<dl>{}</dl>",
    ),
    "tables": (
        '<a href="#fN" id="idN">[N]</a>',
        '<table id="fN"><tr><td><a href="#idN">[N]</a></td><td>TEXT</td></tr></table>',
        "{}",
    ),
    "lines": (
        '[<a href="#fNn">N</a>]',
        '[<a name="fNn">N</a>] TEXT<br><br>',
        "<p>{}</p>",
    ),
    "whole address": (
        '<sup><a href="https://example.com/news/story.html#nN">N</a></sup>',
        '<p id="nN">N. TEXT</p>',
        "{}",
    ),
    "raised, no links": ("<sup>N</sup>", "<p><sup>N</sup> TEXT</p>", "{}"),
    "typed": ("[N]", "<p>[N] TEXT</p>", "{}"),
    "typed, wide": ("<sup>〔N〕</sup>", "<p>〔N〕TEXT</p>", "{}"),
    "raised, with a list": ("<sup>N</sup>", "<li>TEXT</li>", '<ol class="footnotes">{}</ol>'),
}


def noted(kind, first="The first note.", second="The second note."):
    mark, note, around = KINDS[kind]
    marks = [mark.replace("N", number) for number in "12"]
    notes = [note.replace("N", n).replace("TEXT", t) for n, t in (("1", first), ("2", second))]
    return f"<p>One claim.{marks[0]} Another one.{marks[1]}</p>" + around.format("".join(notes))


@pytest.mark.parametrize("kind", KINDS)
def test_marks_and_notes(render, kind):
    assert render(noted(kind)).markdown == (
        "One claim.[^1] Another one.[^2]\n\n[^1]: The first note.\n\n[^2]: The second note."
    )


@pytest.mark.parametrize("kind", KINDS)
def test_html_links_each_mark_to_its_note(render, kind):
    fragment = turbohtml.parse_fragment(render(noted(kind)).html)
    targets = [fragment.select_one(mark.attr("href")) for mark in fragment.select("a.footnote-ref")]
    assert ["first" in target.text for target in targets] == [True, False]


def test_a_parser_reads_a_note_of_two_paragraphs(render):
    markdown = render(noted("pandoc", first="Begun.</p><p>Ended.")).markdown
    first, second = turbohtml.parse_fragment(PARSER.render(markdown)).select("li.footnote-item")
    assert [p.text.split()[0] for p in first.select("p")] == ["Begun.", "Ended."]
    assert second.text.strip().startswith("The second note.")


def test_circled_numbers(render):
    body = render(
        "<p>水位回落<sup>①</sup>，渡口重开②。</p><p>注释：</p><p>①据水文站。</p><p>②据航运局。</p>"
    )
    assert (
        body.markdown
        == "水位回落[^1]，渡口重开[^2]。\n\n注释：\n\n[^1]: 据水文站。\n\n[^2]: 据航运局。"
    )


@pytest.mark.parametrize(
    "markup",
    [
        "<p>It covers 5 km<sup>2</sup>.</p><p><sup>2</sup> Measured in May.</p>",
        "<p>See figure <a href='#f2'>2</a>.</p><p id=f2>2. The harbour</p>",
        "<p>A claim.<sup><a href='#gone'>1</a></sup></p>",
        "<p>A claim.<sup><a href='#n'>1</a></sup></p><p id=n data-drop>The note.</p>",
        "<p>Use <code>a[1]</code>.</p><p>[1] is the second item.</p>",
        "<p>步骤如下：</p><p>①打开阀门。</p><p>②关闭电源。</p>",
        "<p>要点有①水位②流速。</p><p>①水位要每天记录。</p><p>②流速要每周记录。</p>",
    ],
)
def test_what_is_no_footnote(render, markup):
    assert "[^" not in render(markup).markdown


def test_typed_markdown_stays_text(render):
    body = render(noted("pandoc") + "<p>[^1]: not a note, and [^2] is no mark</p>")
    assert "[^1]: not a note, and [^2] is no mark" in PARSER.render(body.markdown)


def test_a_note_cited_only_in_an_html_table_is_not_lost(render):
    mark = '<sup><a href="#n">1</a></sup>'
    table = f"<table><tr><th>a<th>b<tr><td colspan=2>c{mark}<td>d</table>"
    body = render(f"<p>Intro</p>{table}<ol><li id=n>The note.</ol>")
    assert "The note." in PARSER.render(body.markdown)
