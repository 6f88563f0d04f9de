import random
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zhengwen.content.fingerprint import bands, fingerprint, similarity, slots, words

HAN = [chr(code) for code in range(0x4E00, 0x5200)]
LATIN = [f"word{number} " for number in range(1000)]


def test_the_value_never_changes():
    """Users store fingerprints. If a new version of the library fails this, keep the old one."""
    assert fingerprint("城南的新图书馆今天开放。 The new library opens today.") == (
        "1-25c7f622f96da77215b76fce18e199dfc51d7119f70b00f4042722cbb40a5d85"
        "a9d4dbf2531b79bb5eca289a0cc6a2349d94b271d43a2c1800f9d843f3e9992d"
    )


def test_only_words_count():
    assert fingerprint("ＡＢＣ，图书馆\n１２日开放！") == fingerprint("abc 图 书 馆 12 日开放")
    assert fingerprint("开放") != fingerprint("关闭")
    assert fingerprint("… \ud800 —") == ""


@pytest.mark.parametrize("pool", [HAN, LATIN], ids=["Chinese", "English"])
@pytest.mark.parametrize("seed", range(10))
def test_a_reprint_is_near_and_another_text_is_far(pool, seed):
    chance = random.Random(seed)
    story, other = (chance.choices(pool, k=400) for _ in range(2))
    reprint = chance.choices(pool, k=8) + story[:200] + story[203:]
    first, second, third = (slots(fingerprint("".join(text))) for text in (story, reprint, other))
    assert similarity(first, second) > 0.8 > 0.1 > similarity(first, third)
    assert set(bands(first)) & set(bands(second))
    assert not set(bands(first)) & set(bands(third))


@given(st.text("ab1_ -éß中のกकि।ーＡ、\n\U00020000"))
def test_words_are_cut_as_in_stored_fingerprints(text):
    alone = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u3400-\u9fff\U00020000-\U0003ffff"
    word = rf"[{alone}]|[\u0900-\u0963\u0981-\u0dff]+|[^\W_{alone}]+"
    assert words(text) == re.findall(word, unicodedata.normalize("NFKC", text).casefold())
