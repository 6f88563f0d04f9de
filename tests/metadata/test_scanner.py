from hypothesis import given, settings
from hypothesis import strategies as st

from zhengwen.metadata.scanner import Scanner

stems = st.lists(st.text("ab年", min_size=1, max_size=4), min_size=1, max_size=6, unique=True)


@settings(derandomize=True, deadline=None)
@given(stems, st.text("ab年 😀", max_size=30))
def test_finds_what_a_plain_search_finds(words, text):
    scanner = Scanner({word: 1 << bit for bit, word in enumerate(words)}, {})
    assert scanner.bits(text, 0, 99) == sum(1 << b for b, word in enumerate(words) if word in text)
    ends = [end for end in range(len(text) + 1) if text[:end].endswith(tuple(words))]
    assert scanner.ends(text, 99) == ends


def test_edges_digits_and_exceptions():
    scanner = Scanner({"_by_": 1, "date": 2, "00": 4}, {"update": 2})
    texts = ("by", "postedBy-line", "baby", "PubDATE", "last-update", "7 8", "78")
    assert [scanner.bits(text, 0, 99) for text in texts] == [1, 1, 0, 2, 0, 0, 4]
