from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zhengwen
from zhengwen.explain.paths import Paths
from zhengwen.page.parsing import parse_page

NAMES = st.sampled_from(
    ["", "a", "A", "a b", "md:w-1/2", "1st", "-", "正文", "x²", "a\u3000b", "it's", "long" * 20]
) | st.text(max_size=3)
TAGS = st.sampled_from(["div", "p", "section", "main", "o:p", "my-box", "span", "svg", "a"])


def element(children):
    return st.builds(
        lambda tag, name, classes, inner: (
            f'<{tag} id="{escape(name)}" class="{escape(classes)}">{"".join(inner)}</{tag}>'
        ),
        *(TAGS, NAMES, NAMES, st.lists(children, max_size=4)),
    )


@settings(max_examples=150)
@given(st.sampled_from(["", "<!DOCTYPE html>"]), st.recursive(st.just("text"), element))
def test_a_path_matches_its_element_and_no_other(doctype, body):
    page = parse_page(f"{doctype}<body>{body}")
    paths = Paths(page.document)
    for box in page.boxes:
        assert page.document.select(paths.of(box.element)) == [box.element]


@pytest.mark.parametrize(
    ("markup", "path"),
    [
        ('<div id="post-20417" class="w-1/2 story"><p>Text', "div.story > p"),
        ('<div id="t3_1rl4mew" slot="text-body"><p>Text', "div[slot=text-body] > p"),
        ('<div class="post-7 category-tea css-1x9z entry"><p>Text', "div.entry > p"),
        ('<main><section id="green-tea"><h2>Green tea</h2><p>Text', "main > section > p"),
        ("<main><p>One<p class=note>Two<p class=note>Text", "main > p.note:nth-of-type(3)"),
    ],
)
def test_a_path_passes_over_names_that_belong_to_one_page(markup, path):
    page = parse_page(markup)
    assert Paths(page.document).of(page.blocks[-1].box.element) == path


def test_a_rule_may_remove_by_the_same_path_twice(tmp_path):
    page = "<div><p>One.</p><p>Two.</p><p>Three.</p></div>"
    first = '"p:nth-of-type(1)"'
    rule = f'["example.com"]\nbody_selector = "div"\nremove_selectors = [{first}, {first}]'
    (rules := tmp_path / "sites.toml").write_text(rule)
    assert zhengwen.extract(page, "https://example.com/", rules=rules).text == "Three."
