"""Small pages for the tests to vary."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "article.html"
METHODS = ("auto", "vote", "density")

ENGLISH = (
    "The harbour board voted on Tuesday to dredge the northern channel, which has silted up "
    "so badly that the ferry now waits for the tide.",
    "Work will start in March and last eleven weeks, according to the engineers, who expect to "
    "lift about forty thousand tonnes of sand.",
    "Fishermen welcomed the decision, but asked that the spoil be dumped well away from the "
    "oyster beds on the eastern shore.",
    "The board will meet again next month to decide how the cost is to be shared between the "
    "town, the county and the ferry company.",
)
CHINESE = (
    "港务局周二决定疏浚北航道。这条航道淤积严重，渡轮如今只能等涨潮才能进港。",
    "工程将于三月开工，为期十一周，预计清出泥沙约四万吨，期间渡轮改走南航道。",
    "渔民对此表示欢迎，同时希望泥沙的倾倒点远离东岸的牡蛎养殖区，以免影响收成。",
    "港务局下个月还将开会，商定镇、县和渡轮公司各自分担多少费用。",
)


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def page(body, after="", title="Northern channel to be dredged"):
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "News", "Sport"))
    others = "".join(f'<li><a href="/{n}">Another story, number {n}</a></li>' for n in range(4))
    return (
        f'<html><head><title>{title}</title></head><body><div class="menu"><ul>{menu}</ul></div>'
        f'<div class="main"><h1>{title}</h1><div class="story">{body}</div>{after}</div>'
        f'<div class="side"><ul>{others}</ul></div>'
        '<div class="footer">© The Harbour Post. All rights reserved.</div></body></html>'
    )


def chinese_page(body, after=""):
    return page(body, after, title="北航道明年三月开始疏浚")
