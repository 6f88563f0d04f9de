from hypothesis import given
from hypothesis import strategies as st

from zhengwen.metadata.scanner import Scanner

stems = st.lists(st.text("ab年", min_size=1, max_size=4), min_size=1, max_size=6, unique=True)


@given(stems, st.text("ab年 😀", max_size=30))
def test_finds_what_a_plain_search_finds(words, text):
    scanner = Scanner({1 << bit: word for bit, word in enumerate(words)})
    assert scanner.bits(text, 0, 99) == sum(1 << b for b, word in enumerate(words) if word in text)
    ends = [end for end in range(len(text) + 1) if text[:end].endswith(tuple(words))]
    assert scanner.ends(text, 99) == ends


def test_edges_and_digits():
    scanner = Scanner({1: "_by_", 2: "date", 4: "00"})
    texts = ("by", "postedBy-line", "baby", "PubDATE", "data", "7 8", "78")
    assert [scanner.bits(text, 0, 99) for text in texts] == [1, 1, 0, 2, 0, 0, 4]
