import json
import logging
import os
import random
import sys
from calendar import month_name
from dataclasses import replace
from datetime import date
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import quote

import pytest

import zhengwen
from tests.batch.mirrors import markdown_files, relative_links
from tests.batch.portal import asked, headline, list_page, publish, story, story_text
from tests.batch.samples import read, start, until
from zhengwen.batch.running.crawled import is_only_a_list

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
MARKDOWN = ("--crawl", "--format", "markdown")


def page(title, *links, head="", body=""):
    """Its menu has the links."""
    menu = "".join(f'<a href="{link}">menu</a> ' for link in links)
    text = "".join(f"<p>{line}</p>" for line in story_text(title))
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title>{head}</head><body><nav>{menu}</nav>"
        f"<article><h1>{title}</h1>{text}{body}{text[:60]}。</p></article></body></html>"
    )


def sentence(link):
    return f"<p>{story_text(link)[0]}<a href='{link}'>详见</a>{story_text(link)[1]}</p>"


def paths(site, folder):
    return sorted(row["url"].removeprefix(site.root) for row in read(folder))


def causes(site, folder):
    return {row["requested_url"].removeprefix(site.root): row["cause"] for row in read(folder)}


def test_menus_and_sitemaps_are_followed_within_the_folder(out, batch, site, other_site):
    listed = "".join(f"<url><loc>{site.root}{p}</loc></url>" for p in ("/v2/alone", "/outside"))
    site.pages |= {
        "/": (302, "/v2/"),
        "/robots.txt": f"User-agent: *\nDisallow: /v2/private\nSitemap: {site.root}/map.xml",
        "/map.xml": f"<urlset>{listed}</urlset>",
        "/v2/": page("Home", "a", "/v2b/", "/outside", "x.pdf", f"{other_site.root}/v2/", "data"),
        "/v2/a": page("A", "deep/b.html", "private", "away"),
        "/v2/deep/b.html": page("B", "../"),
        "/v2/alone": page("Alone"),
        "/v2/away": (302, "/elsewhere"),
        "/v2/data": (200, {"Content-Type": "text/plain"}, "print(1)"),
        "/elsewhere": page("Elsewhere"),
    }
    batch(site.root, "--crawl", "--remove-selector", "nav")
    assert paths(site, out) == ["/v2/", "/v2/a", "/v2/alone", "/v2/deep/b.html"]
    skipped = {"/v2/away": "scope", "/v2/data": "input", "/v2/private": "robots"}
    assert causes(site, out / "_skipped") == skipped
    assert not ({"/v2b/", "/outside", "/v2/x.pdf"} & set(asked(site)) or other_site.requests)


@pytest.mark.parametrize(
    ("first", "options", "expected"),
    [
        ("/docs", [], "/docs /docs/a /docs/old/b"),
        ("/docs/a", [], "/docs /docs/a /docs/old/b"),
        ("/docs", ["--exclude", "old/"], "/docs /docs/a"),
        ("/docs", ["--include", "/blog/*"], "/blog/c /docs"),
        (
            "/docs",
            ["--include", "http://127.*/", "--exclude", "/docs/*/b"],
            "/blog/c /docs /docs/a",
        ),
    ],
)
def test_patterns_change_the_scope(out, batch, site, first, options, expected):
    names = ("/docs", "/docs/a", "/docs/old/b", "/blog/c")
    site.pages |= {name: page(name, *names) for name in names}
    batch(site.root + first, "--crawl", *options)
    assert paths(site, out) == expected.split()


def test_each_page_comes_once_and_a_wrong_canonical_link_loses_nothing(out, batch, site):
    spellings = (
        "a/",
        "a",
        "a/index.html",
        "a/#top",
        "a/?utm_source=x",
        "a/?sort=up",
        "old",
        "print",
    )
    home, to_a = '<link rel="canonical" href="/">', '<link rel="canonical" href="/a/">'
    site.pages |= {
        "/": page("Home", "b", "c", *spellings, head=home, body=sentence("/old")),
        **dict.fromkeys(("/a/", "/a/?sort=up", "/print"), page("A", head=to_a)),
        "/old": (301, "/a/"),
        "/b": page("B", head=home),
        "/c": page("C", head=home),
    }
    batch(site.root, *MARKDOWN)
    files = markdown_files(out)
    assert set(files) == {"index.md", "a/index.md", "b.md", "c.md"}
    assert "](a/index.md)" in files["index.md"]
    assert set(causes(site, out / "_skipped").values()) == {"duplicate"}


