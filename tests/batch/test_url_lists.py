import io
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.batch.samples import numbers, page, read, record, url, zipped
from tests.fetching.loopback import reply, running
from zhengwen.batch.errors import PageError
from zhengwen.batch.sources.feeds import read_feed
from zhengwen.batch.sources.kinds import Source, by_content
from zhengwen.batch.sources.streams import FileStream, gunzipped, narrowed
from zhengwen.batch.sources.url_lists import read_list

URLS = ["https://a.example/1?x=1,2&y=3", "http://b.example/新闻/图书馆今天开放"]


def stream(data):
    return narrowed(gunzipped(FileStream(io.BytesIO(data))))


@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    top=st.sampled_from(["", "url", "要抓取的网址：", "# see https://c.example/", "[links.txt]"]),
    shape=st.sampled_from(["{}", "  {}\t", '"{}"', "'{}'", "{} 标题", "1. {}"]),
    pack=st.sampled_from([bytes, zipped]),
)
def test_a_list_reads_the_same_however_it_was_saved(encoding, ending, top, shape, pack):
    text = stream(pack(ending.join([top, *map(shape.format, URLS)]).encode(encoding)))
    assert by_content(text.read_at(0, 999)) is Source.URL_LIST
    assert [item.url for item in read_list(text, table=False)] == URLS


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheet_gives_the_url_of_each_row(delimiter):
    rows = [["My links", "", ""], ["n", "url", "note"], ["", "", ""]]
    rows += [['"a\tb"', f'"{url}"', "x"] for url in URLS]
    data = "\r\n".join(map(delimiter.join, rows)).encode()
    assert [item[:2] for item in read_list(stream(data), table=True)] == [*enumerate(URLS, 4)]


def test_a_line_without_a_url_is_a_problem_unless_it_is_a_title():
    data = b"Links\nwww.a.example/1\nhttps://a.example/2\nftp.a.example"
    found = list(read_list(stream(data), table=False))
    assert [item[:2] for item in found] == [(2, None), (3, "https://a.example/2"), (4, None)]
    assert "www.a.example/1" in found[0].problem


FEEDS = {
    "rss": """<rss><channel><link>https://a.example/</link><image><url>https://a.example/i</url>
        </image><item><title>A &nbsp; & B</title><link><![CDATA[https://a.example/1?a&b]]></link>
        </item><item><guid>https://a.example/2</guid></item></channel></rss>""",
    "rdf": """<rdf:RDF><channel><link>https://a.example/</link></channel><item><link>
        https://a.example/1?a&b </link></item><item><link>/2</link></item></rdf:RDF>""",
    "atom": """<feed xml:base="https://a.example/x/"><link href="/"/><entry><link rel="edit"
        href="/e"/><link href="../1?a&amp;b"/></entry><entry><source><link href="/s"/></source>
        <link rel="alternate" href="/2"/></entry></feed>""",
    "sitemap": """<urlset><url><image:image><image:loc>https://a.example/i</image:loc></image:image>
        <xhtml:link rel="alternate" href="/en"/><loc>https://a.example/1?a&amp;b</loc></url>
        <url><loc>https://a.example/2</loc></url></urlset><!-- cached --> 0.2 s""",
}


