"""A list page in, and each run adds only what is new."""

import json
import os
import time

import pytest

from tests.batch.portal import asked, headline, list_page, number_of, publish, story, story_text
from tests.batch.samples import read, start, until
from zhengwen.batch.running import plan

MONITOR = ("--discover", "--retry-failed", "--refresh", "2d", "--retries", 0)
CHALLENGE = (
    "<!DOCTYPE html><html><head><title>Just a moment...</title></head><body>"
    "<h1>Checking your browser before accessing the site</h1>"
    "<p>Verify you are human. Enable JavaScript and cookies to continue.</p></body></html>"
)


def versions(out):
    return sorted((number_of(row), row["revision"]) for row in read(out))


def causes(out):
    return sorted((row["url"].split("/", 3)[3], row["cause"]) for row in read(out / "_errors"))


def test_a_monitor_meets_paging_a_failure_an_edit_a_reprint_and_a_kill(out, batch, site, gate):
    site.pages["/story/3.html"] = 503
    front = publish(site, 12)
    messages = batch(front, *MONITOR, "--fail-on-errors", code=5)
    assert "11 done, 0 empty, 0 skipped, 1 failed" in messages
    assert causes(out) == [("story/3.html", "fetch")]
    first_day = read(out)

    site.pages["/story/3.html"] = story(3)
    site.pages["/story/5.html"] = story(5, [*story_text(5), "更正：原文所列日期有误，现已改正。"])
    site.pages["/story/6.html"] = story(6, extra="<nav><a href='/new'>新栏目</a></nav>")
    site.pages["/story/13.html"] = story(13, ["据本市日报消息：", *story_text(2)])
    site.pages["/story/7.html"] = story(7, extra=f"<!--fault:gate:{gate}-->")
    publish(site, 45)
    with start(front, "-o", out, "--delay", 0, "--max-pages", 9, *MONITOR) as process:
        until(lambda: os.listdir(gate))
        process.kill()
    assert 11 < len(read(out)) < 45
    (gate / "open").touch()

    batch(front, *MONITOR, "--fail-on-errors")
    assert versions(out) == sorted([(n, 1) for n in range(1, 46)] + [(5, 2)])
    assert read(out)[:11] == first_day
    reprints = {number_of(row): row["duplicate_of"] for row in read(out) if row["duplicate_of"]}
    assert reprints == {13: f"{site.root}/story/2.html"}
    assert causes(out) == []

    messages = batch(front, *MONITOR)
    assert "this run: 0 done, 0 empty, 0 skipped, 0 failed, 45 unchanged" in messages
    assert "the folder: 45 done, 0 empty, 0 skipped, 0 failed, 1 revised" in messages


def test_paging_ends_at_the_limit_or_at_a_page_with_nothing_new(out, batch, site):
    front = publish(site, 20)
    assert "has older entries" in batch(front, "--discover", "--max-pages", 2)
    assert versions(out) == [(n, 1) for n in range(11, 21)]
    publish(site, 21, query="?utm_source=list#top")
    site.pages["/news/?page=2"] = list_page(range(15, 10, -1), "/news/?page=3")
    asked(site)
    assert "this run: 1 done" in batch(front, "--discover", "--max-pages", 2)
    assert asked(site) == ["/news/", "/news/?page=2", "/story/21.html?utm_source=list"]


def test_a_higher_limit_reaches_older_entries_once(batch, site):
    batch(front := publish(site, 15), "--discover", "--max-pages", 1)
    assert "this run: 10 done" in batch(front, "--discover")
    asked(site)
    batch(front, "--discover")
    assert asked(site) == ["/news/"]


def test_pages_of_one_or_two_entries_are_lists_too(out, batch, site):
    batch(publish(site, 5, per_page=2), "--discover")
    assert versions(out) == [(n, 1) for n in range(1, 6)]


def test_lists_that_overlap_are_each_read_to_their_end(out, batch, site):
    front = publish(site, 10)
    site.pages["/top"] = list_page(range(10, 5, -1))
    batch(f"{site.root}/top", front, "--discover")
    assert versions(out) == [(n, 1) for n in range(1, 11)]


