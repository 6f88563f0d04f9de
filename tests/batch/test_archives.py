"""WARC and JSON Lines files, read without worker processes."""

import json
import random
import zlib
from datetime import UTC, datetime
from itertools import accumulate

import brotli
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.batch.samples import json_lines, page, record, records, url, zipped
from zhengwen.batch.errors import Skipped, page_error
from zhengwen.batch.sources import streams
from zhengwen.batch.sources.kinds import Source
from zhengwen.batch.sources.model import Kind
from zhengwen.batch.sources.reading import Reader
from zhengwen.batch.sources.splitting import archive_kind, split
from zhengwen.errors import ZhengwenError

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
PACKINGS = {
    "plain": b"".join,
    "by record": lambda parts: b"".join(map(zipped, parts)),
    "whole": lambda parts: zipped(b"".join(parts)),
    "by block": lambda parts: b"".join(
        zipped(b"".join(parts)[at : at + 700]) for at in range(0, sum(map(len, parts)), 700)
    ),
}


@pytest.fixture
def read(tmp_path):
    """The offset and the loaded page, or else the cause, of each entry."""

    def outcomes(data, source=Source.WARC, step=1 << 30, order=list):
        path = tmp_path / "archive"
        path.write_bytes(data)
        with path.open("rb") as file:
            kind = archive_kind(source, streams.FileStream(file))
        found, reader = [], Reader()
        for piece, _ in order(list(split(str(path), kind, 0, len(data), step))):
            for entry in reader.items(piece):
                try:
                    found.append((entry.offset, entry.load()))
                except Skipped:
                    found.append((entry.offset, "skipped"))
                except ZhengwenError as error:
                    found.append((entry.offset, page_error(error, None).cause))
        reader.forget()
        return sorted(found, key=lambda pair: pair[0])

    return outcomes


def told(outcomes):
    return [what if isinstance(what, str) else what.url for _, what in outcomes]


@pytest.mark.parametrize("packing", PACKINGS)
@seeded
@given(step=st.integers(40, 3000), order=st.sampled_from([list, reversed]))
def test_any_split_of_a_warc_gives_each_page_once(read, packing, step, order):
    parts = [record("software: x", kind="warcinfo")]
    for n in range(8):
        quoting = page(n).encode() + b"\r\n\r\n" + record(page(99), url(99))
        parts += [record("GET / HTTP/1.1", url(n), kind="request"), record(quoting, url(n))]
    found = read(PACKINGS[packing](parts), step=step, order=order)
    assert told(found) == [url(n) for n in range(8)]


@pytest.mark.parametrize("packing", ["plain", "by record"])
@seeded
@given(victim=st.integers(0, 5), share=st.floats(0.02, 0.9), step=st.integers(100, 5000))
def test_a_record_cut_short_costs_that_page_alone(read, packing, victim, share, step):
    parts = [PACKINGS[packing]([part]) for part in records(6)]
    parts[victim] = parts[victim][: int(len(parts[victim]) * share)]
    expected = [url(n) if n != victim else "corrupt" for n in range(6)]
    assert told(read(b"".join(parts), step=step)) == expected


@seeded
@given(victim=st.integers(0, 5), share=st.floats(0, 0.99), step=st.integers(100, 5000))
def test_a_corrupt_gzip_member_costs_that_page_alone(read, victim, share, step):
    parts = [bytearray(zipped(part)) for part in records(6)]
    parts[victim][10 + int((len(parts[victim]) - 10) * share)] ^= 0x55
    expected = [url(n) if n != victim else "corrupt" for n in range(6)]
    assert told(read(b"".join(parts), step=step)) == expected


@pytest.mark.parametrize("packing", ["plain", "by record", "whole"])
@pytest.mark.parametrize("length", [b"10", b"1500", b"99999999999", b"-1", b"many"])
def test_a_false_length_costs_that_page_alone(read, packing, length):
    parts = records(4)
    parts[1] = parts[1].replace(b"Content-Length: ", b"Content-Length: %b\r\nWas: " % length)
    assert told(read(PACKINGS[packing](parts))) == [url(0), "corrupt", url(2), url(3)]


