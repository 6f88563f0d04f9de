"""Pagers in the forms that sites give them, with the address of the next page."""

from __future__ import annotations

from labelling.sites import Site

# The first page's address, that of page {n}, and what is added to its number.
LISTS = (
    ("/tzgg/index.html", "/tzgg/index_{n}.html", -1),
    ("/news/index.shtml", "/news/index_{n}.shtml", 0),
    ("/news/", "/news/page/{n}/", 0),
    ("/", "/page/{n}", 0),
    ("/blog/", "/blog/page{n}/", 0),
    ("/list.jsp?cid=1042", "/list.jsp?cid=1042&page={n}", 0),
    ("/search?q=water", "/search?q=water&p={n}", 0),
    ("/a/list_3_1.html", "/a/list_3_{n}.html", 0),
    ("/1482/list.htm", "/1482/list{n}.htm", 0),
    ("/forum-12-1.html", "/forum-12-{n}.html", 0),
    ("/viewforum.php?f=7", "/viewforum.php?f=7&start={n}0", -1),
    ("/xwzx/tzgg.htm", "/xwzx/tzgg/{back}.htm", 0),
    ("/jobs", "/jobs?next={key}&n=31", 0),
    ("/latest/0-9.html", "/latest/{key}-{n}9.html", 0),
    ("/updates", "/updates?after=x{key}", 0),
)
THREADS = (
    ("/thread-{id}-1-1.html", "/thread-{id}-{n}-1.html", 0),
    ("/viewtopic.php?t={id}", "/viewtopic.php?t={id}&start={n}0", -1),
    ("/read.php?tid={id}", "/read.php?tid={id}&page={n}", 0),
    ("/p/{id}", "/p/{id}?pn={n}", 0),
    ("/t/{id}", "/t/{id}?p={n}", 0),
    ("/question/{id}", "/question/{id}?page={n}", 0),
    ("/threads/help.{id}/", "/threads/help.{id}/page-{n}", 0),
    ("/post-free-{id}-1.shtml", "/post-free-{id}-{n}.shtml", 0),
    ("/show.asp?id={id}", "/show.asp?id={id}&page={n}", 0),
)
ARTICLES = (
    ("/2019/0412/{id}.html", "/2019/0412/{id}_{n}.html", 0),
    ("/art/t{id}.htm", "/art/t{id}_{n}.htm", -1),
    ("/news/c{id}.html", "/news/c{id}-{n}.html", 0),
    ("/story/{id}", "/story/{id}?page={n}", 0),
    ("/p/{id}", "/p/{id}/{n}/", 0),
    ("/t/{id}", "/t/{id}/page/{n}", 0),
    ("/notes/", "/notes/page/{n}/", 0),
)


def pager(
    site: Site, schemes: tuple[tuple[str, str, int], ...], at: int, count: int
) -> tuple[str, str, str | None]:
    """The page's path, its pager's markup, and the next page's address."""
    first, later, shift = site.pick(*schemes)
    story = site.number(10**6) + 1000

    def path(number: int) -> str:
        form = later if number > 1 else first
        return form.format(n=number + shift, back=count + 1 - number, key=number * 7919, id=story)

    is_scripted = site.chance(0.08)

    def link(number: int, text: str, more: str = "") -> str:
        if not 1 <= number <= count or number == at:
            return f"<span>{text}</span>" * (text.isdigit() or site.chinese)
        if is_scripted:
            return f"""<a href="javascript:;" onclick="go('{path(number)}')"{more}>{text}</a>"""
        return f'<a href="{path(number)}"{more}>{text}</a>'

    is_counted = "{key}" not in later
    is_plain = is_counted and "{back}" not in later  # its addresses count pages upwards
    words = site.say(
        "上一页 下一页|上一页 下一页|上页 下页|前一页 后一页|&lt; &gt;|« »",
        "Previous Next|Prev Next|‹ ›|« »|Zurück Weiter|Précédent Suivant",
    )
    if schemes is LISTS and site.chance(0.2 if is_counted else 0.6):
        words = site.say(
            "较新 更早|&nbsp; 加载更多", "Newer Older|Newer&nbsp;posts Older&nbsp;posts|&nbsp; More"
        )
    back, on = words.split()
    marks = site.pick(("", ""), ("", ""), (' class="prev"', ' class="next"'), ("", ' rel="next"'))
    if site.chance(0.12) and is_plain:
        back, on = (f'<i class="icon-angle-{way}"></i>' for way in ("left", "right"))
    has_numbers = is_counted and site.chance(0.7)
    parts = [link(n, str(n)) for n in range(max(at - 3, 1), min(at + 4, count) + 1) if has_numbers]
    if not (has_numbers and is_plain and site.chance(0.25)):
        parts = [link(at - 1, back, marks[0]), *parts, link(at + 1, on, marks[1])]
    if is_counted and site.chance(0.5):
        parts = [
            link(1, site.say("首页", "First")),
            *parts,
            link(count, site.say("尾页|末页", "Last")),
        ]
    if site.chance(0.3):
        parts.insert(0, site.say(f"共{count}页|第{at}/{count}页", f"Page {at} of {count}"))
    inside = " ".join(parts)
    if site.chance(0.3):
        inside = f"<ul>{''.join(f'<li>{part}</li>' for part in parts)}</ul>"
    markup = f"<div{site.named('page pages pagination pager fenye pg')}>{inside}</div>"
    return path(at), markup * (count > 1), site.home + path(at + 1) if at < count else None
