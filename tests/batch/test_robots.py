from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhengwen.batch.robots import Rules


@pytest.mark.parametrize(
    ("rule", "path", "allowed"),
    [
        ("/%D0%C2%CE%C5", "/%B9%AB%B8%E6/1", True),
        ("/%D0%C2%CE%C5", "/%d0%c2%ce%c5/1", False),
        ("/新闻", "/%E6%96%B0%E9%97%BB/1", False),
        ("/*?k=%D0%C2$", "/a?k=%D0%C2", False),
        ("/%61", "/a", False),
        ("/a", "//b/a", True),
    ],
)
def test_paths_are_compared_byte_by_byte(rule, path, allowed):
    assert Rules(f"User-agent: *\nDisallow: {rule}".encode()).allows(path.encode()) == allowed


@given(*[st.lists(st.integers(0x80, 0xFF), min_size=1, max_size=3).map(bytes)] * 2)
def test_an_escaped_rule_covers_just_the_paths_that_begin_with_it(rule, path):
    rules = Rules(f"User-agent: *\nDisallow: /{quote(rule)}".encode())
    assert rules.allows(f"/{quote(path)}".encode()) != path.startswith(rule)


@pytest.mark.parametrize("line", ["Crawl-delay: 5", "Unknown: 1\nCrawl-delay: 5"])
def test_only_a_rule_ends_a_group(line):
    rules = Rules(f"User-agent: zhengwen\n{line}\nUser-agent: other\nDisallow: /a".encode())
    assert (rules.allows(b"/a"), rules.allows(b"/b"), rules.delay) == (False, True, 5)
