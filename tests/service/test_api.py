import gzip
import json
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import fields
from http.client import HTTPConnection

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zhengwen
from tests.service.samples import COMMENTED, FIRST, PAGE, REPLY
from zhengwen.cli import main
from zhengwen.options import METHODS, Options

HTML = {"Content-Type": "text/html"}
JSON = {"Content-Type": "application/json"}
URL = "https://example.com/a"
OPTION_NAMES = {field.name for field in fields(Options)} - {"model", "rules"}
OUTPUT_NAMES = {"format", "front_matter", "comments", "fields", "chunks", "lang"}


def refusal(response):
    return response.status_code, response.json()["error"]


@pytest.mark.parametrize(
    "body",
    [PAGE.encode(), PAGE.encode("gbk"), PAGE.encode("utf-16"), gzip.compress(PAGE.encode())],
    ids=["utf-8", "gbk", "utf-16", "gzip"],
)
def test_a_raw_body_gives_the_record_of_the_library(client, body):
    response = client.post("/extract", content=body, headers=HTML, params={"url": URL})
    assert response.json() == zhengwen.extract(PAGE, URL).to_dict()
    assert FIRST in response.json()["text"]


def test_options_stand_in_the_json_or_the_query(client):
    options = {"method": "vote", "images": False, "remove_selectors": [".last", "nav"]}
    answers = (
        client.post("/extract", json={"html": PAGE, **options}),
        client.post("/extract", json={"html": PAGE, "options": options}),
        client.post("/extract", content=PAGE, params=options),
    )
    assert [a.json() for a in answers] == [zhengwen.extract(PAGE, **options).to_dict()] * 3


@pytest.mark.parametrize(
    ("format", "front_matter", "kind"),
    [
        ("markdown", True, "text/markdown"),
        ("text", False, "text/plain"),
        ("html", False, "text/html"),
        ("json", False, "application/json"),
    ],
)
def test_a_format_gives_the_librarys_document(client, format, front_matter, kind):
    choices = {"format": format, "front_matter": front_matter, "comments": True}
    response = client.post("/extract", content=COMMENTED, params=choices)
    assert response.headers["Content-Type"].startswith(kind)
    assert response.text == zhengwen.extract(COMMENTED).document(**choices)
    assert REPLY in response.text


@pytest.mark.parametrize("comments", [False, True])
def test_fields_and_chunks(client, comments):
    order = {"html": COMMENTED, "fields": ["title"], "chunks": 100, "comments": comments}
    record = client.post("/extract", json=order).json()
    assert list(record) == ["title", "chunks"]
    assert FIRST in record["chunks"][0]["text"]
    assert any(REPLY in chunk["text"] for chunk in record["chunks"]) == comments


def test_the_operators_rules_apply_to_their_host(start, tmp_path):
    (rules := tmp_path / "sites.toml").write_text('["example.com"]\nbody_selector = ".last"')
    client = start(rules=str(rules))
    ruled, other = (client.post("/extract", json={"html": PAGE, "url": u}) for u in (URL, None))
    assert FIRST not in ruled.json()["text"] and FIRST in other.json()["text"]


def test_json_may_have_a_bom_and_half_a_surrogate_pair(client):
    body = json.dumps({"html": PAGE + "\ud83d"}).encode("utf-8-sig")
    assert FIRST in client.post("/extract", content=body, headers=JSON).json()["text"]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"method": "magic"}, "method"),
        ({"images": "perhaps"}, "images"),
        ({"body_selector": "p["}, "selector"),
        ({"encoding": "klingon"}, "encoding"),
        ({"fetched_at": "noon"}, "fetched_at"),
        ({"model": "weights.json"}, "model: no such option"),
        ({"rules": "sites.toml"}, "rules: no such option"),
        ({"format": "pdf"}, "format"),
        ({"fields": "title,colour"}, "unknown field 'colour'"),
        ({"format": "text", "chunks": 500}, "go with the format json"),
    ],
)
def test_a_bad_option_gets_422(client, option, cause):
    for request in ({"json": {"html": PAGE, **option}}, {"content": PAGE, "params": option}):
        response = client.post("/extract", **request)
        assert refusal(response) == (422, "bad_option")
        assert cause in response.json()["detail"]
        assert FIRST not in response.json()["detail"]


