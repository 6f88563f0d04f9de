import pickle
from itertools import count, islice

import pytest

import zhengwen
from tests.batch.samples import page, url
from zhengwen.batch.many import PageError, extract_many


@pytest.mark.parametrize("workers", [0, 2])
def test_each_page_gives_an_article_or_an_error_in_order(workers):
    pages = [page(0), (page(1).encode(), url(1)), (b"%PDF-1.7", url(2)), None]
    pages.append({"html": page(4), "url": url(4), "fetched_at": "2024-05-06"})
    bare, pair, pdf, nothing, mapping = extract_many(pages, workers=workers, remove_selectors="nav")
    assert (bare, pair) == (zhengwen.extract(page(0)), zhengwen.extract(page(1), url(1)))
    pdf = pickle.loads(pickle.dumps(pdf))
    assert (type(pdf), pdf.cause, pdf.url, "PDF" in str(pdf)) == (PageError, "input", url(2), True)
    assert "NoneType" in str(nothing)
    assert mapping.url == url(4)


@pytest.mark.parametrize("workers", [0, 1])
def test_the_keys_of_a_page_are_applied_passed_on_or_refused(workers):
    unpicklable = {"callback": lambda: None}
    own, pinned, dump, misspelt, broken = extract_many(
        [
            {"html": page(0), "id": 0, "meta": unpicklable},
            {"html": page(1), "body_selector": "p:last-of-type"},
            {"html": page(2), "status": 200, "meta": {"depth": 1}},
            {"html": page(3), "id": 3, "bodySelector": "p"},
            {"html": b"%PDF-1.7", "id": 4, "meta": "b"},
        ],
        workers=workers,
    )
    assert (own.id, own.meta, pinned.id) == (0, unpicklable, None)
    assert pinned.text.startswith("馆长介绍")
    assert dump.meta == {"status": 200, "depth": 1}
    assert (misspelt.id, 'did you mean "body_selector"' in str(misspelt)) == (3, True)
    broken = pickle.loads(pickle.dumps(broken))
    assert (broken.id, broken.meta, broken.cause) == (4, "b", "input")


def test_a_rule_that_matches_nothing_is_logged_for_the_caller(tmp_path, caplog):
    (rules := tmp_path / "sites.toml").write_text('["news.example"]\ntitle_selector = "#no"')
    (article,) = extract_many([(page(1), url(1))], rules=rules)
    assert (article.title, "'#no' matches nothing" in caplog.text) == ("报道 1", True)


def test_an_endless_input_is_read_only_a_little_ahead():
    taken = count()
    articles = extract_many(page(n) for n in taken)
    assert [article.title for article in islice(articles, 30)] == [f"报道 {n}" for n in range(30)]
    articles.close()
    assert next(taken) <= 34


def test_a_page_that_hangs_or_crashes_costs_that_page_alone(faults):
    pages = [page(0, fault="crash"), page(1), page(2, fault="hang"), page(3)]
    found = [getattr(r, "cause", None) or r.title for r in extract_many(pages, page_timeout=3)]
    assert found == ["crash", "报道 1", "timeout", "报道 3"]


def test_pages_read_before_the_input_fails_are_not_lost():
    def pages():
        yield page(0)
        raise OSError("the source broke")

    articles = extract_many(pages())
    assert next(articles).title == "报道 0"
    with pytest.raises(OSError, match="the source broke"):
        next(articles)


@pytest.mark.parametrize(
    "options", [{"method": "x"}, {"imags": 0}, {"workers": -1}, {"rules": "missing.toml"}]
)
def test_a_bad_option_is_raised_at_once(options):
    with pytest.raises(zhengwen.OptionError):
        extract_many([], **options)
