"""Small pages in the shapes that forums and lists take."""

from html import escape

NAMES = ("半亩方塘", "河边小柳树", "lanmao88", "北窗听雨", "阿九", "山间的风")
WORDS = (
    "家里那台用了八年的台式机一直闲着，想把它改成备份服务器，有没有朋友做过？硬盘该怎么选？",
    "先看看硬盘的健康状况，老盘最好不要放唯一的一份数据。",
    "支持一下",
    "我去年改过一台，电费每月十块左右，就是风扇有点吵，后来换了个静音的。",
    "谢谢各位，周末就动手试试！",
    "记得给机器固定一个地址，不然重启以后就找不到了。",
)
TITLES = tuple(
    f"关于{topic}的通知"
    for topic in (
        *("开展二〇二四年度城市供水管网普查工作", "调整部分公交线路首末班时间"),
        *("公布第三批历史建筑保护名录", "做好汛期地质灾害防范应对工作"),
        *("组织申报中小企业技术改造补助资金", "举办秋季高校毕业生专场招聘会"),
        *("进一步规范住宅小区电动车充电管理", "征集老旧小区改造意见建议"),
        *("开放区图书馆夜间自习室", "暂停办理不动产登记业务一天"),
    )
)
SUBJECT = "把旧电脑改成备份服务器"


def site(main, title=SUBJECT, side=""):
    menu = "".join(f'<li><a href="/c/{n}/">{name}</a></li>' for n, name in enumerate("甲乙丙丁戊"))
    return (
        f'<html lang="zh-CN"><title>{title}_临澜网</title><div class="top"><ul>{menu}</ul></div>'
        f'<div class="wrap"><div class="left">{main}</div><div class="right">{side}</div></div>'
        '<div class="bottom"><p>临澜网 版权所有 未经许可不得转载</p></div></html>'
    )


def filled(template, names=NAMES, words=WORDS, start=0):
    """The template once for each post."""
    return "".join(
        template.format(n=n + 101, floor=n + 1, name=name, text=escape(text), day=n % 28 + 1)
        for n, (name, text) in enumerate(zip(names, words, strict=True), start)
    )


def listed(template, titles=TITLES):
    return "".join(
        template.format(n=n + 4001, title=title, short=title[:12], day=f"{28 - n:02}")
        for n, title in enumerate(titles)
    )


def hot_links(heading="热门推荐"):
    stories = (
        "城东菜市场改造后重新开张迎客",
        "老剧院修缮工程进入收尾阶段",
        "社区食堂推出半份菜受到欢迎",
    )
    links = "".join(f'<li><a href="/n/{n}77.html">{s}</a></li>' for n, s in enumerate(stories))
    return f"<h3>{heading}</h3><ul>{links}</ul>"


