import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import zhengwen
from tests.fetching.loopback import PNG, TITLE, paragraph, reply, story
from zhengwen.cli import SUBCOMMANDS, Exit
from zhengwen.cli.console import say
from zhengwen.page import compiled

COMMAND = [sys.executable, "-m", "zhengwen"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and pipes")


def test_default_is_markdown_under_title_and_date(run, page):
    result = run(page)
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith(f"# {TITLE}\n\n2024-05-01\n\n{paragraph(1)}\n")
    assert "版权所有" not in result.out


def test_json_is_the_record_of_the_library(run, page):
    url = "https://news.example/a.html"
    record = json.loads(run(page, "--format", "JSON", "--url", url).out)
    assert record == zhengwen.extract(page.read_bytes(), url).to_dict()


def test_html_is_a_whole_document(run, page):
    out = run(page, "-f", "html").out
    assert out.startswith("<!DOCTYPE html>")
    assert '<meta charset="utf-8">' in out
    assert f"<h1>{TITLE}</h1>" in out


@pytest.mark.parametrize(
    ("option", "gone"),
    [
        (["--no-images"], "hall.png"),
        (["--no-links"], "/visit"),
        (["--no-videos"], "tour.mp4"),
        (["--remove-selector", "nav", "--remove-selector", ".extra"], "参观指南"),
        (["--body-selector", ".extra"], paragraph(1)),
        (["--title-selector", "footer"], TITLE),
        (["--encoding", "latin-1"], TITLE),
    ],
)
def test_options_reach_the_extraction(run, page, option, gone):
    video = '<video src="/tour.mp4"></video><p class="extra">'
    page.write_bytes(page.read_bytes().replace(b'<p class="extra">', video.encode()))
    assert gone in run(page).out
    result = run(page, *option)
    assert result.code == 0
    assert gone not in result.out


def test_date_selector_and_fetch_time(run, page):
    page.write_text(story(after="<i>2天前</i>"), encoding="utf-8")
    assert "\n2020-01-08" in run(page, "--date-selector", "i", "--fetched-at", "2020-01-10").out


def test_address_inside_mhtml_yields_to_the_option(run, page):
    head = b"MIME-Version: 1.0\nContent-Type: text/html\nContent-Location: https://a.example/\n\n"
    page.write_bytes(head + page.read_bytes())
    assert "https://a.example/visit" in run(page).out
    assert "https://b.example/visit" in run(page, "--url", "https://b.example/").out


def test_file_url(run, page):
    renamed = page.rename(page.with_name("我的 page.html"))
    assert TITLE in run(renamed.as_uri()).out


def test_page_with_no_article_is_not_an_error(run, page):
    page.write_text("<title>Loading</title><div id=app></div>")
    result = run(page)
    assert (result.code, result.out) == (0, "# Loading\n")
    assert "no article" in result.err


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ([], 2, "required"),
        (["missing.html"], 1, "missing.html: no such file"),
        (["."], 1, "is a folder"),
        (["news.example/a.html"], 1, "begin it with https://"),
        (["ftp://news.example/a"], 1, "only http:// and https://"),
        (["http://"], 3, "not a valid http(s) URL"),
        (["page.html", "second.html"], 2, "zhengwen batch"),
        (["page.html", "--format", "pdf"], 2, "invalid choice"),
        (["page.html", "--encoding", "klingon"], 2, "unknown encoding"),
        (["page.html", "--body-selector", "[["], 2, "bad CSS selector"),
        (["page.html", "--fetched-at", "01/02/2024"], 2, "ISO 8601"),
        (["page.html", "--url", "news.example"], 2, "https://"),
        (["page.html", "--url", "http://["], 2, "http"),
        (["page.html", "--header", "secret"], 2, "Name: value"),
        (["page.html", "--cookie", "secret"], 2, "name=value"),
        (["page.html", "--timeout", "-1"], 2, "timeout"),
        (["page.html", "--follow-pages"], 2, "--url"),
        (["page.html", "--allow-network"], 2, "--render"),
        (["page.html", "--rules", "none.toml"], 2, "cannot read the rules none.toml"),
        (["page.html", "--fields", "titel"], 2, "unknown field 'titel'"),
        (["page.html", "--fields", ","], 2, "names no field"),
        (["page.html", "--fields", "title", "-f", "text"], 2, "--fields writes JSON"),
        (["page.html", "--chunks", "0"], 2, "from 1 up"),
        (["page.html", "--chunks", "99", "--fields", "html"], 2, "whole page"),
        (["page.html", "--chunks", "99", "--comments"], 2, "the body alone"),
        (["page.html", "--front-matter", "-f", "json"], 2, "markdown or text"),
        (["feed", "page.html"], 2, "https://"),
        (["page.html", "-o", "page.html"], 2, "overwrite the input"),
        (["page.html", "-o", "."], 1, "it is a folder"),
        (["page.html", "-o", "missing/a.md"], 1, "no folder missing"),
    ],
)
def test_mistakes_get_one_line_and_their_code(run, page, monkeypatch, arguments, code, cause):
    monkeypatch.chdir(page.parent)
    result = run(*arguments)
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert cause in result.err


