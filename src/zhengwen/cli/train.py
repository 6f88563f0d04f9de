"""`zhengwen train`: a model from labelled pages."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from zhengwen.cli.console import Parser
from zhengwen.errors import MissingExtraError


def main(argv: list[str]) -> int:
    parser = Parser(prog="zhengwen train", description="Train a model from labelled pages.")
    parser.add_argument("corpus", type=Path, nargs="+", help="folders of labelled pages")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    parser.add_argument("--folds", type=Path, help="a folder for the models of cross-validation")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    if not args.output.parent.is_dir() or args.output.is_dir():
        parser.error(f"cannot write a file at {args.output}")
    if not all(map(find_spec, ("lightgbm", "numpy", "scipy"))):
        raise MissingExtraError.naming("zhengwen train", "train")
    from zhengwen.training.recipe import train, write_models

    *held_out, final = train(args.corpus, args.seed)
    args.output.write_bytes(final)
    if args.folds:
        write_models(held_out, args.folds)
    return 0