def test_a_cut_record_that_ends_on_a_blank_line_of_the_next_does_not_swallow_it(read):
    first, second = records(2)
    cut = first[: -4 - second.index(b"\r\n\r\n")]
    assert told(read(cut + second)) == ["corrupt", url(1)]


def test_a_record_gives_its_offset_date_and_page(read):
    parts = [zipped(part) for part in records(3)]
    found = read(b"".join(parts))
    assert [offset for offset, _ in found] == [0, *accumulate(map(len, parts[:-1]))]
    assert found[1][1][:3] == (page(1).encode(), url(1), datetime(2024, 5, 6, 7, 8, 9, tzinfo=UTC))


HTML = page(1).encode()
TYPE = "Content-Type: text/html\r\n"


WHOLE_RANGE = f"Content-Range: bytes 0-{len(HTML) - 1}/{len(HTML)}"
FINAL = f"HTTP/1.1 200 OK\r\n{TYPE}\r\n".encode() + HTML


def chunked(data):
    return b"%x\r\n%b\r\n0\r\n\r\n" % (len(data), data)


@pytest.mark.parametrize(
    ("body", "http"),
    [
        (zipped(HTML), TYPE + "Content-Encoding: gzip"),
        (brotli.compress(HTML), TYPE + "Content-Encoding: br"),
        (chunked(HTML), TYPE + "Transfer-Encoding: chunked"),
        (chunked(zipped(HTML)), TYPE + "Transfer-Encoding: chunked\r\nContent-Encoding: gzip"),
        (HTML, TYPE + "Transfer-Encoding: chunked\r\nContent-Encoding: gzip"),
        (HTML, TYPE + "Content-Encoding: utf-8"),
        (HTML, TYPE + "Content-Length: 999999"),
        (zipped(HTML), TYPE.strip()),
        (HTML, "content-type: TEXT/HTML; charset=gbk"),
        (HTML, "Content-Type: image/png"),
        (HTML, "Server: unlabelled"),
        (zlib.compress(HTML), TYPE + "Content-Encoding: deflate"),
        (zlib.compress(HTML, wbits=-15), TYPE + "Content-Encoding: deflate"),
        (
            chunked(zlib.compress(HTML, wbits=-15)),
            TYPE + "Transfer-Encoding: chunked\r\nContent-Encoding: Deflate",
        ),
    ],
    ids=range(14),
)
def test_a_page_is_read_under_true_and_false_labels(read, body, http):
    assert read(record(body, url(1), http=http))[0][1].html == HTML


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (record(b"%PDF-1.7"), "input"),
        (record(b"\x89PNG\r\n", http="Content-Type: image/png"), "skipped"),
        (record("", status=301), "skipped"),
        (record(HTML, status=404), "fetch"),
        (record(HTML, warc="WARC-Truncated: length\r\n"), "corrupt"),
        (record(HTML[:400], http=TYPE + "Content-Length: 900"), "corrupt"),
        (record(zipped(HTML)[:99], http=TYPE + "Content-Encoding: gzip"), "input"),
        (record(b"\x01\x02\x03", http=TYPE + "Content-Encoding: gzip"), "corrupt"),
        (record(HTML, "<https://a.example/>"), "https://a.example/"),
        (record(HTML, url(1), kind="resource", warc=TYPE), url(1)),
        (record(HTML, url(1), kind="resource").replace(b"\r\n", b"\n"), url(1)),
        (b"junk between records\n", "corrupt"),
        (record(HTML[:400], status=206), "corrupt"),
        (record(HTML[:400], status=206, http=TYPE + "Content-Range: bytes 0-399/900"), "corrupt"),
        (record(HTML, url(7), status=206, http=TYPE + WHOLE_RANGE), url(7)),
        (record(HTML[:400], warc="WARC-Segment-Number: 1\r\n"), "corrupt"),
        (record(zipped(HTML)[:99], warc="WARC-Segment-Number: 1\r\n"), "corrupt"),
        (record(FINAL, url(7), status=100, http="A: b"), url(7)),
        (record(b"HTTP/1.1 100 Go\r\n\r\n" + FINAL, url(7), status=103, http="Link: </a>"), url(7)),
    ],
    ids=range(19),
)
def test_each_kind_of_record_has_its_outcome(read, data, expected):
    first, last = records(2)
    assert told(read(first + data + last)) == [url(0), expected, url(1)]


