"""Bytes to text, for pages and for every other text that is read."""

import codecs
import re
from heapq import nlargest
from typing import Any

import turbohtml
from resiliparse.parse.encoding import bytes_to_str, map_encoding_to_html5
from turbohtml.detect import detect  # also registers the whatwg-* codecs

_HEAD_BYTES = 64 * 1024
_NOT_ASCII_RUN = re.compile(rb"[\x80-\xff][^<>]*")
_SAMPLED_RUNS = 3
# The library takes all its fallbacks at once. As a codec, this one costs nothing until it is tried.
_SNIFFED = "zhengwen_sniffed"
# Browsers read these names as wider encodings. A whatwg-* codec also survives a broken byte.
_AS_IN_BROWSERS = {
    **dict.fromkeys(("gb2312", "gbk", "gb18030"), "whatwg-gb18030"),
    **dict.fromkeys(("cp949", "euc_kr"), "whatwg-euc-kr"),
    **dict.fromkeys(("iso8859-11", "tis-620"), "cp874"),
    "big5": "whatwg-big5",
    "euc_jp": "whatwg-euc-jp",
    "shift_jis": "whatwg-shift_jis",
    "iso8859-1": "cp1252",
}


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    """`encoding` is obeyed. A charset that a header `declared`, or a meta tag, may be stale."""
    others = () if encoding else (*map(_codec, _known(data, declared)), _SNIFFED, "gb18030")
    return bytes_to_str(data, _codec(encoding or "utf-8"), "replace", others)


def encoding_of(data: bytes, declared: str | None = None) -> str:
    """What a browser goes by: a byte order mark, the header, a meta tag, and last its guess."""
    if known := _known(data, declared):
        return known[0]
    head = turbohtml.parse(data[:_HEAD_BYTES], positions=False)
    own = head.encoding if head.encoding_confidence == "certain" else detect(_sample(data)).encoding
    return map_encoding_to_html5(own or "") or "utf-8"


def _known(data: bytes, declared: str | None) -> list[str]:
    opening = detect(data[:4])
    label = opening.encoding if opening.bom else declared
    name = map_encoding_to_html5(label or "", fallback_utf8=False)
    return [name] if name else []


def _sample(data: bytes) -> bytes:
    """The longest runs of text. A broken byte anywhere else would rule the right guess out."""
    runs = (found[0] for found in _NOT_ASCII_RUN.finditer(data))
    longest = nlargest(
        _SAMPLED_RUNS, ((len(x) - len(x.decode("ascii", "ignore")), x) for x in runs)
    )
    return b"".join(run + b"\n" for size, run in longest if 2 * size >= longest[0][0])


def _codec(name: str) -> str:
    return _AS_IN_BROWSERS.get(codecs.lookup(name).name, name)


def _sniff(data: Any, errors: str = "strict") -> tuple[str, int]:
    return codecs.getdecoder(_codec(encoding_of(bytes(data))))(data, errors)


codecs.register({_SNIFFED: codecs.CodecInfo(codecs.utf_8_encode, _sniff, name=_SNIFFED)}.get)
