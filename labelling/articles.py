"""Articles that look like something else: short ones beside a list, and those under many comments.

Their text holds the author's own links, lists and tables, which look like the site's furniture, and
the site's teasers and appeals, which look like the author's text.
"""

from __future__ import annotations

from html import escape

from labelling import pagers
from labelling.sites import Page, Site
from labelling.threads import Posts, reply_form

Part = tuple[list[str], str]  # the lines that are body, and markup

_SOURCES = (
    "参考资料|参考|参考链接|参考文献|相关链接|参考文章|资源|致谢|工具|推荐资料",
    "References|Links|Further reading|Resources|Sources|Reference|Credits|Reading list",
)
_CONSENT = (
    "此处有来自第三方的外部内容。加载后，您的个人信息可能会传送给该平台。",
    "This embed is hosted by another company, which may set cookies. We ask your permission first.",
    "To show this external content we need your consent. You can withdraw it in your settings.",
    "Hier steht ein externer Inhalt, den wir erst nach Ihrer Zustimmung laden. Dabei können"
    " Daten an den Anbieter gehen; Näheres steht in unserer Datenschutzerklärung.",
    "Ce contenu externe est bloqué, car vous n'avez pas accepté les cookies de ce service.",
    "Para ver este contenido externo necesitamos tu consentimiento, que puedes retirar después.",
)
_APPEALS = (
    "订阅我们的每周通讯，不错过任何重要消息。|如果觉得本文对你有帮助，欢迎打赏支持作者。",
    "Get our best stories in your inbox every Friday. Sign up for the newsletter, it is free."
    "|Never miss a thing: get the best of our reporting every morning, free."
    "|If you can, please give a little to support our work, which readers pay for."
    "|Readers like you keep our journalism open to all. Please consider a donation today.",
)
_NOTES = (
    "本文已被编辑归入社会频道。|本文由系统自动生成，仅供参考。|以上内容已同步至客户端。",
    "This story was filed under Society.|This article was translated automatically.",
)
_SCRIPTS = (
    "请启用 JavaScript 后再访问本站。|您的浏览器未开启 JavaScript，页面无法正常显示。",
    "You need to enable JavaScript to use this site.|Please turn on JavaScript and reload the page."
    "|This app works best with JavaScript enabled.",
)


def page(site: Site) -> Page:
    title, pages = site.title(), site.pick(1, 1, 1, 2, 5)
    path, pager, following = pagers.pager(site, pagers.ARTICLES, site.number(pages), pages)
    if site.chance(0.04):
        notice = site.pick("<p>{}</p>", "<noscript>{}</noscript>", "").format(site.say(*_SCRIPTS))
        return site.page(path, title, notice, kind="other", text="")
    parts = _body(site)
    author, stamp = site.person(), f"{site.now:{site.time_form}}"
    byline = site.pick(
        site.say(f"发布时间：{stamp} 来源：{site.person()}网", f"Published: {stamp}"),
        site.say(f"{stamp} 作者：{author}", f"By {author} | {stamp}"),
        site.say(
            f"发布：{stamp}，评论：3，最后评论：{stamp}",
            f"Added: {stamp}. Comments: 3 (last: {stamp})",
        ),
        f'<a href="/u/7"{site.named("author user")}>{author}</a> <span>{stamp}</span>',
    )
    text, named = "".join(markup for _, markup in parts), site.named("content article text entry")
    story = site.pick(
        "<h1>{}</h1><div{meta}>{byline}</div><div{named}>{}</div>",
        "<h1>{}</h1><div{meta}>{byline}</div><div{named}>{}</div>",
        "<article><h1>{}</h1><p{meta}>{byline}</p><div{named}>{}</div></article>",
        "<div{named}><h1>{}</h1><p>{byline}</p>{}</div>",
        "<h2>{}</h2><ul><li>{byline}</li><li>{stamp}</li></ul><dl>{}</dl>",
    )
    fixed = {"meta": site.named("info meta source"), "byline": byline, "named": named}
    fixed["stamp"] = f"{site.say('修改', 'Changed')}: {stamp}"
    main = site.crumbs() + story.format(escape(title), text, **fixed) + pager
    if site.chance(0.06):  # the site scrolls on to another story
        main += story.format(escape(site.title()), "".join(m for _, m in _text(site, 4)), **fixed)
    if site.chance(0.25):
        main += f"<div{site.named('note category tip')}>{site.say(*_NOTES)}</div>"
    main += _neighbours(site) * site.chance(0.5) + site.other_stories() * site.chance(0.7)
    posts = Posts(site, "comment")
    if site.chance(0.45):
        count = site.pick(0, 0, 1, 1, 1, 2, 2, 3, 3, 6, 12, site.pick(30, 60, 200))
        heading = site.say("网友评论|{} 条评论|最新评论|留言", "{} Comments|Comments|{} responses")
        comments = f"<h3>{heading.format(count)}</h3>{posts.all(count)}{reply_form(site)}"
        main += f"<div{site.named('comments comment-area pinglun discussion')}>{comments}</div>"
    lines = [line for own, _ in parts for line in own]
    label = {"text": "\n".join(lines), "posts": posts.labels, "next_url": following}
    return site.page(path, title, main, kind="article", **label)


