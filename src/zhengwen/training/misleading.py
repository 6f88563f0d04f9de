"""Copies of a labelled story with lines that mislead, of kinds that the corpus seldom labels."""

from __future__ import annotations

import random
from datetime import date, timedelta
from html import escape
from typing import Any

from zhengwen.page.model import Page
from zhengwen.page.parsing import parse_page
from zhengwen.vocabulary.people import GIVEN_NAMES

PARAGRAPHS = 2

# A line is one of its choices. {day} is the true date, and {name} is anyone but the author.
_DATED = "{day}|Posted {day}|发布时间：{day}|<time>{day}</time>|{day} · 4 min"
_PUBLISHED = "发布日期：{day}|Published {day}|<meta name=pubdate content={iso}>"
_CHANGED = "更新时间：{later}|最近更新：{later}|Updated {later}|Last modified on {later}"
_SIGNED = "成文日期：{earlier}|（{earlier}）|Date of decision: {earlier}"
_STAMP = (
    "© Example.<br>Last updated on {later}.|Last updated {later}. Built with Example.|"
    "最后更新：{later}<br>版权所有|Updated {later} · Powered by Example|© Example {later}"
)
_SECTION = "<a href=#s>{number}. Terms</a>|{number}. 术语|See {number}|<b>{number} Terms</b>"
_MENTION = (
    "这个说法来自原作者（{name} Stone），他在第三章里举了很多例子。|"
    "去年，记者 王芳 在一本书里讲过这件事的来龙去脉。|"
    "Author</div><div>This module was written long ago.|"
    "I read the new book by {name} Stone, and then I read it again."
)
_RANK = (
    "<div class=user-title><a href=/users/staff/>Project Lead</a></div>|"
    "<a class=user-rank href=/members/groups>Senior Member</a>|<i class=userinfo>高级会员</i>|"
    "<span class='author-role'>Administrator</span>|<a href=/u/group class=author>Moderator</a>"
)
# The lines under the headline, at the end of the story and in the site's footer.
_LAYOUTS = (
    ((_CHANGED,), (_DATED,), ()),
    ((_CHANGED, _DATED), (), ()),
    ((_SIGNED, _PUBLISHED), (), ()),
    ((_SIGNED,), (_PUBLISHED,), ()),
    ((_DATED,), (), (_STAMP,)),
    ((), (), (_STAMP,)),
    ((_MENTION,), (), (_STAMP,)),
    ((_SECTION,), (_MENTION,), ()),
    ((_RANK,), (_SECTION,), ()),
    ((_RANK, _DATED), (), ()),
)


def misleading_copy(
    page: Page, kept: list[bool], title: str, chance: random.Random
) -> tuple[Page, list[bool], dict[str, Any]]:
    """The copy, which of its blocks are the body, and its label."""
    day = date(2010, 1, 1) + timedelta(chance.randrange(5000))
    spelling = chance.choice(
        ("%Y-%m-%d", "%B %d, %Y", "%Y年%m月%d日", "%d %b %Y", "%Y/%m/%d %H:%M")
    )
    gap = timedelta(chance.randrange(2, 400))
    days = {"day": day, "earlier": day - gap, "later": day + gap}
    values = {name: each.strftime(spelling) for name, each in days.items()}
    values["number"] = ".".join(
        str(chance.randrange(*span)) for span in ((1, 28), (1, 9), (10, 25))
    )
    values |= {"iso": day.isoformat(), "name": chance.choice(sorted(GIVEN_NAMES)).title()}
    layout = chance.choice(_LAYOUTS)
    top, end, foot = (
        "".join(f"<div>{chance.choice(line.split('|')).format(**values)}</div>" for line in lines)
        for lines in layout
    )
    story = [b.text for b in page.blocks if kept[b.index] and b.prose and not b.has_year]
    body = "".join(f"<p>{escape(text)}</p>" for text in story[:PARAGRAPHS])
    footer = chance.choice(("div class=footer", "footer", "div id=bottom"))
    copy = parse_page(f"<h1>{escape(title)}</h1>{top}<div>{body}</div>{end}<{footer}>{foot}")
    is_dated = not {_DATED, _PUBLISHED}.isdisjoint(layout[0] + layout[1])
    is_body = [block.box.tag == "p" for block in copy.blocks]
    return copy, is_body, {"date": day.isoformat() if is_dated else None, "authors": []}
