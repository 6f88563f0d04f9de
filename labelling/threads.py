"""Threads, questions with their answers, and readers' comments."""

from __future__ import annotations

from datetime import timedelta
from html import escape
from typing import Any

from labelling import pagers
from labelling.sites import Page, Site

_PROFILES = "/space-uid-{}.html /user/{} /u/{} /member/{} /people/{} /home?un={} /p.php?id={}"
_SHORT = (
    "谢谢分享|顶|支持一下|学习了|同问|mark|感谢楼主，收藏了|路过看看|好的，我试试|不错不错",
    "Thanks!|+1|Same here.|That worked, thank you|Bump|Any news on this?|Nice one",
)
# The element around all posts, and one post.
_POSTS = (
    (
        "div",
        "<div id=post_{n}><table{row}><tr><td{side}><div{who}>{name}</div>{panel}</td><td{main}>"
        "<div{meta}>{floor} <em>{when}</em> | {only}</div><div><table><tr><td{text}>{words}</td>"
        "</tr></table></div></td></tr><tr><td>{signature}</td></tr><tr><td></td><td>{tools}</td>"
        "</tr></table></div>",
    ),
    (
        "table",
        "<tr{row}><td{side}><b>{name}</b><br>{panel}</td><td{main}><div{meta}>{when} {floor}</div>"
        "<hr><div{text}>{words}</div>{signature}</td></tr>",
    ),
    ("table", "<tr><td{meta}><b>{name}</b> {when}</td></tr><tr><td{text}>{words}</td></tr>"),
    ("div", "<table><tr><td>{name}<br>{when}</td><td{text}>{words}</td></tr></table>"),
    ("table", "<tr><td><b>{name}</b> {when}</td></tr><tr><td>{words}</td></tr>"),
    ("dl", "<dt>{number} ：<b>{name}</b>：{stamp}<dd>{words}</dd>"),
    ("dl", "<dt>{floor} {name} <span>{when}</span></dt><dd{text}>{words}</dd>"),
    ("div", "<div{row}><div{meta}>{by}{name} {when}</div><div{text}>{words}</div>{tools}</div>"),
    (
        "div",
        "<div{row}><div{text}>{words}</div><div{meta}>{name} {floor} {stamp}</div>{replies}</div>",
    ),
    ("div", "<div{row}><div{who}>{name}</div>{paragraphs}</div>"),
    ("div", "<p{meta}>{name} {when}</p>{paragraphs}<hr>"),
    ("div", "<p{meta}><strong>{name}</strong> {when}</p>{lines}"),
    (
        "div",
        "<div{row} id=r_{n}>{face}{floor} <strong>{name}</strong> {stamp}<div{text}>{words}</div>"
        "{replies}</div>",
    ),
    (
        "div",
        "<div{row}><div{side}>{face}<div{who}>{name}</div>{panel}</div><div{main}><div{text}>{words}"
        "</div>{signature}<div{meta}>{stamp}</div>{tools}</div>{replies}</div>",
    ),
    (
        "ol",
        "<li class=comment id=comment-{n}><div{main}><cite{who}>{name}</cite><a href=#comment-{n}>"
        "{stamp}</a>{paragraphs}{tools}</div>{nested}</li>",
    ),
    (
        "ol",
        "<li{row} id=comment-{n}><div{main}><div{who}>{face}<cite>{name}</cite></div><div{meta}>"
        "<a href=#comment-{n}>{stamp}</a></div>{paragraphs}{tools}</div>{nested}</li>",
    ),
    ("ul", "<li{row}>{face}<div><h5{who}>{name}</h5>{stamp}<p{text}>{lines}</p>{tools}</div></li>"),
)
_REPLIES = (
    "<li{sub}>{name}<p{subtext}>{lines}</p>{stamp}</li>",
    "<li{sub}><div{subtext}>{name}: <span>{lines}</span><div{meta}>{stamp}</div></div></li>",
)