@pytest.mark.parametrize(
    ("request_", "wanted"),
    [
        ({"content": b"%PDF-1.7"}, (422, "bad_page")),
        ({"content": b""}, (422, "bad_page")),
        ({"json": {}}, (422, "bad_page")),
        ({"json": [PAGE]}, (422, "bad_page")),
        ({"content": "{", "headers": JSON}, (400, "bad_json")),
        ({"content": "[" * 90_000, "headers": JSON}, (400, "bad_json")),
        ({"files": {"page": PAGE}}, (415, "bad_media_type")),
        ({"content": PAGE, "headers": {"Content-Encoding": "br"}}, (415, "bad_media_type")),
        ({"content": b"x" * 100_001}, (413, "too_large")),
        ({"content": [b"x" * 60_000] * 2}, (413, "too_large")),  # chunked, with no length
        ({"content": gzip.compress(b"x" * 21 * 2**20)}, (413, "too_large")),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(client, request_, wanted):
    assert refusal(client.post("/extract", **request_)) == wanted


def test_a_client_that_sends_everything_first_still_gets_its_413(client):
    with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as connection:
        connection.request("POST", "/extract", b"x" * 30_000_000, {"Connection": "close"})
        response = connection.getresponse()
        assert (response.status, json.load(response)["error"]) == (413, "too_large")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=6), st.lists, max_leaves=3
)


@settings(max_examples=60)
@given(
    st.dictionaries(
        st.sampled_from([*sorted(OPTION_NAMES | OUTPUT_NAMES), "url", "options"]),
        VALUES,
        max_size=2,
    )
)
def test_any_options_are_used_or_refused(client, options):
    assert client.post("/extract", json={"html": PAGE, **options}).status_code in (200, 422)


def wait_for_requests(client, count):
    for _ in range(1000):
        if client.get("/health").json()["requests"] == count:
            return
        time.sleep(0.01)
    pytest.fail(f"the service never had {count} requests")


def unfinished_request(client):
    connection = socket.create_connection((client.base_url.host, client.base_url.port))
    connection.sendall(b"POST /extract HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n<p>")
    return connection


def test_overload_gets_503_and_passes(client):
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(unfinished_request(client))
        wait_for_requests(client, 2)
        response = client.post("/extract", content=PAGE)
        assert (refusal(response), response.headers["Retry-After"]) == ((503, "overloaded"), "1")
    wait_for_requests(client, 0)
    assert client.post("/extract", content=PAGE).status_code == 200


@pytest.fixture(scope="module")
def hasty(start):
    return start(timeout=1)


def test_a_stalled_upload_gives_up_its_place(hasty):
    with unfinished_request(hasty) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"


@pytest.mark.parametrize("before", [b"", b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n"])
def test_half_sent_headers_lose_their_connection(hasty, before):
    with socket.create_connection((hasty.base_url.host, hasty.base_url.port), 30) as connection:
        connection.sendall(before)
        received = connection.recv(12) if before else b""
        connection.sendall(b"POST /extract HTTP/1.1\r\nHo")
        while part := connection.recv(4096):
            received += part
    assert received.count(b"HTTP/1.1") == bool(before)


def test_explain_returns_the_report(client):
    response = client.post("/explain", json={"html": PAGE})
    assert response.headers["Content-Type"].startswith("text/html")
    assert "Title candidates" in response.text and FIRST in response.text


def test_openapi_matches_the_library(client):
    description = client.get("/openapi.json").json()
    record = description["components"]["schemas"]["Article"]["properties"]
    assert record.keys() == zhengwen.extract(PAGE).to_dict().keys() | {"chunks"}
    operation = description["paths"]["/extract"]["post"]
    order = operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
    assert order.keys() == OPTION_NAMES | OUTPUT_NAMES | {"html", "url"}
    assert tuple(order["method"]["enum"]) == METHODS
    assert {"413", "422", "503"} <= operation["responses"].keys()


@pytest.mark.usefixtures("start")
def test_the_command_serves_until_it_is_interrupted():
    command = [sys.executable, "-m", "zhengwen", "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                assert client.get("/health").json()["workers"] == 2
                assert FIRST in client.post("/extract", content=PAGE).json()["text"]
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


@pytest.mark.usefixtures("start")
@pytest.mark.parametrize("is_compiled", [False, True])
def test_an_uncompiled_service_says_so_once(is_compiled, monkeypatch, capsys):
    monkeypatch.setattr("zhengwen.cli.serve.COMPILED", is_compiled)
    monkeypatch.setattr("uvicorn.Server.run", lambda server, _: setattr(server, "started", True))
    assert main(["serve", "--port", "0"]) == 0
    assert capsys.readouterr().err.count("install a C compiler") == (not is_compiled)


def test_the_command_names_a_fault(client, capsys):
    assert main(["serve", "--port", str(client.base_url.port)]) != 0
    assert "cannot listen" in capsys.readouterr().err
    assert main(["serve", "--workers", "0"]) != 0
    assert "--workers must be 1 or more" in capsys.readouterr().err
