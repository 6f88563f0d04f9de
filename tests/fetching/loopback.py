"""A scripted HTTP server on 127.0.0.1, and pages for it to serve."""

import os
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(64))
TITLE = "江城图书馆新馆开放首日迎来三万读者"
_TOPICS = ("阅览室", "儿童区", "古籍部", "报告厅", "自习区", "展览厅", "咖啡座", "屋顶花园")


def paragraph(number):
    topic = _TOPICS[number % len(_TOPICS)]
    return (
        f"记者在第{number}号{topic}看到，上午九点刚过，座位已经坐满了大半。工作人员介绍，"
        f"{topic}按照读者的建议重新布置，开放时间也延长到了晚上十点，周末还会安排讲座和导览。"
    )


def story(*numbers, title=TITLE, day="2024-05-01", head="", body="", after=""):
    paragraphs = [f"<p>{paragraph(number)}</p>" for number in numbers or (1, 2, 3)]
    paragraphs.insert(1, body)
    return f"""<!DOCTYPE html>
<html lang="zh-CN"><head><meta charset="utf-8"><title>{title}</title>
<meta property="article:published_time" content="{day}">{head}</head>
<body><nav><a href="/">首页</a> <a href="/news/">新闻</a></nav>
<article><h1>{title}</h1>
<div class="content">{"".join(paragraphs)}{after}</div></article>
<footer>版权所有 江城新闻网</footer></body></html>"""


def listing(numbers, next_url=None):
    """A list page that links to /news/N.html."""
    items = "".join(
        f'<li><a href="/news/{n}.html">江城要闻第{n}期：图书馆新馆迎来更多读者</a>'
        f"<span>2024-04-{28 - n:02}</span></li>"
        for n in numbers
    )
    pager = f'<div class="pages"><a href="{next_url}">下一页</a></div>' if next_url else ""
    return f"""<!DOCTYPE html>
<html lang="zh-CN"><head><meta charset="utf-8"><title>江城要闻</title></head>
<body><nav><a href="/">首页</a> <a href="/news/">新闻</a></nav>
<div class="main"><h1>江城要闻</h1><ul class="list">{items}</ul>{pager}</div>
<footer>版权所有 江城新闻网</footer></body></html>"""


def reply(body=b"", status=200, **headers):
    """A route that answers at once. Underscores in header names stand for hyphens."""
    data = body.encode() if isinstance(body, str) else body
    headers = {"Content_Type": "text/html", "Content_Length": len(data)} | headers

    def send(handler):
        handler.send_response(status)
        for name, value in headers.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return send


def redirect(location, **headers):
    return reply(status=302, Location=location, **headers)


def in_turn(*routes):
    remaining = list(routes)
    return lambda handler: remaining.pop(0)(handler)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        route = self.server.routes.get(self.path, reply("not here", 404))
        with suppress(ConnectionError):
            (route if callable(route) else reply(route))(self)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, address="127.0.0.1"):
        super().__init__((address, 0), _Handler)
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()

    def url(self, path=""):
        return f"http://{self.server_address[0]}:{self.server_port}{path}"

    def serve(self, route, path="/page.html"):
        self.routes[path] = route
        return self.url(path)

    @property
    def paths(self):
        return [path for path, _ in self.requests]

    def headers_of(self, path):
        return dict(self.requests)[path]


@contextmanager
def running(monkeypatch, address="127.0.0.1"):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with Server(address) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
