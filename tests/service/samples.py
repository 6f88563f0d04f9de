TITLE = "山区茶园用上单轨运输车"
FIRST = "清明前后是青溪乡最忙的时候。过去，刚采下的鲜叶要靠人背下山，走一趟得四十分钟。"
PAGE = f"""<title>{TITLE}_青溪网</title><nav><a href=/>首页</a></nav><h1>{TITLE}</h1>
<div class=content><p>{FIRST}</p><p><img src=/rail.jpg width=600 height=400></p>
<p class=last>今年春天，三条<a href=/rail>单轨运输线</a>在茶园里建成，每次运两百斤。</p></div>"""

REPLY = "我们村也想修一条，不知道造价是多少。"
_COMMENTS = "".join(
    f"<li class=comment><span class=author>{name}</span> <time>2024-04-1{day} 10:00</time>"
    f"<div class=comment-content><p>{text}</p></div></li>"
    for day, (name, text) in enumerate(
        [("山风", REPLY), ("老茶客", "鲜叶到得快，茶也更好。"), ("溪边", "雨天也能开吗？")],
        3,
    )
)
COMMENTED = f"{PAGE}<div id=comments><h3>评论</h3><ol class=comment-list>{_COMMENTS}</ol></div>"
NOTICE = "关于第10批茶园单轨运输线建设项目的公示"
_NOTICES = "".join(
    f"<li><a href=/notice/{day}.html>{NOTICE.replace('10', str(day))}</a>"
    f"<span>2024-04-{day}</span></li>"
    for day in range(10, 22)
)
LIST = f"<title>通知公告</title><ul>{_NOTICES}</ul><div><a href=/list_2.html>下一页</a></div>"
ATTACHED = PAGE.replace("</div>", "<p>附件：<a href=/plan.pdf>线路规划图.pdf</a></p></div>")
WALL = """<title>Just a moment...</title><h1>Checking your browser</h1>
<p>Verify you are human by completing the action below.</p>"""
