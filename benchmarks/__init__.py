"""Accuracy and speed, beside the peers. See docs/benchmarks.md."""

from pathlib import Path

SHARED_CORPUS = Path("../shared/corpus")
