"""Notice boards, section pages, blogs' front pages and forums' indexes."""

from __future__ import annotations

from datetime import timedelta
from html import escape

import turbohtml

from labelling import pagers
from labelling.sites import Page, Site

_ADDRESSES = (
    "/tzgg/{day:%Y%m}/t{day:%Y%m%d}_{n}.html",
    "/art/{day:%Y/%m/%d}/art_1229_{n}.html",
    "/art/{n}.html",
    "/info/1011/{n}.htm",
    "/show.php?id={n}",
    "/{day:%Y/%m/%d}/note-{n}/",
    "/thread-{n}-1-1.html",
    "/t/{n}",
    "/files/{n}.pdf",
)
# The element around all rows, and one row.
_ROWS = (
    ("ul", "<li{row}>{tag}{link}{date}</li>"),
    ("ul", "<li{row}>{tag}{link}{date}</li>"),
    ("ul", "<li{row}>{date}{bullet}{tag}{link}</li>"),
    ("ul", "<li{row}>{a}{title}{date}</a></li>"),
    ("ul", "<li{row}>{a}<div{meta}>{date}</div><p{head}>{title}</p></a></li>"),
    ("ul", "<li{row}><div{head}>{link}</div><div{meta}>{date}</div></li>"),
    ("ul", "<li{row}>{a}{leaf}<div><h4>{title}</h4>{summary}</div></a></li>"),
    ("ul", "<li{row}>{leaf}<div><h3>{link}</h3>{summary}</div></li>"),
    ("table", "<tr{row}><td>{bullet}</td><td>{tag}{link}</td><td>{date}</td></tr>"),
    ("table", "<tr{row}><td>{rank}</td><td>{link}</td><td>{section}</td><td>{date}</td></tr>"),
    ("div", "<table><tr><td{head}>{bullet}{link}</td><td>{date}</td></tr></table>"),
    ("div", "{bullet}{link} {date}<br>"),
    ("div", "{link}"),  # only a style sheet parts these
    ("div", "{a}<span{head}>{title}</span>{date}</a>"),
    ("dl", "<dt>{link}</dt><dd>{label}{date}</dd>"),
    ("div", "<h3>{link}</h3><p{meta}>{label}{date}</p>{summary}"),
    ("div", "<div{row}>{picture}<h3>{link}</h3>{summary}<div{meta}>{topic} {date}</div></div>"),
    ("div", "<div{row}>{a}<img src=/i.jpg><h3>{title}</h3>{summary}{date}</a></div>"),
    (
        "div",
        "<article{row}><h2{head}>{link}</h2><div{meta}>{by} {label}{date} {topic}</div>"
        "<div{text}>{summary}{summary2}</div>{more}</article>",
    ),
    (
        "table",
        "<tr{row}><th>{tag}{link}</th><td><cite>{by}</cite>{date}</td><td>{count}</td>"
        "<td><cite>{last}</cite><em>{later}</em></td></tr>",
    ),
    (
        "div",
        "<div{row}><div{head}>{link}</div><div{meta}>{topic} · {by} · {date} · {last}</div>"
        "<div>{count}</div></div>",
    ),
)


