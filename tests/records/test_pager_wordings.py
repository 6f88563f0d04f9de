from hypothesis import given, settings
from hypothesis import strategies as st

from zhengwen.content.records import pagers


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.from_regex(pagers._WORDINGS))
def test_the_quick_filter_lets_every_wording_through(label):
    assert pagers._has_stem(label) or pagers._is_sign(label)