class Posts:
    """Writes posts in one site's markup, and keeps their labels."""

    def __init__(self, site: Site, kind: str) -> None:
        self.site, self.labels = site, []
        self.frame, self.form = site.pick(*_POSTS)
        self.people = [site.person() for _ in range(site.pick(1, 3, 9, 30, 30))]
        self.profile = site.pick(*_PROFILES.split(), None, None)
        self.shortness = site.pick(0, 0.2, 0.2, 0.5, 0.9)
        self.has = {part for part in ("panel", "signature", "tools", "floor") if site.chance(0.6)}
        self.nests, self.has_breaks = site.chance(0.5), site.chance(0.6)
        self.reply_form, self.edits = site.pick(*_REPLIES), site.pick(0, 0, 0.1, 0.2, 0.9)
        self.signs = site.pick("{1}", "{1}", "{0}：{1}")
        self.verb = site.say("发表于 |发表于 |时间：|发布于 |", "Posted: |on |")
        self.fixed = {
            "row": site.named(f"{kind} item cell floor {kind}-item"),
            "side": site.named("user pls left author"),
            "who": site.named("name author authi username"),
            "main": site.named(f"plc right main {kind}-body"),
            "meta": site.named("meta info head pi tail"),
            "text": site.named(f"content t_f txt message {kind}-content bbs-content"),
            "sub": site.named("sub-reply child lzl"),
            "subtext": site.named("sub-text reply-content"),
            "by": site.say("作者：|网友 |", "By |"),
            "face": "<img src=/face.png>",
            "only": f"<a href=/only>{site.say('只看该作者', 'Link')}</a>",
        }
        buttons = site.say("回复 引用 举报|回复|赞 回复 分享", "Reply Quote|Like Share Report")
        button = site.pick("<a href=javascript:;>{}</a>", "<button>{}</button>", "<span>{}</span>")
        inside = " ".join(map(button.format, buttons.split()))
        self.tools = f"<div{site.named('actions po tools reply')}>{inside}</div>"
        if site.chance(0.2):
            self.tools = f"<a class=reply href=?reply>{buttons.split()[0]}</a>"

    def all(self, count: int) -> str:
        posts = "".join(self.one(self.form) for _ in range(count))
        return f"<{self.frame}{self.site.named('posts list replies')}>{posts}</{self.frame}>"

    def one(self, form: str, is_reply: bool = False) -> str:
        site, floor = self.site, len(self.labels) + 1
        site.now += timedelta(minutes=site.number(2000))
        lines = site.paragraphs(site.pick(1, 1, 1, 2, 3) if floor > 1 else site.pick(1, 1, 2, 4, 7))
        lines[0] = lines[0][: site.pick(30, 60, 600)]
        if floor > 1 and site.chance(self.shortness):
            lines = [site.say(*_SHORT)]
        name, stamp = site.pick(*self.people), f"{site.now:{site.time_form}}"
        label: dict[str, Any] = {"text": "\n".join(lines)}
        label["author"] = name if "{name}" in form else None
        label["date_text"] = stamp if "{when}" in form or "{stamp}" in form else None
        if "{name}: " in form:
            label["text"] = f"{name}: {label['text']}"
        escaped = [escape(line) for line in lines]
        paragraphs = "".join(f"<p>{line}</p>" for line in escaped)
        words = "<br>".join(escaped) if self.has_breaks else paragraphs
        if "{words}" in form and self.labels and site.chance(0.12):
            old = site.pick(*self.labels)
            cited = f"{old['author'] or ''} {self.verb}{old['date_text'] or ''}", old["text"][:80]
            quotation = f"<blockquote>{cited[0]}<br>{escape(cited[1])}</blockquote>"
            words = f"<div{site.named('quote')}>{quotation}</div>{words}"
            label["text"] = "\n".join((*cited, label["text"]))
        if "{words}" in form and site.chance(self.edits):
            edit = site.say(
                "本帖最后由 {} 于 {:%Y-%m-%d %H:%M} 编辑", "Last edited by {} on {:%b %d, %Y}"
            )
            note = edit.format(name, site.now + timedelta(days=2))
            note = f"<i{site.named('pstatus edited')}>{note}</i><br>"
            words = note + words if site.chinese else f"{words}<br>{note}"
        self.labels.append(label)
        own = self.people.index(name)
        joined = f"{site.now.replace(year=site.now.year - 5, day=own % 28 + 1):%Y-%m-%d}"
        rank = site.say("中级会员|新手上路|版主|金牌会员", "Member|Moderator|Senior Member")
        facts = site.say("积分 {}<br>注册时间 {}", "Posts: {}<br>Joined: {}").format(
            own * 37, joined
        )
        motto = escape(site.stock.titles[site.chinese][sum(map(ord, name)) % 200])
        motto = self.signs.format(name, motto[: site.pick(9, 99)])
        parts = {
            "panel": f"<p>{rank}</p><div>{facts}</div>",
            "signature": f"<div{site.named('sign signature')}>{motto}</div>" * (own % 3 != 1),
            "tools": self.tools,
            "floor": f'<a href="/goto?pid={floor + 700}">{floor}{"#楼"[site.chinese]}</a>',
        }
        values = self.fixed | {part: parts[part] * (part in self.has) for part in parts}
        link = self.profile and f'<a href="{self.profile.format(own + 40)}">{name}</a>'
        values |= {
            "n": floor + 700,
            "number": floor,
            "name": link or name,
            "when": self.verb + stamp,
            "stamp": f"<span{site.named('time date ago')}>{stamp}</span>",
            "words": words,
            "paragraphs": paragraphs,
            "lines": "<br>".join(escaped),
            "replies": "",
            "nested": "",
        }
        if self.nests and not is_reply and site.chance(0.3):
            for part, inner in (("replies", self.reply_form), ("nested", form)):
                if f"{{{part}}}" in form:
                    answers = (self.one(inner, site.chance(0.7)) for _ in range(site.number(2)))
                    values[part] = f"<ul{site.named('children')}>{''.join(answers)}</ul>"
        return form.format(**values)


