import json

from tests.browser.support import need_browser
from tests.fetching.loopback import TITLE, paragraph, story


def script_for(page):
    return f"document.documentElement.innerHTML = {json.dumps(page)}"


def test_url_is_rendered_page_by_page(run, server):
    need_browser()
    first = story(after='<p><a href="a_2.html">下一页</a></p>')
    server.serve(f"<body><script>{script_for(story(4, 5, 6))}</script>", "/a_2.html")
    url = server.serve(f"<body><script>{script_for(first)}</script>", "/a.html")
    out = run(url, "--render", "--follow-pages", "--cookie", "a=b").out
    assert out.startswith(f"# {TITLE}")
    assert paragraph(1) in out
    assert paragraph(5) in out
    assert server.headers_of("/a_2.html")["Cookie"] == "a=b"


def test_file_uses_the_network_only_when_allowed(run, server, page):
    need_browser()
    from_network = server.serve(script_for(story()), "/app.js")
    page.write_text(f'<body><script src="{from_network}"></script>')
    sealed = run(page, "--render", "--url", server.url("/a"))
    assert (sealed.code, server.paths) == (0, [])
    assert "--allow-network" in sealed.err
    assert paragraph(1) in run(page, "--render", "--url", server.url("/a"), "--allow-network").out