def _body(site: Site) -> list[Part]:
    if site.chance(0.2):
        return [
            site.pick(
                _gallery,
                _gallery,
                _gallery,
                _contents,
                _references,
                _attachment,
                _attachment,
                _sections,
            )(site)
        ]
    parts = _text(site, site.pick(1, 2, 3, 5, 8))
    for _ in range(site.pick(0, 1, 1, 2) if len(parts) > 1 else 0):
        make = site.pick(_teaser, _teaser, _appeal, _appeal, _appeal, _small_whole, _references)
        parts.insert(site.number(len(parts)), make(site))
    if site.chance(0.2):  # each paragraph has a wrapper, as each thing between them has
        named = site.named("RichText block text-block")
        parts = [
            (own, f"<div><div{named}>{part}</div></div>" if own else part) for own, part in parts
        ]
    if site.chance(0.08):
        parts.append(_sections(site))
    if len(parts) > 4 and site.chance(0.1):  # behind a button that unfolds it
        rest = "".join(markup for _, markup in parts[2:])
        lines = [line for own, _ in parts[2:] for line in own]
        parts[2:] = [
            (lines, f"<button>{site.say('展开', 'More')}</button><div hidden>{rest}</div>")
        ]
    return parts + [_references(site)] * site.chance(0.2)


def _text(site: Site, count: int) -> list[Part]:
    tag = site.pick("p", "p", "p", "p", "p", "p", "div", "dd")
    return [([line], f"<{tag}>{escape(line)}</{tag}>") for line in site.paragraphs(count)]


def _phrases(site: Site, count: int) -> list[str]:
    return [site.title()[: site.pick(6, 12, 30) * (1 if site.chinese else 2)] for _ in range(count)]


def _attachment(site: Site) -> Part:
    line = site.say("详见附件。|特此公告。", "See the attached file.")
    return [line], f"<p>{line}</p>"


def _references(site: Site) -> Part:
    """A section of links in the plain markup of the text around it."""
    heading, level = site.say(*_SOURCES), site.pick("h2", "h2", "h3")
    count = site.pick(1, 2, 2, 3, 5, 12)
    urls = [f"https://{site.number(99)}.example.net/{site.number(10**6)}" for _ in range(count)]
    texts = urls if site.chance(0.25) else _phrases(site, count)
    frame, item = site.pick(("ul", "li"), ("ul", "li"), ("ol", "li"), ("", "p"))
    pairs = zip(urls, texts, strict=True)
    links = "".join(f'<{item}><a href="{url}">{escape(text)}</a></{item}>' for url, text in pairs)
    links = f"<{frame}>{links}</{frame}>" if frame else links
    return [heading, *texts], f"<{level}>{heading}</{level}>{links}"


def _contents(site: Site) -> Part:
    """A chapter that only lists its sections."""
    heading, chapter = site.say("目录", "Table of Contents|Contents"), site.number(40)
    texts = [f"{chapter}.{n}. {t}" for n, t in enumerate(_phrases(site, site.pick(3, 6, 20)), 1)]
    frame, item = site.pick(("dl", "dt"), ("ul", "li"))
    links = "".join(
        f'<{item}><a href="s{n}.html">{escape(t)}</a></{item}>' for n, t in enumerate(texts)
    )
    inside = f"<p><b>{heading}</b></p><{frame}>{links}</{frame}>"
    return [heading, *texts], f"<div{site.named('toc toctree-wrapper')}>{inside}</div>"


