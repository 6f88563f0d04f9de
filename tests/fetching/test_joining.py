import json

import pytest

from tests.body.test_posts import NAMES, thread
from tests.fetching.loopback import TITLE, listing, paragraph, story
from zhengwen import extract
from zhengwen.fetching.images import with_image_urls
from zhengwen.fetching.joining import joined
from zhengwen.options import Options
from zhengwen.pipeline import run


def join(*pages, **options):
    first, *later = (
        run(page, f"https://news.example/a_{number}.html", Options(**options))
        for number, page in enumerate(pages, 1)
    )
    return joined(first, later)


def in_script(numbers):
    body = "".join(f"<p>{paragraph(number)}</p>" for number in numbers)
    return f"<script>var story = {json.dumps({'title': TITLE, 'content': body})}</script>"


def in_json_ld(numbers, separator="\n"):
    body = separator.join(map(paragraph, numbers))
    data = {"@type": "NewsArticle", "headline": TITLE, "articleBody": body}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    "data",
    [in_script(range(6)), in_json_ld(range(6)), in_json_ld(range(6), "")],
    ids=["script", "json-ld", "json-ld on one line"],
)
@pytest.mark.parametrize("shares", [(range(5), [5]), ([0], range(1, 6)), ([0, 1], [2], [3, 4, 5])])
def test_a_short_page_with_the_whole_article_in_its_data(data, shares):
    pages = [story(*share, head=data) for share in shares]
    assert any(extract(page).text.count("记者") == 6 for page in pages)
    article = join(*pages)
    for body in (article.text, article.markdown, article.html):
        assert [body.count(paragraph(number)) for number in range(6)] == [1] * 6
        places = [body.index(paragraph(number)) for number in range(6)]
        assert places == sorted(places)


def test_posts_are_joined_and_a_repeated_opening_post_comes_once():
    article = join(thread(0, 1, 2), thread(0, 3, 4, 5))
    assert tuple(post.author for post in article.posts) == NAMES
    assert article.authors == NAMES[:1]
    assert article.text == "\n\n".join(post.text for post in article.posts)
    assert [chunk.text for chunk in article.chunks()] == [post.text for post in article.posts]
    assert article.markdown.count(" · 2024-05-0") == 6


def test_entries_are_joined_and_the_next_page_is_the_last_ones():
    pages = listing(range(1, 7), "a_2.html"), listing(range(6, 12), "a_3.html")
    article = join(*pages, entries_selector=".list li")
    assert [e.url for e in article.entries] == [
        f"https://news.example/news/{n}.html" for n in range(1, 12)
    ]
    assert article.next_url == "https://news.example/a_3.html"


def test_attachments_are_joined():
    def files(*names):
        return "".join(f'<p>附件：<a href="/files/{name}.pdf">{name}.pdf</a></p>' for name in names)

    article = join(story(1, 2, after=files("a")), story(3, 4, after=files("a", "b")))
    assert [file.url[-5:] for file in article.attachments] == ["a.pdf", "b.pdf"]


def noted(number, note):
    mark = f'<p>{paragraph(number)}<sup><a href="#fn1">1</a></sup></p>'
    return story(number + 1, body=mark, after=f'<ol class="footnotes"><li id="fn1">{note}</ol>')


def test_notes_of_later_pages_get_numbers_of_their_own():
    markdown = join(noted(1, "据甲。"), noted(3, "据乙。"), body_selector=".content").markdown
    assert f"{paragraph(1)}[^1]\n\n[^1]: 据甲。" in markdown
    assert f"{paragraph(3)}[^2]\n\n[^2]: 据乙。" in markdown


def test_a_note_that_each_page_repeats_still_answers_its_mark():
    markdown = join(noted(1, "同上。"), noted(3, "同上。"), body_selector=".content").markdown
    assert f"{paragraph(3)}[^2]\n\n[^2]: 同上。" in markdown


def test_images_move_in_posts_too():
    picture = '<img src="/hall.jpg" width="800" height="600">'
    article = extract(thread(0, 1, 2).replace("<b>第1条</b>", picture), "https://bbs.example/t")
    moved = with_image_urls(article, {"https://bbs.example/hall.jpg": "images/1.jpg"})
    assert all("(images/1.jpg)" in body.markdown for body in (moved, moved.posts[1]))
    assert "hall.jpg" not in str(moved.to_dict())
