"""A made-up site: habits drawn by chance, in the menus and sidebars of a real page or our own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from html import escape
from random import Random
from typing import Any

from zhengwen.page.parsing import as_text, parse_page
from zhengwen.training.alignment import align_text
from zhengwen.training.corpus import LabelledPage
from zhengwen.training.measures import is_chinese

Page = tuple[dict[str, Any], str]  # a label and its markup

MAIN, TITLE = "@@main@@", "@@title@@"
_SECTIONS = {
    True: """通知公告 政务公开 新闻中心 部门动态 政策文件 招标采购 人事任免 学院新闻 科研动态
        媒体聚焦 办事指南 互动交流 党建工作 下载中心 联系我们 机构设置 行业资讯 技术讨论
        综合交流 求助问答""",
    False: """News Notices Events Blog Archive Reports Research About Contact Support Guides Jobs
        Announcements General Hardware Opinion Business Culture Downloads Publications""",
}
_TYPES = {"article": ("BlogPosting", "NewsArticle"), "forum": ("DiscussionForumPosting", "QAPage")}
_SYLLABLES = {
    True: "山 河 小 老 阿 风 云 雨 木 林 北 南 青 白 舟 禾 猫 鱼 叶 星 海 石 半 夏 王 李 陈 张",
    False: "an bel cor da el fin gus hal ivy jo kit lu max nor oli pen ros sam tom val",
}
_DATES = {
    True: """%Y-%m-%d|%Y-%m-%d|[%Y-%m-%d]|%Y/%m/%d|%Y年%m月%d日|%Y.%m.%d|%m-%d|(%Y-%m-%d)"""
    """|%Y-%m-%d %H:%M""",
    False: "%Y-%m-%d|%b %d, %Y|%d %B %Y|%B %d, %Y|%m/%d/%Y|%d.%m.%Y",
}
_TIMES = {
    True: "%Y-%m-%d %H:%M|%Y-%m-%d %H:%M:%S|%Y/%m/%d %H:%M|%Y年%m月%d日 %H:%M|%m-%d %H:%M|%M 天前",
    False: "%Y-%m-%d %H:%M|%a %b %d, %Y %I:%M %p|%d %B %Y at %H:%M|%b %d, %Y|%M days ago",
}


class Stock:
    """What made-up sites draw on, in Chinese (True) and in English: words, and real frames."""

    def __init__(self, pages: Sequence[LabelledPage]) -> None:
        self.titles, self.paragraphs, self.frames = (defaultdict(list) for _ in range(3))
        framed = set()
        for page in pages:
            text, title = page.label.get("text", ""), page.label.get("title") or ""
            chinese = is_chinese(text)
            if page.label["kind"] != "article" or not (chinese or " the " in text[:400]):
                continue
            if 8 < len(title) < 90:
                self.titles[chinese].append(title)
            self.paragraphs[chinese] += [p for p in text.split("\n") if 40 < len(p) < 600][1:5]
            is_wanted = chinese or len(self.frames[False]) < 150
            if is_wanted and page.site not in framed and (frame := _frame(page)):
                framed.add(page.site)
                self.frames[chinese].append((page.site, frame))


def _frame(labelled: LabelledPage) -> str | None:
    """The page with a gap where its headline and body stood."""
    page = parse_page(as_text(labelled.html), labelled.url)
    targets, reach = align_text(page.blocks, labelled.label["text"])
    body = [block for block in page.lines if targets[block.index] > 0.5]
    if reach < 0.9 or len(page.markup) > 300_000:
        return None
    title = labelled.label.get("title")
    above = page.lines[max(body[0].line - 12, 0) : body[0].line]
    start = next((b for b in reversed(above) if b.text == title or b.box.tag == "h1"), None)
    box = body[-1].box
    while start and box.first_line > start.line:
        box = box.up()
    if not start or box.last_line - box.first_line > len(body) + 25 or not box.index:
        return None
    if box.tag in ("table", "tbody", "tr") or len(page.lines) < box.last_line - box.first_line + 8:
        return None
    box.element.set_text(MAIN)
    for name in ("class", "id", "itemtype", "itemprop"):
        box.element.attrs.pop(name, None)
    page.document.remove("meta, script, style, link, base, title")
    return f"<title>{TITLE}</title>{page.document.html}"


class Site:
    def __init__(self, stock: Stock, random: Random) -> None:
        self.random, self.stock = random, stock
        self.chinese = random.random() < 0.7
        self.sections = random.sample(_SECTIONS[self.chinese].split(), 16)
        self.name, self.frame = f"made-{random.randrange(10**6)}", None
        if self.chance(0.33):
            self.name, self.frame = random.choice(stock.frames[self.chinese])
        self.home = "https://" + self.pick("www", "www", "news", "bbs") + ".example.org"
        self.naming = self.pick("plain", "plain", "none", "made up")
        self.classes: dict[str, str] = {}
        self.date_form = self.pick(*_DATES[self.chinese].split("|"))
        self.time_form = self.pick(*_TIMES[self.chinese].split("|"))
        self.now = datetime(2009, 1, 1) + timedelta(seconds=random.randrange(5 * 10**8))

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices: Any) -> Any:
        return self.random.choice(choices)

    def number(self, most: int) -> int:
        return self.random.randint(1, most)

    def say(self, chinese: str, english: str) -> str:
        """One of the wordings, which `|` parts, in the site's language."""
        return self.pick(*(chinese if self.chinese else english).split("|"))

    def named(self, names: str) -> str:
        """A class attribute, the same all over the site, for one of the `names`."""
        if names not in self.classes:
            name = self.pick(*names.split())
            if self.naming == "made up" or self.chance(0.1):
                name = "".join(self.random.choices("bcdfgjklmnqxz", k=self.pick(2, 3, 6)))
            is_bare = self.naming == "none" or self.chance(0.15)
            self.classes[names] = "" if is_bare else f' class="{name}"'
        return self.classes[names]

    def title(self) -> str:
        return self.random.choice(self.stock.titles[self.chinese])

    def paragraphs(self, count: int) -> list[str]:
        return self.random.sample(self.stock.paragraphs[self.chinese], count)

    def person(self) -> str:
        name = "".join(self.random.sample(_SYLLABLES[self.chinese].split(), self.pick(2, 2, 3, 4)))
        if self.chinese and self.chance(0.3):
            name = "".join(self.random.sample(_SYLLABLES[False].split(), 2))
        return self.pick(name, name.title(), f"{name}{self.number(99)}")

    def links(self, texts: Sequence[str], folder: str) -> str:
        items = (
            f'<li><a href="/{folder}/{self.number(10**5)}.html">{escape(text)}</a></li>'
            for text in texts
        )
        return f"<ul>{''.join(items)}</ul>"

    def other_stories(self) -> str:
        heading = self.say(
            "热门推荐|相关新闻|最新文章|点击排行|编辑精选", "Popular|Related|Most read|Elsewhere"
        )
        links = self.links([self.title() for _ in range(self.pick(3, 4, 5, 8))], "n")
        box, level = self.pick("div", "div", "section"), self.pick("h2", "h3", "h3", "h4", "h5")
        if self.chance(0.25):
            links = links.replace("ul>", "div>").replace("li>", "div>")
        links = links.replace("ul>", self.pick("ul>", "ol>"))
        if self.chance(0.25):
            return f"<{level}>{heading}</{level}>{links}"
        named = self.named("hot box mod related widget")
        return f"<{box}{named}><{level}>{heading}</{level}>{links}</{box}>"

    def notices(self) -> str:
        """A sidebar's dated links, which look just like a notice board."""
        days = (self.now - timedelta(days=number) for number in range(self.pick(5, 10)))
        link = '<li><a href="/art/{}.html">{}</a><span>{:%Y-%m-%d}</span></li>'
        rows = (link.format(self.number(10**5), escape(self.title()), day) for day in days)
        return f"<ul>{''.join(rows)}</ul>"

    def crumbs(self) -> str:
        trail = " &gt; ".join(f'<a href="/c{n}/">{self.sections[n]}</a>' for n in (1, 0))
        start = self.say("当前位置：|您的位置：|", "You are here: |")
        line = f'{start}<a href="/">{self.say("首页", "Home")}</a> &gt; {trail}'
        return f"<div{self.named('position crumb path weizhi')}>{line}</div>" * self.chance(0.6)

    def page(self, path: str, title: str, main: str, **label: Any) -> Page:
        html = (self.frame or self._own_frame(label["kind"])).replace(MAIN, main)
        if (types := _TYPES.get(label["kind"])) and self.chance(0.2):
            html += (
                f'<script type="application/ld+json">{{"@type": "{self.pick(*types)}"}}</script>'
            )
        title += self.pick("_", " - ", " | ") + self.person() + self.say("网|社区|在线", " Online")
        label |= {"url": self.home + path, "site": self.name}
        return label, html.replace(TITLE, escape(title))

    def _own_frame(self, kind: str) -> str:
        menu = self.links(self.sections[: self.pick(4, 6, 9)], "col")
        side = self.pick(
            "",
            self.other_stories(),
            self.other_stories(),
            f"<h3>{self.sections[1]}</h3>{self.links(self.sections[9:], 'c')}",
        )
        side = self.notices() if kind == "article" and self.chance(0.2) else side
        columns = [f"<div{self.named('main right left content')}>{MAIN}</div>"]
        columns.insert(self.pick(0, 1), f"<div{self.named('side left right col')}>{side}</div>")
        foot = self.say(
            "版权所有 未经许可不得转载|主办单位：信息中心 备案号：0512号", "All rights reserved."
        )
        return (
            f"<title>{TITLE}</title><div{self.named('top nav header menu')}>{menu}</div>"
            f"<div{self.named('wrap container w1200')}>{''.join(columns)}</div>"
            f"<div{self.named('footer bottom foot')}><p>{foot}</p></div>"
        )