PANEL_AND_CELL = """<div id="post_{n}"><table class="plhin"><tr><td class="pls"><div class="authi">
<a href="/space-uid-{n}.html">{name}</a></div><p><em>中级会员</em></p><dl><dt>积分<dd>1{n}
<dt>注册时间<dd>2015-3-{day}</dl></td><td class="plc"><div class="pi"><strong>
<a href="/goto?pid={n}">{floor}#</a></strong><div class="authi">
<em>发表于 2024-9-{day} 10:12:05</em> | <a href="/only{n}">只看该作者</a></div></div>
<div class="pcb"><table><tr><td class="t_f" id="postmessage_{n}">{text}</td></tr></table></div></td>
</tr><tr><td class="plc"><div class="sign">{name}：慢慢来，比较快。</div></td></tr>
<tr><td class="pls"></td><td class="plc"><div class="po"><a href="/reply?p={n}">回复</a>
<a href="javascript:;">举报</a></div></td></tr></table></div>"""
THREADS = {
    "a panel beside each post": PANEL_AND_CELL,
    "two rows and no classes": """<tr><td><b>{name}</b> 发表于 2024-09-{day} 10:12</td></tr>
        <tr><td>{text}</td></tr>""",
    "terms and definitions": """<dt><a href="/u/{n}">{name}</a>
        <span>2024-09-{day} 10:12</span></dt><dd>{text}</dd>""",
    "a byline in plain text": """<div class="atl-item"><div class="atl-info">作者：{name}
        时间：2024-09-{day} 10:12:05</div><div class="bbs-content">{text}</div>
        <div class="atl-reply"><a href="javascript:;">举报</a> | {floor}楼</div></div>""",
    "the byline under the words": """<div class="floor"><div class="txt">{text}</div>
        <div class="tail">
        <a href="/home?un={n}">{name}</a> <span>{floor}楼</span> <span>2024-09-{day} 10:12</span>
        </div></div>""",
    "flat siblings": """<p class="who"><a href="/user/{n}">{name}</a> 2024-09-{day} 10:12</p>
        <p>{text}</p><hr>""",
    "bare text between bylines": """<p class="author"><strong>{name}</strong>
        发表于 2024-9-{day} 10:12</p>{text}""",
    "a number before the name": "<dt>{floor} ：<b>{name}</b>：2024/9/{day} 10:12<dd>{text}</dd>",
    "classes that only give a style": """<div class="flex mt-2"><div class="flex gap-1">
        <span class="font-bold">{name}</span><time datetime="2024-09-{day:02}">不久前</time></div>
        <div class="mt-2">{text}</div><div class="flex gap-1"><button>赞</button></div></div>""",
    "a date in an attribute": """<div class="cell" id="r_{n}"><span class="no">{floor}</span>
        <strong><a href="/member/{n}">{name}</a></strong> <span class="ago"
        title="2024-09-{day:02} 10:12:05 +08:00">{day} 天前</span>
        <div class="reply_content">{text}</div></div>""",
}
LISTS = {
    "items": '<li><a href="/art/{n}.html">{title}</a><span>2024-09-{day}</span></li>',
    "rows": """<tr><td>·</td><td><a href="/art/{n}.html">{title}</a></td>
        <td>[2024-09-{day}]</td></tr>""",
    "a table for each row": """<table><tr><td><a href="/art/{n}.html" title="{title}">{short}...</a>
        </td><td>2024/09/{day}</td></tr></table>""",
    "a label in the attribute": """<li><span>2024-09-{day}</span><a href="/art/{n}.html"
        title="标题：{title}&#10;点击数：31">{short}…</a></li>""",
    "the date inside the link": '<li><a href="/art/{n}.html">{title}<i>2024-09-{day}</i></a></li>',
    "a calendar leaf": """<li><a href="/art/{n}.html"><div class="d"><p>{day}</p><p>2024-09</p>
        </div><div class="t"><h4>{title}</h4></div></a></li>""",
    "a column before the title": """<li><a href="/c/{day}/">[通知]</a>
        <a href="/art/{n}.html">{title}</a> <em>2024年9月{day}日</em></li>""",
    "lines parted by breaks": '<a href="/art/{n}.html">{title}</a> (2024-09-{day})<br>',
    "terms and definitions": """<dt><a href="/art/{n}.html">{title}</a></dt>
        <dd>发布时间：2024-09-{day}</dd>""",
    "a script opens the link": """<li><a href="javascript:void(0)"
        onclick="window.open('/art/{n}.html')">{title}</a><span>2024-09-{day}</span></li>""",
    "a forum's topics": """<tr><th><a href="/art/{n}.html">{title}</a></th><td class="by"><cite>
        <a href="/space-uid-{n}.html">阿九{n}</a></cite><em>2024-9-{day}</em></td><td>{day}</td>
        <td class="by"><cite><a href="/space-uid-7.html">北窗</a></cite><em>2024-10-1 09:{day}</em>
        </td></tr>""",
}


def framed(records):
    """In the element that such records need around them."""
    frame = {"<tr": "table", "<li": "ul", "<dt": "dl"}.get(records[:3], "div")
    return f"<{frame}>{records}</{frame}>"
