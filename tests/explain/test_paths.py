from html import escape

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
    paths = Paths(page)
    for box in page.boxes:
        assert page.document.select(paths.of(box)) == [box.element]


def test_a_path_passes_over_names_that_belong_to_one_page():
    page = parse_page('<div id="post-20417" class="w-1/2 story"><p>Text</p></div>')
    assert Paths(page).of(page.blocks[0].box) == "div.story > p"


def test_a_rule_may_remove_by_the_same_path_twice(tmp_path):
    page = "<div><p>One.</p><p>Two.</p><p>Three.</p></div>"
    first = '"p:nth-of-type(1)"'
    rule = f'["example.com"]\nbody_selector = "div"\nremove_selectors = [{first}, {first}]'
    (rules := tmp_path / "sites.toml").write_text(rule)
    assert zhengwen.extract(page, "https://example.com/", rules=rules).text == "Three."
