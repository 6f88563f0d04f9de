"""What the operator of the service decides."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from zhengwen.errors import OptionError
from zhengwen.options import Options
from zhengwen.page.limits import MAX_BYTES


@dataclass(frozen=True, slots=True)
class Settings:
    workers: int = min(os.cpu_count() or 1, 4)
    queue: int = 64  # requests that may wait while all workers are busy
    max_bytes: int = MAX_BYTES
    timeout: float = 60.0  # for each of upload, fetch and extraction
    allow_fetch: bool = False
    model: str | None = None
    allow_hosts: tuple[str, ...] = ()  # names and networks to fetch from, though not public
    rules: str | None = None

    def __post_init__(self) -> None:
        for name, least in (("workers", 1), ("queue", 0), ("max_bytes", 1)):
            if (value := getattr(self, name)) < least:
                option = name.replace("_", "-")
                raise OptionError(f"--{option} must be {least} or more, not {value}")
        if not 0 < self.timeout < math.inf:
            raise OptionError(f"--timeout must be a positive number, not {self.timeout}")
        if self.allow_hosts and not self.allow_fetch:
            raise OptionError("--allow-host works only with --allow-fetch")

    def options(self, choices: Iterable[tuple[str, Any]] = ()) -> Options:
        """A caller's options with the operator's files."""
        chosen = {name: value for name, value in choices if name in Options.__slots__}
        return Options(**chosen, model=self.model, rules=self.rules)


def megabytes(size: int) -> str:
    return f"{size / 2**20:.3g} MB" if size < 2**29 else f"{size >> 20} MB"
