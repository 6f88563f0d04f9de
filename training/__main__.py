"""Train a model from labelled pages. See docs/training.md."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from training.corpus import CorpusError
from training.recipe import train, write_models
from zhengwen import ZhengwenError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="folders of labelled pages")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    parser.add_argument("--folds", type=Path, help="a folder for the models of cross-validation")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if not args.output.parent.is_dir() or args.output.is_dir():
        parser.error(f"cannot write a file at {args.output}")
    try:
        *held_out, final = train(args.corpus, args.seed)
    except (CorpusError, ZhengwenError) as error:
        print(f"training: {error}", file=sys.stderr)
        return 1
    args.output.write_bytes(final)
    if args.folds:
        write_models(held_out, args.folds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
