from datetime import UTC, datetime, timedelta

import pytest

import zhengwen
from tests.fetching.loopback import PNG, TITLE, paragraph, redirect, reply, story
from zhengwen.errors import FetchError, OptionError, ZhengwenError
from zhengwen.fetching import images
from zhengwen.fetching.articles import extract_url


def illustrated(*sources):
    tags = (f'<p><img src="{src}" alt="大厅" width="800" height="600"></p>' for src in sources)
    return story(body="".join(tags))


def test_article_has_the_final_url(server):
    final = server.serve(illustrated("hall.png").encode("gbk"), "/news/a.html")
    article = extract_url(server.serve(redirect(final)))
    assert (article.url, article.title) == (final, TITLE)
    assert [image.url for image in article.images] == [server.url("/news/hall.png")]


def test_every_option_of_extract_is_taken(server):
    page = illustrated("hall.png")
    url = server.serve(page)
    options = zhengwen.extract.__kwdefaults__ | {
        "images": False,
        "remove_selectors": "h1 + * p:last-child",
    }
    assert extract_url(url, **options) == zhengwen.extract(page, url, **options) != extract_url(url)


def test_relative_date_counts_from_the_fetch(server):
    page = story(day="").replace("</h1>", '</h1><div class="time">发布时间：3天前</div>')
    published = extract_url(server.serve(page)).published
    days = {(datetime.now(UTC) - timedelta(days=n)).strftime("%F") for n in (2, 3, 4)}
    assert published.strftime("%F") in days
    given = extract_url(server.serve(page), fetched_at=datetime(2020, 1, 10, 12))
    assert given.published.strftime("%F") == "2020-01-07"


def test_meta_refresh_is_a_redirect_only_on_a_page_with_nothing_else(server):
    refresh = """<meta http-equiv="Refresh" content="0; URL='/new.html'">"""
    new = server.serve(story(7, 8), "/new.html")
    assert extract_url(server.serve(f"{refresh}<p>正在跳转</p>")).url == new
    assert paragraph(1) in extract_url(server.serve(story(head=refresh))).text


def test_meta_refresh_loop_ends(server):
    for here, there in ("ab", "ba"):
        server.serve(f'<meta http-equiv="refresh" content="0;url=/{there}">', f"/{here}")
    assert extract_url(server.url("/a")).text == ""
    assert len(server.paths) == 4


@pytest.mark.parametrize("url", ["news.example/a", "file:///a.html", "http://", "", None])
def test_what_is_not_a_web_url(url):
    with pytest.raises(FetchError, match="not a valid http"):
        extract_url(url)


def test_bad_option_is_refused_before_fetching(server):
    with pytest.raises(OptionError):
        extract_url(server.serve(story()), body_selector="[[")
    assert server.paths == []


def test_saved_images_are_named_by_content_in_every_format(server, tmp_path):
    hostile = "/..%2F..%2Fhall.exe?a=1&b=2"
    server.serve(reply(PNG, Content_Type="text/plain"), hostile)
    page = illustrated(hostile.replace("&", "&amp;"))
    article = extract_url(server.serve(page), save_images=tmp_path / "我的 图#")
    [file] = (path for path in tmp_path.rglob("*") if path.is_file())
    assert (file.parent.name, file.suffix, file.read_bytes()) == ("我的 图#", ".png", PNG)
    url = article.images[0].url
    assert url.endswith(f"/我的%20图%23/{file.name}")
    assert f"![大厅]({url})" in article.markdown
    assert f'src="{url}"' in article.html
    assert "hall.exe" not in str(article.to_dict())


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        (reply(status=404), "404"),
        (reply("<html>no hotlinking</html>", Content_Type="image/png"), "is none of"),
        (reply("<svg><script>1</script></svg>", Content_Type="image/svg+xml"), "is none of"),
        (reply(PNG, Content_Length=10**9), "20 MB"),
    ],
)
def test_failed_image_keeps_its_url(server, tmp_path, caplog, route, cause):
    bad, good = server.serve(route, "/roof.png"), server.serve(PNG, "/hall.png")
    article = extract_url(server.serve(illustrated(bad, good)), save_images=tmp_path)
    [file] = tmp_path.iterdir()
    assert article.images[0].url == bad
    assert article.images[1].url.endswith(file.name)
    assert bad in article.markdown
    assert cause in caplog.text


def test_image_host_gets_no_secrets(server, other_server, tmp_path):
    page = illustrated(server.serve(PNG, "/hall.png"), other_server.serve(PNG, "/roof.png"))
    url = server.serve(page, "/a?token=1")
    extract_url(url, save_images=tmp_path, headers={"Authorization": "k"}, cookies={"a": "b"})
    home, away = server.headers_of("/hall.png"), other_server.headers_of("/roof.png")
    assert (home["Authorization"], home["Cookie"]) == ("k", "a=b")
    assert (away["Authorization"], away["Cookie"], away["Referer"]) == (None, None, server.url("/"))


def test_image_count_is_bounded(server, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(images, "MAX_IMAGES", 2)
    sources = [server.serve(PNG + bytes([n]), f"/photo{n}.png") for n in range(5)]
    extract_url(server.serve(illustrated(*sources)), save_images=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
    assert "3 images past the limit" in caplog.text


def test_image_folder_that_cannot_be_made(server, tmp_path):
    (tmp_path / "taken").write_text("mine")
    url = server.serve(illustrated(server.serve(PNG, "/hall.png")))
    with pytest.raises(ZhengwenError, match="cannot save images in"):
        extract_url(url, save_images=tmp_path / "taken")