def test_entries_behind_a_list_page_that_failed_are_not_missed(out, batch, site):
    front = publish(site, 15)
    site.pages["/news/?page=2"] = 503
    for _ in range(2):
        batch(front, "--discover", "--retries", 0, "--fail-on-errors", code=5)
        assert causes(out) == [("news/?page=2", "fetch")]
    publish(site, 15)
    batch(front, "--discover", "--fail-on-errors")
    assert (len(read(out)), causes(out)) == (15, [])


def test_a_monitor_names_its_failures_and_a_broken_list_first(batch, site):
    front = publish(site, 9)
    site.pages |= {f"/story/{n}.html": 503 for n in range(1, 10)} | {"/zone/": 500}
    lines = batch(front, f"{site.root}/zone/", "--discover", "--retries", 0).splitlines()
    named = [line for line in lines if site.root in line]
    assert len(named) == 5
    assert "/zone/" in named[0] and "500" in named[0]
    assert all("/story/" in line and "503" in line for line in named[1:])


@pytest.mark.parametrize("broken", [500, story(1)], ids=["down", "no entries"])
def test_a_broken_list_fails_every_run_until_it_is_mended(out, batch, site, broken):
    options = (front := publish(site, 5), "--discover", "--retries", 0, "--fail-on-errors")
    batch(*options)
    site.pages["/news/"] = broken
    for _ in range(2):
        assert "this run: 0 done, 0 empty, 0 skipped, 1 failed" in batch(*options, code=5)
        assert [row["url"] for row in read(out / "_errors")] == [front]
    publish(site, 5)
    assert "the folder: 5 done, 0 empty, 0 skipped, 0 failed" in batch(*options)
    assert causes(out) == []


