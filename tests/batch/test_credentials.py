"""Passwords, headers and cookies reach only the hosts that the user named, and are not stored."""

from base64 import b64encode

import pytest

from tests.batch.portal import publish, story
from tests.batch.samples import read

LOGIN = f"Basic {b64encode(b'reader:s3cret').decode()}"


def with_login(address):
    return address.replace("//", "//reader:s3cret@")


def feed(*links):
    return f"<rss>{''.join(f'<item><link>{link}</link></item>' for link in links)}</rss>"


@pytest.mark.parametrize("given", ["typed", "list of lists", "list of pages"])
def test_a_password_is_sent_but_never_written(tmp_path, out, batch, site, given):
    front = publish(site, 6)
    for path, answer in site.pages.items():
        site.pages[path] = lambda h, answer=answer: answer if h["Authorization"] == LOGIN else 401
    site.pages["/story/6.html"] = 500
    pages = [f"{site.root}/story/{n}.html" for n in range(1, 7)]
    listed = pages if given == "list of pages" else [front]
    (urls := tmp_path / "urls.txt").write_text("\n".join(map(with_login, listed)))
    flags = ["--retries", 0, "-f", "markdown", *["--discover"] * (given != "list of pages")]
    messages = batch(with_login(front) if given == "typed" else urls, *flags)
    assert "5 done, 0 empty, 0 skipped, 1 failed" in messages
    assert "s3cret" not in messages
    assert [path for path in out.rglob("*.*") if b"s3cret" in path.read_bytes()] == []


@pytest.mark.parametrize("given", ["feed", "saved feed", "remote list", "local list"])
def test_only_the_users_own_list_names_hosts(tmp_path, out, batch, site, other_site, given):
    received = []
    other_site.pages["/1.html"] = lambda headers: received.append(headers["Cookie"]) or story(1)
    link = f"{other_site.root}/1.html"
    site.pages["/links"] = content = feed(link) if "feed" in given else link
    (tmp_path / "links").write_text(content)
    source = f"{site.root}/links" if given in ("feed", "remote list") else tmp_path / "links"
    batch(source, "--cookie", "member=1")
    assert (len(read(out)), received) == (1, ["member=1" if given == "local list" else None])