def _sections(site: Site) -> Part:
    """Questions with their answers, or a diary's days, which repeat as posts do."""
    head = site.pick(
        f"<div{site.named('name question')}>{{}}</div>",
        f"<h2>{{}}</h2><p><span{site.named('author')}>{site.person()}</span> {site.now:%F}</p>",
    )
    row, named = site.named("item entry faq"), site.named("answer text")
    pairs = [*zip(_phrases(site, 5), site.paragraphs(site.pick(3, 5)), strict=False)]
    rows = (
        f"<div{row}>{head.format(escape(a))}<div{named}>{escape(b)}</div></div>" for a, b in pairs
    )
    return [line for pair in pairs for line in pair], f"<div>{''.join(rows)}</div>"


def _small_whole(site: Site) -> Part:
    cells = _phrases(site, site.pick(2, 4, 6))
    if site.chance(0.5):
        return cells, f"<ul>{''.join(f'<li>{escape(cell)}</li>' for cell in cells)}</ul>"
    rows = [(cell, str(site.number(999))) for cell in cells]
    table = "".join(f"<tr><td>{escape(name)}</td><td>{count}</td></tr>" for name, count in rows)
    table = site.pick(
        "<table>{}</table>", "<div class=table-wrapper><table>{}</table></div>"
    ).format(table)
    return [" ".join(row) for row in rows], table


def _gallery(site: Site) -> Part:
    captions = _phrases(site, site.pick(3, 4, 6, 12))
    form = site.pick(
        "<figure><img src=/{}.jpg><figcaption>{}</figcaption></figure>",
        "<li><figure><img src=/{}.jpg><figcaption>{}</figcaption></figure></li>",
        "<div class=slide><img src=/{}.jpg><p class=caption>{}</p></div>",
    )
    pictures = "".join(form.format(n, escape(caption)) for n, caption in enumerate(captions))
    return captions, f"<ul>{pictures}</ul>" if "<li>" in form else pictures


def _teaser(site: Site) -> Part:
    link = f'<a href="/n/{site.number(10**6)}.html">{escape(site.title())}</a>'
    taste = escape(site.paragraphs(1)[0][:70])
    if site.chance(0.4):
        return [], f"<p><b>{link}</b></p>"
    return [], f"<div{site.named('teaser box card')}><p>{link}</p><p>{taste}</p></div>"


def _appeal(site: Site) -> Part:
    """A small box with something to press, which asks for consent, an address or money."""
    asks = site.chance(0.5)
    texts = site.random.sample(_CONSENT, site.pick(1, 2)) if asks else [site.say(*_APPEALS)]
    word = site.say("同意|加载内容|订阅", "Accept|Show content|Sign up|Inhalt anzeigen")
    control = site.pick(
        "<button>{}</button>",
        "<label><input type=checkbox>{}</label>",
        "<form><input type=email><button>{}</button></form>",
        "<a href=/join>{}</a>",
    ).format(word)
    inside = [f"<p>{text}</p>" for text in texts]
    inside.insert(site.pick(1, 2), control)
    heading = f"<div>{site.say('提示|外部内容', 'External content|Before you go on')}</div>"
    return (
        [],
        f"<div{site.named('embed box note')}>{heading * site.chance(0.5)}{''.join(inside)}</div>",
    )


def _neighbours(site: Site) -> str:
    words = site.say("上一篇： 下一篇：|上一条： 下一条：", "Previous: Next:|« »").split()
    form = site.pick("<p>{word}{link}{title}</a></p>", "<p>{link}{word}{title}</a></p>")
    return "".join(
        form.format(
            word=word,
            link=f'<a href="/art/{site.number(10**6)}.html"{rel}>',
            title=escape(site.title()),
        )
        for word, rel in zip(words, site.pick(("", ""), (" rel=prev", " rel=next")), strict=True)
    )
