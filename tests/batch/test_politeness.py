"""A host's wishes, under a clock that only sleeping moves."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.batch.portal import asked
from tests.batch.samples import page
from zhengwen.batch import politeness
from zhengwen.batch.errors import PageError
from zhengwen.batch.output.state import State
from zhengwen.errors import FetchError
from zhengwen.fetching.settings import FetchSettings


@pytest.fixture
def clock(monkeypatch):
    def sleep(seconds):
        clock.now += seconds

    clock = SimpleNamespace(now=1000.0, sleep=sleep)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(politeness, "time", clock)
    return clock


@pytest.fixture
def get(site, out):
    """Each call is a new process, as far as the fetcher can tell."""

    def get(*paths, retries=2):
        settings, found = FetchSettings(retries=retries), []
        with closing(politeness.PoliteFetcher(settings, 0, State(str(out)))) as fetcher:
            for path in paths:
                try:
                    found.append(bool(fetcher.get(site.root + path).content))
                except (FetchError, PageError) as error:
                    found.append(str(error))
        return found

    return get


def busy_until(clock, moment, status, wait):
    return lambda _: page(1) if clock.now >= moment else (status, {"Retry-After": str(wait)}, b"")


@pytest.mark.parametrize("path", ["/1", "/robots.txt"])
@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_host_gets_its_wait_and_no_page_is_lost(site, get, clock, status, path):
    site.pages.update({"/1": page(1), "/2": page(2), path: busy_until(clock, 1120, status, 120)})
    assert get("/1", "/2") == [True, True]
    assert (clock.now, [p for p, _ in site.requests].count(path)) == (1120, 2)


def test_the_wait_holds_for_other_workers_and_without_retries(site, get, clock):
    site.pages["/1"] = site.pages["/2"] = busy_until(clock, 1120, 429, 120)
    assert "HTTP 429" in get("/1", retries=0)[0]
    assert (get("/2", retries=0), asked(site)) == ([True], ["/1", "/2"])


def test_pages_fail_unasked_during_a_long_wait(site, get, clock):
    site.pages["/1"] = site.pages["/2"] = busy_until(clock, 4600, 429, 3600)
    assert "left alone for 3600 s more" in get("/1", "/2")[1]
    assert (asked(site), clock.now) == (["/1"], 1000)
    clock.sleep(3600)
    assert get("/2") == [True]


def test_a_host_that_is_always_busy_does_not_hold_the_job(site, get, clock):
    site.pages["/1"] = busy_until(clock, 1e9, 429, 120)
    get(*["/1"] * 20)
    assert (len(asked(site)), clock.now) == (4, 1360)


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [
        *((name, False) for name in ("zh", "z", "zheng*", "wen", "zhengwenbot", "zhengwen-news")),
        *((name, True) for name in ("zhengwen", "ZhengWen", "zhengwen/0.1 # us")),
    ],
)
def test_robots_txt_names_an_agent_by_its_whole_token(site, get, agent, is_ours):
    rules = f"\ufeffuser-agent:{agent}\rAllow: /1\rDisallow: /2\r\rUser-agent: *\rDisallow: /1"
    site.pages.update({"/robots.txt": rules, "/1": page(1), "/2": page(2)})
    assert [found is True for found in get("/1", "/2")] == [is_ours, not is_ours]


def test_an_address_in_brackets_may_be_exempt_from_proxies(site, get, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "localhost,[::1]")
    site.pages["/1"] = page(1)
    assert get("/1") == [True]
