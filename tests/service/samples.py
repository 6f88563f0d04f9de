TITLE = "山区茶园用上单轨运输车"
FIRST = "清明前后是青溪乡最忙的时候。过去，刚采下的鲜叶要靠人背下山，走一趟得四十分钟。"
PAGE = f"""<title>{TITLE}_青溪网</title><nav><a href=/>首页</a></nav><h1>{TITLE}</h1>
<div class=content><p>{FIRST}</p><p><img src=/rail.jpg width=600 height=400></p>
<p class=last>今年春天，三条<a href=/rail>单轨运输线</a>在茶园里建成，每次运两百斤。</p></div>"""