def test_lists_are_skipped_but_not_the_start_or_a_table_of_contents(out, batch, site):
    address = publish(site, 12, per_page=6)
    chapters = "".join(
        f'<li><a href="/story/{n}.html">Section {n} of the guide</a>' for n in range(1, 9)
    )
    site.pages["/about"] = (
        f"<!DOCTYPE html><title>Chapter 2</title><h1>Chapter 2</h1><ul>{chapters}</ul>"
    )
    batch(address, "--crawl", "--include", "/")
    stories = [f"/story/{n}.html" for n in range(1, 13)]
    assert paths(site, out) == sorted(["/about", "/news/", *stories])
    assert causes(site, out / "_skipped") == {"/news/?page=2": "list"}


def index_page(url, entries, text, title="News", **more):
    fields = {"kind": "index", "published": None, "attachments": ()} | more
    return SimpleNamespace(url=url, entries=entries, text=text, title=title, **fields)


@pytest.mark.parametrize(
    ("own", "is_list"),
    [
        ("", True),
        ("Posted in News by Ada", True),
        (story_text(1)[0], False),
        ("春眠不觉晓\n" * 30, False),
    ],
)
def test_a_list_with_text_of_its_own_is_kept(own, is_list):
    entries = [
        zhengwen.Entry(url=f"/{n}", title=headline(n), summary=story_text(n)[1]) for n in (1, 2)
    ]
    text = "\n".join(f"2024-05-01 {entry.title}\n{entry.summary}" for entry in entries)
    article = index_page("/tags/a", entries, f"{own}\n{text}")
    assert is_only_a_list(article) == is_list
    article.url = "/archives/17.html"
    article.entries = [replace(entry, published=date(2024, 5, 1)) for entry in entries]
    assert not is_only_a_list(article)


@pytest.mark.parametrize(
    ("url", "is_list"), [("/page/2/", True), ("/categories/a/b/", True), ("/best-of-2024/", False)]
)
def test_long_excerpts_are_no_text_of_its_own_at_the_address_of_a_list(url, is_list):
    day = date(2024, 5, 1)
    entries = [zhengwen.Entry(url=f"/{n}", title=headline(n), published=day) for n in range(6)]
    text = "\n".join(line for n in range(6) for line in (headline(n), *story_text(n)))
    assert is_only_a_list(index_page(url, entries, text)) == is_list


@pytest.mark.parametrize("sign", [{"published": date(2024, 5, 1)}, {"attachments": ["a.zip"]}])
def test_a_short_post_below_a_category_is_kept(sign):
    entries = [zhengwen.Entry(url="/a.zip", title="Notes", published=date(2024, 5, 1))]
    assert not is_only_a_list(index_page("/category/books/a/", entries, "Notes", **sign))


def calendar(path):
    n = int(path.partition("=")[2] or 24_300)
    links = (f'<a href="/?m={m}">{month_name[m % 12 + 1]} {m // 12}</a>' for m in (n - 1, n + 1))
    title = f"{month_name[n % 12 + 1]} {n // 12}"
    return (
        f"<!DOCTYPE html><title>{title}</title><h1>{title}</h1><p>No events.</p>{' '.join(links)}"
    )