def reply_form(site: Site) -> str:
    notice = site.say(
        "您需要登录后才可以回帖|请文明上网，理性发言，评论仅代表网友个人观点。",
        "You must be logged in to reply.|Your email address will not be published."
        "|We read each comment before it appears, so yours may take a day or two to show here.",
    )
    form = "<form><p>{}</p><textarea></textarea><button>OK</button></form>"
    return site.pick(form, form, "<p>{}</p>", "", "").format(notice)


def page(site: Site) -> Page:
    posts, title = Posts(site, site.pick("post", "reply", "answer")), site.title()
    count = site.pick(1, 2, 2, 3, 4, 5, 6, 8, 10, 10, 15, 20)
    pages = site.pick(1, 2, 9) if count >= 10 else 1
    path, pager, following = pagers.pager(site, pagers.THREADS, site.number(pages), pages)
    tag = site.pick("h1", "h1", "h1", "h2", "div")
    head = f"<{tag}{site.named('title ts subject')}>{escape(title)}</{tag}>"
    if site.chance(0.35):  # the opening post has markup of its own, and may be unsigned
        byline = site.pick(
            "<div{meta}>{name} · {stamp} · 315</div>", "<small>{name} {when}</small>", ""
        )
        text = site.named("topic_content question-text detail")
        opening = posts.one(f"{byline}<div{text}>{{words}}</div>{{tools}}")
        counted = site.say("{} 条回复|{} 个回答|全部回复", "{} replies|{} Answers").format(count)
        head = f"<div{site.named('topic question box')}>{head}{opening}</div><h4>{counted}</h4>"
    elif site.chance(0.15):
        rules = site.say(
            "本版禁止发布广告，请大家发帖前先阅读版规。", "Please read the rules first."
        )
        head += f"<div{site.named('rules notice tip')}>{rules}</div>"
    main = f"{site.crumbs()}{head}{posts.all(count)}{pager}{reply_form(site)}"
    text = "\n".join(post["text"] for post in posts.labels)
    label = {"posts": posts.labels, "text": text, "next_url": following}
    return site.page(path, title, main, kind="forum", **label)
