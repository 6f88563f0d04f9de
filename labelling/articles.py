"""Articles that look like something else: short ones beside a list, and those under many comments.

Some end in the author's own links, which look like the site's links to other stories.
"""

from __future__ import annotations

from html import escape

from labelling import pagers
from labelling.sites import Page, Site
from labelling.threads import Posts, reply_form

_SOURCES = (
    "参考资料|参考|参考链接|参考文献|相关链接|延伸阅读|资源|致谢|工具",
    "References|Links|Further reading|Resources|Sources|See also|Credits",
)


def page(site: Site) -> Page:
    title, pages = site.title(), site.pick(1, 1, 1, 2, 5)
    path, pager, following = pagers.pager(site, pagers.ARTICLES, site.number(pages), pages)
    lines = site.paragraphs(site.pick(1, 1, 2, 3, 5, 8))
    if len(lines) == 1 and site.chance(0.3):
        lines = [site.say("详见附件。|特此公告。", "See the attached file.")]
    tag = site.pick("p", "p", "p", "div")
    parts = [f"<{tag}>{escape(line)}</{tag}>" for line in lines]
    if site.chance(0.4):
        own, markup = _authors_links(site)
        is_all = site.chance(0.12)
        lines, parts = [*lines * (not is_all), *own], [*parts * (not is_all), markup]
    author, stamp = site.person(), f"{site.now:{site.time_form}}"
    byline = site.pick(
        site.say(f"发布时间：{stamp} 来源：{site.person()}网", f"Published {stamp}"),
        site.say(f"{stamp} 作者：{author}", f"By {author} | {stamp}"),
        f'<a href="/u/7"{site.named("author user")}>{author}</a> <span>{stamp}</span>',
    )
    main = (
        f"{site.crumbs()}<h1>{escape(title)}</h1><div{site.named('info meta source')}>{byline}</div>"
        f"<div{site.named('content article text TRS_Editor post-body')}>{''.join(parts)}</div>{pager}"
    )
    if site.chance(0.5):
        words = site.say("上一篇： 下一篇：|上一条： 下一条：", "Previous: Next:|« »").split()
        rels = site.pick(("", ""), (" rel=prev", " rel=next"))
        for word, rel in zip(words, rels, strict=True):
            link = f'<a href="/art/{site.number(10**6)}.html"{rel}>'
            main += site.pick(f"<p>{word}{link}", f"<p>{link}{word}") + f"{escape(site.title())}</a></p>"
    main += site.other_stories() * site.chance(0.6)
    posts = Posts(site, "comment")
    if site.chance(0.5):
        count = site.pick(1, 2, 3, 6, 12, 30)
        heading = site.say("网友评论|{} 条评论|最新评论|留言", "{} Comments|Comments|{} responses")
        comments = f"<h3>{heading.format(count)}</h3>{posts.all(count)}{reply_form(site)}"
        main += f"<div{site.named('comments comment-area pinglun')}>{comments}</div>"
    label = {"text": "\n".join(lines), "posts": posts.labels, "next_url": following}
    return site.page(path, title, main, kind="article", **label)


def _authors_links(site: Site) -> tuple[list[str], str]:
    """A section of links in the plain markup of the text around it."""
    heading, level = site.say(*_SOURCES), site.pick("h2", "h2", "h3")
    urls = [f"https://{site.number(99)}.example.net/{site.number(10**6)}" for _ in range(site.number(6))]
    texts = urls if site.chance(0.25) else [site.title()[: site.pick(12, 30, 90)] for _ in urls]
    frame, item = site.pick(("ul", "li"), ("ul", "li"), ("ol", "li"), ("", "p"))
    links = "".join(
        f'<{item}><a href="{url}">{escape(text)}</a></{item}>'
        for url, text in zip(urls, texts, strict=True)
    )
    return [heading, *texts], f"<{level}>{heading}</{level}>" + (
        f"<{frame}>{links}</{frame}>" if frame else links
    )
