import json
from datetime import date, datetime
from xml.etree import ElementTree

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fetching.loopback import listing, paragraph, reply, running, story
from zhengwen import Entry
from zhengwen.feed.atom import Story, atom, entry_id

ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture
def feed(run, server):
    """Runs the command on a path of a site with ten stories, and reads its output."""
    for n in range(10):
        server.serve(story(n, n + 10, n + 20, title=f"江城要闻第{n}期"), f"/news/{n}.html")

    def make(path, *flags):
        result = run("feed", server.url(path), "--delay", 0, "--retries", 0, *flags)
        assert result.code == 0, result.err
        parsed = feedparser.parse(result.out.encode())
        assert (parsed.version, parsed.bozo) == ("atom10", False)
        return parsed, result.err

    return make


def rss(*links):
    items = "".join(
        f"<item><title>第{n}条</title><link>{link}</link><description>简介{n}</description>"
        "<pubDate>Wed, 01 May 2024 00:30:00 +0800</pubDate></item>"
        for n, link in enumerate(links)
    )
    return f"<rss><channel><title>江城新闻</title>{items}</channel></rss>"


def test_a_list_page_gives_its_articles_in_order(feed, server):
    server.serve(listing(range(4), "/news/index_2.html"), "/news/")
    server.serve(listing(range(3, 9)), "/news/index_2.html")
    parsed, said = feed("/news/")
    assert (said, len(parsed.entries)) == ("", 4)
    for n, entry in enumerate(parsed.entries):
        assert (entry.link, entry.title) == (server.url(f"/news/{n}.html"), f"江城要闻第{n}期")
        assert paragraph(n + 20) in entry.content[0].value
        assert entry.published.startswith("2024-05-01T00:00:00")
    parsed, _ = feed("/news/", "--max-pages", 3, "--max-entries", 8)
    assert [entry.title for entry in parsed.entries] == [f"江城要闻第{n}期" for n in range(8)]
    assert "/news/8.html" not in server.paths


def test_the_selector_for_the_list_leaves_its_articles_alone(feed, server):
    server.serve(listing(range(2)), "/news/")
    aside = '<aside><ul class="list"><li><a href="/news/9.html">侧栏里的一条新闻</a></ul></aside>'
    server.serve(story().replace("<footer>", f"{aside}<footer>"), "/news/0.html")
    parsed, said = feed("/news/", "--entries-selector", ".list li")
    assert (said, len(parsed.entries)) == ("", 2)
    assert paragraph(1) in parsed.entries[0].content[0].value
    assert "侧栏" not in parsed.entries[0].content[0].value


def test_summaries_gain_their_text_and_stay_where_there_is_none(feed, server):
    server.serve(reply("User-agent: *\nDisallow: /news/2"), "/robots.txt")
    server.serve(reply(b"%PDF-1.7"), "/a.pdf")
    links = ("/news/1.html", "/none", "/news/2.html", "/a.pdf", "/news/1.html?utm_source=a")
    server.serve(rss(*links), "/rss")
    parsed, said = feed("/rss")
    assert parsed.feed.title == "江城新闻"
    assert [entry.summary for entry in parsed.entries] == [f"简介{n}" for n in range(4)]
    assert ["content" in entry for entry in parsed.entries] == [True, False, False, False]
    assert parsed.entries[0].published == "2024-05-01T00:30:00+08:00"
    assert all(cause in said for cause in ("404", "robots.txt disallows", "a PDF"))
    assert "/news/2.html" not in server.paths


def test_cookies_stay_with_the_host_of_the_list(feed, server, monkeypatch):
    with running(monkeypatch) as other:
        server.serve(rss("/news/1.html", other.serve(story())), "/rss")
        feed("/rss", "--cookie", "a=secret")
    assert server.headers_of("/news/1.html")["Cookie"] == "a=secret"
    assert [headers["Cookie"] for _, headers in other.requests] == [None, None]


