"""Bytes to text."""

import turbohtml.detect  # noqa: F401  (registers the whatwg-* codecs)
from resiliparse.parse.encoding import bytes_to_str, detect_encoding

# Browsers read these names as wider encodings, and survive a broken byte in them.
_AS_IN_BROWSERS = {
    "big5": "whatwg-big5",
    "cp1252": "whatwg-windows-1252",
    "cp949": "whatwg-euc-kr",
    "euc_jp": "whatwg-euc-jp",
    "gb18030": "whatwg-gb18030",
    "iso8859-1": "whatwg-windows-1252",
    "shift_jis": "whatwg-shift_jis",
}


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by content, since saved pages often keep a stale charset declaration."""
    if encoding:
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    name = detect_encoding(data, max_len=0, html5_compatible=False) or "utf-8"
    return bytes_to_str(data, "utf-8", "replace", [_AS_IN_BROWSERS.get(name, name)])
