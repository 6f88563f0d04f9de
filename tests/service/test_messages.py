import re

import pytest

from tests.explain.test_wording import nodes, strings
from zhengwen.explain.wording import chinese
from zhengwen.service.refusals import CAUSES, in_chinese

TABLE = chinese("zhengwen.service")


def test_every_cause_has_its_chinese():
    assert TABLE["causes"].keys() == CAUSES.keys()


def test_each_translated_message_is_still_in_the_source():
    source = "\n".join(strings(nodes(".")))
    pieces = {piece.strip() for english in TABLE["messages"] for piece in english.split("{}")}
    assert not {piece for piece in pieces if piece not in source}


def test_a_message_that_the_table_lacks_follows_its_cause():
    assert in_chinese("bad_option", "imgs: no such option") == "选项有误（imgs: no such option）"


@pytest.mark.parametrize(
    "body",
    [b"", b"%PDF-1.7", b"\x89PNG\r\n\x1a\n", b"PK\x03\x04", b"\x1f\x8b\x08", b"x" * 100_001],
    ids=["empty", "pdf", "png", "zip", "gzip", "large"],
)
def test_a_refused_file_gets_no_english(client, body):
    detail = client.post("/extract?lang=zh", content=body).json()["detail"]
    assert not re.search(r"[a-z]+ [a-z]+", detail), detail
