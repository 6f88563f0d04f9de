"""Local paths and fsspec URLs behind the same few functions. Local paths need no fsspec."""

from __future__ import annotations

import glob
import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import urlsplit

from zhengwen.batch.errors import BatchError
from zhengwen.errors import MissingExtraError, OptionError, ZhengwenError
from zhengwen.page.urls import masked

JOB_FILE = "_state/job.json"  # marks a folder as the output of a batch

_PROTOCOL = re.compile(r"([a-zA-Z][\w+.-]+)://")
# What fsspec takes for one file system within another. IPv6 hosts and web paths hold "::" too.
_CHAIN = re.compile(r"(?!https?:)[\w+.-]{2,}(?:://[^[]*?)?::|(?:zip|tar)://", re.IGNORECASE)
_REMOTE_BLOCK_BYTES = 1 << 20
_OBJECT_STORES = ("s3://", "s3a://", "gs://", "gcs://", "az://", "abfs://")


def is_remote(path: str) -> bool:
    return _PROTOCOL.match(path) is not None


def normal(path: str) -> str:
    """The one spelling of a path under which plans store it."""
    if _CHAIN.match(path) and not os.path.exists(path):
        raise OptionError(
            f"{masked(path)}: chained paths, such as zip://…::… and simplecache::…, "
            "are not supported: unpack the archive, or name the storage itself"
        )
    if not (protocol := _PROTOCOL.match(path)):
        path = os.path.expanduser(path)
        # A link to a file keeps its name, but for /dev/stdin, which a worker cannot share.
        if not os.path.isfile(path) or path.startswith(("/dev/", "/proc/")):
            return os.path.realpath(path)
        folder, name = os.path.split(path)
        return os.path.join(os.path.realpath(folder), name)
    if protocol[1].lower() == "file":
        from urllib.request import url2pathname  # slow to import

        return normal(url2pathname(urlsplit(path).path))
    return protocol[0].lower() + path[protocol.end() :].rstrip("/")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if is_remote(folder) else os.path.normpath(f"{folder}/{name}")


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith((folder + "/", folder + os.sep))


@contextmanager
def reporting(action: str, path: str) -> Iterator[None]:
    """Turn a failure of the storage into an error that stops the job and says where."""
    try:
        yield
    except ZhengwenError:
        raise
    except OSError as error:
        raise BatchError(f"cannot {action} {path}: {error.strerror or error}") from error
    except Exception as error:  # each remote file system has its own errors
        if not is_remote(path):
            raise
        raise BatchError(f"cannot {action} {path}: {error}") from error


def open_file(path: str, buffer_bytes: int = -1) -> BinaryIO:
    if is_remote(path):
        system, name = _system(path)
        return cast(BinaryIO, system.open(name, "rb", block_size=_REMOTE_BLOCK_BYTES))
    return open(path, "rb", buffer_bytes)


def read(path: str) -> bytes | None:
    """A small file's content, or None if there is no such file."""
    with reporting("read", path), suppress(FileNotFoundError, NotADirectoryError):
        if is_remote(path):
            system, name = _system(path)
            return cast(bytes, system.cat_file(name))
        return Path(path).read_bytes()
    return None


def exists(path: str) -> bool:
    if not is_remote(path):
        return os.path.exists(path)
    system, name = _system(path)
    return bool(system.exists(name))


def is_folder(path: str) -> bool:
    if not is_remote(path):
        return os.path.isdir(path)
    system, name = _system(path)
    return not path.startswith("http") and bool(system.isdir(name))


def size(path: str) -> int:
    if not is_remote(path):
        return os.path.getsize(path)
    system, name = _system(path)
    if (found := system.size(name)) is None:
        raise BatchError(f"the server of {path} does not tell its size: download it first")
    return int(found)


def listing(folder: str) -> Iterator[tuple[str, int | None]]:
    """The path and size of each thing in a folder; a folder's size is None."""
    with reporting("list", folder), suppress(FileNotFoundError):
        if is_remote(folder):
            system, name = _system(folder)
            for item in system.ls(name, detail=True):
                if (found := item["name"].rstrip("/")) != name:
                    path = f"{folder}/{found.rpartition('/')[2]}"
                    yield path, None if item["type"] == "directory" else item["size"]
            return
        with os.scandir(folder) as items:
            for item in items:
                if item.is_dir(follow_symlinks=False):
                    yield item.path, None
                elif item.is_file():
                    with suppress(FileNotFoundError):
                        yield item.path, item.stat().st_size
                elif item.is_symlink() and not os.path.exists(item.path):
                    yield item.path, 0  # a broken link earns its error record


def matches(pattern: str) -> Iterator[str]:
    if pattern.lower().startswith("file://"):
        pattern = normal(pattern)
    if not is_remote(pattern):
        return glob.iglob(os.path.expanduser(pattern), recursive=True)
    system, name = _system(pattern)
    return (system.unstrip_protocol(path) for path in system.glob(name))


@contextmanager
def writing(path: str, scratch: str, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all. `scratch` is a folder on the same storage."""
    with reporting("write", path):
        write = _writing_remote if is_remote(path) else _writing_local
        yield from write(path, join(scratch, uuid.uuid4().hex), durable)


def _writing_local(path: str, draft: str, durable: bool) -> Iterator[BinaryIO]:
    for name in (path, draft):
        os.makedirs(os.path.dirname(name), exist_ok=True)
    try:
        with open(draft, "wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        remove(draft)
        raise


def _writing_remote(path: str, draft: str, durable: bool) -> Iterator[BinaryIO]:
    # Closing a half-written remote file would publish it, so it is finished here first.
    with tempfile.TemporaryDirectory() as folder:
        local = os.path.join(folder, "upload")
        with open(local, "wb") as file:
            yield file
        system, name = _system(path)
        if path.startswith(_OBJECT_STORES):  # an object appears only once it is whole
            system.put_file(local, name)
            return
        draft = _system(draft)[1]
        for each in (name, draft):
            system.makedirs(each.rpartition("/")[0], exist_ok=True)
        system.put_file(local, draft)
        system.mv(draft, name)


def create(path: str, data: bytes) -> bool:
    """Make a small remote file unless it exists; return whether it was made."""
    with reporting("write", path):
        system, name = _system(path)
        if not path.startswith(_OBJECT_STORES):
            system.makedirs(name.rpartition("/")[0], exist_ok=True)
        try:
            system.pipe_file(name, data, mode="create")
        except FileExistsError:
            return False
        return True


def remove(path: str) -> None:
    with reporting("remove", path), suppress(FileNotFoundError):
        if is_remote(path):
            system, name = _system(path)
            system.rm_file(name)
        else:
            os.remove(path)


def _system(path: str) -> tuple[Any, str]:
    try:
        import fsspec

        # Listings must not be cached, since other processes write to the same folders.
        return cast("tuple[Any, str]", fsspec.url_to_fs(path, use_listings_cache=False))
    except ImportError as error:
        if path.startswith(("s3", "http")) or error.name == "fsspec":
            raise MissingExtraError.naming(
                f"Storage at {path.partition(':')[0]}://", "s3"
            ) from None
        raise MissingExtraError(f"{path}: {error}") from None
    except ValueError as error:
        raise OptionError(f"{path}: {error}") from None
