import re
from pathlib import PurePosixPath
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.batch.portal import story_text
from zhengwen import pipeline
from zhengwen.batch.output import mirror
from zhengwen.batch.sources.scope import Scope
from zhengwen.options import Options

ROOT = "https://example.org/guide/"
SCOPE = Scope(ROOT, scripted=True, first=ROOT, root=ROOT)
_ODD = (
    "..",
    ".",
    "%2e%2e",
    "%2F",
    "%5C",
    "%00",
    "CON",
    "nul.txt",
    "com1",
    "_STATE",
    "a.MD",
    "llms.txt",
    "字" * 300,
    "C:",
    " ",
)
_SEGMENTS = st.one_of(st.sampled_from(_ODD), st.text(max_size=8).map(quote))


@pytest.mark.parametrize(
    ("url", "name"),
    [
        (ROOT, "index.md"),
        (ROOT[:-1], "index.md"),
        (f"{ROOT}a/b.html", "a/b.md"),
        (f"{ROOT}a/", "a/index.md"),
        (f"{ROOT}%E5%AE%89%E8%A3%85.php?v=2", "安装-v-2.md"),
        (f"{ROOT}_modules/os.path", "_modules/os.path.md"),
        (f"{ROOT}index.html#/api/start", "api/start.md"),
        ("https://example.org/blog/a", "example.org/blog/a.md"),
    ],
)
def test_files_mirror_the_paths(url, name):
    assert mirror.file_name(url, SCOPE) == name


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from([ROOT, "http://aux/", f"{ROOT}#/"]), st.lists(_SEGMENTS, max_size=8), _SEGMENTS
)
def test_any_address_gives_a_name_that_any_system_keeps_inside(root, segments, query):
    name = mirror.file_name(f"{root}{'/'.join(segments)}?{query}", SCOPE)
    *folders, last = name.split("/")
    assert (last.endswith(".md"), len(name) < 200) == (True, True)
    for part in (*folders, last):
        assert 0 < len(part.encode()) < 250
        assert not re.search(r'^\.|[. ]$|[\0- <>:"\\|?*~#%()]', part)
        assert part.partition(".")[0].upper() not in ("CON", "NUL", "AUX", "COM1")
    assert not any(re.fullmatch(r"_state|llms\.txt|.*\.md", part.lower()) for part in folders)


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map("/".join)] * 2)
def test_a_relative_link_leads_to_its_file(target, own):
    reached = list(PurePosixPath(own).parent.parts)
    for step in mirror.relative(f"{target}.md", f"{own}.md").split("/"):
        reached = reached[:-1] if step == ".." else [*reached, step]
    assert "/".join(reached) == f"{target}.md"


def extracted(body):
    markup = f"<title>Usage</title><h1 id=top>Usage</h1><main>{body}</main>"
    return pipeline.run(markup, ROOT, Options(body_selector="main"))


def test_an_id_leads_to_the_heading_that_it_opens_or_stands_under():
    text = f"<p>{story_text(1)[0]}</p>"
    found = mirror.anchors(
        extracted(
            f"{text}<section id=a><span id=b></span><h2>Usage</h2><p id=c>{text}"
            f"<p>Some <span id=d></span>words.</p></section><a name=e></a>"
            f"<h2><span id=f>2.1. 安装（<code>pip</code>）</span></h2>{text}"
        )
    )
    assert [found.get(name) for name in ("top", *"abcdef")] == [
        None,
        *["usage-1"] * 4,
        *["21-安装pip"] * 2,
    ]


def test_only_links_are_rewritten():
    body = (
        f"<pre>[a]({ROOT}a)</pre><p>&#0;0&#0;x\0 <a href=a>{ROOT}a</a> <a href='b(1'>b</a></p>"
        "<table><tr><td rowspan=2><a href='a?&utm_source=1#x'>a</a>"
        "<td>1<tr><td>2<tr><td>3<td>4</table>"
    )
    article = extracted(body).article
    plain = extracted(body).article.markdown
    targets = mirror.mark_links(article, SCOPE)
    file = {"path": "in/own.md", "document": article.markdown, "targets": targets}
    text = mirror.linked(file, lambda key: ("a.md", {"x": "y"}) if "guide/a?" in key else None)
    assert text.startswith(plain[: plain.index("<https")])
    assert [part in text for part in ("](../a.md)", f"]({ROOT}b\\(1)", 'href="../a.md#y"')] == [
        True
    ] * 3
