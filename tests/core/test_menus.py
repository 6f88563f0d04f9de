import pytest

from tests.core.pages import ENGLISH, page, paragraphs
from zhengwen import extract
from zhengwen.page.parsing import parse_page

LINKS = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(12))


def texts(html):
    return [block.text for block in parse_page(html).blocks]


@pytest.mark.parametrize("tag", ["nav", "footer", 'div class="MainMenu"', 'div role="navigation"'])
def test_a_long_menu_gives_no_blocks(tag):
    assert texts(f"Before<{tag}><ul>{LINKS}</ul></{tag.split()[0]}>After") == ["Before", "After"]


@pytest.mark.parametrize(
    "content",
    ["<h1>Closed</h1>", "<time>4 June</time>", "<p>周六停水。</p>", paragraphs(ENGLISH[:1])],
)
def test_what_shares_an_element_with_a_menu_is_read(content):
    assert texts(f"<nav><ul>{LINKS}</ul>{content}</nav>") == texts(content)


def test_a_list_of_links_with_no_such_name_is_read():
    assert len(texts(f"<ul>{LINKS}</ul>")) == 12


def test_a_selector_reaches_into_a_menu():
    html = page(paragraphs(ENGLISH), f"<nav><ul>{LINKS}</ul></nav>")
    assert "Section 11" in extract(html, body_selector="nav").text