TRAPS = {
    "calendar": calendar,
    "query": lambda path: page("Search", f"{path}{'&' if '?' in path else '?'}q=x{len(path)}"),
    "folders": lambda _: page("Anything", "a/", "b/"),
    "numbers": lambda path: (
        f"<!DOCTYPE html><p>Nothing on {path}<a href=/{int(path[1:] or 0) + 1}>Next"
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_an_endless_site_ends(batch, site, trap):
    site.pages |= {"/robots.txt": 404, "/sitemap.xml": 404, "*": TRAPS[trap]}
    assert "only repeat others" in batch(site.root, "--crawl", "--max-pages", 40)
    assert len(asked(site)) < 35


def chain(site, count):
    for n in range(count):
        site.pages[f"/{n or ''}"] = page(f"Page {n}", body=sentence(f"/{(n + 1) % count or ''}"))


def test_a_later_run_goes_on_from_the_limit_and_links_the_earlier_files(out, batch, site):
    chain(site, 20)
    assert "limit of 3 pages, with 1 more" in batch(site.root, *MARKDOWN, "--max-pages", 3)
    assert f"]({site.root}/3)" in markdown_files(out)["2.md"]
    (out / "_state/ledger-1.cache").unlink()
    (out / "1.md").unlink()
    assert "limit" not in batch(site.root, *MARKDOWN)
    assert (len(files := markdown_files(out)), "](3.md)" in files["2.md"]) == (20, True)
    assert asked(site).count("/1") == 1
    assert "other options" in batch(f"{site.root}/5", *MARKDOWN, code=2)


def test_a_refresh_rewrites_adds_and_reports(out, batch, site):
    def section(name):
        return f'<h2 id="s">{name}</h2><p>{story_text(7)[0]}</p>'

    site.pages |= {
        "/": page("Home", "b", "c", "tags/", body=sentence("a#s")),
        "/a": page("A", body=section("Old name")),
        "/b": page("B"),
        "/c": page("C"),
        "/tags/": list_page(range(1, 7)),
        **{f"/story/{n}.html": story(n) for n in range(1, 8)},
    }
    batch(site.root, *MARKDOWN)
    untouched = (out / "c.md").stat().st_ino
    site.pages |= {
        "/a": page("A", body=section("New name")),
        "/b": 410,
        "/tags/": list_page(range(1, 8)),
    }
    messages = batch(site.root, *MARKDOWN, "--refresh")
    files = markdown_files(out)
    assert ("1 revised" in messages, "now have an error record: 1" in messages) == (
        True,
        True,
    )
    assert "](a.md#new-name)" in files["index.md"]
    assert {"story/7.md", "b.md"} < set(files)
    assert causes(site, out / "_errors")["/b"] == "gone"
    assert (out / "c.md").stat().st_ino == untouched
    site.pages["/"] = site.pages["/"].replace("'a#s'", "'c'")
    assert "11 done, 0 empty" in batch(site.root, *MARKDOWN, "--refresh", "1d")
    assert "](c.md)" in markdown_files(out)["index.md"]


def test_a_rule_may_shorten_a_page_but_an_error_page_may_not(tmp_path, out, batch, site):
    aside = f"<span class=side>{story_text(9)[0]}{story_text(9)[1]}</span>"
    site.pages |= {"/": page("Home", "a", "b"), "/a": story(1, ["欢迎留言。", aside])}
    site.pages["/b"] = story(2, [*story_text(2), aside])
    batch(site.root, *MARKDOWN)
    before = markdown_files(out)
    site.pages["/b"] = story(2, ["服务器繁忙，请稍后再试。", aside])
    (rules := tmp_path / "sites.toml").write_text('["127.0.0.1"]\nremove_selectors = [".side"]')
    for _ in range(2):
        batch(site.root, *MARKDOWN, "--rules", rules, "--refresh")
        assert causes(site, out / "_errors") == {"/b": "substitute"}
    files = markdown_files(out)
    assert [story_text(9)[0] in each["a.md"] for each in (before, files)] == [True, False]
    assert files["b.md"] == before["b.md"]


def test_a_failed_page_is_tried_again_and_leads_on(out, batch, site):
    site.pages |= {"/": page("Home", "a"), "/a": 500, "/b": page("B")}
    batch(site.root, "--crawl", "--retries", 0)
    site.pages["/a"] = page("A", "b")
    batch(site.root, "--crawl")
    assert (paths(site, out), read(out / "_errors")) == (["/", "/a", "/b"], [])


def test_what_robots_txt_excludes_is_no_failure_and_waits_for_a_refresh(out, batch, site):
    site.pages |= {"/": page("Home", "a", "b"), "/a": page("A"), "/b": (302, "/a")}
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /a"
    for _ in range(2):
        assert "1 done, 0 empty, 2 skipped" in batch(site.root, "--crawl", "--fail-on-errors")
    del site.pages["/robots.txt"]
    batch(site.root, "--crawl", "--refresh")
    assert paths(site, out) == ["/", "/a"]


def test_a_refresh_does_not_repeat_the_records_of_skipped_pages(out, batch, site):
    site.pages |= {"/": page("Home", "a", "tags/"), "/tags/": list_page(range(1, 7))}
    site.pages |= {f"/story/{n}.html": story(n) for n in range(1, 7)}
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /a$"
    for refresh in ((), ("--refresh",), ("--refresh",)):
        batch(site.root, "--crawl", *refresh)
        assert sorted(row["cause"] for row in read(out / "_skipped")) == ["list", "robots"]


def test_the_host_heads_the_listing_if_a_filter_skips_the_start(out, batch, site):
    batch(publish(site, 5), *MARKDOWN, "--include", "/", "--kind", "article")
    assert (out / "llms.txt").read_text("utf-8").startswith("# 127.0.0.1\n")


def test_a_crawl_delay_holds_for_all_workers(batch, site):
    names = [f"/{n}" for n in range(34)]
    site.pages |= {name: page(name) for name in names}
    site.pages |= {"/": page("Home", *names), "/robots.txt": "User-agent: *\nCrawl-delay: 0.05"}
    batch(site.root, "--crawl", "--workers", 2)
    times = [moment for path, moment in site.requests if path in names]
    assert min(b - a for a, b in pairwise(times)) >= 0.05


@pytest.mark.parametrize("address", ["", "https://example.org/blog/"])
def test_a_saved_site_is_crawled_from_its_files(tmp_path, out, batch, address):
    (saved := tmp_path / "saved/文 章").mkdir(parents=True)
    head = f'<link rel="canonical" href="{address}">' * bool(address)
    home = page(
        "Home", "文 章", "../secret.html", "%2e%2e%2fsecret.html", head=head, body=sentence("x.pdf")
    )
    (saved.parent / "index.html").write_text(home, "utf-8")
    (saved / "index.html").write_text(page("A", body=sentence("../index.html")), "utf-8")
    (tmp_path / "secret.html").write_text(page("Secret"), "utf-8")
    batch(saved.parent / "index.html", *MARKDOWN)
    files, root = markdown_files(out), address or f"{saved.parent.as_uri()}/"
    assert set(files) == {"index.md", "文-章/index.md"}
    assert (
        f"]({root}x.pdf)" in files["index.md"],
        "](../index.md)" in files["文-章/index.md"],
    ) == (True, True)
    assert next(zhengwen.crawl(saved.parent)).url == f"{root}index.html"


def test_a_site_built_by_scripts_is_rendered(out, batch, site):
    try:
        zhengwen.Browser().close()
    except zhengwen.ZhengwenError as error:
        if os.environ.get("ZHENGWEN_REQUIRE_BROWSER"):
            raise
        pytest.skip(str(error))
    views = {"": page("Home", body=sentence("#/guide/a")), "#/guide/a": page("A", "/b")}
    script = f"document.documentElement.innerHTML = {json.dumps(views)}[location.hash]"
    site.pages["/"] = f"<!DOCTYPE html><body><script>{script}</script>"
    site.pages["/b"] = page("B")
    batch(site.root, *MARKDOWN, "--render")
    files = markdown_files(out)
    assert set(files) == {"index.md", "guide/a.md", "b.md"}
    assert "](guide/a.md)" in files["index.md"]


def split_story(site):
    def part(n, more):
        picture = f'<p><img src="/{n}.png" width="600" height="400"></p>'
        return story(1, [*story_text(n), picture, *story_text(-n)]).replace(
            "</article>", f"</article>{more}"
        )

    site.pages |= {
        "/story/1.html": part(101, '<div class="pager"><a href="/story/1_2.html">下一页</a></div>'),
        "/story/1_2.html": part(102, ""),
        "/101.png": PNG,
        "/robots.txt": "User-agent: *\nDisallow: /102.png",
    }


@pytest.mark.parametrize("mode", [["--crawl", "--include", "/"], ["--discover"]])
def test_later_pages_are_joined_and_images_saved(out, batch, site, mode):
    split_story(site)
    options = ("--format", "markdown", "--follow-pages", "--save-images")
    assert "keep their addresses: 1" in batch(publish(site, 5), *mode, *options)
    [text] = [text for text in markdown_files(out).values() if story_text(102)[0] in text]
    assert (story_text(101)[0] in text, f"{site.root}/102.png" in text) == (True, True)
    [image] = (out / "_images").iterdir()
    assert image.read_bytes() == PNG
    assert [found for _, link, found in relative_links(out) if image.name in link] == [True]


def test_parquet_and_chunks(out, batch, site):
    parquet = pytest.importorskip("pyarrow.parquet")
    chain(site, 3)
    batch(site.root, "--crawl", "--format", "parquet", "--chunks", 200)
    rows = parquet.read_table(out).to_pylist()
    assert (len({row["url"] for row in rows}), len(rows) > 3) == (3, True)


def test_from_python(site, caplog):
    site.pages |= {"/": page("Home", "a", "b", "c"), "/a": page("A"), "/b": page("B")}
    with caplog.at_level(logging.WARNING, "zhengwen"):
        articles = list(zhengwen.crawl(site.root, delay=0, exclude="/b", links=False))
    assert [(article.title, article.word_count > 99) for article in articles] == [
        ("Home", True),
        ("A", True),
    ]
    assert "/c gave no article" in caplog.text
    assert len(list(zhengwen.crawl(site.root, delay=0, max_pages=1))) == 1
    assert caplog.messages[-1].endswith("with 3 more found: raise max_pages")
    with pytest.raises(zhengwen.FetchError, match="404"):
        next(zhengwen.crawl(f"{site.root}/c", delay=0))


def test_a_login_is_sent_and_never_stored(out, batch, site):
    def guarded(answer):
        return lambda headers: answer if "Authorization" in headers else 401

    site.pages |= {"/": guarded(page("Home", "a")), "/a": guarded(page("A"))}
    assert "2 done" in batch(site.root.replace("//", "//reader:s3cret@"), *MARKDOWN)
    assert [path for path in out.rglob("*.*") if b"s3cret" in path.read_bytes()] == []


def test_what_cannot_work_is_refused(out, batch, site):
    assert "add --crawl" in batch(site.root, "--exclude", "x", code=2)
    assert "one start" in batch(site.root, site.root, "--crawl", code=2)
    (out / "notes").mkdir(parents=True)
    assert "holds notes" in batch(site.root, *MARKDOWN, code=2)


def test_the_bar_counts_pages(batch, site, monkeypatch):
    chain(site, 3)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("tqdm.tqdm.update", lambda bar, _: bar.refresh())
    assert "3 found, 3 done, 0 empty, 0 skipped, 0 failed" in batch(site.root, "--crawl")


def random_site(site, chance, count):
    """Pages whose names clash, with repeated headings, that link to each other's sections."""
    folders, stems = (
        ("", "A/", "a/", "_index/", "x.md/"),
        ("x", "X", "con", "文", "a:b", "a-b", "x.md"),
    )
    names = [
        "/",
        *chance.sample(
            [f"/{f}{s}{e}" for f in folders for s in stems for e in ("", ".html")], count
        ),
    ]
    headings = ("Usage", "Usage 1", "C++ &amp; <code>a_b()</code>", "安装（可选）", "Page 1")
    for n, name in enumerate(names):
        targets = [names[(n + 1) % len(names)], *chance.choices([*names, "/lost"], k=3)]
        body = "".join(
            f'<section id="s{k}"><h2>{chance.choice(headings)}</h2>'
            f"{sentence(f'{link}#s{chance.randrange(5)}')}</section>"
            for k, link in enumerate(targets)
        )
        site.pages[quote(name, "/:")] = page(f"Page {n}", body=body)
    return len(names)


@pytest.mark.parametrize("seed", range(2))
def test_a_crawl_that_is_killed_at_random_gives_the_same_files(tmp_path, out, batch, site, seed):
    count = random_site(site, chance := random.Random(seed), 60)
    batch(site.root, *MARKDOWN)
    links = list(relative_links(out))
    assert [link for link in links if not link[2]] == []
    assert sum("#" in address for _, address, _ in links) > count
    assert len({name.lower() for name in markdown_files(out)}) == count

    killed = tmp_path / "killed"
    for _ in range(3):
        goal = len(site.requests) + chance.randrange(4, 35)
        with start(site.root, *MARKDOWN, "-o", killed, "--delay", 0, "--workers", 2) as process:
            until(lambda: len(site.requests) >= goal or process.poll() is not None)  # noqa: B023
            process.kill()
    batch(site.root, *MARKDOWN, "-o", killed)
    assert markdown_files(killed) == markdown_files(out)
    assert (killed / "llms.txt").read_bytes() == (out / "llms.txt").read_bytes()
    for folder in ("_index", "_skipped", "_errors"):
        assert paths(site, killed / folder) == paths(site, out / folder)
