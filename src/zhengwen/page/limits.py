"""What is refused before any work is spent on it."""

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
