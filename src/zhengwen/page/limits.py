"""What is refused before any work is spent on it."""

import re

from zhengwen.errors import InputError, LimitError

MAX_BYTES = 20 * 1024 * 1024
MAX_NODES = 500_000

_SIGNATURES = (
    (b"%PDF-", "a PDF"),
    (b"\x89PNG\r\n", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"II*\x00", "a TIFF image"),
    (b"MM\x00*", "a TIFF image"),
    (b"PK\x03\x04", "a ZIP archive or an Office document"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"\x1f\x8b", "gzip-compressed data"),
    (b"\xfd7zXZ\x00", "xz-compressed data"),
    (b"\x28\xb5\x2f\xfd", "Zstandard-compressed data"),
    (b"bplist00", "a Safari web archive"),
    (b"\x7fELF", "a program"),
)
_SIGNATURES_WITHIN = (
    (8, b"WEBPVP8", "a WebP image"),
    (6, b"\x00\x00\x00\x00\x36\x00\x00\x00", "a BMP image"),
    (4, b"ftypavif", "an AVIF image"),
    (4, b"ftypheic", "a HEIC image"),
    (3, b"\x20ftypisom", "a video"),
    (4, b"ftypmp4", "a video"),
)

_SAMPLE = 4096
# One in ten of random bytes. NUL is left out, since it pads files that are otherwise sound.
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_MAX_CONTROL_SHARE = 0.04
_MIN_CONTROLS = 16
_END_TAG = re.compile(r"</[a-zA-Z]{1,9}>")
_ADDRESSES = re.compile(r"(?:(?:https?://|www\.|(?:[a-z\d-]++\.)++[a-z]{2,}/)\S*+\s*+)++", re.I)
_FILE_NAME = re.compile(
    r"(?:file://|[.~]{0,2}/|[a-z]:\\)\S+|.+\.(?:[xsm]?html?|mht)(?:\.gz)?", re.I
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"the page is larger than the limit of {MAX_BYTES >> 20} MB")


def check_nodes(count: float) -> None:
    if count > MAX_NODES:
        raise LimitError(f"the page has more than the limit of {MAX_NODES:,} nodes")


def check_is_page(data: bytes) -> None:
    """Refuse the files that are most often mistaken for a page."""
    if data.startswith(b"<"):
        return
    for offset, signature, name in (*((0, *s) for s in _SIGNATURES), *_SIGNATURES_WITHIN):
        if data.startswith(signature, offset):
            raise InputError(f"the input is {name}, not an HTML page")


def check_is_markup(text: str) -> None:
    """Refuse binary data with no signature, and a page's address given in its place."""
    sample = text[:_SAMPLE].strip()
    if _END_TAG.search(sample):
        return
    if len(_CONTROL.findall(sample)) > max(_MIN_CONTROLS, len(sample) * _MAX_CONTROL_SHARE):
        raise InputError("the input is binary data, not an HTML page")
    if "<" in text:
        return
    if _ADDRESSES.fullmatch(sample):
        raise InputError(
            "the input is a URL, not HTML: fetch one with extract_url(url), "
            "or many with `zhengwen batch`"
        )
    if _FILE_NAME.fullmatch(sample):
        raise InputError("the input is a file's name, not HTML: pass Path(name).read_bytes()")
