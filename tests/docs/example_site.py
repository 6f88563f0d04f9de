"""What the manual's examples find at example.org and in their folder."""

import shutil

from tests.batch.samples import record, zipped
from tests.docs.manual import ROOT
from tests.fetching.loopback import PNG, listing, reply, story


def page(title, *paragraphs, language="en", day="", menu=""):
    head = f'<meta property="article:published_time" content="{day}">' if day else ""
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f'<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8"><title>{title}</title>'
        f'{head}</head><body><nav><a href="/">Home</a>{menu}</nav>'
        f'<article id="content"><h1>{title}</h1>{body}</article></body></html>'
    )


FERRY = page(
    "The night ferry returns",
    "The night ferry will run again from April, after two winters without a late crossing.",
    '<img src="/news/ferry.png" alt="The ferry at the quay" width="900" height="600">',
    "The harbour board will review the timetable after one full season, and may add a boat.",
    day="2025-03-09",
)
CHINESE_FERRY = page(
    "夜班渡轮四月复航",
    "停航两个冬天之后，夜班渡轮将从四月起恢复运营，末班船晚上十一点开出。",
    '<img src="/news/ferry.png" alt="停靠在码头的渡轮" width="900" height="600">',
    "港务局表示，运营满一季后会重新评估班次，客流多的话还会再加一条船。",
    language="zh-CN",
    day="2025-03-09",
)
GUIDE = {
    "": ("Harbour guide", "This guide explains how to reach the harbour, moor a boat and pay."),
    "mooring.html": ("Mooring", "Visitors moor at the east pier, which is deep at every tide."),
    "fees.html": ("Fees", "A night costs twelve pounds, which includes water and electricity."),
}


def bulletin(number):
    """A story that is no reprint of the others."""
    counts = (f"第{day}天来了{(number + 1) * 1000 + day}名读者" for day in range(1, 12))
    title = f"江城要闻第{number}期：图书馆新馆迎来更多读者"
    return story(number, title=title, body=f"<p>{'，'.join(counts)}。</p>")


def routes():
    menu = "".join(f'<a href="/guide/{name}">{title}</a>' for name, (title, _) in GUIDE.items())
    advice = "Ask at the office on the quay, which is open every day, if you need any more help."
    guide = {f"/guide/{name}": page(*words, advice, menu=menu) for name, words in GUIDE.items()}
    news = {f"/news/{number}.html": bulletin(number) for number in range(8)}
    scripted = FERRY.partition("<body>")[2].removesuffix("</body></html>")
    return {
        **guide,
        **news,
        "/news/": listing(range(8)),
        "/news/ferry.html": FERRY,
        "/zh/ferry.html": CHINESE_FERRY,
        "/news/ferry.png": reply(PNG, Content_Type="image/png"),
        "/app.html": f"<body><script>document.body.innerHTML = {scripted!r}</script></body>",
    }


def write_files(folder, address):
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "src/zhengwen/methods/learned/weights.gz", folder / "my-model.gz")
    (folder / "page.html").write_text(FERRY, "utf-8")
    (folder / "board.html").write_text(listing(range(8)), "utf-8")
    (folder / "urls.txt").write_text(f"{address}/news/ferry.html\n{address}/zh/ferry.html\n")
    (folder / "saved-pages").mkdir()
    for number, html in enumerate((FERRY, CHINESE_FERRY)):
        (folder / f"saved-pages/{number}.html").write_text(html, "utf-8")
    archived = (
        record(FERRY, f"{address}/news/ferry.html"),
        record(story(), f"{address}/news/1.html"),
        record(PNG, f"{address}/news/ferry.png", http="Content-Type: image/png"),
        record("Not found", f"{address}/gone.html", status=404),
    )
    (folder / "crawl.warc.gz").write_bytes(b"".join(map(zipped, archived)))
