"""What the command writes, and what it says beside."""

import json

import pytest
import yaml

import zhengwen
from tests.fetching.loopback import TITLE, paragraph, reply, story

URL = "https://news.example/a.html"
COMMENTS = "".join(
    f'<li class="comment"><b class="author">读者{n}</b> <time>2024-05-0{n} 10:00</time>'
    f"<p>第{n}条评论：新馆的环境很好，周末还会带孩子再去一次。</p></li>"
    for n in (2, 3, 4)
)
CHALLENGE = """<html><head><title>Just a moment...</title></head><body><h1>news.example</h1>
<p>Checking if the site connection is secure. Verify you are human by completing the action below.
</p><noscript>Enable JavaScript and cookies to continue</noscript></body></html>"""


def test_front_matter_is_the_document_of_the_library(run, page):
    out = run(page, "--front-matter", "--url", URL).out
    assert out == zhengwen.extract(page.read_bytes(), URL).document(front_matter=True)
    assert yaml.safe_load(out.split("---\n")[1])["title"] == TITLE


def test_fields_come_in_the_order_given(run, page):
    record = json.loads(run(page, "--fields", "Title, published", "--fields", "kind").out)
    assert list(record.values()) == [TITLE, "2024-05-01", "article"]


def test_each_chunk_is_a_line_with_the_metadata(run, page):
    rows = [json.loads(line) for line in run(page, "--chunks", 200).out.splitlines()]
    chunks = zhengwen.extract(page.read_bytes()).chunks(200)
    assert [(row["text"], row["markdown"]) for row in rows] == [
        (c.text, c.markdown) for c in chunks
    ]
    assert [(row["chunk"], row["title"]) for row in rows[:2]] == [(0, TITLE), (1, TITLE)]
    first = json.loads(run(page, "--chunks", 200, "--fields", "text").out.splitlines()[0])
    assert list(first) == ["text", "chunk", "headings"]


def test_comments_follow_the_body_when_asked_for(run, page):
    section = f'<section id="comments"><h2>评论</h2><ol>{COMMENTS}</ol></section><footer>'
    page.write_text(story().replace("<footer>", section), "utf-8")
    assert "条评论" not in run(page).out
    out = run(page, "--comments").out
    assert out.index(paragraph(3)) < out.index("第2条评论") < out.index("第4条评论")


@pytest.mark.parametrize(
    ("markup", "authors"),
    [
        ("<u>作者：王小明 李华</u><u>王小明</u>", ["王小明", "李华"]),
        ("<u>By Ada Okafor and Tom Lee</u>", ["Ada Okafor", "Tom Lee"]),
        ("<u>x_42</u>", ["x_42"]),
    ],
)
def test_author_selector(run, page, markup, authors):
    page.write_text(story(head='<meta name="author" content="赵大同">', after=markup), "utf-8")
    record = json.loads(run(page, "--author-selector", "u", "--fields", "authors").out)
    assert record == {"authors": authors}


def test_entries_selector(run, page):
    links = '<s><a href="/1">第一条</a></s><s><a href="/2">第二条</a></s>'
    page.write_text(story(after=links), "utf-8")
    flags = ("--entries-selector", "s")
    record = json.loads(run(page, *flags, "--fields", "entries", "--url", URL).out)
    assert [entry["title"] for entry in record["entries"]] == ["第一条", "第二条"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--url", URL], "the rule's date_selector '.when' matches nothing"),
        (["--url", URL, "--date-selector", ".day"], "--date-selector '.day' matches nothing"),
        (["--url", "https://other.example/"], "has no rule for https://other.example/"),
        ([], "give it with --url"),
    ],
)
def test_a_rule_without_effect_is_reported(run, page, flags, said):
    rules = page.with_name("sites.toml")
    rules.write_text('["news.example"]\nbody_selector = ".extra"\ndate_selector = ".when"')
    result = run(page, "--rules", rules, *flags)
    assert (result.code, result.err.count("\n")) == (0, 1)
    assert said in result.err
    assert (paragraph(1) in result.out) == (URL not in flags)


@pytest.mark.parametrize(("status", "code"), [(200, 0), (403, 3)])
def test_a_wall_is_named(run, server, status, code):
    result = run(server.serve(reply(CHALLENGE, status)))
    assert (result.code, result.err.count("\n")) == (code, 1)
    assert "a challenge to robots" in result.err
    assert "Verify" not in result.out


def test_the_charset_of_the_header_is_used(run, server, page):
    html, kind = "<p>Вход</p>".encode("koi8-r"), "text/html; charset=KOI8-R"
    page.write_bytes(f"MIME-Version: 1.0\nContent-Type: {kind}\n\n".encode() + html)
    for source in (server.serve(reply(html, Content_Type=kind)), page):
        assert "Вход" in run(source, "--body-selector", "p").out


def test_an_empty_body_is_blamed_on_the_rule_that_chose_it(run, page):
    rules = page.with_name("sites.toml")
    rules.write_text('["news.example"]\nbody_selector = "h1"')
    result = run(page, "--rules", rules, "--url", "https://news.example/a.html")
    assert "check that the rule's body_selector matches it" in result.err
