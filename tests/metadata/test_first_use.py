import pytest

from zhengwen.metadata import model
from zhengwen.metadata.authors.profiles import links_to_profile
from zhengwen.methods.learned.model import load_model
from zhengwen.options import Options
from zhengwen.page.parsing import parse_page

MARKUP = """<h1>North channel to be dredged</h1><p>By Ada Okafor</p><p>March 7, 2021</p>
<p>Share</p><p class=text>The harbour board voted to dredge the north channel."""


def test_the_headline_and_bylines_need_no_other_field(metadata_of, monkeypatch):
    for reader in ("DateReader", "Bylines", "Credits", "find_language"):
        monkeypatch.delattr(model, reader)
    found = metadata_of(MARKUP)
    assert found.headline_block == 0


def test_a_later_change_to_the_body_changes_no_field():
    kept = [False, False, False, False, True]
    found = model.Metadata(parse_page(MARKUP), kept, Options(), load_model().ranking)
    kept.clear()
    assert found.authors == ("Ada Okafor",)


def test_a_copy_has_its_own_values_and_origins(metadata_of):
    found = metadata_of(MARKUP)
    other = found.replaced("first post", authors=("river",))
    assert (other.authors, other.provenance["authors"]) == (("river",), "first post")
    assert (found.authors, found.origin("authors")) == (("Ada Okafor",), "byline")
    assert other.published == found.published is not None


def test_an_older_ranking_borrows_the_weights_that_it_lacks():
    page = parse_page(MARKUP.replace("March 7, 2021", "4.2.14. Terms"))
    older = {"format": 1, "title": {}, "date": {"any": 1.0}, "authors": {}}
    assert model.Metadata(page, [False] * 4 + [True], Options(), older).published is None


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/author/ada/", True),
        ("https://example.com/@ada", True),
        ("memberlist.php?mode=viewprofile&u=7", True),
        ("home.php?mod=space&uid=7", True),
        ("space-uid-7.html", True),
        ("https://people.example.com/2021/tides", False),
        ("/news/what-users-want", False),
        ("/about/team", False),
    ],
)
def test_links_to_a_profile(address, expected):
    block = parse_page(f'<a href="{address}"><b>Ada</b></a>').blocks[0]
    assert links_to_profile(block.owners[0]) is expected
