"""`zhengwen mcp` as a process, through the SDK's own client."""

import json
import os
import sys

import pytest

import zhengwen
from tests.service.samples import COMMENTED, FIRST, LIST, PAGE, REPLY, TITLE

mcp = pytest.importorskip("mcp", reason="the 'mcp' extra is not installed")

SENTENCES = [
    f"第{number}号茶园的鲜叶在清晨采下，八分钟就运到山脚的加工厂。" for number in range(60)
]
LONG = f"<h1>{TITLE}</h1><article>{''.join(f'<p>{line}</p>' for line in SENTENCES)}</article>"


@pytest.fixture(scope="module")
def session():
    """Calls a method of a client whose server may fetch from the name localhost."""
    from anyio.from_thread import start_blocking_portal

    arguments = ["-m", "zhengwen", "mcp", "--allow-host", "localhost"]
    command = mcp.StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ})
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(mcp.Client(command)) as client,
    ):
        yield lambda method, *arguments: portal.call(getattr(client, method), *arguments)


def allowed(url):
    return url.replace("127.0.0.1", "localhost")


def called(session, tool, **arguments):
    result = session("call_tool", tool, arguments)
    assert not result.is_error, result.content
    facts, text = (item.text for item in result.content)
    return json.loads(facts), text


def refused(session, **arguments):
    result = session("call_tool", "read_page", arguments)
    assert result.is_error
    return result.content[0].text


def test_there_are_two_tools_and_they_only_read(session):
    tools = session("list_tools").tools
    assert [tool.name for tool in tools] == ["read_page", "list_entries"]
    assert all(tool.annotations.read_only_hint for tool in tools)


def test_a_page_comes_as_facts_and_markdown(session, site):
    url = allowed(site.add("/", PAGE))
    facts, text = called(session, "read_page", url=url)
    assert (facts["title"], facts["part"], facts["parts"]) == (TITLE, 1, 1)
    assert text == zhengwen.extract(PAGE, url).markdown
    plain = called(session, "read_page", url=url, links=False)[1]
    assert FIRST in plain and "](" not in plain


def test_comments_come_when_asked_for(session, site):
    url = allowed(site.add("/", COMMENTED))
    assert REPLY not in called(session, "read_page", url=url)[1]
    assert REPLY in called(session, "read_page", url=url, comments=True)[1]


def test_a_long_page_comes_whole_in_parts_from_one_fetch(session, site):
    url = allowed(site.add("/", LONG))
    facts, first = called(session, "read_page", url=url, max_chars=500)
    rest = range(2, facts["parts"] + 1)
    parts = [
        first,
        *(called(session, "read_page", url=url, max_chars=500, part=n)[1] for n in rest),
    ]
    assert max(map(len, parts)) <= 500
    assert "\n\n".join(parts).split() == SENTENCES
    assert site.connections == 1
    assert f"the last is {len(parts)}" in refused(session, url=url, max_chars=500, part=99)


def test_a_list_page_gives_its_entries(session, site):
    url = allowed(site.add("/list.html", LIST))
    facts, text = called(session, "list_entries", url=url)
    entries = [json.loads(line) for line in text.splitlines()]
    assert [entry["published"] for entry in entries] == [f"2024-04-{day}" for day in range(10, 22)]
    assert entries[0]["url"] == url.replace("list", "notice/10")
    assert facts["next_url"] == url.replace("list", "list_2")


def test_other_local_addresses_and_files_are_refused(session, site, tmp_path):
    assert "--allow-host 127.0.0.1" in refused(session, url=site.add("/", PAGE))
    assert site.connections == 0
    (path := tmp_path / "page.html").write_text(PAGE, "utf-8")
    for name in (path.as_uri(), str(path)):
        assert "only http and https" in refused(session, url=name)
    assert "404" in refused(session, url=allowed(f"{site.url}/missing"))