@pytest.mark.parametrize("name", FEEDS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_feed_gives_the_link_of_each_item(name, encoding):
    xml = f'\n<?xml version="1.0" encoding="{encoding}"?><!-- <b>新闻 -->{FEEDS[name]}'
    text = stream(zipped(xml.encode(encoding)))
    assert by_content(text.read_at(0, 9999)) is Source.FEED
    found = [item.url for item in read_feed(text, "https://a.example/feed")]
    assert found == ["https://a.example/1?a&b", "https://a.example/2"]


def test_entities_are_never_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    bomb = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    xml = f"""<!DOCTYPE urlset [<!ENTITY e0 "ha">{bomb}<!ENTITY s SYSTEM "{secret.as_uri()}">]>
        <urlset><url><loc>https://a.example/&e12;&s;</loc></url></urlset>"""
    found = [item.url for item in read_feed(stream(xml.encode()), None)]
    assert found == ["https://a.example/&e12;&s;"]


def test_a_broken_feed_gives_its_first_links_and_then_the_cause():
    items = read_feed(stream(b"<urlset><url><loc>https://a.example/1</loc></url><url><lo"), None)
    assert next(items).url == "https://a.example/1"
    with pytest.raises(PageError, match="broken after 1 links"):
        next(items)


def listed(feed):
    return list(read_feed(stream(feed.encode()), "https://a.example/feed"))


@pytest.mark.parametrize(
    "fault", ["&#8;", "&#x0;", "\x08", "&#xD800;", "&#99999999;", "a < b", "<br>"]
)
def test_a_fault_in_a_title_costs_no_item(fault):
    items = (f"<item><title>{n}{fault}</title><link>/{n}</link></item>" for n in range(3))
    found = listed(f"<rss><channel>{''.join(items)}</channel></rss>")
    assert [item.url for item in found] == [f"https://a.example/{n}" for n in range(3)]
    assert all(item.title.isprintable() for item in found)


@pytest.mark.parametrize("kind", ['type="text/html"', 'rel="alternate"', ""])
def test_an_atom_entry_gives_its_page_before_its_pdf(kind):
    links = f'<link type="application/pdf" href="/a.pdf"/><link {kind} href="/a"/>'
    [item] = listed(f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{links}</entry></feed>')
    assert item.url == "https://a.example/a"


@pytest.mark.parametrize(
    "feed",
    [
        """<rss><channel><title>江城</title><item><title>A &amp; B</title><link>/1</link>
        <description>&lt;b>简介&lt;/b></description>
        <pubDate>Wed, 01 May 2024 00:30:00 +0800</pubDate></item></channel></rss>""",
        """{"items": [{"id": "https://a.example/1", "title": "A & B", "summary": "简介",
        "date_published": "2024-05-01T00:30:00+08:00"}], "title": "江城"}""",
    ],
)
def test_an_item_keeps_what_its_feed_says(feed):
    [item] = listed(feed)
    assert (item.url, item.title, item.summary) == ("https://a.example/1", "A & B", "简介")
    assert (item.published, item.feed_title) == ("2024-05-01T00:30:00+08:00", "江城")


@given(st.sampled_from(list(FEEDS.values())), st.integers(9, 300), st.integers(0, 30), st.text())
def test_a_damaged_feed_gives_links_or_a_named_error(feed, start, length, noise):
    try:
        found = listed(feed[:start] + noise + feed[start + length :])
    except PageError as error:
        assert error.cause == "corrupt"
    else:
        assert all(item.problem or item.url.startswith("http") for item in found)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("/feed.json", '{"version": "https://jsonfeed.org/version/1.1", "items": [{"url": "/1"}]}'),
        ("/sitemap.html", "<urlset><url><loc>ROOT/1</loc></url></urlset>"),
        ("/sitemap.html", "ROOT/1\n"),
        ("/robots.txt", "User-agent: *\r\nAllow: /\r\nSITEMAP: ROOT/map.xml # all"),
    ],
)
def test_a_list_under_any_name_gives_its_pages(out, batch, site, path, content):
    site.pages["/map.xml"] = f"<urlset><url><loc>{site.root}/1</loc></url></urlset>"
    site.pages.update({"/1": page(1), path: content.replace("ROOT", site.root)})
    batch(site.root + path)
    assert [row["title"] for row in read(out)] == ["报道 1"]


@pytest.mark.parametrize("name", ["urls.csv", "urls"])
def test_a_table_with_a_nul_gives_its_pages(tmp_path, out, batch, site, name):
    site.pages.update({"/1": page(1), "/2": page(2)})
    (tmp_path / name).write_text(f"n,url\n1\0,{site.root}/1\n2,{site.root}/2\n")
    batch(tmp_path / name)
    assert numbers(read(out)) == [1, 2]


@pytest.mark.parametrize(
    ("declaration", "charset"), [('<?xml version="1.0" encoding="ISO-8859-2"?>', None), ("", "l2")]
)
def test_a_short_feed_is_read_in_its_declared_charset(declaration, charset):
    feed = f"{declaration}<rss><item><title>Łódź</title><link>/1</link></item></rss>"
    [item] = read_feed(stream(feed.encode("iso-8859-2")), "https://a.example/", charset)
    assert item.title == "Łódź"


@pytest.mark.parametrize(
    "title",
    ["a\tb", "a;b;c", '"two\nlines"', '"see\r\n\r\nhttps://b.example/ ""x"""', '"open', '5" disk'],
)
def test_another_cell_never_changes_the_urls(title):
    urls = [f"https://a.example/{n}" for n in range(3)]
    table = "url,title\n" + "".join(f"{url},{title}\n" for url in urls)
    assert [item.url for item in read_list(stream(table.encode()), table=True)] == urls


