"""Bytes to text."""

import codecs
from collections.abc import Iterator

import turbohtml.detect  # noqa: F401  (registers the whatwg-* codecs)
from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5

# Browsers read these names as wider encodings, and survive a broken byte in them.
_AS_IN_BROWSERS = {
    **dict.fromkeys(("gb2312", "gbk", "gb18030"), "whatwg-gb18030"),
    **dict.fromkeys(("cp1252", "iso8859-1"), "whatwg-windows-1252"),
    **dict.fromkeys(("cp949", "euc_kr"), "whatwg-euc-kr"),
    "big5": "whatwg-big5",
    "euc_jp": "whatwg-euc-jp",
    "shift_jis": "whatwg-shift_jis",
}
# The detector is seldom wrong about these. A few accented letters leave it guessing.
_UNMISTAKABLE = ("gb18030", "big5", "shift_jis", "euc_jp", "cp949", "cp1251", "koi8-r")


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    """`encoding` is obeyed. A charset that a header `declared`, or a meta tag, may be stale."""
    if encoding:
        return data.decode(_widened(encoding), "replace").removeprefix("\ufeff")
    try:
        return data.decode().removeprefix("\ufeff")  # five times as fast as the call below
    except UnicodeDecodeError:
        return bytes_to_str(data, "utf-8", "replace", _other_encodings(data, declared))


def _other_encodings(data: bytes, declared: str | None) -> Iterator[str]:
    detected = detect_encoding(data, max_len=0, html5_compatible=False) or "cp1252"
    if detected not in _UNMISTAKABLE and not detected.startswith("utf"):
        in_header = map_encoding_to_html5(declared or "", fallback_utf8=False)
        in_meta = detect_encoding(data, html5_compatible=False, from_html_meta=True)
        yield from map(_widened, filter(None, (in_header, in_meta)))
    yield _widened(detected)


def _widened(name: str) -> str:
    return _AS_IN_BROWSERS.get(codecs.lookup(name).name, name)