def test_missing_model(run, page):
    result = run(page, "--model", page.with_name("mine.model"))
    assert result.code in (1, 2)
    assert "mine.model" in result.err


def test_help_has_examples_and_every_exit_code(run):
    result = run("--help")
    assert result.code == 0
    assert "zhengwen page.html" in result.out
    assert all(f"\n  {code.value} " in result.out for code in Exit)
    assert all(f"\n  {name} " in result.out for name in SUBCOMMANDS)


@pytest.mark.parametrize(("is_compiled", "word"), [(True, "compiled"), (False, "pure Python")])
def test_version_names_the_path(run, monkeypatch, is_compiled, word):
    monkeypatch.setattr(compiled, "COMPILED", is_compiled)
    assert run("--version").out == f"zhengwen {zhengwen.__version__} ({word})\n"


def test_output_file(run, page, tmp_path):
    assert run(page, "-o", tmp_path / "a.md").out == ""
    assert (tmp_path / "a.md").read_bytes() == run(page).out.encode()


def test_failure_leaves_the_output_file_as_it_was(run, page, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    output = tmp_path / "a.md"
    output.write_text("earlier")
    assert run(tmp_path / "missing.html", "-o", output).code == 1
    monkeypatch.setattr(Path, "replace", fail)
    assert "No space left" in run(page, "-o", output).err
    assert output.read_text() == "earlier"
    assert set(tmp_path.iterdir()) == {page, output}


@posix_only
def test_output_keeps_its_link_and_mode(run, page, tmp_path):
    target, link = tmp_path / "a.md", tmp_path / "link.md"
    target.touch(0o600)
    link.symlink_to(target)
    run(page, "-o", link)
    assert link.is_symlink()
    assert (target.stat().st_mode & 0o777, target.read_bytes()[:2]) == (0o600, b"# ")


def test_interrupt(run, page, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("zhengwen.pipeline.run", interrupt)
    assert run(page).code == 130


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from("\x1b\x07\x9b\r\n\u202e")))
def test_messages_are_one_printable_line(capsys, text):
    say(text)
    assert capsys.readouterr().err.removesuffix("\n").isprintable()


def test_stdin_and_utf8_in_an_ascii_locale(page):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    data = gzip.compress(page.read_text("utf-8").encode("gbk"))
    done = subprocess.run([*COMMAND, "-"], input=data, capture_output=True, env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(f"# {TITLE}\n".encode())


@posix_only
def test_closed_pipe_is_quiet(page):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, page], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_file_needs_no_heavy_import(page):
    script = "import sys, zhengwen.cli as c; c.main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, page], capture_output=True, check=True)
    modules = set(done.stdout.splitlines()[-1].split())
    assert b"zhengwen.pipeline" in modules
    assert not modules & {b"httpx", b"playwright", b"fastapi", b"numpy", b"fastwarc"}


def test_url_with_headers_and_cookies(run, server):
    url = server.serve(story())
    result = run(
        url, "-H", "X-Name: 读者", "--cookie", "a=1; b=x=y", "--cookie", "c=3", "-f", "json"
    )
    assert json.loads(result.out)["url"] == url
    headers = server.headers_of("/page.html")
    assert headers["X-Name"].encode("latin-1").decode() == "读者"
    assert headers["Cookie"] == "a=1; b=x=y; c=3"


@pytest.mark.parametrize(
    ("route", "code", "cause"),
    [
        (reply(status=404), 3, "HTTP 404"),
        (reply(b"%PDF-1.7"), 1, "a PDF"),
        (lambda handler: handler.wfile.write(b"\x1b[2J\x07\r\n\r\n"), 3, "malformed"),
        (lambda handler: handler.server.closing.wait(), 3, "timed out"),
    ],
    ids=["404", "pdf", "garbage", "silence"],
)
def test_failed_fetch(run, server, route, code, cause):
    timeout = 0.2 if cause == "timed out" else 30
    result = run(server.serve(route), "--retries", 0, "--timeout", timeout)
    assert (result.code, result.out) == (code, "")
    assert cause in result.err
    assert result.err.rstrip().isprintable()


def test_images_are_found_from_the_output_file(run, server, page, monkeypatch):
    monkeypatch.chdir(page.parent)
    Path("out").mkdir()
    server.serve(PNG, "/hall.png")
    result = run(page, "--url", server.url("/a"), "--save-images", "img", "-o", "out/a.md")
    [image] = Path("img").iterdir()
    assert (result.code, result.err) == (0, "")
    assert f"(../img/{image.name})" in Path("out/a.md").read_text("utf-8")


def test_relative_image_with_no_address_warns(run, page, tmp_path):
    result = run(page, "--save-images", tmp_path / "img")
    assert result.code == 0
    assert "(/hall.png)" in result.out
    assert "warning: an image was not saved" in result.err


def test_following_from_a_file(run, server, page):
    page.write_text(story(after='<p><a href="a_2.html">下一页</a></p>'), encoding="utf-8")
    server.serve(story(4, 5, 6), "/a_2.html")
    out = run(page, "--url", server.url("/a.html"), "--follow-pages").out
    assert (out.count(TITLE), out.count(paragraph(5)), out.count("下一页")) == (1, 1, 0)