def test_the_charset_of_a_header_reaches_every_kind_of_input(tmp_path, out, batch, monkeypatch):
    kind = "text/html; charset=iso-8859-2"
    html = "<title>Łódź</title><p>Łódź".encode("iso-8859-2")
    (tmp_path / "a.warc").write_bytes(record(html, url(1), http=f"Content-Type: {kind}"))
    (tmp_path / "a.mht").write_bytes(f"MIME-Version: 1.0\nContent-Type: {kind}\n\n".encode() + html)
    with running(monkeypatch) as server:
        server.serve(reply(html, Content_Type=kind), quote("/Łódź"))
        feed = "<rss><item><link>/Łódź</link></item></rss>".encode("iso-8859-2")
        address = server.serve(reply(feed, Content_Type=kind), "/rss")
        batch(tmp_path / "a.warc", tmp_path / "a.mht", address)
    assert [row["title"] for row in read(out)] == ["Łódź"] * 3


@pytest.mark.parametrize("path", ["/1.html", "/news/12", "/a?id=1", "/wiki/A_(b)/1"])
@pytest.mark.parametrize(
    "shape",
    [
        *("[x]({0})", "[{0}]({0})", "<{0}>", "({0})", "`{0}`", "**{0}**", "See {0}.", "{0}, Title"),
        *("{0}。", "{0}，请查看", "详见（{0}）。", "【通知】{0}（附件）", "“{0}”", "| a | {0} |"),
    ],
)
def test_the_words_around_a_url_are_no_part_of_it(shape, path):
    line = shape.format(address := f"https://a.example{path}")
    assert [item.url for item in read_list(stream(line.encode()), table=False)] == [address]


@pytest.mark.parametrize("tail", [",Title", ",标题", ";Title", "|Title"])
@pytest.mark.parametrize("address", ["https://a.example/1.html", "https://a.example/12"])
def test_a_title_after_a_url_is_no_part_of_it(address, tail):
    assert [item.url for item in read_list(stream((address + tail).encode()), table=False)] == [
        address
    ]


@given(st.sampled_from([" ", "\t", ",", ", ", ";", "|", "，", "、", " and "]), st.data())
def test_every_url_of_a_line_is_read_whole(between, data):
    paths = ["0,1518,12.html", "wiki/你好，李焕英", "wiki/《红楼梦》", "a.jsp;jsessionid=1"]
    paths += ["web/2020/https://b.example/", "?to=https://b.example/&t[]=A,Bc", "item/苹果（水果）"]
    urls = data.draw(st.permutations([f"https://a.example/{path}" for path in paths]))
    found = read_list(stream(between.join(urls).encode()), table=False)
    assert [item.url for item in found] == urls


@pytest.mark.parametrize(
    ("stated", "meant"),
    [
        ("0000-00-00 00:00:00", None),
        ("Mon, 30 Nov -0001 00:00:00 +0000", None),
        ("2024/3/7 9:30", "2024-03-07T09:30:00"),
        ("2024年12月25日", "2024-12-25"),
        ("Wed, 01 May 2024 21:30 CST", "2024-05-01T21:30:00+08:00"),
        ("Wed May 01 21:30:00 CST 2024", "2024-05-01T21:30:00+08:00"),
        ("Wed, 01 May 2024 21:30:00 +08:00", "2024-05-01T21:30:00+08:00"),
        ("Wed, 01 May 2024 21:30:00 GMT+8", "2024-05-01T21:30:00+08:00"),
        ("1 May 24 21:30:00 -0500", "2024-05-01T21:30:00-05:00"),
        ("2024-05-01t21:30:00.123z", "2024-05-01T21:30:00+00:00"),
    ],
)
def test_an_item_has_the_date_that_it_states(stated, meant):
    item = f"<item><title>通知</title><link>/1</link><pubDate>{stated}</pubDate></item>"
    assert listed(f"<rss><channel>{item}</channel></rss>")[0].published == meant


def test_a_summary_is_the_text_that_shows():
    markup = "<![CDATA[<p>One ends</p><p>Two starts.</p><style>a{color:red}</style>]]>"
    [item] = listed(f"<rss><item><link>/1</link><description>{markup}</description></item></rss>")
    assert item.summary == "One ends Two starts."


def test_a_json_feed_is_followed_to_its_next_page(out, batch, site):
    site.pages.update({"/1": page(1), "/2": page(2), "/b.json": '{"items": [{"url": "/2"}]}'})
    site.pages["/a.json"] = '{"items": [{"url": "/1"}], "next_url": "/b.json"}'
    batch(f"{site.root}/a.json")
    assert numbers(read(out)) == [1, 2]