def page(site: Site) -> Page:
    count = site.pick(1, 1, 2, 3, 4, 6, 8, 10, 10, 12, 15, 15, 20, 20, 25, 60)
    pages = site.pick(1, 2, 3, 8, 40)
    at = pages if count < 8 else site.pick(1, 1, site.number(pages))
    path, pager, following = pagers.pager(site, pagers.LISTS, at, pages)
    frame, form = site.pick(*_ROWS)
    address, cut = (
        site.pick(*_ADDRESSES),
        site.pick(14, 22, 99, 99, 99) * (1 if site.chinese else 3),
    )
    has_dates, has_tags, has_summaries = site.chance(0.88), site.chance(0.2), site.chance(0.7)
    is_scripted, is_striped = site.chance(0.04), site.chance(0.15)
    date_tag = site.pick("span", "span", "em", "i", "time", "font")
    fixed = {
        "bullet": site.pick("", "", "·", "<img src=/dot.gif>"),
        "label": site.say("|发布时间：|日期：|发表于 ", "|Posted on |Date: "),
        "meta": site.named("meta info time post-meta"),
        "head": site.named("title tit name subject"),
        "text": site.named("content entry excerpt"),
    }
    more = site.say("阅读全文|查看详情|[详细]", "Read more|Continue reading")
    row_name = site.named("item row post entry card news clearfix")
    author = site.person() if site.chance(0.5) else None
    rows, entries, lines, day = [], [], [], site.now
    for rank, title in enumerate(dict.fromkeys(site.title() for _ in range(count)), 1):
        day -= timedelta(hours=site.number(300))
        url = address.format(n=site.number(10**6), day=day)
        shown = title if len(title) <= cut else f"{title[:cut]}..."
        a = f'<a href="{url}" title="{escape(title)}">'
        if is_scripted:
            a = f"""<a href="javascript:void(0)" onclick="window.open('{url}')">"""
        summary, second = (text[:160] for text in site.paragraphs(2))
        section, stamp = site.pick(*site.sections[:5]), f"{day:{site.date_form}}"
        values = fixed | {
            "row": f' class="{("odd", "even")[rank % 2]}"' if is_striped else row_name,
            "a": a,
            "title": escape(shown),
            "link": f"{a}{escape(shown)}</a>",
            "date": f"<{date_tag}{site.named('date time fr right')}>{stamp}</{date_tag}>"
            * has_dates,
            "leaf": f"<div><p>{day:%d}</p><p>{day:%Y-%m}</p></div>",
            "tag": f'<a href="/c/{site.sections.index(section)}/">[{section}]</a> ' * has_tags,
            "topic": f'<a href="/tag/{site.sections.index(section)}/">{section}</a>',
            "summary": f"<p{site.named('desc summary intro')}>{escape(summary)}</p>"
            * has_summaries,
            "summary2": f"<p>{escape(second)}</p>" * site.chance(0.4),
            "picture": f'<a href="{url}"><img src="/{rank}.jpg"></a>',
            "more": f'<a href="{url}">{more}</a>',
            "by": f'<a href="/user/{rank * (not author)}">{author or site.person()}</a>',
            "last": f'<a href="/user/{site.number(999)}">{site.person()}</a>',
            "later": f"{site.now - timedelta(minutes=rank * 37):%Y-%m-%d %H:%M}",
            "count": site.number(300),
            "rank": rank,
            "section": section,
        }
        is_featured = rank == 1 and count > 5 and frame != "table" and site.chance(0.12)
        own = "<div{text}><img src=/0.jpg><h2>{link}</h2>{summary}</div>" if is_featured else form
        rows.append(own.format(**values))
        is_dated = ("{date}" in own and has_dates and "%Y" in site.date_form) or "{leaf}" in own
        entries.append({"url": site.home + url, "title": shown, "date": f"{day:%F}" * is_dated})
        if not (has_dates and "{date}" in own) and "{leaf}" not in own and "{later}" not in own:
            entries[-1]["date"] = None
        lines.append(
            " ".join(turbohtml.parse(f"<{frame}>{rows[-1]}").stripped_strings).removesuffix(more)
        )
    featured = rows.pop(0) if "/0.jpg" in rows[0] else ""
    if frame == "table" and site.chance(0.5):
        heads = site.say("序号 标题 发布日期", "No. Title Date").split()
        rows.insert(0, f"<tr>{''.join(f'<td>{head}</td>' for head in heads)}</tr>")
    size = site.pick(5, 99, 99, 99)
    named = site.named("list news-list newslist posts items")
    body = "".join(
        f"<{frame}{named}>{''.join(rows[start : start + size])}</{frame}>"
        for start in range(0, len(rows), size)
    )
    tag = site.pick("h1", "h2", "h3", "div", "div")
    heading = f"<{tag}{site.named('list-title lm hd')}>{site.sections[0]}</{tag}>" * site.chance(
        0.8
    )
    main = f"{site.crumbs()}{heading}{featured}{body}{pager}"
    label = {"entries": entries, "next_url": following, "text": "\n".join(lines)}
    return site.page(path, site.sections[0], main, kind="listing", **label)
