import base64
import binascii
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fetching.loopback import PNG, story
from zhengwen.errors import InputError, LimitError
from zhengwen.fetching import mhtml
from zhengwen.fetching.files import read_page, read_stream, unpack_page
from zhengwen.page import limits

HTML = story().replace("\n", "").encode()
URL = "https://news.example/2024/library.html"
ENCODERS = {
    "quoted-printable": lambda data: binascii.b2a_qp(data, istext=False).replace(b"\n", b"\r\n"),
    "base64": base64.encodebytes,
    "binary": bytes,
}


def part(content, kind="text/html", encoding="quoted-printable", location=URL, name="<a@mhtml>"):
    head = (
        f"Content-Type: {kind}\r\nContent-ID: {name}\r\n"
        f"Content-Transfer-Encoding: {encoding}\r\nContent-Location: {location}\r\n\r\n"
    )
    return head.encode() + ENCODERS[encoding.lower()](content)


def archive(*parts, parameters=""):
    """Laid out as Chrome does it."""
    boundary = "----MultipartBoundary--abc----"
    head = (
        "From: <Saved by Blink>\r\nSubject: =?utf-8?Q?=E6=B1=9F?=\r\nMIME-Version: 1.0\r\n"
        f'Content-Type: multipart/related;\r\n\ttype="text/html";{parameters}\r\n'
        f'\tboundary="{boundary}"\r\n\r\n'
    )
    delimiter = f"\r\n--{boundary}".encode()
    return head.encode() + b"".join(delimiter + b"\r\n" + p for p in parts) + delimiter + b"--\r\n"


ARCHIVE = archive(part(HTML), part(PNG, "image/png", "base64"), part(b"<p>frame</p>"))


@pytest.mark.parametrize("name", ["a.html.gz", "A.HTML.GZ", "no-suffix"])
def test_gzip_under_any_name(tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(HTML))
    assert read_page(tmp_path / name).html == HTML


def test_plain_page_named_gz(tmp_path):
    (tmp_path / "a.gz").write_bytes(HTML)
    assert read_page(tmp_path / "a.gz").html == HTML


@pytest.mark.parametrize(
    "data",
    [
        ARCHIVE,
        gzip.compress(ARCHIVE),
        ARCHIVE.replace(b"\r\n", b"\n"),
        ARCHIVE.replace(b"\r\n", b"\r").replace(b"\n", b"\r"),
        ARCHIVE.replace(b"Content-", b"CONTENT-").replace(b"text/html", b"Text/HTML"),
        b"\xef\xbb\xbf\r\n" + ARCHIVE,
        ARCHIVE.decode().encode("utf-16"),
        ARCHIVE[:-60],
        ARCHIVE.replace(b"\r\n", b" \t\r\n"),
        archive(part(HTML, encoding="Base64")),
        archive(part(HTML, "application/xhtml+xml", "binary")),
        archive(part(HTML, location=f"{URL[:20]}\r\n {URL[20:]}")),
        archive(part(HTML, location=f"=?utf-8?B?{base64.b64encode(URL.encode()).decode()}?=")),
        archive(part(b"<p>frame</p>"), part(HTML, name="<b>"), parameters=' start="<b>";'),
        b"MIME-Version: 1.0\r\n" + part(HTML),
        archive(
            part(b"<p>frame</p>").replace(b"Content-ID", b"X-Name"),
            part(HTML, name="<b>"),
            parameters=' start="<b>";',
        ),
    ],
    ids=range(16),
)
def test_mhtml_as_browsers_and_editors_save_it(data):
    page = unpack_page(data)
    assert (page.html, page.url) == (HTML, URL)


@pytest.mark.parametrize("location", ["file:///C:/a.html", "a.html", "http://["])
def test_only_a_web_address_is_the_url(location):
    assert unpack_page(archive(part(HTML, location=location))).url is None


def test_page_that_quotes_mime_headers_is_a_page():
    data = b"<pre>\nMIME-Version: 1.0\nContent-Type: multipart/related\n</pre>"
    assert unpack_page(data).html == data


def test_images_of_an_archive_do_not_count_against_the_page_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    data = archive(part(HTML), part(PNG * 2000, "image/png", "base64"))
    assert read_stream(io.BytesIO(data)).html == HTML
    monkeypatch.setattr(mhtml, "MAX_BYTES", 100_000)
    with pytest.raises(LimitError, match="MHTML"):
        read_stream(io.BytesIO(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (b"%PDF-1.7\n", "a PDF"),
        (gzip.compress(b"%PDF-1.7\n"), "a PDF"),
        (PNG, "PNG image"),
        (gzip.compress(HTML)[:-20], "truncated"),
        (gzip.compress(HTML)[:10] + b"\xff" * 50, "corrupt"),
        (ARCHIVE[:1500], "truncated"),
        (archive(part(PNG, "image/png", "base64")), "holds no HTML"),
        (b"WARC/1.0\r\nWARC-Type: warcinfo\r\n\r\n", "WARC.*zhengwen batch"),
    ],
    ids=range(11),
)
def test_cause_and_file_are_named(tmp_path, data, cause):
    (tmp_path / "input.html").write_bytes(data)
    with pytest.raises(InputError, match=rf"input\.html: .*{cause}"):
        read_page(tmp_path / "input.html")


def test_gzip_bomb():
    bomb = gzip.compress(b" " * 10_000_000, 1) * 300
    with pytest.raises(LimitError, match="20 MB"):
        unpack_page(bomb)


def test_endless_input_is_not_read_to_its_end():
    class Endless:
        def read(self, size):
            return b"x" * size

    with pytest.raises(LimitError, match="20 MB"):
        read_stream(Endless())


@given(st.text(), st.sampled_from(list(ENCODERS)), st.booleans())
def test_any_page_survives_packing(text, encoding, compressed):
    html = f"<p>{text}</p>".encode()
    data = archive(part(html, encoding=encoding))
    assert unpack_page(gzip.compress(data) if compressed else data).html == html


@settings(max_examples=300)
@given(st.booleans(), st.integers(0, 500), st.integers(0, 20), st.binary(max_size=6))
def test_damage_gives_a_page_or_an_input_error(compressed, start, length, noise):
    data = gzip.compress(ARCHIVE) if compressed else ARCHIVE
    try:
        assert unpack_page(data[:start] + noise + data[start + length :]).html
    except InputError as error:
        assert str(error)
