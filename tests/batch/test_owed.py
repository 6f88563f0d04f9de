"""An entry is owed until its article is stored, and a list until it is read down."""

import os

import pytest

from benchmarks.monitor import ERROR_PAGES, simulate
from tests.batch.portal import asked, headline, list_page, number_of, publish, story, story_text
from tests.batch.samples import page, read

MONITOR = ("--discover", "--retries", 0)
MAINTENANCE = ERROR_PAGES["maintenance"]


def stored(out):
    return sorted(map(number_of, read(out)))


def test_a_site_with_faults_and_kills_gives_each_story_once(out):
    outcome = simulate(out, rounds=4, seed=1)
    assert outcome["faults"] > 10
    assert [outcome[name] for name in ("lost", "doubled", "wrong", "errors left")] == [0] * 4


def test_an_error_page_is_retried_and_never_stored(out, batch, site):
    faults = [404, 500, (302, "/news/"), (302, "/"), *ERROR_PAGES.values()]
    site.pages["/"] = story(99)
    front = publish(site, 10, per_page=10)

    def serve(answers):
        site.pages.update({f"/story/{n}.html": each for n, each in enumerate(answers, 1)})

    serve(faults)
    assert "1 done" in batch(front, *MONITOR)
    assert len(read(out / "_errors")) == 9
    for shard in (out / "_errors").iterdir():
        shard.unlink()  # the debt does not rest on them
    serve(map(story, range(1, 10)))
    batch(front, *MONITOR)
    assert (stored(out), read(out / "_errors")) == (list(range(1, 11)), [])

    before = read(out)
    serve([*faults, story(10, ["服务器繁忙，请稍后再试。"])])
    batch(front, *MONITOR, "--refresh", "1d")
    assert (read(out), len(read(out / "_errors"))) == (before, 10)


def test_one_short_text_under_many_titles_is_an_error_page(out, batch, site):
    front = publish(site, 8, per_page=8)
    for n in (1, 2, 3):
        site.pages[f"/story/{n}.html"] = story(n, ["数据库连接失败，请联系管理员。"])
        notice = f'详见附件：<a href="/{n}.pdf">通报全文</a>'
        site.pages[f"/story/{n + 3}.html"] = story(n + 3, [notice])
    batch(front, *MONITOR)
    assert stored(out) == [4, 5, 6, 7, 8]
    assert [row["cause"] for row in read(out / "_errors")] == ["substitute"] * 3


@pytest.mark.parametrize("fault", [MAINTENANCE, (302, "/news/"), list_page([])])
def test_a_list_page_that_failed_once_leaves_no_gap(out, batch, site, fault):
    front = publish(site, 15)
    site.pages["/news/?page=2"] = fault
    batch(front, *MONITOR)
    publish(site, 18)
    batch(front, *MONITOR, "--fail-on-errors")
    assert (stored(out), read(out / "_errors")) == (list(range(1, 19)), [])


def test_later_runs_catch_up_past_the_limit(out, batch, site):
    options = (publish(site, 5), *MONITOR, "--max-pages", 2, "--fail-on-errors")
    batch(*options)
    for count, code in ((28, 5), (29, 5), (29, 0)):
        publish(site, count)
        batch(*options, code=code)
    assert (stored(out), read(out / "_errors")) == (list(range(1, 30)), [])
    asked(site)
    batch(*options)
    assert asked(site) == ["/news/"]


def test_a_second_list_is_read_past_entries_that_another_gave(out, batch, site):
    site.pages["/top"] = list_page(range(15, 10, -1))
    front = publish(site, 15)
    batch(f"{site.root}/top", *MONITOR)
    batch(f"{site.root}/top", front, *MONITOR)
    assert stored(out) == list(range(1, 16))


def test_a_page_without_entries_gives_way_to_its_feed_or_fails(out, batch, site):
    publish(site, 2)
    site.pages["/app"] = "<!DOCTYPE html><title>News</title><div id=app></div>"
    assert "--render" in batch(f"{site.root}/app", *MONITOR, code=5)
    site.pages["/app"] += '<link rel="Alternate" type="application/feed+json" href="/p1">'
    for n in range(1, 8):
        item = f'{{"url": "/story/{n}.html", "title": "{headline(n)}"}}'
        more = f', "next_url": "/p{n + 1}"' if n < 7 else ""
        site.pages.update({f"/p{n}": f'{{"items": [{item}]{more}}}', f"/story/{n}.html": story(n)})
    batch(f"{site.root}/app", *MONITOR)
    assert (stored(out), read(out / "_errors")) == (list(range(1, 8)), [])


def test_validators_stay_with_the_address_that_gave_them(out, batch, site):
    def answer(number):
        fresh = (200, {"ETag": '"1"'}, story(number))
        return lambda headers: 304 if headers["If-None-Match"] else fresh

    site.pages.update({"/a.html": answer(1), "/b.html": answer(2)})
    batch(address := f"{site.root}/a.html")
    site.pages["/a.html"] = (302, "/b.html")
    assert "1 revised" in batch(address, "--refresh", "1d")
    assert "1 unchanged" in batch(address, "--refresh", "1d")


def test_a_view_counter_makes_no_revision_but_another_figure_does(batch, site):
    endings = ["This article has been read {} times.", "阅读次数：{}", "{} views", "死亡人数：{}"]
    for figure in ("9", "1,024"):
        for n, ending in enumerate(endings):
            site.pages[f"/{n}.html"] = story(n, [*story_text(n), ending.format(figure)])
        messages = batch(*(f"{site.root}/{n}.html" for n in range(4)), "--refresh", "1d")
    assert "1 revised, 3 unchanged" in messages


def test_an_edited_file_gives_a_revision(tmp_path, out, batch):
    (path := tmp_path / "a.html").write_text(page(1), "utf-8")
    batch(path)
    os.utime(path, (0, 0))
    assert "1 unchanged" in batch(path)
    path.write_text(page(2), "utf-8")
    assert "1 revised" in batch(path)
    assert "this run: 0 done, 0 empty, 0 skipped, 0 failed in" in batch(path)
    assert [(row["title"], row["revision"]) for row in read(out)] == [("报道 1", 1), ("报道 2", 2)]


def test_a_run_reads_nothing_that_the_ledger_has_taken_in(out, batch, site):
    options = (publish(site, 5), *MONITOR, "--refresh", "1d")
    batch(*options)
    batch(*options)
    for name in ("plans/000000.plan", "done/000000.json", "sightings/part-000000.jsonl"):
        (out / "_state" / name).write_text("damaged")
    assert "5 unchanged" in batch(*options)


@pytest.mark.parametrize(
    ("label", "listed", "expected"),
    [
        ("更新时间", "2024-03-01", "2024-03-01"),
        ("更新时间", "2024-06-01", "2024-05-20"),
        ("发布时间", "2024-03-01", "2024-05-20"),
    ],
)
def test_a_lists_earlier_date_wins_over_the_time_of_a_change(
    out, batch, site, label, listed, expected
):
    text = "".join(f"<p>{line}</p>" for line in story_text(1))
    site.pages["/1"] = (
        f"<!DOCTYPE html><title>{headline(1)}</title><h1>{headline(1)}</h1>"
        f"<div>{label}：2024-05-20 10:30</div><article>{text}</article>"
    )
    item = f"<item><link>/1</link><pubDate>{listed}</pubDate></item>"
    site.pages["/feed.xml"] = f"<rss><channel>{item}</channel></rss>"
    batch(f"{site.root}/feed.xml")
    assert [row["published"][:10] for row in read(out)] == [expected]