def test_the_list_obeys_robots_and_fills_in_what_a_page_lacks(out, batch, site):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /story/2\nDisallow: /*page="
    paragraphs = "".join(f"<p>{text}</p>" for text in story_text(4))
    site.pages["/story/4.html"] = f"<!DOCTYPE html><div>{paragraphs}</div>"
    dated = '<meta property="article:published_time" content="2023-01-02">'
    site.pages["/story/5.html"] = story(5).replace("<head>", f"<head>{dated}")
    batch(front := publish(site, 6), "--discover")
    assert causes(out) == [("news/?page=2", "robots"), ("story/2.html", "robots")]
    rows = {number_of(row): row for row in read(out)}
    assert (rows[4]["title"], rows[4]["published"]) == (headline(4), "2024-05-05")
    assert (rows[4]["provenance"]["title"], rows[4]["origin"]["file"]) == ("list", front)
    assert rows[5]["published"] == "2023-01-02"


def test_an_entry_that_is_a_file_becomes_a_notice_with_that_attachment(out, batch, site):
    front = publish(site, 5)
    site.pages["/news/"] = site.pages["/news/"].replace("3.html", "3.pdf")
    site.pages["/story/3.pdf"] = site.pages["/story/4.html"] = b"%PDF-1.7"
    batch(front, *MONITOR)
    assert "1 failed, 4 unchanged" in batch(front, *MONITOR)
    (row,) = (row for row in read(out) if number_of(row) == 3)
    assert (row["title"], row["published"]) == (headline(3), "2024-05-04")
    assert row["attachments"] == [{"url": f"{site.root}/story/3.pdf", "name": headline(3)}]
    assert causes(out) == [("story/4.html", "input")]


def test_a_list_without_discover_earns_a_hint(batch, site):
    assert "add --discover" in batch(publish(site, 12, per_page=12))


@pytest.mark.parametrize(
    ("stated", "question"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")]
)
def test_a_refresh_is_conditional_and_each_change_is_a_revision(out, batch, site, stated, question):
    day, statuses = 1, []

    def answer(headers):
        mark = f"Wed, 0{day} May 2024 00:00:00 GMT"
        statuses.append(304 if headers[question] == mark else 200)
        return 304 if statuses[-1] == 304 else (200, {stated: mark}, story(1, story_text(day)))

    site.pages["/story/1.html"] = answer
    for day in (1, 1, 2, 2, 3):  # noqa: B007
        batch(f"{site.root}/story/1.html", f"{site.root}/a.css", "--refresh", "1h")
    assert statuses == [200, 304, 200, 304, 200]
    assert [(row["revision"], row["text"][:9]) for row in read(out)] == [
        (n, story_text(n)[0][:9]) for n in (1, 2, 3)
    ]


def test_only_recent_pages_are_refreshed_and_a_failed_refresh_is_told_once(
    out, batch, site, monkeypatch
):
    front = publish(site, 5)
    batch(front, "--discover")
    site.pages["/story/1.html"] = 500
    for _ in range(2):
        assert "1 failed, 4 unchanged" in batch(front, "--discover", "--refresh=2d", "--retries", 0)
        assert causes(out) == [("story/1.html", "fetch")]
    site.pages["/story/1.html"] = story(1, story_text(99))
    assert "1 revised, 4 unchanged" in batch(front, "--discover", "--refresh", "48 Hours")
    assert causes(out) == []

    later = time.time() + 3 * 86400
    monkeypatch.setattr(plan, "now", lambda: later)
    asked(site)
    batch(front, "--discover", "--refresh", "2d")
    assert asked(site) == ["/news/"]


def test_a_page_that_keeps_failing_is_retried_weekly(batch, site, monkeypatch):
    inputs = (f"{site.root}/a.html", f"{site.root}/a.html")
    batch(*inputs)
    asked(site)
    batch(*inputs)
    assert asked(site) == [], "not without the flag"
    tried = []
    for day in (0, 1, 8, 9, 14, 16):
        monkeypatch.setattr(plan, "now", lambda day=day: day * 86400)
        batch(*inputs, "--retry-failed")
        tried += [day] * len(asked(site))
    assert tried == [0, 1, 8, 16]


def test_walls_are_counted_apart_and_retried(out, batch, site):
    site.pages["/story/1.html"] = CHALLENGE
    site.pages["/story/2.html"] = lambda _: (403, {}, CHALLENGE)
    front = publish(site, 5)
    assert "3 done, 0 empty, 0 skipped, 0 failed, 2 walled" in batch(front, "--discover")
    assert causes(out) == [("story/1.html", "challenge"), ("story/2.html", "challenge")]
    site.pages["/story/1.html"] = story(1)
    assert "the folder: 4 done, 0 empty, 0 skipped, 0 failed, 1 walled" in batch(front, *MONITOR)


def test_a_paywalled_page_keeps_its_teaser_and_is_revised_once_it_opens(out, batch, site):
    wall = "<div class=paywall><p>本文为付费内容，订阅后继续阅读全文。</p></div>"
    teaser = story(1, story_text(1)[:1]).replace("</article>", f"{wall}</article>")
    site.pages["/story/1.html"] = lambda headers: story(1) if headers["Cookie"] else teaser
    address = f"{site.root}/story/1.html"
    assert "0 done, 0 empty, 0 skipped, 0 failed, 1 paywalled" in batch(address)
    assert "1 unchanged" in batch(address, "--retry-failed")
    assert "1 revised" in batch(address, "--retry-failed", "--cookie", "member=1")
    assert [(row["revision"], row["access"]) for row in read(out)] == [(1, "paywall"), (2, "open")]
    asked(site)
    batch(address, "--retry-failed")
    assert asked(site) == []


def test_a_job_takes_new_rules_and_tells_of_those_that_match_nothing(tmp_path, out, batch, site):
    def unchanging(headers):
        page = story(1, extra="<b id=by>王小明</b>")
        return 304 if headers["If-None-Match"] else (200, {"ETag": '"1"'}, page)

    site.pages["/story/1.html"] = unchanging
    batch(front := publish(site, 5), "--discover")
    rule = {"author_selector": "#by", "body_selector": "article p", "entries_selector": ".news a"}
    rule["title_selector"] = "#by"
    lines = (f"{key} = {json.dumps(css)}\n" for key, css in rule.items())
    (rules := tmp_path / "sites.toml").write_text(
        f'version = 1\n["127.0.0.1"]\n{"".join(lines)}["typo.example"]\nbody_selector = "p"\n'
    )
    messages = batch(front, *MONITOR, "--rules", rules)
    assert "'#by' of the rule for 127.0.0.1 matched nothing on 4 of 5 pages" in messages
    assert "no page of this run matched the rule for typo.example" in messages
    assert "entries_selector" not in messages
    assert "body_selector" not in messages
    assert [row["authors"] for row in read(out) if row["revision"] == 2] == [["王小明"]]


def test_a_new_rule_revises_the_pages_whose_fields_it_changes(tmp_path, out, batch, site):
    def refresh(rule, views):
        for n, extra in ((1, "<i id=a>王小明</i><i id=b>李四</i>"), (2, "")):
            text = [*story_text(n), f"阅读：{views}"]
            site.pages[f"/story/{n}.html"] = story(n, text, extra=f"<nav>{extra}</nav>")
        (rules := tmp_path / f"{views}.toml").write_text(f'["127.0.0.1"]\n{rule}')
        return batch(*(site.root + path for path in site.pages), "--rules", rules, "--refresh")

    refresh('remove_selectors = ["aside"]', 1)
    assert "1 revised, 1 unchanged" in refresh('author_selector = "#a"', 2)
    assert "2 unchanged" in refresh('author_selector = "#a"', 3)
    assert "2 unchanged" in refresh('author_selector = "i#a"', 4)
    assert "1 revised, 1 unchanged" in refresh('author_selector = "#b"', 5)
    assert "1 revised, 1 unchanged" in refresh("", 6)
    authors = [row["authors"] for row in read(out) if number_of(row) == 1]
    assert authors == [[], ["王小明"], ["李四"], []]


@pytest.mark.parametrize("format", ["markdown", "parquet"])
def test_the_other_formats_hold_revisions_and_reprints(out, batch, site, format):
    parquet = pytest.importorskip("pyarrow.parquet")
    batch(front := publish(site, 5), *MONITOR, "--format", format)
    site.pages["/story/1.html"] = story(1, story_text(2))
    batch(front, *MONITOR, "--format", format)
    rows = read(out / "_index") or parquet.read_table(out).to_pylist()
    assert [(row["revision"], row["duplicate_of"]) for row in rows] == [
        *[(1, None)] * 5,
        (2, f"{site.root}/story/2.html"),
    ]
    assert len(list(out.glob("*.md"))) == (6 if format == "markdown" else 0)


@pytest.mark.parametrize("start_path", ["/news/", "/feed.xml", "/index.xml"])
def test_credentials_stay_with_the_host_that_was_given(out, batch, site, other_site, start_path):
    received = {}

    def serve(server, path, answer):
        def note(headers):
            received.setdefault(server.root, set()).add((headers["Cookie"], headers["X-Key"]))
            return answer

        server.pages[path] = note
        return server.root + path

    links = [serve(site if n < 4 else other_site, f"/story/{n}.html", story(n)) for n in range(6)]
    serve(other_site, "/robots.txt", "User-agent: *\nAllow: /")
    later = serve(other_site, "/news/?page=2", list_page([4, 5]))
    front = list_page(range(6), later).replace("/story/5.html", links[5])
    serve(site, "/news/", front.replace("/story/4.html", links[4]))
    items = "".join(f"<item><link>{link}</link></item>" for link in links)
    serve(site, "/feed.xml", f"<rss><channel>{items}</channel></rss>")
    urls = "".join(f"<url><loc>{link}</loc></url>" for link in links)
    sitemap = serve(other_site, "/map.xml", f"<urlset>{urls}</urlset>")
    serve(
        site, "/index.xml", f"<sitemapindex><sitemap><loc>{sitemap}</loc></sitemap></sitemapindex>"
    )

    secrets = ("--cookie", "member=1", "-H", "X-Key: 2")
    assert "6 done" in batch(site.root + start_path, "--discover", *secrets)
    assert "6 unchanged" in batch(links[0], "--refresh", "1d", *secrets)
    assert received == {site.root: {("member=1", "2")}, other_site.root: {(None, None)}}
