from itertools import pairwise

from tests.batch.samples import numbers, page, read, zipped
from zhengwen.batch.running import plan


def url_list(tmp_path, site, paths):
    path = tmp_path / "URLS.TXT"
    path.write_text(
        "网址\r\n\r\n" + "\r\n".join(site.root + p for p in paths), "utf-16", newline=""
    )
    return path


def errors(site, out):
    return {row["url"].removeprefix(site.root): row["cause"] for row in read(out / "_errors")}


def test_a_list_obeys_robots_even_through_a_redirect(tmp_path, out, batch, site):
    site.pages.update({"/1": page(1), "/2": page(2), "/a/secret": page(3), "/pdf": b"%PDF-1.7"})
    site.pages.update({"/moved": (301, "/2"), "/trap": (302, "/a/secret")})
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /*/secret"
    paths = ["/1", "/1#again", "/moved", "/a/secret", "/trap", "/gone", "/pdf"]
    assert "2 done, 0 empty, 0 skipped, 4 failed" in batch(url_list(tmp_path, site, paths))
    expected = {"/a/secret": "robots", "/trap": "robots", "/gone": "fetch", "/pdf": "input"}
    assert errors(site, out) == expected
    assert "/a/secret" not in dict(site.requests)
    moved = read(out)[1]
    assert (moved["url"], moved["requested_url"]) == (f"{site.root}/2", f"{site.root}/moved")
    assert moved["origin"] == {"file": str(tmp_path / "URLS.TXT"), "offset": 5}


def test_nothing_is_fetched_while_robots_txt_fails(tmp_path, out, batch, site):
    site.pages.update({"/robots.txt": 503, "/1": page(1)})
    batch(url_list(tmp_path, site, ["/1", "/2"]), "--retries", 0)
    assert [path for path, _ in site.requests] == ["/robots.txt"]
    assert errors(site, out) == {"/1": "fetch", "/2": "fetch"}


def test_the_delay_holds_across_workers(tmp_path, out, batch, site, monkeypatch):
    monkeypatch.setattr(plan, "URLS_PER_TASK", 2)
    site.pages.update({f"/{n}": page(n) for n in range(6)})
    batch(url_list(tmp_path, site, site.pages), "--workers", 3, "--delay", 0.15)
    assert numbers(read(out)) == list(range(6))
    # A lower bound, which a slow machine cannot break.
    assert min(b - a for (_, a), (_, b) in pairwise(site.requests)) >= 0.15


def test_a_longer_crawl_delay_is_obeyed(tmp_path, batch, site):
    site.pages.update({"/robots.txt": "User-agent: zhengwen\nCrawl-delay: 0.2"})
    batch(url_list(tmp_path, site, ["/1", "/2"]))
    assert [b - a >= 0.2 for (_, a), (_, b) in pairwise(site.requests)] == [True, True]


def test_a_sitemap_index_is_followed_once_and_tells_what_is_missing(out, batch, site):
    def sitemap(root, item, *paths):
        items = "".join(f"<{item}><loc>{site.root}{path}</loc></{item}>" for path in paths)
        return f"<{root}>{items}</{root}>".encode()

    site.pages.update({f"/{n}": page(n) for n in range(4)})
    site.pages["/map"] = sitemap("sitemapindex", "sitemap", "/a.xml.gz", "/b.xml", "/map", "/c.xml")
    site.pages["/a.xml.gz"] = zipped(sitemap("urlset", "url", "/0", "/1"))
    site.pages["/b.xml"] = sitemap("urlset", "url", "/1", "/2")
    batch(f"{site.root}/map", f"{site.root}/3")
    assert numbers(read(out)) == [0, 1, 2, 3]
    assert errors(site, out) == {"/c.xml": "fetch"}


def test_a_feed_that_changed_loses_and_doubles_nothing(out, batch, site):
    def feed(*items):
        links = "".join(f"<item><link>/{n}</link></item>" for n in items)
        return f"<rss><channel>{links}</channel></rss>"

    site.pages.update({f"/{n}": page(n) for n in range(4)} | {"/feed": feed(1, 0)})
    batch(f"{site.root}/feed")
    for unfinished in ("part-000000.jsonl", "_state/done/000000.json"):
        (out / unfinished).unlink()
    site.pages["/feed"] = feed(2, 1)
    batch(f"{site.root}/feed")
    site.pages["/feed"] = feed(3, 2, 1)
    batch(f"{site.root}/feed")
    assert numbers(read(out)) == [0, 1, 2, 3]
