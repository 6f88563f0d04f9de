import asyncio
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import turbohtml

from tests.browser.support import need_browser
from zhengwen.browser.chromium import Browser
from zhengwen.errors import FetchError, InputError, LimitError, OptionError, RenderError

SHOW = "<p id=out></p><script>const show = (text) => out.append(text);</script>"


def shown(rendered):
    return turbohtml.parse(rendered.html).select_one("#out").text


def test_an_article_that_a_script_fetches_after_a_timer(browser, site):
    site.add("/story.json", '"轨道建成了"', "application/json")
    script = "setTimeout(() => fetch('/story.json').then(r => r.json()).then(show), 2000)"
    url = site.add("/story", f"{SHOW}<script>{script}</script>")
    rendered = browser.render_url(site.add("/old", status=302, Location=url))
    assert (shown(rendered), rendered.url) == ("轨道建成了", url)


def test_a_script_may_lead_on_to_the_real_page(browser, site):
    url = site.add("/real", "<p id=out>real</p>")
    gate = site.add("/gate", "<script>location.replace('/real')</script>", status=403)
    rendered = browser.render_url(gate)
    assert (shown(rendered), rendered.url) == ("real", url)


def test_handed_in_html_stays_where_it_is(browser, site):
    page = f"<meta charset=gbk><script>location = '{site.url}'</script><p id=out>清明前后最忙。</p>"
    rendered = browser.render_html(page.encode("gbk"), f"{site.url}/a#top", network=True)
    assert (shown(rendered), rendered.url) == ("清明前后最忙。", f"{site.url}/a#top")
    assert not site.requests.keys() - {"/favicon.ico"}


def test_the_snapshot_keeps_text_as_text_and_opens_shadow_trees(browser):
    page = """<div id=out><b>slotted</b></div><form><input name=attributes></form>
        <pre>\n\n  code</pre><script>
        out.attachShadow({mode: "open"}).innerHTML = "<p>&lt;i&gt; <slot></slot></p>";
        JSON.stringify = Array.prototype.join = () => "broken";</script>"""
    rendered = browser.render_html(page)
    assert shown(rendered) == "<i> slotted"
    assert turbohtml.parse(rendered.html).select_one("pre").text == "\n  code"


def test_scripts_do_not_run_again_in_a_rendered_page(browser):
    once = browser.render_html(f"{SHOW}<script>alert(1); show('once')</script>")
    assert shown(browser.render_html(once.html)) == "once"


def test_style_sheets_come_along(browser, site, other_site):
    own = site.add("/a.css", ".own{color:red}", "text/css")
    foreign = other_site.add("/b.css", ".foreign{content:'</style>'}", "text/css")
    links = "".join(f"<link rel=stylesheet href={url}>" for url in (own, foreign))
    rendered = browser.render_url(site.add("/", f"{links}<p>text"))
    document = turbohtml.parse(rendered.html)
    assert [style.text[:4] for style in document.select("style")] == [".own", ".for"]
    assert document.find("body").text == "text"


def test_each_page_has_a_fresh_context(browser, site):
    script = (
        "show(`[${localStorage.a ?? ''}${document.cookie}]`); localStorage.a = document.cookie = 1"
    )
    url = site.add("/", f"{SHOW}<script>{script}</script>")
    assert [shown(browser.render_url(url)) for _ in range(2)] == ["[]", "[]"]


def test_headers_go_to_the_pages_origin_alone(browser, site, other_site):
    site.add("/hop.js", status=302, Location=f"{other_site.url}/moved.js")
    scripts = f"<script src={other_site.url}/a.js></script><script src=/hop.js></script>"
    headers = {"Authorization": "secret", "User-Agent": "reader"}
    browser.render_url(site.add("/", scripts), headers=headers, cookies={"id": "7"})
    sent = site.requests["/"]
    assert (sent["Authorization"], sent["User-Agent"], sent["Cookie"]) == (
        "secret",
        "reader",
        "id=7",
    )
    assert [other_site.requests[p]["Authorization"] for p in ("/a.js", "/moved.js")] == [None, None]


def test_failures_name_their_cause(browser, site):
    with pytest.raises(FetchError, match="404"):
        browser.render_url(f"{site.url}/missing")
    with pytest.raises(InputError, match="PDF"):
        browser.render_url(site.add("/a.pdf", b"%PDF-1.4", "application/pdf"))
    with pytest.raises(InputError, match="only http"):
        browser.render_url("file:///page.html")
    with socket.socket() as unheard, pytest.raises(FetchError, match=r"(?i)refused"):
        unheard.bind(("127.0.0.1", 0))
        browser.render_url(f"http://127.0.0.1:{unheard.getsockname()[1]}/")
    with pytest.raises(OptionError, match="selector"):
        browser.render_html("<p>", wait_for="p[")
    with pytest.raises(LimitError, match="20 MB"):
        browser.render_html("<p hidden id=p></p><script>p.append('x'.repeat(3e7))</script>")


