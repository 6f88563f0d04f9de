"""A news site with a paged list, as the `site` fixture serves it."""

import random

_HAN = "城市图书馆开放居民学校道路建设交通医院社区公园服务发展经济文化科技农业环境安全教育项目工程"


def story_text(number, paragraphs=4):
    chance = random.Random(number)

    def sentence():
        return "，".join("".join(chance.choices(_HAN, k=12)) for _ in range(2)) + "。"

    return ["".join(sentence() for _ in range(3)) for _ in range(paragraphs)]


def headline(number):
    return f"市政府发布第{number}号民生项目进展通报"


def story(number, text=None, *, extra=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in text or story_text(number))
    return (
        f"<!DOCTYPE html><html><head><title>{headline(number)}</title></head><body>{extra}"
        f"<article><h1>{headline(number)}</h1>{body}</article></body></html>"
    )


def list_page(numbers, next_path=None, *, query=""):
    items = "".join(
        f'<li><a href="/story/{n}.html{query}">{headline(n)}</a> '
        f"<span>2024-05-{n % 28 + 1:02}</span></li>"
        for n in numbers
    )
    pager = f'<div class="pager"><a href="{next_path}">下一页</a></div>' if next_path else ""
    return (
        "<!DOCTYPE html><html><head><title>通知公告</title></head><body>"
        '<nav><a href="/">首页</a> <a href="/about">关于</a></nav>'
        f'<h1>通知公告</h1><ul class="news">{items}</ul>{pager}</body></html>'
    )


def publish(site, count, *, per_page=5, query=""):
    """Stories 1 to `count`, listed newest first. Returns the list's address."""
    numbers = range(count, 0, -1)
    for n in numbers:
        site.pages.setdefault(f"/story/{n}.html", story(n))
    for page, start in enumerate(range(0, count, per_page), 1):
        later = f"/news/?page={page + 1}" if start + per_page < count else None
        path = f"/news/?page={page}" if page > 1 else "/news/"
        site.pages[path] = list_page(numbers[start : start + per_page], later, query=query)
    return f"{site.root}/news/"


def number_of(row):
    return int(row["url"].partition("/story/")[2].partition(".")[0])


def asked(site):
    """The paths requested since the last call, but for robots.txt."""
    paths = [path for path, _ in site.requests if path != "/robots.txt"]
    site.requests.clear()
    return paths