def test_a_page_past_the_limit_is_refused_and_a_large_video_skipped(read):
    big = b" " * (21 << 20)
    bomb = record(zipped(HTML + big, 1), http=TYPE + "Content-Encoding: gzip")
    parts = [record(HTML + big), bomb, record(big, http="Content-Type: video/mp4"), *records(1)]
    assert told(read(b"".join(parts))) == ["limit", "limit", "skipped", url(0)]


@pytest.mark.parametrize("source", [Source.WARC, Source.JSONL])
def test_a_truncated_gzip_file_keeps_its_first_pages_and_tells_of_the_rest(read, source):
    noise = [page(n) + random.Random(n).randbytes(3000).hex() for n in range(20)]
    parts = (record(html, url(n)) for n, html in enumerate(noise))
    data = zipped(b"".join(parts) if source is Source.WARC else json_lines(noise))
    *good, last = told(read(data[: len(data) * 21 // 40], source, step=9000))
    assert (good, last) == ([url(n) for n in range(10)], "corrupt")


@pytest.mark.parametrize(
    ("packing", "kind"),
    [("by record", Kind.WARC_MEMBERS), ("whole", Kind.WARC_STREAM), ("by block", Kind.WARC_STREAM)],
)
def test_the_way_a_warc_is_gzipped_is_recognised(tmp_path, packing, kind):
    (path := tmp_path / "a").write_bytes(PACKINGS[packing](records(3)))
    with path.open("rb") as file:
        assert archive_kind(Source.WARC, streams.FileStream(file)) == kind


@seeded
@given(
    step=st.integers(50, 4000),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"]),
    ending=st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"]),
    last_ending=st.booleans(),
    pack=st.sampled_from([bytes, zipped]),
)
def test_json_lines_are_read_however_saved_and_split(
    read, step, encoding, ending, last_ending, pack
):
    text = ending.join(json_lines(map(page, range(7))).decode().splitlines()) + ending * last_ending
    found = read(pack(text.encode(encoding)), Source.JSONL, step)
    assert [loaded[:2] for _, loaded in found] == [(page(n), url(n)) for n in range(7)]


def test_a_bad_line_costs_that_page_alone(read):
    good = json.dumps({"URL": url(1), "HTML": page(1), "fetched_at": "2024-05-06"})
    bad = ['{"html": "<p>cut', "[" * 100_000, "[1]", '{"html": 5}', '{"html": "<p>", "url": 5}']
    found = read("\n".join([*bad, good]).encode(), Source.JSONL)
    assert told(found) == ["corrupt", "corrupt", "input", "input", "input", url(1)]
    assert found[-1][1].fetched_at == datetime(2024, 5, 6, tzinfo=UTC)


def test_a_blank_page_is_an_error_and_a_number_is_no_time(read):
    rows = [{"html": " "}, {"html": page(1), "url": url(1), "fetched_at": 1701011200123}]
    found = read("\n".join(map(json.dumps, rows)).encode(), Source.JSONL)
    assert (told(found), found[1][1].fetched_at) == (["input", url(1)], None)


@seeded
@given(reads=st.lists(st.tuples(st.integers(0, 1100), st.integers(0, 300)), max_size=12))
def test_unpacked_data_reads_like_bytes_from_a_small_window(monkeypatch, reads):
    monkeypatch.setattr(streams, "_KEPT_BYTES", 50)
    data = random.Random(0).randbytes(1000)
    stream = streams.Unpacked(lambda: (data[at : at + 70] for at in range(0, 1000, 70)))
    for offset, size in reads:
        assert stream.read_at(offset, size) == data[offset : offset + size]
