from collections import Counter

import pytest
import turbohtml
from hypothesis import given
from hypothesis import strategies as st

from tests.body.test_footnotes import noted
from tests.body.test_round_trip import PARSER, documents
from zhengwen import OptionError
from zhengwen.render.chunks import cut

RAISED = str.maketrans("¹²⁺⁻", "12+-")


@pytest.fixture(scope="session")
def chunks(render):
    return lambda markup, limit: cut(render(markup).tree, limit)


def letters(text):
    return "".join(text.translate(RAISED).split())


def holds_in_order(whole, part):
    remaining = iter(whole)
    return all(item in remaining for item in part)


@given(documents, st.sampled_from([2, 7, 30, 80, 300]))
def test_no_chunk_is_too_long_and_nothing_is_lost(render, markup, limit):
    body = render(markup)
    found = cut(body.tree, limit)
    assert all(0 < len(chunk.markdown) <= limit >= len(chunk.text) for chunk in found)
    assert holds_in_order(letters("".join(chunk.text for chunk in found)), letters(body.text))
    read_back = (turbohtml.parse_fragment(PARSER.render(chunk.markdown)).text for chunk in found)
    assert holds_in_order(letters("".join(read_back)), letters(body.text))


@given(st.randoms(), st.integers(20, 200))
def test_each_word_stays_whole_and_comes_once(chunks, random, limit):
    frames = ("<p>{}</p>", "<h2>{}</h2>", "<ul><li>{}</ul>", "<blockquote>{}</blockquote>")
    forms = ("w{}", "w{}", "w{}.", "<b>w{}</b>", "<a href=/to>w{}</a>,")
    numbers = iter(range(1000))
    markup = "".join(
        random.choice(frames).format(
            " ".join(
                random.choice(forms).format(next(numbers)) for _ in range(random.randint(1, 30))
            )
        )
        for _ in range(4)
    )
    words = [word.strip(".,") for chunk in chunks(markup, limit) for word in chunk.text.split()]
    assert list(filter(None, words)) == [f"w{number}" for number in range(next(numbers))]


def test_sections_start_chunks_and_give_their_path(chunks):
    markup = "<p>a</p><h2>B</h2><h3>C</h3><p>c</p><p>d</p><h3>E</h3><p>e</p><h2>F</h2><p>f</p>"
    assert [(chunk.headings, chunk.markdown) for chunk in chunks(markup, 100)] == [
        ((), "a"),
        (("B", "C"), "## B\n\n### C\n\nc\n\nd"),
        (("B", "E"), "### E\n\ne"),
        (("F",), "## F\n\nf"),
    ]


@pytest.mark.parametrize(
    ("sentences", "limit"),
    [
        (["水位昨夜开始回落。", "他说：“渡口可以开了！”", "真的可以开了吗？"], 14),
        (["The river fell, e.g. by a foot. ", "Is the ferry back? ", "It is due on Monday."], 35),
    ],
)
def test_a_long_paragraph_is_cut_between_sentences(chunks, sentences, limit):
    found = chunks(f"<p>{''.join(sentences)}</p>", limit)
    assert [chunk.text for chunk in found] == [sentence.strip() for sentence in sentences]


def test_a_long_table_repeats_its_head(chunks):
    rows = "".join(f"<tr><td>stop {n}<td>{n}:00" for n in range(30))
    found = chunks(f"<table><tr><th>Stop<th>Time{rows}</table>", 120)
    assert len(found) > 3
    assert all(
        chunk.markdown.startswith("| Stop | Time |\n| --- | --- |\n| stop") for chunk in found
    )
    lines = Counter(line for chunk in found for line in chunk.text.split("\n"))
    assert lines == {"Stop\tTime": len(found)} | {f"stop {n}\t{n}:00": 1 for n in range(30)}


def test_a_cell_that_spans_rows_goes_with_each_of_them(chunks):
    rows = "".join(f"<tr><td>stop {n}" for n in range(1, 20))
    table = f"<table><tr><th>Line<th>Stop<tr><td rowspan=20>North<td>stop 0{rows}</table>"
    for chunk in chunks(table, 120):
        assert all(line.startswith("| North | stop") for line in chunk.markdown.split("\n")[2:])


def test_a_long_listing_repeats_its_fence(chunks):
    code = "\n".join(f"if step == {n}:\n    go({n})" for n in range(20))
    found = chunks(f"<pre><code class=language-python>{code}</code></pre>", 70)
    listings = [token for chunk in found for token in PARSER.parse(chunk.markdown)]
    assert {(token.type, token.info) for token in listings} == {("fence", "python")}
    assert "".join(token.content for token in listings) == f"{code}\n"
    assert "\n".join(chunk.text for chunk in found) == code


@pytest.mark.parametrize(
    "whole",
    [
        "<table><tr><th>a<th>b<tr><td>c<td>d<tr><td>e<td>f</table>",
        "<pre>first line of it\nsecond line of it</pre>",
        "<p><math alttext='a + b + c + d + e + f + g + h'></math></p>",
    ],
)
def test_what_fits_stays_whole(chunks, render, whole):
    found = chunks(f"<p>Some words that come before it.</p>{whole}", 50)
    assert found[1].markdown == render(whole).markdown


def test_numbered_items_keep_their_numbers(chunks):
    found = chunks("<ol><li>first<li>second<li>third</ol>", 10)
    assert [chunk.markdown for chunk in found] == ["1. first", "2. second", "3. third"]


def test_notes_keep_their_labels(chunks):
    assert [chunk.markdown[:5] for chunk in chunks(noted("pandoc"), 35)[1:]] == ["[^1]:", "[^2]:"]


@pytest.mark.parametrize("limit", [0, 1, -5, 2.5, "100", None, True])
def test_a_limit_that_cannot_be_met_is_refused(chunks, limit):
    with pytest.raises(OptionError, match="max_chars"):
        chunks("<p>a</p>", limit)