@pytest.mark.parametrize(
    ("route", "code", "cause"),
    [
        (story(), 1, "no list was found"),
        ("<sitemapindex><sitemap><loc>/a.xml</loc></sitemap></sitemapindex>", 3, "/a.xml"),
        ("<rss><channel><item><ti", 1, "broken"),
        (reply(status=404), 3, "404"),
    ],
    ids=range(4),
)
def test_a_failure_leaves_the_last_feed_as_it_was(run, server, tmp_path, route, code, cause):
    (output := tmp_path / "news.atom").write_text("earlier")
    result = run("feed", server.serve(route), "--delay", 0, "-o", output)
    assert (result.code, output.read_text()) == (code, "earlier")
    assert cause in result.err


@given(st.text(min_size=1), st.one_of(st.dates(), st.datetimes(), st.just(date.min), st.none()))
def test_any_title_and_date_give_well_formed_atom(title, published):
    entry = Entry(url="https://a.example/a b", title=f"<b>{title}", published=published)
    written = atom("https://a.example/", title, [Story(entry, None)])
    read = ElementTree.fromstring(written.encode()).find(f"{ATOM}entry")
    kept = "".join(filter(str.isprintable, read.findtext(f"{ATOM}title")))
    assert kept == "".join(filter(str.isprintable, entry.title))
    assert read.findtext(f"{ATOM}id") == "https://a.example/a%20b"
    assert datetime.fromisoformat(read.findtext(f"{ATOM}updated")).tzinfo is not None


def test_two_runs_give_the_same_ids_and_dates(feed, server):
    def stamps(campaign):
        links = [f"/gone?utm_campaign={campaign}", *(f"/news/1.html#v{n}" for n in (1, 2, 3))]
        items = "".join(f"<item><title>{n[-2:]}</title><link>{n}</link></item>" for n in links)
        server.serve(f"<rss><channel>{items}</channel></rss>", "/rss")
        entries = feed("/rss")[0].entries
        assert [entry.title for entry in entries[1:]] == ["v1", "v2", "v3"]
        return [(entry.id, entry.updated) for entry in entries]

    first = stamps("a")
    assert server.paths.count("/news/1.html") == 1
    assert first == stamps("b")
    assert first[0] == (server.url("/gone"), "1970-01-01T00:00:00+00:00")
    assert first[3] == (server.url("/news/1.html#v3"), "2024-05-01T00:00:00+08:00")


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("/a/?z=1&utm_source=x&b=2&fbclid=y", "/a/?z=1&b=2"),
        ("/1.html;jsessionid=AB12?PHPSESSID=x#xtor=RSS-1", "/1.html"),
        ("/(S(abc123))/a.aspx?id=1#part", "/a.aspx?id=1#part"),
    ],
)
def test_an_id_is_the_address_without_tracking(path, kept):
    assert entry_id(f"https://www.a.example{path}") == f"https://www.a.example{kept}"


def test_the_zone_of_the_page_wins(feed, server):
    meta = '<meta property="article:published_time" content="2024-05-01T09:30:00+09:00">'
    server.serve(story().replace("<title>", f"{meta}<title>"), "/a")
    server.serve(rss("/a"), "/rss")
    assert feed("/rss")[0].entries[0].published == "2024-05-01T09:30:00+09:00"


def test_a_large_sitemap_in_an_index_gives_its_lastmod(feed, server):
    url = "<url><loc>/news/1.html</loc><lastmod>2024-06-02T08:00+02:00</lastmod></url>"
    server.serve(f"<urlset>{url}{' ' * (25 << 20)}</urlset>", "/a.xml")
    server.serve("<sitemapindex><sitemap><loc>/a.xml</loc></sitemap></sitemapindex>", "/index")
    assert [entry.updated for entry in feed("/index")[0].entries] == ["2024-06-02T08:00:00+02:00"]


def test_a_text_sitemap_and_a_json_feed_in_pages_give_all_their_entries(feed, server):
    urls = [server.url(f"/news/{n}.html") for n in range(3)]
    server.serve("\n".join(urls), "/sitemap.txt")
    for n, url in enumerate(urls):
        server.serve(json.dumps({"items": [{"url": url}], "next_url": f"/{(n + 1) % 3}"}), f"/{n}")
    for path in ("/sitemap.txt", "/0"):
        assert [entry.link for entry in feed(path)[0].entries] == urls
