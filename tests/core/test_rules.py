import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhengwen import OptionError, extract, extract_many
from zhengwen.cli import main
from zhengwen.options import Options
from zhengwen.rules import MAX_BYTES, for_page, host_of, load_rules, rule_as_toml

VERSION_1 = Path(__file__).parent / "stored" / "sites-1.toml"
VERSION_2 = VERSION_1.with_name("sites-2.toml")
FIRST = "城南的新图书馆今天开放，许多市民一早就来排队借书，馆里的座位很快就坐满了。" * 3
PAGE = f"""<html><head><title>图书馆开放</title></head><body><h1>图书馆开放</h1>
<article id="first"><p>{FIRST}</p><p>馆长说，{FIRST}</p></article>
<div id="second"><p>另一段正文。</p><p class="ad">广告</p></div>
<b class="name">另一个标题</b><i class="when">2020年3月4日</i></body></html>"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "sites.toml").write_bytes(text.encode(encoding))
        return path

    return save


def test_version_1_is_read_whole():
    assert load_rules(VERSION_1) == {
        "news.example": {
            "body_selector": "#second",
            "title_selector": ".name",
            "date_selector": ".when",
            "author_selector": ".who",
            "entries_selector": "ul.list li",
            "remove_selectors": (".ad", ".share"),
        },
        "*.gov.example": {"body_selector": '#zoom, [class="TRS_Editor"]'},
        "intranet.example:8080": {"remove_selectors": (".菜单",)},
    }


def test_version_2_is_read_whole_and_applied():
    lines = ("#first > p::line('请扫码关注')", "#first::line-starting('馆长说')")
    assert load_rules(VERSION_2) == {"news.example": {"method": "vote", "remove_selectors": lines}}
    page, url = PAGE.replace("</article>", "<p>请扫码关注</p></article>"), "https://news.example/1"
    ruled = extract(page, url, rules=VERSION_2)
    assert ruled == extract(page, url, method="vote", remove_selectors=lines)
    assert FIRST in ruled.text and "馆长说" not in ruled.text and "扫码" not in ruled.text


@pytest.mark.parametrize(("given", "used"), [("auto", "vote"), ("density", "density")])
def test_the_callers_method_comes_first(given, used):
    assert for_page(Options(method=given, rules=VERSION_2), "http://news.example").method == used


@pytest.mark.parametrize(
    ("selector", "left"),
    [
        ("p::line('Editor: Ann')", ["One.", "It's (two)", "Editor: Bo", "Ask the Editor: Ann"]),
        ("::line-starting('Editor:')", ["One.", "It's (two)", "Ask the Editor: Ann"]),
        (
            'div, p::line("It\'s (two)")',
            ["One.", "Editor: Ann", "Editor: Bo", "Ask the Editor: Ann"],
        ),
    ],
)
def test_a_line_is_removed_by_its_wording(selector, left):
    page = """<h1>Notes</h1><div><p><font>One.<br>Editor:\n <b>Ann</b><br></font>It's (two)</p>
        Editor: Bo<p>Ask the Editor: Ann</p></div>"""
    text = extract(page, body_selector="div", remove_selectors=selector).text
    assert [line for line in text.splitlines() if line] == left


def test_a_pinned_body_leaves_the_title_as_it_was():
    offer = "<h2>会员年卡限时优惠</h2><div id=about><p>年卡可以借阅所有分馆的图书。</p></div>"
    page = PAGE.replace("<title>图书馆开放</title>", "").replace("h1>", "h2>")
    page = page.replace("</body>", f"{offer}</body>")
    assert extract(page, body_selector="#about").title == extract(page).title == "图书馆开放"


@pytest.mark.parametrize("workers", [0, 1])
def test_a_rule_applies_to_its_host_alone(workers):
    pages = [(PAGE, "https://www.news.example/1"), (PAGE, "https://other.example/1")]
    ruled, other = extract_many(pages, workers=workers, rules=VERSION_1)
    assert (ruled.title, ruled.text) == ("另一个标题", "另一段正文。")
    assert str(ruled.published) == "2020-03-04"
    assert other == extract(*pages[1])


def test_a_saved_page_gets_the_rule_of_the_address_that_it_names():
    page = PAGE.replace("<head>", '<head><link rel="canonical" href="https://news.example/1">')
    assert extract(page, rules=VERSION_1).text == "另一段正文。"
    assert extract(page, "https://other.example/", rules=VERSION_1).text.startswith(FIRST)
    assert extract(PAGE, rules=VERSION_1).text.startswith(FIRST)


def test_the_callers_selectors_come_first():
    given = Options(body_selector="#first", remove_selectors=("nav",), rules=VERSION_1)
    options = for_page(given, "http://news.example")
    assert (options.body_selector, options.title_selector) == ("#first", ".name")
    assert options.remove_selectors == ("nav", ".ad", ".share")


def test_a_rule_that_matches_nothing_is_reported_and_costs_no_article(caplog):
    assert extract(PAGE, "https://a.gov.example/1", rules=VERSION_1).text.startswith(FIRST)
    assert "body_selector '#zoom" in caplog.text
    assert "matches nothing on https://a.gov.example/1" in caplog.text


def test_an_article_is_not_missed_by_the_selector_for_lists(caplog):
    extract(PAGE, "https://news.example/1", rules=VERSION_1)
    assert "author_selector" in caplog.text
    assert "entries_selector" not in caplog.text


def test_the_selector_for_lists_leaves_an_article_as_it_is(saved):
    aside = '<aside><ul class="list"><li><a href="/2">侧栏里的一条新闻</a></ul></aside>'
    page, url = PAGE.replace("</article>", f"</article>{aside}"), "https://a.example/1"
    ruled = extract(page, url, rules=saved('["a.example"]\nentries_selector = ".list li"'))
    assert (ruled.kind, ruled.text) == ("article", extract(page, url).text)


@pytest.mark.parametrize(
    ("url", "rule"),
    [
        ("http://a.example/x", "host"),
        ("HTTPS://user@WWW.A.Example./x", "host"),
        ("http://a.example:81/", "port"),
        ("http://a.example:82/", "host"),
        ("http://x.a.example/", "below"),
        ("http://y.b.a.example/", "closer"),
        ("http://b.a.example/", "closer"),
        ("http://xn--fsqu00a.example/", "chinese"),
        ("http://例子.example/", "chinese"),
        ("http://[::1]:8/", "address"),
        ("http://nota.example/a.example", None),
        ("http://a.example.org/", None),
        ("http://a.example:x/", None),
        ("http://[", None),
        ("", None),
    ],
)
def test_the_closest_rule_covers_an_address(saved, url, rule):
    hosts = {"*.a.example": "below", "a.example": "host", "a.example:81": "port"}
    hosts |= {"*.b.a.example": "closer", "例子.example": "chinese", "[::1]": "address"}
    path = saved("".join(f'["{host}"]\nbody_selector = "{css}"\n' for host, css in hosts.items()))
    assert for_page(Options(rules=path), url).body_selector == rule


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    version=st.sampled_from(["", "version = 1", 'Version = "1"']),
    host=st.sampled_from(["a.example", '"WWW.A.example"', '"https://a.example/"']),
    key=st.sampled_from(["body_selector", "Body-Selector", "\u3000body_selector\xa0"]),
)
def test_a_file_reads_the_same_however_it_was_saved(
    tmp_path_factory, encoding, ending, version, host, key
):
    lines = ["# 我们每天要看的几个网站的规则", version, f"[{host}]", f"{key} = ' .正文 '"]
    path = tmp_path_factory.mktemp("rules") / "sites.toml"
    path.write_bytes(ending.join(lines).encode(encoding))
    assert load_rules(path) == {"a.example": {"body_selector": ".正文"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 3", "version 3; this release reads 1 to 2"),
        ('["a.example"]\nmethod = "magic"', "a.example: unknown method 'magic'"),
        ('["a.example"]\nbody_selector = "p::line(\'a\')"', "a.example: bad CSS selector"),
        ('body_selector = "p"', "must stand under a host"),
        ('["a.example"]\nbody = "p"', "a.example: unknown key 'body': did you mean body_selector"),
        ('["a.example"]\ncolour = "p"', "unknown key 'colour': use body_selector"),
        ('["a.example"]\nbody_selector = 3', "body_selector must be a CSS selector"),
        ('["a.example"]\nbody_selector = "p["', "a.example: bad CSS selector"),
        ('["a.example"]\nbody_selector = “p”', "not valid TOML.*line 2.*“p”"),
        ('["a.example/news/"]\nbody_selector = "p"', "is not a host"),
        ('["a..example"]', "not the name of a host"),
        ('["a.example"]\n["www.a.example"]', "two rules for a.example"),
        ('[[site]]\nhost = "a.example"', "must stand under a host"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param(f"[{'a.' * 2000}a]", "too long for a host", id="long"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than the limit", id="large"),
    ],
)
def test_a_bad_file_names_its_fault(saved, text, message):
    with pytest.raises(OptionError, match=f"sites.toml: .*{message}"):
        extract(PAGE, rules=saved(text))


def test_rules_that_cannot_be_read(tmp_path):
    for rules, message in ((tmp_path / "none", "cannot read"), ({"a": 1}, "path of a TOML")):
        with pytest.raises(OptionError, match=message):
            extract(PAGE, rules=rules)


def test_an_edited_file_is_read_again(saved):
    assert list(load_rules(saved("[a]"))) == ["a"]
    assert list(load_rules(saved("[a]\n[b]"))) == ["a", "b"]


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\n\f\\'")))
def test_a_written_rule_reads_back_also_when_appended(tmp_path_factory, value):
    options = Options(body_selector=f"[a='{value}']", remove_selectors=(r".a\:b", '[b="😀"]'))
    written = rule_as_toml(host_of("https://me:secret@www.a.example:81/x?y"), options)
    path = tmp_path_factory.mktemp("rules") / "sites.toml"
    path.write_text(VERSION_1.read_text("utf-8") + written, "utf-8")
    assert load_rules(path)["a.example:81"] == {
        "body_selector": options.body_selector,
        "remove_selectors": options.remove_selectors,
    }


def test_the_example_of_the_docs_is_a_rules_file(saved):
    docs = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    example = docs.split("```toml\n")[1].split("```")[0]
    assert list(load_rules(saved(example))) == ["news.example.com", "*.example.gov.cn"]


def test_the_guides_first_command_prints_what_it_shows(monkeypatch, capsys):
    monkeypatch.chdir(Path(__file__).parents[2])
    _, command, _, output, *_ = Path("docs/mend.md").read_text("utf-8").split("```")
    assert main(shlex.split(command.replace("\\\n", ""))[2:]) == 0
    assert capsys.readouterr().out == output.removeprefix("text\n")
