"""Bytes to text."""

from resiliparse.parse.encoding import detect_encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by content, since saved pages often keep a stale charset declaration."""
    name = encoding or detect_encoding(data, max_len=0, html5_compatible=False) or "utf-8"
    return data.decode(name, "replace").removeprefix("\ufeff")