def test_waiting_for_an_element(browser):
    script = "setTimeout(() => document.body.innerHTML = '<p id=out>late', 3800)"
    assert shown(browser.render_html(f"<p><script>{script}</script>", wait_for="#out")) == "late"


def test_handed_in_html_reaches_no_network(browser, site):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        url, port = site.url, site.server_port
        page = f"""{SHOW}<img src={url}/i><iframe src={url}/f></iframe>
        <link rel=preconnect href={url}><link rel=prefetch href={url}/p>
        <link rel=stylesheet href={url}/s>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{url}/r"]}}]}}</script>
        <script>
        const talk = "new WebSocket('ws://127.0.0.1:{port}/w'); fetch('{url}/x')";
        eval(talk);
        new Worker(URL.createObjectURL(new Blob([talk])));
        navigator.sendBeacon("{url}/b");
        navigator.serviceWorker.register("/worker.js");
        open("{url}/o");
        const peer = new RTCPeerConnection({{iceServers: [
            {{urls: "stun:127.0.0.1:{udp.getsockname()[1]}"}},
            {{urls: "turn:127.0.0.1:{port}?transport=tcp", username: "a", credential: "b"}}]}});
        peer.createDataChannel("");
        peer.setLocalDescription();
        setTimeout(() => out.className = "tried", 4000);
        show("ran");
        </script>"""
        assert shown(browser.render_html(page, f"{url}/", wait_for=".tried")) == "ran"
        assert site.connections == 0
        with pytest.raises(BlockingIOError):
            udp.recv(1)


def test_the_caller_may_allow_the_network(browser, site):
    site.add("/a.js", "show('loaded')", "text/javascript")
    for url, source in ((f"{site.url}/", "a.js"), (None, f"{site.url}/a.js")):
        page = f"{SHOW}<script src={source}></script>"
        assert shown(browser.render_html(page, url, network=True)) == "loaded"


def test_local_files_are_read_only_from_an_allowed_folder(browser, tmp_path):
    folder = tmp_path / "saved"
    folder.mkdir()
    (folder / "脚本.js").write_text("show('inside')")
    (outside := tmp_path / "outside.js").write_text("show('outside')")
    (folder / "link.js").symlink_to(outside)
    sources = ("脚本.js", outside.as_uri(), "../outside.js", "..%2Foutside.js", "link.js")
    page = SHOW + "".join(f'<script src="{source}"></script>' for source in sources)
    assert shown(browser.render_html(page, (folder / "page.html").as_uri())) == ""
    assert shown(browser.render_html(page, folder=folder)) == "inside"


def test_a_script_that_never_yields_costs_one_page():
    need_browser()
    with Browser(timeout=6) as browser:
        with pytest.raises(RenderError, match="time limit of 6 s"):
            browser.render_html("<p><script>setTimeout(() => { for (;;); }, 50)</script>")
        assert shown(browser.render_html("<p id=out>next")) == "next"


def _processes(browser, kind):
    async def ask():
        session = await browser._launcher._running[False].new_browser_cdp_session()
        return (await session.send("SystemInfo.getProcessInfo"))["processInfo"]

    found = asyncio.run_coroutine_threadsafe(ask(), browser._launcher.loop).result()
    return [process["id"] for process in found if process["type"] == kind]


def test_the_browser_is_reused_and_replaced_when_it_dies(browser):
    browser.render_html("<p>")
    (first,) = _processes(browser, "browser")
    browser.render_html("<p>")
    assert _processes(browser, "browser") == [first]
    os.kill(first, signal.SIGKILL)
    assert shown(browser.render_html("<p id=out>again")) == "again"


def test_a_crash_in_the_middle_of_a_page_costs_that_page(browser):
    browser.render_html("<p>")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(browser.render_html, "<p>", wait_for="#never")
        while not waiting.done():
            with suppress(TimeoutError):
                waiting.exception(timeout=1)
            for process in _processes(browser, "renderer"):
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
        with pytest.raises(RenderError, match="crashed"):
            waiting.result()
    assert shown(browser.render_html("<p id=out>again")) == "again"


def test_threads_and_event_loops_share_a_browser(browser):
    def render(number):
        return shown(browser.render_html(f"<p id=out>{number}"))

    async def inside_a_loop():
        return render(9)

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(render, range(3))) == ["0", "1", "2"]
    assert asyncio.run(inside_a_loop()) == "9"
