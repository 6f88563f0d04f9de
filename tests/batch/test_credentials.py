"""Passwords, headers and cookies reach only the hosts that the user named, and are not stored."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from tests.batch.portal import publish, story
from tests.batch.samples import read
from tests.fetching.loopback import reply
from tests.fetching.test_trust import names, public  # noqa: F401  (fixtures)
from zhengwen.batch.output.journal import Journal
from zhengwen.batch.running import attempt
from zhengwen.batch.running.runner import Executor
from zhengwen.batch.running.work import work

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


@pytest.mark.parametrize("is_named", [False, True])
def test_a_listed_private_address_needs_naming(
    tmp_path, out, batch, site, request, monkeypatch, is_named
):
    """The pages are fetched in this process, where the stand-in resolver is."""

    def submit(job, task):
        (journal := Journal(str(tmp_path / "journal"))).clear()
        return thread.submit(work, job, task, journal, {})

    executor = nullcontext(Executor(submit, lambda: 1, None))
    monkeypatch.setattr("zhengwen.cli.batch.local_executor", lambda _: executor)
    monkeypatch.setattr(attempt, "time_limit", nullcontext)
    site.pages.update({"/1.html": story(1), "/2.html": story(2)})
    listing = reply(feed(f"{site.root}/1.html"), Content_Type="text/xml")
    address = request.getfixturevalue("public").serve(listing, "/feed.xml")
    with ThreadPoolExecutor(1) as thread:
        batch(address, *[f"{site.root}/2.html"] * is_named)
    assert (len(read(out)), bool(site.requests)) == (2 * is_named, is_named)
    assert ["not public" in row["message"] for row in read(out / "_errors")] == [True] * (
        not is_named
    )


def test_a_password_that_breaks_its_address_is_not_written_either(out, batch, site):
    assert "s3/cret" not in batch(site.root.replace("//", "//reader:s3/cret@") + "/1.html")
    assert [path for path in out.rglob("*.*") if b"s3/cret" in path.read_bytes()] == []
